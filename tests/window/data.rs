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
    window.sees("dialog", "Which encoding");
    window.click(".question-line button");
    window.sees("dialog", "Say which column is which");
    window.inspect("mapping");
    let assign = |role: u8, column: u8| {
        let select = format!("document.querySelector('.mapper label:nth-child({role}) select')");
        window.eval(&format!(
            "{select}.value = '{column}'; {select}.dispatchEvent(new Event('change', {{ bubbles: true }}))"
        ));
    };
    assign(4, 3);
    window.sees("dialog", "2 new rows");
    assign(5, 4);
    window.sees("dialog", "3 new rows · 1 skipped Expense: 2 · $45.95 Income: 1 · $1,250.00");
    window.sees("dialog", "Line 5: “soon” is not a date");
    window.sees(".previewed", "CAFÉ WREN");
    window.inspect("import-preview");
    window.click("dialog .primary");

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
}

#[test]
fn a_long_import_shows_its_progress_and_can_be_stopped() {
    let desktop = Desktop::new();
    let file = desktop.home.dir.path().join("long.csv");
    let rows: String = (100..5_100).map(|shop| format!("2026-03-02,SHOP {shop},-{shop}.50\n")).collect();
    fs::write(&file, format!("Date,Description,Amount\n{rows}")).expect("it is written");
    let window = Window::open(&desktop);
    window.choose_file("#import-chooser", &file.to_string_lossy());
    window.sees("dialog", "000 new rows");
    window.click("dialog .primary");
    window.wait_until("return document.querySelector('.work-bar progress')?.value > 0");
    window.eval("document.querySelector('.work-bar button').click()");
    window.sees("[role=status]", "Stopped. Import the file again");
    let staged = desktop.home.json(&["inbox"])[0]["import"]["rows"].as_u64().expect("a count");
    assert!((1..5_000).contains(&staged), "{staged}");

    window.sees(".batch .review-bar", "Accept");
    window.press("shift+j shift+j");
    window.sees(".batch [aria-current=true]", "SHOP 101");
    window.press("l");
    window.counts(".batch [aria-current=true][data-chosen=false]", 1);
    window.point_at(".batch [aria-current=true]");
    desktop.xdotool(&["click", "--repeat", "4", "5"]);
    window.wait_until("return document.querySelector('.batch .review-scroll').scrollTop > 0");
}

#[test]
#[ignore = "needs pcmanfm"]
fn a_file_dragged_from_a_file_manager_is_previewed() {
    let mut desktop = Desktop::new();
    let folder = desktop.home.dir.path().join("exports");
    fs::create_dir(&folder)
        .and_then(|()| fs::write(folder.join("list.md"), "- [ ] Oil the press"))
        .expect("a file");
    let mut manager = desktop.program("pcmanfm");
    manager.arg(&folder);
    desktop.start(manager);
    let window = Window::open(&desktop);
    let find = ["search", "--sync", "--onlyvisible", "--name", "^exports$"];
    desktop.xdotool(
        &[&find[..], &["windowmove", "0", "500", "windowsize", "500", "300", "windowactivate", "--sync"]]
            .concat(),
    );
    desktop.xdotool(&["sleep", "1", "mousemove", "208", "615", "mousedown", "1"]);
    for x in ["230", "280", "600", "900", "910"] {
        desktop.xdotool(&["mousemove", x, "560", "sleep", "0.2"]);
    }
    window.sees(".drop-here", "Drop it");
    desktop.xdotool(&["mouseup", "1"]);
    window.sees("dialog", "Markdown checklist");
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
    window.sees("dialog", "It holds 1 capture and 4 records");
    window.sees("dialog", "You have now 2 captures");
    window.inspect("restoring");
    window.click("dialog .primary");
    window.sees("main", "Before a restore");
    assert_eq!(desktop.home.listed("captures", "text"), json!([THREE_THINGS]));
}
