//! Turning typed fields into edits of an item.

use qilife_domain::{CaptureText, Edit, Field, Item, ItemKind, Known, Money, Part, RecordKind};
use qilife_interpret::Context;

use super::form::Form;
use super::sharers::Owner;
use super::times;
use super::typed::Typed;
use crate::settings::Home;
use crate::{AppError, Engine, Result};

impl Engine {
    /// The edits that `typed` makes to `item`. Dates count from now, when they are being typed.
    pub(crate) fn edits(&mut self, item: &Item, typed: &[Typed]) -> Result<Vec<Edit>> {
        // The kind decides how the rest are read, and an amount must be there to change its currency.
        let kind = kind_after(item, typed);
        let own = |typed: &Typed| {
            if (typed.field == Field::Due && kind != ItemKind::Bill)
                || (typed.field == Field::From && kind == ItemKind::Budget)
            {
                Typed { field: Field::Date, ..typed.clone() }
            } else {
                typed.clone()
            }
        };
        let typed: Vec<_> = typed.iter().map(own).collect();
        let mut typed: Vec<_> = typed.iter().collect();
        typed.sort_by_key(|typed| typed.field);
        let thread = typed
            .iter()
            .find(|typed| typed.field == Field::Thread)
            .map(|typed| &typed.value)
            .or(item.thread.as_ref());
        let everyone =
            &self
                .everyone_in(thread.filter(|_| {
                    typed.iter().any(|typed| matches!(typed.field, Field::Paid | Field::Shares))
                }))?;
        let names_category = typed.iter().any(|typed| matches!(typed.field, Field::Category | Field::Parts));
        let categories = if names_category { self.reader.categories(&self.vault)? } else { Vec::new() };
        self.with_context(|known, context| {
            let (mut item, mut all) = (item.clone(), times::unpinned(item, &typed, context.zone()));
            // An account's amount is what gives its currency.
            let is_new_account = kind == ItemKind::Account && item.money.is_none();
            all.extend(is_new_account.then(|| Edit::Amount(Some(Money::clamped(0, context.currency)))));
            all.iter().for_each(|edit| item.edit(edit.clone()));
            let home = context.currency;
            for typed in typed {
                let context =
                    Context { currency: item.money.map_or(context.currency, Money::currency), ..context };
                for edit in
                    (Form { item: &item, known, context, home, typed, everyone, categories: &categories })
                        .edits()?
                {
                    item.edit(edit.clone());
                    all.push(edit);
                }
            }
            Ok(all)
        })
    }

    /// Who shares `item` with the owner, and how.
    pub(crate) fn shared_with(&mut self, item: &Item, value: String) -> Result<Vec<Part<String>>> {
        if value.len() > CaptureText::MAX_BYTES {
            return Err(super::too_long(Field::Shares, &value));
        }
        let (typed, everyone) =
            (&Typed { field: Field::Shares, value }, &self.everyone_in(item.thread.as_ref())?);
        self.with_context(|known, context| {
            let (home, currency) = (context.currency, item.money.map_or(context.currency, Money::currency));
            Form {
                item,
                known,
                context: Context { currency, ..context },
                home,
                typed,
                everyone,
                categories: &[],
            }
            .parts(Owner::UnlessLeftOut)
        })
    }

    fn everyone_in(&self, thread: Option<&String>) -> Result<Vec<String>> {
        let thread = thread
            .map(|name| self.vault.by_name(RecordKind::Thread, name.trim_start_matches('#')))
            .transpose()?
            .flatten();
        let members =
            thread.map(|thread| self.vault.tab(thread.id)).transpose()?.into_iter().flat_map(|tab| tab.nets);
        Ok(members
            .filter(|(member, _)| member.who.person().is_some())
            .map(|(member, _)| member.name)
            .collect())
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

    /// As `typed_item`. Money that repeats becomes an action, which drafts that money each time it falls due.
    pub(crate) fn new_item(&mut self, item: Item, typed: &[Typed]) -> Result<Item> {
        let is_of_repeat = |typed: &Typed| {
            matches!(typed.field, Field::Rrule | Field::Date | Field::Due | Field::DraftsItself)
        };
        let (repeat, money): (Vec<_>, Vec<_>) = typed.iter().cloned().partition(is_of_repeat);
        let can_repeat =
            matches!(kind_after(&item, typed), ItemKind::Bill | ItemKind::Transaction | ItemKind::Obligation);
        if can_repeat
            && repeat.iter().any(|typed| typed.field == Field::Rrule && !typed.value.trim().is_empty())
        {
            let mut own = self.typed_item(item.clone(), &money)?;
            if own.nature.is_none() {
                own.repeating_edits().into_iter().for_each(|edit| own.edit(edit));
                return self.typed_item(own, &repeat);
            }
        }
        self.typed_item(item, typed)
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

fn kind_after(item: &Item, typed: &[Typed]) -> ItemKind {
    let named = typed.iter().rfind(|typed| typed.field == Field::Kind);
    named.and_then(|typed| typed.value.trim().to_lowercase().parse().ok()).unwrap_or(item.kind)
}
