//! An amount that was recorded wrongly: `gas was actually 96`.

use qilife_domain::{Direction, Edit, Field, ItemKind, KnownDebt};

use super::evidence::{Explain, as_note, choice, sum};
use super::update::{MOST_CHOICES, nouns, update};
use super::{Drafted, Part, payment};
use crate::ledger::key_words;
use crate::tagger::Role;

pub fn corrected(part: &Part) -> Vec<Drafted> {
    let (ledger, total) = (part.scene.context.ledger, part.total(None));
    let (words, old) = (
        part.purpose().map_or_else(|| nouns(part), |purpose| key_words(&purpose)),
        part.amounts(Role::Money).first().and_then(|old| old.money()),
    );
    let debts = part.people(Role::Who).first().map_or(&[][..], |person| ledger.debts_with(person.who.name()));
    let is_named = |debt: &&KnownDebt| key_words(&debt.title).iter().any(|word| words.contains(word));
    let is_for_other =
        part.first(Role::For).is_some() && !debts.iter().any(|debt| is_named(&debt) || debt.title.is_empty());
    let said = if part.has_word(&["owes"]) {
        Some(Direction::OwedToMe)
    } else {
        part.has_word(&["owe"]).then_some(Direction::IOwe)
    };
    let has_named = debts.iter().any(|debt| is_named(&debt));
    let fits = |debt: &&KnownDebt| {
        !is_for_other && (is_named(debt) || !has_named) && said.is_none_or(|way| way == debt.direction)
    };
    let debts: Vec<_> = debts
        .iter()
        .filter(fits)
        .filter_map(|debt| {
            Some((if debt.title.is_empty() { &debt.person } else { &debt.title }, debt.id, debt.money?))
        })
        .collect();
    // Transactions come newest first, and a correction is of the latest.
    let spent =
        ledger.transactions.matching(&words).filter(|found| found.is_whole() || found.shared == words.len());
    let spent =
        spent.map(|found| (&found.record.title, found.record.id, found.record.money)).take(MOST_CHOICES);
    let mut records: Vec<_> = debts.iter().copied().chain(spent).collect();
    if let Some(at) = records.iter().position(|record| Some(record.2) == old) {
        records = vec![records[at]];
    }
    let Some(&(title, id, was)) = records.first() else {
        let mut item = payment::draft(
            part,
            ItemKind::Transaction,
            Some(Direction::Out),
            None,
            total.as_ref(),
            "It names an amount.",
        );
        let choices = vec![choice("A new expense", [Edit::Kind(ItemKind::Transaction)]), as_note()];
        item.doubt(
            Field::Kind,
            part.span(),
            "It reads as a correction, and no recent record has its words.",
            "What is this?",
        )
        .choices = choices;
        return vec![item.into()];
    };
    let mut item = update(title, id, part, format!("Corrects “{title}”, which is recorded as {}.", sum(was)));
    match total {
        Some(mut total) => {
            // A bare number is in the record's own currency.
            let in_its_currency = total
                .money
                .and_then(|money| qilife_domain::Money::parse(&money.decimal(), was.currency()).ok());
            total.money = in_its_currency.filter(|_| !total.is_marked).or(total.money);
            total.apply(&mut item);
        }
        None => drop(item.doubt(Field::Amount, part.span(), "No new amount is named.", "How much was it?")),
    }
    let is_change = part.has_word(&["add", "added", "more", "less", "extra", "off", "plus", "minus"])
        || part.all(Role::Sum).any(|sum| part.scene.cursor(sum.tokens.start).after_word(&["by"]));
    if let Some(by) = item.money.filter(|by| is_change && by.currency() == was.currency()) {
        let sums = [1, -1]
            .map(|sign| qilife_domain::Money::new(was.minor() + sign * by.minor(), was.currency()).ok());
        let choices = super::evidence::amounts(sums.into_iter().flatten().chain([by]));
        item.doubt(
            Field::Amount,
            part.span(),
            "It may be the new amount, or how much it changes.",
            "How much is it now?",
        )
        .choices = choices;
    }
    if debts.len() > 1 && records.len() > 1 {
        let pick = |&(title, id, was): &(&String, _, _)| {
            choice(
                format!("{title}, {}", sum(was)),
                [Edit::Target { title: title.clone(), id }, Edit::Title(title.clone())],
            )
        };
        item.doubt(
            Field::Target,
            part.span(),
            "More than one debt is open.",
            "Which debt does this change?",
        )
        .choices = records.iter().take(MOST_CHOICES).map(pick).collect();
    }
    vec![item.into()]
}
