//! Importing and restoring in the window.

use std::fs;

use serde_json::json;

use crate::desktop::Desktop;
use crate::support::THREE_THINGS;
use crate::window::Window;

const STATEMENT: &[u8] = b"Kun;Kenelle;Pois;Tulee\n03/06/2026;CAF\xc9 WREN;4,35;\n03/06/2026;PRAIRIE FUEL;41,60;\n03/09/2026;PAYROLL;;1.250,00\nsoon;LATER;1,00;\n";

#[test]
fn an_import_is_previewed_accepted_and_undone() {
    let desktop = Desktop::new();
    desktop.home.json(&[
        "add",
        "transaction",
        "title=fuel",
        "direction=out",
        "amount=41.60",
        "date=2026-03-05",
    ]);
    let file = desktop.home.dir.path().join("statement.csv");
    fs::write(&file, STATEMENT).expect("it is written");
    let window = Window::open(&desktop);
    window.choose_file("#import-chooser", &file.to_string_lossy());
    window.sees("[role=dialog]", "Which encoding");
    window.click(".question-line button");
    window.sees("[role=dialog]", "Say which column is which");
    window.inspect("mapping");
    let assign = |role: u8, column: u8| {
        let select = format!("document.querySelector('.mapper label:nth-child({role}) select')");
        window.eval(&format!(
            "{select}.value = '{column}'; {select}.dispatchEvent(new Event('change', {{ bubbles: true }}))"
        ));
    };
    assign(4, 3);
    window.sees("[role=dialog]", "2 new rows");
    assign(5, 4);
    window.sees("[role=dialog]", "3 new rows · 1 skipped Expense: 2 · $45.95 Income: 1 · $1,250.00");
    window.sees("[role=dialog]", "Line 5: “soon” is not a date");
    window.sees(".previewed", "CAFÉ WREN");
    window.inspect("import-preview");
    window.click("[role=dialog] .primary");

    window.sees(".batch", "Already recorded as “Fuel · $41.60”");
    window.sees(".batch .review-bar", "Accept 2");
    window.inspect("batch");
    window.resize(720, 760);
    window.inspect("narrow-batch");
    assert_eq!(desktop.home.listed("transactions", "amount"), json!(["41.60"]));
    window.press("a");
    window.sees("[role=status]", "Accepted 2 rows");
    assert_eq!(desktop.home.listed("transactions", "amount"), json!(["1250.00", "4.35", "41.60"]));
    window.press("z");
    window.sees(".batch .review-bar", "Accept 2");
    assert_eq!(desktop.home.listed("transactions", "amount"), json!(["41.60"]));

    window.eval(
        "const dataTransfer = new DataTransfer();
         dataTransfer.items.add(new File(['- [ ] Oil the press'], 'list.md'));
         dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }))",
    );
    window.sees("[role=dialog]", "Markdown checklist");
}

#[test]
fn a_damaged_vault_offers_the_newest_good_backup_and_a_restore_is_previewed() {
    let desktop = Desktop::new();
    desktop.home.record(&[THREE_THINGS]);
    desktop.home.json(&["backup"]);
    fs::write(desktop.home.vault().join("qilife.db"), "not a database ".repeat(999)).expect("it is damaged");
    let window = Window::open(&desktop);
    window.sees("main", "The newest good backup is from");
    window.inspect("rescue");
    window.click("main .primary");
    window.counts(".sidebar", 1);
    desktop.home.capture("made after the backup");
    window.sees(".words", "made after the backup");

    window.press("Escape g s bracketleft");
    window.click(".spread .link");
    window.sees("[role=dialog]", "It holds 1 capture and 4 records");
    window.sees("[role=dialog]", "You have now 2 captures");
    window.inspect("restoring");
    window.click("[role=dialog] .primary");
    window.sees("main", "Before a restore");
    assert_eq!(desktop.home.listed("captures", "text"), json!([THREE_THINGS]));
}
