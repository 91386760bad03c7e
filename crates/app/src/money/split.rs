//! Sharing an expense, and trying out a bill's payers and shares.

use qilife_domain::split::{as_far_as_stated, left_over};
use qilife_domain::{
    Edit, Field, Item, ItemKind, Money, Part, PartView, Party, RecordId, RecordKind, Refusal, excerpt,
};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Typed;
use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// Makes a bill of an expense, shared between the owner and others.
#[derive(Debug, Deserialize, TS)]
pub struct Split {
    pub id: String,
    pub with: String,
}

#[derive(Debug, Serialize, TS)]
pub struct WasSplit {
    pub step: String,
    pub shares: Vec<PartPreview>,
}

impl Command for Split {
    const NAME: &'static str = "split";
    type Reply = WasSplit;

    fn run(self, engine: &mut Engine) -> Result<WasSplit> {
        let (id, now) = (engine.record_id(&self.id)?, engine.now()?);
        let (_, mut item) = engine.record_and_item(id)?;
        if !matches!(item.kind, ItemKind::Transaction | ItemKind::Bill) {
            return Err(Refusal::NotSplittable.into());
        }
        let edits = vec![Edit::Kind(ItemKind::Bill), Edit::Shares(engine.shared_with(&item, self.with)?)];
        edits.iter().for_each(|edit| item.edit(edit.clone()));
        if item.amounts().is_some_and(|all| all.debts().is_empty()) {
            return Err(Refusal::NobodyShares.into());
        }
        let shares = BillPreview::new(engine, &item)?.shares;
        engine.vault.edit(vec![(id, edits)], now)?;
        Ok(WasSplit { step: engine.done(format!("Split “{}”", excerpt(&item.title)), [id]).step, shares })
    }
}

/// What a bill with these fields would come to, for its grid to show while it is being filled in.
#[derive(Debug, Deserialize, TS)]
pub struct TryBill {
    /// Any of `amount`, `currency`, `thread`, `paid` and `shares`.
    pub fields: Vec<Typed>,
}

#[derive(Debug, Serialize, TS)]
pub struct BillPreview {
    pub total: Option<Money>,
    pub paid: Vec<PartPreview>,
    pub shares: Vec<PartPreview>,
    /// What is still to assign of the total. It is negative when the parts come to more.
    pub paid_left: Option<String>,
    pub shares_left: Option<String>,
    /// Why it cannot be saved as it is.
    pub problem: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct PartPreview {
    #[serde(flatten)]
    pub part: PartView,
    /// Whether saving would add this person to the ledger.
    pub is_new: bool,
    /// Null until there is a total.
    pub amount: Option<String>,
}

impl Command for TryBill {
    const NAME: &'static str = "try_bill";
    type Reply = BillPreview;

    fn run(self, engine: &mut Engine) -> Result<BillPreview> {
        let item = engine.typed_item(Item::new(ItemKind::Bill, ""), &self.fields)?;
        BillPreview::new(engine, &item)
    }
}

impl BillPreview {
    fn new(engine: &Engine, item: &Item) -> Result<Self> {
        let (split, total) = (item.split.clone().unwrap_or_default(), item.money);
        let currency = total.map_or(engine.home()?.currency, Money::currency);
        let decimal = |minor: i128| Money::signed_decimal(minor, currency);
        let paid = total.map(|total| as_far_as_stated(total, &split.paid, |_| 0)).unwrap_or_default();
        let paid_by = |who: &Party<String>| {
            split.paid.iter().zip(&paid).filter(|(part, _)| part.who == *who).map(|(_, minor)| minor).sum()
        };
        let shares = total.map(|total| as_far_as_stated(total, &split.shares, paid_by)).unwrap_or_default();
        let rows = |parts: &[Part<String>], amounts: &[i64]| {
            let row = |(at, part): (usize, &Part<String>)| {
                let known = part
                    .who
                    .person()
                    .map(|name| engine.vault.by_name(RecordKind::Person, name))
                    .transpose()?;
                let amount = amounts.get(at).map(|&minor| decimal(minor.into()));
                Ok(PartPreview {
                    part: PartView::new(part, currency),
                    is_new: known.is_some_and(|found| found.is_none()),
                    amount,
                })
            };
            parts.iter().enumerate().map(row).collect::<Result<Vec<_>>>()
        };
        let missing = |field| Refusal::Missing { title: "This bill".into(), field };
        let problem = match total {
            None => Some(missing(Field::Amount)),
            _ if split.shares.is_empty() => Some(missing(Field::Shares)),
            Some(total) => split.amounts(total).err(),
        };
        Ok(Self {
            total,
            paid: rows(&split.paid, &paid)?,
            shares: rows(&split.shares, &shares)?,
            paid_left: total.map(|total| decimal(left_over(total, &split.paid))),
            shares_left: total.map(|total| decimal(left_over(total, &split.shares))),
            problem: problem.map(|refusal| refusal.to_string()),
        })
    }
}

/// The debts between the owner and others that are part of a bill, each as it stands.
#[derive(Debug, Deserialize, TS)]
pub struct Shares {
    pub bill: RecordId,
}

impl Command for Shares {
    const NAME: &'static str = "shares";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.shares(self.bill)?)
    }
}
