//! A filter, once its names and days have been looked up.

use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, Priority, RecordId, RecordKind};
use strum::{EnumIter, EnumString, IntoStaticStr};

/// No currency has more decimals.
const PLACES: u32 = 4;

#[derive(Debug, Clone, PartialEq)]
pub enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    Is(Test),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Test {
    /// The start of one of its words, or of the name of its person, thread or account.
    Word(String),
    /// Its own words, whole and in this order. The last may be singular or plural.
    Phrase(String),
    Trait(Trait),
    Person(RecordId),
    Thread(RecordId),
    /// Its own, or its thread's.
    Bucket(RecordId),
    Account(RecordId),
    /// A category, or a group of them.
    Category(String),
    Label(String),
    Section(String),
    Priority(Priority),
    Lacks(Facet),
    /// What it states or, of a bill, the owner's share.
    Amount(Amounts),
    /// What it counts for.
    Size(Amounts),
    On(RangeInclusive<NaiveDate>),
    /// For an open action or debt. A repeat is due whenever it comes round.
    Due(RangeInclusive<NaiveDate>),
}

/// What a record is, or how it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Trait {
    #[strum(to_string = "action", serialize = "task", serialize = "todo")]
    Action,
    /// An action with steps.
    List,
    Note,
    Money,
    #[strum(to_string = "spending", serialize = "expense")]
    Spending,
    Income,
    Refund,
    Transfer,
    /// Loans and repayments.
    Debt,
    #[strum(to_string = "loan", serialize = "obligation")]
    Loan,
    Repayment,
    Bill,
    Transaction,
    #[strum(to_string = "person", serialize = "people")]
    Person,
    Thread,
    Bucket,
    Account,
    Budget,
    Open,
    Done,
    Overdue,
    Waiting,
    Someday,
    #[strum(to_string = "repeating", serialize = "recurring")]
    Repeating,
    Settled,
    /// Money that the owner paid or lent.
    Out,
    /// Money that the owner received or borrowed.
    In,
    /// In a thread or a bucket that is kept out of the owner's totals.
    Apart,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Facet {
    Person,
    Thread,
    Bucket,
    Account,
    Category,
    Label,
    Section,
    Priority,
    Due,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Amounts {
    /// As `size` gives them.
    pub sizes: RangeInclusive<i128>,
    /// Unset, the figure counts in any.
    pub currency: Option<Currency>,
}

impl Amounts {
    pub const WHOLE_UNIT: i128 = 10_i128.pow(PLACES);

    /// An amount's figure without its sign, in a unit that is the same for all currencies.
    pub fn size(minor: i64, currency: Currency) -> i128 {
        i128::from(minor).abs() * 10_i128.pow(PLACES.saturating_sub(Money::places(currency)))
    }

    pub(super) fn has(&self, minor: i64, currency: Currency) -> bool {
        self.currency.is_none_or(|own| own == currency) && self.sizes.contains(&Self::size(minor, currency))
    }
}

impl From<Test> for Filter {
    fn from(test: Test) -> Self {
        Self::Is(test)
    }
}

impl From<Trait> for Filter {
    fn from(own: Trait) -> Self {
        Self::Is(Test::Trait(own))
    }
}

impl std::ops::Not for Filter {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(self.into())
    }
}

impl Filter {
    pub fn and(self, other: impl Into<Self>) -> Self {
        Self::All(vec![self, other.into()])
    }

    /// Whether it lets nothing through that fails every test for which `is_such` holds.
    pub fn requires(&self, is_such: &impl Fn(&Test) -> bool) -> bool {
        match self {
            Self::All(all) => all.iter().any(|one| one.requires(is_such)),
            Self::Any(any) => any.iter().all(|one| one.requires(is_such)),
            Self::Not(_) => false,
            Self::Is(test) => is_such(test),
        }
    }

    /// Whether it may let a record of `kind` through. People, threads and the like have to be asked for.
    pub(super) fn admits(&self, kind: RecordKind) -> bool {
        let is_named = kind.is_named() || kind == RecordKind::Budget;
        let asks_for = |test: &Test| match test {
            Test::Word(_) | Test::Phrase(_) => true,
            Test::Trait(own) => own.record_kind() == Some(kind),
            _ => false,
        };
        !self.requires(&|test| !test.can_hold_for(kind)) && (!is_named || self.mentions(&asks_for))
    }

    fn mentions(&self, is_such: &impl Fn(&Test) -> bool) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|one| one.mentions(is_such)),
            Self::Not(_) => false,
            Self::Is(test) => is_such(test),
        }
    }

    /// Nothing outside these days is let through.
    pub(super) fn days(&self) -> Option<(NaiveDate, NaiveDate)> {
        match self {
            Self::All(all) => all.iter().filter_map(Self::days).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))),
            Self::Any(any) => {
                let each = any.iter().map(Self::days).collect::<Option<Vec<_>>>()?;
                each.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            }
            Self::Is(Test::On(days)) => Some(days.clone().into_inner()),
            _ => None,
        }
    }

    /// The account that every record must be in.
    pub(super) fn account(&self) -> Option<RecordId> {
        match self {
            Self::All(all) => all.iter().find_map(Self::account),
            Self::Is(Test::Account(id)) => Some(*id),
            _ => None,
        }
    }
}

impl Test {
    pub(super) fn can_hold_for(&self, kind: RecordKind) -> bool {
        use Trait::*;
        let (is_action, is_loan) =
            (kind == RecordKind::Action, matches!(kind, RecordKind::Obligation | RecordKind::Bill));
        match self {
            Self::Trait(own) if let Some(wanted) = own.record_kind() => kind.shown() == wanted,
            Self::Trait(List | Waiting | Someday | Repeating) => is_action,
            Self::Label(_) | Self::Section(_) | Self::Priority(_) => is_action,
            Self::Lacks(Facet::Label | Facet::Section | Facet::Priority | Facet::Due) => is_action,
            Self::Trait(Open | Overdue) | Self::Due(_) => is_action || is_loan,
            Self::Trait(Done) => is_action || kind == RecordKind::Thread,
            Self::Trait(Settled) => is_loan,
            Self::Trait(Money | Spending | Income | Refund | Transfer | Debt | Bill | Out | In) => {
                kind.is_money()
            }
            Self::Lacks(Facet::Account | Facet::Category) => kind.is_money(),
            _ => true,
        }
    }
}

impl Trait {
    /// For one that says nothing but which kind of record it is.
    pub(super) fn record_kind(self) -> Option<RecordKind> {
        Some(match self {
            Self::Action => RecordKind::Action,
            Self::Note => RecordKind::Note,
            Self::Loan => RecordKind::Obligation,
            Self::Repayment => RecordKind::Repayment,
            Self::Transaction => RecordKind::Transaction,
            Self::Person => RecordKind::Person,
            Self::Thread => RecordKind::Thread,
            Self::Bucket => RecordKind::Bucket,
            Self::Account => RecordKind::Account,
            Self::Budget => RecordKind::Budget,
            _ => return None,
        })
    }
}
