//! Records as the payments that matching compares.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::matching::{Booked, Payment, shop_words, telling_words};
use qilife_domain::{Attachment, Capture, CaptureId, Leg, Record, RecordId, RecordKind};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Result, records};

pub(super) struct Loader<'a> {
    db: &'a Connection,
    people: Vec<Person>,
    cash: Vec<RecordId>,
    default_account: Option<RecordId>,
}

struct Person {
    id: RecordId,
    name: String,
    /// The words of their name, and of each alias.
    names: Vec<Vec<String>>,
}

impl Person {
    /// `ANA RUIZ`, `RUIZ A` and `ANA R` all name Ana Ruiz. Someone with one name is named by that word.
    fn is_named_in(&self, words: &[String]) -> bool {
        let has = |part: &String| words.contains(part);
        let is_beside_initial = |part: &String, other: &String| {
            let is_initial = |word: &String| word.chars().count() == 1 && other.starts_with(word.as_str());
            words.windows(2).any(|two| {
                (two[0] == *part && is_initial(&two[1])) || (two[1] == *part && is_initial(&two[0]))
            })
        };
        self.names.iter().any(|name| match &name[..] {
            [] => false,
            [only] => has(only),
            [first, .., last] => {
                (has(first) && has(last)) || is_beside_initial(last, first) || is_beside_initial(first, last)
            }
        })
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn booked(capture: &Capture) -> Option<Booked> {
    let import = capture.in_bank_file()?;
    Some(Booked {
        capture: capture.id,
        import: import.id,
        format: import.format,
        text: capture.text.clone(),
        row: import.bank.clone(),
    })
}

fn says_cash(capture: &Capture, record: &Record) -> bool {
    capture.import.is_none()
        && record.legs().count() == 1
        && words(&capture.text).iter().any(|word| word == "cash")
}

fn receipt_in(capture: &Capture) -> Option<CaptureId> {
    capture.attachments.iter().any(Attachment::is_document).then_some(capture.id)
}

impl<'a> Loader<'a> {
    pub fn new(db: &'a Connection) -> Result<Self> {
        let person =
            |own: Record| Person { id: own.id, names: own.names().map(words).collect(), name: own.title };
        let people = read::records(db, RecordKind::Person, "", [])?.into_iter().map(person).collect();
        let cash = read::all(db, "SELECT id FROM accounts WHERE type = 'cash'", [], |row| {
            row.required("id").map(RecordId)
        })?;
        let default_account = crate::accounts::default_id(db)?;
        Ok(Self { db, people, cash, default_account })
    }

    /// A bank's row tells only of its own leg.
    pub fn of_proposed(&self, capture: &Capture, record: &Record) -> Vec<Payment> {
        let origin = booked(capture);
        let legs = record.legs().take(if origin.is_some() { 1 } else { 2 }).enumerate();
        let says_cash = says_cash(capture, record);
        legs.map(|(at, leg)| Payment {
            says_cash,
            receipt: receipt_in(capture),
            ..self.payment(record, leg, at > 0, origin.clone(), origin.clone())
        })
        .collect()
    }

    fn payment(
        &self,
        record: &Record,
        leg: Leg,
        is_far: bool,
        origin: Option<Booked>,
        cleared_by: Option<Booked>,
    ) -> Payment {
        let (text, item) = (origin.as_ref().map_or("", |own| &own.text), record.to_item(&Default::default()));
        let in_text = words(text);
        let named = self
            .people
            .iter()
            .filter(|person| record.people.contains(&person.id) || person.is_named_in(&in_text));
        let (people, names): (Vec<_>, Vec<_>) = named.map(|person| (person.id, person.name.as_str())).unzip();
        // A bill's sharers are not who it was paid to.
        let is_with_them = record.kind() != RecordKind::Bill;
        let said = [record.title.as_str()]
            .into_iter()
            .chain(names.into_iter().filter(|_| is_with_them))
            .collect::<Vec<_>>()
            .join(" ");
        Payment {
            record: record.id,
            kind: record.kind(),
            leg,
            day: record.day(),
            told_on: record.day(),
            is_far,
            opposite: if is_far { record.account } else { record.other_account() },
            nature: record.nature(),
            category: item.category,
            words: telling_words(&said),
            shop: if origin.is_none() { shop_words(&record.title) } else { Default::default() },
            people: if is_with_them { people } else { Vec::new() },
            is_cash: leg.account.is_some_and(|account| self.cash.contains(&account)),
            says_cash: false,
            is_account_assumed: !is_far && leg.account == self.default_account,
            origin,
            cleared_by,
            receipt: None,
        }
    }

    fn capture(&self, id: Option<CaptureId>) -> Result<Option<Capture>> {
        let Some(id) = id else { return Ok(None) };
        Ok(read::captures(self.db, "WHERE id = ?1", [id.to_string()])?.pop())
    }

    pub fn in_ledger(&self, record: RecordId, is_in: bool) -> Result<Option<Payment>> {
        let record = records::existing(self.db, record)?;
        let Some((at, leg)) = record.legs().enumerate().find(|(_, leg)| leg.is_in == is_in) else {
            return Ok(None);
        };
        let sql = "SELECT * FROM movements WHERE record_id = ?1 AND is_in = ?2";
        let moved = read::all(self.db, sql, (record.id.to_string(), is_in), |row| {
            let money =
                qilife_domain::Money::new(row.get::<i64>("amount_minor")?.abs(), row.required("currency")?)?;
            Ok((row.optional("cleared_by")?.map(CaptureId), row.required("date")?, money))
        })?;
        let Some(&(cleared_by, day, money)) = moved.first() else { return Ok(None) };
        let own = self.capture(record.origin.map(|origin| origin.capture))?;
        let (origin, cleared_by) =
            (own.as_ref().and_then(booked), self.capture(cleared_by)?.as_ref().and_then(booked));
        let clauses =
            "WHERE id IN (SELECT source_id FROM links WHERE target_id = ?1 AND relationship = 'joined_from')";
        let joined = read::captures(self.db, clauses, [record.id.to_string()])?;
        let receipt = own.iter().chain(&joined).find_map(receipt_in);
        let says_cash = own.is_some_and(|own| says_cash(&own, &record));
        Ok(Some(Payment {
            day,
            says_cash,
            receipt,
            ..self.payment(&record, Leg { money, ..leg }, at > 0, origin, cleared_by)
        }))
    }

    /// Those on `days` that any of `own` could fit, in order of days. Only those are loaded whole.
    pub fn around(&self, own: &[Payment], days: RangeInclusive<NaiveDate>) -> Result<Vec<Payment>> {
        let rows = || own.iter().filter_map(|own| Some(&own.origin.as_ref()?.row));
        let sizes: HashSet<_> = own
            .iter()
            .map(|own| own.leg.money)
            .chain(rows().filter_map(|row| row.original))
            .map(|money| money.minor())
            .collect();
        let (near, is_of_bank): (HashSet<_>, _) =
            (rows().filter_map(|row| row.near).collect(), rows().next().is_some());
        let currencies = own.iter().map(|own| own.leg.money.currency().code()).collect::<HashSet<_>>();
        let sql = "SELECT * FROM movements WHERE told_on BETWEEN ?1 AND ?2";
        let wanted = read::all(self.db, sql, (days.start(), days.end()), |row| {
            let cleared_by = row.optional("cleared_by")?.map(CaptureId);
            let could_fit = match cleared_by {
                None => is_of_bank || sizes.contains(&row.get::<i64>("amount_minor")?.abs()),
                Some(by) => {
                    sizes.contains(&row.get::<i64>("amount_minor")?.abs())
                        || near.contains(&by)
                        || (!is_of_bank
                            && row
                                .text("currency")?
                                .is_some_and(|code| currencies.iter().any(|own| *own != code)))
                }
            };
            could_fit.then(|| Ok((RecordId(row.required("record_id")?), row.get("is_in")?))).transpose()
        })?;
        let each = wanted
            .into_iter()
            .flatten()
            .filter_map(|(record, is_in)| self.in_ledger(record, is_in).transpose());
        let mut all = each.collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|own| (own.day, own.record));
        Ok(all)
    }
}
