//! A finding in words, with the fixes that it offers.

use chrono::{Days, NaiveDate};
use qilife_domain::{Draft, Edit, Finding, FlagReason, Item, ItemKey, ItemKind, Money, RecordId, Stage};
use qilife_vault::Move;

use super::same_payment;
use super::view::{Fix, FixAction, FlagView, called, fix};
use crate::records::RecordView;
use crate::settings::Home;
use crate::{Engine, Result};

impl FlagView {
    fn new(finding: Finding, message: String, records: Vec<RecordView>, fixes: Vec<Fix>) -> Self {
        let (id, topic, thread) = (finding.id(), finding.topic(), finding.thread);
        Self {
            id,
            kind: topic.kind(),
            message,
            records,
            fixes,
            topic: Some(topic),
            thread,
            capture: None,
            item: None,
            loops: Vec::new(),
            sides: Vec::new(),
        }
    }

    pub(crate) fn in_ledger(engine: &Engine, finding: Finding, home: &Home) -> Result<Self> {
        let subject = RecordView::load(&engine.vault, finding.subject)?;
        let (id, item) = (subject.id, &subject.item.item);
        if let Some((message, other, fixes)) = same_payment::flag(engine, finding, item, None, home)? {
            return Ok(Self::new(finding, message, vec![other, subject], fixes));
        }
        let open = Item { money: subject.left(), ..item.clone() };
        let (mut message, mut records, mut sides) =
            (message(finding.reason, &open, home), Vec::new(), Vec::new());
        let fixes = match finding.reason {
            FlagReason::Duplicate { of } => {
                records.push(RecordView::load(&engine.vault, of)?);
                match item.kind.is_named() {
                    true => vec![fix("Merge them", FixAction::Merge { from: id, into: of })],
                    false => {
                        let fixes;
                        (fixes, sides) = super::duplicate_sides::choices(engine, of, id, home)?;
                        fixes
                    }
                }
            }
            FlagReason::AlreadyRepaid { implied } => {
                message = already_repaid(engine, item, implied, home)?;
                records.push(RecordView::load(&engine.vault, implied)?);
                vec![fix("It is the same debt", FixAction::ReplaceImplied { implied, debt: id })]
            }
            FlagReason::Overpaid { .. } | FlagReason::Remainder { .. } => {
                let paid = engine.record_and_item(id)?.1.money;
                let corrected = corrected(paid, finding.reason, home);
                let change = corrected.map(|(label, edit)| fix(label, FixAction::Edit(id, vec![edit])));
                let debt = missing_debt(item, finding.reason, home)
                    .map(|(label, debt)| fix(label, FixAction::AddMissingDebt { repayment: id, debt }));
                let is_all_excess = matches!(finding.reason, FlagReason::Overpaid { by } if Some(by) == paid);
                change
                    .into_iter()
                    .chain(debt)
                    .chain(is_all_excess.then(|| fix("Delete the repayment", FixAction::Delete(id))))
                    .collect()
            }
            FlagReason::OtherAmount { banks } => {
                let (record, own) = engine.record_and_item(id)?;
                // Where others paid too, the total is not the bank's to give.
                let is_all_mine = record.leg().map(|leg| leg.money) == own.money;
                let change = fix(
                    format!("Change it to {}", home.money(banks)),
                    FixAction::Edit(id, vec![Edit::Amount(Some(banks))]),
                );
                Vec::from_iter(is_all_mine.then_some(change))
            }
            FlagReason::ShareUnknown => my_shares(id, &engine.record_and_item(id)?.1, home),
            _ => closing(&subject, finding.reason, home.today),
        };
        records.push(subject);
        Ok(Self { sides, ..Self::new(finding, message, records, fixes) })
    }

    pub(crate) fn in_draft(engine: &Engine, draft: &Draft, key: ItemKey, finding: Finding) -> Result<Self> {
        let (item, home, vault) = (draft.card(key)?.item, engine.home()?, &engine.vault);
        let mut message = message(finding.reason, item, &home);
        let (records, fixes) = if let Some((words, other, fixes)) =
            same_payment::flag(engine, finding, item, Some((draft, key)), &home)?
        {
            message = words;
            (vec![other], fixes)
        } else if let FlagReason::Duplicate { of } = finding.reason {
            let other = RecordView::load(vault, of)?;
            message = format!("Possible duplicate: {} is already in your ledger.", called(&other.item.item));
            let going = draft
                .pending()
                .map(|card| card.key)
                .filter(|&own| own == key || draft.bill_of(own) == Some(key));
            let moves: Vec<_> = going.map(Move::LeaveOut).collect();
            let moves = if moves.len() == draft.pending().count() { vec![Move::Reject] } else { moves };
            (vec![other], vec![fix("Leave it out", FixAction::Review(draft.id, moves))])
        } else if let FlagReason::AlreadyRepaid { implied } = finding.reason {
            message = already_repaid(engine, item, implied, &home)?;
            let action = FixAction::AcceptInPlaceOf { implied, draft: draft.clone().into(), key };
            (vec![RecordView::load(vault, implied)?], vec![fix("Accept it as that debt", action)])
        } else {
            let person =
                item.people.first().map(|name| vault.by_name(qilife_domain::RecordKind::Person, name));
            let open = vault.outstanding(person.transpose()?.flatten().map(|person| person.id))?;
            let change = corrected(item.money, finding.reason, &home)
                .map(|(label, edit)| (label, Move::Edit(key, vec![edit])));
            let debt =
                missing_debt(item, finding.reason, &home).map(|(label, debt)| (label, Move::Add(debt)));
            let fixes = change
                .into_iter()
                .chain(debt)
                .map(|(label, step)| fix(label, FixAction::Review(draft.id, vec![step])))
                .collect();
            (RecordView::of_live(vault, &engine.records(open.iter().map(|debt| debt.id))?)?, fixes)
        };
        Ok(Self {
            capture: Some(draft.capture),
            item: Some(key),
            ..Self::new(finding, message, records, fixes)
        })
    }
}

fn message(reason: FlagReason, item: &Item, home: &Home) -> String {
    let called = called(item);
    let mut letters = called.chars();
    let subject: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    match reason {
        FlagReason::Duplicate { .. }
        | FlagReason::AlreadyRepaid { .. }
        | FlagReason::SamePayment { .. }
        | FlagReason::MayRepay { .. } => {
            format!("Possible duplicate: {called} is in your ledger twice.")
        }
        FlagReason::Overdue { since } => format!("{subject} was due on {}.", home.day(since)),
        FlagReason::LongWait { since } => format!("{subject} has been waiting since {}.", home.day(since)),
        FlagReason::StaleDebt { since } => {
            let sum = item.money.map(|money| format!(" of {}", home.money(money))).unwrap_or_default();
            format!("{subject}{sum} has not moved since {}.", home.day(since))
        }
        FlagReason::IdleThread { since } => {
            format!("{subject} has had no next action since {}.", home.day(since))
        }
        FlagReason::ShareUnknown => format!(
            "What was your share of {called}? Several people paid, and the file gives only what each is owed. It is not in your spending until you say."
        ),
        FlagReason::OtherAmount { banks } => {
            format!("The bank gives {} for {called}, and your record has another amount.", home.money(banks))
        }
        FlagReason::Overpaid { by } => format!("{subject} is {} more than was owed.", home.money(by)),
        FlagReason::Remainder { stated, found } => format!(
            "You said that {} remains after {called}, and the ledger makes it {}.",
            home.money(stated),
            home.money(found)
        ),
    }
}

fn already_repaid(engine: &Engine, debt: &Item, implied: RecordId, home: &Home) -> Result<String> {
    let (record, implied) = engine.record_and_item(implied)?;
    let [owed, repaid] = [debt, &implied]
        .map(|item| item.money.map(|money| format!(" of {}", home.money(money))).unwrap_or_default());
    Ok(format!(
        "Is {}{owed} the one behind the repayment{repaid} on {}? That repayment had no debt, so one was written for it.",
        called(debt),
        home.day(record.day())
    ))
}

/// The amount at which a repayment of `paid` would agree with the ledger.
fn corrected(paid: Option<Money>, reason: FlagReason, home: &Home) -> Option<(String, Edit)> {
    let change = match reason {
        FlagReason::Overpaid { by } => -by.minor(),
        FlagReason::Remainder { stated, found } if found.minor() > 0 => found.minor() - stated.minor(),
        _ => return None,
    };
    let right =
        Money::new(paid?.minor() + change, paid?.currency()).ok().filter(|right| right.minor() > 0)?;
    Some((format!("Change it to {}", home.money(right)), Edit::Amount(Some(right))))
}

/// The debt that the ledger lacks, if the repayment is right.
fn missing_debt(repayment: &Item, reason: FlagReason, home: &Home) -> Option<(String, Box<Item>)> {
    let money = match reason {
        FlagReason::Overpaid { by } => by,
        FlagReason::Remainder { stated, found } if found.minor() < stated.minor() => {
            stated.less(found.minor())
        }
        _ => return None,
    };
    let debt = Item { money: Some(money), evidence: Default::default(), ..repayment.implied_debt() };
    Some((format!("Add an earlier debt of {}", home.money(money)), debt.into()))
}

/// The least that it can be, and an equal share where that is possible. Any other is typed on the bill.
fn my_shares(bill: RecordId, item: &Item, home: &Home) -> Vec<Fix> {
    let (Some(split), Some(total), Some(amounts)) = (&item.split, item.money, item.amounts()) else {
        return Vec::new();
    };
    let equal = total.minor() / (item.people.len() as i64 + 1);
    let mut shares = vec![equal, *amounts.my_possible_shares().start()];
    shares.dedup();
    let choice = |minor: i64| {
        let edit = Edit::Split(split.with_my_share(total, minor).ok()?);
        Some(fix(
            format!("It was {}", home.total(minor.into(), total.currency())),
            FixAction::Edit(bill, vec![edit]),
        ))
    };
    shares.into_iter().filter_map(choice).collect()
}

/// The ways to close an open loop.
fn closing(subject: &RecordView, reason: FlagReason, today: NaiveDate) -> Vec<Fix> {
    let (id, item) = (subject.id, &subject.item.item);
    let edit = |label, edits: &[Edit]| fix(label, FixAction::Edit(id, edits.to_vec()));
    match (item.kind, reason) {
        (ItemKind::Thread, _) => vec![
            edit("Mark it done", &[Edit::Stage(Some(Stage::Done))]),
            edit("Pause it", &[Edit::Stage(Some(Stage::Paused))]),
        ],
        (ItemKind::Obligation, _) => {
            let repayment = Item {
                direction: item.direction.and_then(|way| way.for_kind(ItemKind::Repayment)),
                money: subject.left(),
                thing: item.thing.clone(),
                people: item.people.clone(),
                target_id: Some(id),
                ..Item::new(ItemKind::Repayment, &item.title)
            };
            let label = if item.thing.is_some() { "It was returned" } else { "It was paid" };
            let next_week = Edit::Date(today.checked_add_days(Days::new(7)));
            vec![edit("Due in a week", &[next_week]), fix(label, FixAction::Create(repayment.into()))]
        }
        (_, FlagReason::LongWait { .. }) => {
            vec![edit("Chase it today", &[Edit::Date(Some(today))]), edit("It came", &[Edit::Done(true)])]
        }
        _ => vec![
            edit("Move to today", &[Edit::Date(Some(today))]),
            edit("It is done", &[Edit::Done(true)]),
            match item.rrule {
                Some(_) => fix("Skip it", FixAction::Skip(id)),
                None => edit("Someday", &[Edit::Date(None), Edit::Someday(true)]),
            },
        ],
    }
}
