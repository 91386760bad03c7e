//! The paragraphs of a long text merge on their own.

use serde_json::{Value, json};

use super::{Device, pair, settle};

fn write(device: &Device, id: &Value, field: &str, text: &str) {
    let fields = json!([{ "field": field, "value": text.replace(' ', "\n\n") }]);
    device.run("edit", json!({ "id": id, "fields": fields }));
}

fn text(device: &Device, id: &Value, field: &str) -> String {
    device.run("show_record", json!({ "id": id }))[field].as_str().expect("a text").replace("\n\n", " ")
}

#[test]
fn changes_to_different_paragraphs_all_hold_round_after_round() {
    for (record, field) in [("kind=note|title=x", "title"), ("kind=action|title=pack", "notes")] {
        let (store, a, b, []) = pair([]);
        let id = a.add(record);
        write(&a, &id, field, "tent stove map rope");
        settle(&store, &[&a, &b]);
        for (here, there, both) in [
            ("tarp stove map rope", "tent stove map cord", "tarp stove map cord"),
            ("tarp map cord", "tarp stove map cord torch", "tarp map cord torch"),
        ] {
            write(&a, &id, field, here);
            write(&b, &id, field, there);
            settle(&store, &[&a, &b]);
            for device in [&a, &b] {
                assert_eq!((text(device, &id, field), device.flags()), (both.into(), vec![]));
                assert_eq!(device.look("check")["problems"], json!([]));
            }
        }
        write(&a, &id, field, "nothing");
        a.look("undo");
        assert_eq!((text(&a, &id, field), a.flags()), ("tarp map cord torch".into(), vec![]));
    }
}

#[test]
fn two_changes_to_one_paragraph_are_asked_about_and_again_after_an_undo() {
    let (store, a, b, []) = pair([]);
    let id = a.add("kind=note|title=x");
    write(&a, &id, "title", "tent stove map rope");
    settle(&store, &[&a, &b]);
    write(&a, &id, "title", "tarp gas map rope");
    write(&b, &id, "title", "tent wood map cord");
    settle(&store, &[&a, &b]);
    assert_eq!(a.flags().len(), 1);
    let label = a.look("flags")[0]["fixes"][1]["label"].take();
    a.choose(label.as_str().expect("a second side"));
    assert_eq!(a.flags().len(), 0);
    a.look("undo");
    assert_eq!(a.flags().len(), 1);
}
