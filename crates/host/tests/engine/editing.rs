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

#[test]
fn a_repeat_always_has_one_open_day() {
    let life = Life::new();
    life.run("create", json!({ "fields": fields(&["kind=action", "title=bins", "date=2099-01-06", "rrule=FREQ=WEEKLY;BYDAY=TU"]) }));
    let edit = |at: usize, typed| {
        life.run("edit", json!({ "id": life.list("action")[at]["id"], "fields": fields(&[typed]) }))
    };
    let open = || life.sql("SELECT date FROM actions WHERE NOT done");
    edit(0, "done=yes");
    edit(1, "done=no");
    assert_eq!(open(), ["2099-01-06"]);
    for typed in ["done=yes", "date=2099-01-12", "done=yes"] {
        edit(0, typed);
    }
    assert_eq!(open(), ["2099-01-20"]);
    assert_eq!(life.refused("edit", json!({ "id": life.list("action")[0]["id"], "fields": fields(&["rrule=FREQ=WEEKLY;BYMONTHDAY=3"]) })), "invalid_value");
}

#[test]
fn an_update_of_the_time_alone_keeps_the_day() {
    let life = Life::new();
    life.record("dentist fri 3pm");
    let set = json!([{ "item": 1, "fields": fields(&["kind=update", "target=dentist", "time=4pm"]) }]);
    life.run("accept", json!({ "id": life.capture("they rang"), "set": set }));
    assert_eq!(life.sql("SELECT date, time FROM actions"), ["2026-03-13 16:00"]);
}

#[test]
fn an_added_person_brings_its_aliases_to_the_one_already_known_and_only_once() {
    let life = Life::new();
    let save = json!({ "id": life.capture("Sam owes me 5"), "add": fields(&["kind=person", "title=Sam", "aliases=Sammy"]) });
    assert_eq!(life.run("accept", save.clone()), life.run("accept", save));
    assert_eq!(each(&life.list("person"), "aliases"), json!([["Sammy"]]));
}
