//! An hledger journal. `people:NAME` holds what each person owes, as `qilife balances` gives it, and
//! `assets:accounts:NAME` what is in each account, as `qilife accounts` does. A card is under `liabilities`.

use std::collections::HashMap;

use chrono::{DateTime, NaiveDate, Utc};
use qilife_domain::tabs::Cancelled;
use qilife_domain::{Body, CategoryPart, Currency, Direction, Item, Money, Nature, Party, RecordId};

use super::{Entry, one_line};

/// For money that is in no account.
const CASH: &str = "assets:cash";
const TRANSFERS: &str = "assets:transfers";

/// One account in one currency.
pub struct Book<'a> {
    pub name: &'a str,
    pub is_card: bool,
    pub currency: Currency,
    /// The balance before anything moved, and the day to give it.
    pub start: (NaiveDate, i128),
    /// Each record, with the day and the amount that the bank has for it.
    pub movements: Vec<(RecordId, NaiveDate, i64)>,
}

/// A posting, in its own currency and perhaps on its own day.
type Line = (Posting, Currency, Option<NaiveDate>);

impl Book<'_> {
    fn account(&self) -> String {
        account(
            if self.is_card { "liabilities:accounts" } else { "assets:accounts" },
            Some(&self.name.into()),
        )
    }
}

/// Moves a record's money from cash to its accounts. `moved` has each of its legs there.
fn in_accounts(
    postings: Vec<Posting>,
    currency: Currency,
    day: NaiveDate,
    moved: &[(&Book<'_>, NaiveDate, i64)],
) -> Vec<Line> {
    let mut lines = Vec::new();
    for (name, minor) in postings {
        let leg = moved.iter().find(|(.., own)| {
            [CASH, TRANSFERS].contains(&name.as_str()) && i128::from(own.signum()) == minor.signum()
        });
        let Some(&(book, booked, paid)) = leg else {
            lines.push(((name, minor), currency, None));
            continue;
        };
        lines.push((
            (book.account(), paid.into()),
            book.currency,
            Some(booked).filter(|&booked| booked != day),
        ));
        if (book.currency, i128::from(paid)) != (currency, minor) {
            lines.extend(
                [(minor, currency), (-i128::from(paid), book.currency)]
                    .map(|(minor, currency)| (("equity:conversion".into(), minor), currency, None)),
            );
        }
    }
    lines
}

fn plain(postings: Vec<Posting>, currency: Currency) -> Vec<Line> {
    postings.into_iter().map(|own| (own, currency, None)).collect()
}

/// An account, and the minor units that it gains.
type Posting = (String, i128);
/// A repayment, the category of a share that it forgave, and how much of that share.
type Forgiven = (RecordId, Option<String>, i64);

pub fn journal(
    entries: &[Entry],
    forgiven: &[Forgiven],
    circles: &[Cancelled],
    books: &[Book<'_>],
) -> String {
    let (mut dated, mut moved) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for book in books {
        let (day, minor) = book.start;
        let postings = vec![(book.account(), minor), ("equity:opening balances".into(), -minor)];
        dated.push((
            day,
            Some(DateTime::<Utc>::MIN_UTC),
            transaction(day, "Opening balance", None, plain(postings, book.currency)),
        ));
        book.movements
            .iter()
            .for_each(|&(record, day, minor)| moved.entry(record).or_default().push((book, day, minor)));
    }
    for entry @ Entry { record, item } in entries {
        let postings = if record.bill().is_some() { of_bill(item) } else { of_one(entry, forgiven) };
        if let Some((postings, money)) = postings.zip(item.money) {
            let lines = in_accounts(
                postings,
                money.currency(),
                record.day(),
                moved.get(&record.id).map_or(&[], Vec::as_slice),
            );
            let text = transaction(record.day(), &item.title, item.thread.as_deref(), lines);
            dated.push((record.day(), Some(record.created_at), text));
        }
    }
    for circle in circles.chunk_by(|a, b| (&a.thread, a.currency) == (&b.thread, b.currency)) {
        let postings =
            circle.iter().map(|own| (account("people", Some(&own.person)), own.minor.into())).collect();
        let Cancelled { thread, day, currency, .. } = &circle[0];
        dated.push((
            *day,
            None,
            transaction(*day, "Debts that went round in a circle", Some(thread), plain(postings, *currency)),
        ));
    }
    dated.sort_by_key(|&(day, at, _)| (day, at.is_none(), at));
    dated.into_iter().fold("decimal-mark .\n".into(), |all, (.., text)| all + &text)
}

fn transaction(day: NaiveDate, title: &str, thread: Option<&str>, mut postings: Vec<Line>) -> String {
    postings.retain(|&((_, minor), ..)| minor != 0);
    if postings.is_empty() {
        return String::new();
    }
    // A semicolon would start a comment, and these at the start a status or a code.
    let title = one_line(title).replace(';', ",");
    let title = if title.starts_with(['*', '!', '(']) { format!("'{title}") } else { title };
    // A comma would end the tag, and a bracket start a date.
    let tag = thread
        .map(|name| format!("  ; thread:{}", one_line(name).replace([',', '[', ']'], " ")))
        .unwrap_or_default();
    let lines = postings.iter().map(|((account, minor), currency, booked)| {
        let booked = booked.map(|day| format!("  ; date:{day}")).unwrap_or_default();
        format!("    {account}  {} {}{booked}\n", Money::signed_decimal(*minor, *currency), currency.code())
    });
    format!("\n{day} {title}{tag}\n{}", lines.collect::<String>())
}

fn account(top: &str, name: Option<&String>) -> String {
    format!("{top}:{}", name.map_or("other".into(), |name| one_line(name).replace([':', ';'], ",")))
}

/// Only the owner's part of it.
fn of_bill(item: &Item) -> Option<Vec<Posting>> {
    let (amounts, sign) = (item.amounts()?, if item.nature == Some(Nature::Refund) { -1 } else { 1 });
    let is_unknown = item.split.as_ref()?.is_my_share_unknown;
    let spent = if is_unknown {
        "equity:share not known".into()
    } else {
        account("expenses", item.category.as_ref())
    };
    let person = |party: &Party<String>| {
        party.person().map_or("assets:owed by others".into(), |name| account("people", Some(name)))
    };
    let owed = amounts.debts().into_iter().filter_map(|debt| match (&debt.debtor, &debt.creditor) {
        (other, Party::Me) => Some((person(other), debt.minor)),
        (Party::Me, other) => Some((person(other), -debt.minor)),
        _ => None,
    });
    let all = [(spent, amounts.share_of(&Party::Me))]
        .into_iter()
        .chain(owed)
        .chain([(CASH.into(), -amounts.paid_by(&Party::Me))]);
    Some(all.map(|(account, minor)| (account, sign * i128::from(minor))).collect())
}

fn of_one(Entry { record, item }: &Entry, forgiven: &[Forgiven]) -> Option<Vec<Posting>> {
    let (minor, direction) =
        (i128::from(item.money?.minor()), item.direction.filter(|_| item.kind.is_money())?);
    let (spent, earned) =
        (account("expenses", item.category.as_ref()), account("income", item.category.as_ref()));
    if let Body::Transaction(_) = record.body {
        let other = |category: Option<&String>| match (item.nature, direction) {
            (Some(Nature::Transfer), _) => TRANSFERS.into(),
            (Some(Nature::Refund), Direction::In) | (None, Direction::Out) => account("expenses", category),
            _ => account("income", category),
        };
        let (sign, fit) = (direction.toward_owner(), CategoryPart::fit(&item.parts, item.money?));
        let mut postings: Vec<_> = item
            .parts
            .iter()
            .filter(|_| fit)
            .map(|part| (other(Some(&part.category)), sign * i128::from(part.money.minor())))
            .collect();
        postings.insert(
            0,
            (
                other(item.category.as_ref()),
                sign * minor - postings.iter().map(|(_, minor)| minor).sum::<i128>(),
            ),
        );
        return Some([postings, vec![(CASH.into(), -sign * minor)]].concat());
    }
    let other = match (item.nature, direction) {
        (Some(Nature::Share), _) | (Some(Nature::Invoice), Direction::IOwe) => spent,
        (Some(Nature::Invoice), _) => earned,
        (Some(Nature::Forgiven), _) => "equity:forgiven".into(),
        (Some(Nature::Netted), _) => "equity:netted".into(),
        _ => CASH.into(),
    };
    let shares = forgiven
        .iter()
        .filter(|(repayment, ..)| item.nature == Some(Nature::Forgiven) && *repayment == record.id);
    let mut postings = vec![(account("people", item.people.first()), direction.toward_owner() * minor)];
    postings
        .extend(shares.map(|(_, category, minor)| (account("expenses", category.as_ref()), (*minor).into())));
    postings.push((other, -postings.iter().map(|(_, minor)| minor).sum::<i128>()));
    Some(postings)
}
