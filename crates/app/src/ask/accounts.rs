//! Questions about accounts and budgets.

use std::collections::BTreeMap;

use qilife_domain::{RecordKind, folded, listed, same_name};
use qilife_vault::Page;

use super::answer::Answer;
use super::cues::Cue::{self, *};
use super::question::{Piece, Question, Sense};
use super::scope::Scope;
use crate::Result;
use crate::budgets::Status;
use crate::find::Key;
use crate::money::month_of;
use crate::words::{capitalised, counted};

impl Question<'_> {
    /// Of the accounts that it names, or of all.
    pub fn balances(&self) -> Result<Option<Answer>> {
        self.take(&[Balance, Account, Total, Left, And, IOwe, List, Me]);
        let named: Vec<_> =
            self.named(Key::Account).into_iter().map(|(piece, id, _)| piece.giving(id)).collect();
        let records = if named.is_empty() {
            self.engine.vault.records(RecordKind::Account, Page::ALL)?
        } else {
            self.engine.records(named)?
        };
        let (mut sentences, mut totals) = (Vec::new(), BTreeMap::new());
        for account in &records {
            let books = self.engine.books_of(&account.id.to_string())?;
            books.iter().for_each(|book| {
                totals.entry(book.currency.code()).or_insert((0, book.currency)).0 += book.balance()
            });
            let balances = listed(books.iter().map(|book| self.home.total(book.balance(), book.currency)));
            sentences.push(format!("The balance of {} is {balances}.", account.title));
        }
        match records.len() {
            0 => sentences.push("You have no accounts yet.".into()),
            1 => {}
            _ => sentences
                .push(format!("Together that is {}.", self.said(&Vec::from_iter(totals.into_values())))),
        }
        Ok(Some(Answer { text: sentences.join(" "), records, filter: None }))
    }

    /// What went into an account, or was transferred. Nothing when the question is about what was spent from it.
    pub fn moved(&self, scope: &Scope) -> Result<Option<Answer>> {
        let is_account = |piece: &Piece| matches!(piece.sense, Sense::Record(Key::Account, ..));
        let Some(at) = self.pieces.iter().position(is_account) else { return Ok(None) };
        let lead =
            self.pieces[..at].iter().rev().find(|own| !["my", "the", "our"].contains(&own.words.as_str()));
        let lead = lead.map(|own| own.words.as_str()).unwrap_or_default();
        let is_into = ["into", "to", "toward", "towards", "put in"]
            .iter()
            .any(|own| format!(" {lead}").ends_with(&format!(" {own}")));
        let is_charge = self.pieces.iter().any(|own| own.words.starts_with("charg"));
        let is_income = self.has(Earn) && !["came into", "come into"].contains(&lead);
        if !self.has(Transfer)
            && (!is_into || is_charge || is_income || self.has_any(&[Refund, Compare, Than]))
        {
            return Ok(None);
        }
        self.take(&[Transfer, Pay, Count, Earn]);
        let kinds = match () {
            _ if !is_into => "kind:transfer is:out",
            _ if self.has_any(&[Transfer, Pay]) => "kind:transfer is:in",
            _ => "kind:money is:in",
        };
        let mut sum = self.sum(scope.filter(kinds))?;
        // A refund comes in like the rest.
        sum.parts
            .iter_mut()
            .for_each(|part| part.amount = part.amount.map(|(minor, currency)| (minor.abs(), currency)));
        let mut names = self.named(Key::Account).into_iter().map(|(.., name)| name);
        let ways = if is_into { ["into", "from"] } else { ["out of", "into"] };
        let route =
            ways.map(|way| names.next().map(|name| format!(" {way} {name}")).unwrap_or_default()).concat();
        let text = format!(
            "{} went{route}{}, in {}.",
            capitalised(&self.said(&sum.totals())),
            scope.when(" in all"),
            counted(sum.records().len(), "record")
        );
        self.about(text, sum).map(Some)
    }

    pub fn net_worth(&self) -> Result<Option<Answer>> {
        self.take(&[Cue::NetWorth, Total, Balance]);
        let records = self.engine.vault.records(RecordKind::Account, Page::ALL)?;
        let totals = crate::accounts::NetWorth::sums(self.engine)?
            .into_iter()
            .map(|(currency, parts)| self.home.total(parts.iter().sum(), currency));
        let text = match records.len() {
            0 => "You have no accounts yet, so your net worth is not known.".into(),
            _ => format!("Your accounts, with what you owe and are owed, come to {}.", listed(totals)),
        };
        Ok(Some(Answer { text, records, filter: None }))
    }

    /// A budget is of one month, so any other period stays unused.
    pub fn budget(&self) -> Result<Option<Answer>> {
        self.take(&[Budget, Left, Total, Spend, PerMonth, List, Balance, And, Me, Trip, ByMonth]);
        let mut month = month_of(self.home.today);
        if let Some((piece, days)) = self
            .pieces
            .iter()
            .find_map(|piece| if let Sense::Days(days) = &piece.sense { Some((piece, days)) } else { None })
        {
            month = month_of(*days.start());
            let is_rest = *days.start() == self.home.today && days.end() == month.end();
            if is_rest
                || days.start() == month.start()
                    && [*month.end(), self.home.today].contains(days.end())
                    && days.end() <= month.end()
            {
                piece.take();
            }
        }
        let (mut all, mut wanted) = (self.engine.budget_statuses(*month.start())?, Vec::new());
        for piece in &self.pieces {
            let is_it = |own: &&Status| match &piece.sense {
                Sense::Names(_, names) => names.iter().any(|name| same_name(name, &own.name)),
                Sense::Record(_, id, _) => own.record.thread == Some(*id),
                Sense::Topic => folded(&own.name).split(' ').any(|word| word == folded(&piece.words)),
                _ => false,
            };
            wanted.extend(all.iter().filter(is_it).map(|own| piece.giving(own.record.id)));
        }
        all.retain(|own| wanted.is_empty() || wanted.contains(&own.record.id));
        let sentence = |own: &Status| {
            let when = if own.record.thread.is_some() {
                String::new()
            } else {
                month.start().format(" in %B %Y").to_string()
            };
            let [left, spent, limit] = [own.left().abs(), own.spent, own.left() + own.spent]
                .map(|minor| self.home.total(minor, own.currency()));
            let more = if own.lacks_rates() { ", not counting what has no rate" } else { "" };
            match own.left() < 0 {
                true => format!(
                    "{} is {left} over its budget{when}{more}: you have spent {spent} of {limit}.",
                    own.name
                ),
                false => {
                    format!("{} has {left} left{when}{more}: you have spent {spent} of {limit}.", own.name)
                }
            }
        };
        let text = if all.is_empty() {
            "You have no budgets.".into()
        } else {
            all.iter().map(sentence).collect::<Vec<_>>().join(" ")
        };
        Ok(Some(Answer { text, records: all.into_iter().map(|own| own.record).collect(), filter: None }))
    }
}
