use serde_json::json;

use crate::desktop::Desktop;
use crate::window::Window;
use crate::years::{Years, decimal};

/// As the window writes a sum.
fn dollars(cents: i64) -> String {
    let whole = cents / 100;
    let grouped =
        if whole < 1_000 { whole.to_string() } else { format!("{},{:03}", whole / 1_000, whole % 1_000) };
    format!("${grouped}.{:02}", cents % 100)
}

/// Hands the page a file as its chooser would. `choice` is typed into the sheet's first list.
fn import(window: &Window, name: &str, text: &str, choice: &str) {
    window.eval(&format!(
        "const [chooser, chosen] = [document.querySelector('#import-chooser'), new DataTransfer()];
         chosen.items.add(new File([{}], {name:?}));
         chooser.files = chosen.files;
         chooser.dispatchEvent(new Event('change', {{ bubbles: true }}));",
        json!(text)
    ));

    window.counts(".sheet", 1);
    window.wait_until(&format!(
        "const list = [...document.querySelectorAll('.sheet option')].find(({{ text }}) => text === {choice:?})?.parentNode;
         list?.focus();
         return Boolean(list)"
    ));
    window.write(choice);
    window.wait_until(&format!("return document.querySelector('.sheet select')?.value === {choice:?}"));
    window.click(".sheet .primary:not([aria-disabled=true])");
    window.counts(".sheet", 0);
    window.sees(".batch li[data-index='1']", "$");
    window.sees(".batch .review-bar", "Accept");
    window.press("a");
    window.sees("[role=status]", &format!("of “{name}”"));
    window.sees("main", "Nothing is waiting");
}

#[test]
fn two_years_in_overlapping_files_reconcile_to_the_cent() {
    let (desktop, years) = (Desktop::new(), Years::new());
    let home = &desktop.home;
    home.json(&["add", "account", "title=Current"]);
    home.json(&["add", "account", "title=Visa", "type=card"]);
    let type_in = |year: u32| {
        let texts = years.typed.iter().filter(|(month, _)| month / 12 == year);
        home.record(&Vec::from_iter(texts.map(|(_, text)| text.as_str())));
    };
    type_in(0);

    let window = Window::open(&desktop);
    let ([current, card], [later_current, later_card]) = (years.files(0..15), years.files(11..24));
    import(&window, "current-1.csv", &current, "Current");
    import(&window, "card-2.csv", &later_card, "Visa");
    std::fs::write(home.dir.path().join("flat.csv"), &years.flat).expect("a file");
    home.json(&["accept", home.json(&["import", "flat.csv", "--me", "Me"])["id"].as_str().expect("an id")]);
    import(&window, "card-1.csv", &card, "Visa");
    import(&window, "current-2.csv", &later_current, "Current");
    type_in(1);

    window.press("Escape g m");
    window.sees("main", &format!("You are owed {}", dollars(years.raj_owes)));
    window.press("bracketright bracketright d");
    window.counts(".sheet input:focus", 1);
    window.enter("2024-01-01\t2025-12-31");
    window.sees(".totals", &format!("Spent {}", dollars(years.spent)));
    window.inspect("window-two-years");

    window.press("bracketright bracketright");
    window.sees(".bank-verdict", &format!("Matches the bank’s balance of {}", dollars(years.in_current)));
    window.press("j");
    window.sees(".record h2", "Visa");
    window.press("r");
    window.counts(".sheet input:focus", 1);
    window.enter(&decimal(-years.owed_on_card));
    window.sees(".sheet", "Difference $0.00");
    window.inspect("window-reconciled");
    assert!(!home.json(&["flags"]).to_string().contains("duplicate"));
    assert_eq!(home.json(&["check"])["problems"], json!([]));
}
