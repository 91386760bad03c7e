//! Accounts, budgets and banks' files on two devices.

use serde_json::json;

use super::{pair, settle};
use crate::banks::table;
use crate::support::lines;

const STATEMENT: &str = "Date,Payee,Amount,Balance\n2026-03-02,BUS,-2.00,98.00\n2026-03-02,BUS,-2.00,96.00\n";

#[test]
fn one_file_on_two_devices_is_one_account_with_each_row_once() {
    let (store, a, b, []) = pair([]);
    a.book("Current", STATEMENT);
    b.book("Current", &format!("{STATEMENT}2026-03-05,FUEL STOP,-30.00,66.00\n"));
    settle(&store, &[&a, &b]);
    assert_eq!(
        (lines(&a.look("accounts"), "balance"), a.spent(), a.flags()),
        (vec!["66.00".into()], "34.00".into(), vec![])
    );
}

#[test]
fn a_file_that_only_one_device_gave_an_account_counts_once() {
    let (store, a, b, []) = pair([]);
    a.book("Current", STATEMENT);
    b.book("", STATEMENT);
    settle(&store, &[&a, &b]);
    while !a.flags().is_empty() {
        a.choose("Join them");
    }
    assert_eq!((a.accounts(), a.spent()), (vec!["Current 96.00".into()], "4.00".into()));
}

#[test]
fn a_category_that_one_device_renamed_takes_in_what_the_other_filed_under_its_old_name() {
    let (store, a, b, []) = pair([]);
    a.add("kind=budget|category=Groceries|amount=100");
    a.run("rename_category", json!({ "name": "Groceries", "to": "Food" }));
    b.add("kind=transaction|title=shop|direction=out|amount=30|category=Groceries");
    b.book("", &table("2026-03-02,BUS,-2.00"));
    settle(&store, &[&a, &b]);
    assert_eq!(lines(&b.look("budgets"), "category left"), ["Food 70.00"]);
}

#[test]
fn a_row_that_one_device_joined_while_the_other_undid_its_import_counts_once() {
    let (store, a, b, []) = pair([]);
    let batch = a.book("Current", &table("2026-03-02,TESCO,-10.00"));
    settle(&store, &[&a, &b]);
    b.say("groceries 10 on 2 March");
    a.run("undo", json!({ "id": batch["id"] }));
    settle(&store, &[&a, &b]);
    a.accept_ticked(&batch);
    assert_eq!((a.spent(), a.accounts()), ("10.00".into(), vec!["Current -10.00".into()]));
}
