//! Questions about who owes what, tabs, and things that are lent.

use qilife_domain::{Direction, debts, folded};
use qilife_vault::Outstanding;

use super::answer::Answer;
use super::cues::Cue::*;
use super::question::{Question, Sense};
use crate::Result;
use crate::find::Key;
use crate::money::{Tab, Wording};

impl Question<'_> {
    pub fn debts(&self) -> Result<Option<Answer>> {
        let wants_total = self.take(&[Total]);
        self.take(&[Owe, IOwe, Who, Me, Balance, Open, Left, List, Back, And, Or, Tab]);
        let people = self.named(Key::Person);
        let mut open = self.engine.vault.outstanding(None)?;
        if !people.is_empty() {
            open.retain(|debt| people.iter().any(|&(_, id, _)| id == debt.person));
            people.iter().for_each(|(piece, ..)| piece.take());
            if let [(piece, thread, _)] = self.named(Key::Thread)[..] {
                piece.take();
                self.take(&[Trip]);
                open.retain(|debt| debt.thread == Some(thread));
            }
            self.about_topic(&mut open, |debt| Some(&debt.title));
            let names = qilife_domain::listed(people.iter().map(|(.., name)| (*name).to_owned()));
            let mut sentences = self.standing(&open)?;
            sentences.extend(self.in_all(&open).filter(|_| people.len() > 1));
            return self.about_debts(
                sentences,
                &format!("You and {names} are square: nothing is owed."),
                &open,
            );
        }
        let way = if self.has(IOwe) { Direction::IOwe } else { Direction::OwedToMe };
        let mut balances = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        balances.retain(|balance| balance.minor.signum() == way.toward_owner());
        balances.sort_by_key(|balance| (balance.currency.code(), -balance.minor.abs()));
        if self.take(&[Most, Largest]) {
            balances.dedup_by_key(|balance| balance.currency);
        }
        open.retain(|debt| {
            let currency = debt.remaining.value.money().map(|money| money.currency());
            balances.iter().any(|balance| balance.person == debt.person && Some(balance.currency) == currency)
        });
        let mut sentences = balances.iter().map(|balance| self.says(balance)).collect::<Result<Vec<_>>>()?;
        sentences
            .extend(self.in_all(&open).filter(|_| balances.len() > 1 && (wants_total || !self.has(Who))));
        let none = if way == Direction::IOwe { "You owe nobody money." } else { "Nobody owes you money." };
        self.about_debts(sentences, none, &open)
    }

    /// Nothing when the balances go both ways, or are in several currencies.
    fn in_all(&self, open: &[Outstanding]) -> Option<String> {
        let all = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        let first = all.first()?;
        let total: i128 = all.iter().map(|own| own.minor.abs()).sum();
        let is_alike = all
            .iter()
            .all(|own| own.currency == first.currency && own.minor.signum() == first.minor.signum());
        is_alike.then(|| format!("That is {} in all.", self.home.total(total, first.currency)))
    }

    /// Keeps the debts whose `text` has the question's topic. If none has, the topic stays unused.
    fn about_topic(&self, open: &mut Vec<Outstanding>, text: impl Fn(&Outstanding) -> Option<&str>) {
        for piece in self.pieces.iter().filter(|piece| matches!(piece.sense, Sense::Topic)) {
            let singular = |word: &str| word.trim_end_matches('s').to_owned();
            let has = |debt: &Outstanding| {
                text(debt).is_some_and(|own| {
                    folded(own).split(' ').any(|word| singular(word) == singular(&folded(&piece.words)))
                })
            };
            if open.iter().any(has) {
                piece.take();
                open.retain(has);
            }
        }
    }

    pub fn tab(&self) -> Result<Option<Answer>> {
        let [(piece, thread, _)] = self.named(Key::Thread)[..] else { return Ok(None) };
        piece.take();
        self.take(&[Tab, Trip, Owe, IOwe, Who, Me, Total, Cost, Balance, Open, Left, List]);
        let planned = Tab { thread: thread.to_string(), plan_in: None, rates: None }.planned(self.engine)?;
        let Wording { summary, mut sections, .. } = Wording::new(&planned, &self.home, None);
        let plan = sections.pop().into_iter().flat_map(|(_, lines)| lines);
        // Told to the owner, and not by them.
        let to_owner = |line: String| {
            line.strip_prefix("I pay ")
                .map_or_else(|| line.replacen(" pays me ", " pays you ", 1), |rest| format!("You pay {rest}"))
        };
        let text = plan.map(to_owner).chain(summary).collect::<Vec<_>>().join(" ");
        Ok(Some(Answer { text, records: self.engine.records([thread])?, filter: None }))
    }

    pub fn lent(&self) -> Result<Option<Answer>> {
        let is_theirs =
            self.has(Lend) || self.has(Who) && !self.pieces.iter().any(|piece| piece.words == "i");
        let way = if is_theirs { Direction::OwedToMe } else { Direction::IOwe };
        self.take(&[Lend, Borrow, Who, Me, Item, List, Back]);
        let person = self.named(Key::Person).first().map(|(piece, id, _)| piece.giving(*id));
        let mut open = self.engine.vault.outstanding(person)?;
        open.retain(|debt| debt.remaining.direction == way && debt.remaining.value.thing().is_some());
        self.about_topic(&mut open, |debt| debt.remaining.value.thing());
        let none = if way == Direction::IOwe {
            "You have no borrowed things."
        } else {
            "None of your things are lent out."
        };
        self.about_debts(self.standing(&open)?, none, &open)
    }

    /// A sentence for each balance, and for each thing that is lent.
    pub fn standing(&self, open: &[Outstanding]) -> Result<Vec<String>> {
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
        Ok(Some(Answer {
            text,
            records: self.engine.records(open.iter().map(|debt| debt.id))?,
            filter: None,
        }))
    }
}
