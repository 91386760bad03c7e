//! Splitwise's CSV. Each person has a column, which holds what they paid less their share.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use qilife_domain::{
    Choice, Confidence, Currency, Direction, Edit, Evidence, Field, Format, Item, ItemKind, Money, Nature,
    excerpt, same_name,
};

use super::category::category as category_of;
use super::{Found, ImportOptions};
use crate::table::{self, Amounts, Dates, Line, OPENING, plain};
use crate::{ImportError, Result};

/// The columns before the people's, in each language that it exports.
const HEADINGS: [&[&str]; 5] = [
    &["date", "datum", "fecha", "data"],
    &[
        "description",
        "beschreibung",
        "descripcion",
        "descrizione",
        "descricao",
        "beschrijving",
        "omschrijving",
    ],
    &["category", "kategorie", "categorie", "categoria"],
    &["cost", "kosten", "cout", "coste", "costo", "custo"],
    &["currency", "wahrung", "devise", "moneda", "valuta", "moeda"],
];
const PAYMENT: [&str; 6] = ["payment", "zahlung", "paiement", "pago", "pagamento", "betaling"];

struct Expense<'a> {
    date: NaiveDate,
    title: &'a str,
    cost: Money,
    mine: i64,
    others: Vec<(&'a str, i64)>,
}

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let mut lines = table::lines(text);
    let columns = |line: Line| {
        Some((HEADINGS.iter().map(|names| line.column(names)).collect::<Option<Vec<_>>>()?, line))
    };
    let Some((known, header)) = lines.by_ref().take(OPENING).find_map(columns) else { return Ok(None) };
    let [date, title, category, cost, currency] = [0, 1, 2, 3, 4].map(|at| known[at]);
    let lines: Vec<_> = lines.collect();
    // A column of words is someone's remarks, and no person.
    let has_shares = |at| {
        let mut cells = lines.iter().map(|line| line.cell(at)).filter(|cell| !cell.is_empty()).peekable();
        cells.peek().is_none() || cells.any(Amounts::is_amount)
    };
    let people: Vec<_> = header
        .cells()
        .enumerate()
        .filter(|(at, name)| !known.contains(at) && !name.is_empty() && has_shares(*at))
        .map(|(at, name)| (at, name.trim_end_matches("(removed)").trim()))
        .collect();
    if people.len() < 2 {
        return Ok(None);
    }
    let me = which_is_me(&people, options.me)?;
    let mut found = Found::new(Format::Splitwise);
    let dates = Dates::settle(lines.iter().map(|line| line.cell(date)), options.locale, None)?;
    let amounts = Amounts::settle(
        lines.iter().flat_map(|line| people.iter().map(|&(at, _)| line.cell(at)).chain([line.cell(cost)])),
        options.locale,
    );
    found.remarks.extend(dates.remark().into_iter().chain(amounts.remark()));

    let (mut sums, mut stated) = (BTreeMap::<_, i128>::new(), Vec::new());
    for line in &lines {
        let Some(currency) = Currency::from_code(&line.cell(currency).to_uppercase()) else {
            found.skip(line.number, "It names no currency that is known.");
            continue;
        };
        let minor = |at| {
            if line.cell(at).is_empty() {
                Some(0)
            } else {
                amounts.read(line.cell(at), currency).map(|amount| amount.minor())
            }
        };
        let others: Option<Vec<_>> =
            people.iter().filter(|(at, _)| *at != me).map(|&(at, name)| Some((name, minor(at)?))).collect();
        let (Some(mine), Some(others)) = (minor(me), others) else {
            found.skip(line.number, "One of its shares is not an amount.");
            continue;
        };
        if line.cell(cost).is_empty() && line.cell(category).is_empty() {
            stated.push((line.number, currency, mine));
            continue;
        }
        let (Some(date), Some(cost)) = (dates.read(line.cell(date)), amounts.read(line.cell(cost), currency))
        else {
            found.skip(line.number, "Its date or its cost cannot be read.");
            continue;
        };
        let title = Some(line.cell(title)).filter(|title| !title.is_empty()).unwrap_or("Expense");
        let expense = Expense { date, title, cost: cost.money, mine, others };
        if expense.others.iter().map(|&(_, minor)| i128::from(minor)).sum::<i128>() != -i128::from(mine) {
            found.remark(format!("Line {}: its shares do not add up to zero.", line.number));
            found.skip(line.number, "Its shares do not add up to zero, so who owes what is not known.");
        } else if mine == 0 {
            found.skip(line.number, "It leaves you neither owing nor owed.");
        } else {
            *sums.entry(currency.code()).or_default() += i128::from(mine);
            let items = match PAYMENT.contains(&plain(line.cell(category)).as_str()) {
                true => expense.repayments(),
                false => expense.bill(category_of(&format!("{title} {}", line.cell(category)), options)),
            };
            let key = format!("{date} {title} {} {mine} {}", cost.money, options.account);
            found.add(line.number, key.trim_end(), line.text(), items);
        }
    }
    for (line, currency, total) in stated {
        let sum = sums.get(currency.code()).copied().unwrap_or(0);
        if sum != i128::from(total) {
            let [total, sum] = [total.into(), sum]
                .map(|minor| format!("{} {}", Money::signed_decimal(minor, currency), currency.code()));
            found.remarks.insert(0, format!("The totals do not add up: line {line} gives your balance as {total}, and your rows come to {sum}."));
        }
    }
    Ok(Some(found))
}

/// By a whole name, or by a first name that only one has.
fn which_is_me(people: &[(usize, &str)], me: Option<&str>) -> Result<usize> {
    let me = me.unwrap_or_default().trim();
    let having = |part: fn(&str) -> &str| {
        people.iter().filter(|(_, name)| same_name(part(name), me)).collect::<Vec<_>>()
    };
    match (&having(|name| name)[..], &having(|name| name.split(' ').next().unwrap_or(name))[..]) {
        ([(at, _)], _) | (_, [(at, _)]) => Ok(*at),
        _ => Err(ImportError::WhoIsMe(people.iter().map(|(_, name)| (*name).into()).collect())),
    }
}

impl Expense<'_> {
    /// The owner's balance spread over those on the other side, in proportion and to the last cent.
    fn counterparts(&self) -> Vec<(&str, Money)> {
        let opposite: Vec<_> =
            self.others.iter().filter(|(_, minor)| minor.signum() == -self.mine.signum()).collect();
        let (mut left, mut weight) = (
            i128::from(self.mine.abs()),
            opposite.iter().map(|(_, minor)| i128::from(minor.abs())).sum::<i128>(),
        );
        let parts = opposite.iter().map(|&&(name, minor)| {
            let share = left * i128::from(minor.abs()) / weight;
            (left, weight) = (left - share, weight - i128::from(minor.abs()));
            (name, Money::clamped(share, self.cost.currency()))
        });
        parts.filter(|(_, money)| money.minor() > 0).collect()
    }

    fn item(&self, kind: ItemKind, direction: Direction, (name, money): (&str, Money)) -> Item {
        Item {
            direction: Some(direction),
            money: Some(money),
            people: vec![name.into()],
            ..Item::new(kind, self.title)
        }
    }

    fn repayments(&self) -> Vec<Item> {
        let direction = if self.mine > 0 { Direction::Out } else { Direction::In };
        // The file has the debt too, though perhaps with someone else, since Splitwise moves debts about.
        let repayment = |part| Item {
            date: Some(self.date),
            write_debt: Some(false),
            ..self.item(ItemKind::Repayment, direction, part)
        };
        self.counterparts().into_iter().map(repayment).collect()
    }

    fn bill(&self, category: Option<String>) -> Vec<Item> {
        let direction = if self.mine > 0 { Direction::OwedToMe } else { Direction::IOwe };
        let share = |part| Item {
            incurred: Some(self.date),
            nature: Some(Nature::Share),
            category: category.clone(),
            ..self.item(ItemKind::Obligation, direction, part)
        };
        let mut items: Vec<_> = self.counterparts().into_iter().map(&share).collect();
        let payers: Vec<_> =
            self.others.iter().filter(|(_, minor)| *minor > 0).map(|(name, _)| *name).collect();
        let several = "Several people paid, and the file does not say who paid what.";
        if self.mine > 0 {
            let mut paid = Item {
                direction: Some(Direction::Out),
                money: Some(self.cost),
                date: Some(self.date),
                category,
                ..Item::new(ItemKind::Transaction, self.title)
            };
            if !payers.is_empty() {
                let question = Some(format!("How much of “{}” did you pay?", excerpt(self.title)));
                paid.evidence.insert(
                    Field::Amount,
                    Evidence { question, ..Evidence::new(None, Confidence::new(50), several) },
                );
            }
            items.insert(0, paid);
        } else if payers.len() > 1 {
            let choices: Vec<_> = payers
                .iter()
                .map(|&name| Choice { label: name.into(), edits: vec![Edit::People(vec![name.into()])] })
                .collect();
            let mut owed = share((payers[0], Money::clamped((-self.mine).into(), self.cost.currency())));
            owed.evidence.insert(
                Field::People,
                Evidence { choices, ..Evidence::new(None, Confidence::new(50), several) },
            );
            items = vec![owed];
        }
        items
    }
}
