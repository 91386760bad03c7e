//! The filter language.

use qilife_app::Engine;
use serde_json::{Value, json};

use crate::support::*;

fn a_life() -> Life {
    let life = Life::on_a_tuesday();
    for record in [
        "kind=account|title=Visa",
        "kind=transaction|direction=out|title=new tyres|amount=412.80|date=2026-02-03|people=Noor Haddad|account=Visa",
        "kind=transaction|direction=out|title=tyre levers|amount=4120|date=2026-02-04",
        "kind=transaction|direction=out|title=coffee|amount=4|date=2024-06-01|category=Eating out",
        "kind=transaction|direction=out|title=Café crème|amount=€5|date=2025-12-31|category=Eating out",
        "kind=transaction|direction=out|title=big shop|amount=84|date=2026-03-01|category=Groceries|parts=Home=24",
        "kind=bill|title=dinner|amount=90|shares=me, Noor Haddad, Sam|date=2026-03-02|thread=Lisbon trip",
        "kind=action|title=ring the garage|date=today|labels=phone|priority=high",
        "kind=action|title=bins|date=2026-03-05|rrule=every thursday",
        "kind=action|title=paint|done=yes",
        "kind=note|title=it's 100% \"fine\"; DROP TABLE notes",
    ] {
        life.add(record);
    }
    life
}

#[test]
fn a_filter_finds_what_one_expects() {
    let life = a_life();
    for (filter, titles) in [
        ("412", "new tyres"),
        ("412.80", "new tyres"),
        ("30", "dinner"),
        ("Noor tyres", "new tyres"),
        ("noor kind:money", "dinner, new tyres"),
        ("tyres", "tyre levers, new tyres"),
        ("coffee 2024", "coffee"),
        ("coffee 2025", ""),
        ("cafe", "Café crème"),
        ("\"cof\"", ""),
        ("label:phone due:today", "ring the garage"),
        ("@phone p1", "ring the garage"),
        ("due:this week", "bins, ring the garage"),
        ("is:overdue", "bins"),
        ("kind:action not is:open", "paint"),
        ("category:Groceries in:2026 over:50", "big shop"),
        ("category:Groceries over:70", ""),
        ("category:Home amount:24", "big shop"),
        ("is:open person:Sam", "dinner"),
        ("kind:action is:open until:friday", "bins, ring the garage"),
        ("category:Eating out amount:€1..10", "Café crème"),
        ("in:dec..feb -account:visa kind:expenses", "tyre levers, Café crème"),
        ("kind:money (#lisbon or account:Visa) and under:100", "dinner"),
        ("coffee or dinner before:2026", "coffee"),
        ("category:home,\"x\"", "!"),
        ("category:none kind:spending since:2026-03", "dinner"),
        ("100% \"drop table\" it's", "it's 100% \"fine\"; DROP TABLE notes"),
        ("'); DELETE", "!"),
    ] {
        let found = life.attempt("find", json!({ "filter": filter }));
        assert_eq!(found.map_or("!".into(), |found| lines(&found, "title").join(", ")), titles, "{filter}");
    }
}

#[test]
fn totals_count_the_owners_share_and_only_the_parts_that_fit() {
    let life = a_life();
    for (filter, totals) in [
        ("in:2026-03 kind:money", "2: spending USD -114.00"),
        ("category:Home", "1: spending USD -24.00"),
        ("shop -category:Home", "1: spending USD -60.00"),
        ("category:\"Eating out\"", "2: spending EUR -5.00, spending USD -4.00"),
    ] {
        let sums = life.run("find_totals", json!({ "filter": filter }));
        assert_eq!(
            format!("{}: {}", sums["count"], lines(&sums["totals"], "kind currency amount").join(", ")),
            totals
        );
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    let life = a_life();
    for (filter, word) in [
        ("coffee lable:phone", "lable:phone"),
        ("in:2026 person:Zed over:5", "person:Zed"),
        ("over:lots", "over:lots"),
        ("in:2026-13", "in:2026-13"),
        ("(coffee or", "or"),
        ("(coffee", "("),
        ("coffee)", ")"),
        (&"(".repeat(500), "("),
    ] {
        let mistake = life.run("explain_filter", json!({ "filter": filter }))["mistake"].take();
        assert_eq!(lines(&json!([mistake]), "word"), [word], "{filter}");
        assert!(mistake["message"].as_str().unwrap().contains(word));
    }
}

#[test]
fn a_filter_has_chips_and_its_last_word_is_completed() {
    let life = a_life();
    let explained = |filter: &str| life.run("explain_filter", json!({ "filter": filter }));
    let chips = explained("in:last month category:eating out -(p1 or @phone)")["chips"].take();
    assert_eq!(
        lines(&chips, "label"),
        ["February 2026", "Category: Eating out", "Not (Priority: high or Label: phone)"]
    );
    for (typed, whole) in [
        ("tyres had", "tyres person:\"Noor Haddad\""),
        ("lab", "label:"),
        ("due:tom", "due:tomorrow"),
        ("-@ph", "-label:phone"),
    ] {
        assert_eq!(explained(typed)["completions"][0]["filter"], whole);
    }
}

/// The report has queries of its own, and the filter's pages are read another way than its totals.
#[test]
fn in_a_long_life_the_totals_are_the_reports_and_the_pages_are_the_whole() {
    let dir = tempfile::TempDir::new().unwrap();
    Engine::open(&options(&dir)).unwrap().demo(150, drop).unwrap();
    let life = Life::in_folder(dir);
    life.add("kind=obligation|title=logo|direction=owed_to_me|nature=invoice|people=Acme|amount=500|category=Design");
    life.add("kind=repayment|title=paid|direction=in|people=Acme|amount=200");
    life.add("kind=bill|title=taxi|amount=30|shares=me, Zed");
    life.add("kind=repayment|title=let go|direction=in|nature=forgiven|people=Zed|amount=15");
    let stated = life.sql("SELECT flow || ' ' || currency || ' ' || printf('%.2f', iif(flow = 'spending', -1, 1) * sum(amount_minor) / 100.0) FROM flows GROUP BY flow, currency ORDER BY flow DESC, currency");
    let totals = life.run("find_totals", json!({ "filter": "kind:spending or kind:income" }));
    assert_eq!(lines(&totals["totals"], "kind currency amount"), stated);

    for filter in ["", "kind:money", "s", "person:Ana or coffee", "-category:Groceries over:10", "is:open"] {
        let page = |offset| life.run("find", json!({ "filter": filter, "offset": offset, "limit": 17 }));
        let pages = (0..).step_by(17).map(page).take_while(|page| *page != json!([]));
        let (mut paged, mut whole): (Vec<_>, _) = (
            pages.flat_map(|page: Value| lines(&page, "id signed")).collect(),
            lines(&life.find(filter), "id signed"),
        );
        paged.sort();
        whole.sort();
        assert!(!whole.is_empty() && paged == whole, "{filter}");
    }
}
