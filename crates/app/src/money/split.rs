//! Sharing an expense.

use qilife_domain::shares::{self, Sharer};
use qilife_domain::{Direction, Money, Record, RecordId, RecordKind, Refusal};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Done, Engine, Result};

/// Splits an expense between the owner and others.
#[derive(Debug, Deserialize, TS)]
pub struct Split {
    pub id: String,
    pub with: String,
}

impl Command for Split {
    const NAME: &'static str = "split";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (id, now) = (engine.record_id(&self.id)?, engine.now()?);
        let sharers = engine.sharers(engine.record_and_item(id)?.1.money, self.with)?;
        let step = engine.vault.split(id, &sharers, now)?;
        Ok(engine.done(step, [id]))
    }
}

/// What each person's share would be, for the form to show before it is saved.
#[derive(Debug, Deserialize, TS)]
pub struct TrySplit {
    pub id: String,
    pub with: String,
}

#[derive(Debug, Serialize, TS)]
pub struct SharePreview {
    /// Null for the owner.
    pub person: Option<String>,
    pub is_new: bool,
    pub amount: String,
}

impl Command for TrySplit {
    const NAME: &'static str = "try_split";
    type Reply = Vec<SharePreview>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let total =
            engine.record_and_item(engine.record_id(&self.id)?)?.1.money.ok_or(Refusal::NotSplittable)?;
        let sharers = engine.sharers(Some(total), self.with)?;
        let parts = shares::divide(total, &sharers, None)?;
        let preview = |(Sharer { name, .. }, part): (Sharer, Money)| {
            let known =
                name.as_ref().map(|name| engine.vault.by_name(RecordKind::Person, name)).transpose()?;
            Ok(SharePreview {
                is_new: known.is_some_and(|found| found.is_none()),
                person: name,
                amount: part.decimal(),
            })
        };
        sharers.into_iter().zip(parts).map(preview).collect()
    }
}

/// How a bill is split.
#[derive(Debug, Deserialize, TS)]
pub struct Shares {
    pub bill: RecordId,
}

#[derive(Debug, Serialize, TS)]
pub struct SplitView {
    pub shares: Vec<RecordView>,
    /// What is left, which is what counts as spending.
    pub mine: Option<Money>,
}

impl Command for Shares {
    const NAME: &'static str = "shares";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = SplitView;

    fn run(self, engine: &mut Engine) -> Result<SplitView> {
        let (shares, bill) = (engine.vault.shares(self.bill)?, engine.record_and_item(self.bill)?.1.money);
        let owed =
            shares.iter().filter_map(Record::claim).filter(|claim| claim.direction == Direction::OwedToMe);
        let less = |left: Money, share: Money| {
            if share.currency() == left.currency() { left.less(share.minor()) } else { left }
        };
        let mine = bill.map(|bill| owed.filter_map(|claim| claim.value.money()).fold(bill, less));
        Ok(SplitView { shares: RecordView::of_live(&engine.vault, &shares)?, mine })
    }
}
