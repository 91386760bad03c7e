//! The item that a receipt or an invoice stands for.

use chrono::NaiveDate;
use qilife_domain::{Currency, Direction, Edit, Field, Item, ItemKind, Money, Nature, TextRow, excerpt};

use super::ask;
use super::figures::{self, Label};
use super::heading::{self, Day};
use super::total::total;
use super::words::{Word, Words};
use crate::compose::evidence::{CLEAR, Explain, LIKELY, amounts, as_note, choice, day};
use crate::{Context, category_of_purchase};

/// A receipt is mostly captured within this many days, which settles whether `03/04` is in March or in April.
const RECENT: i64 = 45;

/// Nothing when it states no total.
pub fn of_paper(rows: &[TextRow], context: &Context) -> Option<Item> {
    let figures = figures::figures(rows, context);
    let total = total(&figures)?;
    let own_rows =
        || figures.iter().filter(|own| own.hundredths == total.hundredths && own.label == Label::Total);
    let stated =
        own_rows().find_map(|own| own.currency).or_else(|| figures::currency(rows, &figures, context));
    let currency = stated.unwrap_or(context.currency);
    let money = |hundredths| in_currency(hundredths, currency);
    let (words, shop) = (Words::of(&super::text(rows)), heading::shop(rows));
    let is_month_first = currency == Currency::USD && (stated.is_some() || !context.locale.day_first());
    let days = heading::days(rows, is_month_first);
    let (due, issued): (Vec<_>, Vec<_>) = days.iter().partition(|own| own.label.has(Word::Due));
    let states = |word| rows.iter().any(|row| Words::of(&row.text).states(word));
    // A shop's terms for returns are printed last.
    let above_footer = &rows[..rows.len().min(figures.last().map_or(0, |last| last.row) + 2)];
    let is_refund = figures.iter().any(|own| own.is_negative && own.label == Label::Total)
        || above_footer.iter().any(|row| Words::of(&row.text).states(Word::Refund));
    let is_paid = total.is_paid || states(Word::Settled);
    let is_unpaid = !is_refund && !total.is_paid && states(Word::Due) && (!is_paid || !due.is_empty());

    let name = shop.clone().unwrap_or(if is_unpaid { "the invoice" } else { "Receipt" }.into());
    let mut item = match is_unpaid {
        true => Item::new(ItemKind::Action, format!("Pay {name}")),
        false => Item { direction: Some(Direction::Out), ..Item::new(ItemKind::Transaction, &name) },
    };
    item.money = Some(money(total.hundredths)?);
    item.explain(Field::Title, None, LIKELY, "The name at the top of the paper.");
    item.explain(
        Field::Kind,
        None,
        CLEAR,
        if is_unpaid { "It is an invoice that is still to pay." } else { "It is a receipt." },
    );
    item.explain(Field::Amount, None, CLEAR, total.reason);
    if !total.is_proven {
        let offered = [total.hundredths].into_iter().chain(total.others).take(4).filter_map(money);
        ask(&mut item, Field::Amount, total.reason, "What is the total?").choices = amounts(offered);
    }
    let is_abroad = context.currency != currency || words.has(Word::ForeignTax);
    if stated == Some(Currency::USD)
        && is_abroad
        && total.is_proven
        && !["USD", "US$"].iter().any(|mark| super::text(rows).contains(mark))
    {
        let mut all = vec![context.currency, Currency::CAD, Currency::AUD, Currency::MXN];
        all.retain(|&own| own != currency);
        let offered =
            [currency].into_iter().chain(all).take(4).filter_map(|own| in_currency(total.hundredths, own));
        ask(&mut item, Field::Amount, "Many currencies are written with $.", "Which currency is it in?")
            .choices = amounts(offered);
    }
    let doubt_payment = |item: &mut Item| {
        if words.has(Word::NoPayment) {
            let choices = vec![choice("As suggested", [Edit::Kind(item.kind)]), as_note()];
            ask(
                item,
                Field::Kind,
                "It may ask for no payment, or show one that was not made.",
                "What is this?",
            )
            .choices = choices;
        }
    };
    if is_unpaid {
        due.first().inspect(|due| date(&mut item, due, rows, stated.is_some(), context));
        if due.is_empty() || due.iter().any(|other| other.date != due[0].date) {
            let none = choice("No date", [Edit::Date(None)]);
            ask(&mut item, Field::Date, "The paper names no one day for it.", "When is it due?").choices =
                due.iter().take(3).map(|own| offer(own.date)).chain([none]).collect();
        }
        if is_paid {
            ask_if_paid(&mut item, &name, &due);
        }
        doubt_payment(&mut item);
        return Some(item);
    }

    item.explain(Field::Direction, None, CLEAR, "It went from you.");
    item.category = shop.and_then(|shop| category_of_purchase(&shop, context));
    let today = context.now.date();
    let is_past = |own: &&&Day| own.date <= today || own.other.is_some_and(|other| other <= today);
    match issued
        .iter()
        .filter(is_past)
        .min_by_key(|own| (own.label.has(Word::NotToday), (today - own.date).num_days() > RECENT))
    {
        Some(own) => date(&mut item, own, rows, stated.is_some(), context),
        None => {
            item.date = Some(today);
            ask(&mut item, Field::Date, "No day was found on the paper.", "Which day was it?").choices =
                vec![offer(today)];
        }
    }
    if is_refund {
        let back = [Edit::Direction(Direction::In), Edit::Nature(Some(Nature::Refund))];
        (item.direction, item.nature) = (Some(Direction::In), Some(Nature::Refund));
        ask(&mut item, Field::Direction, "The paper may be for a refund.", "Which way did the money go?")
            .choices = vec![
            choice("It was refunded", back),
            choice("I spent it", [Edit::Direction(Direction::Out), Edit::Nature(None)]),
        ];
    } else if !is_paid && (words.has(Word::Invoice) || words.has(Word::Due)) {
        ask_if_paid(&mut item, &name, &due);
    }
    doubt_payment(&mut item);
    Some(item)
}

pub fn ask_if_paid(item: &mut Item, name: &str, due: &[&Day]) {
    let to_pay = [
        Edit::Kind(ItemKind::Action),
        Edit::Title(format!("Pay {name}")),
        Edit::Date(due.first().map(|own| own.date)),
    ];
    let mut paid =
        vec![Edit::Kind(ItemKind::Transaction), Edit::Direction(Direction::Out), Edit::Title(name.into())];
    paid.extend((item.kind == ItemKind::Action).then_some(Edit::Date(None)));
    ask(item, Field::Kind, "The paper does not show that all of it was paid.", "Is it paid?").choices =
        vec![choice("It is paid", paid), choice("It is still to pay", to_pay)];
}

/// A stated currency says how the paper's country writes its days.
fn date(item: &mut Item, own: &Day, rows: &[TextRow], has_currency: bool, context: &Context) {
    let today = context.now.date();
    let is_likely = |date: NaiveDate| match item.kind {
        ItemKind::Action => (date - today).num_days().abs() <= 2 * RECENT,
        _ => (0..=RECENT).contains(&(today - date).num_days()),
    };
    let is_to_come = item.kind != ItemKind::Action && own.date > today;
    let (date, other) = match own.other {
        Some(other) if is_to_come => (other, None),
        Some(other) if !is_likely(own.date) && (is_likely(other) || !has_currency) => (own.date, Some(other)),
        _ => (own.date, None),
    };
    let (row, words) = (&rows[own.row], excerpt(&rows[own.row].text.replace('\t', " ")));
    let is_doubtful = other.is_some() || (row.is_faint && !is_likely(date));
    item.date = Some(date);
    item.explain(Field::Date, None, CLEAR, format!("The paper says “{words}”."));
    if is_doubtful {
        ask(item, Field::Date, format!("“{words}” could be another day."), "Which day is it?").choices =
            [date].into_iter().chain(other).map(offer).collect();
    }
}

fn offer(date: NaiveDate) -> qilife_domain::Choice {
    choice(day(date), [Edit::Date(Some(date))])
}

pub fn in_currency(hundredths: i64, currency: Currency) -> Option<Money> {
    Money::parse(&format!("{}.{:02}", hundredths / 100, hundredths % 100), currency).ok()
}
