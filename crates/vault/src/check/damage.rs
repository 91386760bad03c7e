//! Finding the documents and files whose bytes have changed on the disk. SQLite's own check cannot see that.

use qilife_domain::File;
use rusqlite::Connection;
use uuid::Uuid;

use super::{Problem, ProblemKind, name};
use crate::document::{self};
use crate::tables::read;
use crate::{Result, Vault};

impl Vault {
    /// Names each damaged document and attached file.
    pub fn damage(&self) -> Result<Vec<Problem>> {
        self.read(all)
    }
}

pub(crate) fn all(db: &Connection) -> Result<Vec<Problem>> {
    let named = documents(db)?.into_iter().map(|id| Problem {
        kind: ProblemKind::Document,
        message: format!("{} is damaged. `qilife rebuild` mends it.", name(db, id)),
    });
    Ok(named.chain(files(db)?.iter().map(|(_, name)| file_problem(name))).collect())
}

pub(super) fn documents(db: &Connection) -> Result<Vec<Uuid>> {
    let mut query = db.prepare("SELECT id, bytes FROM documents ORDER BY number")?;
    let (mut rows, mut damaged) = (query.query([])?, Vec::new());
    while let Some(row) = rows.next()? {
        if !row.get_ref(1)?.as_blob().is_ok_and(document::is_whole) {
            damaged.extend(row.get::<_, String>(0)?.parse::<Uuid>());
        }
    }
    Ok(damaged)
}

/// The hash and the name of each.
pub(super) fn files(db: &Connection) -> Result<Vec<(String, String)>> {
    let sql = "SELECT sha256, name, bytes FROM attachments LEFT JOIN blobs USING (sha256) GROUP BY sha256";
    let damaged = read::all(db, sql, [], |row| {
        let (hash, name, bytes): (String, String, Option<Vec<u8>>) = row.whole()?;
        Ok((!bytes.is_some_and(|bytes| has_hash(bytes, &hash))).then_some((hash, name)))
    })?;
    Ok(damaged.into_iter().flatten().collect())
}

pub(crate) fn has_hash(bytes: Vec<u8>, hash: &str) -> bool {
    File::new("file".into(), bytes).is_ok_and(|file| file.attachment().sha256 == hash)
}

fn file_problem(name: &str) -> Problem {
    let message = format!(
        "The attached file “{name}” is missing or damaged. `qilife rebuild` looks for it in the backups, \
         and attaching it again mends it too."
    );
    Problem { kind: ProblemKind::Integrity, message }
}
