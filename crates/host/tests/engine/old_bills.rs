//! Version 0.1.0 stored a bill as an expense, and a debt for each share.

use serde_json::json;

use crate::support::{Life, fields, lines};

const DINNER: &str = "paid 90 for dinner, split with Ana and Raj";

#[test]
fn it_is_read_as_a_bill_with_its_ids_and_stays_as_it_is_stored() {
    let life = Life::new();
    let dinner = life.say_as_first_release(DINNER);
    let (bills, shares) = (life.list("bill"), lines(&life.list("obligation"), "id"));
    assert_eq!((&bills[0]["id"], &bills[0]["paid"]), (&dinner, &json!({ "me": "90.00" })));
    assert_eq!(bills[0]["shares"], json!({ "me": "30.00", "Ana": "30.00", "Raj": "30.00" }));

    life.edit(&dinner, "amount=120|title=supper|thread=Trip");
    assert_eq!(lines(&life.list("obligation"), "title amount"), ["supper 40.00"; 2]);
    assert_eq!(life.nets("Trip"), ["me 80.00 USD", "Ana -40.00 USD", "Raj -40.00 USD"]);
    assert_eq!((lines(&life.list("obligation"), "id"), life.sql("SELECT id FROM bills")), (shares, vec![]));
}

#[test]
fn new_people_or_shares_make_it_one_record_until_that_is_undone() {
    let life = Life::new();
    let dinner = life.say_as_first_release(DINNER);
    let before = life.ledger();
    for (change, owed) in
        [("people=Ana, Kim", &["Ana 30.00 USD", "Kim 30.00 USD"][..]), ("paid=Raj", &["Raj -30.00 USD"])]
    {
        assert_eq!(life.edit(&dinner, change)["id"], dinner);
        assert_eq!(
            (life.balances(), life.spent(), life.problems()),
            (owed.iter().map(|&own| own.into()).collect(), "30.00".into(), json!([]))
        );
        life.look("undo");
        assert_eq!((life.ledger(), life.flags(), life.problems()), (before.clone(), vec![], json!([])));
    }
}

#[test]
fn a_share_that_was_waiting_or_deleted_catches_up_with_its_bill() {
    let life = Life::new();
    let id = life.capture_as_first_release("dinner 90 split with Ana and Raj");
    let bill = life.run("accept", json!({ "id": id, "items": [1] }))["records"][0]["id"].take();
    life.edit(&bill, "amount=120|date=2026-01-05|thread=Trip");
    let too_much = json!([{ "item": 2, "fields": fields(&["amount=300"]) }]);
    assert_eq!(life.refused("accept", json!({ "id": id, "set": too_much })), "invalid_value");
    life.run("accept", json!({ "id": id }));
    assert_eq!(lines(&life.list("obligation"), "incurred thread"), ["2026-01-05 Trip"; 2]);
    assert_eq!(life.balances(), ["Ana 40.00 USD", "Raj 40.00 USD"]);

    let share = life.list("obligation")[0]["id"].take();
    life.run("delete", json!({ "id": share }));
    life.edit(&bill, "amount=60 EUR");
    life.run("undelete", json!({ "id": share }));
    assert_eq!(life.balances(), ["Ana 20.00 EUR", "Raj 20.00 EUR"]);
    assert_eq!(
        life.refused("edit", json!({ "id": share, "fields": fields(&["amount=500"]) })),
        "invalid_value"
    );
}
