//! The bytes of attachments, kept once under their hash.

use qilife_domain::{File, Refusal};

use crate::merging::placed;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, Vault, lookup};

pub(crate) fn keep(write: &mut Write<'_>, files: &[File]) -> Result<()> {
    if files.len() > File::MOST_AT_ONCE {
        return Err(Refusal::TooManyFiles.into());
    }
    for file in files {
        let mut insert = write.db.prepare_cached("INSERT OR IGNORE INTO blobs VALUES (?1, ?2)")?;
        if insert.execute((&file.attachment().sha256, file.bytes()))? > 0 {
            placed::unplace(write.db, &file.attachment().sha256)?;
        }
    }
    Ok(())
}

impl Vault {
    /// The file whose hash has `part` in it, and no other's has.
    pub fn file(&self, part: &str) -> Result<File> {
        let (part, matches) = lookup::matching(part);
        let sql = format!(
            "SELECT name, bytes FROM (SELECT sha256 AS id, min(name) AS name FROM attachments GROUP BY sha256)
             JOIN blobs ON sha256 = id WHERE {matches} LIMIT 2"
        );
        let found =
            self.read(|db| read::all(db, &sql, [&part], |row| Ok(File::new(row.get(0)?, row.get(1)?)?)))?;
        lookup::only(found, "attachment", part)
    }
}
