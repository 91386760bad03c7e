//! Words about an amount or its shares that no rule reads.

use qilife_domain::{Known, KnownPerson, Reading, is_neutral};

use crate::{by_rules, check, summary, with_context};

fn known() -> Known {
    let flatmate =
        |name: &str| KnownPerson { name: name.into(), groups: vec!["Flat".into()], aliases: Vec::new() };
    Known { people: ["Ana", "Raj", "Dev"].map(flatmate).into(), ..Known::default() }
}

fn read(text: &str) -> Reading {
    with_context("en-US", known(), |context| by_rules(text, context))
}

/// Each capture asks, in neutral words, and the reason for a doubt quotes the words beside it.
fn asks_about(rows: &[(&str, &str)]) {
    check(rows, |text| {
        let reading = read(text);
        assert!(reading.questions().iter().all(|asked| is_neutral(&asked.question, text)), "{text}");
        let open = reading.items.iter().filter(|item| !item.is_complete());
        let mut evidence = open.flat_map(|item| item.evidence.values());
        let quoted =
            evidence.find_map(|evidence| evidence.reason.strip_prefix('“')?.split_once("” may change"));
        quoted.map_or_else(|| summary(&reading), |(words, _)| words.to_owned())
    });
}

/// The reading once `answer`, one of its options, has been picked.
fn answered(text: &str, answer: &str) -> String {
    let mut reading = with_context("en-US", known(), |context| qilife_interpret::interpret(text, context));
    let item = &mut reading.items[0];
    let choices = item.choices(*item.doubts().first().expect(text));
    let picked =
        choices.iter().find(|choice| choice.label == answer).unwrap_or_else(|| panic!("{text}: {choices:?}"));
    picked.edits.iter().for_each(|edit| item.edit(edit.clone()));
    assert!(item.is_complete(), "{text}");
    summary(&reading)
}

#[test]
fn a_percent_or_a_ratio_that_the_shares_do_not_follow_asks() {
    asks_about(&[
        ("paid 90 for dinner, split 60/40 with Ana", "60/40"),
        ("rent 1500 split 60-40 with Ana", "60-40"),
        ("paid 120 for the hotel, split 2:1 with Ana", "2:1"),
        ("hotel 300 split 2:1:1 with Ana and Raj", "2:1:1"),
        ("paid 200 for the cabin, split 50/50 with Ana and Raj", "50/50"),
        ("Ana paid 80 for dinner, split 60/40", "60/40"),
        ("paid 90 for dinner, split with Ana; 60/40", "60/40"),
        ("groceries 80 with Ana 60/40", "60/40"),
        ("paid 90 for dinner, Ana owes 2/3", "2/3"),
        ("paid 100 for dinner, split with Ana, she pays 30%", "30%"),
        ("paid 100 for utilities, me 60%, Ana 40%", "60%"),
        ("paid 100 for utilities, Ana's share is 25 percent", "25 percent"),
        ("paid 90 for dinner, Ana owes 50% of the wine", "50%"),
        ("paid 120 for the cabin, split me 2x, Ana 1x, Raj 1x", "2x"),
        ("paid 90 for dinner, split unevenly with Ana", "unevenly"),
        ("paid 90 for dinner, split with Ana by income", "by income"),
        ("paid 90 for dinner, split with Ana and Raj, Ana pays half", "pays half"),
        ("paid 90 for dinner, split with Ana, she pays 30", "pays 30"),
        ("pay rent 1500 every month, split 60/40 with Ana", "60/40"),
    ]);
}

#[test]
fn a_sum_that_was_not_worked_out_asks() {
    asks_about(&[
        ("Ana owes me 40% of 200", "40% of 200"),
        ("dinner 80 plus 20% tip, split with Ana", "plus 20%"),
        ("dinner 80 + 18% tip", "+ 18%"),
        ("3 tickets at 20 each", "20 each"),
        ("Sam owes me for 3 tickets at 20 each", "20 each"),
        ("paid 20 each for me and Ana", "20 each"),
        ("dinner 30 per person, split with Ana and Raj", "30 per person"),
        ("Ana paid for the tickets, 25 each, split 3 ways", "25 each"),
        ("pay rent 500 each on the 1st, split with Ana", "500 each"),
    ]);
}

#[test]
fn someone_left_out_or_a_second_payer_asks() {
    asks_about(&[
        ("paid 90 for pizza, split with the flat except Dev", "except Dev"),
        ("paid 90 for pizza, split with the flat, not Dev", "not Dev"),
        ("paid 90 for pizza, split with the flat (no Dev)", "no Dev"),
        ("paid 90 for pizza, split with the flat, Dev was away", "Dev was away"),
        ("paid 90 for pizza, split with the flat, Raj did not eat", "Raj did not eat"),
        ("paid 90 for pizza, split with everyone but Dev", "but Dev"),
        ("groceries 120 split with the flat minus Dev", "minus Dev"),
        ("wifi 60 split with the flat apart from Dev", "apart from Dev"),
        ("paid 90 for dinner, split with Ana except the wine", "except the wine"),
        ("paid 90 for the gift, split between Ana and Raj, not me", "not me"),
        ("Ana paid 120 for groceries, split with the flat except Dev", "except Dev"),
        ("pay internet 60 every month, split with the flat except Dev", "except Dev"),
        ("I paid 50 and Ana paid 40 for dinner, split evenly", "I paid 50"),
        ("dinner 90 split with Ana, her share is 30", "her share is 30"),
        ("dinner 90 split with Ana, Ana had 60", "Ana had 60"),
        ("dinner 90 split with Ana and 2 others", "2 others"),
        ("Ana paid 60 for her and Raj, split", "for her"),
        ("dinner 90 plus 10 tip split with Ana", "plus 10"),
        ("I put in 60 and Ana put in 30, split evenly", "I put in 60"),
        ("paid 96 for tickets for Ana and Raj, to be split between them", "between them"),
        ("paid 27 for lunch, split only between Ana and Raj", "only between"),
        ("Ana and Raj paid 90 for dinner, split 3 ways", "Ana and Raj paid 90 for dinner"),
    ]);
}

#[test]
fn unread_shares_ask_about_the_bills_shares_or_payers() {
    check(
        &[
            (
                "paid 9 for soap, split with Flat",
                "bill 9.00 by me for me 2.25, Ana 2.25, Raj 2.25, Dev 2.25 03-10",
            ),
            ("paid 90 for dinner, split 60/40 with Ana", "bill 90.00 by me for me 45, Ana 45 03-10 ?shares"),
            ("dinner 90 split 1/3 2/3 with Ana", "bill 90.00 by me for me 45, Ana 45 03-10 ?shares"),
            ("groceries 80 with Ana 60/40", "bill 80.00 by me for me 40, Ana 40 03-10 ?shares"),
            ("Ana paid 80 for dinner, split 60/40", "bill 80.00 by Ana for Ana 40, me 40 03-10 ?shares"),
            (
                "I paid 50 and Ana paid 40 for dinner, split evenly",
                "bill 90.00 Ana 40, me 50 for Ana 45, me 45 03-10 ?paid",
            ),
        ],
        |text| summary(&read(text)),
    );
}

#[test]
fn the_answers_give_the_right_values() {
    for (text, answer, expected) in [
        (
            "dinner 30 per person, split with Ana and Raj",
            "$90.00",
            "bill 90.00 by me for me 30, Ana 30, Raj 30 03-10",
        ),
        ("3 tickets at 20 each", "$60.00", "transaction out 60.00 03-10"),
        ("Dev owes Ana 25", "Dev owes Ana", "obligation 25.00 Dev+Ana"),
        ("Dev owes Ana 25", "Dev paid Ana back", "repayment 25.00 Dev+Ana"),
        (
            "Raj owes me 600 every month on the 1st",
            "It repeats every month on the 1st",
            "action “Raj owes me” owed_to_me 600.00 Raj 04-01",
        ),
        (
            "Raj pays the internet 40 every month",
            "Raj pays it every month, and we split it",
            "action “Raj pays the internet 40 every month” 40.00 by Raj for me 20, Raj 20 03-10 shared",
        ),
    ] {
        assert_eq!(answered(text, answer), expected);
    }
}

#[test]
fn the_same_words_ask_nothing_where_they_were_used_or_mean_something_else() {
    let halved = "bill 90.00 by me for me 45, Ana 45 03-10";
    let halves = [
        "paid 90 for dinner, split 50/50 with Ana",
        "paid 90 for dinner, split with Ana 50%",
        "paid 90 for dinner, Ana owes 50%",
        "paid 90 for dinner, Ana owes half",
        "paid 90 for dinner, split with Ana, not Dev",
        "paid 90 for dinner including 20% tip, split with Ana",
        "paid 90 for dinner, split with Ana, tipped 20%",
        "paid 90 for a lamp at 20% off, split with Ana",
        "paid 90 for pizza without cheese, split with Ana",
        "paid 90 for snacks at 7-11, split with Ana",
        "paid 90 for the taxi, split with Ana at 2:10",
    ];
    check(&halves.map(|text| (text, halved)), |text| summary(&read(text)));
    let others = [
        "paid 90 for dinner on 3/4, split with Ana",
        "dinner 90 split with Ana 3/4",
        "Sam owes me 40 by 3/20",
        "dinner 60 with 20% tip",
        "dinner with Ana 60, tipped 20%",
        "bought Ana 100% cotton socks 12",
        "lent Sam 500 at 5% interest",
        "lent Sam my 3/4 wrench",
        "coffee 4 each morning",
        "pay internet 60 each month, split with Ana and Raj",
        "Ana and Raj owe me 20 each",
        "paid 90 for dinner, Ana and Raj owe me 30 each",
        "Ana paid 90 for dinner, 30 each",
        "we paid 30 each for dinner",
        "paid 100 for gas, split with the flat, 25% each",
        "paid 90 for dinner, split with Ana. Raj paid me back 20",
        "paid 4 for coffee; Ana paid 60 for internet, split 3 ways",
        "gym every day except sunday",
    ];
    for text in others {
        assert!(read(text).questions().is_empty(), "{text}: {}", summary(&read(text)));
    }
}
