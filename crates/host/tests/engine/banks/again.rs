//! No row doubles or vanishes when a file is imported again, and nothing said of one account is applied to another.

use serde_json::json;

use super::{file, table};
use crate::support::{Life, lines};

const FARES: &str =
    "03/02/2026,MOORLINE RAIL,-2.80|03/02/2026,MOORLINE RAIL,-2.80|03/04/2026,FUEL STOP,-30.00";

fn count(life: &Life) -> String {
    life.sql("SELECT count(*) FROM transactions").concat()
}

#[test]
fn rows_are_known_with_an_account_named_later_or_left_out() {
    for [first, second] in [["", "Current"], ["Current", ""], ["Current", "current"]] {
        let life = Life::on_a_tuesday();
        life.book(first, &table(FARES));
        let again = life.book(second, &table(&format!("{FARES}|03/02/2026,MOORLINE RAIL,-2.80")));
        assert_eq!(
            (lines(&json!([again]), "known rows").concat(), count(&life)),
            ("3 1".into(), "4".into()),
            "{first} {second}"
        );
    }
}

#[test]
fn naming_the_account_later_puts_the_earlier_rows_in_it() {
    let life = Life::on_a_tuesday();
    life.book("", &table(FARES));
    life.book("Current", &table(FARES));
    assert_eq!(life.accounts(), ["Current -35.60"]);
}

#[test]
fn rows_are_known_under_another_home_currency_and_with_the_dates_read_the_other_way() {
    let life = Life::on_a_tuesday();
    life.book("", &table(FARES));
    life.run("set", json!({ "name": "currency", "value": "EUR" }));
    assert_eq!(life.book("", &table(FARES))["known"], 3);
    life.run("set", json!({ "name": "locale", "value": "en-GB" }));
    assert_eq!(life.book("Current", &table(FARES))["known"], 3);
    assert_eq!(count(&life), "3");
}

#[test]
fn the_same_fare_on_two_cards_is_two_rows() {
    let life = Life::on_a_tuesday();
    for card in ["Visa", "Amex"] {
        life.book(card, &table("2026-03-02,MOORLINE RAIL,-2.80"));
    }
    assert_eq!((life.accounts(), life.flags()), (vec!["Amex -2.80".into(), "Visa -2.80".into()], vec![]));
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_or_in_another_format_is_known() {
    let life = Life::on_a_tuesday();
    life.book("Current", &table(FARES));
    let saved = "DATE;PAYEE;AMOUNT\r\n2026-03-02;MOORLINE RAIL;-2,8\r\n2026-03-02;MOORLINE RAIL;-2,8\r\n2026-03-04;FUEL STOP;-30\r\n";
    let qif = "!Type:Bank\nD03/04/2026\nT-30.00\nPFUEL STOP\n^\nD03/02/2026\nT-2.80\nPMOORLINE RAIL\n^\n";
    assert_eq!([saved, qif].map(|text| life.book("Current", text)["known"].take()), [3, 2]);
    assert_eq!(life.accounts(), ["Current -35.60"]);
}

#[test]
fn a_cards_sign_is_remembered_for_that_card_alone() {
    let life = Life::on_a_tuesday();
    let mut card = file(Some("Visa"), table("2026-03-02,Alder,12.00|2026-03-03,Birch,-3.00"));
    card["layout"] = json!({ "spending_is_positive": true });
    life.run("import", card);
    let next = table("2026-03-05,Cedar,7.00|2026-03-06,Dogwood,-9.00|2026-03-06,Elm,-1.00");
    let ways = |account| lines(&life.stage(account, &next)["items"], "direction").join(" ");
    assert_eq!(["Visa", "Current"].map(ways), ["out in in", "in out out"]);
}

#[test]
fn an_encoding_is_asked_once_for_an_account() {
    let life = Life::on_a_tuesday();
    let latin =
        |day: u8| [format!("Date,Payee,Amount\n2026-03-0{day},Caf").as_bytes(), b"\xe9,-3.00\n"].concat();
    let mut first = file(Some("Current"), latin(1));
    let asked = life.refused("import", first.clone());
    first["encoding"] = "windows-1252".into();
    life.run("import", first);
    assert_eq!(life.run("import", file(Some("Current"), latin(2)))["items"][0]["title"], "Café");
    assert_eq!(life.refused("import", file(Some("Visa"), latin(3))), asked);
}

#[test]
fn a_posted_row_follows_its_pending_one_once() {
    let life = Life::on_a_tuesday();
    let with = |row| format!("Date,Payee,Amount,Status\n2026-03-02,FUEL STOP,-30.00,Posted\n{row}\n");
    let first = life.book("Visa", &with("2026-03-04,TIN WREN,-20.00,Pending"));
    assert_eq!(first["skipped_rows"], 1);
    life.book("Visa", &with("2026-03-05,TIN WREN,-23.00,Posted"));
    assert_eq!(life.accounts(), ["Visa -53.00"]);
}

#[test]
fn rows_of_another_card_that_have_only_days_and_sums_in_common_are_new() {
    let life = Life::on_a_tuesday();
    life.book("", &table("2026-03-01,BOOTS,-10.00|2026-03-04,TESCO,-20.00|2026-03-06,ALDI,-7.00"));
    life.book("Visa", &table("2026-03-01,NETFLIX,-10.00|2026-03-04,SHELL,-20.00|2026-03-05,PRET,-3.00"));
    assert_eq!((life.spent(), life.accounts()), ("70.00".into(), vec!["Visa -33.00".into()]));
}

const WITH_BALANCES: &str =
    "Date,Payee,Amount,Balance\n2026-03-02,TESCO,-10.00,90.00\n2026-03-03,BUS,-2.80,87.20\n";

#[test]
fn rows_that_another_account_has_with_the_same_balances_wait_for_the_owner() {
    let life = Life::on_a_tuesday();
    life.book("Current", WITH_BALANCES);
    life.book("Curent", WITH_BALANCES);
    assert_eq!((life.spent(), lines(&life.look("batches"), "rows")), ("12.80".into(), vec!["2".into()]));
}

#[test]
fn a_file_comes_whole_again_after_it_was_rejected_or_its_account_was_deleted() {
    let life = Life::on_a_tuesday();
    life.run("reject_import", json!({ "id": life.stage("Current", WITH_BALANCES)["id"] }));
    life.book("Current", WITH_BALANCES);
    assert_eq!(life.accounts(), ["Current 87.20"]);

    life.run("delete", json!({ "id": life.look("accounts")[0]["id"] }));
    life.book("Current", WITH_BALANCES);
    assert_eq!((life.accounts(), count(&life)), (vec!["Current 87.20".into()], "2".into()));
}

#[test]
fn the_type_of_an_account_outweighs_a_phrase() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|account_type=current");
    life.add("kind=account|title=Visa|account_type=card");
    let with =
        |rows: &str| format!("Date,Payee,Amount,Balance\n2026-03-0{}\n", rows.replace('|', "\n2026-03-0"));
    life.book("Current", &with("1,J SMITH,50,1050|2,BLOGGS LTD,300,1350|3,BARCLAYCARD PAYMENT THANK YOU,-700,650|4,K PATEL,20,670"));
    life.book("Visa", &with("1,RITZ,250,350|2,ASOS,30,380|3,ASOS,-20,360|4,DIRECT DEBIT,-200,160"));
    assert_eq!(
        (life.accounts(), life.spent()),
        (vec!["Current 670.00".into(), "Visa -160.00".into()], "260.00".into())
    );
}

#[test]
fn a_later_file_goes_to_the_account_that_has_its_first_rows() {
    let life = Life::on_a_tuesday();
    life.book("Current", WITH_BALANCES);
    life.book("", &format!("{WITH_BALANCES}2026-03-05,FUEL STOP,-30.00,57.20\n"));
    assert_eq!(life.accounts(), ["Current 57.20"]);
}

#[test]
fn daily_fares_in_two_formats_are_paired_by_their_own_days() {
    let fares = |days: std::ops::Range<u32>| days.flat_map(|day| [day, day]);
    let life = Life::on_a_tuesday();
    life.book(
        "Current",
        &table(
            &Vec::from_iter(fares(1..7).map(|day| format!("2026-03-0{day},MOORLINE RAIL,-2.80"))).join("|"),
        ),
    );
    let qif = fares(4..10).fold("!Type:Bank\n".into(), |text: String, day| {
        text + &format!("D2026-03-0{day}\nT-2.80\nPMOORLINE RAIL\n^\n")
    });
    assert_eq!((life.book("Current", &qif)["known"].take(), count(&life)), (json!(6), "18".into()));
}

#[test]
fn a_fare_at_another_time_of_the_same_day_is_another_fare() {
    let life = Life::on_a_tuesday();
    for time in ["08:10", "18:10"] {
        life.book("Current", &format!("Date,Time,Payee,Amount\n2026-03-02,{time},MOORLINE RAIL,-2.80\n"));
    }
    assert_eq!(life.accounts(), ["Current -5.60"]);
}
