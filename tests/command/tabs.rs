//! Bills and tabs by the commands that scripts know, and against hledger.

use serde_json::{Value, json};

use crate::support::Home;

fn trip() -> Home {
    let home = Home::new();
    for fields in [
        &["bill", "title=dinner", "amount=€150", "shares=me, Ana, Ben, Chloe and Dev"][..],
        &["bill", "title=car; (hire)", "amount=€200", "paid=Ana", "shares=everyone except Dev"],
        &["bill", "title=flights", "amount=£300", "paid=Ben 100, me", "shares=me 2x, Ana, Ben, Chloe"],
        &["bill", "title=car back", "amount=-€20", "paid=Ana", "shares=me, Ana"],
        &["obligation", "from=Dev", "to=Ana", "amount=€25"],
        &["repayment", "from=Dev", "to=Ana", "amount=€40"],
    ] {
        assert_eq!(home.json(&[&["add"], fields, &["thread=Lisbon"]].concat())["kind"], fields[0]);
    }
    home
}

fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |row: &Value| keys.iter().filter_map(|key| row[key].as_str()).collect::<Vec<_>>().join(" ");
    list.as_array().expect("a list").iter().map(row).collect()
}

#[test]
fn a_tab_has_the_keys_that_scripts_read() {
    let home = trip();
    let (tab, bills) = (home.json(&["tab", "Lisbon"]), home.json(&["list", "bills"]));
    assert_eq!(
        rows(&tab["nets"], &["person", "amount", "currency"]),
        [
            "me 80.00 EUR",
            "me 80.00 GBP",
            "Ana 95.00 EUR",
            "Ana -60.00 GBP",
            "Ben -80.00 EUR",
            "Ben 40.00 GBP",
            "Chloe -80.00 EUR",
            "Chloe -60.00 GBP",
            "Dev -15.00 EUR"
        ]
    );
    assert_eq!(
        rows(&tab["plan"], &["from", "to", "amount", "currency"])[..2],
        ["Ben me 80.00 EUR", "Chloe Ana 80.00 EUR"]
    );
    let flights = bills
        .as_array()
        .and_then(|all| all.iter().find(|bill| bill["title"] == "flights"))
        .expect("the bill");
    assert_eq!(flights["paid"], json!({ "Ben": "100.00", "me": "200.00" }));
    assert_eq!(
        flights["shares"],
        json!({ "me": "120.00", "Ana": "60.00", "Ben": "60.00", "Chloe": "60.00" })
    );
    assert_eq!(home.json(&["tab", "Lisbon", "--paid", "ben", "me"])["step"], "Ben paid you €80.00");
}

#[test]
fn hledger_agrees_with_each_net_and_balance_of_mine() {
    let home = trip();
    home.json(&["settle", "Chloe", "--forgive", "--currency", "GBP"]);
    let journal = home.dir.path().join("all.journal");
    home.json(&["export", "--format", "hledger", "--out", journal.to_str().expect("a path")]);
    let sums = |query: &[&str]| {
        let output = home
            .program("hledger")
            .arg("-f")
            .arg(&journal)
            .args(["balance", "-N", "-O", "csv", "--layout=bare"])
            .args(query)
            .output()
            .expect("hledger");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout)
            .lines()
            .skip(1)
            .map(|line| line.replace('"', "").replace("people:", "").replace(',', " "))
            .collect::<Vec<_>>()
    };
    assert_eq!(sums(&["people"]), rows(&home.json(&["balances"]), &["person", "currency", "amount"]));
    let tab = home.json(&["tab", "Lisbon"]);
    let mine = rows(&tab["nets"], &["person", "currency", "amount"])
        .into_iter()
        .filter_map(|net| Some(format!("people {}", net.strip_prefix("me ")?)));
    assert_eq!(sums(&["people", "--depth=1"]), mine.collect::<Vec<_>>());
    let spent = rows(&tab["costs"], &["currency", "mine"]).into_iter().map(|cost| format!("expenses {cost}"));
    assert_eq!(sums(&["expenses", "--depth=1"]), spent.collect::<Vec<_>>());
}
