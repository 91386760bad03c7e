use std::collections::BTreeMap;

use qilife_domain::{Direction, Record, RecordKind, debts, excerpt, likeness};
use qilife_vault::{Flow, FlowKind, Outstanding};

use super::{Answer, Asker};
use crate::Result;
use crate::commands::ALL_TIME;
use crate::words::{counted, listed};

impl Asker<'_> {
    pub(super) fn owed(&self, way: Direction) -> Result<Option<Answer>> {
        let mut open = self.engine.vault.outstanding(None)?;
        let mut balances = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        balances.retain(|balance| balance.minor.signum() == way.toward_owner());
        balances.sort_by_key(|balance| (balance.currency.code(), -balance.minor.abs()));
        let is_counted = |debt: &Outstanding| {
            let currency = debt.remaining.value.money().map(|money| money.currency());
            balances.iter().any(|balance| balance.person == debt.person && Some(balance.currency) == currency)
        };
        open.retain(is_counted);
        let sentences = balances.iter().map(|balance| self.says(balance)).collect::<Result<Vec<_>>>()?;
        let none = if way == Direction::IOwe { "You owe nobody money." } else { "Nobody owes you money." };
        self.about_debts(sentences, none, &open)
    }

    pub(super) fn balance(&self) -> Result<Option<Answer>> {
        let Some(person) = self.subject(&[RecordKind::Person])? else { return Ok(None) };
        let open = self.engine.vault.outstanding(Some(person.id))?;
        self.about_debts(self.standing(&open)?, &format!("You and {} are square.", person.title), &open)
    }

    pub(super) fn lent(&self) -> Result<Option<Answer>> {
        let person = self.subject(&[RecordKind::Person])?.map(|person| person.id);
        let thing: Vec<_> =
            self.topic().into_iter().filter(|word| person.is_none() && word != "out").collect();
        let mut open = self.engine.vault.outstanding(person)?;
        open.retain(|debt| debt.remaining.value.thing().is_some_and(|name| mentions(name, &thing)));
        self.about_debts(self.standing(&open)?, "Nothing like that is lent or borrowed.", &open)
    }

    /// A sentence for each balance, and for each thing that is lent.
    pub(super) fn standing(&self, open: &[Outstanding]) -> Result<Vec<String>> {
        let balances = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        let mut sentences = balances.iter().map(|balance| self.says(balance)).collect::<Result<Vec<_>>>()?;
        for (debt, thing) in open.iter().filter_map(|debt| Some((debt, debt.remaining.value.thing()?))) {
            let name = self.engine.vault.record(debt.person)?.0.title;
            sentences.push(match debt.remaining.direction {
                Direction::IOwe => format!("You have {name}’s {thing}."),
                _ => format!("{name} has your {thing}."),
            });
        }
        Ok(sentences)
    }

    fn says(&self, balance: &debts::Balance) -> Result<String> {
        let name = self.engine.vault.record(balance.person)?.0.title;
        let amount = self.home.total(balance.minor.abs(), balance.currency);
        Ok(if balance.minor > 0 {
            format!("{name} owes you {amount}.")
        } else {
            format!("You owe {name} {amount}.")
        })
    }

    fn about_debts(
        &self,
        sentences: Vec<String>,
        none: &str,
        open: &[Outstanding],
    ) -> Result<Option<Answer>> {
        let text = if sentences.is_empty() { none.into() } else { sentences.join(" ") };
        Ok(Some(Answer { text, records: self.engine.records(open.iter().map(|debt| debt.id))? }))
    }

    /// On a category, a word of a title, a thread or a bucket, or on everything.
    pub(super) fn total(&self, kind: FlowKind) -> Result<Option<Answer>> {
        let days = self.period.as_ref().map_or(ALL_TIME, |period| period.days.clone());
        let topic: Vec<_> = self
            .topic()
            .into_iter()
            .filter(|word| !["all", "total", "money"].contains(&word.as_str()))
            .collect();
        let of_kind = |within: Option<&Record>| -> Result<Vec<Flow>> {
            let flows = self.engine.vault.flows(days.clone(), within.map(|place| place.id))?;
            Ok(flows.into_iter().filter(|flow| flow.kind == kind).collect())
        };
        let mut flows = of_kind(None)?;
        flows.retain(|flow| {
            mentions(&flow.title, &topic) || flow.category.as_ref().is_some_and(|name| mentions(name, &topic))
        });
        // "The move" is its thread, though an expense may have the word too. "Dinner" is not the thread "Leaving dinner".
        let place = self.subject(&[RecordKind::Thread, RecordKind::Bucket])?;
        let place = place.filter(|place| {
            flows.is_empty() || self.rest.contains(&"the") || likeness::words(&place.title).eq(topic.clone())
        });
        if place.is_some() {
            flows = of_kind(place.as_ref())?;
        }

        let mut totals = BTreeMap::new();
        for flow in &flows {
            totals.entry(flow.currency.code()).or_insert((flow.currency, 0)).1 += i128::from(flow.minor);
        }
        let amount = listed(totals.into_values().map(|(currency, minor)| self.home.total(minor, currency)));
        let (verb, on) = if kind == FlowKind::Spending { ("spent", "on") } else { ("earned", "from") };
        let what = place.map_or_else(|| topic.join(" "), |place| place.title);
        let what = if what.is_empty() { what } else { format!(" {on} {}", excerpt(&what)) };
        let when = self.period.as_ref().map_or("in all", |period| &period.words);
        let mut ids: Vec<_> = flows.iter().map(|flow| flow.record).collect();
        ids.dedup();
        let text = match ids.len() {
            0 => format!("You {verb} nothing{what} {when}."),
            count => format!("You {verb} {amount}{what} {when}, in {}.", counted(count, "record")),
        };
        Ok(Some(Answer { text, records: self.engine.records(ids.into_iter().take(super::MOST_RECORDS))? }))
    }
}

/// Whether `text` has every one of `words`, in the singular or the plural.
fn mentions(text: &str, words: &[String]) -> bool {
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.trim_end_matches('s').to_owned(),
    };
    words.iter().all(|word| likeness::words(text).any(|own| singular(&own) == singular(word)))
}
