//! A browser has no keyring. The vault's key and the store's token lie beside the vault, and go with it.

use rusqlite::{Connection, Result};

fn open() -> Result<Connection> {
    let db = Connection::open("secrets.db")?;
    db.execute_batch("PRAGMA secure_delete = ON; CREATE TABLE IF NOT EXISTS secrets (account TEXT PRIMARY KEY, secret TEXT)")?;
    Ok(db)
}

pub fn get(account: &str) -> Result<String> {
    open()?.query_one("SELECT secret FROM secrets WHERE account = ?1", [account], |row| row.get(0))
}

pub fn set(account: &str, secret: &str) -> Result<()> {
    open()?.execute("INSERT OR REPLACE INTO secrets VALUES (?1, ?2)", [account, secret]).map(drop)
}
