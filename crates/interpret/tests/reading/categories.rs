use qilife_domain::ItemKind;

use crate::{check, read};

fn filed(rows: &[(&str, &str)]) {
    check(rows, |text| {
        let sums = read(text).items.into_iter().filter(|item| item.kind != ItemKind::Person);
        sums.map(|item| item.category.unwrap_or("none".into())).collect::<Vec<_>>().join(" | ")
    });
}

#[test]
fn the_head_of_a_noun_phrase_decides() {
    filed(&[
        ("gave 20 to the food bank", "Gifts"),
        ("wrapping paper 6.50", "Gifts"),
        ("tomato plants $9", "Home"),
        ("bought a coffee table for $80", "Home"),
        ("gym shoes $60", "Shopping"),
        ("bought a water pistol for $7", "none"),
        ("coffee run $14", "Eating out"),
        ("water bill $40", "Bills"),
    ]);
}

#[test]
fn a_side_word_decides_only_when_alone() {
    filed(&[
        ("left a $5 tip for the haircut", "Personal care"),
        ("haircut 25 plus 5 tip", "Personal care"),
        ("ticket for the train $12", "Transport"),
        ("paid the vet bill 240", "Family"),
        ("$5 tip", "Eating out"),
    ]);
}

#[test]
fn the_words_of_the_title_decide_before_a_remark() {
    filed(&[("went to the vet, paid $90 because he ate a sock", "Family")]);
}

#[test]
fn only_money_that_comes_in_is_income() {
    filed(&[
        ("sold my laptop for 300", "Income"),
        ("made $60 in tips", "Income"),
        ("paid the nanny's wages $400", "Family"),
        ("$20 refund for the shoes", "Shopping"),
        ("Nina gave me 20 for my birthday", "none"),
    ]);
}
