//! OFX and QFX. The older kind leaves its tags open, and banks mix the two, so it is not read as XML.

use std::borrow::Cow;
use std::collections::HashMap;

use chrono::NaiveDate;
use qilife_domain::{AccountType, Currency, excerpt};

use super::entry::{About, Booking, End, Entry, NOT_BOOKED, Stated, joined};
use crate::table::{Amounts, Signed, YEARS};
use crate::{ImportError, ImportOptions, Result};

/// Its first tag comes within this many bytes.
const HEADER_BYTES: usize = 4096;
/// A balance that is dated more than this many days after the list ends is not the list's.
const BALANCE_WITHIN: i64 = 3;
const KEPT: [&str; 19] = [
    "CURDEF",
    "ACCTID",
    "ACCTTYPE",
    "DTEND",
    "TRNTYPE",
    "DTPOSTED",
    "DTUSER",
    "TRNAMT",
    "FITID",
    "NAME",
    "MEMO",
    "CHECKNUM",
    "CURSYM",
    "BALAMT",
    "DTASOF",
    "CURRENCY",
    "ORIGCURRENCY",
    "EXTDNAME",
    "CORRECTACTION",
];
const OUT: [&str; 7] = ["DEBIT", "POS", "FEE", "SRVCHG", "CHECK", "DIRECTDEBIT", "REPEATPMT"];

pub(super) struct Ofx {
    /// For a file that names none.
    currency: Currency,
    signs: Signs,
}

#[derive(Clone, Copy, PartialEq)]
enum Signs {
    Standard,
    /// Some issuers write spending as positive.
    Reversed,
    /// Others write no signs at all.
    ByType,
}

struct Tag<'a> {
    line: usize,
    /// In capitals, with a slash if it closes.
    name: String,
    value: Cow<'a, str>,
}

type Fields<'a> = HashMap<&'static str, Cow<'a, str>>;

fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let (before, tag) = rest.split_once('<')?;
        let (name, after) = tag.split_once('>')?;
        line += before.matches('\n').count();
        let start = line;
        line += name.matches('\n').count();
        let quoted =
            after.trim_start().split_at_checked(9).filter(|(open, _)| open.eq_ignore_ascii_case("<![CDATA["));
        let value = match quoted.map(|(_, inside)| inside.split_once("]]>").unwrap_or((inside, ""))) {
            Some((value, later)) => {
                line += after[..after.len() - later.len()].matches('\n').count();
                rest = later;
                value.trim().into()
            }
            None => {
                rest = after;
                let value = after.split('<').next().unwrap_or_default().trim();
                quick_xml::escape::unescape(value).unwrap_or(value.into())
            }
        };
        Some(Tag { line: start, name: name.trim().to_ascii_uppercase(), value })
    })
}

fn day(stamp: &str) -> Option<NaiveDate> {
    let digits: String = stamp.chars().filter(|&letter| letter != '-').take(8).collect();
    let day = NaiveDate::parse_from_str(&digits, "%Y%m%d").ok().filter(|_| digits.len() == 8)?;
    YEARS.contains(&chrono::Datelike::year(&day)).then_some(day)
}

fn get<'a>(fields: &'a Fields<'_>, name: &str) -> &'a str {
    fields.get(name).map_or("", |value| value)
}

impl Ofx {
    pub fn open(text: &str, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        let start = text[..text.floor_char_boundary(HEADER_BYTES)].trim_start().to_ascii_uppercase();
        if !(start.starts_with("OFXHEADER") || (start.starts_with('<') && start.contains("<OFX"))) {
            return Ok(None);
        }
        let (mut statements, mut has_investments, mut is_closed, mut last) = (0, false, false, 1);
        let (mut is_error, mut refusal, mut is_out) = (false, None, false);
        // How many rows that say they went out are positive and negative, and whether any row is negative.
        let (mut positive, mut negative, mut has_signs) = (0, 0, false);
        for Tag { line, name, value } in tags(text) {
            last = line;
            match name.as_str() {
                "STMTRS" | "CCSTMTRS" => statements += 1,
                "INVSTMTRS" | "INVSTMTMSGSRSV1" => has_investments = true,
                "/OFX" => is_closed = true,
                "SEVERITY" if value.eq_ignore_ascii_case("ERROR") => {
                    (is_error, refusal) = (true, refusal.or(Some(String::new())))
                }
                "MESSAGE" if std::mem::take(&mut is_error) => {
                    refusal = Some(qilife_domain::one_line(&value).chars().take(200).collect())
                }
                "TRNTYPE" => is_out = OUT.contains(&value.to_ascii_uppercase().as_str()),
                "TRNAMT" => {
                    let is_negative = value.contains('-');
                    has_signs |= is_negative;
                    (positive, negative) = (
                        positive + usize::from(is_out && !is_negative),
                        negative + usize::from(is_out && is_negative),
                    );
                }
                _ => {}
            }
        }
        let signs = match positive > negative {
            true if has_signs => Signs::Reversed,
            true => Signs::ByType,
            false => Signs::Standard,
        };
        match refusal {
            _ if statements == 0 && has_investments => Err(ImportError::Investments),
            Some(words) if statements == 0 => Err(ImportError::BankRefused(words)),
            _ if !is_closed => {
                Err(ImportError::Broken { line: last, reason: "the OFX file breaks off there".into() })
            }
            _ if statements == 0 => Err(ImportError::Seems(
                "an OFX file with no statement in it",
                "Download an account’s transactions.",
            )),
            _ => Ok(Some(Self { currency: options.currency, signs })),
        }
    }

    pub fn entries<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Entry> + 'a {
        // Those of the statement, and of the transaction or balance that is open, with its first tag.
        let (mut statement, mut open): (Option<Fields>, Option<(Tag, Fields)>) = (None, None);
        let mut is_card = false;
        tags(text).flat_map(move |tag| {
            let name = tag.name.as_str();
            let starts = ["STMTTRN", "STMTTRNP", "LEDGERBAL"].contains(&name);
            let ends = starts
                || [
                    "/STMTTRN",
                    "/STMTTRNP",
                    "/LEDGERBAL",
                    "/BANKTRANLIST",
                    "AVAILBAL",
                    "/STMTRS",
                    "/CCSTMTRS",
                ]
                .contains(&name);
            let ended = open
                .take_if(|_| ends)
                .zip(statement.as_ref())
                .and_then(|((first, own), statement)| self.entry(&first, &own, statement));
            let mut more = None;
            match name {
                "STMTRS" | "CCSTMTRS" => (statement, is_card) = (Some(Fields::new()), name == "CCSTMTRS"),
                "/STMTRS" | "/CCSTMTRS" => {
                    more = statement.take().map(|own| Entry::Account(about(&own, is_card)))
                }
                "INVSTMTRS" => {
                    more = Some(Entry::skipped(
                        tag.line,
                        "An investment statement begins here, and those are not read.",
                    ))
                }
                _ if starts => open = Some((tag, Fields::new())),
                _ => {
                    let fields = open.as_mut().map(|(_, own)| own).or(statement.as_mut());
                    if let Some((fields, name)) = fields.zip(KEPT.into_iter().find(|own| *own == name)) {
                        fields.entry(name).or_insert(tag.value);
                    }
                }
            }
            ended.into_iter().chain(more)
        })
    }

    fn entry(&self, first: &Tag<'_>, own: &Fields<'_>, statement: &Fields<'_>) -> Option<Entry> {
        let code = |text: &str| Currency::from_code(&text.to_ascii_uppercase());
        // Under `ORIGCURRENCY` the amount has been converted already.
        let named = code(get(own, "CURSYM")).filter(|_| own.contains_key("CURRENCY"));
        let currency = named.or(code(get(statement, "CURDEF"))).unwrap_or(self.currency);
        let account = get(statement, "ACCTID").to_owned();
        if first.name == "LEDGERBAL" {
            let (amount, day) =
                (Amounts::UNGROUPED.read(get(own, "BALAMT"), currency)?, day(get(own, "DTASOF")));
            let amount =
                Signed { is_negative: amount.is_negative != (self.signs == Signs::Reversed), ..amount };
            let days_later =
                day.zip(self::day(get(statement, "DTEND"))).map(|(day, end)| (day - end).num_days());
            let end = if days_later > Some(BALANCE_WITHIN) { End::Later } else { End::Closing };
            return Some(Entry::Balance(Stated { account, end, day, amount }));
        }
        let row = self.row(first, own, currency).map(|row| Entry::Row(Booking { account, ..row }));
        Some(row.unwrap_or_else(|reason| Entry::skipped(first.line, reason)))
    }

    fn row(&self, first: &Tag<'_>, own: &Fields<'_>, currency: Currency) -> Result<Booking, String> {
        let [kind, posted, amount, id, name, longer, memo, number] =
            ["TRNTYPE", "DTPOSTED", "TRNAMT", "FITID", "NAME", "EXTDNAME", "MEMO", "CHECKNUM"]
                .map(|name| get(own, name));
        let kind = kind.to_ascii_uppercase();
        if first.name == "STMTTRNP" || kind == "HOLD" {
            return Err(NOT_BOOKED.into());
        }
        if own.contains_key("CORRECTACTION") {
            return Err("It corrects an earlier row. Make that change by hand.".into());
        }
        let booked = day(posted).ok_or_else(|| format!("“{}” is not a date.", excerpt(posted)))?;
        let made = day(get(own, "DTUSER")).filter(|&made| (0..=31).contains(&(booked - made).num_days()));
        let sum = Amounts::UNGROUPED.read(amount, currency);
        let sum =
            sum.ok_or_else(|| format!("“{}” is not an amount in {}.", excerpt(amount), currency.code()))?;
        if sum.minor() == 0 {
            return Err("Its amount is zero.".into());
        }
        let (is_out, is_in) = (
            OUT.contains(&kind.as_str()),
            ["CREDIT", "DEP", "DIRECTDEP", "INT", "DIV"].contains(&kind.as_str()),
        );
        let is_negative = match self.signs {
            Signs::Standard => sum.is_negative,
            Signs::Reversed => !sum.is_negative,
            Signs::ByType => !is_in,
        };
        let text = joined([booked.to_string().as_str(), &kind, amount, name, longer, memo, number, id]);
        // Some banks number each download's rows from 1, so an id alone would not do.
        let key = if id.is_empty() { text.clone() } else { format!("{id} {booked} {}", sum.money.minor()) };
        // A name is cut at 32 letters, and the memo may have it whole.
        let whole = [longer, memo]
            .into_iter()
            .find(|whole| !name.is_empty() && name.len() >= 32 && whole.starts_with(name));
        let titles = [whole.unwrap_or(name), longer, memo]
            .into_iter()
            .filter(|text| !text.is_empty())
            .map(Into::into)
            .collect();
        Ok(Booking {
            key: qilife_domain::one_line(&key.to_lowercase()),
            text,
            titles,
            details: joined([name, longer, memo, if kind == "ATM" { "atm" } else { "" }]),
            is_way_unknown: self.signs == Signs::ByType && !is_out && !is_in,
            ..Booking::new(first.line, made.unwrap_or(booked), Signed { is_negative, ..sum })
        })
    }
}

fn about(statement: &Fields<'_>, is_card: bool) -> About {
    let account = get(statement, "ACCTID").to_owned();
    let account_type = match get(statement, "ACCTTYPE").to_ascii_uppercase().as_str() {
        _ if is_card => Some(AccountType::Card),
        "CREDITLINE" => Some(AccountType::Card),
        "CHECKING" => Some(AccountType::Current),
        "SAVINGS" | "MONEYMRKT" | "CD" => Some(AccountType::Savings),
        _ => None,
    };
    let currency = Currency::from_code(&get(statement, "CURDEF").to_ascii_uppercase());
    About { number: Some(account.clone()), account, account_type, currency }
}
