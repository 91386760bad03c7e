//! Typed values out of text columns.

use std::fmt::Display;
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat, Utc};
use rusqlite::Row;
use serde::de::DeserializeOwned;

use crate::{Result, VaultError};

/// A fixed width, so that text order is time order.
pub(crate) fn instant(at: DateTime<Utc>) -> String {
    at.to_rfc3339_opts(SecondsFormat::Nanos, true)
}

pub(crate) trait Cells {
    fn optional<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>>;

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T>;

    fn required<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T> {
        self.optional(column)?.ok_or_else(|| VaultError::Unreadable(format!("{column} is empty")))
    }
}

impl Cells for Row<'_> {
    fn optional<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>> {
        let text: Option<String> = self.get(column)?;
        let parsed = text.map(|text| text.parse()).transpose();
        parsed.map_err(|error| VaultError::Unreadable(format!("{column}: {error}")))
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        Ok(serde_json::from_str(&self.get::<_, String>(column)?)?)
    }
}
