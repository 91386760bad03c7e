use qilife_domain::{Field, ItemKind, Known, Priority, Span};
use qilife_interpret::{Context, interpret};

use crate::{read, reads_as, summary, with_context};

#[test]
fn things_to_do() {
    reads_as(&[
        ("oats, lemons, tin foil", "action “oats, lemons, tin foil”"),
        ("remind me to bleed the radiators on friday", "action “bleed the radiators” 03-13"),
        ("tax the van 2 May, warn me 3 weeks before", "action “tax the van” 05-02 remind 30240"),
        ("ask about #roof !high", "action “ask about #roof”"),
        ("clean up #garage", "action “clean up”"),
        ("wash the car, book a haircut", "action “wash the car” | action “book a haircut”"),
        ("call the bank and ask about the fee", "action “call the bank and ask about the fee”"),
        ("pay storage $85 on the 2nd", "action “pay storage $85” 85.00 04-02"),
        ("waiting on Nina for the keys", "action “waiting on Nina for the keys” Nina waiting"),
        (
            "Omar said he'd post the form by monday",
            "action “Omar said he'd post the form” Omar 03-16 waiting",
        ),
        (
            "tomorrow:\n- sweep the porch\n- email Lena",
            "action “sweep the porch” 03-11 | action “email Lena” Lena 03-11",
        ),
        ("Loose ends:\n- oil the gate", "action “oil the gate”"),
        ("the boiler is awful. I need to ring the plumber. ugh", "action “ring the plumber”"),
        ("meeting moved to 3", "action “meeting moved” 03-10 15:00"),
        ("violin lesson thursday 4pm", "action “violin lesson” 03-12 16:00"),
        ("vet monday no wait thursday", "action “vet” 03-12"),
    ]);
}

#[test]
fn an_opening_day_holds_for_each_sum_and_not_for_what_is_still_to_do() {
    reads_as(&[
        (
            "On Monday I spent 40 on gas and 12 on lunch",
            "transaction out 40.00 03-09 | transaction out 12.00 03-09",
        ),
        ("on the 3rd taxi 14, hotel 90", "transaction out 14.00 03-03 | transaction out 90.00 03-03"),
        ("on the 3rd paid 40 for gas", "transaction out 40.00 03-03"),
        ("yesterday lunch 12, call the bank", "transaction out 12.00 03-09 | action “call the bank”"),
        ("monday paid 40 for gas, call the bank", "transaction out 40.00 03-09 | action “call the bank”"),
        (
            "tomorrow haircut 25, dentist 3pm",
            "action “haircut 25” 25.00 03-11 | action “dentist” 03-11 15:00",
        ),
    ]);
}

#[test]
fn spending_and_income() {
    reads_as(&[
        ("noodles 11.20", "transaction out 11.20 03-10"),
        ("taxi 14 coffee 6", "transaction out 14.00 03-10 | transaction out 6.00 03-10"),
        ("bought 3 towels for 27 yesterday", "transaction out 27.00 03-09"),
        ("um I spent twelve fifty on lunch", "transaction out 12.50 03-10"),
        ("scarf $30, bought on sunday", "transaction out 30.00 03-08"),
        ("got paid 1,180", "transaction in 1180.00 03-10"),
        ("piano tuning, earned $90", "transaction in 90.00 03-10"),
        ("returned the kettle, got $45 back", "transaction in refund 45.00 03-10"),
        ("moved 300 to savings", "transaction out transfer 300.00 03-10"),
    ]);
}

#[test]
fn debts_and_repayments() {
    reads_as(&[
        ("Nina owes me 18 for the cab", "obligation owed_to_me 18.00 Nina"),
        ("owe Omar 12 and Lena 7", "obligation i_owe 12.00 Omar | obligation i_owe 7.00 Lena"),
        ("borrowed Lena's tent", "obligation i_owe tent Lena"),
        ("let Omar borrow my tent", "obligation owed_to_me tent Omar"),
        ("lent my niece Tove 60, she'll pay it back friday", "obligation owed_to_me 60.00 Tove 03-13"),
        ("invoiced Brightwell 950", "obligation owed_to_me invoice 950.00 Brightwell"),
        ("Nina came by and gave me back 10", "repayment in 10.00 Nina 03-10"),
        ("gave the tent back to Lena", "repayment out tent Lena 03-10"),
        ("paid Omar back 20, still owe 15", "repayment out 20.00 Omar 03-10 | obligation i_owe 15.00 Omar"),
    ]);
}

#[test]
fn shared_bills() {
    reads_as(&[
        (
            "paid 50 for the cabin, split with Nina and Omar",
            "bill 50.00 by me for me 16.68, Nina 16.66, Omar 16.66 03-10",
        ),
        ("groceries 70, 10 is mine, split the rest with Nina", "bill 70.00 by me for me 40, Nina 30 03-10"),
        ("brunch 40, Lena paid, split it", "bill 40.00 by Lena for Lena 20, me 20 03-10"),
        ("Lena paid 48 for the wifi, split 4 ways", "bill 48.00 by Lena for Lena 12, me 12, others 24 03-10"),
        ("Omar paid for dinner, my share is 35", "obligation i_owe share 35.00 Omar"),
        ("Omar covered my ticket so I owe him 9", "obligation i_owe share 9.00 Omar"),
    ]);
}

#[test]
fn what_did_not_happen_or_is_not_mine_is_a_note() {
    for text in [
        "slept like a log",
        "idea: paint the door red",
        "didn't buy the $60 lamp",
        "if we moved it would cost 3000",
        "should I sell the bike for 200?",
        "Nina owes Omar 25",
        "the ferry is $18 a day now",
        "Ich schulde Lena 20 Euro",
        "昼ご飯 900円",
    ] {
        assert_eq!(summary(&read(text)), "note", "{text}");
    }
}

#[test]
fn two_readings_are_asked_about() {
    for (text, field) in [
        ("Omar 40", Field::Kind),
        ("gave Nina 25", Field::Kind),
        ("Lena borrow me 20", Field::Kind),
        ("Nina owes me for the tickets", Field::Amount),
        ("vet on 31 February", Field::Date),
        ("vet friday 14 March", Field::Date),
    ] {
        assert_eq!(read(text).questions().first().map(|question| question.field), Some(field), "{text}");
    }
}

#[test]
fn every_choice_settles_its_doubt() {
    for text in ["Omar 40", "gave Nina 25", "vet friday 14 March", "Lena paid 48 for the wifi"] {
        let item = &read(text).items[0];
        for choice in item.choices(item.doubts()[0]) {
            let mut answered = item.clone();
            choice.edits.into_iter().for_each(|edit| answered.edit(edit));
            assert!(answered.is_complete(), "{text}: {}", choice.label);
        }
    }
}

#[test]
fn new_people_and_threads_come_last_and_shops_are_neither() {
    let reading = read("email @tove the plans #garden !high; lunch at Wendy's 9");
    let items: Vec<_> = reading.items.iter().map(|item| (item.kind, item.title.as_str())).collect();
    assert_eq!(items[2..], [(ItemKind::Person, "Tove"), (ItemKind::Thread, "garden")]);
    assert_eq!(reading.items[0].priority, Some(Priority::High));
    assert_eq!(reading.items[1].category.as_deref(), Some("Eating out"));
}

#[test]
fn a_dismissed_highlight_stays_in_the_title() {
    let literal = &[Span::new(6, 12)];
    let reading = with_context("en-US", Known::default(), |context| {
        interpret("watch friday", &Context { literal, ..*context })
    });
    assert_eq!((summary(&reading).as_str(), reading.mentions.len()), ("action “watch friday”", 0));
}

#[test]
fn date_words_in_names_are_no_dates() {
    reads_as(&[
        ("buy Tuesday Weld poster", "action “buy Tuesday Weld poster”"),
        ("take the forms to 8 June Street", "action “take the forms to 8 June Street”"),
        ("print SAT scores", "action “print SAT scores”"),
    ]);
}

#[test]
fn a_later_clause_completes_an_earlier_one() {
    reads_as(&[
        ("water bill $48, need to pay it by friday", "action “water bill $48, pay it” 48.00 03-13"),
        ("gave Nina my tent, she will bring it back", "obligation owed_to_me tent Nina"),
        ("spent 14 on stamps, write that down", "transaction out 14.00 03-10"),
        ("Omar paid 80 for 4 of us, equal split", "bill 80.00 by Omar for Omar 20, me 20, others 40 03-10"),
        (
            "Owed to me:\n- Nina 12\n- Omar 8",
            "obligation owed_to_me 12.00 Nina | obligation owed_to_me 8.00 Omar",
        ),
        ("I owe:\nLena 5", "obligation i_owe 5.00 Lena"),
        ("the taxi was 9 the lunch was 14", "transaction out 9.00 03-10 | transaction out 14.00 03-10"),
        ("paid 40 for the gas this month", "transaction out 40.00 03-10"),
        ("Omar owes his landlord 300. Not my circus", "note"),
        ("got 71 on the quiz", "note"),
    ]);
}

#[test]
fn a_reading_with_a_sign_of_error_asks() {
    reads_as(&[
        ("give Nina some money for the cake", "action “give Nina some money for the cake” Nina ?kind"),
        ("spent 30 on petrol i think", "transaction out 30.00 03-10 ?kind"),
        ("ring the vet on monday or on friday", "action “ring the vet or on friday” 03-16 ?kind"),
        ("there is that $20 with Omar", "note ?kind"),
        ("Ottoline $40", "transaction out 40.00 03-10 ?kind"),
    ]);
}

#[test]
fn second_language_and_dialect() {
    reads_as(&[
        ("Nina borrow 30 from me", "obligation owed_to_me 30.00 Nina"),
        ("I return already the ladder to Omar", "repayment out ladder Omar 03-10"),
        ("Lena has a loan of my sander", "obligation owed_to_me sander Lena"),
        (
            "Omar is the one who paid the 60 bill, split 3 ways",
            "bill 60.00 by Omar for Omar 20, me 20, others 20 03-10",
        ),
        ("to get: nails, glue", "action “to get: nails, glue”"),
        ("someone bought my old desk for $45", "transaction in 45.00 03-10"),
        ("comment on the second draft", "action “comment on the second draft”"),
        ("Nina has not paid me yet", "note ?kind"),
    ]);
}

#[test]
fn headings_counts_and_sums_that_did_not_move() {
    reads_as(&[
        ("Garage\n- oil the saw\n- sweep up", "action “oil the saw” | action “sweep up”"),
        (
            "Lena paid 90 for the boat, we 3 are sharing",
            "bill 90.00 by Lena for Lena 30, me 30, others 30 03-10",
        ),
        ("rent received from the lodger 450", "transaction in 450.00 03-10"),
        ("domain renewal paid, $18", "transaction out 18.00 03-10"),
        ("the bank ended up waiving the $12 fee", "note"),
    ]);
}

#[test]
fn an_expense_with_more_to_it_asks() {
    reads_as(&[
        ("taxi 18, Nina was in a hurry", "transaction out 18.00 03-10 ?kind"),
        ("lunch with Nina 18", "transaction out 18.00 Nina 03-10"),
    ]);
}

#[test]
fn dictation_and_text_speak() {
    reads_as(&[
        ("oil the gate new line sweep the yard", "action “oil the gate” | action “sweep the yard”"),
        (
            "vet monday at 3 period yoga friday at 6 period",
            "action “vet” 03-16 15:00 | action “yoga” 03-13 18:00",
        ),
        ("ask about the notice period", "action “ask about the notice period”"),
        ("Nina paid the cleaner 60 and we're splitting it", "bill 60.00 by Nina for Nina 30, me 30 03-10"),
        ("remind me to get the", "action “get the” ?kind"),
        ("mexican $25", "transaction out 25.00 03-10"),
    ]);
}

#[test]
fn a_name_keeps_its_own_s_and_a_firm_is_no_person() {
    reads_as(&[
        ("Marcos owes me 9 for beer", "obligation owed_to_me 9.00 Marcos"),
        ("lent Marcos 20 for parking", "obligation owed_to_me 20.00 Marcos"),
        ("pick up daves tickets", "action “pick up daves tickets” Dave"),
        ("call Okafor Plumbing about the leak", "action “call Okafor Plumbing about the leak”"),
        ("call Okafor about the leak", "action “call Okafor about the leak” Okafor"),
    ]);
}

#[test]
fn a_sum_is_titled_by_what_it_is_for() {
    let title = |text| read(text).items.remove(0).title;
    assert!(title("haven't paid the water bill yet, it's 31.20, due friday").contains("water bill"));
    assert!(title("Ana and I split a taxi, she paid, 30 total").contains("taxi"));
}

#[test]
fn the_other_reading_of_an_hour_alone_falls_on_its_own_day() {
    let mut item = read("meet Ana at 7").items.remove(0);
    assert_eq!(item.date, "2026-03-11".parse().ok());
    item.evidence[&Field::Time].choices[0].edits.clone().into_iter().for_each(|edit| item.edit(edit));
    assert_eq!((item.date, item.time), ("2026-03-10".parse().ok(), "19:00".parse().ok()));
}
