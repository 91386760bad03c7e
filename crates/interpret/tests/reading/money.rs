use qilife_domain::{Currency, Money};

use crate::{check, read, read_in, reads_as};

#[test]
fn each_kind_of_money() {
    reads_as(&[
        ("[earned got paid {sum 1,180}]", "transaction in 1180.00 03-10"),
        ("[refund returned the {for kettle}, got {sum $45} back]", "transaction in refund 45.00 03-10"),
        ("[moved moved {sum 300} to savings]", "transaction out transfer 300.00 03-10"),
        ("[invoiced invoiced {who Brightwell} {sum 950}]", "obligation owed_to_me invoice 950.00 Brightwell"),
        ("[borrowed borrowed {who Lena}'s {thing tent}]", "obligation i_owe tent Lena"),
        (
            "[owed {who Ana} and {who Raj} owe me {each 20} each]",
            "obligation owed_to_me 20.00 Ana | obligation owed_to_me 20.00 Raj",
        ),
        ("[owe owe {who Sam} {sum 20} for {who Ana}'s {for present}]", "obligation i_owe share 20.00 Sam"),
        ("[they-owe {who Ana} lent {payer Dev} {sum 25}]", "obligation 25.00 Dev+Ana"),
        ("[they-repaid {payer Sam} paid {who Ana} back {sum 50}]", "repayment 50.00 Sam+Ana 03-10"),
        ("[earned {for payday} {sum 2900} {due every month}]", "action “payday 2900” in 2900.00 03-10"),
        (
            "[repaid paid {who Omar} back {sum 20}, still owe {left 15}]",
            "repayment out 20.00 Omar 03-10 | obligation i_owe 15.00 Omar",
        ),
    ]);
}

#[test]
fn sums_are_worked_out() {
    let rows = [
        ("{count 3} tickets at {each 25} each", "75.00 USD"),
        ("{count 2}x{each 48}", "96.00 USD"),
        ("2*{sum 3.20}", "6.40 USD"),
        ("{sum 60}+{sum 45}", "105.00 USD"),
        ("{count a dozen} rolls @ {each €0.35}", "4.20 EUR"),
        ("{count 41.3} l at {each 1.679}", "69.34 USD"),
        ("{count 2} teas at {each 3} and {count 3} buns at {each 2.50}", "13.50 USD"),
        ("{count 2} rooms for {count 3} nights at {each 80}", "480.00 USD"),
        ("{sum 18}+{plus 3.60}", "21.60 USD"),
        ("{sum 60}+{plus 45}+{plus £80}", "185.00 GBP"),
        ("{sum 80} plus {plus 20%} tip", "96.00 USD"),
        ("{sum 85 €} minus {less 15} discount", "70.00 EUR"),
        ("{sum 19.99} less {less 15%}", "16.99 USD"),
    ];
    check(&rows, |sum| {
        let item = read(&format!("[spent bought {sum}]")).items.remove(0);
        item.money.filter(|_| item.is_complete()).map(|money| money.to_string()).unwrap_or_default()
    });
}

#[test]
fn a_figure_is_never_passed_over_in_silence() {
    reads_as(&[
        ("[spent {for lunch} {sum 12} or {sum 14}]", "transaction out 12.00 03-10 ?amount"),
        ("[spent {for tickets} {each 20} each]", "transaction out 20.00 03-10 ?amount"),
        ("[spent {for lamp} {sum 15} minus {less 20}]", "transaction out 15.00 03-10 ?amount"),
        ("[spent {for hotel} {sum €80} plus {plus £5}]", "transaction out 80.00 03-10 ?amount"),
        ("[spent {for lunch} {sum 12}] and $5 somewhere", "transaction out 12.00 03-10 ?kind"),
        ("[spent {for rug} {sum 450 zorkmids}]", "transaction out 450.00 03-10 ?amount"),
        ("[spent {for haircut} {sum 25} {on tomorrow}]", "transaction out 25.00 03-11 ?kind"),
        ("[earned got {sum three seventy five} for the {for job}]", "transaction in 3.75 03-10 ?amount"),
        (
            "[owed {who Ana} and {who Raj} owe me {sum 20}]",
            "obligation owed_to_me 20.00 Ana | obligation owed_to_me 20.00 Raj ?amount",
        ),
        ("[owed lent {who Omar}'s mum {sum 10}]", "obligation owed_to_me 10.00 Omar's mum ?people"),
        ("there is that $20 with {who Omar}", "note ?kind"),
        ("the ferry is {money $18} a day now", "note"),
    ]);
}

#[test]
fn a_bare_number_takes_the_currency_beside_it_in_its_own_sentence() {
    let second = |text| read_in("en-GB", text).items[1].money.map(Money::currency);
    assert_eq!(second("[spent {for lunch} {sum €12}] and [spent {for taxi} {sum 14}]"), Some(Currency::EUR));
    assert_eq!(second("[spent {for lunch} {sum €12}]\\n[spent {for taxi} {sum 14}]"), Some(Currency::GBP));
}

#[test]
fn every_choice_settles_its_doubt() {
    for text in [
        "[unclear {who Omar} {sum 40}]",
        "[gave gave {who Nina} {sum 25}]",
        "[todo vet {due friday 14 March}]",
        "[owed {who Raj} owes me {sum 600} {due every month on the 1st}]",
        "[bill {payer Ana} and {payer Raj} paid {sum 90}, split {ways 3} ways]",
        "[budget {for coffee} budget {sum 20} a week]",
    ] {
        let item = &read(text).items[0];
        for choice in item.choices(item.doubts()[0]) {
            let mut answered = item.clone();
            choice.edits.into_iter().for_each(|edit| answered.edit(edit));
            assert!(answered.is_complete(), "{text}: {}", choice.label);
        }
    }
}

#[test]
fn each_entry_of_a_long_list_of_prices_is_an_expense() {
    let things = ["coffee", "lunch", "taxi", "groceries", "parking", "cinema", "dinner", "window", "haircut"];

    for (count, between, sign, is_same) in
        [(12, "\n", "", false), (6, "\n- ", "", false), (40, "; ", "$", false), (30, "; ", "$", true)]
    {
        let entry = |at: usize| match is_same {
            true => ("tea", 200),
            false => (things[at % things.len()], (at as i64 * 37 % 59 + 1) * 100 + 75),
        };
        let entries = Vec::from_iter((0..count).map(entry));
        let typed =
            entries.iter().map(|(thing, cents)| format!("{thing} {sign}{}.{:02}", cents / 100, cents % 100));
        let items = read(&Vec::from_iter(typed).join(between)).items;
        let found = items.iter().map(|item| (item.title.as_str(), item.money.map_or(0, Money::minor)));
        assert_eq!(Vec::from_iter(found), entries);
    }
}

#[test]
fn a_long_list_of_codes_is_no_sure_expense() {
    let items = read("wifi 4821\ngate 1234\nlocker 55\nroom 402\npin 9931").items;
    assert!(items.iter().all(|item| item.money.is_none() || !item.is_complete()), "{items:?}");
}
