use qilife_domain::Known;

use crate::{read_against, reads_against};

fn known() -> Known {
    Known { threads: vec!["Lisbon trip".into()], budgeted: vec!["Petrol".into()], ..Known::default() }
}

#[test]
fn a_budget_is_for_a_month_of_a_category() {
    let rows = [
        ("[budget budget {sum 300} a month for {for groceries}]", "budget 300.00 Groceries"),
        ("[budget cap {for taxis} at {sum $200} monthly]", "budget 200.00 Taxis"),
        ("[budget {for coffee} budget {sum 30} a week]", "budget 130.00 Coffee ?amount"),
        ("[budget budget {sum 300} a month]", "budget 300.00 ?kind"),
    ];
    reads_against(known, &rows);
}

#[test]
fn a_budget_that_names_a_thread_is_its_total() {
    let item = read_against(known(), "[budget budget {sum 900} for the {for Lisbon trip}]").items.remove(0);
    assert_eq!((item.thread.as_deref(), item.category), (Some("Lisbon trip"), None));
}

#[test]
fn an_expense_that_names_a_budget_is_filed_under_it() {
    let category = |known| read_against(known, "[spent {for petrol} {sum 40}]").items.remove(0).category;
    assert_eq!(
        [category(known()), category(Known::default())],
        [Some("Petrol".into()), Some("Transport".into())]
    );
}
