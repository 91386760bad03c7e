//! The interpreter. Every span must lie on character boundaries.

use std::sync::LazyLock;

use chrono::DateTime;
use qilife_domain::{
    Attachment, Direction, FileText, Known, KnownAction, KnownDebt, KnownPerson, Locale, Money, Place,
    TextRow,
};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Context, Ledger, interpret, lessons, lines_of, marks_of, with_files};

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

fn context(locale: &Locale) -> Context<'_> {
    let now = DateTime::from_timestamp(crate::A_TUESDAY, 0).unwrap_or_default().naive_utc();
    Context::new(qilife_domain::in_zone(now, chrono_tz::Europe::London), locale, locale.currency(), &LEDGER)
}

/// The text as the rows of a receipt.
pub fn read_paper(text: &str, locale: &Locale) {
    let (context, place) = (context(locale), Place::new(0, [[0.0; 2], [1.0, 0.0]], 0.1, 1.0));
    let row = |text: &str| TextRow { text: text.into(), is_faint: false, places: vec![place; 3] };
    let rows: Vec<_> = text.lines().map(row).collect();
    marks_of(&rows, &context);
    assert!(
        lines_of(&rows, &context).iter().flat_map(|lines| &lines.all).all(|line| !line.title.contains('\t'))
    );
    let file =
        Attachment { name: "a.jpg".into(), size: 1, sha256: String::new(), read: Some(FileText::Rows(rows)) };
    assert!(!with_files("a.jpg", None, &[file], &context).items.is_empty());
}

pub fn read(text: &str, locale: &Locale) {
    let context = context(locale);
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
