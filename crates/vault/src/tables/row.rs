//! The row that stands for each entry. `read` is its inverse.

use qilife_domain::{
    Action, Between, Body, Bucket, Capture, Category, Claim, Decision, Draft, ItemKind, Money, Owed, Person,
    Profile, Record, Reminder, SavedFilter, Thread, When,
};
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use serde::Serialize;

use super::instant;
use crate::Result;
use crate::document::Entry;

/// Columns and their values, with `id` first.
pub(super) type Row = Vec<(&'static str, Value)>;

pub(super) fn of(entry: &Entry) -> Result<Row> {
    let mut row = vec![("id", text(entry.id()))];
    row.extend(match entry {
        Entry::Capture(capture) => capture_row(capture)?,
        Entry::Draft(draft) => draft_row(draft)?,
        Entry::Record(record) => record_row(record)?,
        Entry::Profile(Profile { name, purpose, instructions }) => {
            vec![("name", text(name)), ("purpose", text(purpose)), ("instructions", text(instructions))]
        }
        Entry::Category(Category { name, group, renamed_to }) => vec![
            ("name", text(name)),
            ("group_name", group.clone().into()),
            ("renamed_to", renamed_to.clone().into()),
        ],
        Entry::SavedFilter(SavedFilter { name, filter, pinned }) => {
            vec![("name", text(name)), ("filter", text(filter)), ("pinned", (*pinned).into())]
        }
        Entry::HomeCurrency(home) => vec![("currency", text(home.currency.code()))],
        Entry::Erasure(erasure) => vec![("private", json(&erasure.private)?)],
        Entry::Dismissal(dismissal) => vec![
            ("until", dismissal.until.map(instant).into()),
            ("topic", dismissal.mute.map(|mute| text(mute.topic)).into()),
            ("thread_id", dismissal.mute.and_then(|mute| mute.thread).map(text).into()),
        ],
        Entry::Lesson(lesson) => {
            vec![
                ("about", name(lesson.about)),
                ("words", text(&lesson.words)),
                ("means", text(&lesson.means)),
            ]
        }
    });
    Ok(row)
}

pub(super) fn upsert(db: &Connection, table: &str, row: Row) -> Result<()> {
    let (columns, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
    let updates = columns.iter().skip(1).map(|column| format!("{column} = excluded.{column}"));
    let sql = format!(
        "INSERT INTO {table} ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET {}",
        columns.join(", "),
        vec!["?"; columns.len()].join(", "),
        updates.collect::<Vec<_>>().join(", "),
    );
    db.prepare_cached(&sql)?.execute(params_from_iter(values))?;
    Ok(())
}

/// For what follows from a bill, and has no document.
pub(super) fn of_effect(record: &Record) -> Result<Row> {
    Ok([vec![("id", text(record.id)), ("of_bill", true.into())], record_row(record)?].concat())
}

pub(crate) fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

fn capture_row(capture: &Capture) -> Result<Row> {
    Ok(vec![
        ("text", text(&capture.text)),
        ("written_at", instant(capture.written_at).into()),
        ("zone", text(capture.zone)),
        ("locale", text(&capture.locale)),
        ("currency", capture.currency.map(|currency| text(currency.code())).into()),
        ("thread_id", capture.within.map(text).into()),
        ("author", capture.author.clone().into()),
        ("import", capture.import.as_ref().map(json).transpose()?.into()),
        ("private", capture.private.into()),
        ("source", name(capture.source)),
        ("attachments", json(&capture.attachments)?),
        ("ai_output_id", capture.counts.map(text).into()),
    ])
}

fn draft_row(draft: &Draft) -> Result<Row> {
    let actions = draft.pending().map(|card| card.item).filter(|item| item.kind == ItemKind::Action);
    let remind_on = actions.filter_map(|item| Some(Reminder::earliest_day(item.date?, item.remind))).min();
    Ok(vec![
        ("remind_on", remind_on.filter(|_| !draft.rival).map(text).into()),
        ("taken", draft.has_accepted().into()),
        ("rival", draft.rival.into()),
        ("author", draft.author.clone().into()),
        ("remark", draft.remark.clone().into()),
        ("qibit_id", text(draft.capture)),
        ("captured_at", instant(draft.captured_at).into()),
        ("round", json(&draft.round)?),
        ("attempt", draft.attempt.into()),
        ("interpreter", name(draft.interpreter)),
        ("accepted", (draft.decision() == Decision::Accepted).into()),
        ("decision", name(draft.decision())),
        ("state", name(draft.readiness())),
        ("closed", draft.closed.map(name).into()),
        ("snoozed_until", draft.snoozed_until.map(instant).into()),
        ("proposed", json(&draft.proposed)?),
        ("reviews", json(&draft.reviews)?),
        ("literal", json(&draft.literal)?),
    ])
}

fn record_row(record: &Record) -> Result<Row> {
    let title = ("title", text(&record.title));
    let people = ("people", json(&record.people)?);
    let person = ("person_id", record.people.first().map(text).into());
    let thread = ("thread_id", record.thread.map(text).into());
    let bucket = ("bucket_id", record.bucket.map(text).into());
    let named = vec![("name", text(&record.title)), ("name_key", name_key(&record.title).into())];

    let mut parts = match &record.body {
        Body::Action(action) => vec![
            vec![title, people, thread, bucket],
            when(action.due),
            money(action.money),
            action_row(action)?,
        ],
        Body::Transaction(transaction) => vec![
            vec![title, people, thread, bucket, ("direction", name(transaction.claim.direction))],
            when(Some(transaction.when)),
            money(Some(transaction.claim.value)),
            vec![
                ("category", transaction.category.clone().into()),
                ("nature", transaction.nature.map(name).into()),
                ("other_account_id", transaction.other_account.map(text).into()),
                ("parts", json_unless_empty(&transaction.parts)?),
            ],
        ],
        Body::Obligation(debt) => vec![
            vec![title, person, thread, bucket],
            when(debt.due),
            owed(&debt.claim),
            vec![
                ("category", debt.category.clone().into()),
                ("nature", debt.nature.map(name).into()),
                ("incurred", debt.incurred.map(text).into()),
                ("bill_id", debt.share.map(|share| text(share.bill)).into()),
                ("implied_by", debt.implied_by.map(text).into()),
                ("ways", debt.share.and_then(|share| share.ways).into()),
            ],
        ],
        Body::Repayment(repayment) => {
            vec![
                vec![title, person, thread, bucket],
                when(Some(repayment.when)),
                owed(&repayment.claim),
                vec![
                    ("nature", repayment.nature.map(name).into()),
                    ("debt_id", repayment.toward.map(text).into()),
                    ("in_tab", repayment.in_tab.into()),
                    ("remainder", repayment.remainder.as_ref().map(json).transpose()?.into()),
                ],
            ]
        }
        Body::Bill(bill) => vec![
            vec![title, people, thread, bucket, ("direction", name(bill.claim.direction))],
            when(Some(bill.when)),
            money(Some(bill.claim.value)),
            vec![
                ("split", bill.amounts().map(|_| json(&bill.claim.split))??),
                ("my_share_minor", bill.my_share().into()),
                ("category", bill.category.clone().into()),
                ("due", bill.due.map(text).into()),
            ],
        ],
        Body::ThirdPartyDebt(own) | Body::ThirdPartyRepayment(own) => {
            let Between { from, to, value } = own.between;
            vec![
                vec![title, thread, bucket, ("from_id", text(from)), ("to_id", text(to))],
                money(Some(value)),
                vec![("day", text(own.day)), ("due", own.due.map(text).into())],
            ]
        }
        Body::Account(account) => vec![
            named,
            vec![
                ("type", account.account_type.map(name).into()),
                ("aliases", json(&account.aliases)?),
                ("digits", account.digits.clone().into()),
                ("currency", text(account.currency.code())),
                ("opening_minor", account.opening.map(|opening| opening.minor).into()),
                ("opening_day", account.opening.and_then(|opening| opening.day).map(text).into()),
            ],
        ],
        Body::Budget(budget) => vec![
            vec![title, thread, ("category", budget.category.clone().into())],
            money(Some(budget.limit)),
            vec![("first_month", budget.from.map(text).into()), ("carries", budget.carries.into())],
        ],
        Body::Note => vec![vec![("text", title.1), people, thread, bucket]],
        Body::Person(Person { aliases, groups, notes, .. }) => vec![
            named,
            vec![
                ("aliases", json(aliases)?),
                ("groups", json(groups)?),
                ("notes", notes.clone().into()),
                bucket,
            ],
        ],
        Body::Thread(Thread { stage, apart, pinned, notes }) => vec![
            named,
            vec![
                ("stage", name(*stage)),
                ("pinned", (*pinned).into()),
                ("apart", (*apart).into()),
                ("notes", notes.clone().into()),
                bucket,
            ],
        ],
        Body::Bucket(Bucket { purpose, apart }) => {
            vec![named, vec![("purpose", text(purpose)), ("apart", (*apart).into())]]
        }
    };
    if record.kind().has_account() {
        parts.push(vec![("account_id", record.account.map(text).into())]);
    }
    if record.kind().has_rates() {
        parts.push(vec![("rates", json(&record.rates)?)]);
    }
    parts.push(vec![
        ("created_at", instant(record.created_at).into()),
        ("qibit_id", record.origin.map(|origin| text(origin.capture)).into()),
        ("ai_output_id", record.origin.map(|origin| text(origin.draft)).into()),
    ]);
    Ok(parts.concat())
}

fn action_row(action: &Action) -> Result<Row> {
    let to_remind = action.due.filter(|_| !action.done && !action.someday);
    Ok(vec![
        ("done", action.done.into()),
        ("done_on", action.done_on.map(text).into()),
        ("waiting", action.waiting.into()),
        ("waiting_since", action.waiting_since.map(text).into()),
        ("someday", action.someday.into()),
        ("start", action.start.map(text).into()),
        ("lead_minutes", action.remind.into()),
        ("further_leads", json_unless_empty(&action.remind_again)?),
        ("section", action.section.clone().into()),
        ("labels", json_unless_empty(&action.labels)?),
        ("pinned", action.pinned.into()),
        ("rank", action.rank.into()),
        ("except_days", json_unless_empty(&action.except)?),
        ("remind_on", to_remind.map(|due| text(Reminder::earliest_day(due.date, action.remind))).into()),
        ("priority", action.priority.map(name).into()),
        ("minutes", action.duration.into()),
        ("place", action.place.clone().into()),
        ("category", action.category.clone().into()),
        ("shared", action.shared.into()),
        ("split", action.split.as_ref().map(json).transpose()?.into()),
        ("direction", action.direction.map(name).into()),
        ("drafts_itself", action.drafts_itself.into()),
        ("notes", action.notes.clone().into()),
        ("steps", json(&action.steps)?),
        ("job", action.job.as_ref().map(json).transpose()?.into()),
        ("rrule", action.rrule.as_ref().map(text).into()),
        ("after_done", action.after_done.into()),
        ("series_id", action.series.map(|series| text(series.first)).into()),
        ("series_start", action.series.map(|series| text(series.start)).into()),
        ("series_time", action.series.and_then(|series| series.time).map(text).into()),
        ("series_changed_at", action.series.and_then(|series| series.changed_at).map(text).into()),
        (
            "moved_from",
            action.series.and_then(|series| series.moved_from).as_ref().map(json).transpose()?.into(),
        ),
        ("end_date", action.due.and_then(|due| due.end_date).map(text).into()),
        ("end_time", action.due.and_then(|due| due.end_time).map(text).into()),
        ("pin", action.due.and_then(|due| due.pin).as_ref().map(json).transpose()?.into()),
    ])
}

fn when(when: Option<When>) -> Row {
    vec![
        ("date", when.map(|when| text(when.date)).into()),
        ("time", when.and_then(|when| when.time).map(text).into()),
        ("zone", when.map(|when| text(when.zone)).into()),
    ]
}

fn money(money: Option<Money>) -> Row {
    vec![
        ("amount_minor", money.map(Money::minor).into()),
        ("currency", money.map(|money| text(money.currency().code())).into()),
    ]
}

fn owed(claim: &Claim<Owed>) -> Row {
    let mut row = money(claim.value.money());
    row.extend([("direction", name(claim.direction)), ("thing", claim.value.thing().map(text).into())]);
    row
}

fn text(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

fn name(variant: impl Into<&'static str>) -> Value {
    text(variant.into())
}

fn json(value: &impl Serialize) -> Result<Value> {
    Ok(Value::Text(serde_json::to_string(value)?))
}

fn json_unless_empty(values: &[impl Serialize]) -> Result<Value> {
    if values.is_empty() { Ok(Value::Null) } else { json(&values) }
}
