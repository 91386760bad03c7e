//! Quicken's format. Its dates, amounts and signs vary as a table's do, so it is read as one.

use crate::table::Line;
use crate::{ImportError, Result};

const HEADINGS: [&str; 7] = ["Date", "Amount", "Payee", "Memo", "Category", "Number", "Account"];
const OF_MONEY: [&str; 5] = ["bank", "ccard", "cash", "oth a", "oth l"];

/// The list that a line such as `!Type:Bank` begins.
fn list_of(line: &str) -> Option<String> {
    let name = line.trim().strip_prefix('!')?.to_lowercase();
    Some(name.strip_prefix("type:").unwrap_or(&name).trim().into())
}

pub(super) fn is_qif(text: &str) -> Result<bool> {
    let first = text.trim_start().get(..7).unwrap_or_default().to_lowercase();
    if !["!type:", "!accoun", "!option", "!clear"].iter().any(|start| first.starts_with(start)) {
        return Ok(false);
    }
    let has = |names: &[&str]| text.lines().filter_map(list_of).any(|list| names.contains(&list.as_str()));
    match (has(&OF_MONEY), has(&["invst"])) {
        (true, _) => Ok(true),
        (_, true) => Err(ImportError::Investments),
        _ => Err(ImportError::Seems(
            "a Quicken list with no transactions",
            "Export an account’s transactions.",
        )),
    }
}

pub(super) fn is_of_card(text: &str) -> bool {
    text.lines()
        .filter_map(list_of)
        .filter(|list| OF_MONEY.contains(&list.as_str()))
        .all(|list| list == "ccard")
}

/// A header, and a line for each transaction. One of an investment account has its text alone, and so is skipped.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line> {
    let (mut list, mut account, mut fields, mut start) = (String::new(), "", [""; 6], None);
    let records = (1..).zip(text.lines().chain(["^"])).filter_map(move |(number, line)| {
        let line = line.trim();
        let (code, value) = line.split_at_checked(1)?;
        match code.to_ascii_uppercase().as_str() {
            "!" => {
                list = list_of(line).filter(|own| !own.starts_with("option") && !own.starts_with("clear"))?
            }
            "^" => {
                let (own, number) = (std::mem::take(&mut fields), start.take()?);
                // `1/ 2' 6` is in 2006.
                let date = own[0].replace("' ", "'0");
                return match list.as_str() {
                    "invst" => Some(Line::new(number, &["", "", "An investment"])),
                    list => OF_MONEY
                        .contains(&list)
                        .then(|| Line::new(number, &[&[date.as_str()], &own[1..], &[account]].concat())),
                };
            }
            "N" if list == "account" => account = value,
            code => {
                start.get_or_insert(number);
                let at = ["D", "T", "P", "M", "L", "N"]
                    .iter()
                    .position(|own| *own == code)
                    .or((code == "U").then_some(1))?;
                fields[at] = value;
            }
        }
        None
    });
    [Line::new(0, &HEADINGS)].into_iter().chain(records)
}
