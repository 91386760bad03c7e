use qilife_domain::{Currency, Direction, Edit, Known, KnownDebt, KnownPerson, Money, Party, Reading};

use crate::{by_rules, check, read, reads_as, summary, with_context};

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
    with_context("en-US", known, |context| by_rules(text, context))
}

fn reads_with_debts(rows: &[(&str, &str)]) {
    check(rows, |text| summary(&read_with_debts(text)));
}

#[test]
fn a_group_shares_a_bill() {
    let text = "groceries 84, 12 is mine, split the rest with the flat";
    reads_with_debts(&[
        (text, "bill 84.00 by me for me 36, Ana 24, Raj 24 03-10"),
        (
            "Ana paid 60 for wifi, split with my flatmates",
            "bill 60.00 by Ana for Ana 20, me 20, Raj 20 03-10",
        ),
        ("pizza 30, split with the band", "bill 30.00 by me for me 15, others 15 03-10 ?shares"),
        ("clean the flat", "action “clean the flat”"),
    ]);
    // What is mine stays so when the total is corrected.
    let mut bill = read_with_debts(text).items.remove(0);
    bill.edit(Edit::Amount(Money::new(10200, Currency::USD).ok()));
    assert_eq!(bill.amounts().map(|all| all.share_of(&Party::Me)), Some(4200));
}

#[test]
fn being_square_repays_the_net_balance_in_each_currency() {
    reads_with_debts(&[
        ("Ana and I are square", "repayment in 25.00 Ana 03-10"),
        ("settled up with Raj", "repayment in 5.00 Raj 03-10 | repayment out 9.00 Raj 03-10"),
        ("Acme paid", "repayment in 1200.00 Acme 03-10"),
    ]);
}

#[test]
fn a_forgiven_debt_is_repaid_with_no_money() {
    reads_with_debts(&[
        ("forgave Jo the 20", "repayment in forgiven 20.00 Jo 03-10"),
        ("let Jo off what she owes me", "repayment in forgiven 20.00 Jo 03-10"),
        ("Ana said to forget the 15 I owe her", "repayment out forgiven 15.00 Ana 03-10"),
        ("Sam let me off the 35", "repayment out forgiven 35.00 Sam 03-10"),
        ("forgave Jo for being late", "note"),
    ]);
}

#[test]
fn a_repayment_keeps_what_is_said_to_remain() {
    reads_with_debts(&[
        ("paid Sam back 20, still owe 15", "repayment out 20.00 Sam 03-10 leaving 15.00"),
        ("paid Sam 20, we're square", "repayment out 20.00 Sam 03-10 leaving 0.00"),
    ]);
}

#[test]
fn a_debt_has_the_day_that_it_arose() {
    reads_as(&[
        ("lent Jo 20 last friday", "obligation owed_to_me 20.00 Jo incurred 03-06"),
        ("lent Jo 20 yesterday due friday", "obligation owed_to_me 20.00 Jo 03-13 incurred 03-09"),
        ("Ana paid for dinner yesterday, split 2 ways", "obligation i_owe share Ana incurred 03-09 ?amount"),
        ("owe Sam 20 by friday", "obligation i_owe 20.00 Sam 03-13"),
    ]);
}

#[test]
fn what_another_paid_for_me_is_spending_and_borrowed_cash_is_not() {
    let rows = [
        ("Sam covered my ticket, 30", "Some(Share) Some(\"Leisure\")"),
        ("I owe Ana 12 for lunch", "Some(Share) Some(\"Eating out\")"),
        ("borrowed 20 from Sam for lunch", "None None"),
        ("owe Ana 12", "None None"),
    ];
    check(&rows, |text| {
        let debt = read(text).items.remove(0);
        format!("{:?} {:?}", debt.nature, debt.category)
    });
}
