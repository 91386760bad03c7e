use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use qilife_domain::{Confidence, Field, Readiness};

use crate::read;

const PIECES: &[&str] = &[
    "paid",
    "owes",
    "me",
    "Sam",
    "Zoë's",
    "back",
    "split",
    "with",
    "and",
    "every",
    "next",
    "in",
    "at",
    "on",
    "the",
    "of",
    "half",
    "fri",
    "feb",
    "31st",
    "9999",
    "years",
    "hours",
    "ago",
    "0",
    "3",
    "12.50",
    "1/2",
    "99999999999999999999",
    "million",
    "$",
    "€",
    "k",
    "pm",
    "until",
    "ways",
    "remind me to",
    "didn't",
    "#",
    "@",
    "\"",
    ",",
    ";",
    ".",
    ":",
    "-",
    "\n",
    "🙂",
    "日本",
    "e\u{301}",
];

/// What holds for any text at all.
fn assert_sound(text: &str) {
    let reading = read(text);
    assert_eq!(reading.items.is_empty(), text.trim().is_empty(), "{text:?}");
    for mention in &reading.mentions {
        assert_eq!(text.get(mention.span.start..mention.span.end), Some(mention.text.as_str()));
    }
    assert!(reading.mentions.is_sorted_by(|a, b| a.span.end <= b.span.start), "{text:?}");
    for item in &reading.items {
        assert!(!item.title.trim().is_empty() && item.span.is_some(), "{text:?}");
        for evidence in item.evidence.values() {
            assert!(evidence.span.is_none_or(|span| text.get(span.start..span.end).is_some()), "{text:?}");
            assert!(evidence.confidence < Confidence::CERTAIN && evidence.reason.ends_with('.'), "{text:?}");
        }
        let held = [
            (Field::Kind, true),
            (Field::Title, true),
            (Field::Direction, item.direction.is_some()),
            (Field::Amount, item.money.is_some()),
            (Field::People, !item.people.is_empty()),
            (Field::Date, item.date.is_some()),
            (Field::Time, item.time.is_some()),
            (Field::Rrule, item.rrule.is_some()),
        ];
        assert!(
            held.iter().all(|(field, is_held)| !is_held || item.evidence.contains_key(field)),
            "{text:?}"
        );
    }
}

#[test]
fn every_keystroke_of_a_capture_is_sound() {
    let text = "groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch";
    (0..=text.len()).for_each(|typed| assert_sound(&text[..typed]));
    assert_eq!(read(text).readiness(), Readiness::Complete);
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_unicode_is_sound(text in any::<String>()) {
        assert_sound(&text);
    }

    #[test]
    fn any_jumble_of_meaningful_words_is_sound(pieces in prop::collection::vec((prop::sample::select(PIECES), 0..5_u8), 1..14)) {
        assert_sound(&pieces.iter().flat_map(|&(piece, gap)| [piece, if gap == 0 { "" } else { " " }]).collect::<String>());
    }

    #[test]
    fn absurd_amounts_and_years_are_sound(number in "[1-9][0-9]{0,40}") {
        assert_sound(&format!("paid ${number} trillion in {number} decades; vet every {number} years from 1 May {number}"));
    }

    #[test]
    fn shares_leave_the_owner_an_equal_part_and_the_remainder(cents in 1..10_000_000_i64, others in 1..5_usize) {
        let names = ["Nina", "Omar", "Lena", "Raj"][..others].join(" and ");
        let reading = read(&format!("paid ${}.{:02} for dinner, split with {names}", cents / 100, cents % 100));
        let amounts = reading.items[0].amounts().expect("a bill");
        prop_assert_eq!(amounts.shares.iter().map(|(_, minor)| minor).sum::<i64>(), cents);
        let each = cents / (others as i64 + 1);
        prop_assert_eq!(amounts.share_of(&qilife_domain::Party::Me), cents - each * others as i64);
    }
}
