use qilife_domain::Known;
use qilife_interpret::field::{self, Lean};

use crate::{check, with_context};

#[test]
fn a_date_field_is_one_value_or_none() {
    let rows = [
        ("fri 3pm", "2026-03-13 15:00"),
        ("2026-03-13", "2026-03-13"),
        ("15:00", "15:00"),
        ("3", "15:00"),
        ("every tuesday", "2026-03-10 FREQ=WEEKLY;BYDAY=TU"),
        ("FREQ=DAILY", "FREQ=DAILY"),
        ("31 feb", "none"),
        ("friday maybe", "none"),
        ("", "none"),
    ];
    check(&rows, |text| {
        let Some(typed) =
            with_context("en-US", Known::default(), |context| field::when(text, context, Lean::Ahead))
        else {
            return "none".to_owned();
        };
        let parts = [
            typed.date.map(|date| date.to_string()),
            typed.time.map(|time| time.to_string()),
            typed.rrule.map(|rule| rule.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn a_money_field_is_one_value_or_none() {
    let rows = [
        ("12,50", "12.50 USD"),
        ("0.5", "0.50 USD"),
        ("€12", "12.00 EUR"),
        ("12 EUR", "12.00 EUR"),
        ("-5", "none"),
        ("12.345", "none"),
        ("12 apples", "none"),
    ];
    check(&rows, |text| {
        with_context("en-US", Known::default(), |context| field::money(text, context))
            .map_or("none".to_owned(), |money| money.to_string())
    });
}
