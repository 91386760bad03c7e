//! The CSV of a group in Splitwise or Spliit. Each row is a bill or a payment, and each member has a column.

mod nets;
mod rounding;
mod spliit;

use std::collections::BTreeMap;

use nets::Nets;
use qilife_domain::{Currency, Format, Money, Party, excerpt, listed, same_name};
use rounding::Rounding;
use spliit::Spliit;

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

/// The file's columns, and how it writes its amounts.
struct Table<'a> {
    /// Each member's column and name.
    people: Vec<(usize, &'a str)>,
    amounts: Amounts,
}

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let mut lines = table::lines(text);
    let columns = |line: Line| {
        Some((HEADINGS.iter().map(|names| line.column(names)).collect::<Option<Vec<_>>>()?, line))
    };
    let Some((mut known, header)) = lines.by_ref().take(OPENING).find_map(columns) else { return Ok(None) };
    let [date, title, category, cost, currency] = [0, 1, 2, 3, 4].map(|at| known[at]);
    let spliit = Spliit::of(&header);
    known.extend(spliit.iter().flat_map(Spliit::columns));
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
    if people.len() > qilife_domain::split::MOST_SHARERS {
        return Err(ImportError::TooManyMembers(people.len()));
    }
    let me = which_is_me(&people, options.me)?;
    let members = members(&people, me);
    let mut found = Found::new(if spliit.is_some() { Format::Spliit } else { Format::Splitwise });
    let dates = Dates::settle(lines.iter().map(|line| line.cell(date)), options.locale, None)?;
    let cells =
        lines.iter().flat_map(|line| people.iter().map(|&(at, _)| line.cell(at)).chain([line.cell(cost)]));
    let table = Table { amounts: Amounts::settle(cells, options.locale), people: people.clone() };
    found.remarks.extend(dates.remark().into_iter().chain(table.amounts.remark()));

    let (mut sums, mut stated) = (BTreeMap::new(), Vec::new());
    for line in &lines {
        let Some(currency) = Currency::from_code(&line.cell(currency).to_uppercase()) else {
            found.skip(line.number, "It names no currency that is known.");
            continue;
        };
        let Some(cells) = table
            .people
            .iter()
            .map(|&(at, _)| table.read(line.cell(at), currency))
            .collect::<Option<Vec<_>>>()
        else {
            found.skip(line.number, "One of its shares is not an amount.");
            continue;
        };
        if line.cell(cost).is_empty() && line.cell(category).is_empty() {
            found.exported_on = dates.read(line.cell(date));
            stated.push((line.number, currency, cells));
            continue;
        }
        let cost = table
            .read(line.cell(cost), currency)
            .filter(|&cost| cost != 0 || cells.iter().all(|&cell| cell == 0));
        let (Some(date), Some(cost)) = (dates.read(line.cell(date)), cost) else {
            found.skip(line.number, "Its date or its cost cannot be read.");
            continue;
        };
        let (exact, payers) =
            match spliit.as_ref().map_or(Some((cells.clone(), Vec::new())), |_| spliit::nets(cost, &cells)) {
                Some((exact, payers)) if exact.iter().map(|&net| i128::from(net)).sum::<i128>() == 0 => {
                    (exact, payers)
                }
                _ => {
                    found.remark(format!("Line {}: its shares do not add up.", line.number));
                    found.skip(line.number, "Its shares do not add up, so who owes what is not known.");
                    continue;
                }
            };
        let title = Some(line.cell(title)).filter(|title| !title.is_empty()).unwrap_or("Expense");
        let rounding = sums.entry(currency.code()).or_insert_with(|| Rounding::new(currency, members.len()));
        let row = Nets {
            date,
            title,
            currency,
            cost: rounding.round(cost),
            members: &members,
            nets: rounding.book(&exact),
        };
        let is_payment = spliit
            .as_ref()
            .map_or(PAYMENT.contains(&plain(line.cell(category)).as_str()), |own| own.is_reimbursement(line));
        let category = category_of(&format!("{title} {}", line.cell(category)), options);
        let mut items = if is_payment {
            row.repayments()
        } else {
            Vec::from_iter(row.bill(category, payers.first().copied()))
        };
        if items.is_empty() {
            found.skip(line.number, "It is for nothing.");
            continue;
        }
        if !is_payment
            && items.iter().any(|bill| bill.money.is_some_and(|total| total.minor() > row.cost.abs()))
        {
            found.remark(format!(
                "Line {}: more is owed than it cost, so what is owed is taken as its cost.",
                line.number
            ));
        }
        items.iter_mut().for_each(|item| spliit::ask_who_paid(item, &members, &payers));

        // Version 0.1.0 knew a row by this key.
        let mine = members
            .iter()
            .zip(&row.nets)
            .find(|(member, _)| member.person().is_none())
            .map_or(0, |(_, &net)| net);
        let key = format!(
            "{date} {title} {} {mine} {}",
            Money::clamped(row.cost.abs().into(), currency),
            options.account
        );
        let mut each: Vec<_> = members
            .iter()
            .zip(&exact)
            .filter(|&(_, &net)| net != 0)
            .map(|(who, net)| format!("{} {net}", who.name()))
            .collect();
        each.sort_by_key(|own| own.to_lowercase());
        found.add_saying(
            line.number,
            key.trim_end(),
            &format!("{date} {title} {cost} {} {is_payment} {each:?}", currency.code()),
            line.text(),
            items,
        );
    }
    let remark = compare(&table, &stated, &sums);
    found.remarks.splice(0..0, remark);
    Ok(Some(found))
}

impl Table<'_> {
    /// In the units of [`Rounding`]. An empty cell is zero.
    fn read(&self, cell: &str, currency: Currency) -> Option<i64> {
        if cell.is_empty() {
            Some(0)
        } else {
            self.amounts.read(cell, Rounding::read_as(currency)).map(|amount| amount.minor())
        }
    }
}

/// Two members of one name are still two people.
fn members(people: &[(usize, &str)], me: usize) -> Vec<Party<String>> {
    let member = |(place, &(at, name)): (usize, &(usize, &str))| {
        let namesakes =
            people[..place].iter().filter(|&&(other, own)| other != me && same_name(own, name)).count();
        match namesakes {
            _ if at == me => Party::Me,
            0 => Party::Person(name.into()),
            _ => Party::Person(format!("{name} {}", namesakes + 1)),
        }
    };
    people.iter().enumerate().map(member).collect()
}

/// What the rows come to for each member, against the file's own total rows.
fn compare(
    table: &Table<'_>,
    stated: &[(usize, Currency, Vec<i64>)],
    sums: &BTreeMap<&str, Rounding>,
) -> Vec<String> {
    let mut remarks = Vec::new();
    for (line, currency, totals) in stated {
        let shown = |minor| {
            format!("{} {}", Money::signed_decimal(minor, Rounding::read_as(*currency)), currency.code())
        };
        let differs = table.people.iter().zip(totals).enumerate().filter_map(|(at, ((_, name), &total))| {
            let sum = sums.get(currency.code()).map_or(0, |own| own.exact(at));
            (sum != total.into()).then(|| {
                format!("{} {} where the rows come to {}", excerpt(name), shown(total.into()), shown(sum))
            })
        });
        let differs = listed(differs.take(MOST_NAMED));
        remarks.extend(
            (!differs.is_empty()).then(|| format!("The totals do not add up: line {line} gives {differs}.")),
        );
    }
    if remarks.is_empty() && !stated.is_empty() {
        let rounded =
            if sums.values().any(Rounding::has_rounded) { ", to the nearest whole unit" } else { "" };
        remarks.push(format!("Each member’s net matches the file’s own total{rounded}."));
    }
    remarks
}

const MOST_NAMED: usize = 5;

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
