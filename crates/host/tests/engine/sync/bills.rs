//! A bill that two devices change, and one that a device with version 0.1.0 holds as several records.

use serde_json::{Value, json};

use super::{Device, pair, settle};
use crate::support::lines;

#[test]
fn an_expense_that_is_split_twice_or_split_and_corrected_is_flagged_and_counts_once() {
    let (store, a, b, [dinner, lunch, taxi, ..]) =
        pair(["dinner 90", "lunch 40", "taxi 30", "Ana owes me 1", "Raj owes me 1"]);
    let split =
        |device: &Device, bill: &Value, with: &str| device.run("split", json!({ "id": bill, "with": with }));
    for (bill, here, there) in [(&dinner, "Ana", "Ana"), (&taxi, "Ana", "Raj")] {
        split(&a, bill, here);
        split(&b, bill, there);
    }
    split(&a, &lunch, "Ana");
    b.edit(&lunch, "amount=20");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags().len(), 2, "{:?}", a.flags());
    a.choose("Keep shared as Raj 15.00 and me 15.00");
    a.choose("Keep $20.00");
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), b.flags()), (vec!["Ana 56.00 USD".into(), "Raj 16.00 USD".into()], vec![]));
}

#[test]
fn a_capture_accepted_as_three_items_and_as_one_bill_counts_once() {
    for kept in ["Keep reading 1", "Keep reading 2"] {
        let (store, old, new, []) = pair([]);
        let capture = old.capture_as_first_release("paid 90 for dinner, split with Ana and Raj");
        settle(&store, &[&old, &new]);
        old.run("accept", json!({ "id": capture }));
        new.run("reread", json!({ "id": capture }));
        assert_eq!(new.run("accept", json!({ "id": capture }))["records"][0]["kind"], "bill");
        settle(&store, &[&old, &new]);
        for is_chosen in [false, true] {
            for device in [&old, &new] {
                assert_eq!(device.balances(), ["Ana 30.00 USD", "Raj 30.00 USD"]);
                assert_eq!(lines(&device.list("person"), "name"), ["Ana", "Raj"]);
                assert_eq!(
                    (lines(&device.list("bill"), "amount"), device.spent()),
                    (vec!["90.00".into()], "30.00".into())
                );
                assert_eq!(device.flags().len(), usize::from(!is_chosen), "{:?}", device.flags());
            }
            if !is_chosen {
                new.choose(kept);
                settle(&store, &[&old, &new]);
            }
        }
    }
}

#[test]
fn an_old_share_that_is_corrected_while_its_expense_becomes_a_bill_does_not_count_twice() {
    for (choice, owed) in [
        ("Keep the bill", &["Ana 54.00 USD"][..]),
        ("Use the other shares", &["Ana 40.00 USD"]),
        ("erase", &[]),
    ] {
        let (store, old, new, []) = pair([]);
        let dinner = old.say_as_first_release("paid 90 for dinner, split with Ana");
        settle(&store, &[&old, &new]);
        old.edit(&old.list("obligation")[0]["id"], "amount=40");
        new.edit(&dinner, "shares=me 40%, Ana 60%");
        settle(&store, &[&old, &new]);
        assert_eq!((old.balances(), old.flags().len()), (vec!["Ana 54.00 USD".into()], 1));
        match choice {
            "erase" => drop(old.run("erase", json!({ "id": dinner, "yes": true }))),
            _ => old.choose(choice),
        }
        settle(&store, &[&old, &new]);
        assert_eq!(
            (new.balances(), new.flags(), new.problems()),
            (owed.iter().map(|&own| own.into()).collect(), vec![], json!([]))
        );
    }
}

#[test]
fn a_payment_of_the_plan_that_both_devices_record_counts_once() {
    let (store, a, b, []) = pair([]);
    a.add("kind=bill|title=car|amount=90|paid=Ana|shares=me, Ana, Dev|thread=Trip");
    settle(&store, &[&a, &b]);
    for (device, from) in [(&a, "Dev"), (&b, "Dev"), (&a, "me"), (&b, "me")] {
        device.run("pay_in_tab", json!({ "tab": { "thread": "Trip" }, "from": from, "to": "Ana" }));
    }
    settle(&store, &[&a, &b]);
    assert_eq!((a.nets("Trip"), a.balances(), a.flags()), (vec![], vec![], vec![]));
}

#[test]
fn a_payment_that_falls_due_on_two_devices_is_drafted_once() {
    let (store, a, b, []) = pair([]);
    a.add("kind=bill|title=rent|amount=900|shares=me 2x, Tom|rrule=every month|date=today");
    settle(&store, &[&a, &b]);
    for device in [&a, &b] {
        device.run("accept", json!({ "id": device.inbox()[0]["id"] }));
    }
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), b.inbox(), b.flags()), (vec!["Tom 300.00 USD".into()], json!([]), vec![]));
}

#[test]
fn a_bill_that_is_kept_or_corrected_brings_its_shares_along() {
    let (store, a, b, [dinner]) = pair(["paid 90 for dinner, split with Ana"]);
    a.run("delete", json!({ "id": dinner }));
    b.edit(&dinner, "title=supper");
    settle(&store, &[&a, &b]);
    b.choose("Keep it");
    settle(&store, &[&a, &b]);
    assert_eq!(a.balances(), ["Ana 45.00 USD"]);

    a.edit(&dinner, "amount=100");
    b.edit(&dinner, "amount=60");
    settle(&store, &[&a, &b]);
    a.choose("Keep $60.00");
    assert_eq!((a.balances(), a.flags()), (vec!["Ana 30.00 USD".into()], vec![]));
}

#[test]
fn a_bill_corrected_on_both_devices_shows_one_side_with_one_flag() {
    for is_old in [false, true] {
        let ((store, a, b, []), text) = (pair([]), "hotel 600 split with Ana, Raj, Sam, Zoe and Ivy");
        let hotel = if is_old { a.say_as_first_release(text) } else { a.say(text) };
        settle(&store, &[&a, &b]);
        a.edit(&hotel, "amount=1200");
        b.edit(&hotel, "amount=60");
        settle(&store, &[&a, &b]);
        let fitting = "SELECT count(*) FROM obligations WHERE amount_minor * 6 = (SELECT amount_minor FROM transactions)";
        assert_eq!((a.sql(fitting), a.flags().len()), (vec!["5".into()], 1));
        assert_eq!(a.look("balances")[0]["disputed"], true);

        a.choose("Keep $60.00");
        assert_eq!((a.sql(fitting), a.flags()), (vec!["5".into()], vec![]));
        a.look("undo");
        assert_eq!((a.sql(fitting), a.flags().len()), (vec!["5".into()], 1));
    }
}
