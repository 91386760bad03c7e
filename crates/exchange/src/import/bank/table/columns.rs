//! Which columns have a row's date, words and state: as the owner says, by heading, or else by what they hold.

use std::collections::BTreeMap;

use qilife_domain::{excerpt, same_name};

use super::headings::{Headings, Role};
use super::layout::{Column, Layout};
use super::profile::Profile;
use crate::table::{Dates, Line, plain};

/// A shorter one may be only the row's number in this file.
const SHORTEST_ID: usize = 8;

pub(super) struct Columns {
    pub headings: Headings,
    pub profiles: Vec<Profile>,
    /// How many rows the profiles are of.
    pub rows: usize,
    /// What the owner said. `None` is that there is no such column.
    said: BTreeMap<Column, Option<usize>>,
    /// A row's day is in the first of these that is filled.
    pub dates: Vec<usize>,
    /// The day of booking, beside that of the purchase. A row without one is pending.
    pub booked: Option<usize>,
    /// Best first.
    pub titles: Vec<usize>,
    /// All whose words say what a row was.
    pub details: Vec<usize>,
    pub states: Vec<usize>,
    /// The name that is payer or payee on nearly every row, in plain form.
    pub holder: Option<String>,
    single: BTreeMap<Column, usize>,
}

impl Columns {
    /// The fault is a column that the owner named, and that is not there.
    pub fn find(
        headings: Headings,
        names: &[String],
        lines: &[Line],
        layout: &Layout,
    ) -> Result<Self, String> {
        let mut said = BTreeMap::new();
        for (&column, name) in &layout.columns {
            let by_number = name
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .filter(|&at| at < names.len());
            let at = by_number
                .or(names.iter().position(|heading| same_name(heading, name)))
                .filter(|_| !name.is_empty());
            if at.is_none() && !name.is_empty() {
                return Err(format!("There is no column “{}”.", excerpt(name)));
            }
            said.insert(column, at);
        }
        let dates = date_columns(&headings, names.len(), lines, said.get(&Column::Date).copied().flatten());
        let rows: Vec<_> =
            lines.iter().filter(|line| dates.iter().any(|&at| Dates::could_be_date(line.cell(at)))).collect();
        let profiles = (0..names.len()).map(|at| Profile::of(&rows, at)).collect();
        let (titles, details, states, single) = Default::default();
        let mut own = Self {
            headings,
            profiles,
            rows: rows.len(),
            said,
            dates,
            booked: None,
            holder: None,
            titles,
            details,
            states,
            single,
        };
        own.find_single(&rows);
        own.find_words();
        Ok(own)
    }

    /// Nothing when the owner has not said.
    pub fn said(&self, column: Column) -> Option<Option<usize>> {
        self.said.get(&column).copied()
    }

    pub fn at(&self, column: Column) -> Option<usize> {
        self.said(column).unwrap_or(self.single.get(&column).copied())
    }

    /// Whether it is still open what it is for.
    pub fn is_free(&self, at: usize) -> bool {
        !self.dates.contains(&at) && !self.said.values().any(|&own| own == Some(at))
    }

    /// The free columns with one of `roles` whose cells fit, best first.
    pub fn headed(&self, roles: &[Role], fits: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let mut found = self.headings.all(roles);
        found.retain(|&at| self.is_free(at) && self.profiles.get(at).is_some_and(&fits));
        found
    }

    pub fn unknown(&self, fits: impl Fn(&Profile) -> bool) -> Vec<usize> {
        (0..self.profiles.len())
            .filter(|&at| self.is_free(at) && !self.headings.is_known(at) && fits(&self.profiles[at]))
            .collect()
    }

    fn find_single(&mut self, rows: &[&Line]) {
        let is_id = |own: &Profile| {
            own.values.len() == own.filled && own.values.iter().all(|id| id.len() >= SHORTEST_ID)
        };
        // A spreadsheet rounds a long number, and several rows would then share it.
        let is_whole = |&at: &usize| rows.iter().all(|row| !row.cell(at).to_ascii_lowercase().contains("e+"));
        let several_names =
            |own: &Profile| own.has_words() && own.values.len() > 1 && own.filled == self.rows;
        let found = [
            (Column::From, self.headed(&[Role::From], Profile::has_words)),
            (Column::To, self.headed(&[Role::To], Profile::has_words)),
            (Column::Fee, self.headed(&[Role::Fee], Profile::has_sums)),
            (Column::Category, self.headed(&[Role::Category], Profile::has_words)),
            (Column::Card, self.headed(&[Role::Card], |own| own.filled > 0)),
            (Column::State, self.headed(&[Role::State], |_| true)),
            (Column::Id, self.headed(&[Role::Id], is_id).into_iter().filter(is_whole).collect()),
            (Column::Account, self.headed(&[Role::Account], several_names)),
        ];
        self.single =
            found.into_iter().filter_map(|(column, found)| Some((column, *found.first()?))).collect();
        let parties = [Column::From, Column::To].map(|column| self.at(column));
        let count = |name: &String| {
            rows.iter().filter(|row| parties.iter().any(|&at| plain(row.cell(at)) == *name)).count()
        };
        let names = rows
            .iter()
            .take(5)
            .flat_map(|row| parties.map(|at| plain(row.cell(at))))
            .filter(|name| !name.is_empty());
        self.holder =
            names.max_by_key(count).filter(|name| count(name) > 2 && 3 * count(name) >= 2 * rows.len());
        let is_of_booking = |&at: &usize| {
            self.headings.has_word(at, &["post*", "booking", "completed", "clear*", "processed"])
        };
        self.booked = self
            .dates
            .iter()
            .skip(1)
            .copied()
            .find(|at| is_of_booking(at) && 2 * self.profiles[*at].dates > self.rows);
    }

    fn find_words(&mut self) {
        let has_words = |own: &Profile| own.has_words() || own.filled == 0;
        // Many letters that differ from row to row are a payee's, and few or repeated ones a code.
        let mut unknown = self.unknown(Profile::has_words);
        unknown.sort_by_key(|&at| {
            std::cmp::Reverse(
                self.profiles[at]
                    .values
                    .iter()
                    .map(|value| value.chars().filter(|letter| letter.is_alphabetic()).count())
                    .sum::<usize>(),
            )
        });
        let headed = self.headed(&[Role::Title, Role::Memo], has_words);
        let kinds = self.headed(&[Role::Kind], Profile::has_words);
        let said = [Column::Title, Column::Memo].into_iter().filter_map(|column| self.said(column)?);
        let mut titles: Vec<_> = said.chain(headed).collect();
        // The account's holder, whose name is on every row.
        let is_constant = |at: usize| {
            self.rows > 3 && self.profiles[at].values.len() == 1 && self.profiles[at].filled == self.rows
        };
        let is_code = |at: usize| {
            self.profiles[at].values.iter().all(|value| value.chars().count() <= 4) && self.rows > 3
        };
        titles.sort_by_key(|&at| self.is_free(at) && (is_constant(at) || is_code(at)));
        // A memo that never changes is the bank's own notice.
        if titles.first().is_some_and(|&at| !is_constant(at)) {
            titles.retain(|&at| !self.is_free(at) || !is_constant(at));
        }
        let (codes, words): (Vec<_>, Vec<_>) = unknown.into_iter().partition(|&at| is_code(at));
        self.titles = [titles, words, kinds.clone(), codes].concat();
        self.details = self
            .titles
            .iter()
            .copied()
            .filter(|&at| !is_constant(at))
            .chain(self.at(Column::Category))
            .collect();
        self.states = match self.said(Column::State) {
            Some(said) => Vec::from_iter(said),
            None => [
                self.headed(&[Role::State], |_| true),
                kinds,
                self.unknown(|own| own.has_words() && own.values.len() <= 4),
            ]
            .concat(),
        };
    }

    /// The column with the currency of the amounts in column `at`.
    pub fn currency_of(&self, at: usize) -> Option<usize> {
        let is_only_one_for_two = self.headings.all(&[Role::Currency, Role::OriginalCurrency]).len() == 1
            && !self.headed(&[Role::Original], Profile::has_sums).is_empty();
        // A column of currencies is a foreign price's when only that has one, or when it varies and the price has no other.
        let is_of_a_price = |at: usize| {
            let is_its_price = |beside: usize| {
                self.headings.is(beside, &[Role::Original])
                    && self.profiles.get(beside).is_some_and(|own| own.filled == self.profiles[at].filled)
            };
            (self.profiles[at].filled < self.rows
                && (is_its_price(at + 1) || at.checked_sub(1).is_some_and(is_its_price)))
                || (self.profiles[at].values.len() > 1 && is_only_one_for_two)
        };
        let mut headed = self.headed(&[Role::Currency], |own| own.currencies > 0);
        headed.retain(|&at| !is_of_a_price(at));
        let is_original = self.headings.is(at, &[Role::Original]);
        let could_be = |&beside: &usize| {
            let is_of_original = || {
                self.headings.is(beside, &[Role::OriginalCurrency, Role::Original]) || is_of_a_price(beside)
            };
            self.profiles.get(beside).is_some_and(Profile::has_currencies) && is_of_original() == is_original
        };
        let (after, before) = (Some(at + 1).filter(could_be), at.checked_sub(1).filter(could_be));
        let of_account = headed
            .iter()
            .copied()
            .find(|&at| self.headings.has_word(at, &["account", "billing", "settlement"]));
        match self.said(Column::Currency) {
            _ if is_original => {
                after.or(before).or(self.headed(&[Role::OriginalCurrency], Profile::has_currencies).pop())
            }
            Some(said) => said,
            None if self.headings.currency(at).is_some() => None,
            None if self.headings.is(at, &[Role::Billed]) => of_account.or(after),
            None => after
                .or(before)
                .or(headed.first().copied())
                .or(self.unknown(Profile::has_currencies).first().copied()),
        }
    }
}

fn date_columns(headings: &Headings, width: usize, lines: &[Line], said: Option<usize>) -> Vec<usize> {
    let count = |at: usize, is: fn(&str) -> bool| lines.iter().filter(|line| is(line.cell(at))).count();
    let mut headed = headings.all(&[Role::Date, Role::ValueDate]);
    headed.retain(|&at| count(at, Dates::could_be_date) > 0 || (lines.is_empty() && said.is_none()));
    let by_cells = (0..width)
        .rev()
        .max_by_key(|&at| count(at, Dates::is_date))
        .filter(|&at| count(at, Dates::is_date) > 0);
    let mut dates: Vec<_> =
        said.into_iter().chain(headed.into_iter().filter(|&at| Some(at) != said)).collect();
    dates.extend(by_cells.filter(|_| dates.is_empty()));
    dates
}
