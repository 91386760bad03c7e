use std::io;

use qilife_domain::{ItemKind, Money};

use super::Entry;

const HEADER: [&str; 27] = [
    "kind",
    "title",
    "date",
    "time",
    "amount",
    "currency",
    "direction",
    "thing",
    "people",
    "category",
    "nature",
    "thread",
    "bucket",
    "done",
    "priority",
    "repeat",
    "steps",
    "notes",
    "id",
    "due",
    "paid",
    "shares",
    "from",
    "to",
    "account",
    "other_account",
    "parts",
];

/// CSV. Only the columns in `numbers` may start like a formula, which a spreadsheet would run.
pub fn table<const N: usize>(
    header: [&str; N],
    numbers: &[&str],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<Vec<u8>> {
    let as_text = |(cell, name): (String, &str)| {
        let is_risky = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
        if is_risky && !numbers.contains(&name) { format!("'{cell}") } else { cell }
    };
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(header)?;
    for row in rows {
        table.write_record(row.into_iter().zip(header).map(as_text))?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

/// One row for each record.
pub fn spreadsheet(entries: &[Entry]) -> io::Result<Vec<u8>> {
    fn shown(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    fn name(variant: Option<impl Into<&'static str>>) -> String {
        shown(variant.map(Into::into))
    }
    let row = |Entry { record, item }: &Entry| {
        let steps: Vec<_> = item
            .steps
            .iter()
            .map(|step| format!("[{}] {}", if step.done { 'x' } else { ' ' }, step.title))
            .collect();
        // A debt has two dates: the day that it arose, and when it is due.
        let (date, time, due) = match item.kind {
            ItemKind::Obligation => {
                (Some(record.day()), None, format!("{} {}", shown(item.date), shown(item.time)).trim().into())
            }
            _ => (item.date, item.time, String::new()),
        };
        let (paid, shares) = super::in_words(item).unwrap_or_default();
        [
            name(Some(item.kind)),
            item.title.clone(),
            shown(date),
            shown(time),
            shown(item.money.map(Money::decimal)),
            shown(item.money.map(|money| money.currency().code())),
            name(item.direction),
            shown(item.thing.as_ref()),
            item.people.join(", "),
            shown(item.category.as_ref()),
            name(item.nature),
            shown(item.thread.as_ref()),
            shown(item.bucket.as_ref()),
            shown(item.done.then_some("yes")),
            name(item.priority),
            shown(item.rrule.as_ref()),
            steps.join("\n"),
            shown(item.notes.as_ref()),
            record.id.to_string(),
            due,
            paid,
            shares,
            shown(item.from.as_ref()),
            shown(item.to.as_ref()),
            shown(item.account.as_ref()),
            shown(item.other_account.as_ref()),
            item.parts
                .iter()
                .map(|part| format!("{} {}", part.category, part.money.decimal()))
                .collect::<Vec<_>>()
                .join(", "),
        ]
    };
    table(HEADER, &[], entries.iter().map(row))
}
