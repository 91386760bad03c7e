//! Money that two devices both touch neither vanishes nor doubles.

use serde_json::{Value, json};

use super::{Device, pair, settle, waiting};
use crate::support::{NONE, fields, lines};

const JOB: &str = "hire someone to fix the sink at 12 Oak St by friday 5pm for 120";

fn move_job(device: &Device, id: &Value, step: Value) {
    device.run("move_job", json!({ "id": id, "step": step }));
}

#[test]
fn the_reading_that_is_chosen_is_in_the_ledger_though_one_device_had_undone_it() {
    for choice in 0..2 {
        let (store, a, b, id) = waiting("lent Sam 50");
        a.run("accept", json!({ "id": id }));
        b.run("accept", json!({ "id": id }));
        b.look("undo");
        b.run("accept", json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["amount=60"]) }] }));
        settle(&store, &[&a, &b]);

        let flag = a.look("flags")[0].take();
        a.run("fix_flag", json!({ "id": flag["id"], "fix": choice + 1 }));
        settle(&store, &[&a, &b]);
        let amount = flag["sides"][choice]["items"][0]["amount"].as_str().unwrap();
        assert_eq!((b.balances(), b.flags()), (vec![format!("Sam {amount} USD")], vec![]));
    }
}

#[test]
fn a_debt_on_one_device_and_its_repayment_on_another_are_flagged() {
    let (store, a, mut b, [_]) = pair(["lunch with Sam tomorrow"]);
    a.say("lent Sam 50 last week");
    b.life.at("2026-03-10 10:00");
    b.say("Sam paid me back 50");
    settle(&store, &[&a, &b]);
    a.choose("It is the same debt");
    b.choose("It is the same debt");
    settle(&store, &[&a, &b]);
    assert_eq!((a.balances(), a.flags()), (vec![], vec![]));
}

#[test]
fn the_same_settlement_twice_counts_once() {
    for how in ["paid", "forgiven", "netted"] {
        let (store, a, mut b, _) = pair(["lent Sam 50", "I owe Sam 20"]);
        b.life.at("2026-03-12 10:00");
        for device in [&a, &b] {
            device.run("settle", json!({ "person": "Sam", "how": how }));
        }
        let alone = (a.balances(), lines(&a.list("repayment"), "amount").len());
        settle(&store, &[&a, &b]);
        assert_eq!((a.balances(), lines(&a.list("repayment"), "amount").len()), alone, "{how}");
        assert_eq!(a.flags(), NONE);
    }
}

#[test]
fn so_does_one_that_is_typed_on_one_device_and_a_debt_that_is_raised_can_be_settled_again() {
    let (store, a, b, [debt]) = pair(["lent Sam 50"]);
    a.run("settle", json!({ "person": "Sam", "how": "paid" }));
    b.add("kind=repayment|title=cash|people=Sam|direction=in|amount=50");
    settle(&store, &[&a, &b]);
    assert_eq!((a.balances(), a.flags()), (vec![], vec![]));
    a.edit(&debt, "amount=70");
    a.run("settle", json!({ "person": "Sam", "how": "paid" }));
    assert_eq!((a.balances(), lines(&a.list("repayment"), "amount").len()), (vec![], 2));
}

#[test]
fn settling_different_balances_is_a_conflict_and_settling_different_debts_is_none() {
    let (store, mut a, mut b, [_]) = pair(["lent Sam 50"]);
    b.life.at("2026-03-10 10:00");
    b.say("lent Sam 20");
    for amount in ["conflict: Keep $50.00 / Keep $70.00", ""] {
        for device in [&a, &b] {
            device.run("settle", json!({ "person": "Sam", "how": "paid" }));
        }
        settle(&store, &[&a, &b]);
        assert_eq!(a.flags().concat(), amount);
        if !amount.is_empty() {
            a.choose("Keep $70.00");
            settle(&store, &[&a, &b]);
            for device in [&mut a, &mut b] {
                device.life.at("2026-03-11 09:00");
            }
            a.say("lent Sam 9 for the bus");
            b.say("lent Sam 8 for coffee");
        }
    }
    assert_eq!(a.balances(), NONE);
}

#[test]
fn funding_a_job_whose_price_another_device_changed_is_a_conflict() {
    for (choice, price) in [("Keep $120.00", "120.00"), ("Make it $150.00", "150.00")] {
        let (store, a, b, [job]) = pair([JOB]);
        move_job(&a, &job, json!({ "to": "fund" }));
        b.edit(&job, "amount=150");
        settle(&store, &[&a, &b]);
        b.choose(choice);
        move_job(&b, &job, json!({ "to": "prove", "note": "done", "files": [], "accept": true }));
        move_job(&b, &job, json!({ "to": "release" }));
        settle(&store, &[&a, &b]);
        assert_eq!((lines(&a.list("transaction"), "amount"), a.flags()), (vec![price.into()], vec![]));
    }
}

#[test]
fn funding_a_job_that_another_device_finished_is_a_conflict() {
    for (choice, left, spent) in
        [("Keep $120.00 set aside", "open FUNDED", 0), ("Keep it finished", "done", 1)]
    {
        let (store, a, b, [job]) = pair([JOB]);
        move_job(&a, &job, json!({ "to": "fund" }));
        move_job(&b, &job, json!({ "to": "finish", "paid": "100" }));
        settle(&store, &[&a, &b]);
        a.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!((lines(&b.list("action"), "status escrow"), b.flags()), (vec![left.into()], vec![]));
        assert_eq!(lines(&b.list("transaction"), "amount").len(), spent);
    }
}

#[test]
fn raising_the_rent_while_another_device_ticks_it_off_is_a_conflict() {
    for (choice, next, paid) in [
        ("Use $950.00", "950.00", "950.00"),
        ("Use $950.00 from next time", "950.00", "900.00"),
        ("Keep $900.00", "900.00", "900.00"),
    ] {
        let (store, a, b, [rent]) = pair(["pay rent 900 every month"]);
        a.edit(&rent, "amount=950");
        b.run("accept", json!({ "id": b.edit(&rent, "done=yes")["offer"] }));
        settle(&store, &[&a, &b]);
        let flagged = a.flags();
        a.choose(choice);
        a.look("undo");
        assert_eq!(a.flags(), flagged);
        a.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!(
            lines(&b.list("action"), "status amount"),
            [format!("open {next}"), format!("done {paid}")]
        );
        assert_eq!((lines(&b.list("transaction"), "amount"), b.flags()), (vec![paid.into()], vec![]));
    }
}

#[test]
fn correcting_a_payment_after_it_was_ticked_off_is_none() {
    let (store, a, b, [rent]) = pair(["pay rent 900 every month"]);
    b.edit(&rent, "done=yes");
    settle(&store, &[&a, &b]);
    a.edit(&rent, "amount=950");
    b.edit(&rent, "priority=high");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), NONE);
}

#[test]
fn undoing_a_choice_brings_the_conflict_back_on_every_device() {
    let clashes: [fn(&Device, &Device, &Value); 5] = [
        |a, b, id| {
            for (device, amount) in [(a, "amount=25"), (b, "amount=30")] {
                device.edit(&device.run("accept", json!({ "id": id }))["records"][0]["id"], amount);
            }
        },
        |a, b, id| {
            a.edit(&a.run("accept", json!({ "id": id }))["records"][0]["id"], "amount=25");
            b.run("delete", json!({ "id": b.run("accept", json!({ "id": id }))["records"][0]["id"] }));
        },
        |a, b, id| {
            a.run("accept", json!({ "id": id }));
            b.run("reject", json!({ "ids": [id] }));
        },
        |a, b, id| {
            a.run("accept", json!({ "id": id }));
            b.run("accept", json!({ "id": id }));
            b.look("undo");
        },
        |a, b, id| {
            a.run("accept", json!({ "id": id }));
            b.run("reread", json!({ "id": id }));
            b.run("accept", json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["amount=60"]) }] }));
        },
    ];
    for (number, clash) in clashes.into_iter().enumerate() {
        for fix in 1..=2 {
            let (store, a, b, id) = waiting("lent Sam 50");
            clash(&a, &b, &id);
            settle(&store, &[&a, &b]);
            let shown = |device: &Device| (device.flags(), device.balances());
            let before = shown(&a);
            a.run("fix_flag", json!({ "id": a.look("flags")[0]["id"], "fix": fix }));
            let after = shown(&a);
            assert_eq!(after.0, NONE, "{number} {fix}");
            for (step, wanted) in [("undo", &before), ("redo", &after)] {
                a.look(step);
                settle(&store, &[&a, &b]);
                assert_eq!(&shown(&b), wanted, "{step} of fix {fix} for clash {number}");
            }
        }
    }
}

#[test]
fn an_amount_in_a_title_is_chosen_with_the_amount() {
    let (store, a, b, [rent]) = pair(["pay rent 900 on friday"]);
    a.edit(&rent, "amount=950");
    b.edit(&rent, "amount=975");
    settle(&store, &[&a, &b]);
    for amount in ["950", "975"] {
        assert_eq!(a.flags(), ["conflict: Keep $950.00 / Keep $975.00"]);
        a.choose(&format!("Keep ${amount}.00"));
        assert_eq!(
            (lines(&a.list("action"), "title amount"), a.flags()),
            (vec![format!("pay rent {amount} {amount}.00")], vec![])
        );
        a.look("undo");
    }
}

#[test]
fn keeping_a_different_duplicate_on_each_device_loses_neither() {
    let (store, a, b, _) = pair(["lent Sam 50", "lent Sam 50"]);
    a.choose("Keep the earlier one");
    b.choose("Keep the later one");
    settle(&store, &[&a, &b]);
    a.choose("Keep the earlier one");
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), b.flags()), (vec!["Sam 50.00 USD".into()], vec![]));
}

#[test]
fn different_fixes_of_one_overpayment_are_a_conflict_and_either_choice_is_square() {
    for choice in ["Keep $50.00", "Keep $80.00"] {
        let (store, a, b, _) = pair(["lent Sam 50", "Sam paid me back 80"]);
        a.choose("Change it to $50.00");
        b.choose("Add an earlier debt of $30.00");
        settle(&store, &[&a, &b]);
        a.choose(choice);
        assert_eq!((a.balances(), a.flags()), (vec![], vec![]), "{choice}");
    }
}

#[test]
fn a_repayment_and_its_implied_debt_are_one_conflict() {
    let (store, a, b, [paid]) = pair(["Sam paid me back 20"]);
    a.edit(&paid, "amount=25");
    b.edit(&paid, "amount=30");
    settle(&store, &[&a, &b]);
    for choice in ["Keep $25.00", "Keep $30.00"] {
        assert_eq!(a.flags().len(), 1);
        a.choose(choice);
        assert_eq!((a.balances(), a.flags()), (vec![], vec![]));
        a.look("undo");
    }
}

#[test]
fn paid_on_one_device_and_forgiven_on_another_is_a_conflict() {
    let (store, a, b, _) = pair(["invoiced Sam 500"]);
    a.run("settle", json!({ "person": "Sam", "how": "paid" }));
    b.run("settle", json!({ "person": "Sam", "how": "forgiven" }));
    settle(&store, &[&a, &b]);
    a.choose("Keep “Settled up”");
    assert_eq!((lines(&a.list("repayment"), "title nature"), a.flags()), (vec!["Settled up".into()], vec![]));
}

#[test]
fn the_halves_of_a_netting_stay_equal() {
    let (store, a, b, [_, borrowed]) = pair(["lent Sam 50", "borrowed 20 from Sam"]);
    b.edit(&borrowed, "amount=30");
    for device in [&a, &b] {
        device.run("settle", json!({ "person": "Sam", "how": "netted" }));
    }
    settle(&store, &[&a, &b]);
    let conflicts = Vec::from_iter(a.flags().into_iter().filter(|flag| flag.starts_with("conflict")));
    assert_eq!(conflicts, ["conflict: Keep $20.00 / Keep $30.00"]);
    a.choose("Keep $20.00");
    assert_eq!((a.balances(), a.flags()), (vec!["Sam 20.00 USD".into()], vec![]));
    let halves = lines(&a.list("repayment"), "id");
    for (step, id) in [("edit", 0), ("delete", 0), ("undelete", 1)] {
        a.run(step, json!({ "id": halves[id], "fields": fields(&["amount=5"]) }));
        assert_eq!((a.balances(), a.flags()), (vec!["Sam 20.00 USD".into()], vec![]), "{step}");
    }
}

#[test]
fn two_people_merged_in_opposite_directions_become_one() {
    let (store, a, b, _) = pair(["lent Sam 50", "lent Sammy 30"]);
    a.run("merge", json!({ "from": "Sam", "into": "Sammy" }));
    b.run("merge", json!({ "from": "Sammy", "into": "Sam" }));
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), ["conflict: Keep the name Sam / Keep the name Sammy"]);
    a.choose("Keep the name Sam");
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), b.flags()), (vec!["Sam 80.00 USD".into()], vec![]));
}

#[test]
fn a_day_that_one_device_skips_and_another_ticks_off_is_a_conflict() {
    for (choice, days) in [
        ("It was done", &["open 2026-05-01", "done 2026-04-01"][..]),
        ("It was skipped", &["open 2026-05-01"]),
    ] {
        let (store, a, b, [rent]) = pair(["pay rent 900 monthly on the 1st"]);
        a.run("skip", json!({ "id": rent }));
        b.edit(&rent, "done=yes");
        settle(&store, &[&a, &b]);
        a.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!(lines(&b.list("action"), "status date"), days);
        assert_eq!(b.flags(), NONE);
    }
}

#[test]
fn the_home_currency_syncs_and_two_choices_of_it_are_a_conflict() {
    let (store, a, b, _) = pair(["lent Sam 50"]);
    let set = |device: &super::Device, code| device.run("set", json!({ "name": "currency", "value": code }));
    set(&a, "EUR");
    settle(&store, &[&a, &b]);
    b.say("lent Jo 5");
    assert_eq!(b.balances(), ["Jo 5.00 EUR", "Sam 50.00 USD"]);

    set(&a, "GBP");
    set(&b, "CHF");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), ["conflict: Keep CHF / Keep GBP"]);
    a.choose("Keep CHF");
    settle(&store, &[&a, &b]);
    assert_eq!((b.look("overview")["currency"].clone(), b.flags()), (json!("CHF"), vec![]));
}

#[test]
fn settling_across_currencies_on_two_devices_counts_once_and_different_terms_are_a_conflict() {
    for (currency, rate, theirs) in [
        ("USD", "EUR=1.1", None),
        ("USD", "EUR=1.2", Some("1 EUR = 1.2 USD")),
        ("EUR", "USD=0.9", Some("1 USD = 0.9 EUR")),
    ] {
        let (store, a, b, _) = pair(["lent Sam 50", "lent Sam €100"]);
        a.run("settle_in", json!({ "person": "Sam", "currency": "USD", "rates": "EUR=1.1" }));
        b.run("settle_in", json!({ "person": "Sam", "currency": currency, "rates": rate }));
        settle(&store, &[&a, &b]);
        let flags = theirs
            .map_or(vec![], |theirs| vec![format!("conflict: Keep 1 EUR = 1.1 USD / Keep {theirs}"); 2]);
        assert_eq!((a.balances(), a.flags()), (vec![], flags));
    }
}

#[test]
fn a_total_that_rests_on_a_disputed_rate_says_so() {
    let (store, a, b, [hotel]) = pair(["paid €300 for the hotel"]);
    a.edit(&hotel, "rate=1.1");
    b.edit(&hotel, "rate=1.2");
    settle(&store, &[&a, &b]);
    assert_eq!(a.look("report")[0]["converted"][11]["disputed"], true);
    a.choose("Keep 1 EUR = 1.2 USD");
    assert_eq!(lines(&json!([a.look("report")[0]["converted"][11]]), "spending disputed"), ["360.00"]);
}
