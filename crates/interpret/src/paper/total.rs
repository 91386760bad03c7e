//! A paper's total, and whether its own arithmetic bears that out.

use super::figures::{Figure, Label};

/// Each of these may or may not be part of a sum, so the work doubles with each.
const MOST_ADJUSTMENTS: usize = 6;

pub struct Total {
    pub hundredths: i64,
    /// Why it is right, or why it is in doubt.
    pub reason: &'static str,
    pub is_proven: bool,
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
    let proven = |hundredths, reason| Some(Total { hundredths, reason, is_proven: true, others: Vec::new() });

    let has_later_tip =
        |net: i64| totals.last().is_some_and(|&last| of(Label::Extra).contains(&(last - net)));
    if let Some(&net) = paid.iter().find(|net| totals.contains(net) && !has_later_tip(**net)) {
        return proven(net, "The total is what was paid, less any change.");
    }
    if let Some(&net) = paid.iter().find(|&&net| change.is_some() && adds_up(net, figures)) {
        return proven(net, "What was paid, less the change, is what the lines add up to.");
    }
    let hundredths = totals.last().or(paid.last()).copied().or(of(Label::Subtotal).pop())?;
    let mut others: Vec<_> =
        paid.iter().chain(&totals).copied().filter(|&other| other != hundredths).collect();
    others.dedup();
    let is_gainsaid =
        (!paid.is_empty() && !paid.contains(&hundredths) && change.is_some()) || totals.is_empty();
    match adds_up(hundredths, figures) {
        true if !is_gainsaid => proven(hundredths, "The total is what the paper's own figures add up to."),
        _ => Some(Total {
            hundredths,
            reason: "The paper's own figures do not prove this total.",
            is_proven: false,
            others,
        }),
    }
}

/// Whether a subtotal, an earlier total or the last lines come to `total`, with some of the taxes and the like.
fn adds_up(total: i64, figures: &[Figure]) -> bool {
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
