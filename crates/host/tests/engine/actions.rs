use serde_json::{Value, json};

use crate::support::*;

fn open(life: &Life) -> Value {
    life.run("actions", json!({ "tab": "open" }))
}

/// Ticks off the one open action, and returns the next one's day and time.
fn tick(life: &Life) -> Vec<String> {
    life.edit(&open(life)[0]["id"], "done=yes");
    lines(&open(life), "date time")
}

#[test]
fn a_repeat_on_the_thirtieth_comes_back_to_it_after_february() {
    for repeat in ["every month on the 30th", "FREQ=MONTHLY"] {
        let mut life = Life::new();
        life.at("2026-01-29 09:00");
        let id = life.add("kind=action|title=read the meter|date=30 January 2026");
        life.edit(&id, &format!("rrule={repeat}"));
        assert_eq!(
            [tick(&life), tick(&life), tick(&life)].concat(),
            ["2026-02-28", "2026-03-30", "2026-04-30"]
        );
    }
}

#[test]
fn a_repeat_counts_from_its_day_or_from_when_it_is_done() {
    for (after_done, next) in [("no", "2026-03-20"), ("yes", "2026-03-23")] {
        let mut life = Life::on_a_tuesday();
        life.add(&format!("kind=action|title=water|date=today|rrule=every 10 days|after_done={after_done}"));
        life.at("2026-03-13 09:00");
        assert_eq!(tick(&life), [next]);
    }
}

#[test]
fn three_missed_bin_days_are_one_overdue_action_which_can_be_skipped() {
    let mut life = Life::on_a_tuesday();
    let id = life.say("bins out every thursday 7pm");
    life.at("2026-03-28 09:00");
    assert_eq!(lines(&life.look("today"), "section date"), ["overdue 2026-03-12"]);
    life.run("skip", json!({ "id": id }));
    assert_eq!(lines(&life.list("action"), "status date time"), ["open 2026-04-02 19:00"]);
    life.look("undo");
    life.at("2026-04-02 09:00");
    life.run("skip", json!({ "id": id }));
    assert_eq!(lines(&life.look("today"), "section"), ["due"], "a skip does not pass over today");
    assert_eq!(life.refused("skip", json!({ "id": life.say("buy milk") })), "invalid_value");
}

#[test]
fn the_next_occurrence_has_fresh_steps_and_starts_as_long_before() {
    let life = Life::on_a_tuesday();
    let id = life.say("send the report every friday");
    life.edit(&id, "start=wednesday|steps=[x] gather figures\n- write it");
    assert_eq!(
        life.sql("SELECT position, title, done FROM action_steps"),
        ["1 gather figures 1", "2 write it 0"]
    );
    tick(&life);
    let next = &open(&life)[0];
    assert_eq!(lines(&json!([next]), "start date"), ["2026-03-18 2026-03-20"]);
    assert_eq!(each(&next["steps"], "done"), json!([false, false]));
}

#[test]
fn shelves_filters_and_pages() {
    let life = Life::on_a_tuesday();
    for pairs in [
        "a|date=friday",
        "b|priority=low",
        "c|priority=high|thread=Move",
        "d|waiting=yes|people=Noor",
        "e|someday=yes",
        "f|done=yes|thread=Move",
    ] {
        life.add(&format!("kind=action|title={pairs}"));
    }
    for (filter, titles) in [
        (json!({ "tab": "open" }), "a c d b"),
        (json!({ "tab": "open", "offset": 1, "limit": 2 }), "c d"),
        (json!({ "filter": "is:open priority:high" }), "c"),
        (json!({ "filter": "is:open thread:Move" }), "c"),
        (json!({ "filter": "is:waiting person:Noor" }), "d"),
        (json!({ "tab": "someday" }), "e"),
        (json!({ "filter": "is:done thread:Move" }), "f"),
        (json!({ "filter": "is:done person:Noor" }), ""),
    ] {
        assert_eq!(lines(&life.run("actions", filter.clone()), "title").join(" "), titles, "{filter}");
    }
}

#[test]
fn a_bulk_edit_is_one_step_and_all_or_nothing() {
    let life = Life::on_a_tuesday();
    let (ids, note) = ([life.say("buy milk"), life.say("call the bank")], life.say("slept badly"));
    let before = life.ledger();
    let typed = fields(&["priority=high", "date=friday"]);
    life.edit(&ids[1], "start=2026-03-20");
    assert_eq!(life.refused("edit_many", json!({ "ids": ids, "fields": typed })), "invalid_value");
    life.look("undo");
    assert_eq!(life.ledger(), before);
    // A note has neither field, and is passed over.
    life.run("edit_many", json!({ "ids": [ids[0], ids[1], note], "fields": typed }));
    assert_eq!(lines(&open(&life), "priority date"), ["high 2026-03-13"; 2]);
    life.look("undo");
    assert_eq!(life.ledger(), before);
}

#[test]
fn the_calendar_shows_a_repeat_on_each_day_to_come() {
    let life = Life::on_a_tuesday();
    life.say("bins out every thursday");
    life.say("dentist 3 April");
    assert_eq!(
        life.calendar("2026-03-01", "2026-03-31"),
        ["bins out 2026-03-12", "bins out 2026-03-19", "bins out 2026-03-26"]
    );
    assert_eq!(life.calendar("2026-04-01", "2026-04-05"), ["bins out 2026-04-02", "dentist 2026-04-03"]);
}

#[test]
fn ticking_off_a_payment_suggests_its_expense_and_writes_nothing() {
    let life = Life::on_a_tuesday();
    let id = life.say("pay rent 900");
    let offer = life.edit(&id, "done=yes")["offer"].clone();
    assert_eq!(
        lines(&life.draft(&offer)["items"], "kind title amount date"),
        ["transaction rent 900.00 2026-03-10"]
    );
    assert_eq!(life.list("transaction"), json!([]));

    life.look("undo");
    assert_eq!((life.inbox(), life.problems()), (json!([]), json!([])));
    life.look("redo");
    life.run("reread", json!({ "id": offer }));
    life.run("accept", json!({ "id": offer }));
    life.edit(&id, "done=no");
    life.edit(&id, "done=yes");
    assert_eq!(
        (lines(&life.list("transaction"), "amount"), life.inbox()),
        (vec!["900.00".into()], json!([]))
    );
}

#[test]
fn a_repeating_shared_bill_drafts_its_expense_and_shares_each_time() {
    let mut life = Life::on_a_tuesday();
    life.say("pay internet 60 every month on the 12th, split with Ana and Raj");
    for day in ["2026-03-12 10:00", "2026-04-12 10:00"] {
        life.at(day);
        life.run("accept", json!({ "id": life.edit(&open(&life)[0]["id"], "done=yes")["offer"] }));
    }
    assert_eq!(life.balances(), ["Ana 40.00 USD", "Raj 40.00 USD"]);
    assert_eq!(life.look("report")[0]["months"][11]["spending"], "20.00");
}

#[test]
fn ticking_off_a_promise_to_pay_someone_back_suggests_the_repayment() {
    let life = Life::on_a_tuesday();
    life.say("I owe Sam 20");
    let offer =
        life.edit(&life.add("kind=action|title=pay Sam back|people=Sam|amount=20"), "done=yes")["offer"]
            .clone();
    life.run("accept", json!({ "id": offer }));
    assert_eq!((life.balances(), life.list("transaction")), (vec![], json!([])));
}

#[test]
fn missed_payments_are_still_due_and_a_moved_occurrence_moves_no_other() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=pay the loan|amount=100|date=28 December 2025|rrule=every month");
    life.edit(&id, "date=30 December 2025");
    assert_eq!([tick(&life), tick(&life), tick(&life)].concat(), ["2026-01-28", "2026-02-28", "2026-03-28"]);
}

#[test]
fn skipping_a_repeat_that_counts_from_completion_counts_from_its_day() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=haircut|date=1 June 2026|rrule=every 6 weeks|after_done=yes");
    life.run("skip", json!({ "id": id }));
    assert_eq!(lines(&open(&life), "date"), ["2026-07-13"]);
}

#[test]
fn a_gift_for_someone_in_debt_is_an_expense_and_its_suggestion_follows_the_action() {
    let life = Life::on_a_tuesday();
    life.say("Sam owes me 100");
    let id = life.add("kind=action|title=buy a gift for Sam|people=Sam|amount=25");
    let offer = life.edit(&id, "done=yes")["offer"].clone();
    life.edit(&id, "amount=30");
    assert_eq!(lines(&life.draft(&offer)["items"], "kind direction amount"), ["transaction out 30.00"]);
    life.run("delete", json!({ "id": id }));
    assert_eq!(life.inbox(), json!([]));
}
