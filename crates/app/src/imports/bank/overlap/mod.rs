//! Which rows of a bank's file have come before: by id, by the stored text, and then by day, amount and count.

mod pairing;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use chrono::{Days, NaiveDate};
use pairing::Pairing;
use qilife_domain::matching::{BOOKED_WITHIN, POSTED_WITHIN, telling_words};
use qilife_domain::{CaptureId, Currency, Format, ImportId, RecordId, one_line};
use qilife_exchange::BankLine;
use qilife_vault::{EarlierBankRow, RowState};

/// Of the equal rows of one day, each is held against only so many.
const MOST_COMPARED: usize = 30;
/// So many rows that agree are no accident.
const NO_COINCIDENCE: usize = 5;

/// How a row stands to the earlier row that it is paired with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    /// The same row of the bank's, which may have been read another way.
    Same { is_read_otherwise: bool },
    /// It may be, and the owner is to say.
    Near,
}

/// A row of this file that is anywhere near an earlier one.
pub(super) struct Row {
    /// Its place among the file's rows.
    pub at: usize,
    id: CaptureId,
    text: String,
    day: NaiveDate,
    minor: i64,
    currency: Currency,
    balance: Option<i64>,
}

/// The earlier rows of one account, and of none.
pub(super) struct Overlap<'a> {
    account: Option<RecordId>,
    import: ImportId,
    format: Format,
    earlier: Vec<&'a EarlierBankRow>,
    texts: Vec<String>,
    /// Their ids and texts, and their days with a margin.
    marks: (HashSet<CaptureId>, HashSet<String>, Option<RangeInclusive<NaiveDate>>),
    by_size: BTreeMap<(i64, NaiveDate), Vec<usize>>,
    rows: Vec<Row>,
    /// The rows of other accounts that have a balance, by their text. Two accounts never agree on both.
    elsewhere: HashMap<String, &'a EarlierBankRow>,
    days: Option<(NaiveDate, NaiveDate)>,
}

/// How many of an earlier import's rows this file has, and how many rows only one of the two has where they overlap.
#[derive(Clone, Copy, Default)]
struct Evidence {
    shared: usize,
    against: usize,
    /// Those that have only a day and an amount in common, and how many of them are where the two overlap.
    alike: (usize, usize),
}

fn key(text: &str) -> String {
    one_line(&text.to_lowercase())
}

fn around(day: NaiveDate, days: i64) -> RangeInclusive<NaiveDate> {
    let days = Days::new(days as u64);
    day.checked_sub_days(days).unwrap_or(day)..=day.checked_add_days(days).unwrap_or(day)
}

fn is_inside(day: NaiveDate, days: Option<(NaiveDate, NaiveDate)>) -> bool {
    days.is_some_and(|(first, last)| first < day && day < last)
}

fn widen(days: &mut Option<(NaiveDate, NaiveDate)>, day: NaiveDate) {
    *days = Some(days.map_or((day, day), |(first, last)| (first.min(day), last.max(day))));
}

fn share_a_word(row: &Row, earlier: &EarlierBankRow) -> bool {
    !telling_words(&row.text).is_disjoint(&telling_words(&earlier.title))
}

impl<'a> Overlap<'a> {
    pub fn new(
        all: &'a [EarlierBankRow],
        account: Option<RecordId>,
        import: ImportId,
        format: Format,
    ) -> Self {
        let could_be = |own: &&EarlierBankRow| {
            own.state != RowState::Replaced
                && own.account.zip(account).is_none_or(|(one, other)| one == other)
        };
        let mut earlier: Vec<_> = all.iter().filter(could_be).collect();
        earlier.sort_by_key(|own| (own.state == RowState::Rejected, own.account != account, own.day, own.id));
        let (texts, mut days, mut by_size) =
            (Vec::from_iter(earlier.iter().map(|own| key(&own.text))), None, BTreeMap::<_, Vec<_>>::new());
        for (at, own) in earlier.iter().enumerate() {
            widen(&mut days, own.day);
            by_size.entry((own.minor, own.day)).or_default().push(at);
        }
        let days = days
            .map(|(first, last)| *around(first, BOOKED_WITHIN).start()..=*around(last, BOOKED_WITHIN).end());
        let marks = (earlier.iter().map(|own| own.id).collect(), texts.iter().cloned().collect(), days);
        let is_elsewhere = |own: &&EarlierBankRow| {
            own.state == RowState::Accepted && own.balance.is_some() && !could_be(own)
        };
        let elsewhere = all.iter().filter(is_elsewhere).map(|own| (key(&own.text), own)).collect();
        Self {
            account,
            import,
            format,
            elsewhere,
            earlier,
            texts,
            marks,
            by_size,
            rows: Vec::new(),
            days: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.elsewhere.is_empty()
    }

    pub fn add(&mut self, at: usize, line: &BankLine) {
        widen(&mut self.days, line.day());
        let (id, text, (ids, texts, days)) = (line.id(self.account), key(line.text()), &self.marks);
        if ids.contains(&id)
            || texts.contains(&text)
            || self.elsewhere.contains_key(&text)
            || days.as_ref().is_some_and(|days| days.contains(&line.day()))
        {
            self.rows.push(Row {
                at,
                id,
                text,
                day: line.day(),
                minor: line.minor(),
                currency: line.money().currency(),
                balance: line.balance(),
            });
        }
    }

    /// The earlier rows of this amount within a few days.
    fn of_its_size(&self, minor: i64, day: NaiveDate) -> impl Iterator<Item = usize> {
        let (first, last) = around(day, POSTED_WITHIN + 1).into_inner();
        self.by_size.range((minor, first)..=(minor, last)).flat_map(|(_, all)| all.iter().copied())
    }

    /// The earlier imports that have a row like this one.
    pub fn compared_with(&self, line: &BankLine) -> Vec<u32> {
        let imports = self.of_its_size(line.minor(), line.day()).map(|at| self.earlier[at].import);
        BTreeSet::from_iter(imports.filter(|&own| own != self.import).map(ImportId::short))
            .into_iter()
            .collect()
    }

    /// Whether it is known to be of this file's account.
    fn is_named(&self, earlier: &EarlierBankRow) -> bool {
        earlier.account.is_some() && earlier.account == self.account
    }

    fn evidence(&self) -> HashMap<ImportId, Evidence> {
        let texts: HashSet<_> = self.rows.iter().map(|row| row.text.as_str()).collect();
        let mut sizes = BTreeMap::<_, Vec<&Row>>::new();
        self.rows.iter().for_each(|row| sizes.entry((row.minor, row.day)).or_default().push(row));
        let is_new = |row: &&Row| {
            !self.marks.1.contains(&row.text) && self.of_its_size(row.minor, row.day).next().is_none()
        };
        let mut new_days: Vec<_> = self.rows.iter().filter(is_new).map(|row| row.day).collect();
        new_days.sort_unstable();
        let (mut all, mut spans) = (HashMap::<_, Evidence>::new(), HashMap::new());
        for (own, text) in self.earlier.iter().zip(&self.texts) {
            let (first, last) =
                around(own.day, if own.format == self.format { 0 } else { POSTED_WITHIN }).into_inner();
            let sized = || {
                sizes
                    .range((own.minor, first)..=(own.minor, last))
                    .flat_map(|(_, rows)| rows)
                    .take(MOST_COMPARED)
            };
            let is_shared = texts.contains(text.as_str())
                || sized().any(|row| self.is_named(own) || share_a_word(row, own));
            let (evidence, is_inside) =
                (all.entry(own.import).or_default(), usize::from(is_inside(own.day, self.days)));
            match () {
                _ if is_shared => evidence.shared += 1,
                _ if sized().next().is_some() => {
                    evidence.alike = (evidence.alike.0 + 1, evidence.alike.1 + is_inside)
                }
                _ => evidence.against += is_inside,
            }
            widen(spans.entry(own.import).or_default(), own.day);
        }
        for (import, (first, last)) in spans.into_iter().filter_map(|(import, days)| Some((import, days?))) {
            let inside = new_days
                .partition_point(|&day| day < last)
                .saturating_sub(new_days.partition_point(|&day| day <= first));
            all.entry(import).or_default().against += inside;
        }
        for own in all.values_mut() {
            match own.alike {
                (count, _) if count >= NO_COINCIDENCE => own.shared += count,
                (_, inside) => own.against += inside,
            }
        }
        all
    }

    /// Each row that has a partner, with that partner.
    pub fn pairs(&self) -> Vec<(&Row, &'a EarlierBankRow, Likeness)> {
        let evidence = self.evidence();
        let of = |at: usize| evidence[&self.earlier[at].import];
        // Without an account on both sides, only the rows around it say whether an equal row is another card's.
        let is_this_account = |at: usize| {
            let own = self.earlier[at];
            own.import == self.import || self.is_named(own) || of(at).shared > of(at).against
        };
        let mut pairing = Pairing {
            overlap: self,
            partners: vec![None; self.rows.len()],
            is_taken: vec![false; self.earlier.len()],
        };
        let is_in_use = |at: usize| is_this_account(at) && self.earlier[at].state != RowState::Rejected;
        pairing.by_key(|row| row.id, |at| is_in_use(at).then_some(self.earlier[at].id), true);
        pairing.by_key(
            |row| row.text.as_str(),
            |at| is_this_account(at).then_some(self.texts[at].as_str()),
            true,
        );
        pairing.by_key(|row| row.id, |at| is_this_account(at).then_some(self.earlier[at].id), true);
        // Same days come first, or a daily fare could be paired with the day before's all the way along.
        let reaches: &[i64] = match pairing.do_days_agree(&is_this_account) {
            Some(true) => &[0],
            Some(false) => &[POSTED_WITHIN],
            None => &[0, POSTED_WITHIN],
        };
        for &reach in reaches {
            let is_plain = |at: usize| self.is_named(self.earlier[at]) || of(at).shared >= NO_COINCIDENCE;
            pairing.by_amount(reach, &is_this_account, |at| of(at).shared > of(at).against.max(1), is_plain);
        }
        pairing.by_key(
            |row| row.text.as_str(),
            |at| (2 * of(at).shared > of(at).against).then_some(self.texts[at].as_str()),
            false,
        );
        pairing.once_pending(&is_this_account);
        let each = self.rows.iter().zip(pairing.partners);
        let found = |(row, partner): (&Row, Option<(usize, Likeness)>)| {
            let own = partner.map(|(at, likeness)| (self.earlier[at], likeness));
            own.or_else(|| Some((*self.elsewhere.get(&row.text)?, Likeness::Near)))
        };
        each.filter_map(|own| found(own).map(|(was, likeness)| (own.0, was, likeness))).collect()
    }
}
