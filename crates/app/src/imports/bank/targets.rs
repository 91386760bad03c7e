//! Which of the owner's accounts each account in a bank's file is.

use qilife_domain::{
    AccountType, Capture, CaptureId, CaptureText, Here, Imported, Item, ItemKind, Money, Period, Reading,
    Record, RecordId, RecordKind, Source, Statement, listed,
};
use qilife_exchange::FileAccount;
use qilife_vault::Page;

use crate::settings::Home;
use crate::{Engine, Result};

pub(super) struct Target<'a> {
    pub in_file: &'a FileAccount,
    /// Nothing when its rows go in no account.
    pub name: Option<String>,
    pub id: Option<RecordId>,
    pub existing: Option<Record>,
    /// Whether it is the one that the owner named.
    pub is_named: bool,
}

fn has_its_number(record: &Record, in_file: &FileAccount) -> Option<bool> {
    Some(in_file.number.as_ref()?.ends_with(record.as_account()?.digits.as_ref()?.as_str()))
}

impl Engine {
    /// A file of one account goes in none, unless the owner names one or one has its number.
    pub(super) fn targets<'a>(
        &self,
        in_file: &'a [FileAccount],
        named: Option<&str>,
        own: Option<&Record>,
    ) -> Result<Vec<Target<'a>>> {
        let accounts = self.vault.records(RecordKind::Account, Page::ALL)?;
        let is_its = |at: &usize| {
            (own.and_then(|own| has_its_number(own, &in_file[*at])) == Some(true), in_file[*at].rows)
        };
        let main = (0..in_file.len()).rev().max_by_key(is_its);
        let target = |(at, account): (usize, &'a FileAccount)| {
            let named = named.filter(|_| Some(at) == main);
            let mut numbered = accounts.iter().filter(|own| has_its_number(own, account) == Some(true));
            let by_number = numbered.next().filter(|_| numbered.next().is_none()).cloned();
            let by_name = account.name.as_ref().map(|name| self.account_called(name)).transpose()?.flatten();
            let existing = if named.is_some() { own.cloned() } else { by_number.or(by_name) };
            let new_name = named.map(Into::into).or(account.name.clone().filter(|_| in_file.len() > 1));
            let name = existing.as_ref().map(|own| own.title.clone()).or(new_name);
            let id = name.as_ref().map(|name| self.vault.account_id(name)).transpose()?;
            Ok(Target { in_file: account, name, id, existing, is_named: named.is_some() })
        };
        in_file.iter().enumerate().map(target).collect()
    }
}

impl Target<'_> {
    pub fn account_type(&self) -> Option<AccountType> {
        self.existing.as_ref().and_then(|own| own.as_account()?.account_type).or(self.in_file.account_type)
    }

    /// As the file describes it.
    pub fn item(&self) -> Option<Item> {
        Some(Item {
            money: Some(Money::clamped(0, self.in_file.currency)),
            account_type: self.in_file.account_type,
            digits: self.in_file.digits().map(Into::into),
            ..Item::new(ItemKind::Account, self.name.as_ref()?)
        })
    }

    pub fn remark(&self) -> Option<String> {
        let own = self.existing.as_ref().filter(|own| has_its_number(own, self.in_file) == Some(false))?;
        Some(format!(
            "This file is of an account whose number ends in {}, and {} has other digits. Check the account.",
            self.in_file.digits()?,
            own.title
        ))
    }

    /// What the file says of its balance.
    pub fn balances(&self, home: &Home) -> Option<String> {
        let one = |&Period { currency, first, last, opening, closing }: &Period| {
            let [opening, closing] = [opening, closing].map(|minor| home.total(minor.into(), currency));
            if first > last {
                format!("{closing} on {last}")
            } else {
                format!("{opening} before {first}, and {closing} on {last}")
            }
        };
        Some(listed(self.in_file.periods.iter().map(one))).filter(|words| !words.is_empty())
    }

    /// The capture that, once accepted, gives the account its balances and the rows that it `adopts`.
    pub fn statement(
        &self,
        adopts: Vec<CaptureId>,
        import: Imported,
        here: &Here,
        home: &Home,
    ) -> Option<(Capture, Reading)> {
        let (id, item) =
            self.id.zip(self.item()).filter(|_| !adopts.is_empty() || !self.in_file.periods.is_empty())?;
        let balances =
            self.balances(home).map(|words| format!("The bank gives {} a balance of {words}.", item.title));
        let rows = crate::words::counted(adopts.len(), "row");
        let adopted = (!adopts.is_empty()).then(|| {
            format!("{} gets the {rows} of this file that came in earlier without an account.", item.title)
        });
        let text =
            CaptureText::new(balances.into_iter().chain(adopted).collect::<Vec<_>>().join(" ")).ok()?;
        let statement = Statement { periods: self.in_file.periods.clone(), adopts };
        let own =
            CaptureId::of_content(&format!("statement {id} {}", serde_json::to_string(&statement).ok()?));
        let capture = Capture {
            id: own,
            import: Some(Imported { statement: Some(statement), ..import }),
            ..here.capture(text, Source::Import)
        };
        Some((capture, Reading { items: vec![item], mentions: Vec::new() }))
    }
}
