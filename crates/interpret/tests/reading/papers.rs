use qilife_domain::{Attachment, FileText, Known, TextRow};
use qilife_interpret::{interpret, with_files};

use crate::{check, summary, with_context};

const RECEIPT: &str =
    "Oak Street Deli|03/08/2026 12:41|Soup\t6.50|Bread\t3.50|Subtotal\t10.00|Tax 8%\t0.80|Total\t$10.80";

/// A `|` parts the paper's rows.
fn read(locale: &str, words: Option<&str>, paper: &str) -> qilife_domain::Reading {
    let rows = paper.split('|').map(|text| TextRow { text: text.into(), ..TextRow::default() }).collect();
    let file =
        Attachment { name: "a.jpg".into(), size: 1, sha256: String::new(), read: Some(FileText::Rows(rows)) };
    with_context(locale, Known::default(), |context| {
        with_files(words.unwrap_or("a.jpg"), words.map(|words| interpret(words, context)), &[file], context)
    })
}

#[test]
fn a_total_is_sure_only_when_the_papers_own_figures_prove_it() {
    let rows = [
        (RECEIPT, "transaction out 10.80 03-08"),
        ("Deli|March 8,\t2026|Total\t7.10|Visa\t7.10", "transaction out 7.10 03-08"),
        ("Deli|03/08/2026|Total\t7.10|Cash\t20.00|Change\t12.90", "transaction out 7.10 03-08"),
        (
            "Deli|03/08/2026|Totai\t7.12|Rounding\t-0.02|Cash\t20.00|Cuange\t12.90",
            "transaction out 7.10 03-08",
        ),
        (
            "Deli|03/08/2026|Subtotal\t40.00|Total\t40.00|Visa\t40.00|Tip\t8.00|Total\t48.00",
            "transaction out 48.00 03-08",
        ),
        (
            "Deli|03/08/2026|Total incl. VAT\t12.00|Card\t12.00|VAT summary|Total\t10.00\t2.00",
            "transaction out 12.00 03-08",
        ),
        ("Deli|03/08/2026|Total\t7.70|Cash\t20.00|Change\t12.90", "transaction out 7.70 03-08 ?amount"),
        ("Deli|03/08/2026|Soup\t6.50|Total\t9.50", "transaction out 9.50 03-08 ?amount"),
        ("Deli|Soup\t6.50|Total\t6.50", "transaction out 6.50 03-10 ?date"),
        ("Bäckerei|08.03.2026|Summe EUR\t1.204,50|Karte\t1.204,50", "transaction out 1204.50 03-08"),
        (
            "Bay Water|Invoice|Due date: April 2, 2026|Water\t80.00|Amount due\t$80.00",
            "action “Pay Bay Water” 80.00 04-02",
        ),
        ("Bay Water|Invoice|March 2, 2026|Water\t80.00|Total\t$80.00", "transaction out 80.00 03-02 ?kind"),
        ("Deli|03/08/2026|Total\t-$35.00|Card\t-$35.00", "transaction in refund 35.00 03-08 ?direction"),
        ("Deli|03/08/2026|Soup\t6.50|Total\t6.50|No refund without a receipt", "transaction out 6.50 03-08"),
        (
            "Deli|03/08/2026|Soup\t58.86|Total\t58.86|Tip\t11.14|Amount charged\t70.00",
            "transaction out 70.00 03-08",
        ),
        ("Deli|03/08/2026|Total\t50.00|Cash\t20.00|Visa\t30.00", "transaction out 50.00 03-08"),
        (
            "Deli|03/08/2026|Soup\t13.50|Total\t13.50|Card\t13.50|Declined",
            "transaction out 13.50 03-08 ?kind",
        ),
        (
            "Chemist|DOB 03/14/1985|Born: 06/21/2016|03/08/2026|Total\t9.00|Cash\t9.00",
            "transaction out 9.00 03-08",
        ),
        (
            "Chemist|03/08/2026|Pills\t99.00|Total\t99.00|Insurance paid\t89.00|Copay\t10.00",
            "transaction out 99.00 03-08 ?amount",
        ),
        (
            "Roofer|Due: 04/02/2026|Roof\t1,200.00|Total\t$1,200.00|Less deposit\t-$500.00|Balance\t$700.00",
            "action “Pay Roofer” 1200.00 04-02 ?amount",
        ),
        ("Diner|03/08/2026|Soup\t10.00|HST\t1.30|Total\t$11.30", "transaction out 11.30 03-08 ?amount"),
        ("Deli|03/08/2026|Total\t45.00|Card\t45.00|Gratuity\t4.50", "transaction out 45.00 03-08 ?amount"),
        ("Deli|03/08/2026|Total\t45.00|Card\t45.00|Return by 04/08/2026", "transaction out 45.00 03-08"),
        ("a cat on a wall", "note ?kind"),
    ];
    check(&rows, |paper| summary(&read("en-US", None, paper)));
    check(&[(RECEIPT, "transaction out 10.80 03-08 ?amount")], |paper| summary(&read("de-DE", None, paper)));
}

#[test]
fn typed_words_win_over_the_paper() {
    let rows = [
        ("split with Ana", "bill 10.80 by me for me 5.4, Ana 5.4 03-08"),
        ("lunch 12", "transaction out 12.00 03-08"),
        ("tip 5", "transaction out 10.80 03-08 ?amount"),
        ("yesterday", "transaction out 10.80 03-09"),
        ("claim it back on friday", "transaction out 10.80 03-08 | action “claim it back” 03-13"),
    ];
    check(&rows, |words| summary(&read("en-US", Some(words), RECEIPT)));
    assert_eq!(read("en-US", Some("split with Ana"), RECEIPT).items[0].title, "Oak Street Deli");
}

#[test]
fn words_about_an_unread_paper_are_no_sure_note() {
    let words = "it was cheaper than I thought";
    let beside = |name: &str, read| {
        let file = Attachment { name: name.into(), size: 1, sha256: String::new(), read };
        summary(&with_context("en-US", Known::default(), |context| {
            with_files(words, Some(interpret(words, context)), &[file], context)
        }))
    };
    assert_eq!(beside("a.jpg", None), "note ?kind");
    assert_eq!(beside("a.pdf", Some(FileText::Failed("it is damaged".into()))), "note ?kind");
    assert_eq!(beside("a.jpg", Some(FileText::Rows(Vec::new()))), "note");
    assert_eq!(beside("a.zip", None), "note");
}

#[test]
fn a_receipts_lines_are_those_that_add_up_to_its_total() {
    for (paper, wanted) in [
        (RECEIPT, "Soup 6.50, Bread 3.50"),
        (
            "Deli|Table 4.12|Soup\t6.50|Birthday card\t3.50|Total\t10.00|Cash\t10.00",
            "Soup 6.50, Birthday card 3.50",
        ),
        ("Deli|Soup\t6.50|Discount\t-1.00|Tea\t2.00|Total\t7.50", "Soup, less 1.00 5.50, Tea 2.00"),
        ("Deli|Soup\t6.50|Tea\t2.00|Discount 10%\t-0.85|Total\t7.65", "Soup 6.50, Tea 2.00, Discount -0.85"),
        (
            "Deli|Soup\t6.50|Tea\t2.00|Promo\t-1.00|Subtotal\t7.50|Tax\t0.50|Total\t8.00",
            "Soup 6.50, Tea 2.00, Promo -1.00",
        ),
        ("Pub|Ale\t8.00|Pie\t9.00|VOID Pie\t-9.00|Total\t8.00", "Ale 8.00, Pie, less 9.00 0.00"),
        ("Shop|Oats\t3.99|Milk\t4.00|Tax\t0.00|Visa\t7.99", "Oats 3.99, Milk 4.00"),
        ("Kedai|Tea\t62.50|05 X RM 12.50|Jam\t7.50|Total\t70.00", "Tea 62.50, Jam 7.50"),
        ("Deli|Soup\t6.50|Tri Tip\t19.00|Subtotal\t25.50|Tax\t2.00|Total\t27.50", "Soup 6.50, Tri Tip 19.00"),
        (
            "Inn|Room\t200.00|Room Service\t45.00|Service charge\t5.00|Total\t250.00",
            "Room 200.00, Room Service 45.00",
        ),
        (
            "Shop|Oats\t3.99|Regular Price\t5.99|Member Savings\t2.00-|Milk\t4.00|BALANCE\t7.99|Visa\t7.99",
            "Oats 3.99, Milk 4.00",
        ),
        (
            "Shop|Figs\t4.00|Carried forward\t4.00|Brought forward\t4.00|Wine\t15.00|Total\t19.00",
            "Figs 4.00, Wine 15.00",
        ),
        ("Markt|Cola\t2,98 A|2 Stk x 1,49|Brot\t3,00 B|Summe\t5,98|Bar\t5,98", "Cola 2.98, Brot 3.00"),
        (
            "Deli|Soup\t6.50|Food Subtotal\t6.50|Wine\t9.00|Subtotal\t15.50|Total\t15.50",
            "Soup 6.50, Wine 9.00",
        ),
        (
            "Shop|Soap\t2.00|Colgate Total\t4.00|Milk\t1.00|Total\t7.00|Cash\t7.00",
            "Soap 2.00, Colgate Total 4.00, Milk 1.00",
        ),
        (
            "Deli|Lentil soup|2 x 3.25\t6.50|Green tea|1 x 2.00\t2.00|Total\t8.50",
            "Lentil soup 6.50, Green tea 2.00",
        ),
        ("Deli|2 Soup 6.50|Tea $2.00|Service\t1.00|Total\t9.50", "2 Soup 6.50, Tea 2.00"),
    ] {
        let rows =
            Vec::from_iter(paper.split('|').map(|text| TextRow { text: text.into(), ..TextRow::default() }));
        let lines =
            with_context("en-US", Known::default(), |context| qilife_interpret::lines_of(&rows, context));
        let lines = lines.expect("a total");
        let told = Vec::from_iter(lines.all.iter().map(|line| {
            format!(
                "{} {}",
                line.title,
                qilife_domain::Money::signed_decimal(line.minor.into(), lines.total.currency())
            )
        }));
        assert_eq!(told.join(", "), wanted);
        let rest = lines.total.minor() - lines.all.iter().map(|line| line.minor).sum::<i64>();
        assert!(lines.additions.contains(&rest), "{paper}");
    }
}
