//! Between the domain's types and a document's fields.

use qilife_domain::{
    Body, Capture, Category, Dismissal, Draft, Lesson, Money, Profile, Record, RecordId, RecordKind,
    SavedFilter, Split,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

use super::field_names::SPARE_SPLIT;
use super::{Erasure, Fields, HomeCurrency};
use crate::{Result, VaultError};

/// Each part of these is a field of its own (`reviews.2`, `job.escrow`), so work on different parts merges.
const SPREAD: [&str; 2] = ["reviews", "job"];

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "most entries are records, and few are held at once")]
pub(crate) enum Entry {
    Capture(Capture),
    Draft(Draft),
    Record(Record),
    Lesson(Lesson),
    Category(Category),
    SavedFilter(SavedFilter),
    Dismissal(Dismissal),
    Profile(Profile),
    HomeCurrency(HomeCurrency),
    Erasure(Erasure),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Type {
    Capture,
    Draft,
    Record,
    Lesson,
    Category,
    SavedFilter,
    #[serde(rename = "hush")]
    Dismissal,
    Profile,
    HomeCurrency,
    Erasure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Capture,
    Draft,
    Record(RecordKind),
    Lesson,
    Category,
    SavedFilter,
    Dismissal,
    Profile,
    HomeCurrency,
    Erasure,
}

impl Entry {
    pub fn id(&self) -> Uuid {
        match self {
            Self::Capture(capture) => capture.id.0,
            Self::Draft(draft) => draft.id.0,
            Self::Record(record) => record.id.0,
            Self::Lesson(lesson) => lesson.id().0,
            Self::Category(category) => category.id().0,
            Self::SavedFilter(saved) => saved.id().0,
            Self::Dismissal(dismissal) => dismissal.id.0,
            Self::HomeCurrency(_) => HomeCurrency::id(),
            Self::Profile(profile) => profile.id().0,
            Self::Erasure(erasure) => erasure.id,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Capture(_) => Kind::Capture,
            Self::Draft(_) => Kind::Draft,
            Self::Record(record) => Kind::Record(record.kind()),
            Self::Lesson(_) => Kind::Lesson,
            Self::Category(_) => Kind::Category,
            Self::SavedFilter(_) => Kind::SavedFilter,
            Self::Dismissal(_) => Kind::Dismissal,
            Self::HomeCurrency(_) => Kind::HomeCurrency,
            Self::Profile(_) => Kind::Profile,
            Self::Erasure(_) => Kind::Erasure,
        }
    }

    pub fn to_fields(&self) -> Result<Fields> {
        let Value::Object(mut object) = serde_json::to_value(self)? else {
            return Err(VaultError::Unreadable("an entry has no fields".into()));
        };
        let tag = match self {
            Self::Capture(_) => Type::Capture,
            Self::Draft(_) => Type::Draft,
            Self::Record(_) => Type::Record,
            Self::Lesson(_) => Type::Lesson,
            Self::Category(_) => Type::Category,
            Self::SavedFilter(_) => Type::SavedFilter,
            Self::Dismissal(_) => Type::Dismissal,
            Self::HomeCurrency(_) => Type::HomeCurrency,
            Self::Profile(_) => Type::Profile,
            Self::Erasure(_) => Type::Erasure,
        };
        object.insert("type".into(), serde_json::to_value(tag)?);
        if matches!(self, Self::Record(record) if record.people_in_amounts().is_some()) {
            object.remove("people");
        }
        if let Self::Record(Record { body: Body::Bill(bill), .. }) = self {
            object.insert(SPARE_SPLIT.into(), serde_json::to_value(&bill.claim.split)?);
        }
        for name in SPREAD {
            if let Some(Value::Object(parts)) = object.remove(name) {
                object.extend(parts.into_iter().map(|(part, value)| (format!("{name}.{part}"), value)));
            }
        }
        let filled = object.into_iter().filter(|(_, value)| !value.is_null());
        Ok(filled.map(|(name, value)| (name, canonical(value))).collect())
    }

    pub fn from_fields(fields: &Fields) -> Result<Self> {
        let mut object = Map::new();
        for (name, json) in fields {
            let value = serde_json::from_str(json)?;
            match name.split_once('.').filter(|(whole, _)| SPREAD.contains(whole)) {
                Some((whole, part)) => {
                    let parts = object.entry(whole).or_insert_with(|| Map::new().into()).as_object_mut();
                    parts.and_then(|parts| parts.insert(part.into(), value))
                }
                None => object.insert(name.clone(), value),
            };
        }
        let tag =
            object.remove("type").ok_or_else(|| VaultError::Unreadable("a document has no type".into()))?;
        let object = Value::Object(object);
        Ok(match serde_json::from_value(tag)? {
            Type::Capture => Self::Capture(serde_json::from_value(object)?),
            Type::Draft => Self::Draft(serde_json::from_value(object)?),
            Type::Record => {
                let record: Record = serde_json::from_value(with_split(object)?)?;
                Self::Record(Record {
                    people: record.people_in_amounts().unwrap_or(record.people.clone()),
                    ..record
                })
            }
            Type::Lesson => Self::Lesson(serde_json::from_value(object)?),
            Type::Category => Self::Category(serde_json::from_value(object)?),
            Type::SavedFilter => Self::SavedFilter(serde_json::from_value(object)?),
            Type::Dismissal => Self::Dismissal(serde_json::from_value(object)?),
            Type::HomeCurrency => Self::HomeCurrency(serde_json::from_value(object)?),
            Type::Profile => Self::Profile(serde_json::from_value(object)?),
            Type::Erasure => Self::Erasure(serde_json::from_value(object)?),
        })
    }
}

/// One device may correct an expense while another makes a bill of it. That total is then split as the bill is.
fn with_split(mut record: Value) -> Result<Value> {
    if record["kind"] == "bill" && record["claim"].is_object() && record["claim"].get("shares").is_none() {
        let (split, total) = (
            Split::<RecordId>::deserialize(&record[SPARE_SPLIT])?,
            Money::deserialize(&record["claim"]["value"])?,
        );
        for (name, value) in serde_json::to_value(split.fitted_to(total))?.as_object().into_iter().flatten() {
            record["claim"][name] = value.clone();
        }
    }
    Ok(record)
}

/// Equal values must be equal text on every device, whichever way `serde_json` was built.
pub(super) fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

impl Kind {
    /// As `documents.kind` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Capture => "capture",
            Self::Draft => "draft",
            Self::Record(kind) => kind.into(),
            Self::Lesson => "lesson",
            Self::Category => "category",
            Self::SavedFilter => "saved_filter",
            Self::Dismissal => "hush",
            Self::Profile => "profile",
            Self::HomeCurrency => "home_currency",
            Self::Erasure => "erasure",
        }
    }

    pub fn table(self) -> &'static str {
        match self {
            Self::Capture => "qibits",
            Self::Draft => "ai_outputs",
            Self::Record(RecordKind::Action) => "actions",
            Self::Record(RecordKind::Transaction) => "transactions",
            Self::Record(RecordKind::Obligation) => "obligations",
            Self::Record(RecordKind::Repayment) => "repayments",
            Self::Record(RecordKind::Bill) => "bills",
            Self::Record(RecordKind::ThirdPartyDebt) => "third_party_debts",
            Self::Record(RecordKind::ThirdPartyRepayment) => "third_party_repayments",
            Self::Record(RecordKind::Note) => "notes",
            Self::Record(RecordKind::Person) => "people",
            Self::Record(RecordKind::Thread) => "threads",
            Self::Record(RecordKind::Bucket) => "buckets",
            Self::Record(RecordKind::Account) => "accounts",
            Self::Record(RecordKind::Budget) => "budgets",
            Self::Lesson => "lessons",
            Self::Category => "categories",
            Self::SavedFilter => "saved_filters",
            Self::Dismissal => "hushes",
            Self::Profile => "profiles",
            Self::HomeCurrency => "home_currency",
            Self::Erasure => "erasures",
        }
    }
}
