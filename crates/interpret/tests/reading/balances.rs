use qilife_domain::{Currency, Direction, Edit, Known, KnownDebt, KnownPerson, Money, Party, Reading};

use crate::{check, read, read_with, reads_as, summary, with_context};

fn read_with_debts(text: &str) -> Reading {
    use Currency::*;
    use Direction::*;
    let flatmate =
        |name: &str| KnownPerson { name: name.into(), groups: vec!["Flat".into()], aliases: Vec::new() };
    let debts = [
        ("Ana", IOwe, "15", USD),
        ("Ana", OwedToMe, "40", USD),
        ("Raj", OwedToMe, "5", USD),
        ("Raj", IOwe, "9", EUR),
        ("Sam", IOwe, "35", USD),
        ("Jo", OwedToMe, "20", USD),
        ("Acme", OwedToMe, "1200", USD),
    ];
    let debt = |(person, direction, amount, currency): (&str, _, _, _)| KnownDebt {
        id: None,
        person: person.into(),
        direction,
        money: Money::parse(amount, currency).ok(),
        thing: None,
        title: String::new(),
    };
    let known = Known {
        people: ["Ana", "Raj"].map(flatmate).into(),
        debts: debts.map(debt).into(),
        ..Known::default()
    };
    with_context("en-US", known, |context| read_with(text, context))
}

fn reads_with_debts(rows: &[(&str, &str)]) {
    check(rows, |text| summary(&read_with_debts(text)));
}

#[test]
fn a_group_shares_a_bill() {
    let text =
        "[bill {for groceries} {sum 84}, {extra 12} is {sharer mine}, split the rest with the {sharer flat}]";
    reads_with_debts(&[
        (text, "bill 84.00 by me for me 36, Ana 24, Raj 24 03-10"),
        (
            "[bill {payer Ana} paid {sum 60} for {for wifi}, split with my {sharer flatmates}]",
            "bill 60.00 by Ana for Ana 20, me 20, Raj 20 03-10",
        ),
        (
            "[bill {for pizza} {sum 30}, split with the {sharer band}]",
            "bill 30.00 by me for me 15, others 15 03-10 ?shares",
        ),
        ("[todo clean the flat]", "action “clean the flat”"),
    ]);
    // What is mine stays so when the total is corrected.
    let mut bill = read_with_debts(text).items.remove(0);
    bill.edit(Edit::Amount(Money::new(10200, Currency::USD).ok()));
    assert_eq!(bill.amounts().map(|all| all.share_of(&Party::Me)), Some(4200));
}

#[test]
fn being_square_repays_the_net_balance_in_each_currency() {
    reads_with_debts(&[
        ("[square {who Ana} and I are square]", "repayment in 25.00 Ana 03-10"),
        ("[square settled up with {who Raj}]", "repayment in 5.00 Raj 03-10 | repayment out 9.00 Raj 03-10"),
        ("[got {who Acme} paid]", "repayment in 1200.00 Acme 03-10"),
    ]);
}

#[test]
fn a_forgiven_debt_is_repaid_with_no_money() {
    reads_with_debts(&[
        ("[forgave forgave {who Jo} the {sum 20}]", "repayment in forgiven 20.00 Jo 03-10"),
        ("[forgave let {who Jo} off what she owes me]", "repayment in forgiven 20.00 Jo 03-10"),
        (
            "[forgiven {who Ana} said to forget the {sum 15} I owe her]",
            "repayment out forgiven 15.00 Ana 03-10",
        ),
        ("[forgiven {who Sam} let me off the {sum 35}]", "repayment out forgiven 35.00 Sam 03-10"),
        ("forgave Jo for being late", "note"),
    ]);
}

#[test]
fn a_repayment_keeps_what_is_said_to_remain() {
    reads_with_debts(&[
        (
            "[repaid paid {who Sam} back {sum 20}, still owe {left 15}]",
            "repayment out 20.00 Sam 03-10 leaving 15.00",
        ),
        ("[repaid paid {who Sam} {sum 20}, we're square]", "repayment out 20.00 Sam 03-10 leaving 0.00"),
    ]);
}

#[test]
fn a_debt_has_the_day_that_it_arose() {
    reads_as(&[
        ("[owed lent {who Jo} {sum 20} {on last friday}]", "obligation owed_to_me 20.00 Jo incurred 03-06"),
        (
            "[owed lent {who Jo} {sum 20} {on yesterday} due {due friday}]",
            "obligation owed_to_me 20.00 Jo 03-13 incurred 03-09",
        ),
        (
            "[bill {payer Ana} paid for {for dinner} {on yesterday}, split {ways 2} ways]",
            "obligation i_owe share Ana incurred 03-09 ?amount",
        ),
        ("[owe owe {who Sam} {sum 20} by {due friday}]", "obligation i_owe 20.00 Sam 03-13"),
    ]);
}

#[test]
fn what_another_paid_for_me_is_spending_and_borrowed_cash_is_not() {
    let rows = [
        ("[owe {who Sam} covered my {for ticket}, {sum 30}]", "Some(Share) Some(\"Leisure\")"),
        ("[owe I owe {who Ana} {sum 12} for {for lunch}]", "Some(Share) Some(\"Eating out\")"),
        ("[borrowed borrowed {sum 20} from {who Sam} for {for lunch}]", "None None"),
        ("[owe owe {who Ana} {sum 12}]", "None None"),
    ];
    check(&rows, |text| {
        let debt = read(text).items.remove(0);
        format!("{:?} {:?}", debt.nature, debt.category)
    });
}
