//! The work of each profile. All of it ends as drafts.

use serde_json::{Value, json};

use super::provider::{Provider, calls, reads, says};
use super::{Rig, WORDS, on_both_protocols, outcome, served, taxi};
use crate::support::{Life, lines};

fn plan(next: &str, steps: &[&str]) -> Value {
    json!({ "remark": "No van is booked.", "next_action": next, "steps": steps })
}

/// Assigns, works through the queue, and gives the run. The ledger is as it was.
#[track_caller]
pub(super) fn done(rig: &Rig, task: Value) -> Value {
    let (ledger, id) = (rig.life.ledger(), rig.life.run("assign", task)["requestId"].take());
    rig.life.look("process");
    assert_eq!(rig.life.ledger(), ledger);
    rig.life.run("show_run", json!({ "id": id }))
}

#[test]
fn breaking_into_steps_gives_a_draft_that_changes_the_action_once_accepted() {
    on_both_protocols(|rig| {
        let action = rig.life.add("kind=action|title=move house");
        rig.server.will(says(plan("", &["Book a van", "Pack"])));
        let run = done(&rig, json!({ "steps": action }));
        assert_eq!(run["provenance"]["profile"], "architect");
        rig.life.run("accept", json!({ "id": run["output"]["capture"] }));
        assert_eq!(lines(&rig.life.list("action")[0]["steps"], "title"), ["Book a van", "Pack"]);
    });
}

#[test]
fn a_stuck_thread_gets_a_next_action_from_its_profiles_own_model() {
    let (rig, other) = (Rig::new("openai", Provider::start()), Provider::start());
    rig.life.run(
        "set_profile",
        json!({ "name": "DEBUG", "server": served("anthropic", &other), "instructions": "Be brief." }),
    );
    rig.life.add("kind=action|title=get the lease|thread=Move");
    other.will(says(plan("Book a van", &[])));
    let run = done(&rig, json!({ "stuck": "move" }));
    assert_eq!(lines(&run["output"]["items"], "title thread"), ["Book a van Move"]);
    assert_eq!(run["output"]["text"], "No van is booked.");
    let sent = other.requests()[0].body.to_string();
    assert!(sent.contains("get the lease") && sent.contains("Be brief.") && rig.server.requests().is_empty());
}

#[test]
fn checking_a_draft_shows_the_model_that_draft() {
    let rig = Rig::new("openai", Provider::start());
    rig.life.run("set", json!({ "name": "model_use", "value": "on_request" }));
    let id = rig.capture(WORDS);
    rig.server.will(says(json!({ "items": [taxi()], "questions": [], "remark": "The debt may be a gift." })));
    assert_eq!(done(&rig, json!({ "check": id }))["provenance"]["profile"], "qa");
    assert_eq!(rig.view(&id)["rival"]["remark"], "The debt may be a gift.");
    assert!(rig.server.requests()[0].body.to_string().contains("12.00"));
}

#[test]
fn an_answer_cites_only_records_that_a_tool_showed() {
    on_both_protocols(|rig| {
        let debt = rig.life.add("kind=obligation|title=lunch|direction=owed_to_me|amount=12|people=Ana");
        let unseen = rig.life.add("kind=note|title=a note");
        let answer = json!({ "answer": "Ana, for lunch.", "records": [debt, unseen, "made up"] });
        rig.server
            .will(calls("open_debts", json!({ "person": "ana" })))
            .will(says(&answer))
            .will(says(&answer));
        let run = done(&rig, json!({ "ask": "who should I chase first?" }));
        assert_eq!(
            (outcome(&run), lines(&run["output"]["records"], "title")),
            ("complete".into(), vec!["lunch".into()])
        );
        assert_eq!(outcome(&done(&rig, json!({ "ask": "and then?" }))), "low_confidence");
    });
}

#[test]
fn sub_tasks_inherit_the_model_and_go_one_level_deep() {
    let rig = Rig::new("openai", Provider::start());
    let hand_over =
        |profile| calls("create_task", json!({ "description": "plan the lunch", "profile": profile }));
    rig.server.will(hand_over("wizard")).will(hand_over("architect")).will(reads(&[taxi()]));
    rig.server.will(hand_over("debug")).will(says(plan("", &["Pick a place"])));
    rig.read(WORDS);
    let sent: Vec<_> = rig.server.requests().iter().map(|request| request.body.to_string()).collect();
    assert!(
        sent[1].contains("triage, architect, qa") && sent[4].contains("There is no tool “create_task”"),
        "{sent:?}"
    );
    assert_eq!(rig.life.sql("SELECT state FROM runs"), ["review_required"; 2]);
}

#[test]
fn adding_a_profile_never_overwrites_one_of_the_same_name() {
    let life = Life::new();
    let profile = |name, purpose| json!({ "name": name, "purpose": purpose, "instructions": "" });
    let before = life.run("add_profile", profile("legal", "read contracts"));
    for name in [" Legal", "triage"] {
        assert!(life.attempt("add_profile", profile(name, "something else")).is_err());
    }
    assert_eq!((life.look("profiles"), &before[4]["purpose"]), (before.clone(), &json!("read contracts")));
}
