//! Questions about accounts and budgets.

use qilife_domain::{RecordKind, listed};

use super::asker::{Answer, Asker};
use crate::Result;
use crate::accounts::NetWorth;
use crate::money::month_of;

impl Asker<'_> {
    pub(super) fn account(&mut self) -> Result<Option<Answer>> {
        let mut account = self.subject(&[RecordKind::Account])?;
        if account.is_none() {
            self.rest.retain(|word| !["account", "card"].contains(word));
            account = self.subject(&[RecordKind::Account])?;
        }
        let Some(account) = account else { return Ok(None) };
        let books = self.engine.books_of(&account.id.to_string())?;
        let balances = listed(books.iter().map(|book| self.home.total(book.balance(), book.currency)));
        Ok(Some(Answer {
            text: format!("The balance of {} is {balances}.", account.title),
            records: vec![account],
        }))
    }

    pub(super) fn net_worth(&self) -> Result<Option<Answer>> {
        let accounts = self.engine.vault.records(RecordKind::Account, qilife_vault::Page::ALL)?;
        let totals = NetWorth::sums(self.engine)?
            .into_iter()
            .map(|(currency, parts)| self.home.total(parts.iter().sum(), currency));
        let text = match accounts.len() {
            0 => "You have no accounts yet, so your net worth is not known.".into(),
            _ => format!("Your accounts, with what you owe and are owed, come to {}.", listed(totals)),
        };
        Ok(Some(Answer { text, records: accounts }))
    }

    /// A budget is of one month, so no other period can be asked about.
    pub(super) fn budget(&self) -> Result<Option<Answer>> {
        let days = self.period.as_ref().map_or(month_of(self.home.today), |period| period.days.clone());
        let month = month_of(*days.start());
        if *days.start() != *month.start()
            || (days.end() != month.end() && *days.end() != self.home.today)
            || days.end() > month.end()
        {
            return Ok(None);
        }
        let (mut all, topic) = (self.engine.budget_statuses(*days.start())?, self.topic());
        let topic: Vec<_> = topic.into_iter().filter(|word| !word.starts_with("budget")).collect();
        all.retain(|own| super::money::mentions(&own.name, &topic));
        let sentence = |own: &crate::budgets::Status| {
            let when = if own.record.thread.is_some() {
                String::new()
            } else {
                days.start().format(" in %B %Y").to_string()
            };
            let (sum, more) = (
                self.home.total(own.left().abs(), own.currency()),
                if own.lacks_rates() { ", not counting what has no rate" } else { "" },
            );
            match own.left() < 0 {
                true => format!("{} is {sum} over its budget{when}{more}.", own.name),
                false => format!("{} has {sum} left{when}{more}.", own.name),
            }
        };
        let text = all.iter().map(sentence).collect::<Vec<_>>().join(" ");
        Ok((!all.is_empty())
            .then(|| Answer { text, records: all.into_iter().map(|own| own.record).collect() }))
    }
}
