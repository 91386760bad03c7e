use qilife_domain::CaptureId;

use crate::tables::read;
use crate::{Found, Page, Result, Vault};

/// More words than anyone searches for; the rest are ignored.
const MOST_WORDS: usize = 32;

impl Vault {
    /// What has a word that starts with each of `words`: people, threads and buckets, and then the
    /// newest captures and records.
    pub fn search(&self, words: &str, limit: u32) -> Result<Vec<Found>> {
        let query = with_starts(words);
        let mut found = self.matching("search_names", &query, limit)?;
        found.extend(self.matching("search", &query, limit - found.len() as u32)?);
        Ok(found)
    }

    /// The newest captures that have a word that starts with each of `words`.
    pub fn search_captures(&self, words: &str, page: Page) -> Result<Vec<CaptureId>> {
        let sql = "SELECT id FROM search CROSS JOIN documents ON number = search.rowid
                   WHERE search MATCH ?1 AND kind = 'capture' ORDER BY search.rowid DESC LIMIT ?2 OFFSET ?3";
        let Some(query) = Some(with_starts(words)).filter(|query| !query.is_empty()) else {
            return Ok(Vec::new());
        };
        self.read(|db| {
            read::all(db, sql, (query, page.limit(), page.offset()), |row| row.required("id").map(CaptureId))
        })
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

fn with_starts(words: &str) -> String {
    phrases(words.split_whitespace()).map(|phrase| phrase + "*").collect::<Vec<_>>().join(" ")
}

/// Each word in quotes, inside which FTS5 takes nothing for its syntax.
fn phrases<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let words = words.filter(|word| word.chars().any(char::is_alphanumeric)).take(MOST_WORDS);
    words
        .map(|word| format!("\"{}\"", word.replace(|letter: char| letter == '"' || letter.is_control(), " ")))
}

/// A query for `words` in a row, with the last in the singular or the plural. Unless `is_whole`, the last may
/// also be the start of a word. Nothing when they have no letter or digit.
pub(crate) fn in_any_number(words: &str, is_whole: bool) -> Option<String> {
    let words = qilife_domain::one_line(&words.to_lowercase());
    let hisses = |stem: &str| ["s", "x", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end));
    let others = [
        words.strip_suffix("ies").map(|stem| format!("{stem}y")),
        words.strip_suffix('y').map(|stem| format!("{stem}ies")),
        words.strip_suffix("es").filter(|stem| hisses(stem)).map(str::to_owned),
        words.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).map(str::to_owned),
        hisses(&words).then(|| format!("{words}es")),
        Some(format!("{words}s")),
    ];
    let is_word = words.ends_with(char::is_alphabetic);
    // `412` is not on its way to `4120`.
    let star = if is_whole || words.parse::<f64>().is_ok() { "" } else { "*" };
    let own = phrases([words.as_str()].into_iter()).next()? + star;
    let others = phrases(others.iter().flatten().filter(|_| is_word).map(String::as_str));
    Some([own].into_iter().chain(others).collect::<Vec<_>>().join(" OR "))
}

/// Whether one of the words of `text` begins with `start`, whatever their case and accents.
pub(crate) fn has_start(text: &str, start: &str) -> bool {
    let [text, start] = [text, start].map(|own| format!(" {}", qilife_domain::folded(own)));
    text.contains(&start)
}
