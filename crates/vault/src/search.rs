use crate::tables::read;
use crate::{Found, Result, Vault};

/// More words than anyone searches for; the rest are ignored.
const MOST_WORDS: usize = 32;

impl Vault {
    /// What has a word that starts with each of `words`: people, threads and buckets, and then the
    /// newest captures and records.
    pub fn search(&self, words: &str, limit: u32) -> Result<Vec<Found>> {
        let query =
            phrases(words.split_whitespace()).map(|phrase| phrase + "*").collect::<Vec<_>>().join(" ");
        let mut found = self.matching("search_names", &query, limit)?;
        found.extend(self.matching("search", &query, limit - found.len() as u32)?);
        Ok(found)
    }

    /// The newest captures and records with any one of `words`, whole.
    pub fn search_any(&self, words: &[String], limit: u32) -> Result<Vec<Found>> {
        self.matching(
            "search",
            &phrases(words.iter().map(String::as_str)).collect::<Vec<_>>().join(" OR "),
            limit,
        )
    }

    fn matching(&self, index: &str, query: &str, limit: u32) -> Result<Vec<Found>> {
        if query.is_empty() {
            return Ok(Vec::new());
        }
        let sql = format!(
            "SELECT id, kind FROM {index} JOIN documents ON number = {index}.rowid
             WHERE {index} MATCH ?1 ORDER BY {index}.rowid DESC LIMIT ?2"
        );
        self.read(|db| read::all(db, &sql, (query, limit), Found::from_row))
    }
}

/// Up to `limit` live captures and records that have the words of `phrase`, one after the other.
pub(crate) fn with_phrase(db: &rusqlite::Connection, phrase: &str, limit: usize) -> Result<Vec<uuid::Uuid>> {
    let (query, mut found) = (phrases(phrase.split_whitespace()).collect::<Vec<_>>().join(" + "), Vec::new());
    for index in ["search", "search_names"].into_iter().filter(|_| !query.is_empty()) {
        let sql = format!(
            "SELECT id FROM {index} JOIN documents ON number = {index}.rowid WHERE {index} MATCH ?1 LIMIT ?2"
        );
        found.extend(read::all(db, &sql, (&query, limit as i64), |row| row.required::<uuid::Uuid>("id"))?);
    }
    Ok(found)
}

/// Each word in quotes, inside which FTS5 takes nothing for its syntax.
fn phrases<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let words = words.filter(|word| word.chars().any(char::is_alphanumeric)).take(MOST_WORDS);
    words
        .map(|word| format!("\"{}\"", word.replace(|letter: char| letter == '"' || letter.is_control(), " ")))
}
