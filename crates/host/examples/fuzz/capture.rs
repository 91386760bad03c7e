//! The interpreter. Every span must lie on character boundaries.

use std::sync::LazyLock;

use chrono::DateTime;
use qilife_domain::{Direction, Known, KnownAction, KnownDebt, KnownPerson, Locale, Money};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Context, Ledger, interpret, lessons};

pub static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let person =
        |name: &str| KnownPerson { name: name.into(), groups: vec!["flat".into()], ..Default::default() };
    let money = Money::new(3500, Locale::default().currency()).ok();
    let (direction, title) = (Direction::IOwe, "lunch".into());
    Ledger::new(Known {
        people: ["Sam Ortiz", "Sam Varley", "Ana", "Raj Menon", "Zoë", "Will", "May Tamura"]
            .map(person)
            .into(),
        debts: vec![KnownDebt { id: None, person: "Sam Ortiz".into(), direction, money, thing: None, title }],
        actions: vec![KnownAction { title: "call the dentist".into(), ..KnownAction::default() }],
        threads: vec!["Kitchen".into()],
        ..Known::default()
    })
});

pub fn read(text: &str, locale: &Locale) {
    let now = DateTime::from_timestamp(crate::A_TUESDAY, 0).unwrap_or_default().naive_utc();
    let context = Context::new(
        qilife_domain::in_zone(now, chrono_tz::Europe::London),
        locale,
        locale.currency(),
        &LEDGER,
    );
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
}
