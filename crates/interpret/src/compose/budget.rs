//! A limit on spending.

use chrono::Datelike;
use qilife_domain::{Edit, Field, Item, ItemKind, Money, first_of_month, same_name};

use super::evidence::{CLEAR, Explain, STATED, amounts, choice};
use super::{Part, filing};
use crate::ledger::key_words;
use crate::mention::when::Lean;
use crate::tagger::Role;
use crate::token::Token;
use crate::vocabulary::CATEGORIES;

pub fn budget(part: &Part) -> Item {
    let (scene, span, ledger) = (part.scene, part.span(), part.scene.context.ledger);
    let typed = part.purpose().unwrap_or_default();
    let words = key_words(&typed);
    let mut item = Item { span: Some(span), ..Item::new(ItemKind::Budget, &typed) };
    item.explain(Field::Kind, span, CLEAR, "It sets a limit on spending.");
    item.explain(Field::Title, span, CLEAR, "What the limit is for, in your words.");
    part.total(None).inspect(|total| total.apply(&mut item));

    filing::file_in_thread(&mut item, part);
    let has_period = |periods: &[&str]| {
        scene
            .words(&part.reach)
            .iter()
            .any(|word: &Token| periods.iter().any(|period| word.word.starts_with(period)))
    };
    let mut known = ledger.budgeted.records().map(String::as_str).chain(CATEGORIES.iter().copied());
    let category =
        known.find(|name| same_name(name, &typed) || (!words.is_empty() && key_words(name) == words));
    if item.thread.is_some() && !has_period(&["month"]) {
        item.title = item.thread.clone().unwrap_or_default();
        return item;
    }
    item.thread = None;
    item.evidence.remove(&Field::Thread);
    if typed.is_empty() {
        item.title = scene.typed(&part.tokens).to_owned();
        let choices = CATEGORIES.iter().take(4).map(|&name| {
            choice(
                name,
                [Edit::Kind(ItemKind::Budget), Edit::Category(Some(name.into())), Edit::Title(name.into())],
            )
        });
        item.doubt(
            Field::Kind,
            span,
            "A budget is for one category or thread, and none is named.",
            "What is this budget for?",
        )
        .choices = choices.chain([super::evidence::as_note()]).collect();
        return item;
    }
    let mut letters = typed.chars();
    item.title = category.map_or_else(
        || letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        str::to_owned,
    );
    item.category = Some(item.title.clone());
    let reason = match category {
        Some(name) => format!("It counts what is filed under {name}."),
        None => format!("{} is a new category. Expenses that name it will be filed there.", item.title),
    };
    item.explain(Field::Category, span, STATED, reason);

    let from = part.dating(&[Role::Due, Role::Start, Role::On]).filter(|dating| !dating.when.repeats());
    let from = from.and_then(|dating| dating.place(Lean::Ahead, scene).date).map(first_of_month);
    if let Some(month) =
        from.filter(|month| month.month() != scene.context.now.month() && *month > scene.context.now.date())
    {
        item.date = Some(month);
        item.explain(Field::Date, span, CLEAR, format!("It holds from {}.", month.format("%B %Y")));
    }
    let in_a_year = [
        ("week", 52),
        ("wk", 52),
        ("biweek", 26),
        ("fortnight", 26),
        ("day", 365),
        ("daily", 365),
        ("year", 1),
        ("annual", 1),
        ("quarter", 4),
    ];
    let other_period = in_a_year.into_iter().find(|(period, _)| {
        has_period(&[period]) && !has_period(&["month"]) && !typed.to_lowercase().contains(period)
    });
    if let Some(((_, times), money)) = other_period.zip(item.money) {
        let monthly = Money::clamped(i128::from(money.minor()) * times / 12, money.currency());
        item.money = Some(monthly);
        item.doubt(
            Field::Amount,
            span,
            "A budget is for a month, and this is for another period.",
            "How much for a month?",
        )
        .choices = amounts([monthly, money]);
    } else if part.has_word(&["by", "months", "pa", "more", "less", "extra"])
        && !part.has_word(&["than"])
        && item.is_complete()
    {
        let reason = "It may be for another period, or a change to the limit.";
        item.doubt(Field::Amount, span, reason, "How much for a month?").choices = amounts(item.money);
    }
    item
}
