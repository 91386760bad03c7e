use serde_json::json;

use crate::support::*;

fn a_life() -> Life {
    let mut life = Life::new();
    life.add("kind=person|title=Noor Haddad");
    life.at("2026-02-20 09:00");
    life.say("gas 30; got paid 900");
    life.at("2026-03-09 09:00");
    life.say("gas 42.50; Noor owes me 12 for lunch; I owe Sam 20; lent Sam my drill");
    life.edit(&life.say("buy milk"), "done=yes");
    life.at("2026-03-10 09:00");
    life.add("kind=thread|title=Flat move");
    for text in [
        "gas €10",
        "paid 60 for dinner, split with Ana",
        "waiting on Noor for the lease",
        "bins out every thursday",
    ] {
        life.say(text);
    }
    life.add("kind=action|title=book the van|date=friday|thread=Flat move");
    life.add("kind=transaction|title=boxes|direction=out|amount=18|thread=Flat move|people=Noor");
    life.run("capture", json!({ "text": "gas 999; Raj owes me 5" }));
    life
}

#[test]
fn answers_are_computed_from_the_ledger_and_list_their_records() {
    let life = a_life();
    for (question, answer, records) in [
        ("who owes me money", "Ana owes you $30.00. Noor Haddad owes you $12.00.", 2),
        ("Who do I owe?", "You owe Sam $20.00.", 1),
        ("how much does noor owe me", "Noor Haddad owes you $12.00.", 1),
        ("who has my drill", "Sam has your drill.", 1),
        ("what am I waiting on", "Still waiting: “waiting on Noor for the lease”.", 1),
        (
            "what did I spend on gas this month",
            "You spent €10.00 and $42.50 on gas this month, in 2 records.",
            2,
        ),
        ("how much did I spend on gas last month?", "You spent $30.00 on gas last month, in 1 record.", 1),
        (
            "what did I spend on eating out in march",
            "You spent $30.00 on eating out in march, in 1 record. Of a shared bill, only your part counts.",
            1,
        ),
        ("what did I spend on the move", "You spent $18.00 on Flat move in all, in 1 record.", 1),
        ("what did I spend yesterday", "You spent $42.50 yesterday, in 1 record.", 1),
        ("what did I spend on gas in 2025", "You spent nothing on gas in 2025.", 0),
        ("what did I spend last month on gas", "You spent $30.00 on gas last month, in 1 record.", 1),
        (
            "how much did I spend on dinner and boxes in the last two months",
            "You spent $48.00 on dinner and boxes in the last two months, in 2 records: $30.00 on dinner and $18.00 on boxes. Of a shared bill, only your part counts.",
            2,
        ),
        (
            "how much did I pay Noor",
            "You lent Noor Haddad $12.00 in all, in 1 record. Expenses that name Noor Haddad come to $18.00 in all, in 1 record. Together that is $30.00.",
            2,
        ),
        ("what did I spend on hats", "You spent nothing on hats. No payment has the word “hats”.", 0),
        ("what did I borrow", "You have no borrowed things.", 0),
        (
            "how much did I earn in the last 30 days",
            "You earned $900.00 in the last 30 days, in 1 record.",
            1,
        ),
        (
            "what’s open with Noor",
            "Noor Haddad owes you $12.00. To do with Noor Haddad: “waiting on Noor for the lease”.",
            2,
        ),
        ("what happened yesterday", "Your ledger has 1 action done, 1 payment and 3 debts yesterday.", 5),
        ("what's next on the move", "Next on Flat move: “book the van”, due Mar 13.", 1),
        ("what's due this week", "Due this week: “bins out” and “book the van”.", 2),
        ("whats due next week", "Due next week: “bins out”.", 1),
        ("what is overdue", "Nothing is overdue.", 0),
    ] {
        let reply = life.run("ask", json!({ "question": question }));
        assert_eq!(
            (reply["answer"].as_str(), lines(&reply["records"], "id").len()),
            (Some(answer), records),
            "{question}"
        );
    }
}

#[test]
fn anything_else_is_searched_for_and_says_so() {
    let life = a_life();
    for (question, found) in [
        ("where did the boxes go?", 1),
        ("what's open with Zed", 0),
        ("what did I spend on zorbs", 0),
        ("what did I spend on zorbs before march", 0),
        ("what did I spend with Zed", 0),
        ("how much did Ana spend", 0),
        ("what did i spend in the last -2147483648 days", 0),
        ("", 0),
        ("what is due in 99999999999 years", 0),
    ] {
        let reply = life.run("ask", json!({ "question": question }));
        assert_eq!(
            (&reply["understood"], lines(&reply["records"], "id").len()),
            (&json!(false), found),
            "{question}"
        );
        assert!(reply["answer"].as_str().unwrap().contains("search"));
    }
}

#[test]
fn a_bill_is_searched_for_though_its_name_is_also_a_verb() {
    let life = Life::on_a_tuesday();
    life.say("pay rent on the 1st");
    let reply = life.run("ask", json!({ "question": "when is rent due" }));
    assert_eq!(lines(&reply["records"], "title"), ["pay rent"]);
}

#[test]
fn ranges_lists_of_periods_and_payments_are_counted_as_asked() {
    let mut life = Life::new();
    life.at("2026-12-30 09:00");
    for (title, amount, date) in [
        ("gas", 10, "2025-05-01"),
        ("gas", 20, "2026-11-03"),
        ("gas", 40, "2026-12-03"),
        ("gastropub", 80, "2026-12-04"),
    ] {
        life.add(&format!("kind=transaction|direction=out|title={title}|amount={amount}|date={date}"));
    }
    life.add("kind=obligation|direction=i_owe|title=tickets|people=Sam|amount=100");
    life.add("kind=repayment|direction=out|title=paid back|people=Sam|amount=35");
    let ask = |question: &str| life.run("ask", json!({ "question": question }));
    for (question, start) in [
        ("how much did I spend on gas between november and december", "You spent $60.00 on gas"),
        (
            "what did I spend on gas in 2025 and 2026",
            "You spent $70.00 on gas in 2025 and 2026, in 3 records: $10.00 in 2025 and $60.00 in 2026.",
        ),
        ("how much did I spend in december except gas", "You spent $80.00 in december, except gas"),
        ("did I spend more on gas this month than last", "On gas, you spent $40.00 this month and $20.00"),
        ("how much did I pay Sam", "You paid Sam back $35.00"),
        ("how much did I spend on rent", "You spent nothing on rent."),
        ("when did I last buy gas", "The last time was Dec 3"),
        ("how much did I spend on gas on weekends", "“weekends” was not understood"),
        ("how much did I spend on premium gas", "“premium” was not understood"),
        ("how much on gas in may and gastropub in december", "“and” was not understood"),
    ] {
        let answer = lines(&json!([ask(question)]), "answer").concat();
        assert!(answer.starts_with(start), "{question}: {answer}");
    }
    let reply = ask("how much on gas since november");
    assert_eq!(lines(&reply["chips"], "label"), ["Spending", "“gas”", "Nov 1 to Dec 30"]);
    assert_eq!(
        life.run("find_totals", json!({ "filter": reply["filter"] }))["totals"][0]["amount"],
        "-60.00"
    );
}

/// Whether `answer` has an amount, a count, a day or a word, as `measure/questions` writes them.
fn says(answer: &str, wanted: &str) -> bool {
    let words = |text: &str| {
        let all = text.split(|letter: char| !letter.is_alphanumeric() && !".,".contains(letter));
        all.map(|word| format!(" {} ", word.replace(',', "").trim_end_matches('.').to_lowercase()))
            .collect::<String>()
    };
    let day = wanted
        .parse::<chrono::NaiveDate>()
        .map(|day| day.format(if wanted.starts_with("2026") { "%b %-d" } else { "%b %-d, %Y" }).to_string());
    let ways = if wanted == "nothing" {
        vec!["nothing", "nobody", "no", "none", "0.00"]
    } else {
        vec![day.as_deref().unwrap_or(wanted)]
    };
    ways.iter().any(|way| words(answer).contains(&words(way)))
}

#[test]
fn everyday_questions_are_mostly_answered_and_never_wrongly() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../measure/questions");
    let read = |name: String| std::fs::read_to_string(folder.join(name)).unwrap();
    for set in 1..=4 {
        let mut life = Life::new();
        life.at("2026-12-10 12:00");
        read(format!("ledger-{set}.txt")).lines().for_each(|record| drop(life.add(record)));
        let (questions, mut unanswered) = (read(format!("questions-{set}.jsonl")), 0);
        for line in questions.lines() {
            let row: serde_json::Value = serde_json::from_str(line).unwrap();
            let reply = life.run("ask", json!({ "question": row["question"] }));
            let (answer, wanted) = (reply["answer"].as_str().unwrap(), row["has"].as_array().unwrap());
            if reply["understood"] == true {
                assert!(wanted.iter().all(|own| says(answer, own.as_str().unwrap())), "{line}\n{answer}");
            } else {
                unanswered += 1;
            }
        }
        assert!(unanswered * 100 <= questions.lines().count() * 15, "set {set}: {unanswered} not answered");
    }
}
