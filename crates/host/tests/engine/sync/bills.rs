//! A shared bill is several records, which two devices can change apart.

use serde_json::{Value, json};

use super::{Device, pair, settle};

#[test]
fn a_bill_and_its_shares_do_not_drift_apart_unseen() {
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
    let mut misfits = 0;
    while let Some(flag) = a
        .look("flags")
        .as_array()
        .and_then(|flags| flags.iter().find(|flag| flag["kind"] == "conflict").cloned())
    {
        misfits += usize::from(flag["fixes"][0]["label"] == "Split it again");
        a.run("fix_flag", json!({ "id": flag["id"], "fix": 1 }));
    }
    assert_eq!((misfits, a.balances()), (2, vec!["Ana 66.00 USD".into(), "Raj 11.00 USD".into()]));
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
    let (store, a, b, [hotel]) = pair(["hotel 600 split with Ana, Raj, Sam, Zoe and Ivy"]);
    a.edit(&hotel, "amount=1200");
    b.edit(&hotel, "amount=60");
    settle(&store, &[&a, &b]);
    let fitting =
        "SELECT count(*) FROM obligations WHERE amount_minor * 6 = (SELECT amount_minor FROM transactions)";
    assert_eq!((a.sql(fitting), a.flags().len()), (vec!["5".into()], 1));
    assert_eq!(a.look("balances")[0]["disputed"], true);

    a.choose("Keep $60.00");
    assert_eq!((a.sql(fitting), a.flags()), (vec!["5".into()], vec![]));
    a.look("undo");
    assert_eq!((a.sql(fitting), a.flags().len()), (vec!["5".into()], 1));
}
