//! Erasing in other copies of the vault: its backups, and whatever is being restored.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use rusqlite::{Connection, OpenFlags};
use uuid::Uuid;

use super::{is_known, successor};
use crate::backups::{self, EarlierCopies};
use crate::document::{self, Entry, Heads};
use crate::merging::first_missing;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Result, Setting, Vault, VaultError, files, migrate};

/// Applies the erasures of `from` to `copy`, which is in today's format. Where the copy has a record that
/// was kept, it gets the successor.
pub(crate) fn carry(from: &Connection, copy: Connection) -> Result<Connection> {
    let ids = erasures(from)?;
    if ids.is_empty() {
        return Ok(copy);
    }
    // The write path keeps its locks in a folder.
    let dir = tempfile::tempdir().map_err(|source| VaultError::in_folder(&std::env::temp_dir(), source))?;
    let mut vault = Vault::around(copy, dir.path());
    vault.transact(Cause::Erase, |write| {
        for id in ids {
            let Some((Entry::Erasure(erasure), _)) = document::load_entry(from, id)? else { continue };
            for &(old, _) in &erasure.successors {
                if needs_successor(write.db, old)? {
                    bring(write, from, successor(from, old)?)?;
                }
            }
            bring_alone(write, from, id)?;
        }
        Ok(())
    })?;
    Ok(vault.db)
}

fn erasures(db: &Connection) -> Result<Vec<Uuid>> {
    read::all(db, "SELECT id FROM documents WHERE kind = 'erasure' ORDER BY number", [], |row| {
        row.required("id")
    })
}

/// A draft that was still waiting then is read again instead, since its successor may have been accepted since.
fn needs_successor(copy: &Connection, old: Uuid) -> Result<bool> {
    Ok(match document::load_entry(copy, old)? {
        Some((Entry::Draft(draft), _)) => draft.has_accepted() || draft.closed.is_some(),
        Some((Entry::Record(record), live)) => live || record.kind().is_named(),
        _ => false,
    })
}

/// With all that it cannot be shown without.
fn bring(write: &mut Write<'_>, from: &Connection, id: Uuid) -> Result<()> {
    let Some((entry, _)) = document::load_entry(from, id)? else { return Ok(()) };
    let entry = super::follow(from, &entry)?.unwrap_or(entry);
    let mut last = None;
    while let Some(missing) =
        first_missing(write.db, &entry)?.filter(|missing| last.as_ref() != Some(missing))
    {
        match missing.parse() {
            Ok(document) => bring(write, from, document)?,
            Err(_) => {
                let sql = "SELECT bytes FROM blobs WHERE sha256 = ?1";
                for bytes in read::all(from, sql, [&missing], |row| Ok(row.get::<Vec<u8>>(0)?))? {
                    files::store(write.db, &missing, &bytes)?;
                }
            }
        }
        last = Some(missing);
    }
    bring_alone(write, from, id)
}

fn bring_alone(write: &mut Write<'_>, from: &Connection, id: Uuid) -> Result<()> {
    let Some(mut doc) = document::load(from, id)? else { return Ok(()) };
    let state = doc.state()?;
    match is_known(write.db, id)? {
        true => Ok(()),
        false => write.save(doc, Heads::new(), &Entry::from_fields(&state.fields)?, state.live),
    }
}

/// Writes each backup anew without what is erased. A copy that is too damaged for that is deleted, if it
/// has any of it.
pub(crate) fn scrub_backups(db: &Connection, dir: &Path) -> Result<()> {
    let in_folder = |source| VaultError::in_folder(dir, source);
    let _lock = backups::lock(dir)?;
    let erased: HashSet<String> =
        read::all(db, "SELECT id FROM erased", [], |row| Ok(row.get(0)?))?.into_iter().collect();
    for backup in Vault::backups_in(dir) {
        match scrub_backup(db, &backup.path, &erased).map_err(|error| error.diagnose(dir)) {
            Err(VaultError::Damaged { .. } | VaultError::DamagedDocument { .. } | VaultError::Foreign(_)) => {
                if holds_any(&backup.path, &erased).map_err(in_folder)? {
                    fs::remove_file(&backup.path).map_err(in_folder)?;
                }
            }
            other => other?,
        }
    }
    for aside in Vault::damaged_copies_in(dir) {
        let files = fs::read_dir(&aside).map_err(in_folder)?.flatten();
        let holding = files.map(|file| holds_any(&file.path(), &erased)).collect::<io::Result<Vec<_>>>();
        if holding.map_err(in_folder)?.contains(&true) {
            fs::remove_dir_all(&aside).map_err(in_folder)?;
        }
    }
    Ok(())
}

fn scrub_backup(from: &Connection, path: &Path, erased: &HashSet<String>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let in_folder = |source| VaultError::in_folder(folder, source);
    let backup = Connection::open_with_flags(
        std::path::absolute(path).map_err(in_folder)?,
        OpenFlags::SQLITE_OPEN_READ_ONLY,
    )?;
    let mut copy = backups::scratch_copy(&backup)?;
    let format = migrate::format(&backup, path)?;
    drop(backup);
    // An older backup that never had it stays in its format, so that the older version can still restore it.
    if format == migrate::FORMAT || holds_any(path, erased).map_err(in_folder)? {
        migrate::migrate_with(&mut copy, EarlierCopies::default())?;
        copy = carry(from, copy)?;
        reindex(&copy)?;
        copy.execute("DELETE FROM scrubs", [])?;
    }
    // The words may have been in the capture box, and not yet captured.
    copy.execute("DELETE FROM local_settings WHERE name = ?1", [<&str>::from(Setting::UnsentText)])?;

    let file = tempfile::NamedTempFile::with_prefix_in(backups::UNFINISHED, folder).map_err(in_folder)?;
    copy.execute(
        "VACUUM INTO CAST(?1 AS TEXT)",
        [std::path::absolute(file.path()).map_err(in_folder)?.as_os_str().as_encoded_bytes()],
    )?;
    file.as_file().sync_all().map_err(in_folder)?;
    file.persist(path).map(drop).map_err(|failed| in_folder(failed.error))
}

/// Whether any of the ids is anywhere in a file's bytes, whatever state the file is in.
fn holds_any(path: &Path, ids: &HashSet<String>) -> io::Result<bool> {
    let is_id = |bytes: &[u8]| {
        bytes[8] == b'-' && bytes[23] == b'-' && str::from_utf8(bytes).is_ok_and(|id| ids.contains(id))
    };
    Ok(fs::read(path)?.windows(uuid::fmt::Hyphenated::LENGTH).any(is_id))
}

/// The index keeps a deleted row's words, with a mark that they are deleted.
pub(super) fn reindex(db: &Connection) -> Result<()> {
    Ok(db.execute_batch("INSERT INTO search (search) VALUES ('rebuild'); INSERT INTO search_names (search_names) VALUES ('rebuild')")?)
}
