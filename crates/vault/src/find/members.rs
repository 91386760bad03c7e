//! The tests that an index answers. Each lists its records where they are few, and else asks about each row.

use std::collections::HashSet;

use chrono::NaiveDate;
use qilife_domain::{Categories, RecordId, RecordKind, label_key};
use rusqlite::ToSql;

use super::Amounts;
use super::check::{Check, Checker, Ids};
use crate::lists::in_any_zone;
use crate::tables::read;
use crate::{Result, records, search};

/// The records with the words, and the money that was made from an imported row with them.
const WITH_WORDS: &str = "SELECT coalesce(target_id, documents.id) AS id FROM search CROSS JOIN documents ON number = search.rowid
    LEFT JOIN qibits ON kind = 'capture' AND qibits.id = documents.id
    LEFT JOIN links ON import IS NOT NULL AND source_id = qibits.id AND target_type IN ('transactions', 'bills', 'obligations', 'repayments')
    WHERE search MATCH ?1 AND (kind <> 'capture' OR target_id IS NOT NULL)";
/// The places in the search index of a record's own words, and of the imported rows that it was made from.
const NUMBERS_OF: &str = "SELECT number FROM documents WHERE id IN (?1, ?2) UNION ALL
    SELECT number FROM links CROSS JOIN qibits ON qibits.id = source_id CROSS JOIN documents ON documents.id = source_id
    WHERE target_id IN (?1, ?2) AND import IS NOT NULL AND target_type IN ('transactions', 'bills', 'obligations', 'repayments')";
const WITH_AMOUNT: &str = "SELECT id FROM transactions WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT record_id FROM category_parts
    UNION ALL SELECT id FROM bills WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT id FROM bills WHERE my_share_minor BETWEEN ?1 AND ?2 OR my_share_minor BETWEEN -?2 AND -?1
    UNION ALL SELECT id FROM obligations WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT id FROM repayments WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT id FROM actions WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT id FROM third_party_debts WHERE amount_minor BETWEEN ?1 AND ?2
    UNION ALL SELECT id FROM third_party_repayments WHERE amount_minor BETWEEN ?1 AND ?2";
const IN_CATEGORY: &str = "SELECT id FROM transactions WHERE category = ?1
    UNION ALL SELECT record_id FROM category_parts WHERE category = ?1
    UNION ALL SELECT id FROM bills WHERE category = ?1
    UNION ALL SELECT id FROM obligations WHERE category = ?1
    UNION ALL SELECT id FROM actions WHERE category = ?1
    UNION ALL SELECT id FROM budgets WHERE category = ?1";

impl<'a> Checker<'a> {
    /// The ids that `sql` selects for each of `all`, unless they are many.
    fn listed<const N: usize>(
        &self,
        sql: &str,
        all: impl IntoIterator<Item = [impl ToSql; N]>,
    ) -> Result<Option<Ids>> {
        let (limit, mut ids) = (i64::try_from(self.few).map_or(-1, |few| few + 1), Vec::new());
        for values in all {
            let (sql, values) = (format!("{sql} LIMIT {limit}"), rusqlite::params_from_iter(values));
            ids.extend(read::all(self.db, &sql, values, |row| row.required("id").map(RecordId))?);
            if ids.len() > self.few {
                return Ok(None);
            }
        }
        Ok(Some(ids.into_iter().collect()))
    }

    fn one_of(ids: Ids) -> Check<'a> {
        let among = Some(ids.clone());
        Check { among, ..Check::of(move |row| ids.contains(&row.record) || ids.contains(&row.about)) }
    }

    pub fn referring_to(&'a self, targets: Vec<RecordId>) -> Result<Check<'a>> {
        let targets: Vec<_> = targets.iter().map(ToString::to_string).collect();
        let few = self
            .listed("SELECT record_id AS id FROM refs WHERE target_id = ?1", targets.iter().map(|id| [id]))?;
        Ok(few.map(Self::one_of).unwrap_or_else(|| {
            Check::asking(move |row| {
                let sql = "SELECT target_id FROM refs WHERE record_id IN (?1, ?2)";
                let ids = [row.record.to_string(), row.about.to_string()];
                Ok(read::all(self.db, sql, ids, |row| Ok(row.get::<String>(0)?))?
                    .iter()
                    .any(|own| targets.contains(own)))
            })
        }))
    }

    pub fn labelled(&'a self, label: &str) -> Result<Check<'a>> {
        let key = label_key(label);
        let few =
            self.listed("SELECT document_id AS id FROM action_labels WHERE label_key = ?1", [[&key]])?;
        Ok(few.map(Self::one_of).unwrap_or_else(|| {
            let sql = "SELECT 1 FROM action_labels WHERE document_id = ?1 AND label_key = ?2";
            Check::asking(move |row| {
                Ok(self.db.prepare_cached(sql)?.exists((row.record.to_string(), &key))?)
            })
        }))
    }

    pub fn with_words(&'a self, words: &str, is_whole: bool) -> Result<Check<'a>> {
        let Some(query) = search::in_any_number(words, is_whole) else { return Ok(Self::one_of(Ids::new())) };
        let sql = "SELECT id FROM search_names CROSS JOIN documents ON number = search_names.rowid WHERE search_names MATCH ?1";
        let named = read::all(self.db, sql, [&query], |row| row.required("id").map(RecordId))?;
        let mut referred_to = Vec::new();
        for &id in named.iter().filter(|_| !is_whole) {
            // The index also has what is noted of a person, which says nothing of their records.
            let is_called = |record: &qilife_domain::Record| {
                record.kind() != RecordKind::Bucket
                    && record.names().any(|name| search::has_start(name, words))
            };
            referred_to.extend(records::live(self.db, id)?.filter(is_called).map(|record| record.id));
        }
        let Check { holds: refers, among: theirs } = self.referring_to(referred_to)?;
        if let Some((own, theirs)) = self.listed(WITH_WORDS, [[&query]])?.zip(theirs) {
            return Ok(Self::one_of(own.into_iter().chain(theirs).chain(named).collect()));
        }
        let numbers =
            read::all(self.db, "SELECT rowid FROM search WHERE search MATCH ?1", [&query], |row| {
                Ok(row.get::<i64>(0)?)
            })?;
        let numbers: HashSet<_> = numbers.into_iter().collect();
        Ok(Check::asking(move |row| {
            let ids = [row.record.to_string(), row.about.to_string()];
            let own = read::all(self.db, NUMBERS_OF, ids, |row| Ok(row.get::<i64>(0)?))?;
            Ok(own.iter().any(|number| numbers.contains(number))
                || named.contains(&row.record)
                || refers(row)?)
        }))
    }

    pub fn with_amount(&self, amounts: &Amounts) -> Result<Option<Ids>> {
        // A currency may have any number of decimals.
        let units =
            std::iter::successors(Some(Amounts::WHOLE_UNIT), |unit| Some(unit / 10).filter(|&unit| unit > 0));
        let minor = |size: &i128, unit: i128| i64::try_from(size / unit).unwrap_or(i64::MAX);
        self.listed(
            WITH_AMOUNT,
            units.map(|unit| [minor(amounts.sizes.start(), unit), minor(amounts.sizes.end(), unit)]),
        )
    }

    pub fn in_category(&self, wanted: &str, categories: &Categories) -> Result<Option<Ids>> {
        let stored = crate::categories::stored_names(self.db)?.into_iter();
        self.listed(IN_CATEGORY, stored.filter(|name| categories.is_within(name, wanted)).map(|name| [name]))
    }

    pub fn open_actions(&self) -> Result<Option<Ids>> {
        self.listed("SELECT id FROM actions WHERE done = ?1", [[false]])
    }

    /// A turn starts with the day, and is `~` for an action with none.
    pub fn actions_due_by(&self, day: NaiveDate) -> Result<Option<Ids>> {
        let last = Some(in_any_zone(day).to_string()).filter(|day| day.len() == 10).unwrap_or("9".into());
        self.listed("SELECT id FROM actions WHERE done = 0 AND someday = 0 AND turn < ?1 || '~~'", [[last]])
    }
}
