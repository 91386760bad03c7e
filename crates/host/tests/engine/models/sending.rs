//! What leaves the machine, and when.

use qilife_host::Agent;
use serde_json::{Value, json};

use super::provider::{Provider, calls, fails, reads, says};
use super::{Rig, WORDS, on_both_protocols, served, taxi};
use crate::support::{Life, lines, options};

#[test]
fn nothing_is_queued_until_a_provider_is_chosen() {
    let life = Life::new();
    life.run("set", json!({ "name": "model_use", "value": "always" }));
    let id = life.capture("Jo 40");
    assert_eq!(
        (life.refused("assign", json!({ "read": id })), life.look("process")),
        ("no_model".into(), json!([]))
    );
}

#[test]
fn the_owner_picks_when_it_is_used() {
    let rig = Rig::new("openai", Provider::down());
    for (usage, queued) in
        [("on_request", [false, false]), ("when_unsure", [false, true]), ("always", [true, true])]
    {
        rig.life.run("set", json!({ "name": "model_use", "value": usage }));
        let is_queued = ["call the bank tomorrow", "Jo 40"]
            .map(|text| rig.view(&rig.capture(text))["run"]["state"] == "queued");
        assert_eq!(is_queued, queued, "{usage}");
    }
}

#[test]
fn a_private_capture_and_its_records_are_never_sent() {
    let rig = Rig::new("openai", Provider::start());
    let secret =
        rig.life.run("capture", json!({ "text": "Quentin owes me 77 for the clinic", "private": true }));
    assert!(rig.life.attempt("assign", json!({ "read": secret["id"] })).is_err());
    rig.life.run("accept", json!({ "id": secret["id"] }));
    let late = rig.capture("the clinic again");
    rig.life.run("set_private", json!({ "id": late, "private": true }));

    rig.server.will(calls("open_debts", json!({}))).will(calls("find_people", json!({}))).will(reads(&[]));
    rig.read(WORDS);
    let sent = rig.server.requests().iter().map(|request| request.body.to_string()).collect::<String>();
    assert_eq!(rig.server.requests().len(), 3);
    assert!(!sent.contains("clinic") && !sent.contains("Quentin") && !sent.contains("77.00"), "{sent}");
}

#[test]
fn the_owner_sees_exactly_what_was_sent_and_it_suits_every_provider() {
    on_both_protocols(|rig| {
        rig.life.say("Ana Ruiz owes me 5");
        rig.life.look("process");
        rig.server.will(says("A taxi.")).will(reads(&[taxi()]));
        let run = rig.read(WORDS)["run"].take();
        let shown = rig.life.run("sent", json!({ "id": run["requestId"] }));
        let [with_tools, body] = [0, 1].map(|at| rig.server.requests().swap_remove(at).body);
        assert_eq!(lines(&shown, "body"), [with_tools.to_string(), body.to_string()]);

        let schema = [&body["response_format"]["json_schema"], &body["output_config"]["format"]]
            .map(|format| &format["schema"]);
        let schema = schema.into_iter().find(|schema| schema.is_object()).expect("a schema");
        assert_plain(schema);
        assert!(
            !schema.to_string().contains("Ana")
                && body["max_tokens"].is_u64()
                && body["temperature"].is_null()
        );
        assert!(body.to_string().contains("quote: the words that it comes from"));
        let events = rig.life.sql("SELECT * FROM events").join(" ");
        assert!(events.contains("ai_request_started") && !events.contains("taxi") && !events.contains("Ana"));
    });
}

/// Every field is required, no other is allowed, and no keyword is one that some provider refuses.
fn assert_plain(schema: &Value) {
    let keywords = ["type", "required", "additionalProperties", "properties", "items", "enum"];
    assert!(
        schema.as_object().into_iter().flatten().all(|(keyword, _)| keywords.contains(&keyword.as_str())),
        "{schema}"
    );
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(
            (&schema["required"], &schema["additionalProperties"]),
            (&json!(properties.keys().collect::<Vec<_>>()), &json!(false))
        );
        properties.values().for_each(assert_plain);
    }
    schema.get("items").into_iter().for_each(assert_plain);
}

#[test]
fn the_listing_of_names_is_short_at_the_defaults_and_a_shortlist_in_a_full_vault() {
    let life = Life::new();
    let listing = || {
        let tools =
            Agent::open(&options(&life.dir)).and_then(|agent| agent.tools("a client")).expect("the tools");
        let part = |tool: usize, from: &str| {
            let described: &str = &tools[tool].description;
            described[described.find(from).expect(from)..described.find("Example").expect("an example")]
                .to_owned()
        };
        part(2, "Profiles:") + &part(1, "Buckets:")
    };
    // A token of English is about four letters.
    assert!(listing().len() < 200 * 4, "{}", listing());
    for number in 0..40 {
        life.add(&format!("kind=thread|title=matter {number}"));
    }
    assert!(listing().contains("28 more"));
}

#[test]
fn a_key_goes_in_each_protocols_own_header_to_list_and_to_test() {
    for (protocol, header) in
        [("openai", "authorization: Bearer k-1\r\n"), ("anthropic", "x-api-key: k-1\r\n")]
    {
        let (life, server) = (Life::new(), Provider::start());
        let mut typed = served(protocol, &server);
        typed["key"] = " k-1 ".into();
        server.will(fails(200, "", json!({ "data": [{ "id": "small" }, { "id": "large" }] })));
        server.will(says(json!({ "ok": true }))).will(says("Certainly"));
        assert_eq!(life.run("list_models", typed.clone()), json!(["small", "large"]));
        life.run("try_model", typed.clone());
        assert_eq!(life.refused("try_model", typed), "provider");
        assert!(server.requests().iter().all(|request| request.head.contains(header)));
    }
}

#[test]
fn nor_is_what_follows_from_a_private_capture() {
    let rig = Rig::new("openai", Provider::start());
    let secretly = |text| {
        let id = rig.life.run("capture", json!({ "text": text, "private": true }))["id"].take();
        rig.life.run("accept", json!({ "id": id, "as_is": true }))["records"][0]["id"].take()
    };
    secretly("book the allergy test friday #hospital");
    secretly("lent Quentin 537");
    rig.life.run("split", json!({ "id": secretly("antiques 60"), "with": "Raj" }));
    let offer = rig.life.edit(&secretly("pay the lawyer 900 tomorrow"), "done=yes")["offer"].take();
    rig.life.run("accept", json!({ "id": offer }));
    rig.life.add("kind=action|title=buy grapes|thread=hospital");

    let public = rig.life.run("capture", json!({ "text": "move the test to monday; Quentin paid me back" }));
    assert!(["allergy", "537.00"].iter().all(|secret| public["draft"].to_string().contains(secret)));
    rig.server.will(calls("open_debts", json!({}))).will(calls("open_actions", json!({}))).will(reads(&[]));
    rig.life.run("assign", json!({ "check": public["id"] }));
    rig.life.look("process");
    let sent = rig
        .server
        .requests()
        .iter()
        .map(|request| request.body.to_string().to_lowercase())
        .collect::<String>();
    assert!(sent.contains("grapes") && sent.contains("repayment"), "{sent}");
    for secret in ["allergy", "hospital", "537.00", "antiques", "lawyer"] {
        assert!(!sent.contains(secret), "{secret}: {sent}");
    }
    assert_eq!(rig.life.run("show_capture", json!({ "id": offer }))["private"], true);
}

#[test]
fn a_payment_that_was_ticked_off_goes_private_with_its_capture() {
    let life = crate::support::Life::new();
    let capture = life.capture("pay the therapist 90 friday");
    let action = life.run("accept", json!({ "id": capture, "as_is": true }))["records"][0]["id"].take();
    let offer = life.edit(&action, "done=yes")["offer"].take();
    life.run("accept", json!({ "id": offer }));
    life.run("set_private", json!({ "id": capture, "private": true }));
    assert_eq!(life.run("show_capture", json!({ "id": offer }))["private"], true);
}
