use qilife_domain::{Direction, Item, ItemKind};
use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr};

/// What a reading says that a capture holds, in the order of the columns of `weights/opinion.tsv`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Claim {
    Action,
    Waiting,
    Expense,
    Income,
    Obligation,
    Repayment,
    Note,
    Update,
    /// More than one item.
    Several,
    /// Two readings. A sure draft never claims this.
    Unclear,
}

impl Claim {
    pub fn of(items: &[&Item]) -> Vec<Self> {
        let holds = |&claim: &Self| {
            (claim == Self::Several && items.len() > 1)
                || items.iter().any(|item| Self::of_item(item) == claim)
        };
        Self::iter().filter(holds).collect()
    }

    pub fn of_item(item: &Item) -> Self {
        match item.kind {
            ItemKind::Action if item.waiting => Self::Waiting,
            ItemKind::Action => Self::Action,
            ItemKind::Transaction if item.direction == Some(Direction::In) => Self::Income,
            ItemKind::Transaction => Self::Expense,
            ItemKind::Obligation => Self::Obligation,
            ItemKind::Repayment => Self::Repayment,
            ItemKind::Update => Self::Update,
            _ => Self::Note,
        }
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Action => "something to do",
            Self::Waiting => "something to wait for",
            Self::Expense => "money spent",
            Self::Income => "money received",
            Self::Obligation => "a debt",
            Self::Repayment => "a repayment",
            Self::Note => "a note",
            Self::Update => "a change to an open action",
            Self::Several => "more than one thing",
            Self::Unclear => "open to two readings",
        }
    }
}
