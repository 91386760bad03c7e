//! Rows back into the domain's types.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use qilife_domain::{
    Account, Action, Between, Bill, Body, Bucket, Budget, Capture, CaptureId, Claim, Draft, DraftId, Money,
    Obligation, Opening, Origin, Owed, Person, Record, RecordId, RecordKind, Repayment, Repeat, Series,
    Share, SplitTotal, ThirdParty, Thread, Transaction, When,
};
use rusqlite::{Connection, Params};

use super::Row;
use crate::document::Kind;
use crate::{Result, VaultError};

pub(crate) fn all<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    mut from_row: impl FnMut(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let names = OnceCell::new();
    db.prepare_cached(sql)?.query_and_then(params, |cells| from_row(&Row { cells, names: &names }))?.collect()
}

/// As `all`, for as long as `take` wants more.
pub(crate) fn each(
    db: &Connection,
    sql: &str,
    params: impl Params,
    mut take: impl FnMut(&Row<'_>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (names, mut query) = (OnceCell::new(), db.prepare_cached(sql)?);
    let mut rows = query.query(params)?;
    while let Some(cells) = rows.next()?
        && take(&Row { cells, names: &names })?.is_continue()
    {}
    Ok(())
}

/// The captures chosen by `clauses`, the SQL that follows `FROM`'s table.
pub(crate) fn captures(db: &Connection, clauses: &str, params: impl Params) -> Result<Vec<Capture>> {
    all(db, &format!("SELECT qibits.* FROM qibits {clauses}"), params, |row| {
        Ok(Capture {
            id: CaptureId(row.required("id")?),
            text: row.get("text")?,
            written_at: row.required("written_at")?,
            zone: row.required("zone")?,
            locale: row.required("locale")?,
            currency: row.optional("currency")?,
            within: row.optional("thread_id")?.map(RecordId),
            author: row.get("author")?,
            import: row.json("import")?,
            private: row.get("private")?,
            source: row.required("source")?,
            attachments: row.json("attachments")?,
            counts: row.optional("ai_output_id")?.map(DraftId),
        })
    })
}

pub(crate) fn drafts(db: &Connection, clauses: &str, params: impl Params) -> Result<Vec<Draft>> {
    all(db, &format!("SELECT * FROM ai_outputs {clauses}"), params, |row| {
        Ok(Draft {
            id: DraftId(row.required("id")?),
            capture: CaptureId(row.required("qibit_id")?),
            captured_at: row.required("captured_at")?,
            round: row.json("round")?,
            attempt: row.get("attempt")?,
            interpreter: row.required("interpreter")?,
            author: row.get("author")?,
            rival: row.get("rival")?,
            remark: row.get("remark")?,
            proposed: row.json("proposed")?,
            reviews: row.json("reviews")?,
            closed: row.optional("closed")?,
            snoozed_until: row.optional("snoozed_until")?,
            literal: row.json("literal")?,
        })
    })
}

pub(crate) fn records(
    db: &Connection,
    kind: RecordKind,
    clauses: &str,
    params: impl Params,
) -> Result<Vec<Record>> {
    all(db, &format!("SELECT * FROM {} {clauses}", Kind::Record(kind).table()), params, |row| {
        record(kind, row)
    })
}

fn record(kind: RecordKind, row: &Row<'_>) -> Result<Record> {
    let id = |column| Ok::<_, VaultError>(row.optional(column)?.map(RecordId));
    let (title, people, thread) = match kind {
        RecordKind::Action | RecordKind::Transaction | RecordKind::Bill => {
            ("title", row.json("people")?, id("thread_id")?)
        }
        RecordKind::ThirdPartyDebt | RecordKind::ThirdPartyRepayment => {
            ("title", id("from_id")?.into_iter().chain(id("to_id")?).collect(), id("thread_id")?)
        }
        RecordKind::Obligation | RecordKind::Repayment => {
            ("title", Vec::from_iter(id("person_id")?), id("thread_id")?)
        }
        RecordKind::Note => ("text", row.json("people")?, id("thread_id")?),
        RecordKind::Budget => ("title", Vec::new(), id("thread_id")?),
        RecordKind::Person | RecordKind::Thread | RecordKind::Bucket | RecordKind::Account => {
            ("name", Vec::new(), None)
        }
    };
    let origin = row.optional("qibit_id")?.zip(row.optional("ai_output_id")?);
    Ok(Record {
        id: RecordId(row.required("id")?),
        title: row.get(title)?,
        created_at: row.required("created_at")?,
        origin: origin.map(|(capture, draft)| Origin { capture: CaptureId(capture), draft: DraftId(draft) }),
        people,
        thread,
        bucket: if matches!(kind, RecordKind::Bucket | RecordKind::Account | RecordKind::Budget) {
            None
        } else {
            id("bucket_id")?
        },
        account: if kind.has_account() { id("account_id")? } else { None },
        // A record with a row is joined to none, and an edit ends any join that it has asked for.
        joins: None,
        rates: if kind.has_rates() { row.json("rates")? } else { Vec::new() },
        body: body(kind, row)?,
    })
}

fn body(kind: RecordKind, row: &Row<'_>) -> Result<Body> {
    Ok(match kind {
        RecordKind::Action => Body::Action(Action {
            due: optional(row, "date", |row| {
                let (end_date, end_time) = (row.optional("end_date")?, row.optional("end_time")?);
                Ok(When { end_date, end_time, pin: row.json("pin")?, ..when(row)? })
            })?,
            rrule: row.get::<Option<_>>("rrule")?.map(Repeat::from_stored),
            series: optional(row, "series_id", |row| {
                Ok(Series {
                    first: RecordId(row.required("series_id")?),
                    start: row.required("series_start")?,
                    time: row.optional("series_time")?,
                    changed_at: row.optional("series_changed_at")?.map(RecordId),
                    moved_from: row.json("moved_from")?,
                })
            })?,
            money: optional(row, "currency", money)?,
            priority: row.optional("priority")?,
            rank: row.get("rank")?,
            section: row.get("section")?,
            labels: row.json::<Option<_>>("labels")?.unwrap_or_default(),
            pinned: row.get("pinned")?,
            except: row.json::<Option<_>>("except_days")?.unwrap_or_default(),
            duration: row.get("minutes")?,
            place: row.get("place")?,
            job: row.json("job")?,
            waiting: row.get("waiting")?,
            done: row.get("done")?,
            done_on: row.optional("done_on")?,
            waiting_since: row.optional("waiting_since")?,
            someday: row.get("someday")?,
            start: row.optional("start")?,
            remind: row.get("lead_minutes")?,
            remind_again: row.json::<Option<_>>("further_leads")?.unwrap_or_default(),
            after_done: row.get("after_done")?,
            category: row.get("category")?,
            shared: row.get("shared")?,
            split: row.json("split")?,
            direction: row.optional("direction")?,
            drafts_itself: row.get("drafts_itself")?,
            notes: row.get("notes")?,
            steps: row.json("steps")?,
        }),
        RecordKind::Transaction => Body::Transaction(Transaction {
            claim: Claim { direction: row.required("direction")?, value: money(row)? },
            when: when(row)?,
            category: row.get("category")?,
            nature: row.optional("nature")?,
            other_account: row.optional("other_account_id")?.map(RecordId),
            parts: row.json::<Option<_>>("parts")?.unwrap_or_default(),
        }),
        RecordKind::Obligation => Body::Obligation(Obligation {
            claim: owed(row)?,
            due: optional(row, "date", when)?,
            category: row.get("category")?,
            nature: row.optional("nature")?,
            incurred: row.optional("incurred")?,
            implied_by: row.optional("implied_by")?.map(RecordId),
            share: optional(row, "bill_id", |row| {
                Ok(Share { bill: RecordId(row.required("bill_id")?), ways: row.get("ways")? })
            })?,
        }),
        RecordKind::Repayment => Body::Repayment(Repayment {
            claim: owed(row)?,
            when: when(row)?,
            nature: row.optional("nature")?,
            toward: row.optional("debt_id")?.map(RecordId),
            remainder: row.json("remainder")?,
            in_tab: row.get("in_tab")?,
        }),
        RecordKind::Bill => Body::Bill(Bill {
            claim: SplitTotal {
                direction: row.required("direction")?,
                value: money(row)?,
                split: row.json("split")?,
            },
            when: when(row)?,
            category: row.get("category")?,
            due: row.optional("due")?,
        }),
        RecordKind::ThirdPartyDebt => Body::ThirdPartyDebt(third_party(row)?),
        RecordKind::ThirdPartyRepayment => Body::ThirdPartyRepayment(third_party(row)?),
        RecordKind::Account => Body::Account(Account {
            account_type: row.optional("type")?,
            aliases: row.json("aliases")?,
            digits: row.get("digits")?,
            opening: row
                .get::<Option<i64>>("opening_minor")?
                .zip(Some(row.optional("opening_day")?))
                .map(|(minor, day)| Opening { minor, day }),
            ..Account::new(row.required("currency")?)
        }),
        RecordKind::Budget => Body::Budget(Budget {
            category: row.get("category")?,
            limit: money(row)?,
            from: row.optional("first_month")?,
            carries: row.get("carries")?,
        }),
        RecordKind::Note => Body::Note,
        RecordKind::Person => Body::Person(Person {
            aliases: row.json("aliases")?,
            groups: row.json("groups")?,
            merged_into: None,
            notes: row.get("notes")?,
        }),
        RecordKind::Thread => Body::Thread(Thread {
            stage: row.required("stage")?,
            pinned: row.get("pinned")?,
            apart: row.get("apart")?,
            notes: row.get("notes")?,
        }),
        RecordKind::Bucket => Body::Bucket(Bucket { purpose: row.get("purpose")?, apart: row.get("apart")? }),
    })
}

fn third_party(row: &Row<'_>) -> Result<ThirdParty> {
    let (from, to) = (RecordId(row.required("from_id")?), RecordId(row.required("to_id")?));
    Ok(ThirdParty {
        between: Between { from, to, value: money(row)? },
        day: row.required("day")?,
        due: row.optional("due")?,
    })
}

/// A value spread over several columns, which is there when `column` is.
fn optional<T>(row: &Row<'_>, column: &str, read: impl FnOnce(&Row<'_>) -> Result<T>) -> Result<Option<T>> {
    row.text(column)?.map(|_| read(row)).transpose()
}

fn when(row: &Row<'_>) -> Result<When> {
    Ok(When::new(row.required("date")?, row.optional("time")?, row.required("zone")?))
}

pub(crate) fn money(row: &Row<'_>) -> Result<Money> {
    Ok(Money::new(row.get("amount_minor")?, row.required("currency")?)?)
}

pub(crate) fn owed(row: &Row<'_>) -> Result<Claim<Owed>> {
    let value = match row.get("thing")? {
        Some(thing) => Owed::Thing(thing),
        None => Owed::Money(money(row)?),
    };
    Ok(Claim { direction: row.required("direction")?, value })
}
