use qilife_domain::{
    Currency, Direction, Edit, Field, Known, KnownAction, KnownDebt, KnownPerson, KnownTransaction, Money,
};
use qilife_interpret::lessons;

use crate::{check, read_against, summary, with_context};

fn known() -> Known {
    let dollars = |amount| Money::parse(amount, Currency::USD).expect("an amount");
    let person = |name: &str, aliases: &[&str]| KnownPerson {
        groups: Vec::new(),
        name: name.into(),
        aliases: aliases.iter().map(|&alias| alias.into()).collect(),
    };
    let debt = |person: &str, direction, amount| KnownDebt {
        id: None,
        person: person.into(),
        direction,
        money: Some(dollars(amount)),
        thing: None,
        title: String::new(),
    };
    let action = |title: &str| KnownAction { title: title.into(), ..KnownAction::default() };
    let date = "2026-03-09".parse().expect("a date");
    Known {
        people: vec![
            person("Sam Ortiz", &[]),
            person("Alex Kim", &["the flat"]),
            person("Alex Roy", &["the flat"]),
            person("Ruth Adler", &[]),
        ],
        threads: vec!["Kitchen".into()],
        buckets: vec!["Finance".into(), "Life".into()],
        actions: vec![action("call the vet"), action("eye test")],
        debts: vec![debt("Sam Ortiz", Direction::IOwe, "35"), debt("Ruth Adler", Direction::OwedToMe, "8")],
        transactions: vec![KnownTransaction { id: None, title: "gas".into(), money: dollars("69"), date }],
        ..Known::default()
    }
}

#[test]
fn the_ledger_decides_what_the_words_leave_open() {
    let rows = [
        (
            "[repaid sent {who sam} {sum 20}, {left 15} to go]",
            "repayment out 20.00 Sam Ortiz 03-10 leaving 15.00",
        ),
        ("Ruth and I are square", "repayment in 8.00 Ruth Adler 03-10"),
        ("owe Alex 20", "obligation i_owe 20.00 Alex Kim ?people"),
        ("[owe owe {who Alex R} {sum 20}]", "obligation i_owe 20.00 Alex Roy"),
        ("[owe owe {who Rutth} {sum 5}]", "obligation i_owe 5.00 Ruth Adler ?people"),
        (
            "[bill {for wifi} {sum 30}, split with the {sharer flat}]",
            "bill 30.00 by me for me 10, Alex Kim 10, Alex Roy 10 03-10",
        ),
        ("[done rang the vet]", "update “call the vet” done"),
        ("[done managed to call the vet]", "update “call the vet” done"),
        ("[done cross off the eye test]", "update “eye test” done"),
        ("[postponed eye test {due friday} not {date thursday}]", "update “eye test” 03-13"),
        ("[got {who Ruth} paid {share half}]", "repayment in 4.00 Ruth Adler 03-10"),
        ("went to the vet", "note"),
        ("[postponed move the eye test from {date thursday} to {due monday}]", "update “eye test” 03-16"),
        ("[corrected {for gas} was actually {sum 96}]", "update “gas” 96.00"),
    ];
    check(&rows, |text| summary(&read_against(known(), text)));
}

#[test]
fn a_repayment_says_what_will_remain() {
    let reading = read_against(known(), "[repaid paid {who Sam} back {sum 20}]");
    let reason = &reading.items[0].evidence[&Field::Kind].reason;
    assert_eq!(reason, "Matches your one open debt to Sam Ortiz. $15.00 will remain.");
}

#[test]
fn a_correction_changes_the_next_similar_draft() {
    for (first, edit, next, field) in [
        (
            "spent 30 at Holm Brothers",
            Edit::Category(Some("Groceries".into())),
            "holm brothers 12.40",
            Field::Category,
        ),
        ("call mum", Edit::People(vec!["Ruth Adler".into()]), "owe mum 5", Field::People),
        ("order worktop", Edit::Thread(Some("Kitchen".into())), "oil the worktop", Field::Thread),
        ("clean flute", Edit::Bucket(Some("Life".into())), "sell the flute", Field::Bucket),
    ] {
        let proposed = read_against(known(), first).items.remove(0);
        assert_eq!(lessons(first, &proposed, &proposed), []);
        let mut saved = proposed.clone();
        saved.edit(edit);
        let taught = Known { lessons: lessons(first, &proposed, &saved), ..known() };
        let means = taught.lessons[0].means.clone();
        let reason = read_against(taught, next).items[0].evidence[&field].reason.clone();
        assert!(reason.ends_with(&format!("{means} before.")), "{next}: {reason}");
    }
}

#[test]
fn a_full_name_is_one_person_and_is_never_taken_silently_for_a_first_name() {
    let only_jo = || Known {
        people: vec![KnownPerson { name: "Jo".into(), ..KnownPerson::default() }],
        ..Known::default()
    };
    let rows = [
        ("[owed lent {who Dana Kim} my {thing drill}]", "obligation owed_to_me drill Dana Kim"),
        ("[owed {who Tom Baker} owes me {sum 5}]", "obligation owed_to_me 5.00 Tom Baker"),
        ("[owed {who Jo Moreau} owes me {sum 6}]", "obligation owed_to_me 6.00 Jo Moreau ?people"),
    ];
    check(&rows, |text| summary(&read_against(only_jo(), text)));
}

#[test]
fn a_thing_that_is_back_names_its_borrower() {
    let drill = KnownDebt {
        id: None,
        person: "Omar".into(),
        direction: Direction::OwedToMe,
        money: None,
        thing: Some("drill".into()),
        title: String::new(),
    };
    let rows = [
        ("[repaid-me got my {thing drill} back]", "repayment in drill Omar 03-10"),
        ("[repaid-me {who Omar} brought the {thing drill} round]", "repayment in drill Omar 03-10"),
        ("I want my drill back", "note"),
    ];
    check(&rows, |text| {
        summary(&read_against(Known { debts: vec![drill.clone()], ..Known::default() }, text))
    });
}

#[test]
fn a_word_shared_with_an_open_action_by_chance_changes_nothing_and_asks_nothing() {
    let open = [
        "dinner with Noor",
        "order heating oil",
        "gas cylinder booking",
        "climbing with Ruth",
        "team review",
        "post the bus pass form",
        "pay rent",
    ];
    let actions = open.map(|title| KnownAction { title: title.into(), ..KnownAction::default() }).to_vec();
    let read =
        |known, text| summary(&with_context("en-US", known, |context| crate::read_with(text, context)));
    for text in [
        "paid 80 for dinner, split with Sam",
        "oil change 3/16 at 10am",
        "climbing with Sam monday 7pm",
        "team review on friday 3pm",
        "$86 refund from the bus company",
        "A patron returned a book that was thirty-one years overdue, with a very gracious note.",
    ] {
        assert_eq!(read(Known { actions: actions.clone(), ..known() }, text), read(known(), text), "{text}");
    }
    assert_eq!(
        read(Known { actions, ..known() }, "[bill paid {for rent} {sum 900}, split with {sharer Sam}]"),
        "bill 900.00 by me for me 450, Sam Ortiz 450 03-10 | update “pay rent” done"
    );
}

#[test]
fn a_bill_that_was_split_is_money_without_a_sign_and_a_pronoun_can_have_paid_it() {
    let rows = [
        (
            "[bill split a {sum 54} {for cab} with {sharer Sam}, {payer he} paid]",
            "bill 54.00 by Sam Ortiz for Sam Ortiz 27, me 27 03-10",
        ),
        (
            "[bill split a {sum $30} {for pizza} with {sharer Ruth}, {payer she} paid]",
            "bill 30.00 by Ruth Adler for Ruth Adler 15, me 15 03-10",
        ),
        (
            "[bill split the {sum 54} {for dinner} with {sharer Sam}]",
            "bill 54.00 by me for me 27, Sam Ortiz 27 03-10",
        ),
        ("[todo split 3 logs with {who Sam}]", "action “split 3 logs with Sam” Sam Ortiz"),
    ];
    check(&rows, |text| summary(&read_against(known(), text)));
}

fn choices(text: &str) -> String {
    let reading = read_against(known(), text);
    let choices = &reading.items[0].evidence[&Field::Kind].choices;
    choices.iter().map(|choice| choice.label.as_str()).collect::<Vec<_>>().join(" / ")
}

#[test]
fn a_name_and_an_amount_may_repay_an_open_debt() {
    let rows = [
        ("Ruth 5", "Ruth paid me back / Ruth owes me / I owe Ruth / I paid Ruth / Ruth paid me"),
        ("Sam 20", "I paid Sam back / Sam owes me / I owe Sam / I paid Sam / Sam paid me"),
        ("Nina 20", "Nina owes me / I owe Nina / I paid Nina / Nina paid me"),
    ];
    check(&rows, choices);
}

#[test]
fn an_action_that_is_called_off_is_a_note_that_offers_to_close_it() {
    for text in [
        "don't need to call the vet anymore",
        "no need to call the vet",
        "I no longer need to call the vet",
        "don't have to call the vet tomorrow",
    ] {
        assert_eq!(summary(&read_against(known(), text)), "note ?kind", "{text}");
        assert_eq!(choices(text), "As suggested / “call the vet” is done", "{text}");
    }
}

#[test]
fn a_tag_files_all_that_its_clause_completes_and_can_name_a_bucket() {
    let filed = |text: &str| {
        let place =
            |item: qilife_domain::Item| [item.thread, item.bucket].map(Option::unwrap_or_default).join("/");
        read_against(known(), text).items.into_iter().map(place).collect::<Vec<_>>().join(" ")
    };
    let rows = [
        ("[bill {for tiles} {sum 200}, split with {sharer Sam} #kitchen]", "Kitchen/Finance"),
        ("[bill {for tiles} {sum 200} split with {sharer Sam} #kitchen]", "Kitchen/Finance"),
        ("[owed lent {who Sam} {sum 20}, he'll pay me back {due friday} #kitchen]", "Kitchen/"),
        ("[todo pay the plumber {sum 60} {due every month}, split with {sharer Sam} #kitchen]", "Kitchen/"),
        ("[spent spent {sum 50} on {for stock} #life]", "/Life"),
    ];
    check(&rows, filed);
}

#[test]
fn a_second_sum_for_something_else_goes_the_same_way() {
    let rows = [
        (
            "[repaid-me {who Ruth} paid me back {sum 5} for {for pizza}] and [repaid-me {sum 3} for {for internet}]",
            "repayment in 5.00 Ruth Adler 03-10 | repayment in 3.00 Ruth Adler 03-10",
        ),
        // Her one debt is for neither, so it asks.
        (
            "[got {who Ruth} sent {sum 5} for {for pizza}] and [got {sum 3} for {for internet}]",
            "repayment in 5.00 Ruth Adler 03-10 | repayment in 3.00 Ruth Adler 03-10 ?kind",
        ),
        (
            "[repaid paid {who Sam} back {sum 20} for {for pizza}], [repaid {sum 10} for {for internet}]",
            "repayment out 20.00 Sam Ortiz 03-10 | repayment out 10.00 Sam Ortiz 03-10",
        ),
        (
            "[owed {who Ruth} owes me {sum 20 euros} for {for pizza}] and [owed {sum 10} for the {for cab}]",
            "obligation owed_to_me 20.00 Ruth Adler | obligation owed_to_me 10.00 Ruth Adler",
        ),
        (
            "[repaid-me {who Ruth} paid me back {sum 5}], [spent {for coffee} {sum 4}]",
            "repayment in 5.00 Ruth Adler 03-10 | transaction out 4.00 03-10",
        ),
    ];
    check(&rows, |text| summary(&read_against(known(), text)));
}
