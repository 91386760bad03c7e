use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{Direction, Record, RecordKind, debts, excerpt, likeness, listed};
use qilife_vault::{Flow, FlowKind, Outstanding};

use super::asker::{Answer, Asker};
use crate::money::{ALL_TIME, Tab, Wording};
use crate::words::counted;
use crate::{AppError, Result};

/// The categories that people ask about by one word.
const FOOD: [&str; 2] = ["Groceries", "Eating out"];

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

    pub(super) fn tab(&self) -> Result<Option<Answer>> {
        let Some(thread) = self.subject(&[RecordKind::Thread])? else { return Ok(None) };
        let planned =
            Tab { thread: thread.id.to_string(), plan_in: None, rates: None }.planned(self.engine)?;
        let Wording { summary, mut sections, .. } = Wording::new(&planned, &self.home, None);
        let plan = sections.pop().into_iter().flat_map(|(_, lines)| lines);
        // Told to the owner, and not by them.
        let to_owner = |line: String| {
            line.strip_prefix("I pay ")
                .map_or_else(|| line.replacen(" pays me ", " pays you ", 1), |rest| format!("You pay {rest}"))
        };
        Ok(Some(Answer {
            text: plan.map(to_owner).chain(summary).collect::<Vec<_>>().join(" "),
            records: vec![thread],
        }))
    }

    pub(super) fn lent(&self, way: Direction) -> Result<Option<Answer>> {
        let person = self.subject(&[RecordKind::Person])?.map(|person| person.id);
        let thing: Vec<_> =
            self.topic().into_iter().filter(|word| person.is_none() && word != "out").collect();
        let mut open = self.engine.vault.outstanding(person)?;
        open.retain(|debt| {
            debt.remaining.direction == way
                && debt.remaining.value.thing().is_some_and(|name| mentions(name, &thing))
        });
        if open.is_empty() && !thing.is_empty() {
            return Ok(None);
        }
        let none = if way == Direction::IOwe {
            "You have no borrowed things."
        } else {
            "None of your things are lent out."
        };
        self.about_debts(self.standing(&open)?, none, &open)
    }

    /// A sentence for each balance, and for each thing that is lent.
    pub(super) fn standing(&self, open: &[Outstanding]) -> Result<Vec<String>> {
        let balances = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        let mut sentences = balances.iter().map(|balance| self.says(balance)).collect::<Result<Vec<_>>>()?;
        if balances.is_empty() && open.iter().any(|debt| debt.remaining.value.money().is_some()) {
            sentences.push("What each of you owes the other cancels out.".into());
        }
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

    /// On everything, or on categories, words of titles, a person, a thread or a bucket.
    pub(super) fn total(&self, kind: FlowKind) -> Result<Option<Answer>> {
        let days = self.period.as_ref().map_or(ALL_TIME, |period| period.days.clone());
        let (flows, what) = self.flows_asked_for(kind, days)?;
        // Words that nothing has ever matched were probably not understood.
        let is_unknown =
            || Ok::<_, AppError>(!what.is_empty() && self.flows_asked_for(kind, ALL_TIME)?.0.is_empty());
        if self.rest.contains(&"with") || (flows.is_empty() && is_unknown()?) {
            return Ok(None);
        }
        let mut totals = BTreeMap::new();
        for flow in &flows {
            totals.entry(flow.currency.code()).or_insert((flow.currency, 0)).1 += i128::from(flow.minor);
        }
        let amount = listed(totals.into_values().map(|(currency, minor)| self.home.total(minor, currency)));
        let (verb, on) = if kind == FlowKind::Spending { ("spent", "on") } else { ("earned", "from") };
        let what = if what.is_empty() { what } else { format!(" {on} {}", excerpt(&what)) };
        let when = self.period.as_ref().map_or("in all", |period| &period.words);
        let mut ids: Vec<_> = flows.iter().map(|flow| flow.record).collect();
        ids.dedup();
        let text = match ids.len() {
            0 => format!("You {verb} nothing{what} {when}."),
            count => format!("You {verb} {amount}{what} {when}, in {}.", counted(count, "record")),
        };
        ids.truncate(super::asker::MOST_RECORDS);
        let shares = ids.iter().map(|&id| self.engine.vault.shares(id)).collect::<Result<Vec<_>, _>>()?;
        // Or the amounts listed would not add up to the answer.
        let part =
            if shares.iter().all(Vec::is_empty) { "" } else { " Of a shared bill, only your part counts." };
        let (at_home, is_any_converted) = self.engine.in_home_currency(&flows)?;
        let converted = match is_any_converted
            && at_home.iter().all(|flow| flow.currency == self.home.currency)
        {
            true => format!(
                " Converted, that is about {}.",
                self.home.total(at_home.iter().map(|flow| i128::from(flow.minor)).sum(), self.home.currency)
            ),
            false => String::new(),
        };
        Ok(Some(Answer { text: text + &converted + part, records: self.engine.records(ids)? }))
    }

    /// The flows on `days` that the question is about, and how to say what that is.
    fn flows_asked_for(
        &self,
        kind: FlowKind,
        days: RangeInclusive<NaiveDate>,
    ) -> Result<(Vec<Flow>, String)> {
        let of_kind = |within: Option<&Record>| -> Result<Vec<Flow>> {
            let flows = self.engine.vault.flows(days.clone(), within.map(|place| place.id))?;
            Ok(flows.into_iter().filter(|flow| flow.kind == kind).collect())
        };
        let telling = |words: &[&str]| -> Vec<_> {
            likeness::words(&words.join(" "))
                .filter(|word| !["all", "total", "money"].contains(&word.as_str()))
                .collect()
        };
        let topics: Vec<_> = self.rest.split(|&word| word == "and" || word == "or").map(telling).collect();
        let categories = self.engine.vault.categories()?;
        // A category or a group of the owner's own called Food is what they mean.
        let has_food = self
            .engine
            .categories()?
            .into_iter()
            .flat_map(|(name, group)| [Some(name), group])
            .flatten()
            .any(|name| name.eq_ignore_ascii_case("food"));
        let is_about = |flow: &Flow| {
            let category = flow.category.as_deref();
            let texts =
                [Some(flow.title.as_str()), category, category.and_then(|name| categories.group_of(name))];
            let is_food = flow.category.as_deref().is_some_and(|category| FOOD.contains(&category));
            topics.iter().any(|topic| {
                (is_food && !has_food && *topic == ["food"])
                    || texts.into_iter().flatten().any(|text| mentions(text, topic))
            })
        };
        let (mut flows, others): (Vec<_>, Vec<_>) = of_kind(None)?.into_iter().partition(is_about);

        if let Some(person) = self.subject(&[RecordKind::Person])? {
            let theirs = of_kind(Some(&person))?;
            flows.extend(others.into_iter().filter(|flow| theirs.contains(flow)));
            return Ok((flows, person.title));
        }
        // "The move" is its thread, though an expense may have the word too. "Dinner" is not the thread "Leaving dinner".
        let is_meant = |place: &Record| {
            flows.is_empty() || self.rest.contains(&"the") || likeness::words(&place.title).eq(self.topic())
        };
        if let Some(account) = self.subject(&[RecordKind::Account])?.filter(is_meant) {
            return Ok((
                of_kind(None)?.into_iter().filter(|flow| flow.account == Some(account.id)).collect(),
                account.title,
            ));
        }
        Ok(match self.subject(&[RecordKind::Thread, RecordKind::Bucket])?.filter(is_meant) {
            Some(place) => (of_kind(Some(&place))?, place.title),
            None => (flows, listed(topics.iter().map(|topic| topic.join(" ")))),
        })
    }
}

/// Whether `text` has every one of `words`, in the singular or the plural.
pub(super) fn mentions(text: &str, words: &[String]) -> bool {
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.trim_end_matches('s').to_owned(),
    };
    words.iter().all(|word| likeness::words(text).any(|own| singular(&own) == singular(word)))
}
