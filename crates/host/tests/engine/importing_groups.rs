//! Splitwise's and Spliit's exports, each of which is the whole history of a group.

use base64::Engine;
use qilife_domain::{
    Capture, CaptureId, CaptureText, Currency, Direction, Format, ImportId, Imported, Item, ItemKind, Money,
    Nature, Reading, Source,
};
use serde_json::{Value, json};

use crate::support::{Life, NONE, lines, options};

const HEAD: &str = "Date,Description,Category,Cost,Currency,Me,Ana,Raj\n";
const WOOD: &str = "2026-03-02,Wood,General,90.00,USD,60.00,-30.00,-30.00\n";
const EGGS: &str = "2026-03-03,Eggs,Groceries,12.00,USD,-4.00,8.00,-4.00\n";
const SKIS: &str = "2026-03-04,Skis,Sports,38.00,USD,0.00,-19.00,19.00\n";

fn import(life: &Life, name: &str, text: &str) -> Value {
    let file = json!({ "name": name, "bytes": base64::prelude::BASE64_STANDARD.encode(text) });
    life.run("import", json!({ "file": file, "dry_run": false, "me": "Me" }))
}

fn accept(life: &Life, name: &str, rows: &[&str]) -> Value {
    let report = import(life, name, &[&[HEAD], rows].concat().concat());
    life.run("accept_import", json!({ "id": report["id"], "selection": {} }));
    assert_eq!((life.look("batches"), life.problems()), (json!([]), json!([])));
    report
}

#[test]
fn a_settled_group_leaves_nobody_owing() {
    let life = Life::on_a_tuesday();
    let payments = "2026-03-05,Raj paid Me,Payment,56.00,USD,-56.00,0.00,56.00\n2026-03-06,Ana paid Raj,Payment,41.00,USD,0.00,41.00,-41.00\n";
    let report = accept(
        &life,
        "cabin_2026-03-10_export.csv",
        &[WOOD, EGGS, SKIS, payments, "\n2026-03-10,Total balance, , ,USD,0.00,0.00,0.00\n"],
    );
    assert_eq!(
        report["remarks"],
        json!(["Each member’s net matches the file’s own total.", "It goes in the thread “Cabin”."])
    );
    assert_eq!(
        (life.nets("Cabin"), life.balances(), life.flags(), life.spent()),
        (vec![], vec![], vec![], "34.00".into())
    );
}

#[test]
fn several_payers_keep_their_nets_and_my_share_is_asked_for() {
    let life = Life::on_a_tuesday();
    accept(&life, "cabin.csv", &["2026-03-04,Tent,General,30.00,USD,5.00,5.00,-10.00\n"]);
    let nets = ["me 5.00 USD", "Ana 5.00 USD", "Raj -10.00 USD"].map(String::from).to_vec();
    assert_eq!((life.nets("Cabin"), life.spent()), (nets.clone(), "0.00".into()));
    life.choose("It was $10.00");
    assert_eq!((life.nets("Cabin"), life.spent(), life.flags()), (nets.clone(), "10.00".into(), vec![]));
    life.edit(&life.list("bill")[0]["id"], "my_share=7");
    assert_eq!((life.nets("Cabin"), life.spent()), (nets, "7.00".into()));
}

#[test]
fn a_refund_lowers_spending_and_yen_with_decimals_stay_within_a_yen() {
    let life = Life::on_a_tuesday();
    let ramen = "2026-03-06,Ramen,General,1000.00,JPY,666.66,-333.33,-333.33\n".repeat(30);
    accept(
        &life,
        "trip.csv",
        &[WOOD, "2026-03-05,Wood back,General,-30.00,USD,-20.00,10.00,10.00\n", &ramen],
    );
    assert_eq!(life.spent(), "20.00");
    assert_eq!(life.balances(), ["Ana 10000 JPY", "Ana 20.00 USD", "Raj 10000 JPY", "Raj 20.00 USD"]);
}

#[test]
fn a_later_export_offers_changed_and_deleted_rows_as_updates() {
    let life = Life::on_a_tuesday();
    accept(&life, "first.csv", &[WOOD, EGGS, SKIS]);
    let (ids, before) = (life.sql("SELECT id FROM bills WHERE title = 'Wood'"), life.ledger());
    let later = [
        WOOD.replace("90.00,USD,60.00,-30.00,-30.00", "120.00,USD,80.00,-40.00,-40.00"),
        EGGS.into(),
        "2026-03-08,Tea,General,2.00,USD,1.00,-1.00,0\n".into(),
    ];
    let report = import(&life, "second.csv", &format!("{HEAD}{}", later.concat()));
    assert_eq!(
        (lines(&report["items"], "kind title"), life.ledger()),
        (["update Wood", "bill Tea", "update Skis"].map(Into::into).into(), before.clone())
    );

    life.run("accept_import", json!({ "id": report["id"], "selection": {} }));
    assert_eq!(life.nets("First"), ["me 77.00 USD", "Ana -33.00 USD", "Raj -44.00 USD"]);
    assert_eq!((life.sql("SELECT id FROM bills WHERE title = 'Wood'"), life.problems()), (ids, json!([])));
    for (name, rows) in [("again.csv", later.concat()), ("first.csv", [WOOD, EGGS, SKIS].concat())] {
        assert_eq!(import(&life, name, &format!("{HEAD}{rows}"))["rows"], 0);
    }
    life.run("undo", json!({}));
    assert_eq!(life.ledger(), before);
}

#[test]
fn a_later_export_replaces_rows_that_still_wait() {
    let life = Life::on_a_tuesday();
    let first = import(&life, "cabin.csv", &[HEAD, WOOD, EGGS, SKIS].concat());
    let second = import(
        &life,
        "cabin (1).csv",
        &[HEAD, WOOD, &EGGS.replace("-4.00,8.00,-4.00", "-6.00,6.00,0")].concat(),
    );
    for report in [first, second] {
        life.run("accept_import", json!({ "id": report["id"], "selection": {} }));
    }
    assert_eq!(life.nets("Cabin"), ["me 54.00 USD", "Ana -24.00 USD", "Raj -30.00 USD"]);
}

#[test]
fn two_groups_with_an_identical_row_are_both_kept() {
    let life = Life::on_a_tuesday();
    accept(&life, "cabin.csv", &[WOOD, EGGS]);
    accept(&life, "flat.csv", &[WOOD, SKIS]);
    assert_eq!(
        (life.nets("Cabin")[0].as_str(), life.nets("Flat")[0].as_str()),
        ("me 56.00 USD", "me 60.00 USD")
    );
    assert_eq!(life.flags(), NONE);
    let eggs = life.sql("SELECT id FROM bills WHERE title = 'Eggs'");
    assert_eq!(life.edit(&json!(eggs[0]), "amount=15")["shares"]["me"], "5.00");
}

#[test]
fn a_row_that_the_first_release_imported_joins_the_tab_and_counts_once() {
    let life = Life::on_a_tuesday();
    let mut engine = qilife_app::Engine::open(&options(&life.dir)).expect("an engine");
    let capture = Capture {
        id: CaptureId::of_content("1 splitwise 2026-03-03 eggs 12.00 usd -400"),
        import: Some(Imported {
            bank: Default::default(),
            statement: None,
            id: ImportId::of_file(b"old", None),
            format: Format::Splitwise,
            line: 2,
            in_group: None,
        }),
        ..engine
            .here()
            .expect("a place")
            .capture(CaptureText::new(EGGS.into()).expect("words"), Source::Import)
    };
    let share = Item {
        direction: Some(Direction::IOwe),
        money: Money::new(400, Currency::USD).ok(),
        people: vec!["Ana".into()],
        nature: Some(Nature::Share),
        incurred: "2026-03-03".parse().ok(),
        ..Item::new(ItemKind::Obligation, "Eggs")
    };
    let row = (capture.clone(), Reading { items: vec![share], mentions: Vec::new() });
    engine.vault().stage_rows([Ok(row)].into_iter()).expect("it is staged");
    life.run("accept", json!({ "id": capture.id }));

    assert_eq!(lines(&accept(&life, "cabin.csv", &[EGGS, SKIS])["items"], "kind"), ["update", "bill"]);
    assert_eq!(life.nets("Cabin"), ["me -4.00 USD", "Ana -11.00 USD", "Raj 15.00 USD"]);
    assert_eq!((life.balances(), life.spent()), (vec!["Ana -4.00 USD".into()], "4.00".into()));
}

#[test]
fn spliits_columns_are_shares_and_a_payer_that_it_hides_is_asked_for() {
    let life = Life::on_a_tuesday();
    let text = "Date,Description,Category,Currency,Cost,Original cost,Original currency,Conversion rate,Is Reimbursement,Split mode,Me,Ana,Raj\n\
        2026-03-02,Bread,Groceries,USD,10.00,,,,No,Evenly,3.33,-3.33,-3.33\n2026-03-03,Fuel,Gas,USD,60.00,55.00,EUR,1.09,No,By shares,-20,40,0\n\
        2026-03-04,Book,General,USD,5.00,,,,No,Evenly,5,0,0\n2026-03-04,Ticket,General,USD,8.00,,,,No,Evenly,0,-8,-0\n2026-03-05,Back,Payment,USD,3.33,,,,Yes,Evenly,-3.33,0,0\n";
    let report = import(&life, "Spliit Export - Flat.csv", text);
    assert_eq!(report["format"], "spliit");
    assert_eq!(
        life.run("accept_import", json!({ "id": report["id"], "selection": {} }))["skipped_unsure"],
        2
    );
    for row in life.run("batch_rows", json!({ "id": report["id"] })).as_array().into_iter().flatten() {
        life.run(
            "answer",
            json!({ "question": life.draft(&row["id"])["questions"][0]["id"], "answer": "Raj" }),
        );
    }
    life.run("accept_import", json!({ "id": report["id"], "selection": {} }));
    assert_eq!(life.nets("Flat"), ["me -16.67 USD", "Ana 8.67 USD", "Raj 8.00 USD"]);
    assert_eq!(life.spent(), "28.34");
}
