//! Opening a vault, and making one on first use.

use std::path::Path;

use qilife_authority::Authority;
use rusqlite::Connection;

use crate::backups::EarlierCopies;
use crate::database::{DATABASE, configure, emptied, files};
use crate::migrate::{FORMAT, format, migrate, migrate_with};
use crate::{
    CHANGE_SIGNAL, Cause, Merger, Occasion, Owner, Result, Vault, VaultError, backups, folder, read_only,
};

const SETUP_LOCK: &str = "qilife.lock";
const SMALLEST_PAGE: u64 = 512;

impl Vault {
    /// Opens the vault in `dir`, making it on first use. One that cannot be written is opened for reading.
    pub fn open(dir: &Path) -> Result<Self> {
        refuse_if_emptied(dir)?;
        let (db, is_writable) = match connect(dir).map_err(|error| error.diagnose(dir)) {
            Err(VaultError::ReadOnly(_)) => {
                (read_only::connect(dir).map_err(|error| error.diagnose(dir))?, false)
            }
            opened => (opened?, true),
        };
        let mut vault = Self::around(db, dir);
        if !is_writable {
            return Ok(vault);
        }
        vault.ensure_default_buckets()?;
        vault.upgrade_home_currency()?;
        vault.remember_machine();
        vault.finish_erasing();
        // Left by a sync that is under way, or was killed.
        if vault.read(|db| Ok(db.prepare("SELECT 1 FROM stale_accounts")?.exists([])?))? {
            vault.transact(Cause::Setup, |_| Ok(()))?;
        }
        Ok(vault)
    }

    /// Whether a file written at `path` would replace the database, a lock or a backup.
    pub fn owns(&self, path: &Path) -> bool {
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let is_named_so = path
            .file_name()
            .is_some_and(|name| name.to_ascii_lowercase().as_encoded_bytes().starts_with(b"qilife."));
        let own = self.dir.canonicalize().ok();
        // The database may itself be a link to another disk.
        let is_database = self.dir.join(DATABASE).canonicalize().is_ok_and(|database| database == path);
        is_database
            || folder.zip(own).is_some_and(|(folder, own)| {
                folder == own.join(backups::FOLDER) || (folder == own && is_named_so)
            })
    }

    pub fn exists_in(dir: &Path) -> bool {
        dir.join(DATABASE).exists()
    }
}

impl Owner {
    pub fn open(dir: &Path, _: Authority) -> Result<Self> {
        Vault::open(dir).map(Self)
    }
}

impl Merger {
    pub fn open(dir: &Path, _: Authority) -> Result<Self> {
        Vault::open(dir).map(Self)
    }
}

/// A browser's SQLite has no log and no locks. Its handles share one thread, so their transactions never overlap.
fn connect_in_browser() -> Result<Connection> {
    let mut db = Connection::open(DATABASE)?;
    configure(&mut db)?;
    if format(&db, Path::new(DATABASE))? < FORMAT {
        migrate(&mut db)?;
    }
    Ok(db)
}

fn connect(dir: &Path) -> Result<Connection> {
    if folder::IS_IN_BROWSER {
        return connect_in_browser();
    }
    folder::create_private(dir).map_err(|source| VaultError::in_folder(dir, source))?;
    // An absolute path, because SQLite would take a folder called `file:…` for a URI.
    let path =
        std::path::absolute(dir.join(DATABASE)).map_err(|source| VaultError::in_folder(dir, source))?;
    if !path.exists() {
        // The sign of a vault that was deleted would have this one taken for emptied.
        drop(std::fs::remove_file(dir.join(CHANGE_SIGNAL)));
        // SQLite would make it readable by everyone. Its side files take the rights that it has.
        let made = tempfile::NamedTempFile::with_prefix_in(DATABASE, dir);
        drop(made.map(|file| file.into_temp_path().persist_noclobber(&path)));
    }
    let mut db = Connection::open(&path)?;
    if db.is_readonly("main")? {
        return Err(VaultError::ReadOnly(dir.into()));
    }
    configure(&mut db)?;

    let is_wal = db.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? == "wal";
    if format(&db, &path)? < FORMAT || !is_wal {
        // Neither the switch to WAL nor the migration library waits its turn, so processes that
        // start together take turns here.
        let _lock =
            folder::lock(&dir.join(SETUP_LOCK)).map_err(|source| VaultError::in_folder(dir, source))?;
        match format(&db, &path)? {
            0 if was_used(dir) => return Err(emptied(dir)),
            1..FORMAT => drop(backups::make(&db, dir, Occasion::Migration, chrono::Utc::now())?),
            _ => {}
        }
        db.pragma_update(None, "journal_mode", "wal")?;
        migrate_with(&mut db, EarlierCopies::of(dir))?;
    }
    // As 0.1.0 left them, or a copy made by hand.
    files(&path.canonicalize().unwrap_or(path)).iter().for_each(|file| folder::make_private(file));
    Ok(db)
}

/// SQLite takes a missing or empty file for a new database, and deletes the log beside it. So this comes first.
pub(crate) fn refuse_if_emptied(dir: &Path) -> Result<()> {
    let path = dir.join(DATABASE);
    let is_empty = || path.metadata().is_ok_and(|file| file.len() < SMALLEST_PAGE);
    match path.try_exists() {
        // Asked again, since another process may have been making the vault just then.
        Ok(true) if is_empty() && was_used(dir) && is_empty() => Err(emptied(dir)),
        Ok(false) if has_backups(dir) => {
            Err(VaultError::Damaged { dir: dir.into(), detail: format!("{DATABASE} is missing") })
        }
        _ => Ok(()),
    }
}

/// Whether anything was ever committed here. A first start that was killed leaves an empty database and neither sign.
fn was_used(dir: &Path) -> bool {
    dir.join(CHANGE_SIGNAL).exists() || has_backups(dir)
}

fn has_backups(dir: &Path) -> bool {
    !Vault::backups_in(dir).is_empty()
}
