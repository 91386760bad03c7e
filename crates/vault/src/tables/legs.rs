//! The money that each record moved, and the records that are joined to another.

use qilife_domain::{Capture, CategoryPart, ImportId, Join, Record};
use rusqlite::Connection;
use uuid::Uuid;

use super::{Source, read};
use crate::Result;

pub(super) const TABLES: [&str; 3] = ["legs", "joins", "category_parts"];

/// A record is joined while the other has that leg and asks to join none itself, so no circle can hide a payment.
/// Of two bank rows that clear one leg, as two devices may have them, only one is joined.
const IS_JOINED: &str = "(
    EXISTS (SELECT 1 FROM legs WHERE legs.record_id = own.record_id AND legs.is_in = own.is_in)
    AND NOT EXISTS (SELECT 1 FROM joins WHERE id = own.record_id)
    AND (again OR NOT EXISTS (
        SELECT 1 FROM joins WHERE record_id = own.record_id AND is_in = own.is_in AND NOT again AND id < own.id
    )))";

pub(super) fn project(db: &Connection, record: &Record, source: Source<'_>) -> Result<()> {
    if !record.kind().is_money() {
        return Ok(());
    }
    ["legs", "category_parts"].iter().try_for_each(|table| source.clear(db, table, "record_id = ?1"))?;
    let (id, capture) = (record.id.to_string(), record.origin.map(|origin| origin.capture.to_string()));
    for (at, leg) in record.legs().enumerate().filter(|_| source.live) {
        let sql = "SELECT import ->> 'id' AS id FROM qibits WHERE id = ?1 AND import ->> 'format' IN ('bank', 'ofx', 'qif', 'camt')";
        let import =
            read::all(db, sql, [&capture], |row| row.required("id").map(ImportId))?.pop().filter(|_| at == 0);
        let (account, row) = (leg.account.map(|id| id.to_string()), import.and(capture.as_ref()));
        let values = (
            &id,
            leg.is_in,
            at > 0,
            account,
            record.day(),
            leg.minor(),
            leg.money.currency().code(),
            row,
            import.map(ImportId::short),
        );
        db.prepare_cached("INSERT INTO legs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(values)?;
    }
    // Two devices can leave parts that are more than the amount.
    let divided =
        record.transaction().filter(|own| source.live && CategoryPart::fit(&own.parts, own.claim.value));
    for part in divided.iter().flat_map(|own| &own.parts) {
        db.prepare_cached("INSERT INTO category_parts VALUES (?, ?, ?)")?.execute((
            &id,
            &part.category,
            part.money.minor(),
        ))?;
    }
    Ok(())
}

/// Two devices can have one row from two files, and then one of the two imports stands.
pub(super) fn follow_capture(db: &Connection, capture: &Capture, source: Source<'_>) -> Result<()> {
    let sql = "UPDATE legs SET qibit_id = ?1, import = ?2 WHERE NOT is_far
               AND record_id IN (SELECT target_id FROM links WHERE source_id = ?1 AND relationship = 'created_from')";
    if let Some(import) = capture.in_bank_file().filter(|_| source.live && !source.is_new) {
        db.prepare_cached(sql)?.execute((capture.id.to_string(), import.id.short()))?;
    }
    Ok(())
}

/// Notes what a record that `counts` asks to join. Returns whether it is joined, and the records that this bears on.
pub(super) fn note_join(db: &Connection, record: &Record, counts: bool) -> Result<(bool, Vec<String>)> {
    if !record.kind().is_money() {
        return Ok((false, Vec::new()));
    }
    let id = record.id.to_string();
    let mut touched =
        read::all(db, "DELETE FROM joins WHERE id = ?1 RETURNING record_id", [&id], |row| Ok(row.get(0)?))?;
    touched.push(id.clone());
    let Some((Join { record: other, again }, leg)) = record.joins.zip(record.leg()).filter(|_| counts) else {
        return Ok((false, touched));
    };
    let capture = record.origin.map(|origin| origin.capture.to_string());
    let values = (
        &id,
        other.to_string(),
        leg.is_in,
        again,
        record.day(),
        leg.minor(),
        leg.money.currency().code(),
        capture,
    );
    db.prepare_cached("INSERT INTO joins VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?)")?.execute(values)?;
    touched.push(other.to_string());
    let sql = format!("UPDATE joins AS own SET joined = {IS_JOINED} WHERE id = ?1 RETURNING joined");
    Ok((db.prepare_cached(&sql)?.query_one([&id], |row| row.get(0))?, touched))
}

/// Those that ask to join `record`, and are joined though they should not be, or the other way round.
pub(super) fn misjoined(db: &Connection, record: &str) -> Result<Vec<Uuid>> {
    let sql = format!("SELECT id FROM joins AS own WHERE record_id = ?1 AND joined <> {IS_JOINED}");
    read::all(db, &sql, [record], |row| row.required("id"))
}
