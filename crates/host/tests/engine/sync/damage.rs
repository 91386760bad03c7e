//! A document that one device's disk has damaged.

use qilife_vault::{KnownPack, Piece};
use serde_json::json;

use super::{Device, MemoryStorage, merger, pair, settle};
use crate::damage::flip;
use crate::support::{Life, lines};

#[test]
fn it_is_mended_before_it_is_sent_so_a_joining_device_gets_everything() {
    let store = MemoryStorage::default();
    let first = Device::first(&store);
    first.say("lent Sam 50");
    flip(&first, &first.list("person")[0]["id"]);
    first.sync(&store);
    let second = Device::joining(&store, Life::new());
    assert_eq!(second.look("show_sync")["notices"], json!([]));
    assert_eq!((second.balances(), second.everything()), (vec!["Sam 50.00 USD".into()], first.everything()));
}

#[test]
fn another_devices_change_mends_it_and_raises_no_conflict() {
    let (store, a, b, [lunch]) = pair(["lunch 12"]);
    a.edit(&lunch, "amount=13");
    settle(&store, &[&a, &b]);
    flip(&a, &lunch);
    b.edit(&lunch, "amount=15");
    settle(&store, &[&b, &a]);
    assert_eq!((lines(&a.list("transaction"), "amount"), a.flags()), (vec!["15.00".into()], vec![]));
}

#[test]
fn its_unsent_change_is_kept_beside_the_other_devices() {
    let (store, a, b, [lunch]) = pair(["lunch 12"]);
    a.look("back_up");
    a.edit(&lunch, "title=brunch");
    flip(&a, &lunch);
    b.edit(&lunch, "amount=15");
    settle(&store, &[&b, &a]);
    assert_eq!(
        (lines(&b.list("transaction"), "title amount"), b.flags()),
        (vec!["brunch 15.00".into()], vec![])
    );
}

#[test]
fn one_that_arrives_damaged_is_called_that_until_a_whole_copy_comes() {
    let (store, a, b, []) = pair([]);
    let lunch = a.add("kind=note|title=lunch");
    // As 0.1.0 sent it.
    let piece = Piece { id: lunch.as_str().unwrap().to_owned().into(), bytes: flip(&a, &lunch) };
    merger(&b).receive(&KnownPack { name: "an old pack".into(), size: 1 }, &[piece]).unwrap();
    b.sync(&store);
    let status = b.look("show_sync");
    let notices = status["notices"].to_string();
    assert!(notices.contains("1 change came damaged") && !notices.contains("newer"), "{notices}");
    assert_eq!(status["pending"], 0);

    a.look("rebuild");
    settle(&store, &[&a, &b]);
    assert_eq!((b.look("show_sync")["notices"].take(), b.list("note")), (json!([]), a.list("note")));
}
