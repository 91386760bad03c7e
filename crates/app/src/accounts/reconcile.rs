//! Holding the ledger's balance against the bank's, and listing what could explain a difference.

use chrono::{Days, NaiveDate};
use qilife_domain::{Edit, Field, ImportId, Item, ItemKind, Money, RecordId, excerpt};
use qilife_vault::{Movement, RowState};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Book;
use crate::fields::Typed;
use crate::records::RecordView;
use crate::settings::Home;
use crate::{AppError, Command, Engine, Result};

/// How far from the day a record that is in no account, or on the wrong day, is looked for.
const NEARBY: Days = Days::new(45);
const MOST_LISTED: usize = 100;

/// It changes nothing. With no `balance`, it takes the latest statement's.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Reconcile {
    /// A name or an id.
    pub account: String,
    /// As typed, and negative for what is owed.
    pub balance: Option<String>,
    /// As typed. Unset, today.
    pub day: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Reconciliation {
    pub account: String,
    pub day: NaiveDate,
    pub currency: &'static str,
    pub ledger: String,
    pub bank: String,
    /// The ledger's balance less the bank's.
    pub difference: String,
    pub matches: bool,
    /// Those that would explain all of it come first.
    pub explanations: Vec<Explanation>,
}

#[derive(Debug, Serialize, TS)]
pub struct Explanation {
    pub text: String,
    pub is_exact: bool,
    pub record: Option<RecordView>,
    /// For rows that wait in the inbox, or were rejected.
    pub import: Option<ImportId>,
}

struct Search<'a> {
    engine: &'a Engine,
    book: &'a Book,
    home: Home,
    day: NaiveDate,
    difference: i128,
    found: Vec<(Explanation, Option<RecordId>)>,
}

impl Command for Reconcile {
    const NAME: &'static str = "reconcile";
    type Reply = Reconciliation;

    fn run(self, engine: &mut Engine) -> Result<Reconciliation> {
        let (books, home) = (engine.books_of(&self.account)?, engine.home()?);
        let own = books.first().ok_or_else(|| AppError::NoBankBalance(excerpt(&self.account)))?;
        let typed = [(Field::Opening, self.balance), (Field::Date, self.day)].into_iter();
        let typed: Vec<_> = typed
            .filter_map(|(field, value)| {
                Some(Typed { field, value: value.filter(|value| !value.trim().is_empty())? })
            })
            .collect();
        let mut said =
            Item { money: Some(Money::clamped(0, own.currency)), ..Item::new(ItemKind::Account, "") };
        let edits = engine.edits(&said, &typed)?;
        edits.iter().for_each(|edit| said.edit(edit.clone()));
        let book = books
            .iter()
            .find(|book| said.money.is_some_and(|money| money.currency() == book.currency))
            .unwrap_or(own);
        let stated = book.periods.iter().rfind(|period| said.date.is_none_or(|day| period.last == day));
        let (day, bank) = match said
            .signed_minor()
            .filter(|_| edits.iter().any(|edit| matches!(edit, Edit::Opening(..))))
        {
            Some(minor) => (said.date.unwrap_or(home.today), minor),
            None => stated
                .map(|period| (period.last, period.closing))
                .ok_or_else(|| AppError::NoBankBalance(excerpt(&book.account.title)))?,
        };
        let difference = book.on(day) - i128::from(bank);
        let mut search = Search { engine, book, home, day, difference, found: Vec::new() };
        if difference != 0 {
            search.all(bank.into())?;
        }
        search.found.sort_by_key(|(own, _)| !own.is_exact);
        let with_record = |(own, id): (Explanation, Option<RecordId>)| {
            Ok(Explanation { record: id.map(|id| RecordView::load(&engine.vault, id)).transpose()?, ..own })
        };
        Ok(Reconciliation {
            account: book.account.title.clone(),
            day,
            currency: book.currency.code(),
            ledger: book.decimal(book.on(day)),
            bank: book.decimal(bank.into()),
            difference: book.decimal(difference),
            matches: difference == 0,
            explanations: search
                .found
                .into_iter()
                .take(MOST_LISTED)
                .map(with_record)
                .collect::<Result<_>>()?,
        })
    }
}

impl Search<'_> {
    fn total(&self, minor: i128) -> String {
        self.home.total(minor, self.book.currency)
    }

    fn note(&mut self, text: String, is_exact: bool, import: Option<ImportId>) {
        self.found.push((Explanation { text, is_exact, record: None, import }, None));
    }

    fn note_on(&mut self, movement: &Movement, text: &str, is_exact: bool) {
        let text =
            format!("{} on {}: {text}", self.total(movement.minor.into()), self.home.day(movement.day));
        self.found.push((Explanation { text, is_exact, record: None, import: None }, Some(movement.record)));
    }

    fn all(&mut self, bank: i128) -> Result<()> {
        if self.book.on(self.day) == -bank {
            self.note(
                "The two differ only in their sign. What is owed on a card is negative.".into(),
                true,
                None,
            );
        }
        self.rows_left_out()?;
        self.statements();
        self.records()
    }

    fn rows_left_out(&mut self) -> Result<()> {
        let (book, day) = (self.book, self.day);
        let mut rows = self.engine.vault.earlier_bank_rows()?;
        rows.retain(|row| {
            row.account == Some(book.account.id) && row.day <= day && row.money.currency() == book.currency
        });
        rows.sort_by_key(|row| (row.import.0, row.state == RowState::Waiting, row.day));
        for same in rows.chunk_by(|a, b| {
            (a.import, a.state == RowState::Waiting) == (b.import, b.state == RowState::Waiting)
        }) {
            let sum: i128 = same.iter().map(|row| i128::from(row.minor)).sum();
            if same[0].state == RowState::Waiting {
                let text = format!(
                    "The inbox still has {} of this account, for {} in all.",
                    crate::counted(same.len(), "imported row"),
                    self.total(sum)
                );
                self.note(text, sum == -self.difference, Some(same[0].import));
            }
        }
        let recorded: std::collections::HashSet<_> =
            book.movements.iter().filter_map(|own| own.cleared_by).collect();
        for row in rows.iter().rev().filter(|row| {
            matches!(row.state, RowState::Rejected | RowState::Accepted) && !recorded.contains(&row.id)
        }) {
            let is_exact = i128::from(row.minor) == -self.difference;
            // An accepted row may have been joined as a second telling of another.
            if is_exact || row.state == RowState::Rejected {
                let fate = if row.state == RowState::Rejected {
                    "was rejected"
                } else {
                    "is no longer in this account"
                };
                let text = format!(
                    "The bank’s row “{}”, {} on {}, {fate}.",
                    excerpt(&row.title),
                    self.total(row.minor.into()),
                    self.home.day(row.day)
                );
                self.note(text, is_exact, Some(row.import));
            }
        }
        Ok(())
    }

    fn statements(&mut self) {
        let (book, day) = (self.book, self.day);
        let Some(first) = book.periods.iter().min_by_key(|period| period.first) else {
            let text = "The opening balance may be wrong, or not set. Changing it by the difference would make the two agree.";
            return self.note(text.into(), false, None);
        };
        let is_typed = book
            .account
            .as_account()
            .is_some_and(|own| own.opening.is_some() && own.currency == book.currency);
        let before = first.first.pred_opt().map_or(0, |day| book.on(day)) - i128::from(first.opening);
        if is_typed && before != 0 {
            let text = format!(
                "The bank’s balance before {} was {}, and the ledger’s differs. Check the opening balance, or clear it to use the bank’s.",
                self.home.day(first.first),
                self.total(first.opening.into())
            );
            self.note(text, before == self.difference, None);
        }
        for pair in book
            .periods
            .windows(2)
            .filter(|pair| pair[0].last < pair[1].first && pair[0].closing != pair[1].opening)
        {
            let gap = i128::from(pair[1].opening) - i128::from(pair[0].closing);
            let text = format!(
                "No statement covers the days between {} and {}, in which the balance changed by {}.",
                self.home.day(pair[0].last),
                self.home.day(pair[1].first),
                self.total(gap)
            );
            self.note(text, gap.abs() == self.difference.abs(), None);
        }
        if let Some(last) = book.periods.last().filter(|last| last.last < day) {
            self.note(
                format!("The latest statement ends on {}. Import the days since.", self.home.day(last.last)),
                false,
                None,
            );
        }
    }

    fn records(&mut self) -> Result<()> {
        let (book, day, difference) = (self.book, self.day, self.difference);
        let days = day.checked_sub_days(NEARBY).unwrap_or(day)..=day.checked_add_days(NEARBY).unwrap_or(day);
        let is_imported = book.movements.iter().any(|own| own.cleared_by.is_some());
        let counts = |own: &&Movement| Some(own.day) >= book.opening.and_then(|opening| opening.day);
        let is_open = |own: &Movement| own.day <= day && own.cleared_by.is_none() && is_imported;
        let open = book.movements.iter().filter(counts).filter(|own| is_open(own));
        if open.clone().count() > 1 && open.map(|own| i128::from(own.minor)).sum::<i128>() == difference {
            self.note(
                "The records that the bank has not told of come to just the difference.".into(),
                true,
                None,
            );
        }
        for own in book.movements.iter().rev().filter(counts) {
            let minor = i128::from(own.minor);
            match (own.day <= day, own.cleared_by.is_none()) {
                _ if is_open(own) => self.note_on(own, "the bank has not told of it. It may be booked later, or have been paid from another account.", minor == difference),
                (true, _) if minor == difference => self.note_on(own, "it is just the difference, so it may be here twice, or booked later.", true),
                (true, true) if 2 * minor == difference => self.note_on(own, "it is half the difference, so it may have gone the other way.", true),
                (false, true) if minor == -difference && days.contains(&own.day) => self.note_on(own, "the bank may have booked it earlier.", true),
                _ => {}
            }
        }
        for own in self.engine.vault.movements(None, *days.start()..=day)? {
            if own.currency == book.currency && i128::from(own.minor) == -difference {
                self.note_on(&own, "it is in no account, and may belong in this one.", true);
            }
        }
        Ok(())
    }
}
