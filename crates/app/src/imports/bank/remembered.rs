//! How each account's files are read. Nothing that is remembered for one account is used for another.

use std::collections::BTreeMap;

use qilife_domain::{AccountType, Currency, Record, RecordId};
use qilife_exchange::{Bank, Column, Layout};
use qilife_vault::Setting;

use super::super::Import;
use crate::{Engine, Result};

pub(in crate::imports) struct Remembered {
    /// The account that the owner named, if there is one already.
    account: Option<Record>,
    is_named: bool,
    layouts: BTreeMap<String, Layout>,
    encodings: BTreeMap<RecordId, String>,
}

fn key(account: Option<RecordId>, headings: &[String]) -> String {
    account
        .map(|id| id.to_string())
        .iter()
        .chain(headings)
        .map(|part| part.to_lowercase())
        .collect::<Vec<_>>()
        .join("|")
}

/// What a heading means is the same at every bank. A sign or an order of dates is not, and one column alone for
/// money out is a sign.
fn of_any_bank(layout: &Layout, headings: &[String]) -> Layout {
    let mut columns = layout.columns.clone();
    let is_pair = [Column::Out, Column::In]
        .iter()
        .all(|column| columns.get(column).is_some_and(|name| !name.is_empty()));
    let has_header = headings.iter().any(|heading| !heading.starts_with("Column "));
    columns.retain(|column, name| {
        has_header && !name.is_empty() && (is_pair || !matches!(column, Column::Out | Column::In))
    });
    Layout { out_code: layout.out_code.clone().filter(|_| has_header), columns, ..Layout::default() }
}

impl Remembered {
    pub fn load(engine: &Engine, request: &Import) -> Result<Self> {
        let account = request.account.as_ref().map(|name| engine.account_called(name)).transpose()?.flatten();
        let (layouts, encodings) =
            (engine.json_setting(Setting::BankLayouts)?, engine.json_setting(Setting::BankEncodings)?);
        Ok(Self { account, is_named: request.account.is_some(), layouts, encodings })
    }

    pub fn account(&self) -> Option<&Record> {
        self.account.as_ref()
    }

    pub fn currency(&self) -> Option<Currency> {
        Some(self.account()?.as_account()?.currency)
    }

    pub fn account_type(&self) -> Option<AccountType> {
        self.account()?.as_account()?.account_type
    }

    pub fn encoding(&self) -> Option<&str> {
        self.encodings.get(&self.account()?.id).map(String::as_str)
    }

    pub fn layout(&self, headings: &[String]) -> Layout {
        match self.account() {
            Some(account) => self.layouts.get(&key(Some(account.id), headings)).cloned(),
            None => self
                .layouts
                .get(&key(None, headings))
                .filter(|_| !self.is_named)
                .map(|layout| of_any_bank(layout, headings)),
        }
        .unwrap_or_default()
    }

    /// For the preview.
    pub fn remark(&self, bank: Option<&Bank>) -> Option<String> {
        let layout = bank.map(|bank| self.layout(&bank.headings)).unwrap_or_default();
        let parts = [
            (!layout.columns.is_empty()).then_some("the columns"),
            (layout.spending_is_positive.is_some() || layout.out_code.is_some()).then_some("the sign"),
            layout.day_first.map(|_| "the order of dates"),
            self.encoding().map(|_| "the encoding"),
        ];
        let parts = qilife_domain::listed(parts.into_iter().flatten().map(Into::into));
        let whose = self.account().map_or("files with these headings".into(), |own| own.title.clone());
        (!parts.is_empty()).then(|| format!("Remembered for {whose}: {parts}."))
    }

    pub fn save(
        mut self,
        engine: &mut Engine,
        account: Option<RecordId>,
        request: &Import,
        bank: Option<&Bank>,
    ) -> Result<()> {
        let account = account.filter(|_| self.is_named);
        if let Some(Bank { headings, settled, .. }) = bank {
            let layout = if account.is_some() { settled.clone() } else { of_any_bank(settled, headings) };
            if layout != self.layout(headings) {
                self.layouts.insert(key(account, headings), layout);
                engine.set_json_setting(Setting::BankLayouts, &self.layouts)?;
            }
        }
        if let Some((account, encoding)) = account.zip(request.encoding.clone()) {
            self.encodings.insert(account, encoding);
            engine.set_json_setting(Setting::BankEncodings, &self.encodings)?;
        }
        Ok(())
    }
}
