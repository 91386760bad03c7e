//! Finding the record that a payment already is: for a draft's items, for an import's rows, and within the ledger.

mod in_ledger;
mod payments;
mod repayments;

use std::collections::HashMap;

use chrono::Days;
pub(crate) use in_ledger::in_ledger;
use payments::Loader;
use qilife_domain::matching::{self, BOOKED_WITHIN, Certainty, Fit, Payment, Relation};
use qilife_domain::{Capture, CaptureId, NoticeId, Record, RecordId};
use rusqlite::Connection;

use crate::{Result, dismissals};

/// Of the records that one payment could be, nearest in time first.
const MOST_COMPARED: usize = 40;
/// Of those, beside the best.
const MOST_OFFERED: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    pub with: Partner,
    pub certainty: Certainty,
    /// The other records that it could as well be.
    pub rivals: Vec<RecordId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Partner {
    Record(RecordId, Relation),
    /// It would be a repayment with this person.
    Person(RecordId),
}

/// A record that accepting an item would write, and that item's capture.
pub(crate) type Proposed<'a> = (&'a Capture, Record);

fn fit(one: &Payment, other: &Payment) -> Option<Fit> {
    match (&one.origin, &other.origin) {
        (Some(_), _) => matching::fit(one, other),
        // A bank's row that has joined a record is taken.
        (None, Some(_)) if !other.is_far => matching::fit(other, one),
        (None, None) => matching::fit_by_receipt(one, other),
        _ => None,
    }
}

fn is_dismissed(db: &Connection, one: RecordId, other: RecordId) -> Result<bool> {
    Ok(dismissals::of(db, NoticeId::of_pair(one, other))?.is_some())
}

/// Whether anything in the ledger could match a row of a bank's file or, if not `is_of_bank`, anything else.
pub(crate) fn is_worth_a_look(db: &Connection, is_of_bank: bool) -> Result<bool> {
    let sql = match is_of_bank {
        true => "SELECT 1 FROM legs UNION ALL SELECT 1 FROM open_debts UNION ALL SELECT 1 FROM tab_balances",
        false => {
            "SELECT 1 FROM legs WHERE import IS NOT NULL UNION ALL SELECT 1 FROM (SELECT 1 FROM joins LIMIT 1) LIMIT 1"
        }
    };
    let has = |sql| db.prepare_cached(sql)?.exists([]);
    Ok(has(sql)? || (!is_of_bank && has("SELECT 1 FROM attachments LIMIT 1")?))
}

/// By each proposed record's id. One record in the ledger stands for one of them at most, and `chosen` has the
/// pairs that the owner has made.
pub(crate) fn find(
    db: &Connection,
    proposed: &[Proposed<'_>],
    chosen: &[(RecordId, RecordId)],
) -> Result<HashMap<RecordId, Match>> {
    let loader = Loader::new(db)?;
    // A typed transfer may be known to the bank of either end.
    let own = proposed.iter().flat_map(|(capture, record)| loader.of_proposed(capture, record));
    let own: Vec<_> = own.collect();
    let Some((first, last)) = own.iter().map(|own| own.day).min().zip(own.iter().map(|own| own.day).max())
    else {
        return Ok(HashMap::new());
    };
    let margin = Days::new(BOOKED_WITHIN as u64);
    let days =
        first.checked_sub_days(margin).unwrap_or(first)..=last.checked_add_days(margin).unwrap_or(last);
    let others = loader.around(&own, days)?;
    let index = Index::new(&others);
    let mut fits = Vec::new();
    for payment in &own {
        let mut found = Vec::new();
        for at in index.near(payment, &others) {
            let is_anothers =
                chosen.iter().any(|&(own, other)| other == others[at].record && own != payment.record);
            if let Some(fit) = fit(payment, &others[at]).filter(|_| !is_anothers) {
                found.extend((!is_dismissed(db, payment.record, others[at].record)?).then_some((at, fit)));
            }
        }
        fits.push(found);
    }
    let mut matches = best(&own, &others, &fits);
    let unmatched = own
        .iter()
        .filter(|own| matches.get(&own.record).is_none_or(|found| found.certainty == Certainty::Possible));
    let offers = repayments::offers(db, unmatched)?;
    matches.extend(offers);
    Ok(matches)
}

fn best(own: &[Payment], others: &[Payment], fits: &[Vec<(usize, Fit)>]) -> HashMap<RecordId, Match> {
    let partners = matching::pair(fits);
    let taken: std::collections::HashSet<_> = partners.iter().flatten().map(|&(at, _)| at).collect();
    let mut matches = HashMap::<_, Match>::new();
    for ((payment, fits), (at, fit)) in
        own.iter().zip(fits).zip(partners).filter_map(|(own, partner)| Some((own, partner?)))
    {
        let mut rivals: Vec<_> = fits.iter().filter(|(other, _)| !taken.contains(other)).collect();
        rivals.sort_by_key(|(_, fit)| std::cmp::Reverse((fit.certainty, fit.score)));
        // Between two records with the same words it does not matter which.
        let is_as_good = |(other, rival): &&(usize, Fit)| {
            rival.certainty == Certainty::Sure
                && fit.score - rival.score < Fit::FOR_A_CATEGORY / 2
                && others[*other].words != others[at].words
        };
        let certainty =
            if rivals.iter().any(is_as_good) { fit.certainty.min(Certainty::Likely) } else { fit.certainty };
        let rivals = rivals.iter().take(MOST_OFFERED).map(|(other, _)| others[*other].record).collect();
        if matches.get(&payment.record).is_none_or(|earlier| earlier.certainty < certainty) {
            matches.insert(
                payment.record,
                Match { with: Partner::Record(others[at].record, fit.relation), certainty, rivals },
            );
        }
    }
    matches
}

/// Payments by what another must share with them to fit. Each list is in order of days.
#[derive(Default)]
struct Index<'a> {
    by_size: HashMap<i64, Vec<usize>>,
    by_word: HashMap<&'a str, Vec<usize>>,
    by_row: HashMap<CaptureId, usize>,
    /// With whether they are far ends, and their currency.
    by_account: HashMap<RecordId, HashMap<(bool, &'static str), Vec<usize>>>,
}

impl<'a> Index<'a> {
    fn new(all: &'a [Payment]) -> Self {
        let mut index = Self::default();
        for (at, own) in all.iter().enumerate() {
            let original = own.origin.as_ref().and_then(|origin| origin.row.original);
            for money in [own.leg.money].into_iter().chain(original) {
                index.by_size.entry(money.minor()).or_default().push(at);
            }
            own.words.iter().for_each(|word| index.by_word.entry(word).or_default().push(at));
            if let Some(account) = own.leg.account {
                let key = (own.is_far, own.leg.money.currency().code());
                index.by_account.entry(account).or_default().entry(key).or_default().push(at);
            }
            index.by_row.extend(own.cleared_by.as_ref().map(|row| (row.capture, at)));
        }
        index
    }

    fn near(&self, own: &Payment, all: &[Payment]) -> Vec<usize> {
        let around = |list: &Vec<usize>| {
            let middle = list.partition_point(|&at| all[at].day < own.day);
            list[middle.saturating_sub(MOST_COMPARED / 2)..list.len().min(middle + MOST_COMPARED)].to_vec()
        };
        let row = own.origin.as_ref().map(|origin| &origin.row);
        let sizes = [own.leg.money].into_iter().chain(row.and_then(|row| row.original));
        let in_its_account =
            own.leg.account.and_then(|account| self.by_account.get(&account)).into_iter().flatten();
        let exchanged = in_its_account
            .filter(|((is_far, code), _)| *is_far != own.is_far && *code != own.leg.money.currency().code());
        let lists = sizes
            .filter_map(|money| self.by_size.get(&money.minor()))
            .chain(own.words.iter().filter_map(|word| self.by_word.get(word.as_str())))
            .chain(exchanged.map(|(_, list)| list));
        let mut found: Vec<_> =
            lists.flat_map(around).chain(row.and_then(|row| self.by_row.get(&row.near?).copied())).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
