//! The many ways of saying one thing.

use crate::reads_as;

#[test]
fn text_speak() {
    reads_as(&[
        ("need 2 call Nina 2moro", "action “call Nina” Nina 03-11"),
        ("owe Omar 10 4 the pizza", "obligation i_owe share 10.00 Omar"),
        ("get 2 the bank b4 5", "action “get 2 the bank” 03-10 17:00"),
        ("need 2 order forms", "action “2 order forms”"),
    ]);
}

#[test]
fn a_value_that_is_taken_back_gives_way() {
    reads_as(&[
        ("dentist at 2, no sorry 3", "action “dentist” 03-10 15:00"),
        ("vet thursday actually make that friday", "action “vet” 03-13"),
        ("lunch was 14 no 15", "transaction out 15.00 03-10"),
    ]);
}

#[test]
fn a_price_that_was_not_paid() {
    reads_as(&[
        ("the jacket was 200 so I left it", "note"),
        ("had a look at a shed for $600 but decided against it", "note"),
        ("got a parking fine, 70, due by the 20th", "action “got a parking fine, 70” 70.00 03-20"),
    ]);
}

#[test]
fn which_way_money_went() {
    reads_as(&[
        ("pulled in 400 at the market", "transaction in 400.00 03-10"),
        ("netflix took 15.99", "transaction out 15.99 03-10"),
        ("Omar took 200 from me", "obligation owed_to_me 200.00 Omar"),
        ("200 pending from Omar", "obligation owed_to_me 200.00 Omar"),
        ("paid off the 30 I owed Omar", "repayment out 30.00 Omar 03-10"),
        ("Nina coughed up the 45 she owed", "repayment in 45.00 Nina 03-10"),
    ]);
}

#[test]
fn someone_else_must_act() {
    reads_as(&[
        ("need Omar to sign the budget", "action “Omar to sign the budget” Omar waiting"),
        ("Omar is sending the lease friday", "action “Omar is sending the lease” Omar 03-13 waiting"),
        ("emailed the bank, no reply yet", "action “emailed the bank, no reply yet” waiting"),
    ]);
}

#[test]
fn lists_and_conditions_with_no_punctuation() {
    reads_as(&[
        ("1) call vet 2) wash car", "action “call vet” | action “wash car”"),
        ("call vet pay rent", "action “call vet” | action “pay rent”"),
        ("after work pick up the parcel", "action “after work pick up the parcel”"),
        ("choir every other friday, first one on 20 March", "action “choir” 03-20"),
    ]);
}

#[test]
fn a_word_in_no_dictionary_is_a_name_or_a_slip() {
    reads_as(&[
        ("loaned zebulon my camera", "obligation owed_to_me camera Zebulon"),
        ("zebulon returnd the cooler", "repayment in cooler Zebulon 03-10"),
        ("Nina paid 64 for the cab, going halvs", "bill 64.00 by Nina for Nina 32, me 32 03-10"),
    ]);
}

#[test]
fn prices_that_look_like_something_else() {
    reads_as(&[
        ("got paid three seventy five for the job", "transaction in 375.00 03-10 ?amount"),
        ("coffee four fifty", "transaction out 4.50 03-10"),
        ("courier 18", "transaction out 18.00 03-10"),
        ("petrol 74 airfreshener 5", "transaction out 74.00 03-10 | transaction out 5.00 03-10"),
    ]);
}

#[test]
fn one_clause_leans_on_another() {
    reads_as(&[
        (
            "vet friday at 3, then pick up the kids at 5",
            "action “vet” 03-13 15:00 | action “pick up the kids” 03-13 17:00",
        ),
        ("dentist friday 3pm, costs $80", "action “dentist, costs $80” 80.00 03-13 15:00"),
        ("Nina did the big shop, 90, my third is 30", "obligation i_owe share 30.00 Nina"),
        ("$4 coffee $12 lunch", "transaction out 4.00 03-10 | transaction out 12.00 03-10"),
        ("coffees 3 x 4.50", "transaction out 13.50 03-10"),
        ("paid 60 for saturday's gig", "transaction out 60.00 03-10"),
    ]);
}

#[test]
fn facts_and_tallies_are_notes() {
    reads_as(&[
        ("3 miles, 28 min", "note"),
        ("the pool opens at 6 on weekdays", "note"),
        ("Shoulder's been sore", "note"),
        ("ran 5k", "note"),
    ]);
}

#[test]
fn irish_and_indian_english() {
    reads_as(&[
        ("em Nina owes me twenty", "obligation owed_to_me 20.00 Nina"),
        ("I'm after paying 40 for petrol", "transaction out 40.00 03-10"),
        ("The old cupboard needs to be polished.", "action “The old cupboard needs to be polished”"),
        ("Please make a note of $75 with regard to Omar.", "transaction out 75.00 Omar 03-10 ?kind"),
    ]);
}

#[test]
fn english_with_no_tense_and_rants() {
    reads_as(&[
        ("spend 21 at the market for soap", "transaction out 21.00 03-10"),
        ("customer give me tip $5", "transaction in 5.00 03-10"),
        ("I let Nina borrow my tent", "obligation owed_to_me tent Nina"),
        ("phone bill paid 35", "transaction out 35.00 03-10"),
        ("He never listens. Got to ring the vet monday. Give me strength", "action “ring the vet” 03-16"),
        ("A roof would be nine grand. Nine grand!", "note"),
    ]);
}

#[test]
fn words_without_their_vowels() {
    reads_as(&[
        ("vet day aftr tmrw 4pm", "action “vet” 03-12 16:00"),
        ("pizza 12 last nyt", "transaction out 12.00 03-09"),
        ("owe Nina fr the tkts", "obligation i_owe share Nina ?amount"),
    ]);
}
