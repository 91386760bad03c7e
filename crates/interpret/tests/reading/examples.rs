//! The examples in `training/`. One line in 25 is never trained on, so the tagger is judged on those.

use std::fs;

use qilife_domain::{Item, ItemKind, Known, Reading};
use qilife_interpret::{BadMarkup, Example, interpret, interpret_example};

use crate::with_context;

const HELD_BACK: usize = 25;

/// Each with its place among the lines of its file, from 1.
pub fn examples() -> Vec<(usize, Example)> {
    let folder =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../training/examples")).expect("the examples");
    let mut paths: Vec<_> = folder.map(|file| file.expect("a file").path()).collect();
    paths.sort();
    let in_file = |path| {
        let lines = fs::read_to_string(&path).expect("text");
        let parse = |(line, place): (&str, _)| {
            (place, line.parse().unwrap_or_else(|fault| panic!("{path:?}, line {place}: {fault}")))
        };
        lines.lines().zip(1..).map(parse).collect::<Vec<_>>()
    };
    paths.into_iter().flat_map(in_file).collect()
}

/// Its records, without their wording and filing.
pub fn records(reading: &Reading) -> Vec<String> {
    let own = reading.items.iter().filter(|item| !matches!(item.kind, ItemKind::Person | ItemKind::Thread));
    let record = |item: &Item| {
        let people = (item.kind.is_debt() || item.kind == ItemKind::Bill)
            .then(|| item.people.iter().collect::<std::collections::BTreeSet<_>>());
        let shares = item.amounts().map(|mut all| (all.paid.sort(), all.shares.sort(), all).2);
        format!(
            "{:?}",
            (
                item.kind,
                item.direction,
                item.money,
                item.date,
                item.time,
                &item.rrule,
                item.waiting,
                &item.from,
                people,
                shares
            )
        )
    };
    own.map(record).collect()
}

#[test]
fn a_fault_in_the_markup_is_named() {
    let fault = |line: &str| line.parse::<Example>().err();
    assert_eq!(fault("[spend lunch]"), Some(BadMarkup::Unknown("spend".into())));
    assert_eq!(fault("[todo call {who mum]}"), Some(BadMarkup::OutOfPlace(']')));
    assert_eq!(fault("[todo call"), Some(BadMarkup::Open));
}

/// The examples are harder than everyday text, and a slip in their marks counts against the tagger.
#[test]
fn the_tagger_is_right_and_as_sure_as_it_should_be_on_examples_that_it_has_not_seen() {
    let held_back = examples().into_iter().filter(|(place, _)| place % HELD_BACK == 0);
    // For each reading that its marks make clear: how sure the tagger is, and whether it is right.
    let judge = |(_, example): (_, Example)| {
        with_context("en-GB", Known::default(), |context| {
            let (marked, tagged) = (interpret_example(&example, context), interpret(&example.text, context));
            let doubts = tagged.items.iter().filter(|item| !item.kind.is_named()).flat_map(Item::judged);
            let least = doubts
                .filter(|(field, _)| !matches!(field, qilife_domain::Field::Title))
                .map(|(_, own)| own.percent())
                .min();
            let is_sure = tagged.items.iter().all(Item::is_complete);
            let kind = tagged
                .items
                .iter()
                .filter(|item| !item.kind.is_named())
                .map(|item| item.evidence[&qilife_domain::Field::Kind].confidence.percent())
                .min();
            let percent = if is_sure { kind } else { least.min(Some(84)) };
            marked
                .items
                .iter()
                .all(Item::is_complete)
                .then(|| (percent.unwrap_or(0), records(&marked) == records(&tagged)))
        })
    };
    let judged: Vec<_> = held_back.filter_map(judge).collect();
    let share = |sure: std::ops::RangeInclusive<u8>, is_right: bool| {
        judged.iter().filter(|&&(percent, own)| sure.contains(&percent) && own == is_right).count() as f64
    };
    for sure in [99..=100, 95..=98, 85..=94, 0..=84] {
        let (right, wrong) = (share(sure.clone(), true), share(sure.clone(), false));
        println!(
            "confidence {sure:?}: {} readings, {:.1}% right",
            right + wrong,
            100.0 * right / (right + wrong)
        );
    }
    let (first_key, sure_and_wrong) = (share(85..=100, true), share(85..=100, false));
    let [first_key, sure_and_wrong] =
        [first_key, sure_and_wrong].map(|count| 100.0 * count / judged.len() as f64);
    println!("first key {first_key:.1}, sure and wrong {sure_and_wrong:.1}, of {}", judged.len());
    assert!(judged.len() > 900 && first_key >= 78.0 && sure_and_wrong <= 4.5);
}
