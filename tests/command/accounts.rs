//! Accounts by the commands that scripts know, and against hledger.

use serde_json::{Value, json};

use crate::support::Home;
use crate::years::{Years, decimal};

fn book(home: &Home, text: &str, args: &[&str]) -> Value {
    std::fs::write(home.dir.path().join("file.csv"), text).expect("a file");
    let import = home.json(&[&["import", "file.csv"], args].concat());
    home.json(&["accept", import["id"].as_str().expect("an id")])
}

#[test]
fn two_years_add_up_as_worked_out_here_in_hledger_and_after_a_restore() {
    let (home, years) = (Home::new(), Years::new());
    book(&home, &years.flat, &["--me", "Me"]);
    for months in [10..24, 0..13] {
        for (text, account) in years.files(months).iter().zip(["Current", "Visa"]) {
            book(&home, text, &["--account", account]);
        }
    }
    home.record(&Vec::from_iter(years.typed.iter().map(|(_, text)| text.as_str())));
    home.json(&["add", "budget", "category=Groceries", "amount=300"]);
    let balances = [years.in_current, -years.owed_on_card].map(decimal);
    let accounts = home.json(&["accounts"]);
    assert_eq!([0, 1].map(|at| accounts[at]["balance"].clone()), balances.clone().map(Value::from));
    assert_eq!(
        home.json(&["report", "--from", "2024-01-01", "--to", "2025-12-31"])["total"],
        decimal(years.spent)
    );
    assert_eq!(home.json(&["balances"])[0]["amount"], decimal(years.raj_owes));
    assert_eq!(
        home.json(&["imports"]).as_array().map(|all| all.iter().all(|own| own["waiting"] == 0)),
        Some(true)
    );

    home.json(&["export", "--format", "hledger", "--out", "all.journal"]);
    let in_hledger = |account| {
        let output = home
            .program("hledger")
            .args(["-f", "all.journal", "balance", "-N", "--depth=1", account])
            .output()
            .expect("hledger");
        String::from_utf8_lossy(&output.stdout).split_whitespace().next().unwrap_or_default().to_owned()
    };
    assert_eq!(["accounts:Current", "accounts:Visa"].map(in_hledger), balances);
    assert_eq!(in_hledger("^expenses"), decimal(years.spent));

    home.json(&["export", "--out", "all.json"]);
    let other = Home::new();
    other.json(&["restore", home.dir.path().join("all.json").to_str().expect("a path")]);
    assert_eq!([other.json(&["accounts"]), other.json(&["budgets"])], [accounts, home.json(&["budgets"])]);
    assert_eq!(other.json(&["check"])["problems"], json!([]));
}
