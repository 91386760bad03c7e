//! The fields of accounts, budgets and categories.

use chrono::NaiveDate;
use qilife_domain::{CategoryPart, Edit, Money, one_line, same_name};
use qilife_interpret::field::{self, Lean};

use super::form::{Form, spelled_as};
use crate::Result;

/// Of one purchase.
const MOST_PARTS: usize = 50;

impl Form<'_> {
    pub(super) fn category(&self, name: &str) -> String {
        let known =
            self.categories.iter().map(String::as_str).chain(qilife_interpret::CATEGORIES.iter().copied());
        self.known.categories.current(&spelled_as(name, known)).to_owned()
    }

    /// By its name, an alias or its digits. Any other name is a new account's.
    pub(super) fn account(&self) -> Option<String> {
        let (typed, accounts) = (one_line(self.text()?), &self.known.accounts);
        let by_name = accounts.iter().find(|own| same_name(&own.name, &typed));
        let found = by_name.or(accounts.iter().find(|own| {
            own.names().any(|name| same_name(name, &typed)) || own.digits.as_ref() == Some(&typed)
        }));
        Some(found.map_or(typed, |own| own.name.clone()))
    }

    pub(super) fn digits(&self) -> Result<Option<String>> {
        self.optional("the last 3 to 10 digits of its number", |text| {
            let digits = text.trim_start_matches(['x', 'X', '*', '.', '…', ' ']).replace(' ', "");
            Some(digits).filter(|digits| {
                (3..=10).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit())
            })
        })
    }

    pub(super) fn opening(&self) -> Result<Edit> {
        let (money, is_owed) = self.signed()?;
        Ok(Edit::Opening(money.unwrap_or(Money::clamped(0, self.context.currency)), is_owed))
    }

    /// `2026-03`, `March` or any day of it.
    pub(super) fn month(&self) -> Result<Option<NaiveDate>> {
        let first = |text: &str| {
            let plain = NaiveDate::parse_from_str(&format!("{text}-1"), "%Y-%m-%d").ok();
            let by_name = || {
                let month = text.parse::<chrono::Month>().ok()?.number_from_month();
                NaiveDate::from_ymd_opt(chrono::Datelike::year(&self.context.now), month, 1)
            };
            let day = |text: &str| field::when(text, &self.context, Lean::Back)?.date;
            plain.or_else(by_name).or_else(|| day(&format!("1 {text}"))).or_else(|| day(text))
        };
        self.optional("a month, such as 2026-03", first)
    }

    /// `Household 12.50, Gifts 20`. The rest stays in its own category and, if there is none, the first part's is that.
    pub(super) fn category_parts(&self) -> Result<Vec<Edit>> {
        let (text, mut parts) = (self.text().unwrap_or_default(), Vec::new());
        let is_digit =
            |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
        let is_between = |at: usize, letter| {
            matches!(letter, ';' | '\n')
                || (letter == ',' && !(is_digit(at.checked_sub(1)) && is_digit(Some(at + 1))))
        };
        let lines: String = text
            .char_indices()
            .map(|(at, letter)| if is_between(at, letter) { '\n' } else { letter })
            .collect();
        for entry in lines.lines().map(str::trim).filter(|entry| !entry.is_empty()) {
            let ends = entry
                .match_indices([' ', '=', ':'])
                .map(|(at, _)| (entry[..at].trim_end_matches([' ', ':']), entry[at + 1..].trim()));
            let found = ends
                .filter_map(|(name, figure)| Some((name, field::money(figure, &self.context)?)))
                .find(|(name, money)| !name.is_empty() && money.minor() > 0);
            let expected = "categories with amounts, such as “Household 12.50, Gifts 20”";
            let (name, money) =
                found.filter(|_| parts.len() < MOST_PARTS).ok_or_else(|| self.unreadable(expected))?;
            parts.push(CategoryPart { category: self.category(name), money });
        }
        let sum =
            |parts: &[CategoryPart]| parts.iter().map(|part| i128::from(part.money.minor())).sum::<i128>();
        let is_whole = !parts.is_empty()
            && self.item.money.is_some_and(|total| {
                sum(&parts) == total.minor().into() && parts[0].money.currency() == total.currency()
            });
        let own = is_whole.then(|| Edit::Category(Some(parts.remove(0).category)));
        Ok(own.into_iter().chain([Edit::Parts(parts)]).collect())
    }
}
