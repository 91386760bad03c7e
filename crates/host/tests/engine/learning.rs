use serde_json::{Value, json};

use crate::support::*;

fn correct(life: &Life, text: &str, typed: &str) {
    life.run(
        "accept",
        json!({ "id": life.capture(text), "set": [{ "item": 1, "fields": fields(&[typed]) }] }),
    );
}

fn first_item(life: &Life, text: &str) -> Value {
    life.draft(&life.capture(text))["items"][0].clone()
}

#[test]
fn a_correction_changes_the_next_similar_draft_and_its_reason_says_so() {
    for (corrected, typed, next, field, expected) in [
        ("zorbas 18.40", "category=Groceries", "spent 9 at zorbas", "category", json!("Groceries")),
        ("mum owes me 20", "people=Ruth", "lent mum 5", "people", json!(["Ruth"])),
        ("order the worktop", "thread=Kitchen", "measure the worktop", "thread", json!("Kitchen")),
    ] {
        let life = Life::new();
        assert_ne!(first_item(&life, next)[field], expected);
        correct(&life, corrected, typed);
        let item = first_item(&life, next);
        assert_eq!(item[field], expected, "{next}");
        assert!(item["evidence"][field]["reason"].as_str().unwrap().to_lowercase().contains("you"), "{item}");
    }
}

#[test]
fn only_a_reviewed_draft_teaches() {
    let life = Life::new();
    let id = life.capture("zorbas 18.40");
    life.run("amend", json!({ "id": id, "item": 1, "fields": fields(&["category=Groceries"]) }));
    assert_eq!(life.run("lessons", json!({})), json!([]));
    life.run("accept", json!({ "id": id }));
    assert_eq!(each(&life.run("lessons", json!({})), "words"), json!(["zorbas"]));
    life.run("undo", json!({}));
    assert_eq!(life.run("lessons", json!({})), json!([]));
}

#[test]
fn a_lesson_can_be_changed_or_forgotten_and_only_suggestions_follow() {
    let life = Life::new();
    correct(&life, "zorbas 18.40", "category=Groceries");
    let (ledger, pending) = (life.ledger(), life.capture("zorbas 7.25"));
    let mut lesson = life.run("lessons", json!({}))[0].clone();

    lesson["means"] = json!("eating out");
    life.run("teach", json!({ "lesson": lesson }));
    assert_eq!(life.draft(&pending)["items"][0]["category"], "Eating out");
    life.run("forget", json!({ "lesson": lesson }));
    assert_eq!(life.draft(&pending)["items"][0]["category"], json!(null));
    assert_eq!(life.ledger(), ledger);
}

#[test]
fn a_lesson_never_redirects_the_name_of_someone_who_exists() {
    for (known, written) in
        [("Nina", "Nina"), ("Nina Okafor", "Nina"), ("Nina Okafor", "Okafor"), ("Zoë", "zoe"), ("Mum", "mum")]
    {
        let life = Life::new();
        life.add(&format!("kind=person|title={known}"));
        correct(&life, &format!("{written} owes me 20"), "people=Omar");
        assert_eq!(first_item(&life, &format!("lent {written} 5"))["people"], json!([known]));
        assert!(
            !each(&life.look("lessons"), "in_use").as_array().unwrap().contains(&json!(true)),
            "{written}"
        );
    }
}

#[test]
fn a_corrected_first_name_is_asked_about_until_someone_has_it() {
    let life = Life::new();
    correct(&life, "Nina owes me 20", "people=Omar");
    let draft = life.draft(&life.capture("lent Nina 5"));
    assert_eq!(
        (&draft["state"], &draft["questions"][0]["options"]),
        (&json!("INCOMPLETE"), &json!(["Omar", "Someone new"]))
    );

    life.add("kind=person|title=Nina");
    let draft = life.draft(&life.capture("lent Nina 6"));
    assert_eq!((&draft["state"], &draft["items"][0]["people"]), (&json!("COMPLETE"), &json!(["Nina"])));
    assert_eq!(lines(&life.look("lessons"), "words in_use"), ["nina false"]);
}

#[test]
fn an_accept_says_what_it_taught_and_that_can_be_declined() {
    let life = Life::new();
    let accept = |text| {
        let set = json!([{ "item": 1, "fields": fields(&["category=Groceries"]) }]);
        life.run("accept", json!({ "id": life.capture(text), "set": set }))["lessons"].take()
    };
    let taught = accept("zorbas 18.40");
    assert_eq!(lines(&taught, "says"), ["“zorbas” is in the category Groceries"]);
    assert_eq!(accept("zorbas 3.20"), Value::Null);
    life.run("forget", json!({ "lesson": taught[0] }));
    assert_eq!(first_item(&life, "zorbas 7.10")["category"], Value::Null);
    assert_eq!(lines(&life.list("transaction"), "category"), ["Groceries"; 2]);

    let id = life.capture("coffee at zorbas 4");
    life.run("bulk_edit", json!({ "ids": [id], "fields": fields(&["category=Gifts"]) }));
    assert_eq!(lines(&life.run("accept_ready", json!({ "ids": [id] }))["lessons"], "words"), ["zorbas"]);
}

#[test]
fn a_lesson_takes_the_words_that_tell_one_thing_from_another() {
    for (corrected, words, follows, stays) in [
        ("Starbucks latte 5.50", "starbucks", "Starbucks 4", "latte 4"),
        ("starbucks latte 5.50", "starbucks", "muffin at Starbucks 3", "taxi to Starbucks 12"),
        ("spent 9 on cake at Corner Bakery", "corner bakery", "Corner Bakery $4", "bakery 4"),
        ("lunch at work 12", "lunch at work", "lunch at work 9", "uber to work 14"),
        (
            "coffee at the train station 4",
            "coffee at the train station",
            "train station coffee $3",
            "parking at the train station 8",
        ),
        ("spent 40 at H&M", "h&m", "socks at h&m $6", "spent 9 on vitamin h and m tablets"),
        ("H&M $40", "h&m", "spent 12 at H&M", "spent 9 at M&S"),
        (
            "spent 30 at Marks & Spencer",
            "marks & spencer",
            "spent 8 at marks & spencer",
            "spent 9 at Spencer Hardware",
        ),
        ("dog food 20", "dog food", "dog food 22", "food 22"),
    ] {
        let life = Life::new();
        correct(&life, corrected, "category=Treats");
        assert_eq!(lines(&life.look("lessons"), "words"), [words]);
        assert_eq!(first_item(&life, follows)["category"], "Treats", "{follows}");
        assert_ne!(first_item(&life, stays)["category"], "Treats", "{stays}");
    }
}

#[test]
fn something_everyday_that_is_filed_in_a_thread_sends_no_other_there() {
    for (text, typed) in [
        ("lunch 12", "thread=Paris"),
        ("lunch at work 12", "thread=Paris"),
        ("taxi 30", "thread=Paris"),
        ("call mum", "thread=Paris"),
        ("lunch 12", "bucket=Business"),
    ] {
        let life = Life::new();
        correct(&life, text, typed);
        assert_eq!(life.look("lessons"), json!([]), "{text}");
    }
    // As version 0.1.0 learned it.
    let life = Life::new();
    life.add("kind=thread|title=Paris");
    life.run("teach", json!({ "lesson": { "about": "thread", "words": "lunch", "means": "Paris" } }));
    assert_eq!(first_item(&life, "lunch 9")["thread"], Value::Null);
}

fn teach(life: &Life, about: &str, words: &str, means: &str) {
    life.run("teach", json!({ "lesson": { "about": about, "words": words, "means": means } }));
}

#[test]
fn a_lesson_about_a_relation_is_about_the_owners_own() {
    let life = Life::new();
    life.add("kind=person|title=Ruth Adler|aliases=dad");
    teach(&life, "person", "mum", "Ruth Adler");
    teach(&life, "person", "landlord", "Ruth Adler");
    for own in ["lent mum 5", "lent my mum 5", "email our landlord", "email the landlord", "call dad"] {
        assert_eq!(first_item(&life, own)["people"], json!(["Ruth Adler"]), "{own}");
    }
    for anothers in [
        "lent his mum 10",
        "buy flowers for Omar's mum",
        "buy flowers for omars mum",
        "buy flowers for James' mum",
        "email Nina's landlord",
        "email their new landlord",
        "call her dad",
    ] {
        let people = first_item(&life, anothers)["people"].to_string();
        assert!(!people.contains("Ruth") && !people.contains("\"Mum"), "{anothers}: {people}");
    }
    for debt in ["lent his mum 11", "lent Omar's mum 11", "Omar's landlord owes me 11"] {
        let draft = life.draft(&life.capture(debt));
        assert_eq!(lines(&draft["questions"], "field"), ["people"], "{debt}");
        assert_eq!(draft["items"][0]["amount"], "11.00", "{debt}");
    }
}

#[test]
fn someone_elses_relation_teaches_nothing() {
    for text in ["lent his mum 10", "email her landlord"] {
        let life = Life::new();
        correct(&life, text, "people=Ruth");
        assert_eq!(life.look("lessons"), json!([]), "{text}");
    }
}

#[test]
fn a_lesson_follows_a_rename_and_a_merge_and_is_out_of_use_after_a_deletion() {
    let life = Life::new();
    let [nina, kitchen, house, shed] =
        ["person|title=Nina Park", "thread|title=Kitchen", "thread|title=House", "bucket|title=Shed"]
            .map(|record| life.add(&format!("kind={record}")));
    teach(&life, "person", "mum", "Nina Park");
    teach(&life, "thread", "worktop", "Kitchen");
    teach(&life, "bucket", "flute", "Shed");
    let lessons = || lines(&life.look("lessons"), "means in_use");

    for (id, name) in [(&nina, "Nina Hart"), (&kitchen, "Refit"), (&shed, "Music")] {
        life.edit(id, &format!("title={name}"));
    }
    assert_eq!(lessons(), ["Music true", "Nina Hart true", "Refit true"]);
    assert_eq!(first_item(&life, "lent mum 5")["people"], json!(["Nina Hart"]));
    life.look("undo");
    assert_eq!(lessons()[0], "Shed true");

    let [from, into] = [&kitchen, &house].map(|id| serde_json::from_value(id.clone()).unwrap());
    qilife_vault::Owner::open(life.dir.path(), qilife_authority::OWNER).unwrap().merge(from, into).unwrap();
    assert_eq!(first_item(&life, "oil the worktop")["thread"], "House");
    [house, shed].iter().for_each(|id| drop(life.run("delete", json!({ "id": id }))));
    assert_eq!(lessons(), ["Shed false", "Nina Hart true", "House false"]);
}
