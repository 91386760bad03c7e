//! Making a bill of a receipt, by giving its lines to people.

use qilife_domain::split::{MOST_SHARERS, by_item};
use qilife_domain::{Edit, Field, ItemKey, ItemKind, Money, Part, Party, Refusal, excerpt, same_name};
use qilife_vault::Move;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Changed;
use crate::{Command, Engine, Result};

/// What these lines would come to for each person. Nothing is written.
#[derive(Debug, Deserialize, TS)]
pub struct TryByItem {
    pub id: String,
    pub item: ItemKey,
    /// The place of the receipt among the capture's files.
    pub paper: usize,
    /// As a bill's shares name them.
    pub people: Vec<String>,
    pub lines: Vec<GivenLine>,
}

#[derive(Debug, Deserialize, TS)]
pub struct GivenLine {
    /// As typed. A line that is left empty counts for nothing.
    pub amount: String,
    /// Places in `people`. With none, everyone had it, and a discount is shared in proportion.
    pub takers: Vec<usize>,
}

#[derive(Debug, Serialize, TS)]
pub struct ItemSplit {
    /// In the order of `people`.
    pub shares: Vec<Money>,
    /// What the total has beyond the lines. It is negative after a discount.
    pub rest: String,
    /// Whether the receipt's own taxes, tips and discounts come to that. If not, a line may be missing or misread.
    pub is_rest_explained: bool,
}

impl Command for TryByItem {
    const NAME: &'static str = "try_by_item";
    type Reply = ItemSplit;

    fn run(self, engine: &mut Engine) -> Result<ItemSplit> {
        if self.people.len() > MOST_SHARERS {
            return Err(Refusal::TooManySharers.into());
        }
        let draft = engine.draft(&self.id)?;
        let item = draft.card(self.item)?.item;
        let missing = || Refusal::Missing { title: excerpt(&item.title), field: Field::Amount };
        let (total, mut lines) = (item.money.ok_or_else(missing)?, Vec::new());
        for GivenLine { amount, takers } in self.lines {
            let unsigned = amount.trim().trim_start_matches(['-', '−']);
            let (price, sign) =
                (engine.amount(item, unsigned.into())?, if unsigned == amount.trim() { 1 } else { -1 });
            if price.is_some_and(|price| price.currency() != total.currency())
                || unsigned.contains(['-', '−'])
            {
                let expected = format!("a price in {}", total.currency().code());
                return Err(crate::AppError::Unreadable {
                    field: Field::Amount,
                    text: excerpt(&amount),
                    expected,
                });
            }
            lines.push((sign * price.map_or(0, Money::minor), takers));
        }
        let shares =
            by_item(total.minor(), self.people.len(), &lines).ok_or(crate::AppError::LinesComeToNothing)?;
        let rest =
            i128::from(total.minor()) - lines.iter().map(|&(price, _)| i128::from(price)).sum::<i128>();
        let capture = engine.vault.filed(draft.capture)?.capture;
        let paper = engine
            .reader
            .papers(&engine.vault, &capture, qilife_interpret::lines_of)?
            .into_iter()
            .nth(self.paper);
        Ok(ItemSplit {
            shares: shares.into_iter().map(|minor| Money::clamped(minor.into(), total.currency())).collect(),
            rest: Money::signed_decimal(rest, total.currency()),
            is_rest_explained: rest == 0
                || paper.flatten().is_some_and(|own| own.additions.iter().any(|&more| rest == more.into())),
        })
    }
}

/// The item becomes a bill with those shares, and stays pending.
#[derive(Debug, Deserialize, TS)]
pub struct SplitByItem {
    #[serde(flatten)]
    pub given: TryByItem,
}

impl Command for SplitByItem {
    const NAME: &'static str = "split_by_item";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        let (id, key, people) = (self.given.id.clone(), self.given.item, self.given.people.clone());
        let part = |(name, share): (String, Money)| {
            let who = [Party::Me, Party::Others].into_iter().find(|who| same_name(who.name(), &name));
            Part::exact(who.unwrap_or(Party::Person(name)), share.minor())
        };
        let shares =
            people.into_iter().zip(self.given.run(engine)?.shares).filter(|(_, share)| share.minor() > 0);
        let edits = vec![Edit::Kind(ItemKind::Bill), Edit::Shares(shares.map(part).collect())];
        engine.review(&[id], |_, draft| {
            let mut item = draft.card(key)?.item.clone();
            edits.iter().for_each(|edit| item.edit(edit.clone()));
            match item.amounts().is_some_and(|all| all.debts().is_empty()) {
                true => Err(Refusal::NobodyShares.into()),
                false => Ok(vec![Move::Edit(key, edits.clone())]),
            }
        })
    }
}
