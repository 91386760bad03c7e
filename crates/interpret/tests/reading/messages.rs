use qilife_domain::{Currency, Direction, Known, KnownAccount, KnownDebt, Money};

use crate::{check, read, read_against, read_in, reads_against};

fn known() -> Known {
    let account = |name: &str, digits: Option<&str>| KnownAccount {
        name: name.into(),
        digits: digits.map(Into::into),
        ..KnownAccount::default()
    };
    let money = Money::parse("15", Currency::USD).ok();
    let debt = KnownDebt {
        id: None,
        person: "Cora Villa".into(),
        direction: Direction::OwedToMe,
        money,
        thing: None,
        title: String::new(),
    };
    Known {
        accounts: vec![account("Oak card", Some("3318")), account("Current 2271", None)],
        debts: vec![debt],
        ..Known::default()
    }
}

#[test]
fn a_message_is_read_for_the_one_thing_that_it_reports() {
    let rows = [
        (
            "Oak: [debited card x3318 used for {sum $42.67} at {for HOLT}] on {on 03/04 12:41}. Bal {money $1,906.12}",
            "transaction out 42.67 03-04 Oak card",
        ),
        (
            "[debited Debit order paid]. [debited {for Protea} took {sum 27.43}] from acc ..2271",
            "transaction out 27.43 03-10 Current 2271",
        ),
        (
            "[credited {sum $15} from {for CORA VILLA} is in your wallet]",
            "repayment in 15.00 Cora Villa 03-10",
        ),
        ("[debited {sum $15} to {for CORA VILLA}]", "transaction out 15.00 03-10"),
        (
            "[debited {sum $4} at {for Costa}]\\n[debited {sum $9} at {for Pret}]",
            "transaction out 4.00 03-10 | transaction out 9.00 03-10",
        ),
        (
            "[booking Rex is in for {for grooming} at {for Sudsy Paws} {due tomorrow, 9.30am}]. Fee {money $30}",
            "action “grooming at Sudsy Paws” 03-11 09:30",
        ),
        (
            "[booking {for Coach to Leeds}. Date: {due 18-04-26}, bay 4, departs {due 16:55}]",
            "action “Coach to Leeds” 04-18 16:55",
        ),
        (
            "[payable {for Bay Water}: {sum $268.90} is due by {due 2 April}]. Minimum {money $25}",
            "action “Pay Bay Water” 268.90 04-02",
        ),
    ];
    reads_against(known, &rows);
}

#[test]
fn a_login_code_is_a_note_that_offers_to_be_erased() {
    let note = read("Your Larkspur verification code is 482913. Never share it with anyone.").items.remove(0);
    assert!(note.is_login_code && note.is_complete());
    assert!(!read_against(known(), "locker 4829").items[0].is_login_code);
}

#[test]
fn the_ways_in_which_banks_write_days_and_amounts() {
    let rows = [
        ("en-NG N6,750.00|19-Feb-26 14:07", "6750.00 NGN 2026-02-19"),
        ("en-NG 81,302.45CR|060326 23:10", "81302.45 NGN 2026-03-06"),
        ("en-KE Kshs.12,870/=|04.03.2026", "12870.00 KES 2026-03-04"),
        ("en-ZA R9 800,00|2026/03/01", "9800.00 ZAR 2026-03-01"),
        ("en-IN Rs.1,12,500/-|2026-03-06:15:44:09", "112500.00 INR 2026-03-06"),
        ("en-GB GBP38.50|01MAR", "38.50 GBP 2026-03-01"),
        ("en-SG S$128.00|3 Mar 26, 05:22PM", "128.00 SGD 2026-03-03"),
        ("en-PH P2,500.00|Sat Feb 28 21:04:11 2026", "2500.00 PHP 2026-02-28"),
        ("de-DE -1.085,00 EUR|Mon, 09.03., 07:31 Uhr", "1085.00 EUR 2026-03-09"),
        ("en-US 350 Moroccan dirhams|3/9", "350.00 MAD 2026-03-09"),
    ];
    check(&rows, |row| {
        let (locale, (sum, day)) = row
            .split_once(' ')
            .and_then(|(locale, rest)| Some((locale, rest.split_once('|')?)))
            .expect("a row");
        let item = read_in(locale, &format!("[debited {{sum {sum}}} at {{for Holt}} on {{on {day}}}]"))
            .items
            .remove(0);
        item.money
            .zip(item.date)
            .filter(|_| item.is_complete())
            .map(|(money, date)| format!("{money} {date}"))
            .unwrap_or_default()
    });
}

#[test]
fn a_booking_finds_a_time_that_stands_apart_and_asks_when_it_has_moved() {
    crate::reads_as(&[
        ("[booking {for Tour} confirmed for {due tomorrow}]. Pickup is 3:15 PM", "action “Tour” 03-11 15:15"),
        ("[booking {for Table}. Date: {due 25 Sep}]. Time: 19:00", "action “Table” 09-25 19:00"),
        ("[booking {for Stay} on {due 3 April}]. Reception closes at 11pm", "action “Stay” 04-03"),
        (
            "[booking {for Check-up} on {due Dec 2 at 9am}] has been moved. New time: Dec 9 at 3pm",
            "action “Check-up” 12-02 09:00 ?date",
        ),
    ]);
}
