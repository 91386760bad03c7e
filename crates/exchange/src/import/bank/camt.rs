//! ISO 20022 statements: camt.053, and the reports camt.052 and camt.054, which have the same entries.

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, excerpt, one_line};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::entry::{About, Booking, End, Entry, NOT_BOOKED, Stated, joined};
use crate::table::{Signed, YEARS};
use crate::xml::text_of;
use crate::{ImportError, Result};

/// The standard's own go about 12 deep.
const MOST_DEPTH: usize = 64;
/// Of one entry. A batch of payments has more, and only its total is read.
const MOST_VALUES: usize = 400;

/// An account, a balance or an entry: the text in it, by path in lower case, such as `bookgdt/dt`.
struct Part {
    name: String,
    line: usize,
    values: Vec<(String, String)>,
}

pub(super) fn is_camt(text: &str) -> Result<bool> {
    let start = text[..text.floor_char_boundary(4096)].trim_start().to_ascii_lowercase();
    if !start.starts_with('<') || !start.contains("bktocstmr") {
        return Ok(false);
    }
    parts(text).find_map(Result::err).map_or(Ok(true), Err)
}

fn parts(text: &str) -> impl Iterator<Item = Result<Part>> {
    let (mut reader, mut path) = (Reader::from_str(text), Vec::<String>::new());
    let (mut open, mut content, mut has_failed) = (None::<(usize, Part)>, String::new(), false);
    let (mut counted, mut line) = (0, 1);
    std::iter::from_fn(move || {
        while !has_failed {
            let event = reader.read_event();
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let mut fail = |reason: &str| {
                has_failed = true;
                Some(Err(ImportError::Broken { line, reason: reason.into() }))
            };
            match event {
                Err(_) => return fail("its XML is damaged"),
                Ok(Event::Eof) if path.is_empty() => return None,
                Ok(Event::Eof) => return fail("the file breaks off there"),
                Ok(Event::Start(_)) if path.len() == MOST_DEPTH => {
                    return fail("its XML is nested more than 64 deep");
                }
                Ok(Event::Start(tag)) => {
                    let name = String::from_utf8_lossy(tag.local_name().as_ref()).to_ascii_lowercase();
                    if open.is_none() && ["acct", "bal", "ntry"].contains(&name.as_str()) {
                        open = Some((path.len() + 1, Part { name: name.clone(), line, values: Vec::new() }));
                    }
                    path.push(name);
                    content.clear();
                    let currency =
                        tag.attributes().flatten().find(|own| own.key.as_ref().eq_ignore_ascii_case(b"ccy"));
                    if let Some(((depth, part), currency)) = open.as_mut().zip(currency) {
                        part.add(
                            path[*depth..].join("/") + "@ccy",
                            &String::from_utf8_lossy(&currency.value),
                        );
                    }
                }
                Ok(Event::End(_)) => {
                    if let Some((depth, part)) = &mut open {
                        part.add(path[*depth..].join("/"), &std::mem::take(&mut content));
                    }
                    let closed = open.take_if(|(depth, _)| *depth == path.len());
                    path.pop();
                    if let Some((_, part)) = closed {
                        return Some(Ok(part));
                    }
                }
                Ok(other) => content.push_str(&text_of(&other)),
            }
        }
        None
    })
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = Entry> {
    let mut account = String::new();
    parts(text).flatten().filter_map(move |part| match part.name.as_str() {
        "acct" => {
            account = part.first(&["id/iban", "id/othr/id"]).to_uppercase();
            let currency = Currency::from_code(&part.first(&["ccy"]).to_uppercase());
            Some(Entry::Account(About {
                account: account.clone(),
                number: Some(account.clone()),
                account_type: None,
                currency,
            }))
        }
        "bal" => {
            let end = match part.first(&["tp/cdorprtry/cd"]).to_uppercase().as_str() {
                "OPBD" | "PRCD" => End::Opening,
                "CLBD" => End::Closing,
                _ => return None,
            };
            let day = part.day(&["dt/dt", "dt/dttm"]);
            Some(Entry::Balance(Stated { account: account.clone(), end, day, amount: part.amount().ok()? }))
        }
        _ => Some(match part.row() {
            Ok(row) => Entry::Row(Booking { account: account.clone(), ..row }),
            Err(reason) => Entry::skipped(part.line, reason),
        }),
    })
}

impl Part {
    fn add(&mut self, path: String, text: &str) {
        if !text.trim().is_empty() && self.values.len() < MOST_VALUES {
            self.values.push((path, one_line(text)));
        }
    }

    fn first(&self, paths: &[&str]) -> &str {
        let find = |path: &&str| self.values.iter().find(|(own, _)| own == path);
        paths.iter().find_map(find).map_or("", |(_, text)| text)
    }

    /// Wherever in it they stand.
    fn all(&self, ends: &[&str]) -> Vec<&str> {
        let mut found: Vec<_> = self
            .values
            .iter()
            .filter(|(path, _)| ends.iter().any(|end| path.ends_with(end)))
            .map(|(_, text)| text.as_str())
            .collect();
        found.dedup();
        found
    }

    fn day(&self, paths: &[&str]) -> Option<NaiveDate> {
        self.first(paths).get(..10)?.parse().ok().filter(|day| YEARS.contains(&chrono::Datelike::year(day)))
    }

    fn money(&self, path: &str) -> Option<Money> {
        let currency = Currency::from_code(&self.first(&[&format!("{path}@ccy")]).to_uppercase())?;
        Money::parse(&format!("0{}", self.first(&[path])), currency).ok()
    }

    fn amount(&self) -> Result<Signed, String> {
        let money = self.money("amt").ok_or_else(|| {
            format!("“{}” is not an amount with a currency.", excerpt(self.first(&["amt"])))
        })?;
        match self.first(&["cdtdbtind"]).to_uppercase().as_str() {
            way @ ("DBIT" | "CRDT") => Ok(Signed { money, is_negative: way == "DBIT" }),
            _ => Err("It does not say whether it is a debit or a credit.".into()),
        }
    }

    fn row(&self) -> Result<Booking, String> {
        if !["", "BOOK"].contains(&self.first(&["sts", "sts/cd"]).to_uppercase().as_str()) {
            return Err(NOT_BOOKED.into());
        }
        let day =
            self.day(&["bookgdt/dt", "bookgdt/dttm", "valdt/dt", "valdt/dttm"]).ok_or("It has no date.")?;
        let amount =
            Some(self.amount()?).filter(|amount| amount.minor() != 0).ok_or("Its amount is zero.")?;
        // A reversal names its parties as the payment that it reverses did.
        let is_reversal = self.first(&["rvslind"]).eq_ignore_ascii_case("true");
        let names = self.all(if amount.is_negative != is_reversal {
            &["/cdtr/nm", "/cdtr/pty/nm"]
        } else {
            &["/dbtr/nm", "/dbtr/pty/nm"]
        });
        let (purpose, remark) =
            (self.all(&["/ustrd", "/addtltxinf"]).join(" "), self.first(&["addtlntryinf"]));
        let titles = if let [only] = names[..] { [only, &purpose, remark] } else { [&purpose, remark, ""] };
        let (id, sum) = (
            self.first(&["acctsvcrref", "ntryref"]),
            Money::signed_decimal(amount.minor().into(), amount.money.currency()),
        );
        let details = joined(names.iter().copied().chain([
            purpose.as_str(),
            remark,
            if is_reversal { "reversal" } else { "" },
        ]));
        let text = joined([day.to_string().as_str(), &sum, amount.money.currency().code(), &details, id]);
        let original = ["ntrydtls/txdtls/amtdtls/instdamt/amt", "amtdtls/instdamt/amt"]
            .into_iter()
            .find_map(|path| self.money(path));
        Ok(Booking {
            key: if id.is_empty() { text.clone() } else { format!("{id} {day} {sum}") }.to_lowercase(),
            original: original
                .filter(|original| names.len() <= 1 && original.currency() != amount.money.currency()),
            titles: titles.into_iter().filter(|text| !text.is_empty()).map(Into::into).collect(),
            text,
            details,
            ..Booking::new(self.line, day, amount)
        })
    }
}
