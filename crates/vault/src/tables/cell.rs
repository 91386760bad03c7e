//! Typed values out of a row's columns.

use std::cell::OnceCell;
use std::fmt::Display;
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat, Utc};
use rusqlite::types::FromSql;
use serde::de::DeserializeOwned;

use crate::{Result, VaultError};

/// A fixed width, so that text order is time order.
pub(crate) fn instant(at: DateTime<Utc>) -> String {
    at.to_rfc3339_opts(SecondsFormat::Nanos, true)
}

pub(crate) struct Row<'a> {
    pub(super) cells: &'a rusqlite::Row<'a>,
    /// Kept for the whole query, as asking SQLite for them at each cell took a quarter of a list's time.
    pub(super) names: &'a OnceCell<Vec<String>>,
}

/// A column's name or its position.
pub(crate) trait Column {
    fn position(self, row: &Row<'_>) -> rusqlite::Result<usize>;
}

impl Column for usize {
    fn position(self, _: &Row<'_>) -> rusqlite::Result<usize> {
        Ok(self)
    }
}

impl Column for &str {
    fn position(self, row: &Row<'_>) -> rusqlite::Result<usize> {
        let names = row.names.get_or_init(|| row.cells.as_ref().column_names().map(Into::into).collect());
        names
            .iter()
            .position(|name| name == self)
            .ok_or_else(|| rusqlite::Error::InvalidColumnName(self.into()))
    }
}

impl<'a> Row<'a> {
    pub fn get<T: FromSql>(&self, column: impl Column) -> rusqlite::Result<T> {
        self.cells.get(column.position(self)?)
    }

    /// Every column, as a tuple.
    pub fn whole<T: TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>>(&self) -> Result<T> {
        Ok(self.cells.try_into()?)
    }

    pub fn text(&self, column: &str) -> Result<Option<&str>> {
        let cell = self.cells.get_ref(column.position(self)?)?;
        cell.as_str_or_null().map_err(|error| unreadable(column, error))
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>> {
        self.text(column)?.map(str::parse).transpose().map_err(|error| unreadable(column, error))
    }

    pub fn required<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T> {
        self.optional(column)?.ok_or_else(|| unreadable(column, "it is empty"))
    }

    /// An empty cell is JSON's null.
    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        Ok(serde_json::from_str(self.text(column)?.unwrap_or("null"))?)
    }
}

fn unreadable(column: &str, cause: impl Display) -> VaultError {
    VaultError::Unreadable(format!("{column}: {cause}"))
}
