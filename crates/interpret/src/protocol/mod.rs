//! One line of `qilife interpret`: a JSON request in, a reply out.

mod known;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use qilife_domain::{
    CaptureText, ErrorCode, ItemView, Locale, Mention, Question, Readiness, Refusal, Tz, excerpt, in_zone,
    zone,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use thiserror::Error;

use crate::{Context, Ledger, interpret};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Reply {
    pub state: Readiness,
    pub items: Vec<ItemView>,
    pub mentions: Vec<Mention>,
    pub questions: Vec<Question>,
}

#[derive(Debug, Error)]
pub enum BadLine {
    #[error(
        r#"This line is not a request ({0}). Write one JSON object a line, like {{"text": "buy milk"}}."#
    )]
    Json(#[from] serde_json::Error),
    #[error(r#"This line has no "text". Write it like {{"text": "buy milk"}}."#)]
    NoText,
    #[error(r#"“{0}” is not a date and time. Write "now" like 2026-03-10T09:00:00."#)]
    Now(String),
    #[error(r#"“{0}” is not a time zone. Write "tz" like America/Chicago."#)]
    Zone(String),
    /// Empty or overlong text, or a bad locale.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

#[derive(Deserialize)]
struct Request {
    text: Option<String>,
    now: Option<String>,
    tz: Option<String>,
    locale: Option<String>,
    #[serde(default)]
    known: Value,
}

impl BadLine {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Json(_) | Self::NoText => ErrorCode::InvalidInput,
            Self::Now(_) | Self::Zone(_) => ErrorCode::InvalidValue,
            Self::Refused(refusal) => refusal.code(),
        }
    }
}

pub fn reply(line: &str, default_now: DateTime<Tz>, default_locale: &Locale) -> Result<Reply, BadLine> {
    let request: Request = serde_json::from_str(line)?;
    let text = request.text.ok_or(BadLine::NoText)?;
    // Whatever could not be captured is not read either.
    CaptureText::new(text.clone())?;
    let named = |name: String| zone::named(name.trim()).ok_or_else(|| BadLine::Zone(excerpt(&name)));
    let zone = request.tz.filter(|name| !name.is_empty()).map_or(Ok(default_now.timezone()), named)?;
    let wall = request.now.as_deref().map(wall_clock).transpose()?;
    let now = wall.map_or(default_now.with_timezone(&zone), |wall| in_zone(wall, zone));
    let locale = request.locale.map_or_else(|| Ok(default_locale.clone()), |tag| tag.parse::<Locale>())?;
    let currency = locale.currency();
    let ledger = Ledger::new(known::read(&request.known, currency, now.date_naive()));

    let mut reading = interpret(&text, &Context::new(now, &locale, currency, &ledger));
    reading.name_accounts(&text, &ledger.accounts, None);
    Ok(Reply {
        state: reading.readiness(),
        questions: reading.questions(),
        items: reading.items.into_iter().map(ItemView::from).collect(),
        mentions: reading.mentions,
    })
}

/// An offset is dropped, not applied: what counts is the time on the writer's own clock.
fn wall_clock(now: &str) -> Result<NaiveDateTime, BadLine> {
    let iso = now.trim().replacen(' ', "T", 1);
    let with_offset = |format| DateTime::parse_from_str(&iso, format).map(|time| time.naive_local());
    iso.parse()
        .or_else(|_| NaiveDateTime::parse_from_str(&iso, "%Y-%m-%dT%H:%M"))
        .or_else(|_| with_offset("%Y-%m-%dT%H:%M:%S%.f%#z"))
        .or_else(|_| with_offset("%Y-%m-%dT%H:%M%#z"))
        .or_else(|_| iso.parse().map(|day: NaiveDate| day.and_time(NaiveTime::MIN)))
        .map_err(|_| BadLine::Now(excerpt(now)))
}
