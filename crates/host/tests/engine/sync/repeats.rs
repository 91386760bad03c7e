//! One device moves a repeat while another ticks it off.

use serde_json::json;

use super::{Device, pair, settle};
use crate::support::{NONE, fields, lines};

fn open(device: &Device) -> Vec<String> {
    lines(&device.run("actions", json!({ "tab": "open" })), "date time repeats")
}

#[test]
fn moving_one_day_meanwhile_changes_no_other_and_needs_no_choice() {
    for typed in ["date=tomorrow 10am", "date=21 March"] {
        let (store, a, b, [piano]) = pair(["piano every friday 4pm"]);
        a.edit(&piano, typed);
        b.edit(&piano, "done=yes");
        settle(&store, &[&a, &b]);
        assert_eq!(a.flags(), NONE, "{typed}");
        assert_eq!(open(&a), ["2026-03-20 16:00 every Friday"], "{typed}");
    }
}

#[test]
fn moving_the_series_meanwhile_is_not_lost() {
    for (typed, choice, next) in [
        ("time=10am", 1, "2026-03-20 10:00 every Friday"),
        ("time=10am", 2, "2026-03-20 10:00 every Friday"),
        ("time=10am", 3, "2026-03-20 16:00 every Friday"),
        ("date=saturday", 1, "2026-03-21 16:00 every Saturday"),
    ] {
        let (store, a, b, [piano]) = pair(["piano every friday 4pm"]);
        a.run("edit", json!({ "id": piano, "fields": fields(&[typed]), "series": true }));
        b.edit(&piano, "done=yes");
        settle(&store, &[&a, &b]);
        a.run("fix_flag", json!({ "id": a.look("flags")[0]["id"], "fix": choice }));
        settle(&store, &[&a, &b]);
        assert_eq!((open(&b), b.flags()), (vec![next.into()], vec![]), "{typed} {choice}");
    }
}
