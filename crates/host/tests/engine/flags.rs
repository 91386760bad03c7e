use serde_json::{Value, json};

use crate::support::*;

fn messages(life: &Life) -> Vec<String> {
    let flags = life.look("flags");
    let all = flags.as_array().into_iter().flatten();
    all.flat_map(|flag| lines(flag.get("loops").unwrap_or(&json!([flag])), "message")).collect()
}

fn draft_of(life: &Life, text: &str) -> Value {
    life.run("capture", json!({ "text": text }))["draft"].clone()
}

#[test]
fn duplicates_are_judged_on_kind_person_direction_amount_date_and_title() {
    for (first, second, is_duplicate) in [
        ("Sam owes me 20", "Sam owes me 20", true),
        ("Sam owes me 20", "Sam owes me $20 for lunch", true),
        ("Sam owes me 20", "I owe Sam 20", false),
        ("Sam owes me 20", "Ana owes me 20", false),
        ("Sam owes me 20", "Sam owes me 21", false),
        ("Sam owes me 20", "Sam owes me €20", false),
        ("Sam owes me 20 for lunch", "Sam owes me 20 for the taxi", false),
        ("Sam owes me 20", "Sam paid me back 20", false),
        ("coffee 4 yesterday", "coffee 4", false),
        ("coffee 4", "spent 4 on a coffee at the station", true),
        ("coffee 4", "parking 4", false),
        ("dental check-up fri 3pm", "dentist friday at 3", true),
        ("dentist fri 3pm", "dentist fri 5pm", false),
        ("dentist fri 3pm", "dentist thu 3pm", false),
        ("call Ana fri 3pm", "call Raj fri 3pm", false),
        ("renew the passport", "Renew passport", true),
        ("call mum", "call the bank", false),
        ("buy milk fri 3pm", "buy stamps fri 3pm", false),
        ("paid 90 for dinner, split with Ana and Raj", "paid 90 for dinner, split with Ana and Raj", true),
        ("lent Ana my drill", "lent Ana my drill", true),
    ] {
        let life = Life::on_a_tuesday();
        life.say(first);
        let draft = draft_of(&life, second);
        let expected = Vec::from_iter(is_duplicate.then_some("duplicate"));
        assert_eq!(lines(&draft["flags"], "kind"), expected, "the draft of “{second}” after “{first}”");
        life.run("accept", json!({ "id": draft["id"], "as_is": true }));
        assert_eq!(lines(&life.look("flags"), "kind"), expected, "“{second}” after “{first}”");
    }
}

#[test]
fn two_alike_in_one_capture_and_an_action_done_before_are_no_duplicates() {
    let life = Life::on_a_tuesday();
    life.say("coffee 4; coffee 4");
    life.edit(&life.say("buy milk"), "done=yes");
    life.say("buy milk");
    assert_eq!(messages(&life), [""; 0]);
}

#[test]
fn a_flag_changes_nothing_until_its_fix_is_taken() {
    let mut life = Life::on_a_tuesday();
    let first = life.say("lunch 12");
    life.at("2026-03-10 09:05");
    life.say("lunch 12");
    let (before, flag) = (life.ledger(), life.look("flags")[0].clone());
    assert_eq!((lines(&flag["records"], "id").len(), life.ledger()), (2, before));
    assert_eq!(life.refused("fix_flag", json!({ "id": flag["id"], "fix": 3 })), "not_found");
    life.run("fix_flag", json!({ "id": flag["id"], "fix": 1 }));
    assert_eq!((each(&life.list("transaction"), "id"), life.look("flags")), (json!([first]), json!([])));
    assert_eq!(life.refused("fix_flag", json!({ "id": flag["id"], "fix": 1 })), "not_found");
}

#[test]
fn a_flag_dismissed_on_a_draft_stays_dismissed_in_the_ledger() {
    let mut life = Life::on_a_tuesday();
    life.say("lunch 12");
    let flag = draft_of(&life, "lunch 12")["flags"][0].clone();
    assert_eq!(life.look("accept_ready")["skipped_flagged"], 1);
    life.run("dismiss_flag", json!({ "id": flag["id"], "capture": flag["capture"] }));
    assert_eq!(life.look("accept_ready")["accepted"], 1);
    life.at("2026-06-01 09:00");
    life.look("rebuild");
    assert_eq!(messages(&life), [""; 0]);
}

#[test]
fn a_repayment_that_does_not_fit_is_flagged_before_and_after_and_each_fix_mends_it() {
    let too_large = "Your repayment to Sam is $15.00 more than was owed.";
    let disagrees =
        "You said that $25.00 remains after your repayment to Sam, and the ledger makes it $15.00.";
    for (text, message, balances) in [
        ("paid Sam back 50", too_large, [None, None]),
        ("paid Sam back 20, still owe 25", disagrees, [Some("Sam -25.00 USD"); 2]),
    ] {
        for (fix, is_accepted_first) in [(1, false), (2, false), (1, true), (2, true)] {
            let mut life = Life::on_a_tuesday();
            life.say("I owe Sam 35");
            life.at("2026-03-11 09:00");
            let draft = draft_of(&life, text);
            assert_eq!(lines(&draft["flags"], "kind message"), [format!("contradiction {message}")]);
            let accept = || life.run("accept", json!({ "id": draft["id"], "as_is": true }));
            is_accepted_first.then(accept);
            assert_eq!(messages(&life), [message]);
            life.run("fix_flag", json!({ "id": life.look("flags")[0]["id"], "fix": fix }));
            accept();
            assert_eq!(
                (messages(&life), life.balances()),
                (vec![], Vec::from_iter(balances[fix - 1].map(Into::into))),
                "{text} {fix}"
            );
        }
    }
}

#[test]
fn a_remainder_that_agrees_is_not_flagged() {
    let life = Life::on_a_tuesday();
    life.say("I owe Sam 35");
    life.say("paid Sam back 20, still owe 15");
    life.say("paid Jo back 20, still owe 15");
    assert_eq!(messages(&life), [""; 0]);
}

fn with_open_loops() -> Life {
    let life = Life::on_a_tuesday();
    for text in
        ["post the form today #claim", "waiting on Noor for the lease", "Sam owes me 20", "boxes 18 #move"]
    {
        life.say(text);
    }
    life
}

#[test]
fn open_loops_are_flagged_after_their_thresholds_and_gathered_into_one_entry() {
    let mut life = with_open_loops();
    for (day, topics) in [
        ("03-16", ""),
        ("03-17", "overdue idle_thread"),
        ("03-23", "overdue idle_thread"),
        ("03-24", "overdue long_wait idle_thread"),
        ("05-08", "overdue long_wait idle_thread"),
        ("05-09", "overdue long_wait stale_debt idle_thread"),
    ] {
        life.at(&format!("2026-{day} 09:00"));
        assert_eq!(lines(&life.look("flags")[0]["loops"], "topic").join(" "), topics, "{day}");
    }
    assert_eq!(lines(&life.look("flags"), "kind message"), ["open_loop 4 open loops"]);
    life.run("set", json!({ "name": "debt_days", "value": "90" }));
    assert_eq!(lines(&life.look("flags"), "message"), ["3 open loops"]);
}

#[test]
fn every_fix_of_an_open_loop_closes_it() {
    let mut life = with_open_loops();
    life.at("2026-06-01 09:00");
    for flag in life.look("flags")[0]["loops"].as_array().unwrap() {
        for fix in 1..=flag["fixes"].as_array().unwrap().len() {
            life.run("fix_flag", json!({ "id": flag["id"], "fix": fix }));
            assert_eq!(messages(&life).len(), 3, "{} {fix}", flag["message"]);
            life.look("undo");
        }
    }
}

#[test]
fn a_topic_is_muted_everywhere_or_in_one_thread_and_a_deadline_missed_anew_is_flagged_anew() {
    let mut life = Life::on_a_tuesday();
    life.say("post the form today #claim");
    let other = life.say("pay the fine today");
    life.at("2026-03-20 09:00");
    let mute = |life: &Life, thread: Value, muted| {
        life.run("mute_flags", json!({ "topic": "overdue", "thread": thread, "muted": muted }))
    };
    mute(&life, json!("claim"), true);
    assert_eq!(messages(&life), ["“pay the fine” was due on Mar 10."]);
    mute(&life, Value::Null, true);
    assert_eq!((messages(&life).len(), lines(&life.look("settings")["mutes"], "topic").len()), (0, 2));
    mute(&life, Value::Null, false);

    life.run("dismiss_flag", json!({ "id": life.look("flags")[0]["id"] }));
    life.at("2026-04-20 09:00");
    assert_eq!(messages(&life), [""; 0]);
    life.edit(&other, "date=1 April 2026");
    assert_eq!(messages(&life), ["“pay the fine” was due on Apr 1."]);
}

#[test]
fn a_drafts_fix_writes_nothing_and_a_duplicate_bill_goes_with_its_shares() {
    let life = Life::on_a_tuesday();
    life.say("Sam owes me 20; paid 90 for dinner, split with Ana and Raj");
    let before = life.ledger();
    for (text, fix) in
        [("Sam paid me back 50", 2), ("paid 90 for dinner, split with Ana and Raj; buy milk", 1)]
    {
        let flag = draft_of(&life, text)["flags"][0].clone();
        life.run("fix_flag", json!({ "id": flag["id"], "capture": flag["capture"], "fix": fix }));
        assert_eq!(life.ledger(), before);
    }
    life.look("accept_ready");
    assert_eq!(life.balances(), ["Ana 30.00 USD", "Raj 30.00 USD"]);
}

#[test]
fn debts_that_cancel_out_are_not_stale() {
    let mut life = Life::on_a_tuesday();
    life.say("Sam owes me 50; I owe Sam 50");
    life.at("2026-09-01 09:00");
    assert_eq!(messages(&life), [""; 0]);
    assert_eq!(
        life.run("ask", json!({ "question": "what's open with Sam" }))["answer"],
        "What each of you owes the other cancels out."
    );
}

#[test]
fn a_stale_debt_is_named_with_what_is_left_of_it() {
    let mut life = Life::on_a_tuesday();
    life.say("Ana owes me 50");
    life.say("Ana paid me back 20");
    life.at("2026-06-10 09:00");
    let flags = life.look("flags").to_string();
    assert!(flags.contains("Ana’s debt of $30.00 has not moved"), "{flags}");
}

#[test]
fn either_of_two_duplicates_can_be_kept_and_the_first_fix_keeps_what_others_depend_on() {
    let mut life = Life::on_a_tuesday();
    life.say("dinner 90");
    life.at("2026-03-10 10:00");
    life.say("paid 90 for dinner, split with Ana and Raj");
    life.say("Ana paid me back 30");
    let flag = life.look("flags")[0].take();
    assert_eq!(lines(&flag["fixes"], "label"), ["Keep the later one", "Keep the earlier one"]);
    let notes = flag["sides"][0]["notes"].to_string();
    assert!(notes.contains("Ana ($30.00)") && notes.contains("1 repayment went to it"), "{notes}");

    life.run("fix_flag", json!({ "id": flag["id"], "fix": 1 }));
    assert_eq!((life.balances(), life.flags()), (vec!["Raj 30.00 USD".into()], vec![]));
    life.look("undo");
    life.choose("Keep the earlier one");
    assert_eq!(lines(&life.list("transaction"), "title people"), ["dinner"]);
}

#[test]
fn a_duplicate_is_flagged_however_much_is_captured_after_it() {
    let life = Life::on_a_tuesday();
    life.say("lunch 12");
    life.say("lunch 12");
    let last = life.add("kind=note|title=much later");
    // As after a hundred thousand captures.
    life.database().execute("UPDATE documents SET number = 300000 WHERE id = ?1", [last.as_str()]).unwrap();
    life.look("rebuild");
    assert_eq!(life.flags(), ["duplicate: Keep the earlier one / Keep the later one"]);
}
