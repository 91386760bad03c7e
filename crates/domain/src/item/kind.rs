use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};
use ts_rs::TS;

use crate::Field;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ItemKind {
    Action,
    Transaction,
    Obligation,
    Repayment,
    Bill,
    #[default]
    Note,
    Person,
    Thread,
    Bucket,
    Account,
    Budget,
    Update,
}

/// `In` and `Out` are for money that moved, the other two for what is owed.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    In,
    Out,
    OwedToMe,
    IOwe,
}

/// What sets a transaction, a debt or a repayment apart when spending and income are counted. An
/// ordinary one has none.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Nature {
    /// Money back, which lowers spending and is not income.
    Refund,
    /// Between the owner's own accounts: neither spending nor income.
    Transfer,
    /// Someone's part of a bill. When it is the owner's part, it is spending.
    Share,
    /// Work billed, which becomes income as it is paid.
    Invoice,
    /// A repayment in which no money moved, because the debt was let go.
    Forgiven,
    /// A repayment in which no money moved, because it was set against a debt the other way.
    Netted,
}

/// How far along a thread is.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    #[default]
    Active,
    Paused,
    Done,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Priority {
    High,
    Medium,
    Low,
}

impl ItemKind {
    /// Whether this kind of item has any use for `field`.
    pub fn has(self, field: Field) -> bool {
        let is_event = self.is_money() || matches!(self, Self::Action | Self::Update);
        match field {
            Field::Kind | Field::Title => true,
            Field::Amount | Field::Currency | Field::Date if matches!(self, Self::Account | Self::Budget) => {
                true
            }
            Field::Category | Field::Thread | Field::Carries if self == Self::Budget => true,
            Field::Aliases | Field::AccountType | Field::Digits | Field::Opening if self == Self::Account => {
                true
            }
            _ if matches!(self, Self::Account | Self::Budget) => false,
            Field::Carries | Field::AccountType | Field::Digits | Field::Opening => false,
            Field::Account => self.is_money() || self == Self::Action,
            Field::OtherAccount | Field::Parts => self == Self::Transaction,
            Field::Bucket => !matches!(self, Self::Update | Self::Bucket),
            Field::People | Field::Thread => !self.is_named() && self != Self::Update,
            Field::Amount | Field::Currency | Field::Date | Field::Time => is_event,
            Field::Direction => self.is_debt() || matches!(self, Self::Transaction | Self::Action),
            Field::From | Field::To => self.is_debt(),
            Field::Paid | Field::Shares => matches!(self, Self::Bill | Self::Action),
            Field::MyShare | Field::Due => self == Self::Bill,
            Field::Thing => self.is_debt(),
            Field::Category => {
                matches!(self, Self::Transaction | Self::Obligation | Self::Bill | Self::Action)
            }
            Field::Nature => self.is_money(),
            Field::Incurred => self == Self::Obligation,
            Field::AfterDone | Field::Start | Field::Remind => self == Self::Action,
            Field::Someday | Field::Shared | Field::DraftsItself => self == Self::Action,
            Field::Notes => self.is_named() || self == Self::Action,
            Field::Rate => self.is_money() || self == Self::Thread,
            Field::Stage => self == Self::Thread,
            Field::Labels | Field::Section => self == Self::Action,
            Field::Pinned => matches!(self, Self::Action | Self::Thread),
            Field::Apart => matches!(self, Self::Thread | Self::Bucket),
            Field::Rrule | Field::Waiting | Field::Priority | Field::Duration => self == Self::Action,
            Field::Place | Field::Job | Field::Scope | Field::Proof => self == Self::Action,
            Field::Readiness => false,
            Field::EndDate | Field::EndTime | Field::Zone => matches!(self, Self::Action | Self::Update),
            Field::Done | Field::Steps => matches!(self, Self::Action | Self::Update),
            Field::WriteDebt | Field::Remainder => self == Self::Repayment,
            Field::Aliases | Field::Groups => self == Self::Person,
            Field::Target => self == Self::Update,
        }
    }

    /// The start of a sentence about one.
    pub fn described(self) -> &'static str {
        match self {
            Self::Action => "An action",
            Self::Transaction => "An expense or income",
            Self::Obligation => "A debt",
            Self::Repayment => "A repayment",
            Self::Bill => "A bill",
            Self::Note => "A note",
            Self::Person => "A person",
            Self::Thread => "A thread",
            Self::Bucket => "A bucket",
            Self::Account => "An account",
            Self::Budget => "A budget",
            Self::Update => "An update",
        }
    }

    /// Whether its title is a name that other items can use.
    pub fn is_named(self) -> bool {
        matches!(self, Self::Person | Self::Thread | Self::Bucket | Self::Account)
    }

    pub fn is_money(self) -> bool {
        matches!(self, Self::Transaction | Self::Obligation | Self::Repayment | Self::Bill)
    }

    /// Whether it stands between two people.
    pub fn is_debt(self) -> bool {
        matches!(self, Self::Obligation | Self::Repayment)
    }
}

impl Direction {
    /// What a debt or repayment this way does to a balance: 1 when it adds to what the owner is owed.
    pub fn toward_owner(self) -> i128 {
        if matches!(self, Self::OwedToMe | Self::Out) { 1 } else { -1 }
    }

    /// The same direction in the words of `kind`: money that I owe is money that will go out.
    pub fn for_kind(self, kind: ItemKind) -> Option<Self> {
        let outward = matches!(self, Self::Out | Self::IOwe);
        match kind {
            ItemKind::Obligation => Some(if outward { Self::IOwe } else { Self::OwedToMe }),
            ItemKind::Transaction | ItemKind::Repayment => Some(if outward { Self::Out } else { Self::In }),
            _ => None,
        }
    }
}

impl Priority {
    /// As `p1` to `p3` count.
    pub fn of_level(level: u32) -> Option<Self> {
        [Self::High, Self::Medium, Self::Low].get(usize::try_from(level).ok()?.checked_sub(1)?).copied()
    }
}
