//! A word and an amount that only private captures hold are in nothing that leaves the engine.

use qilife_app::Engine;
use qilife_host::Agent;
use serde_json::{Value, json};

use super::Rig;
use super::provider::{Beat, Provider, begins, calls, reads};
use crate::erasing::{erase, traces};
use crate::support::{Life, NONE, fields, lines, options};

const WORD: &str = "zork";
/// No other amount has cents, so it is also found in a sum with others, and in a difference.
const CENTS: [&str; 2] = [".37", ".63"];

const PRIVATE: [&str; 12] = [
    "lent Ana 731.37",
    "I owe Ana 12.37",
    "Ana paid me back 2.37",
    "lent Zorkmid 731.37",
    "Robin Zorkmid owes me 5.37",
    "lent Ana my zorkulele",
    "pay the zorkologist 731.37 tomorrow",
    "pay Ana 31.37 tomorrow",
    "zorkwater the ferns every tuesday #Zorkland",
    "paid 94.11 for zorkfood, split with Ana and Raj",
    "zorkpills 731.37",
    "gas was actually 96.37",
];
const PUBLIC: [&str; 12] = [
    "lent Ana 50",
    "lent Raj 1000",
    "I owe Ana 20",
    "Ana paid me back 10",
    "Ana paid me back 2000",
    "Ana paid me back",
    "Ana and I are square",
    "Robin paid me back",
    "Robin owes me 4",
    "gas 40",
    "move the ferns to friday",
    "dentist tomorrow 3pm",
];

fn any(life: &Life, random: &mut fastrand::Rng, kinds: &[&str]) -> Value {
    random.choice(kinds.iter().flat_map(|kind| lines(&life.list(kind), "id")).collect::<Vec<_>>()).into()
}

/// One thing that an owner might do. Many are refused.
fn turn(life: &Life, random: &mut fastrand::Rng) -> (&'static str, Value) {
    let mut one = |kinds: &[&str]| any(life, &mut random.fork(), kinds);
    let (person, other, action) = (one(&["person"]), one(&["person"]), one(&["action"]));
    let (expense, record) =
        (one(&["transaction"]), one(&["action", "obligation", "repayment", "transaction"]));
    match random.u8(..16) {
        0..7 => {
            let private = random.bool();
            let text = random.choice(if private { PRIVATE } else { PUBLIC });
            let id = life.run("capture", json!({ "text": text, "private": private }))["id"].take();
            if random.u8(..4) == 0 {
                ("assign", json!({ "check": id }))
            } else {
                ("accept", json!({ "id": id, "as_is": true }))
            }
        }
        7 => ("settle", json!({ "person": person, "how": random.choice(["paid", "forgiven", "netted"]) })),
        8 => ("merge", json!({ "from": person, "into": other })),
        9 => ("edit", json!({ "id": action, "fields": fields(&["done=yes"]) })),
        10 => ("split", json!({ "id": expense, "with": "Raj" })),
        11 => ("delete", json!({ "id": record })),
        12 => (
            "fix_flag",
            json!({ "id": random.choice(lines(&life.look("flags"), "id")), "fix": random.usize(1..3) }),
        ),
        13 => ("accept_ready", json!({})),
        14 => ("assign", json!({ "steps": action })),
        _ => ("undo", json!({})),
    }
}

/// All that an agent and a phone can see now.
fn outside(life: &Life, phone: &std::path::Path) -> String {
    let agent = Agent::open(&options(&life.dir)).expect("an agent");
    let calls = ["find_people", "find_threads", "open_debts", "open_actions"].map(|tool| (tool, json!({})));
    let searches = ["z", "p", "l", "s", "e", "a", "r", "g", "f", "n"]
        .map(|letter| ("search_records", json!({ "words": letter })));
    let mistakes =
        [("open_debts", json!({ "person": "nobody" })), ("open_actions", json!({ "within": "nowhere" }))];
    let replies = calls
        .into_iter()
        .chain(searches)
        .chain(mistakes)
        .chain([("show_tab", json!({ "thread": "Trip" }))])
        .map(|(tool, arguments)| format!("{:?}", agent.call("a client", tool, &arguments)));

    let mut engine = Engine::open(&options(&life.dir)).expect("an engine");
    engine.write_phone_pages().expect("the pages");
    let pages = ["QiLife.ics", "Today.html"]
        .map(|name| std::fs::read_to_string(phone.join("From QiLife").join(name)).expect(name));
    replies.chain(pages).chain([format!("{:?}", agent.tools("a client"))]).collect()
}

#[test]
fn nothing_private_leaves_whatever_the_owner_does() {
    let mut all = String::new();
    for seed in 0..std::env::var("PRIVACY_SEEDS").map_or(8, |count| count.parse().expect("a number")) {
        let (mut rig, phone) = (Rig::new("openai", Provider::start()), tempfile::tempdir().unwrap());
        let settings = [
            ("model_use", "on_request"),
            ("agents_read", "yes"),
            ("phone_folder", phone.path().to_str().unwrap()),
            ("phone_pages", "yes"),
        ];
        for (name, value) in settings {
            rig.life.run("set", json!({ "name": name, "value": value }));
        }
        rig.life.add("kind=person|title=Ana");
        let (mut random, mut log) = (fastrand::Rng::with_seed(seed), Vec::new());
        for minute in 0..40 {
            rig.life.at(&format!("2026-03-10 10:{minute:02}"));
            let (name, request) = turn(&rig.life, &mut random);
            let done = rig.life.attempt(name, request);
            log.push(format!(
                "{name} {} {}",
                done.is_ok(),
                rig.life.sql("SELECT text FROM qibits ORDER BY rowid DESC LIMIT 1").concat()
            ));
            if name == "assign" && done.is_ok() {
                rig.server.will(reads(&[]));
                rig.life.look("process");
            }
            if minute % 4 == 3 {
                let sent: String =
                    rig.server.requests().iter().map(|request| request.body.to_string()).collect();
                let seen = (outside(&rig.life, phone.path()) + &sent).to_lowercase();
                if let Some(at) = [WORD].into_iter().chain(CENTS).find_map(|marker| seen.find(marker)) {
                    panic!(
                        "seed {seed}: {}\nafter {log:#?}",
                        &seen[seen.floor_char_boundary(at.saturating_sub(300))
                            ..seen.floor_char_boundary(at + 300)]
                    );
                }
                all += &seen;
            }
        }
    }
    assert!(
        ["dentist", "1000.00", "give the items as they should be"].iter().all(|public| all.contains(public))
    );
}

#[test]
fn half_typed_words_keep_their_lock_over_a_restart() {
    let mut life = Life::new();
    for private in [true, false] {
        life.run("keep_unsent", json!({ "text": "the clinic said", "private": private }));
        life.restart();
        assert_eq!(life.look("overview")["unsent_is_private"], private);
    }
    // As 0.1.0 left them.
    life.database().execute("DELETE FROM local_settings WHERE name = 'unsent_is_public'", []).unwrap();
    assert_eq!(life.look("overview")["unsent_is_private"], true);
}

#[test]
fn making_a_capture_private_says_when_that_comes_too_late() {
    let rig = Rig::new("openai", Provider::start());
    let make_private =
        |id: &Value| rig.life.run("set_private", json!({ "id": id, "private": true }))["step"].to_string();
    assert!(!make_private(&rig.capture("call the clinic")).contains("already sent"));
    rig.server.will(reads(&[]));
    assert!(make_private(&rig.read("call the lawyer")["id"]).contains("already sent"));
}

#[test]
fn erasing_takes_what_was_sent_out_of_the_vault_and_says_that_it_was_sent() {
    let rig = Rig::new("openai", Provider::start());
    rig.server.will(reads(&[]));
    let secret = rig.read("call the zorkmid clinic tomorrow")["id"].take();
    rig.life.run("accept", json!({ "id": secret }));
    rig.server.will(calls("open_actions", json!({}))).will(reads(&[]));
    rig.read("buy milk");
    assert!(rig.life.sql("SELECT body FROM run_requests").last().unwrap().contains("zorkmid"));

    assert!(erase(&rig.life, &secret)["limits"].to_string().contains("A model was sent it"));
    assert_eq!(traces(rig.life.dir.path()), NONE);
}

#[test]
fn a_capture_can_be_erased_while_a_model_is_reading_it() {
    let rig = Rig::new("openai", Provider::start());
    rig.server.will(vec![begins(&super::taxi()), Beat::Hold]).will(reads(&[]));
    let (secret, next) = (rig.capture("paid 18 for the taxi to zorkmid"), rig.capture("buy milk"));
    let processing = rig.process_meanwhile();
    rig.reaches(&secret, |run| run["state"] == "streaming");
    erase(&rig.life, &secret);
    assert_eq!(lines(&processing.join().unwrap(), "preservedInput").len(), 1);
    assert_eq!(
        (traces(rig.life.dir.path()), &rig.view(&next)["run"]["state"]),
        (vec![], &json!("low_confidence"))
    );
}

#[test]
fn the_desktop_is_not_told_the_title_of_a_private_reminder() {
    let mut life = Life::on_a_tuesday();
    for (text, private) in [
        ("call the zorkologist 10am", true),
        ("zorkwater the ferns today 10am", true),
        ("call the bank 10am", false),
    ] {
        let id = life.run("capture", json!({ "text": text, "private": private }))["id"].take();
        if text.starts_with("call") {
            life.run("accept", json!({ "id": id, "as_is": true }));
        }
    }
    life.look("ring");
    life.at("2026-03-10 10:00");
    let mut titles = lines(&life.look("ring")["rang"], "title");
    titles.sort();
    assert_eq!(titles, ["A private reminder", "A private reminder", "call the bank"]);
    assert!(life.look("reminders").to_string().contains("zorkologist"));
}

fn say_privately(life: &Life, text: &str) {
    let id = life.run("capture", json!({ "text": text, "private": true }))["id"].take();
    life.run("accept", json!({ "id": id, "as_is": true }));
}

#[test]
fn checking_a_draft_sends_no_name_that_only_a_private_capture_has() {
    let rig = Rig::new("openai", Provider::start());
    rig.life.run("set", json!({ "name": "model_use", "value": "on_request" }));
    say_privately(&rig.life, "Robin Zorkmid owes me 5.37");
    rig.server.will(reads(&[]));
    rig.life.run("assign", json!({ "check": rig.capture("Robin owes me 4") }));
    rig.life.look("process");
    let sent = rig.server.requests()[0].body.to_string().to_lowercase();
    assert!(sent.contains("robin") && !sent.contains(WORD), "{sent}");
}

#[test]
fn settling_and_merging_show_nothing_private() {
    for how in ["paid", "forgiven", "netted", "merge"] {
        let (life, phone) = (Life::on_a_tuesday(), tempfile::tempdir().unwrap());
        let folder = phone.path().to_str().unwrap();
        for (name, value) in [("agents_read", "yes"), ("phone_folder", folder), ("phone_pages", "yes")] {
            life.run("set", json!({ "name": name, "value": value }));
        }
        let ana = life.add("kind=person|title=Ana");
        life.say("lent Ana 1000");
        if how == "merge" {
            say_privately(&life, "lent Zorkmid 731.37");
            let hidden = life.sql("SELECT id FROM people").into_iter().find(|id| ana != *id);
            life.run("merge", json!({ "from": hidden, "into": ana }));
        } else {
            say_privately(&life, "I owe Ana 12.37");
            life.run("settle", json!({ "person": ana, "how": how }));
        }
        let seen = outside(&life, phone.path()).to_lowercase();
        assert!(![WORD].into_iter().chain(CENTS).any(|marker| seen.contains(marker)), "{how}: {seen}");
    }
}

#[test]
fn a_private_bill_does_not_show_through_its_tab() {
    let (life, phone) = (Life::on_a_tuesday(), tempfile::tempdir().unwrap());
    for (name, value) in
        [("agents_read", "yes"), ("phone_folder", phone.path().to_str().unwrap()), ("phone_pages", "yes")]
    {
        life.run("set", json!({ "name": name, "value": value }));
    }
    life.add("kind=bill|title=car|amount=90|shares=me, Ana, Raj|thread=Trip");
    assert!(outside(&life, phone.path()).contains("nets"));
    say_privately(&life, "Raj paid 24.74 for zorkfood, split with Ana #Trip");
    for step in life.run("tab", json!({ "thread": "Trip" }))["plan"].as_array().unwrap() {
        let seen = outside(&life, phone.path()).to_lowercase();
        assert!(
            seen.contains("car") && !seen.contains(WORD) && !seen.contains(step["amount"].as_str().unwrap()),
            "{seen}"
        );
        life.run(
            "pay_in_tab",
            json!({ "tab": { "thread": "Trip" }, "from": step["from"], "to": step["to"] }),
        );
        assert!(!outside(&life, phone.path()).contains(step["amount"].as_str().unwrap()));
    }
}
