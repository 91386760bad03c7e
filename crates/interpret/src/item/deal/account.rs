use qilife_domain::Direction;

use crate::mention::Person;

/// What the words say happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// An amount and a person, and nothing on who gave what: `Sam 40`.
    Unclear,
    Spent,
    Earned,
    Refunded,
    /// Between the owner's own accounts.
    Moved,
    /// To or from a person, with no word on why.
    Handed(Flow),
    /// Someone else paid a bill.
    Covered,
    Invoiced,
    /// The way that it will go when it is paid.
    Owed(Flow),
    /// `None` for `we are square`, which only the ledger can give a direction.
    Repaid(Option<Flow>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    In,
    Out,
}

/// A sense, and who is on the other side.
pub struct Account {
    pub sense: Sense,
    pub people: Vec<Person>,
    /// Why the sense may be wrong.
    pub misgiving: Option<&'static str>,
    /// For a repayment, that no money moved because the debt was let go.
    pub is_forgiven: bool,
}

impl Sense {
    pub fn with(self, people: Vec<Person>) -> Account {
        Account { sense: self, people, misgiving: None, is_forgiven: false }
    }

    pub fn alone(self) -> Account {
        self.with(Vec::new())
    }

    /// Whether it stands between the owner and a person, and so can be about a thing, or lack its amount.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Owed(_) | Self::Repaid(_) | Self::Covered | Self::Invoiced)
    }
}

impl Account {
    pub fn doubted_unless(self, is_sure: bool, misgiving: &'static str) -> Self {
        Self { misgiving: self.misgiving.or((!is_sure).then_some(misgiving)), ..self }
    }
}

impl Flow {
    pub fn inward_if(comes_in: bool) -> Self {
        if comes_in { Self::In } else { Self::Out }
    }

    pub fn reversed(self) -> Self {
        Self::inward_if(self == Self::Out)
    }

    pub fn owed(self) -> Direction {
        if self == Self::In { Direction::OwedToMe } else { Direction::IOwe }
    }

    pub fn paid(self) -> Direction {
        if self == Self::In { Direction::In } else { Direction::Out }
    }
}
