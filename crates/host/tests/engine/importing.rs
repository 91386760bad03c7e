//! An import is one batch of drafts, and only the owner's accept writes it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use qilife_app::commands::AcceptImport;
use qilife_app::{Engine, Selection};
use qilife_host::Host;
use serde_json::{Value, json};

use crate::support::{Life, lines, options};

const BANK: &str = "Date,Payee,Amount\n2026-03-06,TIN WREN COFFEE,-4.35\n2026-03-06,TIN WREN COFFEE,-4.35\n2026-03-09,ANA RUIZ,20.00\n";

fn request(name: &str, text: &str) -> Value {
    json!({ "file": { "name": name, "bytes": BASE64_STANDARD.encode(text) }, "dry_run": false, "me": "Me" })
}

fn import(life: &Life, text: &str) -> Value {
    life.run("import", request("Garden [42].csv", text))
}

fn accept(life: &Life, import: &Value, selection: Value) -> String {
    let reply = life.run("accept_import", json!({ "id": import["id"], "selection": selection }));
    lines(&json!([reply]), "accepted skipped_flagged skipped_unsure").concat()
}

fn long_statement(rows: usize) -> String {
    (0..rows).fold("Date,Payee,Amount\n".into(), |text: String, row| {
        text + &format!("2026-03-06,SHOP {row},-1.{:02}\n", row % 100)
    })
}

#[test]
fn it_is_one_batch_that_writes_nothing_until_accepted_and_is_undone_in_one_step() {
    let life = Life::on_a_tuesday();
    let mut dry = request("a.csv", &long_statement(450));
    dry["dry_run"] = true.into();
    assert_eq!((life.run("import", dry)["rows"].take(), life.look("batches")), (json!(450), json!([])));

    let batch = import(&life, &long_statement(450));
    assert_eq!(
        (lines(&life.look("batches"), "rows"), life.inbox(), life.ledger()),
        (vec!["450".into()], json!([]), vec![])
    );
    assert_eq!(accept(&life, &batch, json!({})), "450 0 0");
    let why =
        life.run("why", json!({ "id": life.sql("SELECT id FROM transactions WHERE title = 'Shop 7'")[0] }));
    assert_eq!(why["capture"]["text"], "2026-03-06 · SHOP 7 · -1.07");

    assert_eq!(life.look("undo")["step"], "Accepted 450 imported rows");
    assert_eq!((life.ledger(), lines(&life.look("batches"), "rows")), (vec![], vec!["450".into()]));
    life.look("redo");
    assert_eq!(
        (life.sql("SELECT count(*) FROM transactions"), life.look("batches")),
        (vec!["450".into()], json!([]))
    );
}

#[test]
fn a_stopped_import_or_accept_goes_on_where_it_was_and_a_capture_gets_in_between() {
    let life = Life::on_a_tuesday();
    let mut engine = Engine::open(&options(&life.dir)).expect("an engine");
    let file = || serde_json::from_value(request("a.csv", &long_statement(450))).expect("a request");
    let report = engine.import(file(), &mut |done, _| done == 0).expect("a part");
    assert_eq!(
        (report.stopped, engine.import(file(), &mut |_, _| true).expect("the rest").rows),
        (true, 250)
    );

    let all = AcceptImport { id: report.id, selection: Selection::default() };
    let mut between = |done, _| !life.capture("call the bank").is_null() && done < 400;
    assert_eq!(engine.accept_import(&all, &mut between).expect("a part").rows.accepted, 400);
    assert_eq!(engine.accept_import(&all, &mut |_, _| true).expect("the rest").rows.accepted, 50);
    life.run("undo", json!({ "id": report.id }));
    assert_eq!((life.ledger(), lines(&life.inbox(), "id").len()), (vec![], 3));
}

#[test]
fn a_file_again_or_an_overlapping_one_adds_only_what_is_new() {
    let life = Life::on_a_tuesday();
    accept(&life, &import(&life, BANK), json!({}));
    assert_eq!(life.look("flags"), json!([]));
    assert_eq!(import(&life, &BANK.replace(',', ";").replace('.', ","))["items"], json!([]));
    let later = import(&life, &format!("{BANK}2026-03-06,TIN WREN COFFEE,-4.35\n2026-03-10,FUEL,-30.00\n"));
    assert_eq!(
        (lines(&later["items"], "amount"), &later["known"]),
        (vec!["4.35".into(), "30.00".into()], &json!(3))
    );
    assert_eq!(accept(&life, &later, json!({})), "2 0 0");
}

#[test]
fn a_bank_row_that_is_already_recorded_joins_that_record() {
    let life = Life::on_a_tuesday();
    life.add("kind=transaction|title=coffee|direction=out|amount=4.35|date=2026-03-04");
    life.add("kind=repayment|title=back|direction=in|amount=20|people=Ana|date=2026-03-09");
    life.add("kind=transaction|title=long ago|direction=out|amount=4.35|date=2026-02-04");
    let batch = import(&life, BANK);
    let rows = life.run("batch_rows", json!({ "id": batch["id"] }));
    assert_eq!(
        [0, 1, 2].map(|row| rows[row]["same_as"]["title"].clone()),
        [json!("coffee"), Value::Null, json!("back")]
    );
    assert_eq!(accept(&life, &batch, json!({ "without": [4] })), "2 0 0");
    assert_eq!(life.spent(), "8.70");
    life.run("reject_import", json!({ "id": batch["id"] }));
    assert_eq!(life.look("batches"), json!([]));
    life.look("undo");
    assert_eq!(lines(&life.look("batches"), "rows"), ["1"]);
}

#[test]
fn a_project_becomes_a_thread_and_rows_can_be_left_out() {
    let life = Life::on_a_tuesday();
    let batch = import(&life, "TYPE,CONTENT,INDENT\ntask,Weed,1\ntask,Gloves,2\ntask,Mow,1\n");
    assert_eq!(accept(&life, &batch, json!({ "without": [4] })), "1 0 0");
    assert_eq!(lines(&life.list("action"), "title thread"), ["Weed Garden"]);
}

#[test]
fn what_was_said_of_a_banks_columns_is_remembered() {
    let life = Life::on_a_tuesday();
    let text =
        |day| format!("Kun,Kenelle,Pois,Tulee\n2026-01-0{day},Kauppa,4.50,\n2026-01-0{day},Palkka,,9.00\n");
    let mut first = request("a.csv", &text(1));
    assert_eq!(life.refused("import", first.clone()), "columns_needed");
    first["layout"] = json!({ "columns": { "out": "3", "in": "4" } });
    life.run("import", first);
    assert_eq!(lines(&import(&life, &text(2))["items"], "direction"), ["out", "in"]);
}

#[test]
fn a_chunk_ends_early_for_a_writer_that_waits() {
    let life = Life::on_a_tuesday();
    let mut engine = Engine::open(&options(&life.dir)).expect("an engine");
    let queue = std::fs::File::open(life.dir.path().join("qilife.queue.lock")).expect("the queue");
    queue.lock_shared().expect("a place in it");
    let file = serde_json::from_value(request("a.csv", &long_statement(50))).expect("a request");
    let mut heard = Vec::new();
    engine.import(file, &mut |done, _| *heard.push_mut(done) < 50).expect("an import");
    assert_eq!(heard, [0, 20, 40]);
}

#[test]
fn amounts_with_no_sign_go_the_way_that_their_rows_say_or_are_asked_about() {
    let read = |heading: &str, [spent, earned]: [&str; 2]| {
        let text = format!(
            "Date,Payee,Amount,{heading}\n2026-03-04,Shop,5.00,{spent}\n2026-03-05,Work,100.00,{earned}\n"
        );
        let report = Life::on_a_tuesday().attempt("import", request("a.csv", &text));
        report.map_or_else(|code| code, |report| lines(&report["items"], "direction").join(" "))
    };
    assert_eq!(read("Direction", ["OUT", "IN"]), "out in");
    assert_eq!(read("Direction", ["Debit", "Credit"]), "out in");
    assert_eq!(read("Type", ["Expense", "Income"]), "out in");
    assert_eq!(read("Type", ["Purchase", "Deposit"]), "out in");
    assert_eq!(read("Notes", ["", ""]), "columns_needed");
}

fn ways(headings: &str, rows: &[&str], layout: Value) -> String {
    let rows: String = rows.iter().map(|row| format!("2026-03-04,Shop,{row}\n")).collect();
    let mut request = request("a.csv", &format!("Date,Payee,{headings}\n{rows}"));
    request["layout"] = layout;
    Life::on_a_tuesday()
        .attempt("import", request)
        .map_or_else(|code| code, |report| lines(&report["items"], "direction").join(" "))
}

#[test]
fn a_sign_outranks_a_word_and_a_word_outranks_a_guess() {
    let read = |rows| ways("Amount,Type", rows, json!({}));
    assert_eq!(read(&["-25,Expense", "20,Expense", "100,Income"]), "out in in");
    assert_eq!(read(&["5,Debit", "7,Debit", "-5,Debit", "100,Credit"]), "out out in in");
    assert_eq!(read(&["40,Debit", "-10,Debit", "100,Credit"]), "out in in");
    assert_eq!(read(&["40,Debit", "5,Fee", "100,Credit"]), "out out in");
    assert_eq!(ways("Amount,Type,Memo", &["10,Debit,", "-50,Debit,refund"], json!({})), "out in");
    assert_eq!(read(&["5,Debit", "20,Refund", "200,Transfer in"]), "out in in");
    assert_eq!(read(&["5,Debit", "-100,Credit"]), "out in");
    assert_eq!(read(&["-5,Debit", "-7,Credit"]), "out out");
    assert_eq!(read(&["5,Cash", "7,Credit", "8,Debit", "9,Credit"]), "columns_needed");
    let savings = ["50,Deposit,50", "1,Interest,51", "50,Deposit,101"];
    assert_eq!(ways("Amount,Type,Balance", &savings, json!({})), "in in in");
    let positive = json!({ "spending_is_positive": true });
    assert_eq!(ways("Amount,Type", &["5,Expense", "100,Income"], positive), "out in");
}

#[test]
fn nothing_is_undone_during_a_long_accept_which_ends_as_the_newest_step() {
    let life = Life::on_a_tuesday();
    let id = serde_json::from_value(import(&life, &long_statement(450))["id"].take()).expect("an id");
    let mut engine = Engine::open(&options(&life.dir)).expect("an engine");
    let meanwhile = |done| {
        if done == 200 {
            assert_eq!(life.refused("undo", json!({})), "busy");
            life.say("call the bank");
        }
        true
    };
    let all = AcceptImport { id, selection: Selection::default() };
    engine.accept_import(&all, &mut |done, _| meanwhile(done)).expect("an accept");

    assert_eq!(life.look("undo")["step"], "Accepted 450 imported rows");
    assert_eq!(
        (life.list("transaction"), lines(&life.list("action"), "title")),
        (json!([]), vec!["call the bank".into()])
    );
    assert_eq!(life.look("undo")["step"], "Accepted “call the bank”");
}

#[test]
fn an_undo_that_meets_a_long_redo_is_refused_or_takes_back_all_of_it() {
    let life = Life::on_a_tuesday();
    accept(&life, &import(&life, &long_statement(450)), json!({}));
    life.look("undo");
    let other = options(&life.dir);
    let redo = std::thread::spawn(move || Host::new(other).call("redo", json!({})).is_ok());
    while life.sql("SELECT count(*) FROM transactions") == ["0"] && !redo.is_finished() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let left = if life.attempt("undo", json!({})).is_ok() { "0" } else { "450" };
    assert!(redo.join().expect("an end"));
    assert_eq!(life.sql("SELECT count(*) FROM transactions"), [left]);
}

#[test]
fn a_redo_that_is_cut_off_is_taken_back_by_undo() {
    let life = Life::on_a_tuesday();
    accept(&life, &import(&life, &long_statement(450)), json!({}));
    life.look("undo");
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON transactions WHEN (SELECT count(*) FROM transactions) = 300
                 BEGIN SELECT raise(ABORT, 'cut off'); END";
    life.database().execute_batch(fault).expect("a fault");
    life.refused("redo", json!({}));
    assert_eq!(life.sql("SELECT count(*) FROM transactions"), ["200"]);

    life.look("undo");
    assert_eq!((life.ledger(), lines(&life.look("batches"), "rows")), (vec![], vec!["450".into()]));
}

#[test]
fn undoing_an_import_keeps_a_debt_that_has_been_repaid_since() {
    let mut life = Life::on_a_tuesday();
    let batch = import(
        &life,
        "Date,Description,Category,Cost,Currency,Me,Ana\n2026-03-02,Wood,General,100.00,USD,50.00,-50.00\n",
    );
    accept(&life, &batch, json!({}));
    life.at("2026-03-11 09:00");
    life.say("Ana paid me back 50");
    let undone = life.run("undo", json!({ "id": batch["id"] }));
    assert!(undone["spared"].to_string().contains("a repayment was made against it"), "{undone}");
    assert_eq!((life.balances(), life.problems()), (vec![], json!([])));
}

#[test]
fn a_credit_stays_income_where_other_rows_are_guessed_at() {
    let text = "Date,Payee,Amount,Type\n2026-03-04,Shop,40,Purchase\n2026-03-05,Salary,1000,Credit\n";
    let items = import(&Life::on_a_tuesday(), text)["items"].take();
    assert_eq!((&items[1]["direction"], &items[1]["nature"]), (&json!("in"), &Value::Null));
}

fn with_dates_either_way(day_first: bool) -> Value {
    let mut request = request("a.csv", "Date,Payee,Amount\n01/02/2026,Shop,-40\n03/03/2026,Bus,-2\n");
    request["layout"] = json!({ "day_first": day_first });
    request
}

#[test]
fn a_file_that_is_read_another_way_replaces_its_waiting_rows_and_never_doubles_accepted_ones() {
    let life = Life::on_a_tuesday();
    let read = |day_first| life.attempt("import", with_dates_either_way(day_first));
    let booked = |batch| {
        accept(&life, batch, json!({}));
        life.sql("SELECT date FROM transactions ORDER BY date")
    };
    let [_, _, batch] = [false, true, false].map(|day_first| read(day_first).expect("an import"));
    assert_eq!(booked(&batch), ["2026-01-02", "2026-03-03"]);

    assert_eq!(read(true).expect("an import")["known"], 2);
    life.run("undo", json!({ "id": batch["id"] }));
    read(true).expect("an import");
    assert_eq!(booked(&batch), ["2026-02-01", "2026-03-03"]);
}

#[test]
fn neither_undo_nor_redo_brings_back_a_reading_that_was_replaced() {
    let read = |life: &Life, day_first| life.run("import", with_dates_either_way(day_first));
    let booked = |life: &Life, travel: &str| {
        let batch = read(life, true);
        life.attempt(travel, json!({})).ok();
        accept(life, &batch, json!({}));
        life.sql("SELECT date FROM transactions ORDER BY date").join(" ")
    };
    let life = Life::on_a_tuesday();
    accept(&life, &read(&life, false), json!({}));
    life.look("undo");
    assert_eq!(booked(&life, "redo"), "2026-02-01 2026-03-03");

    let life = Life::on_a_tuesday();
    life.run("reject_import", json!({ "id": read(&life, false)["id"] }));
    assert_eq!(booked(&life, "undo"), "2026-02-01 2026-03-03");

    let life = Life::on_a_tuesday();
    read(&life, false);
    life.run("reject", json!({ "ids": life.sql("SELECT id FROM qibits WHERE text LIKE '%Bus%'") }));
    assert_eq!(booked(&life, "redo"), "2026-02-01");
}

#[test]
fn a_name_in_a_file_is_whoever_answers_to_it() {
    let life = Life::on_a_tuesday();
    life.add("kind=person|title=Ana Ruiz|aliases=Ana");
    let text = "Date,Description,Category,Cost,Currency,Me,Ana,Raj\n2026-03-02,Wood,General,90.00,USD,60.00,-30.00,-30.00\n";
    let batch = import(&life, text);
    for name in ["Raj", "Rajesh"] {
        life.add(&format!("kind=person|title={name}"));
    }
    life.run("merge", json!({ "from": "Raj", "into": "Rajesh" }));
    accept(&life, &batch, json!({}));
    assert_eq!(life.balances(), ["Ana Ruiz 30.00 USD", "Rajesh 30.00 USD"]);
}
