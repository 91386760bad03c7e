//! A paper's total, and whether its own arithmetic bears that out.

use super::figures::{Figure, Label};

/// Each of these may or may not be part of a sum, so the work doubles with each.
const MOST_ADJUSTMENTS: usize = 6;
const MOST_AFTER_TOTAL: usize = 6;

pub struct Total {
    pub hundredths: i64,
    /// Why it is right, or why it is in doubt.
    pub reason: &'static str,
    pub is_proven: bool,
    /// Whether the paper shows that it was handed over.
    pub is_paid: bool,
    /// What else it could be.
    pub others: Vec<i64>,
}

pub fn total(figures: &[Figure]) -> Option<Total> {
    let with = |label| figures.iter().filter(move |own| own.label == label);
    let of = |label| with(label).map(|own| own.hundredths).filter(|&amount| amount > 0).collect::<Vec<_>>();
    let (totals, change) = (of(Label::Total), with(Label::Change).next());
    let tendered = with(Label::Paid).filter(|paid| change.is_none_or(|change| paid.row <= change.row + 1));
    let paid: Vec<_> = tendered
        .map(|paid| paid.hundredths - change.map_or(0, |own| own.hundredths))
        .filter(|&net| net > 0)
        .collect();
    let split = (paid.len() > 1)
        .then(|| of(Label::Paid).iter().sum::<i64>() - change.map_or(0, |own| own.hundredths));
    let by_payment = paid.iter().copied().chain(split).find(|net| totals.contains(net));
    let by_change = paid.iter().copied().find(|&net| change.is_some() && adds_up(net, figures));
    let stated =
        by_payment.or(by_change).or(totals.last().or(paid.last()).copied()).or(of(Label::Subtotal).pop())?;
    let settled = by_payment.or(by_change).is_some();
    let changed = changed_later(stated, figures).filter(|_| !(settled && change.is_some()));
    // A later total has the last word, and so has a payment.
    let is_stated = |amount: &i64| totals.last() == Some(amount) || (paid.contains(amount) && !settled);
    let hundredths = changed.filter(is_stated).unwrap_or(stated);
    let mut others: Vec<_> =
        changed.iter().chain(&paid).chain(&totals).copied().filter(|&other| other != hundredths).collect();
    others.dedup();
    let last_row = with(Label::Total).chain(with(Label::Paid)).map(|own| own.row).max();
    let later_tip =
        with(Label::Extra).find(|tip| tip.hundredths > 0 && last_row.is_some_and(|row| tip.row == row + 1));
    others.extend(later_tip.map(|tip| hundredths + tip.hundredths));
    let (is_proven, reason) = match () {
        _ if later_tip.is_some() => (false, "A tip may follow the total."),
        _ if hundredths > stated => (true, "It is the total, with the tip that follows it."),
        _ if changed.is_some() => (false, "A figure after the total may change what there is to pay."),
        _ if settled => (true, "The total is what was paid, less any change."),
        _ if paid.is_empty() && !totals.is_empty() && adds_up(hundredths, figures) => {
            (true, "The total is what the paper's own figures add up to.")
        }
        _ => (false, "The paper's own figures do not prove this total."),
    };
    Some(Total {
        hundredths,
        reason,
        is_proven,
        is_paid: settled || change.is_some() || paid.contains(&hundredths),
        others,
    })
}

/// What a tip, a deposit or an old balance makes of `total`, if the paper goes on to state that.
fn changed_later(total: i64, figures: &[Figure]) -> Option<i64> {
    let counts = |own: &&Figure| {
        own.hundredths > 0 && matches!(own.label, Label::Line | Label::Paid | Label::Extra | Label::Total)
    };
    let at = figures.iter().position(|own| own.hundredths == total && own.label == Label::Total)?;
    let is_result = |result: &&Figure| {
        let mut changes = figures
            .iter()
            .filter(counts)
            .filter(|by| by.row < result.row && (by.row > figures[at].row || result.hundredths > total));
        changes.any(|by| {
            (total - result.hundredths).abs() == by.hundredths
                && !(by.label == Label::Paid && result.label == Label::Paid)
        })
    };
    figures[at + 1..]
        .iter()
        .take(MOST_AFTER_TOTAL)
        .filter(counts)
        .find(is_result)
        .map(|result| result.hundredths)
}

/// All that the taxes and the like could add to the lines, since each may be in the prices already.
pub fn additions(figures: &[Figure]) -> Vec<i64> {
    let mut changes = vec![0];
    let adjustments = figures.iter().filter(|own| own.hundredths > 0).filter_map(|own| match own.label {
        Label::Tax | Label::Extra => Some(vec![own.hundredths]),
        Label::Discount => Some(vec![-own.hundredths]),
        Label::Rounding => Some(vec![own.hundredths, -own.hundredths]),
        _ => None,
    });
    for ways in adjustments.take(MOST_ADJUSTMENTS) {
        changes.extend(changes.clone().iter().flat_map(|sum| ways.iter().map(move |way| sum + way)));
    }
    changes
}

/// Whether a subtotal, an earlier total or the last lines come to `total`, with some of the taxes and the like.
fn adds_up(total: i64, figures: &[Figure]) -> bool {
    let changes = additions(figures);
    let lines = figures.iter().take_while(|own| !matches!(own.label, Label::Total | Label::Subtotal));
    let lines: Vec<_> = lines.filter(|own| own.label == Label::Line).collect();
    let sums = lines.iter().rev().scan(0, |sum, line| {
        *sum += line.hundredths;
        Some(*sum)
    });
    let stated = figures
        .iter()
        .filter(|own| own.label == Label::Subtotal || (own.label == Label::Total && own.hundredths != total));
    sums.chain(stated.map(|own| own.hundredths)).any(|sum| sum > 0 && changes.contains(&(total - sum)))
}
