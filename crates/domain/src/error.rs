use serde::Serialize;
use strum::Display;
use thiserror::Error;
use ts_rs::TS;

use crate::{CaptureText, Field, ItemKey, Money};

/// Stable codes that scripts and the window branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    Usage,
    EmptyCapture,
    CaptureTooLong,
    InvalidInput,
    InvalidValue,
    MissingField,
    NotFound,
    AmbiguousId,
    AlreadyDecided,
    StaleDraft,
    InUse,
    NameTaken,
    NothingToUndo,
    NothingToRedo,
    DiskFull,
    ReadOnly,
    Damaged,
    NewerVault,
    Busy,
    Storage,
    #[serde(rename = "HX701")]
    #[strum(serialize = "HX701")]
    Locked,
    #[serde(rename = "HX704")]
    #[strum(serialize = "HX704")]
    ThresholdBypassed,
}

/// Why a rule of the ledger says no.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("There is nothing to capture. Type what happened first.")]
    EmptyCapture,
    #[error(
        "This capture is {bytes} bytes long and the limit is {} KiB. Split it into shorter captures.",
        CaptureText::MAX_BYTES / 1024
    )]
    CaptureTooLong { bytes: usize },
    #[error("“{0}” is not an amount. Write it like 12.50.")]
    NotAnAmount(String),
    #[error("An amount must be from 0 to {} of the currency's smallest unit.", Money::MAX_MINOR)]
    AmountOutOfRange,
    #[error("“{0}” is not a time of day. Write it like 15:00.")]
    NotATime(String),
    #[error("“{0}” is not a locale. Write it like en-GB.")]
    NotALocale(String),
    #[error("“{0}” is not a repeat. Write it like “every monday” or FREQ=WEEKLY;BYDAY=MO.")]
    NotARepeat(String),
    #[error("“{title}” needs {}. Edit it to add that.", field.wanted())]
    Missing { title: String, field: Field },
    #[error("“{title}” names {count} people, and a debt or repayment is with one. Make one item for each.")]
    SeveralPeople { title: String, count: usize },
    #[error(
        "Confidence threshold cannot be bypassed. “{0}” is in doubt: answer its question, or edit and save it."
    )]
    ThresholdBypassed(String),
    #[error("Task is locked, no questions allowed. “{0}” was accepted: edit its record instead.")]
    Locked(String),
    #[error("This draft has no item {0}. Items are numbered from 1, in the order shown.")]
    NoSuchItem(ItemKey),
    #[error("This reading was rejected or replaced. Read the capture again to review it.")]
    DraftClosed,
    #[error("This draft was accepted. Undo that, or edit its records.")]
    AlreadyAccepted,
    #[error("This draft holds nothing to accept. Add an item by hand, or reject it.")]
    NothingToAccept,
    #[error("A record cannot become another kind. Undo its accept and change the kind in the inbox.")]
    KindIsFixed,
}

impl Refusal {
    /// The field at fault, where it is one.
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Missing { field, .. } => Some(*field),
            Self::SeveralPeople { .. } => Some(Field::People),
            _ => None,
        }
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::EmptyCapture => ErrorCode::EmptyCapture,
            Self::CaptureTooLong { .. } => ErrorCode::CaptureTooLong,
            Self::NotAnAmount(_)
            | Self::AmountOutOfRange
            | Self::NotATime(_)
            | Self::NotALocale(_)
            | Self::NotARepeat(_)
            | Self::SeveralPeople { .. }
            | Self::KindIsFixed => ErrorCode::InvalidValue,
            Self::Missing { .. } | Self::NothingToAccept => ErrorCode::MissingField,
            Self::ThresholdBypassed(_) => ErrorCode::ThresholdBypassed,
            Self::Locked(_) => ErrorCode::Locked,
            Self::NoSuchItem(_) => ErrorCode::NotFound,
            Self::DraftClosed | Self::AlreadyAccepted => ErrorCode::AlreadyDecided,
        }
    }
}
