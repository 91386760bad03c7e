use crate::reads_as;

#[test]
fn a_compound_noun_and_a_price_is_an_expense() {
    reads_as(&[
        ("coffee table 80", "transaction out 80.00 03-10"),
        ("phone case 15", "transaction out 15.00 03-10"),
        ("phone repair $80", "transaction out 80.00 03-10"),
        ("hand soap 3.50", "transaction out 3.50 03-10"),
        ("file folders 8", "transaction out 8.00 03-10"),
        ("tune up 85", "transaction out 85.00 03-10"),
        ("b&q 47", "transaction out 47.00 03-10"),
        ("delivery fee 5", "transaction out 5.00 03-10"),
        ("phone mum 5pm", "action “phone mum” Mum 03-10 17:00"),
        ("phone repair tomorrow", "action “phone repair” 03-11"),
        ("pay rent 900", "action “pay rent 900” 900.00"),
        ("book table 4", "action “book table 4”"),
    ]);
}

#[test]
fn words_that_could_be_goods_or_a_task_are_asked_about() {
    reads_as(&[
        ("book flights 300", "action “book flights 300” ?kind"),
        ("book stand 8", "action “book stand 8” ?kind"),
        ("ring box $8", "action “ring box $8” 8.00 ?kind"),
        ("phone lanyard 1200", "action “phone lanyard 1200” ?kind"),
        ("take out 27", "action “take out 27” ?kind"),
        ("start up fee 40", "action “start up fee 40” 40.00 ?kind"),
        ("oak table 80", "transaction out 80.00 03-10 ?kind"),
    ]);
}

#[test]
fn an_hour_or_the_number_of_a_place_is_no_sure_price() {
    reads_as(&[
        ("dinner tonight 7", "action “dinner” 03-10 19:00"),
        ("drinks 6 tonight", "action “drinks” 03-10 18:00"),
        ("dinner tonight 45", "transaction out 45.00 03-10"),
        ("movie tonight 8", "action “movie” 03-10 20:00"),
        ("pub 7.30 tonight", "action “pub” 03-10 19:30"),
        ("cinema tomorrow 8", "action “cinema” 03-11 20:00"),
        ("beer for tonight 9", "transaction out 9.00 03-10"),
        ("uber home from the pub tonight 11", "transaction out 11.00 03-10"),
        ("cinema tonight 24", "transaction out 24.00 03-10"),
        ("takeaway tonight 11.99", "transaction out 11.99 03-10"),
        ("school run 8.30", "transaction out 8.30 03-10 ?kind"),
        ("pick up kids 3", "action “pick up kids 3” ?kind"),
        ("locker 42", "note"),
    ]);
}

#[test]
fn a_payment_still_to_make_keeps_its_amount() {
    reads_as(&[
        ("pay sitter 60 tonight", "action “pay sitter 60” 60.00 03-10"),
        ("pay gas 80 online", "action “pay gas 80 online” 80.00"),
        ("transfer 500 rent", "action “transfer 500 rent” 500.00"),
        ("gas bill 60 unpaid", "action “gas bill 60 unpaid” 60.00"),
        ("pay 2025 property tax", "action “pay 2025 property tax”"),
    ]);
}

#[test]
fn a_correction_of_no_known_record_and_foreign_income_are_no_sure_expense() {
    reads_as(&[
        ("gas was actually 96", "transaction out 96.00 03-10 ?kind"),
        ("gas actually was 96", "transaction out 96.00 03-10 ?kind"),
        ("gas was 96 not 69", "transaction out 96.00 03-10 ?kind"),
        ("gas was 96", "transaction out 96.00 03-10"),
        ("recibí 50 euros", "note"),
        ("salaire 2000€", "note"),
        ("Gehalt 2100", "note"),
    ]);
}
