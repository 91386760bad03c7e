//! What a receipt says was bought, for splitting it by item.

use qilife_domain::{Money, TextRow};

use super::figures::{self, Figure, Label};
use super::item::{in_currency, of_paper};
use super::total::additions;
use super::words::Words;
use crate::Context;

/// Far more than a week's shopping.
const MOST_LINES: usize = 300;

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub title: String,
    /// Less its own discount.
    pub money: Money,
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
    let money = |hundredths: i64| in_currency(hundredths.abs(), total.currency());
    let minor = |hundredths: i64| money(hundredths).map_or(0, |own| own.minor() * hundredths.signum());
    let above = figures.iter().take_while(|own| !matches!(own.label, Label::Total | Label::Subtotal));
    let above = &figures[..above.take(MOST_LINES).count()];
    let last = above.iter().rposition(|own| own.label == Label::Line).map_or(0, |at| at + 1);
    // A heading may hold figures, and the last lines may sound like a tax or a payment: `Birthday card`.
    let adds_up = |end: usize| {
        let additions = additions(&figures[end..]);
        let is_whole = |&start: &usize| {
            let sum: i64 = above[start..end].iter().map(signed).sum();
            sum > 0 && additions.iter().any(|more| minor(sum + more) == total.minor())
        };
        (0..end).find(is_whole).map(|start| start..end)
    };
    let own = (last..=above.len()).find_map(adds_up).unwrap_or(0..last);
    let mut all = Vec::<(String, i64)>::new();
    for figure in &above[own.clone()] {
        match all.last_mut().filter(|(_, sum)| signed(figure) < 0 && sum + signed(figure) >= 0) {
            Some((_, sum)) => *sum += signed(figure),
            None => all.push((title(rows, figure.row, &figures), signed(figure))),
        }
    }
    // A discount that is more than the line above it is on all of them.
    let on_all: i64 = all.iter().map(|&(_, sum)| sum.min(0)).sum();
    let line = |(title, sum): (String, i64)| Some(Line { title, money: money(sum).filter(|_| sum > 0)? });
    Some(Lines {
        total,
        all: all.into_iter().filter_map(line).collect(),
        additions: additions(&figures[own.end..]).into_iter().map(|more| minor(more + on_all)).collect(),
    })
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
        Some(words.join(" ").trim_end_matches(is_price).trim_end().to_owned()).filter(|own| !own.is_empty())
    };
    let is_free = |at: &usize| figures.iter().all(|own| own.row != *at);
    let own = words(row)
        .filter(|own| own.len() > 2 && (Words::of(own).says_something() || !own.contains(char::is_numeric)));
    let beside = || [row.checked_sub(1), Some(row + 1)].into_iter().flatten().filter(is_free).find_map(words);
    own.or_else(beside).unwrap_or_else(|| rows[row].text.replace('\t', " "))
}
