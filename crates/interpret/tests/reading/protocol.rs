use qilife_domain::{ErrorCode, Locale};
use qilife_interpret::protocol::{BadLine, Reply, reply};
use serde_json::json;

fn answer(line: &str) -> Result<Reply, BadLine> {
    reply(line, crate::now(), &Locale::default())
}

#[test]
fn a_line_is_read_against_its_own_time_and_ledger() {
    let known = json!({"people": [7], "debts": [{"person": "Sam Ortiz", "direction": "owed_to_me", "thing": "drill"}]});
    for now in ["2026-05-01T23:30:00", "2026-05-01T23:30", "2026-05-01T23:30:00-05:00", "2026-05-01 23:30Z"] {
        let line = json!({"text": "Sam returned my drill", "now": now, "known": known, "other": 1});
        let reply = serde_json::to_value(answer(&line.to_string()).unwrap()).unwrap();
        assert_eq!(reply["state"], "COMPLETE");
        assert_eq!(
            (&reply["items"][0]["people"], &reply["items"][0]["date"]),
            (&json!(["Sam Ortiz"]), &json!("2026-05-01"))
        );
    }
}

#[test]
fn a_bad_line_has_a_code() {
    for (line, code) in [
        ("buy milk".to_owned(), ErrorCode::InvalidInput),
        ("{}".to_owned(), ErrorCode::InvalidInput),
        (json!({"text": " "}).to_string(), ErrorCode::EmptyCapture),
        (json!({"text": "a".repeat(65_537)}).to_string(), ErrorCode::CaptureTooLong),
        (json!({"text": "a", "now": "noon"}).to_string(), ErrorCode::InvalidValue),
        (json!({"text": "a", "tz": "Mars/Olympus"}).to_string(), ErrorCode::InvalidValue),
        (json!({"text": "a", "locale": "?"}).to_string(), ErrorCode::InvalidValue),
    ] {
        assert_eq!(answer(&line).unwrap_err().code(), code);
    }
}
