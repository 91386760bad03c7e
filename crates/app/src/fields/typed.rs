use qilife_domain::{Field, excerpt};
use serde::Deserialize;
use ts_rs::TS;

use crate::AppError;

/// A field and its new value as typed. An empty value clears it.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct Typed {
    pub field: Field,
    pub value: String,
}

pub(crate) fn too_long(field: Field, value: &str) -> AppError {
    AppError::Unreadable { field, text: excerpt(value), expected: "one value: the limit is 64 KiB".into() }
}

pub(crate) fn yes_or_no(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" | "1" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "" => Some(false),
        _ => None,
    }
}
