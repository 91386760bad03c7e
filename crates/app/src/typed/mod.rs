//! Fields take what people type: `fri 3pm`, `12,50`, `sam`.

mod form;

use qilife_domain::{Edit, Field, Item, Known, Money, excerpt};
use qilife_interpret::Context;
use serde::Deserialize;
use ts_rs::TS;

use crate::preferences::Home;
use crate::{AppError, Engine, Result};
use form::Form;

/// A field and its new value as typed. An empty value clears it.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct Typed {
    pub field: Field,
    pub value: String,
}

impl Engine {
    /// The edits that `typed` makes to `item`. Dates count from now, when they are being typed.
    pub(crate) fn edits(&mut self, item: &Item, typed: &[Typed]) -> Result<Vec<Edit>> {
        // The kind decides how the rest are read, and an amount must be there to change its currency.
        let mut typed: Vec<_> = typed.iter().collect();
        typed.sort_by_key(|typed| typed.field);
        self.with_context(|known, context| {
            let (mut item, mut all) = (item.clone(), Vec::new());
            for typed in typed {
                let context =
                    Context { currency: item.money.map_or(context.currency, Money::currency), ..context };
                for edit in (Form { item: &item, known, context, typed }).edits()? {
                    item.edit(edit.clone());
                    all.push(edit);
                }
            }
            Ok(all)
        })
    }

    /// Reads something that is being typed now, against the ledger as it is.
    pub(crate) fn with_context<T>(&mut self, read: impl FnOnce(&Known, Context) -> Result<T>) -> Result<T> {
        let (now, Home { locale, currency, .. }) = (self.now()?.naive_local(), self.home()?);
        let (known, ledger) = self.reader.ledger(&self.vault)?;
        read(known, Context { now, locale: &locale, currency, ledger, literal: &[] })
    }

    pub(crate) fn typed_item(&mut self, mut item: Item, typed: &[Typed]) -> Result<Item> {
        self.edits(&item, typed)?.into_iter().for_each(|edit| item.edit(edit));
        Ok(item)
    }
}

pub(crate) fn too_long(field: Field, value: &str) -> AppError {
    AppError::Unreadable { field, text: excerpt(value), expected: "one value: the limit is 64 KiB".into() }
}

pub(crate) fn yes_or_no(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" | "1" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "" => Some(false),
        _ => None,
    }
}
