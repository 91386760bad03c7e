//! The items of a bank's row: its payee, category and nature, as its words and the owner's lessons give them.

use std::collections::HashMap;

use qilife_domain::{
    AccountType, Confidence, Direction, Evidence, Field, Item, ItemKind, Known, KnownAccount, Money, Nature,
    Rate, Span, Subject, same_name,
};

use super::entry::Booking;
use super::words::{Phrase, Words};
use super::{BankLine, nature, payee};
use crate::ImportOptions;
use crate::import::category::category;
use crate::table::Signed;

const FEES: &str = "Fees and taxes";
const SHOPS: [&str; 2] = ["Shopping", "Groceries"];
/// In whole units of the currency.
const LESS_THAN_A_WAGE: i64 = 200;
/// Of the categories that are kept, so that a payee is read once.
const MOST_KEPT: usize = 20_000;

/// For the rows of one account.
pub struct Naming<'a> {
    options: &'a ImportOptions<'a>,
    known: &'a Known,
    account: Option<&'a str>,
    is_card: bool,
    others: Vec<&'a KnownAccount>,
    lessons: HashMap<(Subject, &'a str), &'a str>,
    categories: HashMap<String, Option<String>>,
    /// The most that each payee has been paid in this file, by its name in lower case.
    paid: HashMap<String, i64>,
}

impl<'a> Naming<'a> {
    pub fn new(
        options: &'a ImportOptions<'a>,
        known: &'a Known,
        account: Option<&'a str>,
        account_type: Option<AccountType>,
    ) -> Self {
        let is_other = |own: &&KnownAccount| account.is_none_or(|name| !same_name(name, &own.name));
        Self {
            options,
            known,
            account,
            is_card: account_type == Some(AccountType::Card),
            others: known.accounts.iter().filter(is_other).collect(),
            lessons: known
                .lessons
                .iter()
                .map(|own| ((own.about, own.words.as_str()), own.means.as_str()))
                .collect(),
            categories: HashMap::new(),
            paid: HashMap::new(),
        }
    }

    /// Its amount, and then any fee.
    pub fn items(&mut self, line: &BankLine) -> Vec<Item> {
        let row = &line.booking;
        let own = self.item(row);
        let fee = row.fee.map(|fee| Item {
            category: Some(self.known.categories.current(FEES).into()),
            nature: (!fee.is_negative).then_some(Nature::Refund),
            ..self.plain_item(row, fee, format!("Fee: {}", own.title))
        });
        Some(own).filter(|_| row.amount.minor() != 0).into_iter().chain(fee).collect()
    }

    fn plain_item(&self, row: &Booking, amount: Signed, title: String) -> Item {
        Item {
            direction: Some(Direction::of_signed(amount.minor())),
            money: Some(amount.money),
            date: Some(row.day),
            account: self.account.map(Into::into),
            span: Some(Span::new(0, row.text.len())),
            ..Item::new(ItemKind::Transaction, title)
        }
    }

    fn item(&mut self, row: &Booking) -> Item {
        let names = || row.titles.iter().filter_map(|text| payee::named_in(text));
        let named =
            names().find(|name| !Words::new(name).has_only(Phrase::Generic)).or_else(|| names().next());
        let title = named.or(row.titles.first().map(|text| payee(text))).unwrap_or("Bank transaction".into());
        let key = title.to_lowercase();
        let is_return = self.is_return(row, &key, &title);
        let taught = |about| self.lessons.get(&(about, key.as_str())).copied();
        let is_marked =
            key.starts_with("transfer :") || (row.category.starts_with('[') && row.category.ends_with(']'));
        let (payee, details, filed) =
            (&Words::new(&title), &Words::new(&row.details), &Words::new(&row.category));
        let said = nature::Row {
            payee,
            details,
            category: filed,
            is_marked,
            is_in: !row.amount.is_negative,
            is_on_card: self.is_card,
        };
        let (nature, other) = match taught(Subject::Transfer) {
            Some(name) => {
                (Some(Nature::Transfer), self.others.iter().find(|own| same_name(&own.name, name)).copied())
            }
            // A category of the owner's says that it is spending.
            None if row.amount.is_negative && taught(Subject::Category).is_some() => (None, None),
            None => said.nature(&self.others),
        };
        let nature = nature.or((is_return && !details.says(Phrase::Earned)).then_some(Nature::Refund));
        let is_spending = nature == Some(Nature::Refund) || (row.amount.is_negative && nature.is_none());
        let mut item = Item {
            nature,
            other_account: other.map(|own| own.name.clone()),
            thread: taught(Subject::Thread)
                .filter(|name| self.known.threads.iter().any(|own| own == name))
                .map(Into::into),
            rates: Vec::from_iter(
                row.original.and_then(|original| Rate::implied(original, row.amount.money)),
            ),
            category: taught(Subject::Category).filter(|_| nature != Some(Nature::Transfer)).map(Into::into),
            ..self.plain_item(row, row.amount, taught(Subject::Payee).unwrap_or(&title).into())
        };
        if item.category.is_none() && is_spending {
            item.category = self.category(format!("{title} {}", row.category));
        }
        item.category = item.category.map(|name| self.known.categories.current(&name).into());
        if nature == Some(Nature::Transfer) && other.is_none() && said.names_nobody() {
            let reason =
                "It is a transfer that names nobody, so it is taken as one between your own accounts.";
            item.evidence.insert(Field::Nature, Evidence::new(None, Confidence::THRESHOLD, reason));
        }
        if row.is_way_unknown {
            let reason = "Nothing in the file shows whether this money came in or went out.";
            item.evidence.insert(Field::Direction, Evidence::new(None, Confidence::new(50), reason));
        }
        item
    }

    /// Whether it came from a shop, and is small or no more than that shop has been paid.
    fn is_return(&mut self, row: &Booking, key: &str, title: &str) -> bool {
        let size = row.amount.money.minor();
        if row.amount.is_negative && self.paid.len() < MOST_KEPT {
            self.paid.entry(key.into()).and_modify(|most| *most = size.max(*most)).or_insert(size);
        }
        if row.amount.is_negative {
            return false;
        }
        let is_small = size <= LESS_THAN_A_WAGE * 10_i64.pow(Money::places(row.currency()));
        let was_paid = self.paid.get(key).is_some_and(|&most| most >= size);
        self.category(title.into())
            .is_some_and(|name| was_paid || (is_small && SHOPS.contains(&name.as_str())))
    }

    fn category(&mut self, mut words: String) -> Option<String> {
        if self.categories.len() == MOST_KEPT {
            self.categories.clear();
        }
        words.retain(|letter| !letter.is_ascii_digit());
        self.categories.entry(words).or_insert_with_key(|words| category(words, self.options)).clone()
    }
}
