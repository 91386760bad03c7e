//! The keys by which possible duplicates are found, each marked while another record shares it.

use std::collections::BTreeSet;

use qilife_domain::{Record, likeness};
use rusqlite::Connection;

use super::{Source, read};
use crate::Result;

/// Looks at two rows at most, so a key that thousands share costs no more than one that two do.
const MARK: &str = "
    UPDATE likeness SET shared = (SELECT count(*) > 1 FROM (SELECT 1 FROM likeness WHERE key = ?1 LIMIT 2))
    WHERE key = ?1 AND (id = ?2 OR id IN (SELECT id FROM likeness WHERE key = ?1 LIMIT 2))";

pub(super) fn project(
    db: &Connection,
    record: &Record,
    Source { number, live, is_new, .. }: Source<'_>,
) -> Result<()> {
    let id = record.id.to_string();
    let mut old = BTreeSet::<String>::new();
    if !is_new {
        old.extend(read::all::<String>(db, "SELECT key FROM likeness WHERE id = ?1", [&id], |row| {
            Ok(row.get(0)?)
        })?);
    }
    let new: BTreeSet<String> = likeness::keys(record).into_iter().filter(|_| live).collect();
    for key in old.symmetric_difference(&new) {
        match new.contains(key) {
            true => db
                .prepare_cached("INSERT INTO likeness VALUES (?1, ?2, 0, ?3)")?
                .execute((&id, key, number))?,
            false => {
                db.prepare_cached("DELETE FROM likeness WHERE id = ?1 AND key = ?2")?.execute((&id, key))?
            }
        };
        db.prepare_cached(MARK)?.execute([key, &id])?;
    }
    Ok(())
}
