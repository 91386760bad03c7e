use serde_json::json;

use crate::support::*;

#[test]
fn fields_take_what_people_type() {
    let life = Life::new();
    let id = life.record("groceries 42.10");
    for (typed, key, value) in [
        ("amount=12,50", "amount", "12.50"),
        ("amount=€1,234.5", "currency", "EUR"),
        ("amount=7", "currency", "EUR"),
        ("currency=jpy", "amount", "7"),
        ("date=March 2, 2026", "date", "2026-03-02"),
        ("time=3:15 PM", "time", "15:15"),
        ("date=3 March 2026", "time", "15:15"),
        ("direction=In", "direction", "in"),
        ("bucket=finance", "bucket", "Finance"),
    ] {
        assert_eq!(life.run("edit", json!({ "id": id, "fields": fields(&[typed]) }))[key], value, "{typed}");
    }
}

#[test]
fn a_value_that_cannot_be_read_changes_nothing() {
    let life = Life::new();
    let id = life.record("groceries 42.10");
    let before = life.ledger();
    for typed in
        ["amount=lots", "amount=-5", "amount=", "date=31 feb", "bucket=Nowhere", "done=yes", "kind=note"]
    {
        life.refused("edit", json!({ "id": id, "fields": fields(&["title=changed", typed]) }));
        assert_eq!(life.ledger(), before, "{typed}");
    }
}

#[test]
fn finishing_a_repeat_brings_its_next_day_once() {
    let life = Life::new();
    let typed = ["kind=action", "title=bins", "date=2099-01-06", "time=7am", "rrule=FREQ=WEEKLY;BYDAY=TU"];
    let id = life.run("create", json!({ "fields": fields(&typed) }))["id"].clone();
    for done in ["done=yes", "done=no", "done=yes"] {
        life.run("edit", json!({ "id": id, "fields": fields(&[done]) }));
    }
    assert_eq!(
        life.sql("SELECT date, time, done FROM actions ORDER BY date"),
        ["2099-01-06 07:00 1", "2099-01-13 07:00 0"]
    );
}

#[test]
fn an_update_changes_only_what_it_names_and_shows_in_the_records_provenance() {
    let life = Life::new();
    let id = life.record("dentist fri 3pm");
    life.record("move the dentist to monday");
    assert_eq!(life.sql("SELECT date, time FROM actions"), ["2026-03-16 15:00"]);
    let why = life.run("why", json!({ "id": id }));
    assert_eq!(each(&why["changed_by"], "text"), json!(["move the dentist to monday"]));
    assert_eq!(each(&each(&why["history"], "values"), "date"), json!(["2026-03-13", "2026-03-16"]));
}

#[test]
fn a_person_in_use_cannot_be_deleted_or_take_anothers_name() {
    let life = Life::new();
    life.record("Ana owes me 10; Raj owes me 5");
    let ana = life.list("person")[0]["id"].clone();
    assert_eq!(life.refused("delete", json!({ "id": ana })), "in_use");
    assert_eq!(life.refused("edit", json!({ "id": ana, "fields": fields(&["title=raj"]) })), "name_taken");
    life.run("edit", json!({ "id": ana, "fields": fields(&["title=Ana Lima"]) }));
    assert_eq!(life.balances(), ["Ana Lima 10.00 USD", "Raj 5.00 USD"]);
}
