use crate::tables::read;
use crate::{Found, Result, Vault};

/// More words than anyone searches for; the rest are ignored.
const MOST_WORDS: usize = 32;

impl Vault {
    /// The newest captures and records with a word that starts with each of `words`.
    pub fn search(&self, words: &str, limit: u32) -> Result<Vec<Found>> {
        // Only letters and digits reach FTS5, so nothing typed can be taken for its syntax.
        let words = words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let query = words.take(MOST_WORDS).map(|word| format!("\"{word}\"*")).collect::<Vec<_>>().join(" ");
        if query.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "SELECT id, kind FROM search JOIN documents ON number = search.rowid
                   WHERE search MATCH ?1 ORDER BY search.rowid DESC LIMIT ?2";
        self.read(|db| read::all(db, sql, (query, limit), Found::from_row))
    }
}
