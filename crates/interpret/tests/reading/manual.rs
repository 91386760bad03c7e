//! The plain captures that the manual shows stay right and sure, through the tagger.

use qilife_domain::{Currency, Direction, Known, KnownAction, KnownDebt, KnownTransaction, Money};

use crate::{check, flat, read_in, reads_against};

pub fn known() -> Known {
    let dollars = |amount| Money::parse(amount, Currency::USD).expect("an amount");
    let debt = |(person, direction, amount): (&str, _, _)| KnownDebt {
        id: None,
        person: person.into(),
        direction,
        money: Some(dollars(amount)),
        thing: None,
        title: String::new(),
    };
    let action = |title: &str, steps: &[&str]| KnownAction {
        title: title.into(),
        steps: steps.iter().map(|&step| step.into()).collect(),
        ..KnownAction::default()
    };
    Known {
        debts: [("Sam", Direction::IOwe, "35"), ("Jo", Direction::OwedToMe, "20")].map(debt).into(),
        actions: vec![
            action("call the plumber", &[]),
            action("eye test", &[]),
            action("shopping", &["milk", "eggs"]),
        ],
        transactions: vec![KnownTransaction {
            id: None,
            title: "gas".into(),
            money: dollars("69"),
            date: crate::now().date_naive(),
        }],
        ..flat()
    }
}

#[test]
fn actions() {
    let rows = [
        ("dentist fri 3pm", "action “dentist” 03-13 15:00"),
        ("kino 20 Uhr", "action “kino” 03-10 20:00"),
        ("buy bread", "action “buy bread”"),
        ("lunch with Noor fri 2-4pm", "action “lunch with Noor” Noor 03-13 14:00"),
        ("holiday 12-15 June", "action “holiday” 06-12"),
        ("check the oven in 8 hours", "action “check the oven” 03-10 17:00"),
        ("renew permit 30 June, warn me 6 weeks before", "action “renew permit” 06-30 remind 60480"),
        (
            "dentist tue 3pm remind me 1 hour before and the day before",
            "action “dentist” 03-17 15:00 remind 1440+60",
        ),
        ("tax return due 31 jan, start on the 10th", "action “tax return” 01-31 start 01-10"),
        ("someday learn the cello", "action “learn the cello” someday"),
        ("waiting on Noor for the lease", "action “waiting on Noor for the lease” Noor waiting"),
        ("send the report in 5 working days", "action “send the report” 03-17"),
        ("water the ferns every tuesday", "action “water the ferns” 03-10"),
        ("clean the filter every 3 months on friday", "action “clean the filter” 03-13"),
        ("take pills every 8 hours from 6am", "action “take pills” 03-11 06:00"),
        ("mom's birthday march 3", "action “mom's birthday” Mom 03-03"),
        ("call Ana 3pm EST", "action “call Ana” Ana 03-10 14:00"),
        ("pay rent $900 on the 1st", "action “pay rent $900” 900.00 04-01"),
        ("oats, lemons, tin foil", "action “oats, lemons, tin foil” ·oats·lemons·tin foil"),
    ];
    reads_against(known, &rows);
}

#[test]
fn money() {
    let rows = [
        ("lunch 12.50", "transaction out 12.50 03-10"),
        ("coffee 4.50 on 12/28", "transaction out 4.50 12-28"),
        ("3 tickets at 25 each", "transaction out 75.00 03-10"),
        ("dinner 80 plus 20% tip", "transaction out 96.00 03-10"),
        ("paid 20 for the taxi, keep the change", "transaction out 20.00 03-10"),
        (
            "40 for gas and 12 for lunch yesterday",
            "transaction out 40.00 03-09 | transaction out 12.00 03-09",
        ),
        ("got paid 1,250", "transaction in 1250.00 03-10"),
        ("payday 2900 every month", "action “payday 2900” in 2900.00 03-10"),
        ("refund 40 from Zara", "transaction in refund 40.00 03-10"),
        ("jumper from Zara 40", "transaction out 40.00 03-10"),
        ("taxi 18 card ending 4471", "transaction out 18.00 03-10"),
        ("withdrew 50", "transaction out transfer 50.00 03-10"),
        ("Sam owes me 40", "obligation owed_to_me 40.00 Sam"),
        ("borrowed Noor's ladder", "obligation i_owe ladder Noor"),
        ("lent Jo 20 last friday", "obligation owed_to_me 20.00 Jo incurred 03-06"),
        ("I owe Ana 12 for lunch", "obligation i_owe share 12.00 Ana"),
        ("paid Sam back 20, still owe 15", "repayment out 20.00 Sam 03-10 leaving 15.00"),
        ("paid Sam back 20, dentist fri 3pm", "repayment out 20.00 Sam 03-10 | action “dentist” 03-13 15:00"),
        ("Jo and I are square", "repayment in 20.00 Jo 03-10"),
        ("forgave Jo the 20", "repayment in forgiven 20.00 Jo 03-10"),
        ("Dev owes Ana 25", "obligation 25.00 Dev+Ana"),
        ("budget 300 a month for groceries", "budget 300.00 Groceries"),
    ];
    reads_against(known, &rows);
}

#[test]
fn bills() {
    let rows = [
        ("paid 90 for dinner, split with Ana and Raj", "bill 90.00 by me for me 30, Ana 30, Raj 30 03-10"),
        ("paid 90 for dinner, split with Rob and Art", "bill 90.00 by me for me 30, Rob 30, Art 30 03-10"),
        (
            "paid 90 for dinner, split with Eva Smith-Jones and Raj",
            "bill 90.00 by me for me 30, Eva Smith-Jones 30, Raj 30 03-10",
        ),
        ("Ana paid 60 for wifi, split 3 ways", "bill 60.00 by Ana for Ana 20, me 20, others 20 03-10"),
        ("dinner 90, split 60/40 with Ana", "bill 90.00 by me for me 54, Ana 36 03-10"),
        ("pizza 90, split with the flat except Dev", "bill 90.00 by me for me 30, Ana 30, Raj 30 03-10"),
        (
            "groceries 84, 12 is mine, split the rest with the flat",
            "bill 84.00 by me for me 30, Ana 18, Raj 18, Dev 18 03-10",
        ),
        ("Ana paid 90, my share is 20", "bill 90.00 by Ana for Ana 70, me 20 03-10"),
        (
            "I paid 50 and Ana paid 40 for dinner, split evenly",
            "bill 90.00 me 50, Ana 40 for me 45, Ana 45 03-10",
        ),
    ];
    reads_against(known, &rows);
    check(&[("paid €120 for dinner, Ana 20, Ben 35, the rest is mine", "120.00 EUR: 65, 20, 35")], |text| {
        let bill = read_in("en-GB", text).items.remove(0);
        let shares: Vec<_> = bill
            .amounts()
            .iter()
            .flat_map(|all| &all.shares)
            .map(|(_, minor)| (minor / 100).to_string())
            .collect();
        bill.money
            .filter(|_| bill.is_complete())
            .map(|money| format!("{money}: {}", shares.join(", ")))
            .unwrap_or_default()
    });
}

#[test]
fn changes_messages_and_notes() {
    let rows = [
        ("called the plumber", "update “call the plumber” done"),
        ("move the eye test to monday", "update “eye test” 03-16"),
        ("gas was actually 96", "update “gas” 96.00"),
        ("add butter to the shopping list", "update “shopping” ·butter"),
        ("got the milk", "update “shopping” ✓milk"),
        ("- [x] eggs", "update “shopping” ✓eggs"),
        (
            "Oak Bank: your card ending 3318 was used for $42.67 at HOLT HARDWARE on 03/04. Balance $906.12",
            "transaction out 42.67 03-04",
        ),
        (
            "Your table at The Heron is booked for Friday 20 March at 7:30pm. Reply C to cancel",
            "action “table at The Heron” 03-20 19:30",
        ),
        ("slept badly", "note"),
        ("gas meter 14382", "note"),
        ("gas 14.382 m³", "note"),
        ("electricity meter reading 20,417", "note"),
        ("idea: a bike rack in the hall", "note"),
    ];
    reads_against(known, &rows);
}
