//! The people whom the interpreter knows.

use qilife_domain::KnownPerson;
use rusqlite::Connection;

use crate::Result;
use crate::tables::read;

const PEOPLE: &str = "SELECT name, aliases, groups FROM people ORDER BY name_key";

pub(crate) fn people(db: &Connection) -> Result<Vec<KnownPerson>> {
    read::all(db, PEOPLE, [], |row| {
        Ok(KnownPerson { name: row.get("name")?, aliases: row.json("aliases")?, groups: row.json("groups")? })
    })
}
