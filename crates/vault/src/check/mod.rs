//! Proving that the vault is whole: the file, the provenance, and the tables against their documents.

mod rebuild;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use qilife_domain::File;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use rebuild::derive_tables;

use crate::tables::{self, read};
use crate::{Result, Setting, Vault, open};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Integrity,
    Document,
    Provenance,
    /// A derived table differs from the documents. Rebuilding mends it.
    Table,
}

impl Vault {
    /// Changes nothing: the tables are rebuilt in a scratch database and compared.
    pub fn check(&self) -> Result<Vec<Problem>> {
        let has_merged = self.setting(Setting::HasMerged)?.is_some();
        self.read(|db| {
            // FTS5 checks against what this connection last read of the index, which a query brings up to date.
            for index in ["search", "search_names"] {
                db.prepare(&format!("SELECT 1 FROM {index} WHERE {index} MATCH 'a'"))?.exists([])?;
            }
            let said = |kind, sql| read::all(db, sql, [], |row| Ok(Problem { kind, message: row.get(0)? }));
            let mut problems = said(
                ProblemKind::Integrity,
                "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
            )?;
            if problems.is_empty() {
                problems.extend(said(ProblemKind::Provenance, include_str!("provenance.sql"))?);
                if !has_merged {
                    problems.extend(said(ProblemKind::Provenance, include_str!("one_device.sql"))?);
                }
                problems.extend(damaged_files(db)?);
                problems.extend(compare_with_documents(db)?);
            }
            Ok(problems)
        })
    }
}

fn damaged_files(db: &Connection) -> Result<Vec<Problem>> {
    let sql = "SELECT sha256, name, bytes FROM attachments LEFT JOIN blobs USING (sha256) GROUP BY sha256";
    let problems = read::all(db, sql, [], |row| {
        let (hash, name, bytes): (String, String, Option<Vec<u8>>) = row.whole()?;
        let file = bytes.and_then(|bytes| File::new(name.clone(), bytes).ok());
        let message = format!("The attached file “{name}” is missing, or no longer matches its hash.");
        Ok(file
            .is_none_or(|file| file.attachment().sha256 != hash)
            .then_some(Problem { kind: ProblemKind::Integrity, message }))
    })?;
    Ok(problems.into_iter().flatten().collect())
}

fn compare_with_documents(live: &Connection) -> Result<Vec<Problem>> {
    // An empty path is a temporary database, which spills to disk when it is large.
    let mut scratch = Connection::open("")?;
    open::migrate(&mut scratch)?;
    let scratch = scratch.transaction()?;
    let mut copy = scratch.prepare("INSERT INTO documents VALUES (?1, ?2, ?3, ?4, ?5)")?;
    let mut documents = live.prepare("SELECT number, id, kind, live, bytes FROM documents")?;
    for row in documents.query_map([], |row| <(i64, String, String, bool, Vec<u8>)>::try_from(row))? {
        copy.execute(row?)?;
    }

    let mut problems = rebuild::project_all(&scratch)?;
    let hasher = RandomState::new();
    // While a sync is under way, or after one was killed, the accounts that it touched are still to be worked out.
    let is_unsettled = live.prepare("SELECT 1 FROM stale_accounts")?.exists([])?;
    for table in tables::derived().filter(|table| !is_unsettled || !tables::accounts::TABLES.contains(table))
    {
        let (found, expected) = (digest(live, table, &hasher)?, digest(&scratch, table, &hasher)?);
        let only_in = |one: &HashMap<u64, String>, other: &HashMap<u64, String>| -> Vec<String> {
            one.iter().filter(|(hash, _)| !other.contains_key(hash)).map(|(_, id)| id.clone()).collect()
        };
        let mut ids = [only_in(&found, &expected), only_in(&expected, &found)].concat();
        ids.sort_unstable();
        ids.dedup();
        problems.extend(ids.into_iter().map(|id| Problem {
            kind: ProblemKind::Table,
            message: format!(
                "The table {table} differs from the documents at {id}. `qilife rebuild` mends it."
            ),
        }));
    }
    Ok(problems)
}

/// A hash of each row, with the id to report it by.
fn digest(db: &Connection, table: &str, hasher: &RandomState) -> Result<HashMap<u64, String>> {
    let id = match table {
        "links" | "jobs" | "action_steps" | "attachments" | "task_ai_completion" | "task_ai_questions" => {
            "document_id"
        }
        "refs" => "record_id",
        "squarings" => "person_id",
        "inbox" | "import_rows" => "qibit_id",
        "search" | "search_names" => "'document number ' || rowid",
        _ => "id",
    };
    let mut query = db.prepare(&format!("SELECT {id}, * FROM {table}"))?;
    let (mut rows, mut hashes) = (query.query([])?, HashMap::new());
    while let Some(row) = rows.next()? {
        let mut hash = 0;
        for column in 0..row.as_ref().column_count() {
            hash = match row.get_ref(column)? {
                ValueRef::Null => hasher.hash_one(hash),
                ValueRef::Integer(number) => hasher.hash_one((hash, number)),
                ValueRef::Real(number) => hasher.hash_one((hash, number.to_bits())),
                ValueRef::Text(bytes) | ValueRef::Blob(bytes) => hasher.hash_one((hash, bytes)),
            };
        }
        // A row that is there twice must differ from one that is there once.
        while hashes.contains_key(&hash) {
            hash = hasher.hash_one(hash);
        }
        hashes.insert(hash, row.get(0)?);
    }
    Ok(hashes)
}
