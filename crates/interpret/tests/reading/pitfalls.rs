//! Words that change what right tags mean. Each row gives the right value or asks.

use qilife_domain::{Currency, Direction, Known, KnownAction, KnownDebt, Money};

use crate::{flat, reads_against};

/// Sam is owed 40. Ana owes 60 for a concert and 15 for lunch.
fn known() -> Known {
    let debt = |person: &str, direction, minor, title: &str| KnownDebt {
        person: person.into(),
        direction,
        money: Money::new(minor, Currency::USD).ok(),
        title: title.into(),
        thing: None,
        id: None,
    };
    let action = |title: &str, steps: &[&str]| KnownAction {
        title: title.into(),
        steps: steps.iter().map(|&step| step.into()).collect(),
        id: None,
        date: None,
    };
    let mut known = flat();
    known.people.push(qilife_domain::KnownPerson {
        name: "Sam".into(),
        groups: Vec::new(),
        aliases: Vec::new(),
    });
    Known {
        debts: vec![
            debt("Sam", Direction::IOwe, 4000, ""),
            debt("Ana", Direction::OwedToMe, 6000, "concert"),
            debt("Ana", Direction::OwedToMe, 1500, "lunch"),
        ],
        actions: vec![
            action("pay rent", &[]),
            action("book flights to Rome", &[]),
            action("call mum", &[]),
            action("packing", &["passport", "charger"]),
        ],
        ..known
    }
}

#[test]
fn a_repayment_settles_only_what_its_words_say() {
    reads_against(
        known,
        &[
            ("[repaid-me {who Ana} paid me back for {for lunch}]", "repayment in 15.00 Ana 03-10"),
            ("[repaid-me {who Ana} paid me back for the {for taxi}]", "repayment in 75.00 Ana 03-10 ?amount"),
            (
                "[repaid-me {who Ana} paid me back {share half} of the {for concert}]",
                "repayment in 30.00 Ana 03-10",
            ),
            ("[repaid paid {who Sam} back {sum 10} even though I'm broke]", "repayment out 10.00 Sam 03-10"),
            ("[repaid paid {who Sam} back {sum 10}, not square yet]", "repayment out 10.00 Sam 03-10"),
            (
                "[repaid paid {who Sam} back {sum 10}, so we're even]",
                "repayment out 10.00 Sam 03-10 leaving 0.00",
            ),
            ("[repaid paid {who Sam} back a little]", "repayment out Sam 03-10 ?amount"),
            (
                "[repaid paid {who Sam} back {share half} of {sum 40}]",
                "repayment out 20.00 Sam 03-10 ?amount",
            ),
            ("[spent tipped {who Sam} {sum 5}]", "repayment out 5.00 Sam 03-10 ?kind"),
            ("[earned sold {for bike} to {who Ana} for {sum 60}]", "repayment in 60.00 Ana 03-10 ?kind"),
            ("[gave sent {who Sam} and {who Raj} {sum 20} each]", "repayment out 20.00 Sam 03-10 ?kind"),
        ],
    );
}

#[test]
fn a_debt_has_the_right_side_and_sum() {
    reads_against(
        known,
        &[
            ("[owe at {who Dev}'s party {who Raj} spotted me {sum 20}]", "obligation i_owe 20.00 Raj"),
            (
                "[owed {for dinner} was {sum 80}, {who Dev} owes me {share half}]",
                "obligation owed_to_me 40.00 Dev ?amount",
            ),
            (
                "[owed {who Dev} owes me {sum 20}]. [owe I owe {sum 200} in tax]",
                "obligation owed_to_me 20.00 Dev | obligation i_owe 200.00 ?people",
            ),
            (
                "[owed {who Raj} and {who Dev} both owe me, {sum 30} in total]",
                "obligation owed_to_me 30.00 Raj | obligation owed_to_me 30.00 Dev ?amount",
            ),
            (
                "[owed lent {sum 20} each to {who Raj} and to {who Dev}]",
                "obligation owed_to_me 20.00 Raj | obligation owed_to_me 20.00 Dev",
            ),
            (
                "[owed lent {who Dev} {sum 20} and my {thing charger}]",
                "obligation owed_to_me 20.00 Dev ?kind",
            ),
            (
                "[owed {who Dev} owes me {share two thirds} of {sum 50}]",
                "obligation owed_to_me 33.33 Dev ?amount",
            ),
            ("[owed {who Ana} still owes me {sum 60}]", "obligation owed_to_me 60.00 Ana ?kind"),
            ("[corrected actually {who Sam} owes me {sum 45}]", "transaction out 45.00 03-10 ?kind"),
            ("[corrected add {sum 5} to {who Sam}'s debt]", "update “Sam” 5.00 ?amount"),
        ],
    );
}

#[test]
fn a_product_minds_its_units() {
    reads_against(
        known,
        &[
            ("[earned {for tutoring} {count an hour and a half} at {each 30}]", "transaction in 45.00 03-10"),
            (
                "[earned {for tutoring} {count 1 1/2} hours at {each 30} an hour]",
                "transaction in 45.00 03-10",
            ),
            (
                "[spent {count 500g} {for cheese} at {each 12} per kg]",
                "transaction out 6000.00 03-10 ?amount",
            ),
            (
                "[spent {for parking} {count 45 mins} at {each 4} an hour]",
                "transaction out 180.00 03-10 ?amount",
            ),
            ("[spent {for petrol} {count 40} litres at {each 145.9p}]", "transaction out 58.36 03-10"),
            (
                "[bill {for hotel} {each 40} per person for {count 3} nights, split with {sharer Ana}]",
                "bill 120.00 by me for me 60, Ana 60 03-10 ?amount",
            ),
            (
                "[bill {for hotel} {each 100} a night, split with {sharer Ana}]",
                "bill 200.00 by me for me 100, Ana 100 03-10 ?amount",
            ),
            (
                "[spent {count 3} {for tickets} at {each 25} plus {plus 2} fee each]",
                "transaction out 77.00 03-10 ?amount",
            ),
            ("[budget raise {for groceries} budget by {sum 50}]", "budget 50.00 Groceries ?amount"),
        ],
    );
}

#[test]
fn every_figure_of_a_bill_counts() {
    reads_against(
        known,
        &[
            (
                "[bill paid {sum 90} for {for car parts}, {sharer Ana} owes me {share 12}]",
                "bill 90.00 by me for me 78, Ana 12 03-10",
            ),
            (
                "[bill {for trip}: {payer I} paid {paid 40}, {payer Ana} paid {paid 30}, {payer I} paid another {paid 20}, split equally]",
                "bill 90.00 me 60, Ana 30 for me 45, Ana 45 03-10",
            ),
            (
                "[bill {for rent} {sum 1000} split {ratio 33.3/66.7} with {sharer Ana}]",
                "bill 1000.00 by me for me 500, Ana 500 03-10 ?shares",
            ),
            (
                "[bill paid {sum 100} for {for dinner}, {sharer Ana} and {sharer Raj} owe me {share 60}]",
                "bill 100.00 by me for me 20, Ana 20, Raj 60 03-10 ?shares",
            ),
            (
                "[bill paid {sum 90} for {for dinner} with {sharer Ana}, {sharer she} pays {share 10} more]",
                "bill 90.00 by me for me 80, Ana 10 03-10 ?shares",
            ),
            (
                "[bill paid {sum 90} for {for dinner}, split with {sharer Ana}'s mum]",
                "bill 90.00 by me for me 45, Ana's mum 45 03-10 ?people",
            ),
            (
                "[bill paid {sum 100} for {for dinner} with {others 2} friends and {others 2} colleagues]",
                "bill 100.00 by me for me 20, others 80 03-10",
            ),
            (
                "[bill {payer Ana} paid for {for dinner}, {sharer my} share is {share 35} plus {plus 5} tip]",
                "obligation i_owe share 35.00 Ana ?amount",
            ),
        ],
    );
}

#[test]
fn only_what_was_done_is_ticked_off() {
    reads_against(
        known,
        &[
            ("[done cancelled flights to Rome]", "note"),
            ("[done mum called]", "note"),
            ("[done called mum]", "update “call mum” done"),
            ("[spent paid {sum 100} towards {for rent}]", "transaction out 100.00 03-10"),
            ("[done renewed my passport]", "update “packing” ✓passport ?target"),
            ("[done packed everything except the {step charger}]", "update “packing” ✓charger ?target"),
        ],
    );
}

#[test]
fn a_day_is_in_the_right_year_and_reaches_its_items() {
    reads_against(
        known,
        &[
            (
                "[payable {for Bay Water}: {sum $268.90} due on {due 2 Mar}]",
                "action “Pay Bay Water” 268.90 03-02",
            ),
            ("[owe owe {who Dev} {sum 20}, was due {due 2 Mar}]", "obligation i_owe 20.00 Dev 03-02"),
            ("[debited {sum $12} at {for TESCO} on {on 03/11}]", "transaction out 12.00 03-11"),
            (
                "[owed {who Dev} owes me {sum 20}] and [owed {who Raj} owes me {sum 10}], both due {due friday}",
                "obligation owed_to_me 20.00 Dev 03-13 | obligation owed_to_me 10.00 Raj 03-13",
            ),
            (
                "[todo dentist {due friday at 3}], then [todo bank at {due 4}], then [todo gym at {due 6}]",
                "action “dentist” 03-13 15:00 | action “bank” 03-13 16:00 | action “gym” 03-13 18:00",
            ),
            (
                "[todo dentist {due friday}], [todo pay the vet {due the day after}]",
                "action “dentist” 03-13 | action “pay the vet” 03-11 ?date",
            ),
            ("[todo vet {due 08/12,2026}]", "action “vet” 08-12"),
            ("[todo vet {due 23 . 9 . 2026}]", "action “vet” 09-23"),
            ("[todo vet {due 23-2026-September}]", "action “vet” 09-23"),
            ("[todo vet on {due 15}]", "action “vet” 03-15"),
            ("[todo vet {due in 3 weeks, 2 days}]", "action “vet” 04-02"),
        ],
    );
}

#[test]
fn the_parsers_mend_what_the_tags_leave_out() {
    reads_against(
        known,
        &[
            (
                "[booking {for Leeds to York}, {due 8 May}, departs 07:52]",
                "action “Leeds to York” 05-08 07:52",
            ),
            ("[todo house sitting {due fri to sun}]", "action “house sitting” 03-13"),
            (
                "[bill {for dinner} {sum 90} with {sharer Ana}], not sure who paid",
                "bill 90.00 by me for me 45, Ana 45 03-10 ?paid",
            ),
            ("[owed {who Dev} owes me his share {thing of} it]", "obligation owed_to_me Dev ?amount"),
            ("[spent ran {sum 26k} on the {for greenway}]", "transaction out 26000.00 03-10 ?kind"),
            ("[spent {sum 26} {on February}]", "note"),
        ],
    );
}

#[test]
fn a_total_with_its_parts_is_spent_once() {
    reads_against(
        known,
        &[
            (
                "[spent {for target} {sum 60}]: [spent {for diapers} {sum 35}], [spent {for wipes} {sum 25}]",
                "transaction out 60.00 03-10",
            ),
            (
                "[spent {for groceries} {sum 80}] ([spent {for wine} {sum 20}])",
                "transaction out 80.00 03-10 ?kind",
            ),
            (
                "[spent {for lunch} {sum 8}], [spent {for tea} {sum 4}], [spent {for cake} {sum 4}]",
                "transaction out 8.00 03-10 | transaction out 4.00 03-10 | transaction out 4.00 03-10",
            ),
        ],
    );
}

#[test]
fn a_remark_can_undo_or_change_the_item() {
    reads_against(
        known,
        &[
            (
                "[bill {for dinner} {sum 90} with {sharer Ana}], my treat",
                "bill 90.00 by me for me 45, Ana 45 03-10 ?kind",
            ),
            ("[owed {who Raj} wants to borrow {sum 200}]", "obligation owed_to_me 200.00 Raj ?kind"),
            ("[owed {who Ana} now owes me {sum 100}]", "obligation owed_to_me 100.00 Ana ?kind"),
            (
                "[debited A hold of {sum $175} at {for SHELL}] has been released",
                "transaction out 175.00 03-10 ?kind",
            ),
            ("[spent {for subway} {sum 2.90} twice]", "transaction out 2.90 03-10 ?amount"),
            (
                "[repaid paid {who Sam} back {sum 40} plus {plus 5} interest]",
                "repayment out 45.00 Sam 03-10 ?amount",
            ),
            ("[repaid paid {who Sam} back {sum 50}, {left 10} too much]", "repayment out 50.00 Sam 03-10"),
            (
                "[bill {for brunch} {sum 84} with {sharer Ana} and {sharer Raj}, {sharer Ana}'s was {extra 30}, rest split between {sharer me} and {sharer Raj}]",
                "bill 84.00 by me for me 27, Ana 30, Raj 27 03-10",
            ),
        ],
    );
}
