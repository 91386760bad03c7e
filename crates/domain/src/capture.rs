use chrono::{DateTime, NaiveDateTime, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use crate::{Attachment, CaptureId, Currency, DraftId, Imported, Locale, RecordId, Refusal};

/// What the owner typed, with when and where. Only `private`, `counts` and what was read from its files ever change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    pub id: CaptureId,
    pub text: String,
    pub written_at: DateTime<Utc>,
    pub zone: Tz,
    pub locale: Locale,
    /// The owner's home currency, when it was not the locale's.
    pub currency: Option<Currency>,
    pub source: Source,
    /// The thread or bucket that was open when it was typed.
    pub within: Option<RecordId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    /// The agent or model that sent it, or the file that it came in.
    pub author: Option<String>,
    pub import: Option<Imported>,
    /// Whether it, and the records made from it, are kept from models and agents.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// The one draft whose records count, once any item is accepted.
    pub counts: Option<DraftId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    Window,
    CommandLine,
    /// An MCP client, or a model through `create_task`.
    Agent,
    /// A file in the watched folder.
    Folder,
    /// Not typed: a row of another tool's file, or an email.
    Import,
    /// Not typed: it stands for a payment that the owner ticked off.
    Ledger,
    /// Not typed: it stands for something that the owner asked of a model.
    Model,
}

/// Text that may be captured: not blank, not too long, and otherwise untouched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaptureText(String);

impl CaptureText {
    pub const MAX_BYTES: usize = 64 * 1024;

    pub fn new(text: String) -> Result<Self, Refusal> {
        if text.len() > Self::MAX_BYTES {
            Err(Refusal::CaptureTooLong { bytes: text.len() })
        } else if text.trim().is_empty() {
            Err(Refusal::EmptyCapture)
        } else {
            Ok(Self(text))
        }
    }
}

impl Capture {
    pub fn new(text: CaptureText, at: DateTime<Tz>, locale: Locale, source: Source) -> Self {
        let (written_at, zone) = (at.to_utc(), at.timezone());
        Self {
            id: CaptureId::random(),
            text: text.0,
            written_at,
            zone,
            locale,
            currency: None,
            source,
            within: None,
            author: None,
            import: None,
            private: false,
            attachments: Vec::new(),
            counts: None,
        }
    }

    /// One that nobody typed, for a suggestion to belong to. Its words are never read.
    pub fn standing_for(id: CaptureId, text: String, at: DateTime<Utc>, source: Source) -> Self {
        Self { id, ..Self::new(CaptureText(text), at.with_timezone(&Tz::UTC), Locale::default(), source) }
    }

    /// When it was written, in the zone where it was.
    pub fn instant(&self) -> DateTime<Tz> {
        self.written_at.with_timezone(&self.zone)
    }

    /// Whether these are words for an interpreter to read.
    pub fn is_typed(&self) -> bool {
        !matches!(self.source, Source::Ledger | Source::Model | Source::Import)
    }

    /// Whether its text is only the names of its files.
    pub fn is_wordless(&self) -> bool {
        self.text == Attachment::names(&self.attachments)
    }

    /// Its place in a bank's file, if it came in one.
    pub fn in_bank_file(&self) -> Option<&Imported> {
        self.import.as_ref().filter(|import| import.format.is_of_bank())
    }

    /// What a bare amount in it is counted in.
    pub fn home_currency(&self) -> Currency {
        self.currency.unwrap_or_else(|| self.locale.currency())
    }

    /// The clock on the owner's wall when this was written. Every date in it counts from here.
    pub fn wall_clock(&self) -> NaiveDateTime {
        self.written_at.with_timezone(&self.zone).naive_local()
    }
}
