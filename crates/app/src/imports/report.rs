//! What an import found, gathered one row at a time.

use qilife_domain::{Format, ImportId, Item, ItemKind, ItemView, Money};
use qilife_exchange::{Bank, Skipped};
use serde::Serialize;
use ts_rs::TS;

use crate::Result;

/// `skipped_rows` counts them all.
const MOST_SKIPPED: usize = 100_000;

#[derive(Debug, Serialize, TS)]
pub struct ImportReport {
    /// Only what is new. It comes first, so that a command can write a long list as it goes.
    pub items: Vec<ItemView>,
    pub id: ImportId,
    pub format: Format,
    pub skipped: Vec<Skipped>,
    /// Rows that are new, that were imported before, and that are skipped.
    pub rows: usize,
    pub known: usize,
    pub skipped_rows: usize,
    pub totals: Vec<ImportTotal>,
    pub remarks: Vec<String>,
    /// For a bank's table, how it was read.
    pub bank: Option<Bank>,
    /// For a bank's file. Null when it states too few balances to check.
    pub matches_balance: Option<bool>,
    /// For a bank's file, the accounts that it is of.
    pub accounts: Vec<ImportAccount>,
    /// For a group, the thread that it goes in.
    pub thread: Option<String>,
    /// Whether it has anything for the inbox: new rows, or an account's statement.
    pub has_news: bool,
    /// Whether it was stopped. Importing the file again adds the rest.
    pub stopped: bool,
}

/// The new items of one kind, direction and currency.
#[derive(Debug, Serialize, TS)]
pub struct ImportTotal {
    /// With their sum as its amount.
    pub like: ItemView,
    pub count: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct ImportAccount {
    /// Null when the rows go in no account.
    pub name: Option<String>,
    /// What the file calls it.
    pub suggested: Option<String>,
    pub is_new: bool,
    /// The balances that the file gives it, in words.
    pub statement: Option<String>,
}

/// Is given each new item, in place of the report's own list.
pub type OnItem<'a> = &'a mut dyn FnMut(ItemView) -> Result<()>;

pub(super) struct Gathering<'a> {
    pub report: ImportReport,
    limit: usize,
    on_item: Option<OnItem<'a>>,
    sums: Vec<(Item, i128, usize)>,
}

impl<'a> Gathering<'a> {
    pub fn new(id: ImportId, format: Format, limit: Option<usize>, on_item: Option<OnItem<'a>>) -> Self {
        let (items, skipped, totals, remarks, accounts) = Default::default();
        let report = ImportReport {
            items,
            id,
            format,
            skipped,
            rows: 0,
            known: 0,
            skipped_rows: 0,
            totals,
            remarks,
            bank: None,
            matches_balance: None,
            accounts,
            thread: None,
            has_news: false,
            stopped: false,
        };
        Self { report, limit: limit.unwrap_or(usize::MAX), on_item, sums: Vec::new() }
    }

    pub fn add(&mut self, items: &[Item]) -> Result<()> {
        (self.report.rows, self.report.has_news) = (self.report.rows + 1, true);
        for item in items {
            self.count(item);
            match &mut self.on_item {
                Some(on_item) => on_item(item.clone().into())?,
                None if self.report.items.len() < self.limit => self.report.items.push(item.clone().into()),
                None => {}
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, skipped: Skipped) {
        self.report.skipped_rows += 1;
        if self.report.skipped.len() < self.limit.min(MOST_SKIPPED) {
            self.report.skipped.push(skipped);
        }
    }

    fn count(&mut self, item: &Item) {
        let zero = item
            .money
            .filter(|_| item.kind != ItemKind::Update)
            .map(|money| Money::clamped(0, money.currency()));
        let gist = |own: &Item| (own.kind, own.direction, own.nature, own.done, own.deletes);
        let minor = item.money.map_or(0, |money| money.minor().into());
        match self.sums.iter_mut().find(|(own, ..)| gist(own) == gist(item) && own.money == zero) {
            Some((_, sum, count)) => (*sum, *count) = (*sum + minor, *count + 1),
            None => {
                let Item { kind, direction, nature, done, deletes, .. } = *item;
                self.sums.push((
                    Item { direction, nature, done, deletes, money: zero, ..Item::new(kind, "") },
                    minor,
                    1,
                ));
            }
        }
    }

    pub fn finished(self) -> ImportReport {
        let total = |(like, sum, count): (Item, i128, usize)| ImportTotal {
            like: Item { money: like.money.map(|zero| Money::clamped(sum, zero.currency())), ..like }.into(),
            count,
        };
        ImportReport { totals: self.sums.into_iter().map(total).collect(), ..self.report }
    }
}
