//! Turning typed fields into edits of an item.

use qilife_domain::shares::Sharer;
use qilife_domain::{CaptureText, Edit, Field, Item, Known, Money};
use qilife_interpret::Context;

use super::form::Form;
use super::times;
use super::typed::Typed;
use crate::settings::Home;
use crate::{AppError, Engine, Result};

impl Engine {
    /// The edits that `typed` makes to `item`. Dates count from now, when they are being typed.
    pub(crate) fn edits(&mut self, item: &Item, typed: &[Typed]) -> Result<Vec<Edit>> {
        // The kind decides how the rest are read, and an amount must be there to change its currency.
        let mut typed: Vec<_> = typed.iter().collect();
        typed.sort_by_key(|typed| typed.field);
        self.with_context(|known, context| {
            let (mut item, mut all) = (item.clone(), times::unpinned(item, &typed, context.zone()));
            all.iter().for_each(|edit| item.edit(edit.clone()));
            let home = context.currency;
            for typed in typed {
                let context =
                    Context { currency: item.money.map_or(context.currency, Money::currency), ..context };
                for edit in (Form { item: &item, known, context, home, typed }).edits()? {
                    item.edit(edit.clone());
                    all.push(edit);
                }
            }
            Ok(all)
        })
    }

    /// Who shares a bill of `total`, and how.
    pub(crate) fn sharers(&mut self, total: Option<Money>, value: String) -> Result<Vec<Sharer>> {
        if value.len() > CaptureText::MAX_BYTES {
            return Err(super::too_long(Field::People, &value));
        }
        let (item, typed) = (&Item::default(), &Typed { field: Field::People, value });
        self.with_context(|known, context| {
            let (home, currency) = (context.currency, total.map_or(context.currency, Money::currency));
            Form { item, known, context: Context { currency, ..context }, home, typed }.sharers()
        })
    }

    /// Reads something that is being typed now, against the ledger as it is.
    pub(crate) fn with_context<T>(&mut self, read: impl FnOnce(&Known, Context) -> Result<T>) -> Result<T> {
        let (now, Home { locale, currency, .. }) = (self.now()?, self.home()?);
        let (known, ledger) = self.reader.ledger(&self.vault)?;
        read(known, Context::new(now, &locale, currency, ledger))
    }

    pub(crate) fn typed_item(&mut self, mut item: Item, typed: &[Typed]) -> Result<Item> {
        self.edits(&item, typed)?.into_iter().for_each(|edit| item.edit(edit));
        Ok(item)
    }

    /// An amount as typed, in the currency of `item` unless it names another.
    pub(crate) fn amount(&mut self, item: &Item, value: String) -> Result<Option<Money>> {
        match self.edits(item, &[Typed { field: Field::Amount, value }])?.pop() {
            Some(Edit::Amount(money)) => Ok(money),
            _ => Ok(None),
        }
    }

    pub(crate) fn required_amount(&mut self, item: &Item, value: String) -> Result<Money> {
        let empty = || AppError::Unreadable {
            field: Field::Amount,
            text: String::new(),
            expected: "an amount".into(),
        };
        self.amount(item, value)?.ok_or_else(empty)
    }
}
