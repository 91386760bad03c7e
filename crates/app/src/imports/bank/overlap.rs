//! Which rows of a bank's file have come before: by id, by the stored text, and then by day, amount and count.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use chrono::{Days, NaiveDate};
use qilife_domain::matching::{BOOKED_WITHIN, Certainty, Fit, POSTED_WITHIN, Relation, pair, telling_words};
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
        pairing.by_amount(
            &is_this_account,
            |at| of(at).shared > of(at).against.max(1),
            |at| self.is_named(self.earlier[at]) || of(at).shared >= NO_COINCIDENCE,
        );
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

struct Pairing<'o, 'a> {
    overlap: &'o Overlap<'a>,
    partners: Vec<Option<(usize, Likeness)>>,
    is_taken: Vec<bool>,
}

impl<'o> Pairing<'o, '_> {
    fn take(&mut self, row: usize, earlier: usize, likeness: Likeness) {
        (self.partners[row], self.is_taken[earlier]) = (Some((earlier, likeness)), true);
    }

    fn by_key<K: std::hash::Hash + Eq>(
        &mut self,
        of_row: impl Fn(&'o Row) -> K,
        of_earlier: impl Fn(usize) -> Option<K>,
        is_same: bool,
    ) {
        let mut free = HashMap::<K, Vec<usize>>::new();
        for at in (0..self.is_taken.len()).rev().filter(|&at| !self.is_taken[at]) {
            of_earlier(at).into_iter().for_each(|key| free.entry(key).or_default().push(at));
        }
        for (at, row) in self.overlap.rows.iter().enumerate() {
            if let Some(other) =
                free.get_mut(&of_row(row)).filter(|_| self.partners[at].is_none()).and_then(Vec::pop)
            {
                let was = self.overlap.earlier[other];
                let is_read_otherwise =
                    (was.day, was.minor, was.money.currency()) != (row.day, row.minor, row.currency);
                self.take(
                    at,
                    other,
                    if is_same { Likeness::Same { is_read_otherwise } } else { Likeness::Near },
                );
            }
        }
    }

    /// A file that was saved again, or downloaded in another format. `overlaps` says that its import shares other rows too,
    /// and `is_plain` that a day and an amount are then enough.
    fn by_amount(
        &mut self,
        is_this_account: &dyn Fn(usize) -> bool,
        overlaps: impl Fn(usize) -> bool,
        is_plain: impl Fn(usize) -> bool,
    ) {
        let Overlap { rows, earlier, format, days, .. } = self.overlap;
        let could_be = |row: &Row, at: usize| {
            let (was, days_apart) = (earlier[at], (row.day - earlier[at].day).num_days().abs());
            // The same purchase again, just after the earlier file was made.
            let is_a_later_one =
                !overlaps(at) && row.balance.zip(was.balance).is_some_and(|(one, other)| one != other);
            let could_be_redated = days_apart <= POSTED_WITHIN
                && (was.format != *format || (is_inside(was.day, *days) && share_a_word(row, was)));
            !self.is_taken[at]
                && is_this_account(at)
                && !is_a_later_one
                && (days_apart == 0 || could_be_redated)
        };
        let of = |(row, partner): (&Row, &Option<_>)| {
            let all = self.overlap.of_its_size(row.minor, row.day).take_while(|_| partner.is_none());
            Vec::from_iter(all.filter(|&at| could_be(row, at)).take(MOST_COMPARED))
        };
        let candidates: Vec<_> = rows.iter().zip(&self.partners).map(of).collect();
        let is_redated = |(row, all): (&Row, &Vec<usize>)| {
            all.iter().all(|&at| earlier[at].day != row.day)
                && all.iter().any(|&at| is_inside(earlier[at].day, *days) && share_a_word(row, earlier[at]))
        };
        let has_other_dates = rows.iter().zip(&candidates).any(is_redated);
        let fit = |row: &Row, at: usize| {
            let (days_apart, is_alike) =
                ((row.day - earlier[at].day).num_days().abs(), share_a_word(row, earlier[at]));
            let certainty =
                if days_apart == 0 || has_other_dates { Certainty::Sure } else { Certainty::Likely };
            let fit = Fit {
                relation: Relation::Again,
                certainty,
                score: i64::from(is_alike) * Fit::FOR_A_WORD + POSTED_WITHIN - days_apart,
            };
            (days_apart == 0 || is_alike || overlaps(at)).then_some((at, fit))
        };
        let fits: Vec<_> = rows
            .iter()
            .zip(candidates)
            .map(|(row, all)| all.into_iter().filter_map(|at| fit(row, at)).collect())
            .collect();
        for (at, (other, fit)) in
            pair(&fits).into_iter().enumerate().filter_map(|(at, partner)| Some((at, partner?)))
        {
            let is_same = rows[at].day == earlier[other].day
                && (fit.score >= Fit::FOR_A_WORD || (overlaps(other) && is_plain(other)));
            self.take(
                at,
                other,
                if is_same { Likeness::Same { is_read_otherwise: false } } else { Likeness::Near },
            );
        }
        // Equal rows beyond those that were compared.
        let is_many =
            |at: usize| self.overlap.by_size[&(earlier[at].minor, earlier[at].day)].len() > MOST_COMPARED;
        let key_of = |at: usize| {
            (is_this_account(at) && overlaps(at) && is_many(at)).then(|| (earlier[at].minor, earlier[at].day))
        };
        self.by_key(|row| (row.minor, row.day), key_of, true);
    }

    /// An earlier row that this file should have and has not was pending, and may have been booked at another amount.
    fn once_pending(&mut self, is_this_account: &dyn Fn(usize) -> bool) {
        let Overlap { rows, earlier, days, .. } = self.overlap;
        let mut free: Vec<_> = (0..rows.len()).filter(|&at| self.partners[at].is_none()).collect();
        free.sort_by_key(|&at| rows[at].day);
        for (other, was) in
            earlier.iter().enumerate().filter(|(_, was)| is_inside(was.day, *days) && was.balance.is_none())
        {
            let later = free[free.partition_point(|&at| rows[at].day < was.day)..]
                .iter()
                .take_while(|&&at| (rows[at].day - was.day).num_days() <= BOOKED_WITHIN);
            let is_it = |&&at: &&usize| {
                self.partners[at].is_none()
                    && (rows[at].minor - was.minor).abs() <= was.minor.abs() / 3
                    && share_a_word(&rows[at], was)
            };
            if let Some(&at) =
                later.take(if self.is_taken[other] || !is_this_account(other) { 0 } else { 500 }).find(is_it)
            {
                self.take(at, other, Likeness::Near);
            }
        }
    }
}
