//! The amounts on a paper, and what the words beside each say that it is.

use std::ops::Range;

use qilife_domain::{Currency, TextRow};

use super::words::{Word, Words};
use crate::{Context, field};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Total,
    Subtotal,
    Tax,
    Extra,
    Discount,
    Rounding,
    Paid,
    Change,
    /// Something that was bought, most likely.
    Line,
    /// A count, or a row of the table of taxes.
    Aside,
}

/// The last amount of a row.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub row: usize,
    pub label: Label,
    /// Without its sign, which printers put on either side or leave out.
    pub hundredths: i64,
    pub is_negative: bool,
    pub currency: Option<Currency>,
}

struct Amount<'a> {
    hundredths: i64,
    has_cents: bool,
    before: &'a str,
    after: &'a str,
}

/// A whole number is money beside a currency, or on a paper that has no cents at all.
fn money_test(rows: &[TextRow], context: &Context) -> impl Fn(&Amount) -> bool {
    let has_cents = rows.iter().any(|row| amounts(&row.text).any(|own| own.has_cents));
    move |own| own.has_cents || own.currency(context).is_some() || !has_cents
}

/// Every amount, with its row, its bytes in that row, and its hundredths.
pub fn all(rows: &[TextRow], context: &Context) -> Vec<(usize, Range<usize>, i64)> {
    let (is_money, mut all) = (money_test(rows, context), Vec::new());
    for (row, TextRow { text, .. }) in rows.iter().enumerate() {
        let placed = |own: Amount| (row, own.before.len()..text.len() - own.after.len(), own.hundredths);
        all.extend(amounts(text).filter(&is_money).map(placed));
    }
    all
}

pub fn figures(rows: &[TextRow], context: &Context) -> Vec<Figure> {
    let is_money = money_test(rows, context);
    let (mut figures, mut is_summary, mut above) = (Vec::new(), false, None);
    for (row, TextRow { text, .. }) in rows.iter().enumerate() {
        let words = Words::of(text);
        let all: Vec<_> = amounts(text).filter(&is_money).collect();
        is_summary |= words.has(Word::Summary) && words.has(Word::Tax);
        // On a crooked page, a figure may stand a row below its label.
        let label = match (label(&words), above.take()) {
            (Label::Line, Some(label)) if !words.says_something() && all.len() == 1 => label,
            (label, _) => label,
        };
        let Some(last) = all.last() else {
            above = Some(label);
            continue;
        };
        let is_of_taxes = is_summary && (all.len() > 1 || label == Label::Line);
        figures.push(Figure {
            row,
            label: if is_of_taxes { Label::Aside } else { label },
            hundredths: last.hundredths,
            is_negative: last.is_negative(),
            currency: last.currency(context),
        });
    }
    figures
}

fn label(words: &Words) -> Label {
    let is_total = words.has(Word::Total);
    match () {
        _ if words.has(Word::Change) => Label::Change,
        _ if words.has(Word::Subtotal) || is_total && words.has(Word::Excluding) => Label::Subtotal,
        _ if is_total
            && (words.has(Word::Including) || words.has(Word::Rounding))
            && !words.names_included_tax() =>
        {
            Label::Total
        }
        _ if words.has(Word::Rounding) => Label::Rounding,
        _ if words.has(Word::Count) && is_total && words.has(Word::Tax) => Label::Aside,
        _ if words.has(Word::Tax) => Label::Tax,
        _ if words.has(Word::Discount) => Label::Discount,
        _ if words.has(Word::Count) && is_total => Label::Subtotal,
        _ if words.has(Word::Paid) && !words.has(Word::Due) => Label::Paid,
        _ if is_total => Label::Total,
        _ if words.has(Word::Extra) => Label::Extra,
        _ => Label::Line,
    }
}

/// The one that most amounts have. A word in capitals counts only beside a total, since it may be a tax's code.
pub fn currency(rows: &[TextRow], figures: &[Figure], context: &Context) -> Option<Currency> {
    let mut all = Vec::new();
    for figure in figures {
        let (text, is_main) =
            (&rows[figure.row].text, !matches!(figure.label, Label::Line | Label::Aside | Label::Tax));
        let has_sign = |own: &Amount| {
            is_main
                || own.before.ends_with(|last: char| !last.is_whitespace())
                || text.contains(['$', '€', '£', '₹', '¥'])
        };
        all.extend(amounts(text).filter(has_sign).filter_map(|own| own.currency(context)));
    }
    // A column may be headed `Amount (EUR)`.
    let bracketed = rows
        .iter()
        .flat_map(|row| row.text.split('(').skip(1))
        .filter_map(|rest| Some(rest.split_once(')')?.0));
    all.extend(bracketed.filter(|mark| mark.chars().count() > 1).filter_map(|mark| named(mark, context)));
    all.iter().copied().max_by_key(|own| all.iter().filter(|other| *other == own).count())
}

impl Amount<'_> {
    /// `-£35.00` or `35.00-`.
    fn is_negative(&self) -> bool {
        let before = self.before.trim_end_matches(['$', '€', '£', '₹', '¥']);
        (before.ends_with(['-', '−']) && !before.ends_with("--")) || ["-", "CR"].contains(&self.after.trim())
    }

    fn currency(&self, context: &Context) -> Option<Currency> {
        let is_gap =
            |letter: char| letter.is_whitespace() || letter.is_ascii_digit() || ":()-".contains(letter);
        let before = self.before.trim_end_matches([' ', '\t', ':', '.', '-', ')']).rsplit(is_gap).next();
        let after =
            self.after.trim_start().split(is_gap).next().filter(|mark| mark.len() == 3 || !mark.is_ascii());
        [before, after].into_iter().flatten().find_map(|mark| named(mark, context))
    }
}

fn named(mark: &str, context: &Context) -> Option<Currency> {
    let is_mark = (1..=3).contains(&mark.chars().count())
        && !mark.contains(|letter: char| letter.is_ascii_digit() || ".,".contains(letter))
        && (mark.len() > 1 || mark == "$")
        && (mark.len() < 3 || !mark.contains(char::is_lowercase));
    is_mark.then(|| field::money(&format!("{mark} 1"), context))?.map(|money| money.currency())
}

/// `1,234.50`, `1.234,50` and `1939`, but no date, time, percentage or long number.
fn amounts(text: &str) -> impl Iterator<Item = Amount<'_>> {
    let mut at = 0;
    let runs = std::iter::from_fn(move || {
        let start = at + text[at..].find(|letter: char| letter.is_ascii_digit())?;
        at = text[start..]
            .find(|letter: char| !letter.is_ascii_digit() && !".,'".contains(letter))
            .map_or(text.len(), |length| start + length);
        Some((&text[..start], text[start..at].trim_end_matches(['.', ',', '\'']), &text[at..]))
    });
    runs.filter_map(|(before, run, after)| {
        let groups: Vec<_> = run.split(['.', ',', '\'']).collect();
        let has_cents = groups.len() > 1 && groups.last()?.len() == 2;
        let whole = &groups[..groups.len() - usize::from(has_cents)];
        let is_grouped = whole[1..].iter().all(|group| {
            group.len() == 3 || (group.len() == 2 && whole.last().is_some_and(|last| last.len() == 3))
        });
        let is_part = before.ends_with(['/', '#'])
            || after.starts_with(['/', ':'])
            || after.trim_start_matches(' ').starts_with('%');
        let digits: i64 = Some(groups.concat())
            .filter(|digits| digits.len() < 11 && is_grouped && !is_part)?
            .parse()
            .ok()?;
        Some(Amount { hundredths: if has_cents { digits } else { digits * 100 }, has_cents, before, after })
    })
}
