//! Splitting an expense that the owner paid. Each of the others then owes a share.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::shares::{self, Portion, Sharer};
use qilife_domain::{Body, Direction, Edit, Filing, Item, RecordId, Refusal, excerpt};

use super::settle::put;
use super::{by_hand, existing, names, revise};
use crate::{Cause, Owner, Result};

impl Owner {
    pub fn split(&mut self, bill: RecordId, sharers: &[Sharer], now: DateTime<Tz>) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let old = existing(write.db, bill)?;
            let total = match &old.body {
                Body::Transaction(own) if own.claim.direction == Direction::Out && own.nature.is_none() => {
                    Some(own.claim.value)
                }
                _ => None,
            };
            let has_shares = !super::shares(write.db, bill)?.is_empty();
            let parts =
                shares::divide(total.filter(|_| !has_shares).ok_or(Refusal::NotSplittable)?, sharers, None)?;
            // Only such shares can be worked out again from the total alone.
            let is_equal = sharers.iter().all(|sharer| sharer.portion == Portion::Equal)
                && sharers.iter().any(|sharer| sharer.name.is_none());

            let owed =
                sharers.iter().zip(parts).filter_map(|(sharer, part)| Some((sharer.name.clone()?, part)));
            let (people, parts): (Vec<_>, Vec<_>) =
                owed.filter(|(_, part)| is_equal || part.minor() > 0).unzip();
            if people.is_empty() {
                return Err(Refusal::NobodyShares.into());
            }
            let new = revise(write, &mut by_hand(now), &old, vec![Edit::People(people)])?;
            let equal = new.to_item(&names(write.db, std::slice::from_ref(&new))?).equal_shares();
            for ((share, part), person) in equal.into_iter().zip(parts).zip(&new.people) {
                let share = Item {
                    money: Some(part),
                    ways: share.ways.filter(|_| is_equal),
                    rates: Vec::new(),
                    ..share
                };
                put(write, &share, now, |filing| Filing {
                    id: bill.share(*person),
                    bill: Some(bill),
                    ..filing
                })?;
            }
            let label = format!("Split “{}”", excerpt(&new.title));
            write.undoable_on(bill.0, label.clone());
            Ok(label)
        })
    }
}
