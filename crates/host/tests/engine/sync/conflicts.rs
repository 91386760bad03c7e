//! Two devices change the same thing in different ways, and the owner chooses.

use serde_json::{Value, json};

use super::{Device, pair, settle};
use crate::support::{NONE, THREE_THINGS, each, lines};

#[test]
fn edits_to_different_fields_both_survive() {
    let (store, a, b, [lunch]) = pair(["lunch 12"]);
    a.edit(&lunch, "amount=15");
    b.edit(&lunch, "title=brunch");
    settle(&store, &[&a, &b]);
    assert_eq!(
        (lines(&a.list("transaction"), "title amount"), a.flags()),
        (vec!["brunch 15.00".into()], vec![])
    );
}

#[test]
fn the_same_amount_is_a_flag_and_every_total_with_it_says_so() {
    for kept in ["25.00", "30.00"] {
        let (store, a, b, [debt, lunch]) = pair(["Ana owes me 20", "lunch 12"]);
        for (device, amount) in [(&a, "amount=25"), (&b, "amount=30")] {
            device.edit(&debt, amount);
            device.edit(&lunch, amount);
        }
        settle(&store, &[&a, &b]);
        assert_eq!(b.flags(), ["conflict: Keep $25.00 / Keep $30.00"; 2]);
        let is_said = || {
            let asked = ["who owes me money", "what did I spend this month"]
                .map(|question| b.run("ask", json!({ "question": question })));
            let totals = [
                b.look("balances")[0]["disputed"] == true,
                b.look("report")[0]["months"][11]["disputed"] == true,
            ];
            [totals, asked.map(|reply| reply["answer"].to_string().contains("disagree"))].concat()
        };
        assert_eq!(is_said(), [true; 4]);
        assert!(b.attempt("dismiss_flag", json!({ "id": b.look("flags")[0]["id"] })).is_err());

        a.choose(&format!("Keep ${kept}"));
        a.choose(&format!("Keep ${kept}"));
        settle(&store, &[&a, &b]);
        assert_eq!(
            (b.balances(), b.flags(), is_said()),
            (vec![format!("Ana {kept} USD")], vec![], vec![false; 4])
        );
    }
}

#[test]
fn two_different_choices_are_a_conflict_again() {
    let (store, a, b, [lunch]) = pair(["lunch 12"]);
    a.edit(&lunch, "amount=25");
    b.edit(&lunch, "amount=30");
    settle(&store, &[&a, &b]);
    a.choose("Keep $25.00");
    b.choose("Keep $30.00");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), ["conflict: Keep $25.00 / Keep $30.00"]);
}

#[test]
fn a_record_edited_here_and_deleted_there_stays_with_a_flag() {
    for (choice, left) in [("Keep it", 1), ("Delete it", 0)] {
        let (store, a, b, [lunch]) = pair(["lunch 12"]);
        a.edit(&lunch, "amount=15");
        b.run("delete", json!({ "id": lunch }));
        settle(&store, &[&a, &b]);
        assert_eq!(
            (lines(&b.list("transaction"), "amount"), b.flags()),
            (vec!["15.00".into()], vec!["conflict: Delete it / Keep it".into()])
        );
        b.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!((lines(&a.list("transaction"), "amount").len(), a.flags()), (left, vec![]));
    }
}

#[test]
fn a_person_merged_away_here_and_used_there_stays_until_merged_again() {
    let (store, a, b, _) = pair(["Ana owes me 20", "Annie owes me 5"]);
    a.run("merge", json!({ "from": "Annie", "into": "Ana" }));
    b.say("Annie owes me 7 for soap");
    settle(&store, &[&a, &b]);
    assert_eq!(a.balances(), ["Ana 25.00 USD", "Annie 7.00 USD"]);
    a.choose("Remove it");
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), b.flags()), (vec!["Ana 32.00 USD".into()], vec![]));
}

#[test]
fn both_completing_the_same_repeat_gives_one_next_day_and_one_expense_to_review() {
    let (store, a, mut b, [rent]) = pair(["pay rent 900 on the 1st every month"]);
    b.life.at("2026-03-12 18:00");
    for device in [&a, &b] {
        device.edit(&rent, "done=yes");
    }
    settle(&store, &[&a, &b]);
    assert_eq!(a.sql("SELECT date, done FROM actions ORDER BY date"), ["2026-04-01 1", "2026-05-01 0"]);
    assert_eq!((lines(&a.inbox(), "id").len(), a.flags()), (1, vec![]));
}

#[test]
fn a_repeat_that_counts_from_two_different_days_is_flagged_as_coming_twice() {
    let (store, a, mut b, [plants]) = pair(["water plants every 3 days after I do it"]);
    b.life.at("2026-03-11 18:00");
    for device in [&a, &b] {
        device.edit(&plants, "done=yes");
    }
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), ["duplicate: Keep the earlier one / Keep the later one"]);
}

#[test]
fn both_creating_sam_or_one_thread_gives_a_flag_that_merges_them() {
    let (store, a, b, []) = pair([]);
    a.say("Sam owes me 20 for paint #move");
    b.say("Sam owes me 5 for tape #move");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags(), ["duplicate: Merge them"; 2]);
    a.choose("Merge them");
    a.choose("Merge them");
    settle(&store, &[&a, &b]);
    assert_eq!(
        (b.balances(), b.sql("SELECT count(DISTINCT thread_id) FROM obligations")),
        (vec!["Sam 25.00 USD".into()], vec!["1".into()])
    );
    assert_eq!(b.flags(), NONE);
}

#[test]
fn an_undo_after_syncing_reaches_the_other_device() {
    let (store, a, b, _) = pair([THREE_THINGS]);
    a.look("undo");
    settle(&store, &[&a, &b]);
    assert_eq!(
        (b.ledger(), lines(&b.inbox(), "text"), b.flags()),
        (vec![], vec![THREE_THINGS.into()], vec![])
    );
}

#[test]
fn a_wrong_clock_decides_nothing() {
    for wrong in ["2026-03-10 08:00", "2036-03-10 09:00", "2016-03-10 09:00"] {
        let (store, a, mut b, [lunch]) = pair(["lunch 12"]);
        b.life.at(wrong);
        for (device, amount) in [(&b, "13.00"), (&a, "14.00"), (&b, "15.00")] {
            device.edit(&lunch, &format!("amount={amount}"));
            settle(&store, &[&a, &b]);
            assert_eq!((lines(&a.list("transaction"), "amount"), a.flags()), (vec![amount.into()], vec![]));
        }
        a.edit(&lunch, "amount=1");
        b.edit(&lunch, "amount=2");
        settle(&store, &[&a, &b]);
        assert_eq!(a.flags(), ["conflict: Keep $1.00 / Keep $2.00"]);
    }
}

#[test]
fn keeping_a_tick_keeps_the_repeat_going() {
    let (store, a, b, [plants]) = pair(["water plants every monday"]);
    for device in [&a, &b] {
        device.edit(&plants, "done=yes");
    }
    b.look("undo");
    settle(&store, &[&a, &b]);
    a.choose("Keep done");
    assert_eq!(a.sql("SELECT date FROM actions WHERE NOT done"), ["2026-03-23"]);
}

#[test]
fn a_jobs_proofs_are_all_kept_and_its_expense_follows_the_choice_of_its_end() {
    let (store, a, b, []) = pair([]);
    let job = a.run(
        "new_job",
        json!({ "description": "assemble the wardrobe at 12 Oak St by friday 3pm", "price": "80" }),
    )["id"]
        .take();
    let step = |device: &Device, step: Value| device.run("move_job", json!({ "id": job, "step": step }));
    settle(&store, &[&a, &b]);
    step(&a, json!({ "to": "fund" }));
    b.edit(&job, "job=no");
    settle(&store, &[&a, &b]);
    for (device, note) in [(&a, "first"), (&b, "second")] {
        step(device, json!({ "to": "prove", "note": note, "files": [], "accept": true }));
    }
    settle(&store, &[&a, &b]);
    assert_eq!(lines(&b.run("show_job", json!({ "id": job }))["proofs"], "note"), ["first", "second"]);

    step(&a, json!({ "to": "release" }));
    step(&b, json!({ "to": "refund" }));
    settle(&store, &[&a, &b]);
    assert_eq!(a.look("report")[0]["months"][11]["disputed"], true);
    a.choose("Keep refunded with $0.00 paid");
    assert_eq!(a.list("transaction"), json!([]));
}

#[test]
fn what_one_device_deletes_can_be_restored_on_the_other() {
    let (store, a, b, [lunch, _]) = pair(["lunch 12, split with Ana", "buy stamps"]);
    a.life.look("undo");
    a.life.run("delete", json!({ "id": lunch }));
    settle(&store, &[&a, &b]);
    let deleted = || each(&b.life.run("timeline", json!({ "tab": "deleted" })), "record");
    assert_eq!(lines(&deleted(), "title"), ["lunch"], "what was only withdrawn is not among them");
    b.life.run("undelete", json!({ "id": lunch }));
    settle(&store, &[&a, &b]);
    assert_eq!((deleted(), lines(&a.list("transaction"), "title")), (json!([]), vec!["lunch".into()]));
    assert_eq!(lines(&a.list("obligation"), "amount"), ["6.00"]);
    b.life.run("delete", json!({ "id": lunch }));
    assert_eq!(lines(&deleted(), "title"), ["lunch"]);
}

#[test]
fn a_reminder_that_is_dismissed_on_one_device_goes_on_the_other() {
    let (store, mut a, mut b, _) = pair(["call the bank today 10am"]);
    let due = |device: &Device| each(&device.life.look("reminders"), "id");
    for device in [&mut a, &mut b] {
        device.life.at("2026-03-10 10:05");
        device.life.look("ring");
    }
    assert_eq!(lines(&b.life.look("reminders"), "title"), ["call the bank"]);
    a.life.run("dismiss_reminders", json!({ "ids": due(&a) }));
    settle(&store, &[&a, &b]);
    assert_eq!(due(&b), json!([]));
}

#[test]
fn undo_keeps_a_debt_that_was_repaid_on_another_device() {
    let (store, first, mut second, _) = pair(["Ana owes me 50 for dinner"]);
    second.life.at("2026-03-11 09:00");
    second.say("Ana paid me back 50");
    settle(&store, &[&first, &second]);
    assert_eq!(first.look("undo")["spared"][0], "Kept “dinner”, because a repayment was made against it.");
    assert!(first.balances().is_empty());
}

#[test]
fn a_deleted_thread_that_is_kept_has_its_records_again() {
    let (store, a, b, _) = pair(["paint 50 #move"]);
    a.run("delete", json!({ "id": a.list("thread")[0]["id"] }));
    b.say("buy tape #move");
    settle(&store, &[&a, &b]);
    a.choose("Keep it");
    settle(&store, &[&a, &b]);
    assert_eq!((each(&b.list("transaction"), "thread"), b.flags()), (json!(["move"]), vec![]));
}

#[test]
fn two_wordings_of_a_profile_or_meanings_of_a_lesson_are_a_flag() {
    for (kept, category) in [("Be brief.", "Gifts"), ("Be thorough.", "Groceries")] {
        let (store, a, b, []) = pair([]);
        for (device, instructions, means) in [(&a, "Be brief.", "Gifts"), (&b, "Be thorough.", "Groceries")] {
            device.run("set_profile", json!({ "name": "legal", "instructions": instructions }));
            device.run(
                "teach",
                json!({ "lesson": { "about": "category", "words": "market", "means": means } }),
            );
        }
        settle(&store, &[&a, &b]);
        a.choose(&format!("Keep {category}"));
        let is_first = a.look("flags")[0]["sides"][0]["notes"][0] == format!("“{kept}”");
        a.choose(if is_first { "Keep wording 1" } else { "Keep wording 2" });
        settle(&store, &[&a, &b]);
        assert_eq!(
            b.sql("SELECT instructions, means FROM profiles, lessons"),
            [format!("{kept} {category}")]
        );
        assert!(b.flags().is_empty());
    }
}
