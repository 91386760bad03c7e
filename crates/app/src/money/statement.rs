//! A statement is addressed to the other person, so "you" is them and "I" is the owner.

use std::collections::{BTreeMap, HashMap};

use qilife_domain::{
    Body, Claim, Currency, Direction, Money, Nature, Owed, Record, RecordId, debts, likeness, listed,
};
use qilife_vault::Outstanding;

use crate::settings::Home;

/// The debts that make up a balance in one tab, each with what is left of it.
pub(super) struct InTab {
    pub thread: String,
    pub open: Vec<(Record, Outstanding)>,
}

/// A repayment of which some went to tabs. The history has only what is left of it.
pub(super) struct Divided {
    pub whole: Claim<Owed>,
    pub tabs: Vec<String>,
}

pub(super) fn statement(
    name: &str,
    history: &[Record],
    divided: &HashMap<RecordId, Divided>,
    in_tabs: &[InTab],
    home: &Home,
) -> String {
    let standing = debts::standing(history);
    let mut parts = vec![format!("{name}, this is where we stand on {}.", home.day(home.today))];
    let mut by_currency: BTreeMap<&str, (Currency, Vec<String>, i128)> = BTreeMap::new();
    let mut add = |record: &Record, claim: &Claim<Owed>, more: String| {
        let Some(money) = claim.value.money() else { return };
        let (_, lines, total) =
            by_currency.entry(money.currency().code()).or_insert((money.currency(), Vec::new(), 0));
        let counted = claim.direction.toward_owner() * i128::from(money.minor());
        let paid = divided.get(&record.id).and_then(|own| Some((own, own.whole.value.money()?)));
        let told = match paid {
            Some((Divided { whole, tabs }, paid)) => format!(
                "{}, which counts as {} here after what it settled in {}",
                line(record, name, whole.direction, paid, home),
                home.total(counted * whole.direction.toward_owner(), money.currency()),
                listed(tabs.iter().cloned())
            ),
            None => line(record, name, claim.direction, money, home),
        };
        lines.push(format!("{} · {told}{more}", home.day(record.day())));
        *total += counted;
    };
    for record in standing.since_settled.iter().flatten() {
        record.claim().into_iter().for_each(|claim| add(record, claim, String::new()));
    }
    for InTab { thread, open } in in_tabs {
        for (record, Outstanding { remaining, .. }) in open {
            let whole = record
                .claim()
                .filter(|&claim| claim != remaining && record.repayment().is_none())
                .and_then(|claim| claim.value.money());
            add(
                record,
                remaining,
                format!(
                    " ({thread}{})",
                    whole.map(|whole| format!(", of {}", home.money(whole))).unwrap_or_default()
                ),
            );
        }
    }
    for (currency, mut lines, total) in by_currency.into_values() {
        lines.push(match total.signum() {
            1 => format!("In all, you owe me {}.", home.total(total, currency)),
            -1 => format!("In all, I owe you {}.", home.total(-total, currency)),
            _ => "Those cancel out.".into(),
        });
        parts.push(lines.join("\n"));
    }
    let things = standing.open.iter().filter_map(|debt| {
        let (thing, since) = (debt.remaining.value.thing()?, home.day(debt.record.day()));
        Some(match debt.remaining.direction {
            Direction::IOwe => format!("I have your {thing}, since {since}."),
            _ => format!("You have my {thing}, since {since}."),
        })
    });
    parts.push(things.collect::<Vec<_>>().join("\n"));
    if standing.open.is_empty() && in_tabs.is_empty() {
        parts.push("We are square.".into());
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn line(record: &Record, name: &str, direction: Direction, money: Money, home: &Home) -> String {
    let what = match (direction, record.nature()) {
        (Direction::In, Some(Nature::Forgiven)) => "I let go",
        (Direction::Out, Some(Nature::Forgiven)) => "You let go",
        (Direction::In, Some(Nature::Netted)) => "Netted off what you owe",
        (Direction::Out, Some(Nature::Netted)) => "Netted off what I owe",
        (Direction::In, _) => "You paid me",
        (Direction::Out, _) => "I paid you",
        (Direction::OwedToMe, _) => "You owe",
        (Direction::IOwe, _) => "I owe",
    };
    // A title such as "Sam owes me" says nothing of what the debt was for.
    let is_name = |word: &String| likeness::words(name).any(|part| part == *word);
    let says_more =
        likeness::words(&record.title).any(|word| !is_name(&word) && qilife_interpret::is_telling(&word));
    let names_them = likeness::words(&record.title).any(|word| is_name(&word));
    let has_purpose = matches!(record.body, Body::Obligation(_)) && (says_more || !names_them);
    let purpose = if has_purpose { format!(" for {}", record.title) } else { String::new() };
    format!("{what} {}{purpose}", home.money(money))
}
