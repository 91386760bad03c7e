//! A conflict between devices as a flag, with what each choice would keep.

use std::collections::BTreeSet;

use qilife_domain::{Decision, Draft, FlagKind, Item, ItemKey, ItemView, Record, excerpt};
use qilife_vault::{Clash, Conflict};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::flag::{called, fix};
use super::{FlagView, RecordView, Remedy};
use crate::preferences::Home;
use crate::{Engine, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Side {
    /// Empty when nothing would be in the ledger.
    pub items: Vec<ItemView>,
}

type Choice = (String, Vec<Item>);

impl FlagView {
    pub(crate) fn of_conflict(engine: &Engine, conflict: Conflict, home: &Home) -> Result<Self> {
        let item = |record: &Record| Ok(record.to_item(&engine.vault.names(std::slice::from_ref(record))?));
        let (message, choices, records) = match &conflict.clash {
            Clash::Values { versions, .. } => {
                let items = versions.iter().map(item).collect::<Result<Vec<_>>>()?;
                let escrow = |at: usize| {
                    let escrow = versions[at].job()?.escrow?;
                    let differs = versions.iter().any(|other| {
                        other
                            .job()
                            .and_then(|job| job.escrow)
                            .is_none_or(|other| (other.state, other.paid) != (escrow.state, escrow.paid))
                    });
                    differs.then(|| {
                        format!(
                            "{} with {} paid",
                            <&str>::from(escrow.state).to_lowercase(),
                            home.money(escrow.paid)
                        )
                    })
                };
                let values: Vec<_> = (0..items.len())
                    .map(|at| escrow(at).unwrap_or_else(|| what_differs(&items, at, home)))
                    .collect();
                let message =
                    format!("Your devices disagree about {}: {}.", called(&items[0]), values.join(" or "));
                let choices =
                    values.iter().zip(items).map(|(value, item)| (format!("Keep {value}"), vec![item]));
                (message, choices.collect(), vec![versions[0].id])
            }
            Clash::Deleted(record) => {
                let item = item(record)?;
                let message = format!("One device changed {}, and another deleted it.", called(&item));
                (
                    message,
                    vec![("Keep it".into(), vec![item]), ("Delete it".into(), Vec::new())],
                    vec![record.id],
                )
            }
            Clash::StillUsed(record) => {
                let item = item(record)?;
                let message = format!("One device removed {}, and another went on using it.", called(&item));
                (
                    message,
                    vec![("Keep it".into(), vec![item]), ("Remove it".into(), Vec::new())],
                    vec![record.id],
                )
            }
            Clash::Shares(bill, shares) => {
                let (paid, owed) = (item(bill)?, shares.iter().map(item).collect::<Result<Vec<_>>>()?);
                let equal = Item {
                    people: owed
                        .iter()
                        .flat_map(|share| share.people.clone())
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect(),
                    ..paid.clone()
                };
                let message = format!(
                    "The shares of {} no longer fit it, because your devices each changed a part.",
                    called(&paid)
                );
                let again = ("Split it again".into(), [vec![paid.clone()], equal.equal_shares()].concat());
                (message, vec![again, ("Leave them".into(), [vec![paid], owed].concat())], vec![bill.id])
            }
            Clash::Readings(capture, drafts) => {
                let message = format!(
                    "Your devices accepted different readings of “{}”. Only the first counts for now.",
                    excerpt(&capture.text)
                );
                let choices = (1..)
                    .zip(drafts)
                    .map(|(number, draft)| (format!("Keep reading {number}"), accepted(draft)));
                (message, choices.collect(), written_by(&drafts[0]))
            }
            Clash::Decisions(capture, key, drafts) => {
                let message = format!("Your devices decided differently on “{}”.", excerpt(&capture.text));
                (
                    message,
                    (0..drafts.len()).map(|at| decision(drafts, at, *key, home)).collect(),
                    written_by(&drafts[0]),
                )
            }
        };
        let mut live = Vec::new();
        for id in records {
            live.extend(engine.vault.is_live(id)?.then(|| RecordView::load(&engine.vault, id)).transpose()?);
        }
        let (labels, sides): (Vec<String>, Vec<Vec<Item>>) = Vec::<Choice>::into_iter(choices).unzip();
        let fixes = labels
            .into_iter()
            .enumerate()
            .map(|(at, label)| fix(label, Remedy::Resolve(conflict.clone().into(), at)));
        Ok(Self {
            id: conflict.id,
            kind: FlagKind::Conflict,
            message,
            records: live,
            fixes: fixes.collect(),
            sides: sides
                .into_iter()
                .map(|items| Side { items: items.into_iter().map(Into::into).collect() })
                .collect(),
            topic: None,
            thread: None,
            capture: None,
            item: None,
            loops: Vec::new(),
        })
    }
}

fn accepted(draft: &Draft) -> Vec<Item> {
    draft.cards().filter(|card| card.decision == Decision::Accepted).map(|card| card.item.clone()).collect()
}

fn written_by(draft: &Draft) -> Vec<qilife_domain::RecordId> {
    draft.reviews.values().filter_map(|review| review.records.first().copied()).collect()
}

/// What the draft at `at` did with one item or, with no `key`, with all of them.
fn decision(drafts: &[Draft], at: usize, key: Option<ItemKey>, home: &Home) -> Choice {
    let cards: Vec<_> = drafts.iter().filter_map(|draft| draft.card(key?).ok()).collect();
    match key.map(|key| drafts[at].card(key).map(|card| (card.decision, card.item.clone()))) {
        None if at == 0 => ("Keep it accepted".into(), accepted(&drafts[0])),
        Some(Ok((Decision::Accepted, item))) => ("Keep it accepted".into(), vec![item]),
        Some(Ok((Decision::Pending, item)))
            if cards.len() == drafts.len() && cards.iter().all(|card| card.decision == Decision::Pending) =>
        {
            let items: Vec<_> = cards.iter().map(|card| card.item.clone()).collect();
            (format!("Keep {}", what_differs(&items, at, home)), vec![item])
        }
        Some(Ok((Decision::Pending | Decision::Undone | Decision::Superseded, item))) => {
            ("Have it wait in the inbox".into(), vec![item])
        }
        _ => ("Reject it".into(), Vec::new()),
    }
}

/// In a few words, what the item at `at` has that some other does not.
fn what_differs(items: &[Item], at: usize, home: &Home) -> String {
    let json: Vec<_> = items
        .iter()
        .map(|item| serde_json::to_value(ItemView::from(item.clone())).unwrap_or_default())
        .collect();
    let differs = |key: &str| json.iter().any(|other| other[key] != json[at][key]);
    let (item, mut words) = (&items[at], Vec::new());
    if differs("amount") || differs("currency") {
        words.push(item.money.map_or("no amount".into(), |money| home.money(money)));
    }
    if differs("date") {
        words.push(item.date.map_or("no date".into(), |date| home.day(date)));
    }
    for key in [
        "kind",
        "direction",
        "time",
        "title",
        "people",
        "thing",
        "thread",
        "bucket",
        "category",
        "priority",
        "place",
        "stage",
        "notes",
    ] {
        words.extend(differs(key).then(|| match &json[at][key] {
            Value::Null => format!("no {key}"),
            Value::Array(names) => {
                names.iter().filter_map(Value::as_str).map(excerpt).collect::<Vec<_>>().join(", ")
            }
            value if key == "direction" => {
                value.as_str().unwrap_or_default().replace("i_owe", "I owe").replace('_', " ")
            }
            value => format!("“{}”", excerpt(value.as_str().unwrap_or_default())),
        }));
    }
    words.extend(differs("done").then(|| if item.done { "done" } else { "not done" }.into()));
    let shown = words.join(", ");
    let is_telling = !shown.is_empty()
        && (!differs("notes")
            || items.iter().all(|other| {
                other.notes.as_deref().map(excerpt) != item.notes.as_deref().map(excerpt) || other == item
            }));
    if is_telling { shown } else { format!("version {}", at + 1) }
}
