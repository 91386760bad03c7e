//! What a receipt says was bought, for splitting it by item.

use qilife_domain::{Money, TextRow};

use super::figures::{self, Figure, Label};
use super::item::{in_currency, of_paper};
use super::total::additions;
use super::words::{Word, Words};
use crate::Context;

/// Far more than a week's shopping.
const MOST_LINES: usize = 300;
const MOST_IN_HEADING: usize = 5;
const MOST_SECTIONS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub title: String,
    /// In minor units, and less its own discount. A discount that may be on several lines is a line below zero.
    pub minor: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lines {
    pub total: Money,
    pub all: Vec<Line>,
    /// In minor units, each sum that the paper's taxes, tips and discounts could add to the lines.
    pub additions: Vec<i64>,
}

/// Nothing when the paper states no total.
pub fn lines_of(rows: &[TextRow], context: &Context) -> Option<Lines> {
    let (total, figures) = (of_paper(rows, context)?.money?, figures::figures(rows, context));
    let minor = |hundredths: i64| {
        in_currency(hundredths.abs(), total.currency()).map_or(0, |own| own.minor() * hundredths.signum())
    };
    let words = |figure: &Figure| Words::of(&rows[figure.row].text);
    let figures = Vec::from_iter(
        figures.into_iter().filter(|own| own.label == Label::Total || !is_remark(&rows[own.row].text)),
    );
    // `Birthday card`, `Tri tip` and `Room service` only sound like a payment or an extra.
    let is_bought = |own: &Figure| {
        own.label == Label::Line || (own.label == Label::Extra && !words(own).is_just(Word::Extra))
    };
    let is_sum = |own: &Figure| {
        matches!(own.label, Label::Total | Label::Subtotal)
            || (own.label == Label::Paid && minor(own.hundredths) == total.minor())
    };
    let bought =
        |start: usize, end: usize| figures[start..end].iter().filter(|own| own.label != Label::Subtotal);
    let ends = Vec::from_iter((0..figures.len().min(MOST_LINES)).filter(|&at| is_sum(&figures[at])));
    let ends = if ends.is_empty() { vec![figures.len().min(MOST_LINES)] } else { ends };
    let after_last = |sum_at: usize| {
        let is_item = |own: &Figure| {
            is_bought(own)
                || (own.label == Label::Total
                    && own.hundredths != figures.get(sum_at).map_or(0, |sum| sum.hundredths))
        };
        figures[..sum_at].iter().rposition(is_item).map_or(0, |at| at + 1)
    };
    // A heading may hold figures too, so the lines may start later.
    let adds_up = |end: usize| {
        let additions = additions(&figures[end..]);
        let is_whole = |&start: &usize| {
            let sum: i64 = bought(start, end).map(signed).sum();
            // Or the total itself would pass for the only line.
            let has_item = bought(start, end).any(|own| is_bought(own) && !words(own).has(Word::Total));
            has_item && sum > 0 && additions.iter().any(|more| minor(sum + more) == total.minor())
        };
        (0..end.min(MOST_IN_HEADING)).find(is_whole).map(|start| (start, end))
    };
    // The first sum may be that of a section, or an item such as `Colgate Total`.
    let up_to = |&sum_at: &usize| {
        // A discount under the last line may be on that line alone, so the owner says whose it is.
        let first = after_last(sum_at);
        let discounts = figures[first..sum_at].iter().take_while(|own| own.label == Label::Discount).count();
        [first + discounts].into_iter().chain(first..=sum_at).find_map(adds_up)
    };
    let (start, end) = ends.iter().take(MOST_SECTIONS).find_map(up_to).unwrap_or((0, after_last(ends[0])));

    let (own, mut all) = (Vec::from_iter(bought(start, end)), Vec::<Line>::new());
    for (at, figure) in own.iter().enumerate() {
        let price = minor(signed(figure));
        // A discount among the lines is on the one above it. After the last line, it may be on all of them.
        let is_of_one = price < 0
            && !words(figure).has(Word::Together)
            && own[at..].iter().any(|later| signed(later) > 0);
        match all
            .last_mut()
            .filter(|above| above.minor + price == 0 || (is_of_one && above.minor + price > 0))
        {
            Some(above) => {
                above.title +=
                    &format!(", less {}", Money::signed_decimal((-price).into(), total.currency()));
                above.minor += price;
            }
            None if price == 0 => {}
            None => all.push(Line { title: title(rows, figure.row, &figures), minor: price }),
        }
    }
    Some(Lines { total, all, additions: additions(&figures[end..]).into_iter().map(minor).collect() })
}

/// A running total, an old price, or the price of one under the line for several: `2 x 1,49`.
fn is_remark(text: &str) -> bool {
    let is_figure = |word: &&str| word.contains(|own: char| own.is_ascii_digit());
    let words = Vec::from_iter(text.split_whitespace());
    let before_last =
        words.iter().rposition(is_figure).map_or(&[][..], |at| &words[at.saturating_sub(2)..at]);
    let is_times = |word: &&str| ["x", "X", "×", "@", "à"].contains(word);
    // A currency's mark may stand between, but no name.
    let is_of_one = before_last.iter().any(is_times) && before_last.last().is_some_and(|word| word.len() < 3);
    Words::of(text).has(Word::Remark) || (is_of_one && !text.contains('\t'))
}

fn signed(figure: &Figure) -> i64 {
    if figure.is_negative || figure.label == Label::Discount { -figure.hundredths } else { figure.hundredths }
}

/// The row's words or, where it has only a code and a count, those of the row above or below.
fn title(rows: &[TextRow], row: usize, figures: &[Figure]) -> String {
    let words = |at: usize| {
        let is_word = |word: &&str| word.contains(char::is_alphabetic) || word.len() < 3;
        let text = rows.get(at)?.text.as_str();
        let is_price = |letter: char| letter.is_ascii_digit() || ".,$€£₹¥".contains(letter);
        let cells =
            text.split('\t').filter(|cell| cell.chars().filter(|own| own.is_alphabetic()).count() > 2);
        let words: Vec<_> = cells.flat_map(str::split_whitespace).filter(is_word).collect();
        Some(words.join(" ").trim_end_matches(is_price).trim_end().trim_end_matches(" x").to_owned())
            .filter(|own| !own.is_empty())
    };
    let is_free = |at: &usize| figures.iter().all(|own| own.row != *at);
    let own = words(row)
        .filter(|own| own.len() > 2 && (Words::of(own).says_something() || !own.contains(char::is_numeric)));
    let beside = || [row.checked_sub(1), Some(row + 1)].into_iter().flatten().filter(is_free).find_map(words);
    own.or_else(beside).or_else(|| words(row)).unwrap_or_else(|| rows[row].text.replace('\t', " "))
}
