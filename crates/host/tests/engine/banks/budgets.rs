//! Budgets, and the categories that they are of.

use serde_json::json;

use crate::support::{Life, lines};

fn spend(life: &Life, rest: &str) {
    life.add(&format!("kind=transaction|title=shop|direction=out|{rest}"));
}

fn budgets(life: &Life, keys: &str) -> Vec<String> {
    lines(&life.look("budgets"), keys)
}

#[test]
fn a_budget_counts_my_share_less_refunds_and_shows_on_the_card() {
    let life = Life::on_a_tuesday();
    life.add("kind=budget|category=Eating out|amount=200");
    life.say("paid 90 for dinner, split with Ana and Raj");
    spend(&life, "amount=25|category=eating out");
    spend(&life, "amount=99|category=Eating out|date=2026-02-28");
    life.add("kind=transaction|title=back|direction=in|nature=refund|amount=5|category=Eating out");
    assert_eq!(budgets(&life, "limit spent left"), ["200.00 50.00 150.00"]);

    let draft = life.draft(&life.capture("paid 20 for lunch"));
    assert_eq!(lines(&draft["items"][0]["budgets"], "name left"), ["Eating out 130.00"]);
    assert!(
        life.run("ask", json!({ "question": "how much is left for eating out?" }))["answer"]
            .to_string()
            .contains("$150.00")
    );
}

#[test]
fn what_is_left_carries_over_and_a_new_limit_leaves_earlier_months_alone() {
    let life = Life::on_a_tuesday();
    life.add("kind=budget|category=Gifts|amount=50|date=2026-01-01|carries=yes");
    life.add("kind=budget|category=Gifts|amount=80|date=2026-03-01|carries=yes");
    spend(&life, "amount=30|category=Gifts|date=2026-01-20");
    assert_eq!(budgets(&life, "limit carried left"), ["80.00 70.00 150.00"]);
    assert_eq!(lines(&life.run("budgets", json!({ "month": "2026-01-01" })), "limit left"), ["50.00 20.00"]);
}

#[test]
fn a_thread_has_a_total_and_repeating_money_is_still_to_come() {
    let life = Life::on_a_tuesday();
    life.add("kind=budget|thread=Kitchen|amount=1000");
    life.add("kind=budget|category=Bills|amount=100");
    spend(&life, "amount=300|thread=Kitchen|date=2025-11-02");
    life.add("kind=action|title=pay phone|direction=out|amount=25|category=Bills|date=2026-03-20|rrule=every month");
    assert_eq!(budgets(&life, "category thread spent to_come"), ["Bills 0.00 25.00", "Kitchen 300.00 0.00"]);
}

#[test]
fn a_divided_purchase_counts_in_each_of_its_categories() {
    let life = Life::on_a_tuesday();
    for category in ["Groceries", "Gifts"] {
        life.add(&format!("kind=budget|category={category}|amount=100"));
    }
    spend(&life, "amount=60|category=Groceries|parts=Gifts 15");
    assert_eq!(
        (budgets(&life, "category spent"), life.spent()),
        (vec!["Gifts 15.00".into(), "Groceries 45.00".into()], "60.00".into())
    );
    let totals = life.run("find_totals", json!({ "filter": "category:Gifts" }));
    assert_eq!(lines(&totals["totals"], "kind amount"), ["spending -15.00"]);
    let id = life.find("kind:money")[0]["id"].take();
    assert_eq!(life.refused("split", json!({ "id": id, "with": "Ana" })), "invalid_value");
}

#[test]
fn categories_are_merged_and_grouped_with_their_budgets_in_one_step_each() {
    let life = Life::on_a_tuesday();
    for (category, amount) in [("Petrol", 10), ("Fuel", 20), ("Road tax", 40)] {
        spend(&life, &format!("amount={amount}|category={category}"));
        life.add(&format!("kind=budget|category={category}|amount=50"));
    }
    let before = life.ledger();
    life.run("rename_category", json!({ "name": "petrol", "to": "Fuel" }));
    assert_eq!(budgets(&life, "category limit spent"), ["Fuel 100.00 30.00", "Road tax 50.00 40.00"]);
    life.look("undo");
    assert_eq!(life.ledger(), before);

    for name in ["Fuel", "Road tax"] {
        life.run("group_category", json!({ "name": name, "group": "Car" }));
    }
    life.add("kind=budget|category=Car|amount=500");
    assert_eq!(budgets(&life, "category spent")[0], "Car 60.00");
    life.refused("group_category", json!({ "name": "Car", "group": "Costs" }));
}
