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
    "+",
    "x",
    "%",
    "Ana",
    "flat",
    "milk",
    "eye test",
    "60/40",
    "#tag",
    "e\u{301}",
];

/// The names in the first column of the markup's tables, between two headings.
fn labels(from: &str, to: &str) -> Vec<&'static str> {
    let guide = include_str!("../../../../training/markup.md");
    let part = guide.split_once(from).and_then(|(_, rest)| rest.split_once(to)).expect("the headings").0;
    let cells = part.lines().filter_map(|line| line.strip_prefix("| `")?.split(" |").next());
    cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches('`')).collect()
}

fn marked_item() -> impl Strategy<Value = String> {
    let words = prop::collection::vec((prop::sample::select(PIECES), 0..5_u8), 1..3);
    let value = (prop::option::weighted(0.7, prop::sample::select(labels("## Roles", "## Close"))), words)
        .prop_map(|(role, words)| {
            let text: String =
                words.iter().flat_map(|&(piece, gap)| [piece, if gap == 0 { "" } else { " " }]).collect();
            role.map_or(text.clone(), |role| format!("{{{role} {text}}}"))
        });
    let kind = prop::option::weighted(0.8, prop::sample::select(labels("## Kinds", "## Roles")));
    (kind, prop::collection::vec(value, 1..7)).prop_map(|(kind, values)| {
        kind.map_or(values.concat(), |kind| format!("[{kind} {}]", values.concat()))
    })
}

/// What holds for any text at all.
fn assert_sound(marked: &str) {
    let reading = crate::read_against(crate::manual::known(), marked);
    let text = &marked
        .parse::<qilife_interpret::Example>()
        .ok()
        .filter(|own| own.text != marked)
        .map_or(marked.into(), |own| own.text)[..];
    assert_eq!(reading.items.is_empty(), text.trim().is_empty(), "{marked:?}");
    for mention in &reading.mentions {
        assert_eq!(text.get(mention.span.start..mention.span.end), Some(mention.text.as_str()));
    }
    assert!(reading.mentions.is_sorted_by(|a, b| a.span.end <= b.span.start), "{marked:?}");
    for item in &reading.items {
        assert!(!item.title.trim().is_empty() && item.span.is_some(), "{marked:?}");
        for evidence in item.evidence.values() {
            assert!(evidence.span.is_none_or(|span| text.get(span.start..span.end).is_some()), "{marked:?}");
            assert!(
                evidence.confidence < Confidence::CERTAIN && evidence.reason.ends_with('.'),
                "{marked:?}"
            );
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
            "{marked:?}"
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

    /// The tagger can say anything of any word, so the composer must hold up under any marks.
    #[test]
    fn any_marks_on_any_words_are_sound(items in prop::collection::vec(marked_item(), 1..4)) {
        assert_sound(&items.concat());
    }

    #[test]
    fn absurd_amounts_and_years_are_sound(number in "[1-9][0-9]{0,40}") {
        assert_sound(&format!("paid ${number} trillion in {number} decades; vet every {number} years from 1 May {number}"));
    }

    #[test]
    fn shares_leave_the_owner_an_equal_part_and_the_remainder(cents in 1..10_000_000_i64, others in 1..5_usize) {
        let names = ["Nina", "Omar", "Lena", "Raj"][..others].join("} and {sharer ");
        let reading = read(&format!("[bill paid {{sum ${}.{:02}}} for dinner, split with {{sharer {names}}}]", cents / 100, cents % 100));
        let amounts = reading.items[0].amounts().expect("a bill");
        prop_assert_eq!(amounts.shares.iter().map(|(_, minor)| minor).sum::<i64>(), cents);
        let each = cents / (others as i64 + 1);
        prop_assert_eq!(amounts.share_of(&qilife_domain::Party::Me), cents - each * others as i64);
    }
}
