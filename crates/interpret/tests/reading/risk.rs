use qilife_domain::{Field, Known, Readiness, Reading};
use qilife_interpret::interpret;

use crate::with_context;

fn weighed(text: &str) -> Reading {
    with_context("en-US", Known::default(), |context| interpret(text, context))
}

#[test]
fn plain_captures_stay_sure() {
    let plain = [
        "buy milk",
        "lunch 12.50",
        "Sam owes me 40",
        "dentist fri 3pm",
        "milk, eggs, bread",
        "pay rent $900 on the 1st",
        "waiting on Noor for the lease",
        "got paid 1,250",
        "$30 refund from the airline",
        "borrowed Ana's ladder",
        "paid Sam back 20",
        "Ana returned my drill",
        "paid 90 for dinner, split with Ana and Raj",
        "Ana paid 60 for internet, split 3 ways",
        "slept badly",
        "idea: a bike rack in the hall",
        "didn't end up buying the $80 jacket",
        "paid Sam back 20, dentist fri 3pm",
        "paid Sam back 20; dentist fri 3pm",
        "lunch 12.50; optician tuesday 3pm; Sam owes me 9 for the cinema",
        "paid Sam back 20, still owe 15",
        "call the GP at 2",
        "dinner at 7",
        "invoiced Acme 1200",
        "renew permit 30 June, warn me 6 weeks before",
        "tax return due 31 jan, start on the 10th",
        "someday learn the cello",
        "water plants every 3 days after I do it",
        "pay internet 60 every month, split with Ana and Raj",
        "forgave Sam the 20",
        "lent Jo 20 last friday",
        "Sam covered my ticket, 30",
        "I owe Ana 12 for lunch",
        "moved 200 to savings",
        "coffee 4, bus 2",
        "call mum",
        "called the dentist",
        "gas 69",
        "phone case 15",
        "tune up 85",
        "groceries 84.20",
        "renew passport",
        "bins tomorrow",
        "milk",
        "haircut",
        "gym at 6",
        "call the vet, wash the car",
        "paid Sam 20, we're square",
        "spent 12 on lunch, email the landlord",
        "paid 40 for gas, call Jo",
        "lent Jo 10 and buy stamps",
        "clean the gutter, borrowed 150 from Omar",
        "bought milk 3, water the plants",
    ];
    let asked: Vec<_> =
        plain.into_iter().filter(|text| weighed(text).readiness() != Readiness::Complete).collect();
    assert!(asked.is_empty(), "{asked:?}");
}

#[test]
fn words_that_may_describe_a_purchase_are_never_a_sure_task() {
    for text in [
        "paid 18 for the car, wash and dry",
        "paid the locksmith 70, call out fee",
        "spent 22 on the coach, return to York",
        "go Fresno mall, spent 60 on shirts",
    ] {
        let reading = weighed(text);
        assert!(reading.items.len() == 1 || reading.readiness() != Readiness::Complete, "{text}");
    }
}

#[test]
fn a_risky_reading_asks_and_each_choice_is_an_answer() {
    for text in ["me mate nicked 20 for fags", "Nina's thingy sorted-ish 40"] {
        let item = weighed(text).items.into_iter().find(|item| !item.is_complete()).expect(text);
        let doubt = &item.evidence[&Field::Kind];
        assert!(doubt.question.is_some() && doubt.choices.len() > 1, "{text}");
        for choice in &doubt.choices {
            let mut answered = item.clone();
            choice.edits.iter().cloned().for_each(|edit| answered.edit(edit));
            assert!(answered.is_complete(), "{text}: {}", choice.label);
        }
    }
}
