//! A conflict between devices as a flag, with what each choice would keep.

use qilife_domain::{
    Card, Decision, Draft, FlagKind, Item, ItemKey, ItemView, Profile, Record, excerpt, listed,
};
use qilife_vault::{Conflict, ConflictKind, JobChoice, TickChoice};
use serde_json::Value;

use super::view::{FixAction, FlagView, Side, called, fix};
use crate::records::RecordView;
use crate::settings::Home;
use crate::{Engine, Result};

type Choice = (String, Vec<Item>);

impl FlagView {
    pub(crate) fn of_conflict(engine: &Engine, conflict: Conflict, home: &Home) -> Result<Self> {
        let item = |record: &Record| Ok(record.to_item(&engine.vault.names(std::slice::from_ref(record))?));
        // For what is no item: each side's text.
        let mut wordings = Vec::new();
        let (message, choices, records) = match &conflict.kind {
            ConflictKind::Values { versions, .. } => {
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
            ConflictKind::Deleted(record) => {
                let item = item(record)?;
                let message = format!("One device changed {}, and another deleted it.", called(&item));
                (
                    message,
                    vec![("Keep it".into(), vec![item]), ("Delete it".into(), Vec::new())],
                    vec![record.id],
                )
            }
            ConflictKind::StillUsed(record) => {
                let item = item(record)?;
                let message = format!("One device removed {}, and another went on using it.", called(&item));
                (
                    message,
                    vec![("Keep it".into(), vec![item]), ("Remove it".into(), Vec::new())],
                    vec![record.id],
                )
            }
            ConflictKind::MergedBothWays(people) => {
                let [one, other] = [item(&people[0])?, item(&people[1])?];
                let message = format!(
                    "Your devices merged {} and {} in opposite directions.",
                    called(&one),
                    called(&other)
                );
                let choices = [one, other]
                    .map(|person| (format!("Keep the name {}", excerpt(&person.title)), vec![person]));
                (message, choices.into(), vec![people[0].id, people[1].id])
            }
            ConflictKind::Shares(bill, shares) => {
                let labels = match bill.bill() {
                    Some(_) => ["Keep the bill", "Use the other shares"],
                    None => ["Split it equally", "Leave them"],
                };
                let choice = |(label, record): (&str, Record)| {
                    let loose = shares.iter().filter(|_| record.bill().is_none());
                    Ok((
                        label.to_owned(),
                        [&record].into_iter().chain(loose).map(item).collect::<Result<_>>()?,
                    ))
                };
                let choices = labels
                    .into_iter()
                    .zip(ConflictKind::bills(bill, shares))
                    .map(choice)
                    .collect::<Result<_>>()?;
                let message = match bill.bill() {
                    Some(_) => format!(
                        "Your devices split {} differently. Only the bill counts for now.",
                        called(&item(bill)?)
                    ),
                    None => format!("The shares of {} do not fit its amount.", called(&item(bill)?)),
                };
                (message, choices, vec![bill.id])
            }
            ConflictKind::Escrow(job, choices) => {
                let (shown, funded) =
                    (item(job)?, choices.first().and_then(|choice| choice.job.action()?.money));
                let funded = funded.map(|money| home.money(money)).unwrap_or_default();
                let is_finished = choices.first().is_some_and(|choice| {
                    choice.job.action().is_some_and(|action| action.done != shown.done)
                });
                let other = if is_finished { "finished it" } else { "changed its price" };
                let message =
                    format!("One device set {funded} aside for {}, and another {other}.", called(&shown));
                let choice = |(at, JobChoice { job, payment }): (usize, &JobChoice)| {
                    let label = match (at, shown.money) {
                        (0, _) if is_finished => format!("Keep {funded} set aside"),
                        (0, _) => format!("Keep {funded}"),
                        _ if is_finished => "Keep it finished".into(),
                        (_, Some(price)) => format!("Make it {}", home.money(price)),
                        (_, None) => "Set nothing aside".into(),
                    };
                    Ok((label, [job].into_iter().chain(payment).map(item).collect::<Result<_>>()?))
                };
                (message, choices.iter().enumerate().map(choice).collect::<Result<_>>()?, vec![job.id])
            }
            ConflictKind::Ticked(ticked) => {
                let items = [item(&ticked.edited)?, item(&ticked.unedited)?];
                let [new, old] = [0, 1].map(|at| what_differs(&items, at, home));
                let message = format!(
                    "One device changed {} to {new}, and another ticked it off with {old}.",
                    called(&items[1])
                );
                let is_skip = ticked.choices().contains(&TickChoice::Skipped);
                let message = if is_skip {
                    format!("One device skipped {}, and another ticked it off.", called(&items[1]))
                } else {
                    message
                };
                let choice = |reach: &TickChoice| match reach {
                    TickChoice::Never if is_skip => ("It was done".into(), vec![items[1].clone()]),
                    TickChoice::Skipped => {
                        ("It was skipped".into(), vec![Item { done: false, ..items[0].clone() }])
                    }
                    TickChoice::ThisTimeToo => (format!("Use {new}"), vec![items[0].clone()]),
                    TickChoice::FromNextTime => (
                        format!("Use {new} from next time"),
                        vec![
                            items[1].clone(),
                            Item { done: false, date: None, end_date: None, pin: None, ..items[0].clone() },
                        ],
                    ),
                    TickChoice::Never => (format!("Keep {old}"), vec![items[1].clone()]),
                };
                (message, ticked.choices().iter().map(choice).collect(), vec![ticked.edited.id])
            }
            ConflictKind::Lessons(versions) => {
                let message =
                    format!("Your devices learned different meanings of “{}”.", excerpt(&versions[0].words));
                wordings = versions
                    .iter()
                    .map(|lesson| format!("“{}” means {}.", lesson.words, lesson.means))
                    .collect();
                let choices =
                    versions.iter().map(|lesson| (format!("Keep {}", excerpt(&lesson.means)), Vec::new()));
                (message, choices.collect(), Vec::new())
            }
            ConflictKind::Profiles { field, versions } => {
                let message = format!(
                    "Your devices worded the {field} of the profile “{}” differently.",
                    versions[0].name
                );
                let wording = |profile: &Profile| match field.as_str() {
                    "purpose" => format!("“{}”", profile.purpose),
                    _ => format!("“{}”", profile.instructions),
                };
                wordings = versions.iter().map(wording).collect();
                let choices =
                    (1..=versions.len()).map(|number| (format!("Keep wording {number}"), Vec::new()));
                (message, choices.collect(), Vec::new())
            }
            ConflictKind::HomeCurrencies(versions) => {
                let codes: Vec<_> = versions.iter().map(|currency| currency.code()).collect();
                wordings =
                    codes.iter().map(|code| format!("An amount with no currency is in {code}.")).collect();
                let message = format!(
                    "Your devices have different home currencies: {}. For now it is {}.",
                    codes.join(" and "),
                    codes[0]
                );
                (message, codes.iter().map(|code| (format!("Keep {code}"), Vec::new())).collect(), Vec::new())
            }
            ConflictKind::Readings(capture, drafts) => {
                let message = format!(
                    "Your devices accepted different readings of “{}”. Only the first counts for now.",
                    excerpt(&capture.text)
                );
                let choices = (1..).zip(drafts).map(|(number, draft)| {
                    Ok((format!("Keep reading {number}"), engine.vault.kept_with(draft, None)?))
                });
                (message, choices.collect::<Result<_>>()?, written_by(&drafts[0]))
            }
            ConflictKind::Decisions(capture, key, drafts) => {
                let message = format!("Your devices decided differently on “{}”.", excerpt(&capture.text));
                (
                    message,
                    (0..drafts.len())
                        .map(|at| {
                            Ok(decision(drafts, at, *key, engine.vault.kept_with(&drafts[at], *key)?, home))
                        })
                        .collect::<Result<_>>()?,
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
            .map(|(at, label)| fix(label, FixAction::Resolve(conflict.clone().into(), at)));
        Ok(Self {
            id: conflict.id,
            kind: FlagKind::Conflict,
            message,
            records: live,
            fixes: fixes.collect(),
            sides: sides
                .into_iter()
                .enumerate()
                .map(|(at, items)| Side {
                    items: items.into_iter().map(Into::into).collect(),
                    notes: Vec::from_iter(wordings.get(at).cloned()),
                })
                .collect(),
            topic: None,
            thread: None,
            capture: None,
            item: None,
            loops: Vec::new(),
        })
    }
}

fn written_by(draft: &Draft) -> Vec<qilife_domain::RecordId> {
    draft.reviews.values().filter_map(|review| review.records.first().copied()).collect()
}

/// What the draft at `at` did with one item or, with no `key`, with all of them.
fn decision(drafts: &[Draft], at: usize, key: Option<ItemKey>, kept: Vec<Item>, home: &Home) -> Choice {
    if let Some(key) = key.filter(|_| drafts[at].reviews.len() > drafts[0].reviews.len()) {
        let is_added = |card: &Card<'_>| card.key == key || drafts[0].card(card.key).is_err();
        return (
            "Keep both".into(),
            drafts[at].cards().filter(is_added).map(|card| card.item.clone()).collect(),
        );
    }
    let cards: Vec<_> = drafts.iter().filter_map(|draft| draft.card(key?).ok()).collect();
    match key.map(|key| drafts[at].card(key).map(|card| (card.decision, card.item.clone()))) {
        None if at == 0 => ("Keep it accepted".into(), kept),
        Some(Ok((Decision::Accepted, _))) => ("Keep it accepted".into(), kept),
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
    let title_follows =
        items[1..].iter().all(|other| other.title_after(&items[0]).as_ref() == Some(&other.title));
    let differs = |key: &str| {
        json.iter().any(|other| other[key] != json[at][key]) && (key != "title" || !title_follows)
    };
    let (item, mut words) = (&items[at], Vec::new());
    if differs("amount") || differs("currency") {
        words.push(item.money.map_or("no amount".into(), |money| home.money(money)));
    }
    for (key, verb) in [("paid", "paid by"), ("shares", "shared as")] {
        let each = json[at][key].as_object().into_iter().flatten();
        let each =
            each.map(|(name, amount)| format!("{} {}", excerpt(name), amount.as_str().unwrap_or_default()));
        let stated = if key == "paid" { "paid_as" } else { "shared_as" };
        words.extend(differs(stated).then(|| format!("{verb} {}", listed(each))));
    }
    words.extend(
        item.from
            .as_ref()
            .zip(item.to.as_ref())
            .filter(|_| differs("from") || differs("to"))
            .map(|(from, to)| format!("from {} to {}", excerpt(from), excerpt(to))),
    );
    if differs("rates") {
        words.push(if item.rates.is_empty() {
            "no rate".into()
        } else {
            listed(item.rates.iter().map(ToString::to_string))
        });
    }
    if differs("date") {
        words.push(item.date.map_or("no date".into(), |date| home.day(date)));
    }
    for key in [
        "kind",
        "direction",
        "time",
        "end_time",
        "repeats",
        "end_date",
        "end_time",
        "zone",
        "title",
        "people",
        "thing",
        "thread",
        "bucket",
        "category",
        "nature",
        "account",
        "other_account",
        "account_type",
        "digits",
        "priority",
        "labels",
        "section",
        "steps",
        "place",
        "stage",
        "notes",
    ] {
        words.extend(
            (differs(key)
                && (key != "nature" || !differs("title"))
                && (key != "people" || (item.split.is_none() && !item.is_third_party())))
            .then(|| match &json[at][key] {
                Value::Null => format!("no {}", key.replace('_', " ")),
                Value::Array(names) => names
                    .iter()
                    .filter_map(|own| own.as_str().or(own["title"].as_str()))
                    .map(excerpt)
                    .collect::<Vec<_>>()
                    .join(", "),
                value if key == "direction" => {
                    value.as_str().unwrap_or_default().replace("i_owe", "I owe").replace('_', " ")
                }
                value => format!("“{}”", excerpt(value.as_str().unwrap_or_default())),
            }),
        );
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
