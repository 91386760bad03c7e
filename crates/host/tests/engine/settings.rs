use qilife_app::{Engine, Options, commands};
use serde_json::json;

use crate::support::*;

#[test]
fn a_new_home_currency_leaves_earlier_captures_as_they_were_meant() {
    let life = Life::on_a_tuesday();
    let earlier = life.run("capture", json!({ "text": "lunch 12" }))["id"].clone();
    life.run("set", json!({ "name": "currency", "value": "eur" }));
    let later = life.run("capture", json!({ "text": "lunch 12" }))["id"].clone();
    life.run("set", json!({ "name": "currency", "value": "" }));
    let read_again = [earlier, later]
        .map(|id| life.run("reread", json!({ "id": id }))["draft"]["items"][0]["currency"].clone());
    assert_eq!(
        (read_again, &life.look("overview")["currency"]),
        ([json!("USD"), json!("EUR")], &json!("USD"))
    );
}

#[test]
fn the_locale_is_a_setting_unless_one_is_given() {
    let life = Life::new();
    life.run("set", json!({ "name": "locale", "value": "en_gb" }));
    let mut engine = Engine::open(&Options { locale: None, ..options(&life.dir) }).unwrap();
    assert_eq!(engine.run(commands::Settings {}).unwrap().currency, "GBP");
    assert_eq!(life.look("settings")["locale"], "en-US");
}

#[test]
fn a_value_that_cannot_be_read_changes_nothing() {
    let life = Life::new();
    let before = life.look("settings");
    for (name, value) in [
        ("locale", "1"),
        ("currency", "dollars"),
        ("reminder_hour", "soon"),
        ("debt_days", "-1"),
        ("debt_days", "4000"),
    ] {
        assert_eq!(life.refused("set", json!({ "name": name, "value": value })), "invalid_value", "{value}");
    }
    assert_eq!(life.refused("move_vault", json!({ "folder": "somewhere" })), "invalid_value");
    assert_eq!(life.look("settings"), before);
}
