use crate::{check, read, reads_as};

fn titled(rows: &[(&str, &str)]) {
    check(rows, |text| read(text).items.remove(0).title);
}

#[test]
fn a_title_ends_where_a_remark_starts() {
    titled(&[
        ("paid 45 for a pram because ours broke", "pram"),
        ("owe Nina 12 for the cake she baked", "cake"),
        ("salary came in 2,300 thank goodness", "salary"),
        ("borrowed 20 from Nina because I lost my purse", "borrowed from Nina"),
        ("paid 40 for a nearly new pram", "nearly new pram"),
        ("Nina sent me the 30 she owed for the tickets", "tickets"),
    ]);
}

#[test]
fn a_part_or_an_amount_is_no_purpose() {
    titled(&[
        ("Sam owes me the other 20 for dinner", "dinner"),
        ("I owe Sam half, 30", "I owe Sam half"),
        ("spent 30 or 40 at the bar", "bar"),
        ("Jo sent me 20 of the 40 she owes", "Jo sent me"),
        ("gave Nina a loan of 80", "gave Nina a loan"),
        ("lent Nina 50 until payday", "lent Nina"),
    ]);
}

#[test]
fn where_a_debt_arose_or_was_paid_is_no_purpose() {
    titled(&[
        ("lent Jo 20 at the bar", "at the bar"),
        ("Sam paid back 20 of the 40 at the bar", "Sam paid back"),
        ("Nina paid me back 15 after work", "Nina paid me back"),
        ("paid Nina back the 15 I owed her", "paid Nina back"),
    ]);
}

#[test]
fn a_title_keeps_the_words_that_its_sense_needs() {
    titled(&[
        ("paid Jake 20 to do the sidewalk", "do the sidewalk"),
        ("Jake cleared the sidewalk for 20", "cleared the sidewalk"),
        ("Jake did the sidewalk, I owe him 20", "did the sidewalk"),
        ("Jo got my lunch, I owe her 9", "lunch"),
        ("tipped the mover 20", "tipped the mover"),
        ("metro top up $15", "metro top up"),
        ("bought tickets for me and Nina $30", "tickets for me and Nina"),
    ]);
}

#[test]
fn work_at_a_price_is_no_repayment() {
    reads_as(&[("Jake cleared the sidewalk for 20", "transaction out 20.00 Jake 03-10 ?kind")]);
}

#[test]
fn an_action_loses_an_opening_cry_and_keeps_its_amount() {
    titled(&[
        ("ugh parking ticket, need to pay it by friday", "parking ticket, pay it"),
        ("oh no the tap is leaking, fix it", "the tap is leaking, fix it"),
        ("pay rent 1200 on the 1st", "pay rent 1200"),
    ]);
}
