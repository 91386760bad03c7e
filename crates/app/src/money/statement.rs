//! A statement is addressed to the other person, so "you" is them and "I" is the owner.

use qilife_domain::{Body, Direction, Money, Nature, Record, debts, likeness};

use crate::settings::Home;

pub(crate) fn statement(name: &str, history: &[Record], home: &Home) -> String {
    let standing = debts::standing(history);
    let mut parts = vec![format!("{name}, this is where we stand on {}.", home.day(home.today))];
    for lines in standing.since_settled.iter().filter(|lines| !lines.is_empty()) {
        let entries = lines.iter().filter_map(|record| {
            let claim = record.claim()?;
            Some((record, claim.direction, claim.value.money()?))
        });
        let (mut text, mut balance) = (Vec::new(), None);
        for (record, direction, money) in entries {
            text.push(format!("{} · {}", home.day(record.day()), line(record, name, direction, money, home)));
            let total =
                balance.map_or(0, |(total, _)| total) + direction.toward_owner() * i128::from(money.minor());
            balance = Some((total, money.currency()));
        }
        text.extend(balance.map(|(total, currency)| match total.signum() {
            1 => format!("In all, you owe me {}.", home.total(total, currency)),
            -1 => format!("In all, I owe you {}.", home.total(-total, currency)),
            _ => "Those cancel out.".into(),
        }));
        parts.push(text.join("\n"));
    }
    let things = standing.open.iter().filter_map(|debt| {
        let (thing, since) = (debt.remaining.value.thing()?, home.day(debt.record.day()));
        Some(match debt.remaining.direction {
            Direction::IOwe => format!("I have your {thing}, since {since}."),
            _ => format!("You have my {thing}, since {since}."),
        })
    });
    parts.push(things.collect::<Vec<_>>().join("\n"));
    if standing.open.is_empty() {
        parts.push("We are square.".into());
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn line(record: &Record, name: &str, direction: Direction, money: Money, home: &Home) -> String {
    let nature = match &record.body {
        Body::Repayment(repayment) => repayment.nature,
        _ => None,
    };
    let what = match (direction, nature) {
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
