//! No text may panic the interpreter, or give a span that does not lie on character boundaries.

#![no_main]

use std::sync::LazyLock;

use qilife_domain::{Direction, KnownAction, KnownDebt, Locale, Money};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Ledger, interpret, lessons};
use qilife_measure::{context, people};

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let mut known = people(1000);
    let money = Money::new(3500, Locale::default().currency()).ok();
    let (person, title) = ("Sam Ortiz".to_owned(), "lunch".to_owned());
    known.debts.push(KnownDebt { person, direction: Direction::IOwe, money, thing: None, title });
    known.actions.push(KnownAction { title: "call the dentist".to_owned(), ..KnownAction::default() });
    known.threads.push("Kitchen".to_owned());
    Ledger::new(known)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let locale = ["en-US", "en-GB", "de-DE"][text.len() % 3].parse().unwrap_or_default();
    let context = context(&locale, &LEDGER);
    let reading = interpret(text, &context);
    assert_eq!(reading.items.is_empty(), text.trim().is_empty());

    let of_values =
        reading.items.iter().flat_map(|item| item.evidence.values()).filter_map(|evidence| evidence.span);
    let of_items = reading.items.iter().filter_map(|item| item.span);
    for span in of_values.chain(of_items).chain(reading.mentions.iter().map(|mention| mention.span)) {
        assert!(text.get(span.start..span.end).is_some(), "{span:?}");
    }
    if let [proposed, saved, ..] = &reading.items[..] {
        lessons(text, proposed, saved);
    }
    field::when(text, &context, Lean::Ahead);
    field::money(text, &context);
});
