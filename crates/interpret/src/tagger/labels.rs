//! What the tagger can say of a token. `training/markup.md` explains each kind and role. The network's
//! outputs are in the order of these variants, so a change to either list needs a new training.

use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Todo,
    Wait,
    Spent,
    Earned,
    Refund,
    Moved,
    Gave,
    Got,
    Unclear,
    Owed,
    Invoiced,
    Owe,
    Borrowed,
    Repaid,
    RepaidMe,
    Square,
    Forgave,
    Forgiven,
    Bill,
    BillFor,
    TheyOwe,
    TheyRepaid,
    Budget,
    Done,
    Postponed,
    Dropped,
    Corrected,
    Listed,
    Debited,
    Credited,
    Booking,
    Payable,
    Code,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Sum,
    Count,
    Each,
    Plus,
    Less,
    Left,
    Money,
    Due,
    On,
    Start,
    Warn,
    Someday,
    Date,
    For,
    Thing,
    Step,
    Who,
    Payer,
    Paid,
    Sharer,
    Share,
    Extra,
    Ratio,
    Ways,
    Others,
    Out,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tag {
    /// Of the item that the token is in.
    pub kind: Option<Kind>,
    pub begins_item: bool,
    /// Of the value that the token is in.
    pub role: Option<Role>,
    pub begins_value: bool,
}

impl Kind {
    pub fn is_action(self) -> bool {
        matches!(self, Self::Todo | Self::Wait | Self::Booking | Self::Payable)
    }

    /// Whether it is of money that moved or is owed, and so is nothing without an amount or a thing.
    pub fn has_amount(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Spent
                | Earned
                | Refund
                | Moved
                | Owed
                | Invoiced
                | Owe
                | Borrowed
                | Repaid
                | RepaidMe
                | Bill
                | BillFor
                | Budget
        )
    }

    /// Whether the words leave something open, so that a question is the right reading.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Gave | Self::Got | Self::Unclear | Self::Dropped)
    }

    /// Whether it is something that a firm wrote, and not the owner.
    pub fn is_pasted(self) -> bool {
        matches!(self, Self::Debited | Self::Credited | Self::Booking | Self::Payable | Self::Code)
    }
}

impl Role {
    pub fn is_amount(self) -> bool {
        use Role::*;
        matches!(self, Sum | Each | Plus | Less | Left | Money | Paid | Share | Extra)
    }

    pub fn is_when(self) -> bool {
        matches!(self, Self::Due | Self::On | Self::Start | Self::Date)
    }

    pub fn is_person(self) -> bool {
        matches!(self, Self::Who | Self::Payer | Self::Sharer | Self::Out)
    }

    /// Whether its words are kept as they are, so that a link or quoted text can be among them.
    pub fn is_text(self) -> bool {
        matches!(self, Self::For | Self::Thing | Self::Step)
    }
}
