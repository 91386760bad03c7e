//! Each step of a list merges on its own.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Device, pair, settle};
use crate::support::{Life, lines};

fn steps(device: &Device, list: &Value) -> Vec<String> {
    lines(&device.run("show_record", json!({ "id": list }))["steps"], "title done")
}

fn change(device: &Device, list: &Value, mut change: Value) {
    (change["id"], change["at"]) = (list.clone(), json!(0));
    device.run("change_steps", change);
}

fn tick(device: &Device, list: &Value, title: &str, done: bool) {
    change(device, list, json!({ "change": "tick", "title": title, "done": done }));
}

#[test]
fn two_devices_tick_add_and_reorder_without_a_conflict_and_each_can_undo_its_own() {
    let (store, a, b, []) = pair([]);
    let list = a.add("kind=action|title=shopping|steps=milk\neggs\nbread");
    settle(&store, &[&a, &b]);
    change(&a, &list, json!({ "change": "move", "title": "bread", "to": 0 }));
    tick(&a, &list, "milk", true);
    b.say("got the eggs");
    b.say("add butter to the shopping list");
    settle(&store, &[&a, &b]);
    for device in [&a, &b] {
        assert_eq!(steps(device, &list), ["bread false", "milk true", "eggs true", "butter false"]);
        assert_eq!(device.flags(), [""; 0]);
    }

    assert_eq!(a.look("undo")["spared"], json!([]));
    settle(&store, &[&a, &b]);
    assert_eq!(steps(&b, &list), ["bread false", "milk false", "eggs true", "butter false"]);
}

#[test]
fn a_step_that_was_opened_again_after_its_tick_stays_open() {
    let (store, a, b, []) = pair([]);
    let c = Device::joining(&store, Life::on_a_tuesday());
    let list = a.add("kind=action|title=shopping|steps=milk\neggs\nbread");
    settle(&store, &[&a, &b, &c]);
    tick(&a, &list, "milk", true);
    settle(&store, &[&a, &b]);
    tick(&b, &list, "milk", false);
    tick(&a, &list, "eggs", true);
    tick(&c, &list, "bread", true);
    settle(&store, &[&a, &b, &c]);
    assert_eq!(steps(&c, &list), ["milk false", "eggs true", "bread true"]);
}

/// Each device works on steps of its own, so a plain map says how the list must end.
#[test]
fn random_changes_to_different_steps_all_hold_whenever_the_devices_sync() {
    for seed in 0..4 {
        let (mut random, mut wanted) = (fastrand::Rng::with_seed(seed), BTreeMap::new());
        let (store, a, b, []) = pair([]);
        let (list, c) = (a.add("kind=action|title=packing"), Device::joining(&store, Life::on_a_tuesday()));
        let devices = [&a, &b, &c];
        settle(&store, &devices);
        for _ in 0..40 {
            let at = random.usize(..3);
            let (device, title) = (devices[at], format!("thing {at}{}", random.u8(..3)));
            match (wanted.get(&title).copied(), random.u8(..6)) {
                (_, 0 | 1) => drop(device.sync(&store)),
                (None, _) => {
                    change(device, &list, json!({ "change": "add", "lines": title }));
                    wanted.insert(title, false);
                }
                (Some(_), 2) => {
                    change(device, &list, json!({ "change": "remove", "title": title }));
                    wanted.remove(&title);
                }
                (Some(_), 3) => {
                    change(device, &list, json!({ "change": "move", "title": title, "to": random.u8(..9) }))
                }
                (Some(done), _) => {
                    tick(device, &list, &title, !done);
                    wanted.insert(title, !done);
                }
            }
        }
        settle(&store, &devices);
        let mut found = steps(&a, &list);
        assert_eq!([&found, &found], [&steps(&b, &list), &steps(&c, &list)], "seed {seed}");
        found.sort();
        assert_eq!(
            found,
            Vec::from_iter(wanted.iter().map(|(title, done)| format!("{title} {done}"))),
            "seed {seed}"
        );
    }
}

#[test]
fn a_saved_filter_and_the_pins_reach_the_other_device() {
    let (store, a, b, []) = pair([]);
    a.add("kind=action|title=shopping|steps=milk|pinned=yes");
    a.add("kind=thread|title=Move|pinned=yes");
    a.run("save_filter", json!({ "name": "Urgent", "filter": "p1 is:open", "pinned": true }));
    settle(&store, &[&a, &b]);
    assert_eq!(
        lines(&b.look("pinned"), "kind name open"),
        ["list shopping 1", "thread Move", "filter Urgent"]
    );
}

#[test]
fn a_step_added_to_a_repeat_that_another_device_finished_is_flagged_and_carried_on() {
    let (store, a, b, []) = pair([]);
    let list = a.add("kind=action|title=clean|date=today|rrule=every week|steps=floor\nsink");
    settle(&store, &[&a, &b]);
    a.edit(&list, "done=yes");
    b.edit(&list, "steps=[x] floor\nsink\nwindows");
    settle(&store, &[&a, &b]);
    let flag = &a.look("flags")[0];
    a.run("fix_flag", json!({ "id": flag["id"], "fix": 1 }));
    assert_eq!(steps(&a, &a.find("is:open")[0]["id"]), ["floor false", "sink false", "windows false"]);
}
