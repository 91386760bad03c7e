//! Reading a capture together with the receipts, invoices and tickets that it has.

mod figures;
mod heading;
mod item;
mod lines;
mod marks;
mod total;
mod words;

pub use lines::{Line, Lines, lines_of};
pub use marks::{Mark, Printed, marks_of};
use qilife_domain::{
    Attachment, Evidence, Field, FileText, Item, ItemKind, Money, Reading, Span, TextRow, excerpt,
};
use words::{Word, Words};

use crate::compose::evidence::{DOUBTFUL, Explain, STATED, amounts, as_note};
use crate::{Context, interpret};

/// A paper that is no receipt is read as a pasted message would be, as far as this.
const MOST_ROWS_OF_MESSAGE: usize = 40;

/// `typed` is the reading of the capture's `text`, and is unset when that is only the names of its files.
pub fn with_files(text: &str, typed: Option<Reading>, files: &[Attachment], context: &Context) -> Reading {
    let (span, context) = (Some(Span::new(0, text.len())), &Context { literal: &[], ..*context });
    let of_file = |file| Vec::from_iter(items(file, context).into_iter().map(|item| Item { span, ..item }));
    let Some(mut typed) = typed else {
        let own = |file| {
            Some(of_file(file))
                .filter(|items| !items.is_empty())
                .unwrap_or_else(|| vec![Item { span, ..note(file) }])
        };
        return Reading { items: files.iter().flat_map(own).collect(), mentions: Vec::new() };
    };
    // Typed words win over the paper.
    let mut papers: Vec<_> = files.iter().flat_map(of_file).collect();
    let adds_tip = Words::of(text).has(Word::Extra);
    let spent = typed
        .items
        .iter()
        .position(|item| item.money.is_some() && item.kind != ItemKind::Obligation && !adds_tip);
    match (&mut papers[..], spent) {
        ([], _) => {
            // `split with Ana` is no note while the receipt that it speaks of is unread.
            let unread =
                files.iter().find(|file| file.is_document() && !matches!(file.read, Some(FileText::Rows(_))));
            if let (Some(file), [item @ Item { kind: ItemKind::Note, .. }]) = (unread, &mut typed.items[..]) {
                item.evidence
                    .extend(note(file).evidence.into_iter().filter(|(field, _)| *field == Field::Kind));
            }
            return typed;
        }
        ([_, _, ..], Some(_)) => return typed,
        ([paper], Some(at)) => {
            fill_in(&mut typed.items[at], paper, context);
            return typed;
        }
        ([invoice], None) if invoice.kind == ItemKind::Action && invoice.money.is_some() => {
            if let Some(at) = typed
                .items
                .iter()
                .position(|item| item.date.is_some() && Words::of(&item.title).is_only("pay"))
            {
                let said = typed.items.remove(at);
                invoice.date = said.date;
                invoice.evidence.extend(said.evidence.into_iter().filter(|(field, _)| *field == Field::Date));
            } else if Words::of(text).has(Word::Settled) {
                let name = invoice.title.trim_start_matches("Pay ").to_owned();
                item::ask_if_paid(invoice, &name, &[]);
            }
        }
        ([paper], None) if let Some(together) = told_with(text, paper, context) => return together,
        _ => {}
    }
    typed.items.retain(|item| item.kind != ItemKind::Note);
    typed.items.splice(0..0, papers);
    typed
}

fn items(file: &Attachment, context: &Context) -> Vec<Item> {
    let (rows, today) = (file.rows(), context.now.date());
    let paper = item::of_paper(rows, context);
    let is_booking = Words::of(&text(rows)).has(Word::Booking)
        && heading::days(rows, true).iter().any(|own| own.date.max(own.other.unwrap_or(own.date)) >= today);
    if rows.is_empty() || (paper.is_some() && !is_booking) {
        return Vec::from_iter(paper);
    }
    let is_wanted = |item: &Item| match item.kind {
        ItemKind::Action => item.date >= Some(today),
        kind => kind == ItemKind::Transaction && paper.is_none(),
    };
    let told = interpret(&text(&rows[..rows.len().min(MOST_ROWS_OF_MESSAGE)]), context)
        .items
        .into_iter()
        .find(is_wanted);
    let told = told.map(|mut item| {
        item.evidence.values_mut().for_each(|evidence| evidence.span = None);
        if item.kind == ItemKind::Transaction && item.is_complete() {
            let stated = amounts(item.money);
            ask(&mut item, Field::Amount, "Nothing on the paper proves this amount.", "What is the total?")
                .choices = stated;
        }
        item
    });
    told.into_iter().chain(paper).collect()
}

/// Gives a typed payment the paper's day and, where the figure is the same, its currency.
fn fill_in(item: &mut Item, paper: &Item, context: &Context) {
    let Some((typed, printed)) = item.money.zip(paper.money).filter(|_| item.kind == paper.kind) else {
        return;
    };
    if item.evidence.get(&Field::Date).is_none_or(|own| own.span.is_none()) {
        item.date = paper.date;
        item.evidence.extend(paper.evidence.get(&Field::Date).map(|own| (Field::Date, own.clone())));
    }
    if typed.currency() == context.currency && printed.currency() != context.currency {
        let there = Money::parse(&typed.decimal(), printed.currency()).ok();
        if there == Some(printed) {
            item.money = there;
        } else {
            ask(item, Field::Amount, "The paper is in another currency.", "How much was it?").choices =
                amounts([Some(typed), there, Some(printed)].into_iter().flatten());
        }
    }
}

/// Reads `split with Ana` as if the receipt had been typed before it.
fn told_with(text: &str, paper: &Item, context: &Context) -> Option<Reading> {
    let money = paper.money.filter(|_| paper.kind == ItemKind::Transaction)?;
    let opening = format!("shopping {money}, ");
    let mut reading = interpret(&format!("{opening}{text}"), context);
    let own = |span: Span| Some(Span::new(span.start.checked_sub(opening.len())?, span.end - opening.len()));
    reading.mentions.retain_mut(|mention| own(mention.span).map(|span| mention.span = span).is_some());
    for item in &mut reading.items {
        item.span = item.span.and_then(own).or(paper.span);
        item.evidence.values_mut().for_each(|evidence| evidence.span = evidence.span.and_then(own));
    }
    let item = reading.items.first_mut().filter(|item| item.kind.is_money() && item.money.is_some())?;
    let has_own_day = item.evidence.get(&Field::Date).is_some_and(|evidence| evidence.span.is_some());
    let mut taken = vec![Field::Title];
    (item.title, item.category) = (
        paper.title.clone(),
        paper
            .category
            .clone()
            .or(crate::category_of_purchase(text, context))
            .filter(|_| item.kind.has(Field::Category)),
    );
    item.evidence.remove(&Field::Category);
    if !has_own_day && matches!(item.kind, ItemKind::Transaction | ItemKind::Bill) {
        item.date = paper.date;
        taken.push(Field::Date);
    }
    let is_in_doubt = |field| paper.evidence.get(&field).is_some_and(|own| !own.confidence.is_sure());
    taken.extend([Field::Amount, Field::Kind].into_iter().filter(|&field| {
        is_in_doubt(field) || (field == Field::Amount && item.money == paper.money && item.is_complete())
    }));
    item.evidence.extend(paper.evidence.clone().into_iter().filter(|(field, _)| taken.contains(field)));
    Some(reading)
}

/// Never sure while the file might still say more.
fn note(file: &Attachment) -> Item {
    let (mut item, name) = (Item::new(ItemKind::Note, &file.name), excerpt(&file.name));
    item.explain(Field::Title, None, STATED, "The name of the file.");
    let reason = match &file.read {
        None if !file.is_document() => return item,
        None => format!("“{name}” has not been read."),
        Some(FileText::Failed(why)) => format!("“{name}” could not be read: {why}."),
        Some(FileText::Rows(rows)) if rows.is_empty() => format!("No words were found in “{name}”."),
        Some(FileText::Rows(_)) => format!("No total and no booking was found in “{name}”."),
    };
    ask(&mut item, Field::Kind, reason, "What is this?").choices = vec![as_note()];
    item
}

fn ask<'a>(item: &'a mut Item, field: Field, reason: impl Into<String>, question: &str) -> &'a mut Evidence {
    let evidence = item.explain(field, None, DOUBTFUL, reason);
    evidence.question = Some(question.into());
    evidence
}

fn text(rows: &[TextRow]) -> String {
    rows.iter().map(|row| row.text.replace('\t', " ")).collect::<Vec<_>>().join("\n")
}
