//! What one pass over a bank's file says of it as a whole.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use qilife_domain::{AccountType, Currency, Format, Period};

use super::entry::{About, Booking, Entry};
use super::proof::Proof;
use super::{Bank, Form};
use crate::{ImportError, ImportOptions, Result};

pub(crate) const MOST_ACCOUNTS: usize = 200;
const LAST_DIGITS: usize = 4;

pub struct Summary {
    pub format: Format,
    /// Most files have one.
    pub accounts: Vec<FileAccount>,
    /// Nothing when the file states too few balances to check.
    pub matches_balance: Option<bool>,
    /// What was assumed, and what does not add up.
    pub remarks: Vec<String>,
    /// For a table, how it was read.
    pub bank: Option<Bank>,
    /// The hashes of the rows that come more than once. Only those need counting.
    repeated: HashSet<u64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileAccount {
    label: String,
    /// What the file calls it, or what it could be called by its type and number.
    pub name: Option<String>,
    pub number: Option<String>,
    pub account_type: Option<AccountType>,
    pub currency: Currency,
    pub periods: Vec<Period>,
    pub rows: usize,
}

#[derive(Default)]
struct Tally {
    about: About,
    proofs: Proofs,
}

/// By each currency's code, with its count of rows.
type Proofs = BTreeMap<&'static str, (Currency, usize, Proof)>;

fn of(proofs: &mut Proofs, currency: Currency) -> &mut (Currency, usize, Proof) {
    proofs.entry(currency.code()).or_insert_with(|| (currency, 0, Proof::default()))
}

fn hash(row: &Booking) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&row.account, &row.key).hash(&mut hasher);
    hasher.finish()
}

impl Summary {
    pub(super) fn new(form: &Form, text: &str, options: &ImportOptions<'_>) -> Result<Self> {
        let table = if let Form::Table(table) = form { Some(table) } else { None };
        let is_daily = table.is_some_and(|table| table.has_daily_balances());
        let (mut tallies, mut hashes) = (Vec::<Tally>::new(), Vec::new());
        for entry in form.entries(text) {
            let label = match &entry {
                Entry::Row(row) => &row.account,
                Entry::Account(about) => &about.account,
                Entry::Balance(stated) => &stated.account,
                Entry::Skipped(_) => continue,
            };
            let at = tallies.iter().position(|own| own.about.account == *label).unwrap_or(tallies.len());
            if at == MOST_ACCOUNTS {
                return Err(ImportError::TooManyAccounts);
            } else if at == tallies.len() {
                tallies.push(Tally {
                    about: About { account: label.clone(), ..About::default() },
                    ..Tally::default()
                });
            }
            let Tally { about, proofs } = &mut tallies[at];

            match entry {
                Entry::Row(row) => {
                    let (_, rows, proof) = of(proofs, row.currency());
                    *rows += 1;
                    proof.add(&row, is_daily);
                    hashes.push(hash(&row));
                }
                Entry::Balance(stated) => of(proofs, stated.amount.money.currency()).2.state(stated),
                Entry::Account(own) => *about = own,
                Entry::Skipped(_) => {}
            }
        }
        hashes.sort_unstable();
        let mut summary = Self {
            format: form.format(),
            accounts: Vec::new(),
            matches_balance: None,
            remarks: table.map(|table| table.remarks.clone()).unwrap_or_default(),
            bank: table.map(|table| table.bank.clone()),
            repeated: hashes
                .chunk_by(|a, b| a == b)
                .filter(|equal| equal.len() > 1)
                .map(|equal| equal[0])
                .collect(),
        };
        if table.is_some_and(|table| table.misses_balance) {
            summary.matches_balance = Some(false);
        }
        if tallies.is_empty() {
            tallies.push(Tally::default());
        }
        let is_card = table.is_some_and(|table| table.is_card);
        tallies.into_iter().for_each(|tally| summary.add(tally, is_card, options.currency));
        if summary.matches_balance == Some(true) {
            summary.remarks.insert(0, "It matches the bank's balance.".into());
        }
        Ok(summary)
    }

    fn add(&mut self, Tally { about, proofs }: Tally, is_card: bool, home: Currency) {
        let commonest = proofs.values().max_by_key(|(_, rows, _)| *rows).map(|(currency, ..)| *currency);
        let (rows, mut periods) = (proofs.values().map(|(_, rows, _)| rows).sum(), Vec::new());
        for (currency, _, proof) in proofs.into_values() {
            let verdict = proof.verdict(currency);
            periods.extend(verdict.period);
            if let Some(fault) = verdict.fault {
                self.matches_balance = Some(fault.is_ok() && self.matches_balance != Some(false));
                self.remarks.extend(fault.err().filter(|remark| !self.remarks.contains(remark)));
            }
        }
        let mut account = FileAccount {
            name: Some(about.account.clone()).filter(|label| !label.is_empty()),
            label: about.account,
            number: about.number.map(|number| number.chars().filter(char::is_ascii_digit).collect()),
            account_type: about.account_type.or(is_card.then_some(AccountType::Card)),
            currency: about.currency.or(commonest).unwrap_or(home),
            periods,
            rows,
        };
        if let Some(digits) = account.digits() {
            let kind = match account.account_type {
                Some(AccountType::Card) => "Card",
                Some(AccountType::Savings) => "Savings",
                _ => "Account",
            };
            account.name = Some(format!("{kind} {digits}"));
        }
        self.accounts.push(account);
    }

    pub(super) fn repeated(&self, row: &Booking) -> Option<u64> {
        Some(hash(row)).filter(|hash| self.repeated.contains(hash))
    }

    pub(super) fn place_of(&self, label: &str) -> usize {
        self.accounts.iter().position(|account| account.label == label).unwrap_or(0)
    }
}

impl FileAccount {
    pub fn digits(&self) -> Option<&str> {
        self.number.as_ref().and_then(|number| number.get(number.len().checked_sub(LAST_DIGITS)?..))
    }
}
