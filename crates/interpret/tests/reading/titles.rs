use crate::{check, read};

fn titled(rows: &[(&str, &str)]) {
    check(rows, |text| read(text).items.remove(0).title);
}

#[test]
fn a_title_ends_where_a_remark_starts() {
    titled(&[
        ("[spent paid {sum 45} for a {for pram}] because ours broke", "pram"),
        ("[owe owe {who Nina} {sum 12} for the {for cake}] she baked", "cake"),
        ("[earned {for salary} came in {sum 2,300}] thank goodness", "salary"),
        ("[borrowed borrowed {sum 20} from {who Nina}] because I lost my purse", "borrowed from Nina"),
        ("[spent paid {sum 40} for a {for nearly new pram}]", "nearly new pram"),
        ("[repaid-me {who Nina} sent me the {sum 30} she owed for the {for tickets}]", "tickets"),
    ]);
}

#[test]
fn a_part_or_an_amount_is_no_purpose() {
    titled(&[
        ("[owed {who Sam} owes me the other {sum 20} for {for dinner}]", "dinner"),
        ("[owe I owe {who Sam} half, {sum 30}]", "I owe Sam half"),
        ("[spent spent {sum 30} or {money 40} at the {for bar}]", "bar"),
        ("[repaid-me {who Jo} sent me {sum 20} of the {money 40} she owes]", "Jo sent me"),
        ("[owed gave {who Nina} a loan of {sum 80}]", "gave Nina a loan"),
        ("[owed lent {who Nina} {sum 50} until payday]", "lent Nina"),
    ]);
}

#[test]
fn where_a_debt_arose_or_was_paid_is_no_purpose() {
    titled(&[
        ("[owed lent {who Jo} {sum 20} at the bar]", "lent Jo"),
        ("[repaid-me {who Sam} paid back {sum 20} of the {money 40} at the bar]", "Sam paid back"),
        ("[repaid-me {who Nina} paid me back {sum 15} after work]", "Nina paid me back"),
        ("[repaid paid {who Nina} back the {sum 15} I owed her]", "paid Nina back"),
    ]);
}

#[test]
fn a_title_keeps_the_words_that_its_sense_needs() {
    titled(&[
        ("[spent paid {who Jake} {sum 20} to {for do the sidewalk}]", "do the sidewalk"),
        ("[spent {who Jake} {for cleared the sidewalk} for {sum 20}]", "cleared the sidewalk"),
        ("[owe {who Jake} {for did the sidewalk}, I owe him {sum 20}]", "did the sidewalk"),
        ("[owe {who Jo} got my {for lunch}, I owe her {sum 9}]", "lunch"),
        ("[spent {for tipped the mover} {sum 20}]", "tipped the mover"),
        ("[spent {for metro top up} {sum $15}]", "metro top up"),
        ("[spent bought {for tickets} for me and {who Nina} {sum $30}]", "tickets"),
    ]);
}

#[test]
fn an_action_loses_an_opening_cry_and_keeps_its_amount() {
    titled(&[
        ("ugh [todo parking ticket, need to pay it by {due friday}]", "parking ticket, need to pay it"),
        ("oh no [todo the tap is leaking, fix it]", "the tap is leaking, fix it"),
        ("pay rent 1200 on the 1st", "pay rent 1200"),
    ]);
}
