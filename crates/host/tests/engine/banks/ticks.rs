//! What the owner has said of a batch's rows is kept, and a whole import can be taken back.

use serde_json::json;

use super::table;
use crate::support::{Life, fields, lines};

const ROWS: &str = "2026-03-02,SQ *BRAMBLE & CO 0412,-4.00|2026-03-03,FUEL STOP,-30.00|2026-03-04,SQ *BRAMBLE & CO 0977,-5.00";

#[test]
fn a_row_that_was_left_out_stays_out_after_a_correction_and_a_restart() {
    let mut life = Life::on_a_tuesday();
    let batch = life.stage("", &table(ROWS));
    let rows = life.rows(&batch);
    life.run("tick", json!({ "id": batch["id"], "rows": [rows[1]["id"]], "choice": { "as": "leave_out" } }));
    life.run(
        "amend",
        json!({ "id": rows[0]["id"], "item": rows[0]["keys"][0], "fields": fields(&["category=Treats"]) }),
    );
    life.restart();
    assert_eq!(lines(&life.rows(&batch), "ticked"), ["true", "false", "true"]);
    life.accept_ticked(&batch);
    assert_eq!(life.activity(), ["Bramble & Co spending -4.00", "Bramble & Co spending -5.00"]);
}

#[test]
fn a_correction_is_offered_to_the_rows_like_it_and_taught() {
    let life = Life::on_a_tuesday();
    life.book("", &table(ROWS));
    let id = life.run("find", json!({ "filter": "kind:money", "rising": true }))[0]["id"].take();
    life.edit(&id, "category=Treats");
    assert_eq!(
        lines(&json!([life.run("rows_like", json!({ "id": id }))]), "payee count"),
        ["Bramble & Co 1"]
    );
    life.run("correct_rows_like", json!({ "id": id, "apply": true, "teach": true }));
    life.book("", &table("2026-03-08,SQ *BRAMBLE & CO 1188,-6.00"));
    assert_eq!(
        life.sql("SELECT amount_minor FROM transactions WHERE category = 'Treats' ORDER BY 1"),
        ["400", "500", "600"]
    );
}

#[test]
fn an_earlier_import_is_undone_as_a_whole_and_frees_what_it_joined() {
    let mut life = Life::on_a_tuesday();
    life.say("paid 30 for fuel on 3 March");
    let typed = life.activity();
    let batch = life.book("Current", &table(ROWS));
    let corrected = life.find("kind:money")[0]["id"].take();
    life.edit(&corrected, "title=Cake");
    life.at("2026-03-11 09:00");
    life.book("Visa", &table("2026-03-09,MOORLINE RAIL,-2.80"));
    assert_eq!(lines(&life.look("imports"), "account accepted"), ["Visa 1", "Current 3"]);

    let undone = life.run("undo", json!({ "id": batch["id"] }));
    assert!(undone["spared"].to_string().contains("Cake"), "{undone}");
    life.run("undo", json!({ "id": batch["id"], "even_changed": true }));
    assert_eq!(life.activity(), [typed[0].as_str(), "Moorline Rail spending -2.80"]);
    life.book("Current", &table(ROWS));
    assert_eq!((life.spent(), life.problems()), ("41.80".into(), json!([])));
}
