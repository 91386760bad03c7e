//! Money, dates, items, records and the rules between them. Nothing here does I/O or reads a clock.

mod capture;
pub mod debts;
mod draft;
mod error;
mod id;
mod item;
mod known;
mod lesson;
mod locale;
mod money;
mod reading;
mod record;
mod repeat;
mod span;
mod text;
mod when;

pub use capture::{Capture, CaptureText, Source};
pub use draft::{Card, Closed, Decision, Draft, Interpreter, ItemKey, Proposal, Review};
pub use error::{ErrorCode, Refusal};
pub use id::{CaptureId, DraftId, RecordId};
pub use iso_currency::Currency;
pub use item::{
    Choice, Confidence, Direction, Edit, Evidence, Field, Item, ItemKind, ItemView, Nature, Priority,
    Question, QuestionType, Readiness,
};
pub use known::{Known, KnownAction, KnownDebt, KnownPerson, KnownTransaction};
pub use lesson::{Lesson, Subject};
pub use locale::Locale;
pub use money::Money;
pub use reading::{Mention, MentionValue, Reading};
pub use record::{
    Action, Body, Claim, Filing, Names, Obligation, Origin, Owed, Person, Record, RecordKind, Repayment,
    Series, Share, Status, Transaction,
};
pub use repeat::Repeat;
pub use span::Span;
pub use text::{excerpt, same_name};
pub use when::{ClockTime, When};
