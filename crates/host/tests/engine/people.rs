//! People, threads and buckets, and the context that they give.

use serde_json::json;

use crate::support::*;

#[test]
fn merging_moves_everything_keeps_the_name_and_is_undone_in_one_step() {
    let life = Life::on_a_tuesday();
    life.add("kind=person|title=Samuel Ortiz|groups=Flat");
    life.add("kind=person|title=Bubba|aliases=Bub|groups=Choir");
    life.say("Samuel owes me 40");
    life.say("I owe Bubba 15");
    life.add("kind=action|title=plan the trip|people=Bubba, Samuel");
    let waiting = life.run("capture", json!({ "text": "Bubba owes me 3" }))["id"].clone();
    let before = life.ledger();

    life.run("merge", json!({ "from": "Bubba", "into": "Samuel" }));
    assert_eq!(life.balances(), ["Samuel Ortiz 25.00 USD"]);
    assert_eq!(
        lines(&life.list("person"), "title aliases groups"),
        [r#"Samuel Ortiz ["Bubba","Bub"] ["Flat","Choir"]"#]
    );
    assert_eq!(life.list("action")[0]["people"], json!(["Samuel Ortiz"]));
    assert_eq!(life.draft(&waiting)["items"][0]["people"], json!(["Samuel Ortiz"]));
    assert_eq!(life.refused("merge", json!({ "from": "Bub", "into": "Samuel" })), "invalid_value");
    life.look("undo");
    assert_eq!(life.ledger(), before);
}

#[test]
fn a_persons_page_has_the_balance_open_actions_threads_and_history() {
    let life = Life::on_a_tuesday();
    for text in ["Noor owes me 12", "lent Noor my tent", "waiting on Noor for the lease #move", "buy milk"] {
        life.say(text);
    }
    let id = &life.list("person")[0]["id"];
    let page = life.run("show_subject", json!({ "id": id }));
    assert_eq!(
        (&page["subject"]["balances"][0]["amount"], &page["subject"]["things"][0]["thing"]),
        (&json!("12.00"), &json!("tent"))
    );
    let counts = ["debts", "actions", "linked"].map(|part| lines(&page[part], "id").len());
    assert_eq!((counts, lines(&life.run("related", json!({ "id": id })), "id").len()), ([2, 1, 1], 3));
    assert_eq!(life.refused("delete", json!({ "id": id })), "in_use");
}

#[test]
fn a_capture_made_inside_a_thread_suggests_it_unless_it_names_another() {
    let life = Life::on_a_tuesday();
    life.add("kind=thread|title=Flat move");
    let id =
        life.run("capture", json!({ "text": "ring the vet #cat; boxes 18", "thread": "Flat move" }))["id"]
            .clone();
    life.run("reread", json!({ "id": id }));
    assert_eq!(lines(&life.draft(&id)["items"], "thread")[..2], ["cat", "Flat move"]);
    assert_eq!(life.list("transaction"), json!([]));
}

#[test]
fn a_threads_next_action_is_the_first_that_is_not_waiting_and_deleting_it_keeps_its_records() {
    let life = Life::on_a_tuesday();
    for pairs in ["title=lease|waiting=yes|date=today", "title=pack", "title=van|date=friday"] {
        life.add(&format!("kind=action|thread=Move|{pairs}"));
    }
    let thread = life.list("thread")[0].clone();
    assert_eq!(thread["next_action"], "van");
    assert_eq!(life.edit(&thread["id"], "stage=paused")["status"], "paused");
    life.run("delete", json!({ "id": thread["id"] }));
    assert_eq!(each(&life.list("action"), "thread"), json!([null, null, null]));
    life.run("undelete", json!({ "id": thread["id"] }));
    assert_eq!(lines(&life.list("action"), "thread"), ["Move"; 3]);
}

#[test]
fn a_draft_whose_bucket_has_gone_can_still_be_accepted() {
    let life = Life::on_a_tuesday();
    let capture = life.run("capture", json!({ "text": "groceries 12" }));
    let name = &capture["draft"]["items"][0]["bucket"];
    let buckets = life.list("bucket");
    let bucket = buckets.as_array().unwrap().iter().find(|bucket| bucket["title"] == *name).unwrap();
    life.edit(&bucket["id"], "title=Money matters");
    life.run("accept", json!({ "id": capture["id"] }));
    assert_eq!(lines(&life.list("transaction"), "amount"), ["12.00"]);
}

#[test]
fn the_dock_has_balances_threads_related_records_and_earlier_captures() {
    let mut life = Life::on_a_tuesday();
    for text in
        ["I owe Sam 60 for tickets", "send Sam the photos", "dentist 80", "book the van #move", "buy milk"]
    {
        life.say(text);
    }
    life.at("2026-03-11 09:00");
    let id = &life.run("capture", json!({ "text": "paid Sam back 20; dentist friday #move" }))["id"];
    let dock = life.run("context", json!({ "capture": id }));
    let [sam, thread] = [&dock["subjects"][0], &dock["subjects"][1]];
    assert_eq!(sam["subject"]["balances"][0]["amount"], "-60.00");
    assert_eq!(
        [&sam["actions"], &thread["actions"]].map(|list| lines(list, "title")),
        [["send Sam the photos"], ["book the van"]]
    );
    assert_eq!(lines(&dock["related"], "title amount"), ["dentist 80.00"]);
    assert_eq!(
        lines(&dock["captures"], "text"),
        ["dentist 80", "send Sam the photos", "I owe Sam 60 for tickets"]
    );
}

#[test]
fn a_record_restored_after_a_merge_goes_to_whoever_its_person_became() {
    let life = Life::on_a_tuesday();
    life.say("Sam owes me 20");
    let debt = life.add("kind=obligation|title=lunch|direction=owed_to_me|people=Bubba|amount=30");
    life.run("delete", json!({ "id": debt }));
    life.run("merge", json!({ "from": "Bubba", "into": "Sam" }));
    life.run("undelete", json!({ "id": debt }));
    assert_eq!(
        (life.balances(), each(&life.list("person"), "name")),
        (vec!["Sam 50.00 USD".into()], json!(["Sam"]))
    );
}

#[test]
fn the_shares_of_a_bill_restored_after_a_merge_do_so_too() {
    let life = Life::on_a_tuesday();
    let bill = life.record("dinner 90 split with Bubba and Raj");
    life.say("Sam owes me 5");
    life.run("delete", json!({ "id": bill }));
    life.run("merge", json!({ "from": "Bubba", "into": "Sam" }));
    life.run("undelete", json!({ "id": bill }));
    assert_eq!(life.balances(), ["Raj 30.00 USD", "Sam 35.00 USD"]);
}

#[test]
fn a_draft_that_waits_follows_a_new_name() {
    let life = Life::on_a_tuesday();
    life.say("Sam owes me 20");
    let id = life.capture("Sam paid me back 15");
    life.edit(&life.list("person")[0]["id"], "title=Robert");
    life.run("accept", json!({ "id": id }));
    assert_eq!(
        (life.balances(), each(&life.list("person"), "name")),
        (vec!["Robert 5.00 USD".into()], json!(["Robert"]))
    );
}

#[test]
fn a_name_that_is_also_anothers_first_name_is_asked_about() {
    let life = Life::new();
    for name in ["Alex", "Alex Kim"] {
        life.add(&format!("kind=person|title={name}"));
    }
    let id = life.capture("owe Alex 20");
    let question = life.draft(&id)["questions"][0].take();
    assert_eq!(question["options"], json!(["Alex", "Alex Kim"]));
    assert_eq!(life.refused("accept", json!({ "id": id })), "HX704");
    life.run("answer", json!({ "question": question["id"], "answer": "alex" }));
    life.run("accept", json!({ "id": id }));
    life.record("owe Alex Kim 7");
    life.record("owe @Alex 1");
    assert_eq!(life.balances(), ["Alex -21.00 USD", "Alex Kim -7.00 USD"]);
}

#[test]
fn a_surname_or_an_initial_finds_the_person() {
    let life = Life::new();
    for name in ["Alex Kim", "Alex Rivera", "Maria Rivera"] {
        life.add(&format!("kind=person|title={name}"));
    }
    for (amount, answer) in [(20, "Rivera"), (5, "alex r.")] {
        let id = life.capture(&format!("owe Alex {amount}"));
        life.run("answer", json!({ "question": life.draft(&id)["questions"][0]["id"], "answer": answer }));
        life.run("accept", json!({ "id": id }));
    }
    assert_eq!(life.balances(), ["Alex Rivera -25.00 USD"]);

    let call = life.add("kind=action|title=call");
    assert_eq!(life.edit(&call, "people=kim")["people"], json!(["Alex Kim"]));
    assert_eq!(
        life.refused("edit", json!({ "id": call, "fields": fields(&["people=Rivera"]) })),
        "invalid_value"
    );
}

fn with_people(names: &[&str]) -> Life {
    let life = Life::on_a_tuesday();
    names.iter().for_each(|name| drop(life.add(&format!("kind=person|title={name}"))));
    life
}

#[test]
fn a_surname_that_is_also_a_word_makes_a_new_person_or_a_question() {
    let life = with_people(&["Nina Park", "Sam Lee", "Sam Ortiz"]);
    for (text, person) in [
        ("lent Nina Brown 40", "Nina Brown"),
        ("lent Sam Brown 25", "Sam Brown"),
        ("lent Tom Green 5", "Tom Green"),
        ("lent Nina Long my drill", "Nina Long"),
        ("paid Nina Rent 400", "Nina Park"),
        ("lent Nina 40", "Nina Park"),
    ] {
        let draft = life.draft(&life.capture(text));
        assert_eq!(
            (&draft["items"][0]["people"], &draft["questions"]),
            (&json!([person]), &json!([])),
            "{text}"
        );
    }
    for (text, person) in [
        ("lent Nina Cook 40", "Nina Cook"),
        ("lent Sam Rice 4", "Sam Rice"),
        ("lent nina brown 40", "Nina Brown"),
        ("lent nina okafor 4", "Nina Okafor"),
    ] {
        let draft = life.draft(&life.capture(text));
        assert_eq!(draft["items"][0]["people"], json!([person]), "{text}");
    }
}

#[test]
fn a_surname_that_answers_which_sam_is_a_sam() {
    let life = with_people(&["Nina Park", "Sam Lee", "Sam Ortiz"]);
    for (text, answer, people) in [
        ("lent Sam 22", "Brown", json!(["Sam Brown"])),
        ("lent Sam 23", "okafor", json!(["Sam Okafor"])),
        ("lent Sam 24", "Park", json!(["Sam Park"])),
        ("lent Sam 25", "Nina", json!(["Nina Park"])),
        ("lent Sam 26", "Omar", json!(["Omar"])),
        ("lent Sam 27", "Jo Brown", json!(["Jo Brown"])),
        ("call Nina and Sam", "Brown", json!(["Nina Park", "Sam Brown"])),
    ] {
        let question = life.draft(&life.capture(text))["questions"][0]["id"].take();
        let draft = life.run("answer", json!({ "question": question, "answer": answer }));
        assert_eq!(draft["items"][0]["people"], people, "{answer}");
    }
}
