//! Money that comes round again.

use serde_json::json;

use crate::support::{Life, fields, lines};

const RENT: &str = "kind=bill|title=rent|amount=900|shares=me 2x, Tom|rrule=every month|date=2026-03-15";

fn waiting(life: &Life) -> Vec<String> {
    let inbox = life.inbox();
    inbox
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|capture| lines(&capture["draft"]["items"], "kind amount"))
        .collect()
}

fn accept(life: &Life) {
    life.run("accept", json!({ "id": life.inbox()[0]["id"] }));
}

fn open_day(life: &Life) -> Vec<String> {
    life.sql("SELECT date FROM actions WHERE NOT done")
}

#[test]
fn each_kind_drafts_itself_when_it_falls_due_and_writes_nothing_until_accepted() {
    for (money, draft, balances, spent) in [
        ("kind=bill|shares=me 2x, Tom", "bill", &["Tom 200.00 USD"][..], "400.00"),
        ("kind=bill|paid=Tom|shares=me, Tom", "bill", &["Tom -300.00 USD"], "300.00"),
        ("kind=obligation|from=Maya", "obligation", &["Maya 600.00 USD"], "0.00"),
        ("kind=obligation|from=Maya|to=Tom", "bill", &[], "0.00"),
        ("kind=transaction|direction=in", "transaction", &[], "0.00"),
    ] {
        let mut life = Life::on_a_tuesday();
        life.add(&format!("{money}|title=monthly|amount=600|rrule=every month|date=2026-03-15"));
        assert!(waiting(&life).is_empty());
        life.at("2026-03-15 00:00");
        assert_eq!((waiting(&life), life.balances()), (vec![format!("{draft} 600.00")], vec![]));
        accept(&life);
        assert_eq!(
            (life.balances(), life.spent()),
            (balances.iter().map(|&own| own.into()).collect(), spent.into()),
            "{money}"
        );
        assert_eq!(
            (waiting(&life), open_day(&life), life.problems()),
            (vec![], vec!["2026-04-15".into()], json!([]))
        );
    }
}

#[test]
fn a_tick_drafts_no_second_one_and_an_existing_repeat_drafts_nothing() {
    let mut life = Life::on_a_tuesday();
    let (rent, _) = (life.add(RENT), life.say("pay the gym 30 every month on the 12th"));
    life.at("2026-03-16 09:00");
    assert_eq!(waiting(&life), ["bill 900.00"]);
    life.edit(&rent, "done=yes");
    assert_eq!(waiting(&life), ["bill 900.00"]);
    accept(&life);
    assert_eq!((waiting(&life), life.balances()), (vec![], vec!["Tom 300.00 USD".into()]));
}

#[test]
fn missed_months_come_one_after_another_and_undo_takes_one_back() {
    let mut life = Life::on_a_tuesday();
    life.add(RENT);
    life.at("2026-05-20 09:00");
    accept(&life);
    life.look("undo");
    assert_eq!((waiting(&life), open_day(&life)), (vec!["bill 900.00".into()], vec!["2026-03-15".into()]));
    accept(&life);
    life.run("reject", json!({ "ids": [life.inbox()[0]["id"]] }));
    accept(&life);
    assert_eq!(
        (lines(&life.list("bill"), "date"), waiting(&life)),
        (vec!["2026-05-15".into(), "2026-03-15".into()], vec![])
    );
    assert_eq!(life.problems(), json!([]));
}

#[test]
fn a_skipped_day_takes_its_draft_along_and_the_next_still_comes() {
    let mut life = Life::on_a_tuesday();
    let rent = life.add(RENT);
    life.at("2026-03-15 09:00");
    assert_eq!(waiting(&life).len(), 1);
    life.run("skip", json!({ "id": rent }));
    assert!(waiting(&life).is_empty());
    life.at("2026-04-15 09:00");
    assert_eq!(life.inbox()[0]["draft"]["items"][0]["date"], "2026-04-15");
}

#[test]
fn a_corrected_share_is_kept_the_next_month() {
    for is_corrected_in_review in [true, false] {
        let life = Life::on_a_tuesday();
        let rent = life.say("pay rent 900 every month on the 1st, split with Tom");
        life.edit(&rent, "done=yes");
        if is_corrected_in_review {
            let set = json!([{ "item": 1, "fields": fields(&["shares=me, Tom 400"]) }]);
            life.run("accept", json!({ "id": life.inbox()[0]["id"], "set": set }));
        } else {
            accept(&life);
            life.edit(&life.list("obligation")[0]["id"], "amount=400");
        }
        life.edit(&json!(life.sql("SELECT id FROM actions WHERE NOT done")[0]), "done=yes");
        assert_eq!(
            life.inbox()[0]["draft"]["items"][0]["shares"],
            json!({ "me": "500.00", "Tom": "400.00" })
        );
    }
}

#[test]
fn a_waiting_draft_follows_a_merge() {
    let mut life = Life::on_a_tuesday();
    life.add(RENT);
    life.add("kind=person|title=Thomas");
    life.at("2026-04-20 09:00");
    assert_eq!(waiting(&life).len(), 1);
    life.run("merge", json!({ "from": "Tom", "into": "Thomas" }));
    (0..2).for_each(|_| accept(&life));
    assert_eq!(life.balances(), ["Thomas 600.00 USD"]);
}
