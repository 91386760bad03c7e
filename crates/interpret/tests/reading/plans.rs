use crate::{read, reads_as};

#[test]
fn lead_times() {
    reads_as(&[
        (
            "[todo renew permit {due 30 June}, {warn warn me 6 weeks before}]",
            "action “renew permit” 06-30 remind 60480",
        ),
        ("[todo vet {due fri 3pm} {warn remind me an hour before}]", "action “vet” 03-13 15:00 remind 60"),
        ("[todo vet {due friday}. {warn Remind me the day before}]", "action “vet” 03-13 remind 1440"),
        ("[todo flight {due 3 May} {warn with a 3 hour reminder}]", "action “flight” 05-03 remind 180"),
        ("[todo cancel the lease with 30 days notice]", "action “cancel the lease with 30 days notice”"),
    ]);
}

#[test]
fn a_start_needs_a_deadline_beside_it() {
    reads_as(&[
        (
            "[todo tax return due {due 31 may}, start on {start the 10th}]",
            "action “tax return” 05-31 start 05-10",
        ),
        ("[todo essay due {due 20 march} starting {start friday}]", "action “essay” 03-20 start 03-13"),
        (
            "[todo start the essay {start thursday}, due {due friday}]",
            "action “start the essay” 03-13 start 03-12",
        ),
        ("[todo start the diet {due monday}]", "action “start the diet” 03-16"),
    ]);
}

#[test]
fn someday_and_repeats_from_the_day_done() {
    reads_as(&[
        ("[todo {someday someday} learn the cello]", "action “learn the cello” someday"),
        ("{someday one day} I want to [todo learn the cello]", "action “learn the cello” someday"),
        ("[todo repaint the shed {someday at some point}]", "action “repaint the shed” someday"),
        ("[todo rent a van for one day]", "action “rent a van for one day”"),
        ("[todo water plants {due every 3 days after I do it}]", "action “water plants” 03-10 after done"),
        ("[todo descale the kettle {due every! 2 weeks}]", "action “descale the kettle” 03-10 after done"),
    ]);
}

#[test]
fn a_payment_to_make_has_a_category_and_its_sharers() {
    let text = "[todo pay internet {sum 60} {due every month}, split with {sharer Ana} and {sharer Raj}]";
    reads_as(&[(text, "action “pay internet 60, split with Ana and Raj” 60.00 Ana+Raj 03-10 shared")]);
    for text in [text, "[todo water bill {sum $48}, need to pay it by {due friday}]"] {
        assert_eq!(read(text).items[0].category.as_deref(), Some("Bills"), "{text}");
    }
}
