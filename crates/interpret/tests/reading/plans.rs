use crate::{read, reads_as};

#[test]
fn lead_times() {
    reads_as(&[
        ("renew permit 30 June, warn me 6 weeks before", "action “renew permit” 06-30 remind 60480"),
        ("vet fri 3pm remind me an hour before", "action “vet” 03-13 15:00 remind 60"),
        ("vet friday. Remind me the day before", "action “vet” 03-13 remind 1440"),
        ("flight 3 May with a 3 hour reminder", "action “flight” 05-03 remind 180"),
        ("cancel the lease with 30 days notice", "action “cancel the lease with 30 days notice”"),
    ]);
}

#[test]
fn a_start_needs_a_deadline_beside_it() {
    reads_as(&[
        ("tax return due 31 may, start on the 10th", "action “tax return” 05-31 start 05-10"),
        ("essay due 20 march starting friday", "action “essay” 03-20 start 03-13"),
        ("start the essay thursday, due friday", "action “start the essay” 03-13 start 03-12"),
        ("start the diet monday", "action “start the diet” 03-16"),
    ]);
}

#[test]
fn someday_and_repeats_from_the_day_done() {
    reads_as(&[
        ("someday learn the cello", "action “learn the cello” someday"),
        ("one day I want to learn the cello", "action “learn the cello” someday"),
        ("repaint the shed at some point", "action “repaint the shed” someday"),
        ("rent a van for one day", "action “rent a van for one day”"),
        ("water plants every 3 days after I do it", "action “water plants” 03-10 after done"),
        ("descale the kettle every! 2 weeks", "action “descale the kettle” 03-10 after done"),
    ]);
}

#[test]
fn a_payment_to_make_has_a_category_and_its_sharers() {
    let text = "pay internet 60 every month, split with Ana and Raj";
    reads_as(&[(text, "action “pay internet 60, split with Ana and Raj” 60.00 Ana+Raj 03-10 shared")]);
    for text in [text, "water bill $48, need to pay it by friday"] {
        assert_eq!(read(text).items[0].category.as_deref(), Some("Bills"), "{text}");
    }
}
