//! The JSON export: every document with its whole history, every file, and the settings. `docs/data.md` has the format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use crate::document::{self, Document, Entry};
use crate::{Result, Setting, Vault, VaultError, check, records, settings};

const FORMAT: &str = "qilife";
const VERSION: i64 = 1;

#[derive(Deserialize)]
pub(super) struct Export {
    format: String,
    version: i64,
    settings: BTreeMap<String, String>,
    files: Vec<Stored>,
    documents: Vec<Stored>,
    #[serde(default)]
    held: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    id: String,
    base64: String,
}

impl Vault {
    /// Of one snapshot, a line at a time. It holds no time of its own, so equal vaults give equal files.
    pub fn export(&self, out: &mut dyn Write) -> Result<io::Result<()>> {
        let mut chosen = Map::new();
        for setting in Setting::iter().filter(|setting| setting.is_exported()) {
            chosen.extend(self.setting(setting)?.map(|value| (<&str>::from(setting).into(), value.into())));
        }
        self.read(|db| {
            let mut written = write!(
                out,
                r#"{{"format":"{FORMAT}","version":{VERSION},"settings":{}"#,
                Value::from(chosen)
            );
            let lists = [
                ("files", "sha256, bytes FROM blobs ORDER BY sha256"),
                ("held", "id, bytes FROM held ORDER BY rowid"),
                ("documents", "id, bytes FROM documents ORDER BY number"),
            ];
            for (list, rows) in lists {
                written = written.and_then(|()| write!(out, ",\n\"{list}\":["));
                for (place, row) in db
                    .prepare(&format!("SELECT {rows}"))?
                    .query_map([], |row| <(String, Vec<u8>)>::try_from(row))?
                    .enumerate()
                {
                    let (id, bytes) = row?;
                    let mut line = if list == "documents" { readable(&bytes)? } else { json!({}) };
                    (line["id"], line["base64"]) = (id.into(), BASE64.encode(bytes).into());
                    written =
                        written.and_then(|()| write!(out, "{}\n{line}", if place == 0 { "" } else { "," }));
                }
                written = written.and_then(|()| write!(out, "]"));
            }
            Ok(written.and_then(|()| writeln!(out, "}}")))
        })
    }
}

/// What a document now says, for people and other programs. Restoring does not read it.
fn readable(bytes: &[u8]) -> Result<Value> {
    let state = Document::load(bytes)?.state()?;
    let fields = state.fields.into_iter().map(|(name, json)| Ok((name, serde_json::from_str(&json)?)));
    Ok(json!({ "live": state.live, "fields": fields.collect::<Result<Map<_, _>>>()? }))
}

impl Export {
    /// Into an empty database of today's format.
    pub fn fill(self, db: &Connection) -> Result<()> {
        if self.format != FORMAT {
            return Err(VaultError::Unreadable("it is not a QiLife export".into()));
        } else if self.version > VERSION {
            return Err(VaultError::Newer { found: self.version, supported: VERSION });
        }
        let decoded = |stored: &Stored| {
            BASE64
                .decode(&stored.base64)
                .map_err(|_| VaultError::Unreadable(format!("{} is not base64", stored.id)))
        };
        for setting in Setting::iter().filter(|setting| setting.is_exported()) {
            self.settings
                .get(<&str>::from(setting))
                .into_iter()
                .try_for_each(|value| settings::set(db, setting, value))?;
        }
        for file in self.files {
            db.execute("INSERT INTO blobs VALUES (?1, ?2)", (&file.id, decoded(&file)?))?;
        }
        for held in self.held {
            db.execute("INSERT INTO held VALUES (?1, NULL, ?2)", (&held.id, decoded(&held)?))?;
        }
        for stored in self.documents {
            let bytes = decoded(&stored)?;
            let mut doc = Document::load(&bytes)?;
            let state = doc.state()?;
            let entry = Entry::from_fields(&state.fields)?;
            if matches!(entry, Entry::Record(_)) && !state.live {
                records::note_deletion(db, entry.id(), &mut doc)?;
            }
            document::save_bytes(db, &bytes, &entry, state.live)?;
        }
        check::derive_tables(db)
    }
}
