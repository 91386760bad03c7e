//! What sync will rely on, shown on real documents.

use super::*;

const ID: Uuid = Uuid::from_u128(7);

fn fields(pairs: &[(&str, &str)]) -> Fields {
    pairs.iter().map(|(name, json)| (name.to_string(), json.to_string())).collect()
}

fn create() -> Document {
    Document::create(ID, &fields(&[("title", "1"), ("due", "1")])).unwrap()
}

fn change(doc: &mut Document, to: &[(&str, &str)], live: bool) {
    let from = doc.state().unwrap().fields;
    doc.change(&from, &State { fields: fields(to), live }, Stamp::new(Cause::Edit, Utc::now())).unwrap();
}

fn merged(mut here: Document, mut there: Document) -> State {
    here.0.merge(&mut there.0).unwrap();
    Document::load(&here.save()).unwrap().state().unwrap()
}

#[test]
fn equal_creations_are_the_same_bytes() {
    assert_eq!(create().save(), create().save());
}

/// Another first change under the same actor would never merge with what earlier versions wrote.
#[test]
fn a_creation_is_a_put_of_each_field_in_order() {
    let mut doc = create();
    let mut by_hand = AutoCommit::new().with_actor(doc.0.get_actor().clone());
    for (name, value) in [("due", "1"), ("title", "1"), (LIFE, BORN)] {
        by_hand.put(ROOT, name, value).unwrap();
    }
    by_hand.commit_with(CommitOptions::default().with_time(0));
    assert_eq!(doc.save(), by_hand.save_nocompress());
}

#[test]
fn different_creations_of_one_id_still_merge() {
    let other = || Document::create(ID, &fields(&[("title", "2"), ("due", "1")])).unwrap();
    assert_eq!(merged(create(), other()), merged(other(), create()));
}

#[test]
fn edits_to_different_fields_both_survive() {
    let (mut here, mut there) = (create(), create());
    change(&mut here, &[("title", "2"), ("due", "1")], true);
    change(&mut there, &[("title", "1")], true);
    assert_eq!(merged(here, there).fields, fields(&[("title", "2")]));
}

#[test]
fn an_edit_outlives_a_deletion_made_elsewhere() {
    let (mut here, mut there) = (create(), create());
    change(&mut here, &[("title", "1"), ("due", "1")], false);
    assert!(!here.state().unwrap().live);
    change(&mut there, &[("title", "2"), ("due", "1")], true);
    assert!(merged(here, there).live);
}

#[test]
fn a_field_that_this_version_does_not_know_is_kept() {
    let mut doc = Document::create(ID, &fields(&[("title", "1"), ("colour", "9")])).unwrap();
    let edited = State { fields: fields(&[("title", "2")]), live: true };
    doc.change(&fields(&[("title", "1")]), &edited, Stamp::new(Cause::Edit, Utc::now())).unwrap();
    assert_eq!(doc.state().unwrap().fields, fields(&[("title", "2"), ("colour", "9")]));
}

/// Automerge would take it for the earlier deletion, which the other device has already overruled.
#[test]
fn deleting_again_meets_an_edit_as_a_new_dispute() {
    let values = [("title", "1"), ("due", "1")];
    // Which of two values Automerge shows depends on their random actors.
    for _ in 0..20 {
        let (mut here, mut there) = (create(), create());
        change(&mut here, &values, false);
        change(&mut there, &values, true);
        here.merge(&mut there).unwrap();
        there.merge(&mut here).unwrap();
        change(&mut here, &values, false);
        change(&mut there, &[("title", "2"), ("due", "1")], true);
        here.merge(&mut there).unwrap();
        assert!(here.values(LIFE).unwrap().contains(&DELETED.to_owned()));
    }
}

/// Automerge's own reading of each state is the model.
#[test]
fn a_history_has_the_state_after_each_change_however_devices_met() {
    for seed in 0..40 {
        let (mut random, mut devices) = (fastrand::Rng::with_seed(seed), [create(), create(), create()]);
        for _ in 0..30 {
            let own = random.usize(..3);
            if random.u8(..4) == 0 {
                let mut other = devices[random.usize(..3)].clone();
                devices[own].merge(&mut other).unwrap();
                continue;
            }
            let mut to = devices[own].state().unwrap().fields;
            let name = ["title", "due", "place"][random.usize(..3)].to_owned();
            drop(if random.u8(..4) == 0 {
                to.remove(&name)
            } else {
                to.insert(name, random.u8(..4).to_string())
            });
            let to = Vec::from_iter(to.iter().map(|(name, json)| (name.as_str(), json.as_str())));
            change(&mut devices[own], &to, random.u8(..5) > 0);
        }
        for change in devices[0].history().unwrap() {
            assert_eq!(change.state, devices[0].state_at(&[change.hash]).unwrap(), "seed {seed}");
        }
    }
}
