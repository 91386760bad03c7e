use crate::{check, flat, read_against, reads_against, summary};

/// Each row is what follows `paid 90 for dinner`, and how the bill is then paid and shared.
fn shared(rows: &[(&str, &str)]) {
    check(rows, |words| {
        let line =
            summary(&read_against(flat(), &format!("[bill paid {{sum 90}} for {{for dinner}}, {words}]")));
        line.replace("bill 90.00 by me for ", "").replace(" 03-10", "")
    });
}

#[test]
fn equal_shares() {
    shared(&[
        ("split with {sharer Ana} and {sharer Raj}", "me 30, Ana 30, Raj 30"),
        ("split with {sharer Ana Smith-Jones} and {sharer Art}", "me 30, Ana Smith-Jones 30, Art 30 ?people"),
        ("split {ways 3} ways", "me 30, others 60"),
        ("split with {sharer Ana} and {others 2} others", "me 22.5, Ana 22.5, others 45"),
        ("split with the {sharer flat} except {out Dev}", "me 30, Ana 30, Raj 30"),
        ("split between {sharer Ana} and {sharer Raj}, not {out me}", "Ana 45, Raj 45"),
        ("split {ratio 50/50} with {sharer Ana}", "me 45, Ana 45"),
        ("{share 30} each", "me 30, others 60"),
    ]);
}

#[test]
fn unequal_shares() {
    shared(&[
        ("split {ratio 60/40} with {sharer Ana}", "me 54, Ana 36"),
        ("{sharer Ana} and {sharer me} {ratio 2:1}", "Ana 60, me 30"),
        (
            "{share 50%} {sharer me}, {share 30%} {sharer Ana}, {share 20%} {sharer Raj}",
            "me 45, Ana 27, Raj 18",
        ),
        ("{sharer Ana} {share 70%} {sharer me} {share 30}", "me 27, Ana 63"),
        (
            "{sharer Ana} {share 20} {sharer Raj} {share 35} {share rest} {sharer mine}",
            "me 35, Ana 20, Raj 35",
        ),
        ("{share 21} for {sharer Ana}, {share 19} for {sharer Raj}", "me 50, Ana 21, Raj 19"),
        ("{sharer Ana}, {sharer Raj} {share 25} each", "me 40, Ana 25, Raj 25"),
        ("{sharer Ana}'s share {share 25}, {sharer Raj} {share the same}", "me 40, Ana 25, Raj 25"),
        ("{sharer Ana} {share 20}, {sharer Raj} {share the rest}", "Ana 20, Raj 70"),
        ("{share 3 shares} for {sharer us} and {share 2 shares} for {sharer Ana}", "me 54, Ana 36"),
        ("by nights: {sharer me} {share 4}, {sharer Ana} {share 2}", "me 60, Ana 30"),
        ("{sharer Ana} owes {share a third}", "me 60, Ana 30"),
        (
            "split with {sharer Ana} and {sharer Raj}, {sharer he} pays {share half}",
            "me 22.5, Ana 22.5, Raj 45 ?shares",
        ),
        ("{extra 12} is {sharer mine}, split the rest with {sharer Ana}", "me 51, Ana 39"),
    ]);
}

#[test]
fn shares_that_are_open_or_do_not_add_up_ask() {
    shared(&[
        ("split with the {sharer cousins}", "me 45, others 45 ?shares"),
        ("split {ways 2} ways with {sharer Ana} and {sharer Raj}", "me 30, Ana 30, Raj 30 ?shares"),
        ("split {ratio 50/50} with {sharer Ana} and {sharer Raj}", "me 30, Ana 30, Raj 30 ?shares"),
        (
            "{sharer Ana} {share 50%}, {sharer Raj} {share 40%}, {sharer me} {share 30%}",
            "bill 90.00 Ana+Raj ?shares",
        ),
        (
            "split with the {sharer flat} but for {sharer Dev}",
            "me 22.5, Ana 22.5, Raj 22.5, Dev 22.5 ?shares",
        ),
        ("split with {sharer Ana}, Raj too perhaps", "me 45, Ana 45 ?shares"),
    ]);
}

#[test]
fn whoever_paid() {
    let rows = [
        (
            "[bill {payer Ana} paid {sum 90}, {sharer my} share is {share 20}]",
            "bill 90.00 by Ana for Ana 70, me 20 03-10",
        ),
        (
            "[bill split a {sum 54} {for cab} with {sharer Raj}, {payer he} paid]",
            "bill 54.00 by Raj for Raj 27, me 27 03-10",
        ),
        (
            "[bill {payer I} paid {paid 50} and {payer Ana} {paid 40}, split evenly]",
            "bill 90.00 me 50, Ana 40 for me 45, Ana 45 03-10",
        ),
        (
            "[bill-for {payer Dev} paid {sum 90} for {sharer Ana} and {sharer Raj}]",
            "bill 90.00 by Dev for Ana 45, Raj 45 03-10",
        ),
        (
            "[bill {for dinner} {each 30} per person, split with {sharer Ana}]",
            "bill 60.00 by me for me 30, Ana 30 03-10",
        ),
        (
            "[bill {payer Ana} paid for {for dinner}, {sharer my} share is {share 35}]",
            "obligation i_owe share 35.00 Ana",
        ),
        (
            "[bill {payer Ana} paid {sum 80}, split {ratio 60/40}]",
            "bill 80.00 by Ana for me 48, Ana 32 03-10 ?shares",
        ),
        ("[bill {sum 90}, {payer I} paid {paid 50}, {payer Ana} {paid 30}]", "bill 90.00 Ana 03-10 ?shares"),
    ];
    reads_against(flat, &rows);
}

#[test]
fn between_names_all_who_share_what_someone_else_paid() {
    crate::reads_as(&[
        (
            "[bill {payer Ana} paid {sum 90}, split between {sharer Raj} and {sharer me}]",
            "bill 90.00 by Ana for Raj 45, me 45 03-10",
        ),
        (
            "[bill {payer Ana} paid {sum 90}, split between {sharer Raj} and {sharer Ana}]",
            "bill 90.00 by Ana for Raj 45, Ana 45 03-10",
        ),
    ]);
}
