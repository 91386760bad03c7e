//! The JSON export: every document with its whole history, every file, and the settings.
//! `docs/contributing/vault-format.md` has the format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use chrono::Utc;
use rusqlite::Connection;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use super::EarlierCopies;
use crate::document::{self, Document, Entry, Stamp, State};
use crate::{Cause, Problem, ProblemKind, Result, Setting, Vault, VaultError, check, records, settings};

const FORMAT: &str = "qilife";
const VERSION: i64 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: i64,
}

#[derive(Deserialize)]
struct Export {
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

/// Read only when some document's bytes are damaged.
#[derive(Deserialize)]
struct Readables {
    documents: Vec<Readable>,
}

#[derive(Deserialize)]
struct Readable {
    id: String,
    live: bool,
    fields: Map<String, Value>,
}

impl Vault {
    /// Of one snapshot, a line at a time. It holds no time of its own, so equal vaults give equal files.
    /// A damaged document is written as mending would leave it.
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
                ("held", "id, bytes FROM held WHERE needs IS NOT '' ORDER BY rowid"),
                ("documents", "id, bytes FROM documents ORDER BY number"),
            ];
            for (list, rows) in lists {
                written = written.and_then(|()| write!(out, ",\n\"{list}\":["));
                let mut separator = "";
                for row in db.prepare(&format!("SELECT {rows}"))?.query_map([], |row| row.try_into())? {
                    let (id, mut bytes): (String, Vec<u8>) = row?;
                    if list == "documents" && !document::is_whole(&bytes) {
                        let whole = id
                            .parse()
                            .ok()
                            .map(|id| check::mend::replacement(db, id, &EarlierCopies::of(&self.dir)));
                        let Some(mut whole) = whole.transpose()?.flatten() else { continue };
                        bytes = whole.save();
                    }
                    let mut line = if list == "documents" { readable(&bytes)? } else { json!({}) };
                    (line["id"], line["base64"]) = (id.into(), BASE64.encode(bytes).into());
                    written = written.and_then(|()| write!(out, "{separator}\n{line}"));
                    separator = ",";
                }
                written = written.and_then(|()| write!(out, "]"));
            }
            Ok(written.and_then(|()| writeln!(out, "}}")))
        })
    }
}

/// What a document now says, for people and other programs. Restoring reads it only in place of damaged bytes.
fn readable(bytes: &[u8]) -> Result<Value> {
    let state = Document::load(bytes)?.state()?;
    let fields = state.fields.into_iter().map(|(name, json)| Ok((name, serde_json::from_str(&json)?)));
    Ok(json!({ "live": state.live, "fields": fields.collect::<Result<Map<_, _>>>()? }))
}

/// Reads an export into an empty database of today's format, and names what was damaged in it.
pub(super) fn fill(db: &Connection, json: &str) -> Result<Vec<Problem>> {
    let header: Header = parse(json)?;
    if header.format != FORMAT {
        return Err(VaultError::Unreadable("it is not a QiLife export".into()));
    } else if header.version > VERSION {
        return Err(VaultError::Newer { found: header.version, supported: VERSION });
    }
    let export: Export = parse(json)?;
    for setting in Setting::iter().filter(|setting| setting.is_exported()) {
        let value = export.settings.get(<&str>::from(setting));
        value.into_iter().try_for_each(|value| settings::set(db, setting, value))?;
    }
    // A file that is not base64 is then missing, and is named as that.
    for (id, bytes) in export.files.iter().filter_map(|file| Some((&file.id, file.bytes()?))) {
        db.execute("INSERT OR IGNORE INTO blobs VALUES (?1, ?2)", (id, bytes))?;
    }
    for (id, bytes) in export.held.iter().filter_map(|held| Some((&held.id, held.bytes()?))) {
        db.execute("INSERT INTO held VALUES (?1, NULL, ?2)", (id, bytes))?;
    }
    let (mut readables, mut damaged) = (None, Vec::new());
    for stored in &export.documents {
        let bytes = match stored.bytes().filter(|bytes| document::is_whole(bytes)) {
            Some(bytes) => bytes,
            None => {
                let readables = readables.get_or_insert_with(|| serde_json::from_str::<Readables>(json));
                let readable =
                    readables.iter().flat_map(|all| &all.documents).find(|own| own.id == stored.id);
                let (bytes, message) = match readable.and_then(|readable| readable.remade().ok()) {
                    Some((bytes, name)) => (
                        Some(bytes),
                        format!("{name} is damaged in the export, and comes back without its history."),
                    ),
                    None => (
                        None,
                        format!("The document {} is damaged in the export, and is left out.", stored.id),
                    ),
                };
                damaged.push(Problem { kind: ProblemKind::Document, message });
                let Some(bytes) = bytes else { continue };
                bytes
            }
        };
        let mut doc = Document::load(&bytes)?;
        let state = doc.state()?;
        let entry = Entry::from_fields(&state.fields)?;
        if matches!(entry, Entry::Record(_)) && !state.live {
            records::note_deletion(db, entry.id(), &mut doc)?;
        }
        document::save_bytes(db, &bytes, &entry, state.live)?;
    }
    check::derive_tables(db).map(|()| damaged)
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        VaultError::Unreadable(match error.classify() {
            Category::Eof if json.trim().is_empty() => "it is empty".into(),
            Category::Eof => format!("it is cut short at line {}", error.line()),
            Category::Data => format!("it is not a QiLife export: {error}"),
            Category::Syntax | Category::Io => format!("it is not valid JSON: {error}"),
        })
    })
}

impl Stored {
    fn bytes(&self) -> Option<Vec<u8>> {
        BASE64.decode(&self.base64).ok()
    }
}

impl Readable {
    /// A document with these values, and its name.
    fn remade(&self) -> Result<(Vec<u8>, String)> {
        let fields = self.fields.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        let entry = Entry::from_fields(&fields)?;
        let fields = entry.to_fields()?;
        let mut doc = Document::create(entry.id(), &fields)?;
        if !self.live {
            doc.change(
                &fields,
                &State { fields: fields.clone(), live: false },
                Stamp::new(Cause::Setup, Utc::now()),
            )?;
        }
        Ok((doc.save(), check::name_of(&entry)))
    }
}
