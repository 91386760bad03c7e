//! Checking the file and the provenance, and comparing the tables with their documents.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use rusqlite::Connection;
use rusqlite::types::ValueRef;

use super::{Problem, ProblemKind, damage, mend, rebuild};
use crate::backups::EarlierCopies;
use crate::tables::{self, read};
use crate::{Result, Setting, Vault, document, migrate};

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
                problems.extend(said(ProblemKind::Integrity, include_str!("unscrubbed.sql"))?);
                problems.extend(said(ProblemKind::Provenance, include_str!("provenance.sql"))?);
                if !has_merged {
                    problems.extend(said(ProblemKind::Provenance, include_str!("one_device.sql"))?);
                }
                problems.extend(damage(db)?);
                problems.extend(compare_with_documents(db)?);
            }
            Ok(problems)
        })
    }
}

fn compare_with_documents(live: &Connection) -> Result<Vec<Problem>> {
    // An empty path is a temporary database, which spills to disk when it is large.
    let mut scratch = Connection::open("")?;
    migrate::migrate(&mut scratch)?;
    let scratch = scratch.transaction()?;
    let mut copy = scratch.prepare("INSERT INTO documents VALUES (?1, ?2, ?3, ?4, ?5)")?;
    let mut documents = live.prepare("SELECT number, id, kind, live, bytes FROM documents")?;
    for row in documents.query_map([], |row| <(i64, String, String, bool, Vec<u8>)>::try_from(row))? {
        let (number, id, kind, is_live, mut bytes) = row?;
        // So that a damaged document is not reported again for each table that has it.
        if !document::is_whole(&bytes) {
            let whole = id.parse().ok().map(|id| mend::replacement(live, id, &EarlierCopies::default()));
            let Some(mut whole) = whole.transpose()?.flatten() else { continue };
            bytes = whole.save();
        }
        copy.execute((number, id, kind, is_live, bytes))?;
    }

    let mut problems = rebuild::project_all(&scratch)?;
    let hasher = RandomState::new();
    // While a sync is under way, or after one was killed, the accounts that it touched are still to be worked out.
    let is_unsettled = live.prepare("SELECT 1 FROM stale_accounts")?.exists([])?;
    for table in tables::derived().filter(|table| {
        !is_unsettled || !(tables::open_debts::TABLES.contains(table) || tables::tabs::TABLES.contains(table))
    }) {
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
        "refs" | "legs" | "category_parts" => "record_id",
        "squarings" => "person_id",
        "action_labels" => "document_id",
        "tab_debts" | "tab_costs" | "tab_balances" => "thread_id",
        "tab_replays" => "currency",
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
