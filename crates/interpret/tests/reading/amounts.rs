use qilife_domain::MentionValue;

use crate::{check, read_in};

fn first_amount(locale: &str, text: &str) -> String {
    let mentions = read_in(locale, text).mentions.into_iter();
    let mut amounts =
        mentions.filter_map(
            |mention| if let MentionValue::Money(money) = mention.value { Some(money) } else { None },
        );
    amounts.next().map(|money| money.to_string()).unwrap_or_default()
}

#[test]
fn ways_of_writing_money() {
    let rows = [
        ("1,234.56", "1234.56 USD"),
        ("1.234,56 €", "1234.56 EUR"),
        ("12 500 SEK", "12500.00 SEK"),
        ("$2.5k", "2500.00 USD"),
        ("C$20", "20.00 CAD"),
        ("Rs. 1,20,000/-", "120000.00 INR"),
        ("2 lakh rupees", "200000.00 INR"),
        ("forty quid", "40.00 GBP"),
        ("a hundred and five bucks", "105.00 USD"),
        ("four pounds fifty", "4.50 GBP"),
        ("75 cents", "0.75 USD"),
        ("3.125 KWD", "3.125 KWD"),
        ("$99999999999999999999", ""),
    ];
    check(&rows, |amount| first_amount("en-US", &format!("spent {amount}")));
}

#[test]
fn a_shared_sign_is_the_home_currency_where_it_can_be() {
    check(&[("en-AU", "8.00 AUD"), ("en-GB", "8.00 USD")], |locale| first_amount(locale, "tolls $8"));
}

#[test]
fn other_numbers_are_not_money() {
    for text in [
        "ring 555-0134",
        "chase #4410",
        "update to v2.40",
        "ran 12 km",
        "bought 6 eggs",
        "room 214",
        "shot 4,100 frames",
    ] {
        assert_eq!(first_amount("en-US", text), "", "{text}");
    }
}

#[test]
fn a_figure_that_may_be_one_price_or_two_asks() {
    crate::reads_as(&[
        (
            "[todo pay the sitter 5 hours at {sum $18}]",
            "action “pay the sitter 5 hours at $18” 18.00 ?amount",
        ),
        ("[spent {for bus} {sum £2 and 80p} for {for gum}]", "transaction out 2.80 03-10 ?amount"),
        (
            "[bill {for mixer} {sum 150}, {payer me} and {payer Jo} paid {paid 90} and {paid 60}, split equally]",
            "bill 150.00 me 90, Jo 60 for me 75, Jo 75 03-10",
        ),
    ]);
}
