//! Money, dates, items, records and the rules between them. Nothing here does I/O or reads a clock.

mod attachment;
mod capture;
mod category;
pub mod debts;
mod dismissal;
mod draft;
mod error;
mod event;
mod flag;
mod here;
mod id;
mod import;
mod item;
mod job;
mod known;
mod lesson;
pub mod likeness;
mod locale;
pub mod matching;
mod money;
mod named_accounts;
mod one_payment;
mod place;
mod profile;
mod question;
mod rate;
mod readiness;
mod reading;
mod record;
mod reminder;
mod repeat;
mod run;
mod saved_filter;
mod shown;
mod span;
pub mod split;
mod statement;
mod step;
pub mod tabs;
mod text;
mod when;
pub mod zone;

pub use attachment::{Attachment, File, FileText, TextRow};
pub use capture::{Capture, CaptureText, Source};
pub use category::{Categories, Category, CategoryPart};
pub use chrono_tz::Tz;
pub use dismissal::{Dismissal, Mute};
pub use draft::{Card, Closed, Decision, Draft, Interpreter, ItemKey, Pairing, Proposal, Review, Round};
pub use error::{ErrorCode, Refusal};
pub use event::Event;
pub use flag::{Finding, FlagAfterDays, FlagKind, FlagReason, Topic};
pub use here::Here;
pub use id::{CaptureId, DraftId, ImportId, NoticeId, QuestionId, RecordId, RunId};
pub use import::{BankRow, Format, GroupRow, Imported};
pub use iso_currency::Currency;
pub use item::{
    Choice, Confidence, Direction, Edit, Evidence, Field, Item, ItemKind, ItemView, Nature, PartView,
    Priority, Stage,
};
pub use job::{Checklist, Escrow, EscrowState, Job, JobMove, Live, Proof, Terms, Verdict};
pub use known::{
    Known, KnownAccount, KnownAction, KnownDebt, KnownDuration, KnownPart, KnownPerson, KnownTransaction,
};
pub use lesson::{Lesson, Subject};
pub use locale::Locale;
pub use money::Money;
pub use place::Place;
pub use profile::{Model, Profile, Provider, is_loopback};
pub use question::{Answer, Asked, Question, QuestionType, is_neutral};
pub use rate::Rate;
pub use readiness::{Act, Readiness};
pub use reading::{Mention, MentionValue, Reading};
pub use record::{
    Account, AccountType, Action, Between, Bill, Body, Bucket, Budget, Claim, Filing, Join, Leg, Names,
    Obligation, Opening, Origin, Owed, Person, Reach, Record, RecordKind, Repayment, Series, Share,
    SplitTotal, Status, ThirdParty, Thread, Transaction, first_of_month,
};
pub use reminder::Reminder;
pub use repeat::Repeat;
pub use run::{Fault, FaultCode, Output, Run, RunEvent, RunState, Task, ToolStatus, ToolUse};
pub use saved_filter::SavedFilter;
pub use span::Span;
pub use split::{Amounts, Debt, Part, Party, Portion, Split};
pub use statement::{Period, Statement};
pub use step::{Step, StepChange, StepHistory};
pub use text::{excerpt, folded, is_part_of_name, label_key, listed, one_line, same_label, same_name};
pub use when::{ClockTime, Pin, When, in_zone};
