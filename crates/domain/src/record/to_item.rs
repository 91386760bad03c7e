use std::collections::HashMap;

use super::{Body, Bucket, Budget, Claim, Owed, Person, Record, ThirdParty, Thread};
use crate::{Item, ItemKind, Nature, RecordId, When};

/// The names of the people, threads, buckets and accounts that records refer to.
pub type Names = HashMap<RecordId, String>;

impl Record {
    /// The loose form, in which records are shown and edited just as drafts are.
    pub fn to_item(&self, names: &Names) -> Item {
        let name = |id: &RecordId| names.get(id).cloned();
        let common = Item {
            title: self.title.clone(),
            people: self.people.iter().filter_map(name).collect(),
            thread: self.thread.as_ref().and_then(name),
            bucket: self.bucket.as_ref().and_then(name),
            account: self.account.as_ref().and_then(name),
            rates: self.rates.clone(),
            ..Item::default()
        };
        let between = |kind, own: &ThirdParty| {
            let [from, to] = [own.between.from, own.between.to]
                .map(|id| Some(name(&id).unwrap_or_else(|| "someone".into())));
            Item { kind, from, to, money: Some(own.between.value), ..common.clone() }
        };
        match self.body.clone() {
            Body::Action(action) => Item {
                kind: ItemKind::Action,
                rrule: action.rrule,
                except: action.except,
                section: action.section,
                labels: action.labels,
                pinned: action.pinned,
                start: action.start,
                after_done: action.after_done,
                remind: action.remind,
                remind_again: action.remind_again.clone(),
                category: action.category,
                shared: action.shared,
                split: action.split.map(|split| split.map(name)),
                direction: action.direction,
                drafts_itself: action.drafts_itself,
                steps: action.steps,
                notes: action.notes,
                someday: action.someday,
                money: action.money,
                priority: action.priority,
                duration: action.duration,
                place: action.place,
                job: action.job.map(|job| job.terms),
                waiting: action.waiting,
                done: action.done,
                end_date: action.due.and_then(|due| due.end_date),
                end_time: action.due.and_then(|due| due.end_time),
                pin: action.due.and_then(|due| due.pin),
                ..dated(common, action.due)
            },
            Body::Transaction(transaction) => Item {
                kind: ItemKind::Transaction,
                direction: Some(transaction.claim.direction),
                money: Some(transaction.claim.value),
                category: transaction.category,
                nature: transaction.nature,
                other_account: transaction.other_account.as_ref().and_then(name),
                parts: transaction.parts,
                ..dated(common, Some(transaction.when))
            },
            Body::Obligation(debt) => Item {
                kind: ItemKind::Obligation,
                category: debt.category,
                nature: debt.nature,
                incurred: debt.incurred,
                ways: debt.share.and_then(|share| share.ways),
                ..claiming(dated(common, debt.due), &debt.claim)
            },
            Body::Repayment(repayment) => Item {
                kind: ItemKind::Repayment,
                nature: repayment.nature,
                remainder: repayment.remainder,
                target_id: repayment.toward,
                ..claiming(dated(common, Some(repayment.when)), &repayment.claim)
            },
            Body::Bill(bill) => Item {
                kind: ItemKind::Bill,
                money: Some(bill.claim.value),
                split: Some(bill.claim.split.map(name)),
                nature: bill.is_refund().then_some(Nature::Refund),
                category: bill.category,
                due: bill.due,
                ..dated(common, Some(bill.when))
            },
            Body::ThirdPartyDebt(own) => {
                Item { incurred: Some(own.day), date: own.due, ..between(ItemKind::Obligation, &own) }
            }
            Body::ThirdPartyRepayment(own) => {
                Item { date: Some(own.day), ..between(ItemKind::Repayment, &own) }
            }
            Body::Person(Person { aliases, groups, notes, .. }) => {
                Item { kind: ItemKind::Person, aliases, groups, notes, ..common }
            }
            Body::Thread(Thread { stage, apart, pinned, notes }) => {
                Item { kind: ItemKind::Thread, stage: Some(stage), apart, pinned, notes, ..common }
            }
            Body::Bucket(Bucket { purpose, apart }) => {
                let notes = Some(purpose).filter(|purpose| !purpose.is_empty());
                Item { kind: ItemKind::Bucket, notes, apart, ..common }
            }
            Body::Account(account) => account.to_item(&self.title),
            Body::Budget(Budget { category, limit, from, carries }) => Item {
                kind: ItemKind::Budget,
                title: common.thread.clone().unwrap_or(common.title.clone()),
                category,
                money: Some(limit),
                date: from,
                carries,
                ..common
            },
            Body::Note => common,
        }
    }
}

fn dated(item: Item, when: Option<When>) -> Item {
    Item { date: when.map(|when| when.date), time: when.and_then(|when| when.time), ..item }
}

fn claiming(item: Item, claim: &Claim<Owed>) -> Item {
    let (money, thing) = (claim.value.money(), claim.value.thing().map(str::to_owned));
    Item { direction: Some(claim.direction), money, thing, ..item }
}
