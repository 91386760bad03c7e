use qilife_domain::{Field, ItemKind, Known, Priority, Span};
use qilife_interpret::{Context, interpret};

use crate::{read, reads_as, summary, with_context};

#[test]
fn a_title_loses_its_date_and_keeps_the_rest() {
    reads_as(&[
        (
            "[todo {step oats}, {step lemons}, {step tin foil}]",
            "action “oats, lemons, tin foil” ·oats·lemons·tin foil",
        ),
        ("remind me to [todo bleed the radiators on {due friday}]", "action “bleed the radiators” 03-13"),
        ("[todo hand it in {due friday}]", "action “hand it in” 03-13"),
        ("[todo ask about] #roof !high", "action “ask about #roof”"),
        ("[todo clean up] #garage", "action “clean up”"),
        ("[todo pay storage {sum $85} on {due the 2nd}]", "action “pay storage $85” 85.00 04-02"),
        ("[wait waiting on {who Nina} for the keys]", "action “waiting on Nina for the keys” Nina waiting"),
        ("[todo book flights for {date June 5} by {due friday}]", "action “book flights for June 5” 03-13"),
        ("[todo pick up {who daves} tickets]", "action “pick up daves tickets” Dave"),
        ("[todo vet {date monday} no wait {due thursday}]", "action “vet” 03-12"),
    ]);
}

#[test]
fn a_day_outside_the_items_reaches_those_that_it_suits() {
    reads_as(&[
        (
            "{due tomorrow}:\\n- [todo sweep up]\\n- [todo vet {due 3pm}]",
            "action “sweep up” 03-11 | action “vet” 03-11 15:00",
        ),
        ("remind me {due friday} to [todo oil the gate]", "action “oil the gate” 03-13"),
        (
            "{on yesterday} [spent {for lunch} {sum 12}], [todo call the bank]",
            "transaction out 12.00 03-09 | action “call the bank”",
        ),
        (
            "[spent {sum 40} for {for gas}] and [spent {sum 12} for {for lunch}] {on yesterday}",
            "transaction out 40.00 03-09 | transaction out 12.00 03-09",
        ),
        (
            "{on monday} [spent {for taxi} {sum 14}]. {on sunday} [spent {for bus} {sum 3}]",
            "transaction out 14.00 03-09 | transaction out 3.00 03-08",
        ),
        (
            "[todo vet {due friday at 3}], then [todo pick up the kids at {due 5}]",
            "action “vet” 03-13 15:00 | action “pick up the kids” 03-13 17:00",
        ),
        ("[todo sweep up]; [todo vet {due friday}]", "action “sweep up” | action “vet” 03-13"),
    ]);
}

#[test]
fn a_date_that_cannot_be_placed_asks() {
    reads_as(&[
        ("[todo vet on {due 31 February}]", "action “vet” ?date"),
        ("[todo vet {due friday 14 March}]", "action “vet” 03-14 ?date"),
        ("[todo vet {due monday} or else {due 20 March}]", "action “vet or else 20 March” 03-16 ?date"),
        ("[todo water ferns {due every 3 workdays}]", "action “water ferns every 3” 03-10 ?date"),
        ("[todo vet {due soon}]", "action “vet soon”"),
    ]);
}

#[test]
fn a_tag_at_the_end_reaches_every_item_and_one_on_a_list_only_its_own() {
    let threads = |text| {
        read(text).items.into_iter().map(|item| item.thread.unwrap_or_default()).take(2).collect::<Vec<_>>()
    };
    assert_eq!(threads("[spent {for tiles} {sum 40}], [todo call the tiler] #bath"), ["bath", "bath"]);
    assert_eq!(threads("[todo sweep up]\\n[todo call the tiler] #bath"), ["", "bath"]);
    assert_eq!(threads("[todo sweep up] #yard, [todo call the tiler] #bath"), ["yard", "bath"]);
}

#[test]
fn new_people_and_threads_come_last_and_shops_are_neither() {
    let reading = read("email @tove the plans #garden !high; lunch at Wendy's 9");
    let items: Vec<_> = reading.items.iter().map(|item| (item.kind, item.title.as_str())).collect();
    assert_eq!(items[2..], [(ItemKind::Person, "Tove"), (ItemKind::Thread, "garden")]);
    assert_eq!(reading.items[0].priority, Some(Priority::High));
    assert_eq!(reading.items[1].category.as_deref(), Some("Eating out"));
}

#[test]
fn a_dismissed_highlight_stays_in_the_title() {
    for (text, day) in [
        ("watch friday", "friday"),
        ("dentist fri 3pm", "fri 3pm"),
        ("book tickets for next saturday", "next saturday"),
        ("buy the sunday paper", "sunday"),
    ] {
        let start = text.find(day).unwrap();
        let literal = &[Span::new(start, start + day.len())];
        let reading = with_context("en-US", Known::default(), |context| {
            interpret(text, &Context { literal, ..*context })
        });
        assert_eq!((summary(&reading), reading.mentions.len()), (format!("action “{text}”"), 0));
    }
}

#[test]
fn the_other_reading_of_an_hour_alone_falls_on_its_own_day() {
    let mut item = read("meet Ana at 7").items.remove(0);
    assert_eq!(item.date, "2026-03-11".parse().ok());
    item.evidence[&Field::Time].choices[0].edits.clone().into_iter().for_each(|edit| item.edit(edit));
    assert_eq!((item.date, item.time), ("2026-03-10".parse().ok(), "19:00".parse().ok()));
}

#[test]
fn another_language_is_kept_as_a_note_whatever_its_tags() {
    reads_as(&[
        ("[spent Ich schulde {who Lena} {sum 20 Euro}]", "note"),
        ("[spent 昼ご飯 {sum 900円}]", "note"),
    ]);
}

#[test]
fn a_label_and_a_priority_belong_to_their_own_item() {
    let known =
        || qilife_domain::Known { labels: vec!["phone".into(), "deep work".into()], ..Default::default() };
    let rows = [
        (
            "[todo wash car]; [todo ring school] @phone p1",
            "wash car [] None | ring school [\"phone\"] Some(High)",
        ),
        ("[todo write essay] @deep work p3", "write essay [\"deep work\"] Some(Low)"),
        ("[todo print handout p1 to p3]", "print handout p1 to p3 [] None"),
    ];
    crate::check(&rows, |text| {
        let items = crate::read_against(known(), text).items;
        let all = items.iter().map(|item| format!("{} {:?} {:?}", item.title, item.labels, item.priority));
        all.collect::<Vec<_>>().join(" | ")
    });
}

#[test]
fn an_action_that_only_shares_a_word_is_not_finished_without_asking() {
    let action = |title: &str| qilife_domain::KnownAction { title: title.into(), ..Default::default() };
    let known = || qilife_domain::Known { actions: vec![action("call mum")], ..Default::default() };
    assert!(
        !crate::read_against(known(), "[done called Ana's mum]")
            .items
            .iter()
            .any(|item| item.done && item.is_complete())
    );
    assert!(
        crate::read_against(known(), "[done called mum]")
            .items
            .iter()
            .any(|item| item.done && item.is_complete())
    );
}
