//! Making each test of a filter ready to try on rows.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
use qilife_domain::{Action, Categories, Direction, Nature, Record, RecordId, RecordKind, same_name};
use rusqlite::Connection;

use super::{Facet, Filter, FoundRow, MoneyKind, Test, Trait};
use crate::tables::read;
use crate::{Outstanding, Result, records};

pub(super) type Ids = HashSet<RecordId>;
type Holds<'a> = Box<dyn Fn(&FoundRow) -> Result<bool> + 'a>;

pub(super) struct Check<'a> {
    pub holds: Holds<'a>,
    /// Where they are few, the only records that it can hold for.
    pub among: Option<Ids>,
}

impl<'a> Check<'a> {
    pub fn asking(holds: impl Fn(&FoundRow) -> Result<bool> + 'a) -> Self {
        Self { holds: Box::new(holds), among: None }
    }

    pub fn of(holds: impl Fn(&FoundRow) -> bool + 'a) -> Self {
        Self::asking(move |row| Ok(holds(row)))
    }

    fn only(self, among: Option<Ids>) -> Self {
        Self { among, ..self }
    }
}

pub(super) struct Checker<'a> {
    pub db: &'a Connection,
    /// How many ids are worth listing.
    pub few: usize,
    now: DateTime<Tz>,
    categories: Categories,
}

impl<'a> Checker<'a> {
    pub fn new(db: &'a Connection, now: DateTime<Tz>, few: usize) -> Result<Self> {
        Ok(Self { db, few, now, categories: crate::categories::all(db)? })
    }

    /// Adds what the tables cannot say.
    pub fn complete(&self, row: &mut FoundRow) {
        // Another device may have used a name that this one had changed.
        row.category = row.category.as_deref().map(|name| self.categories.current(name).into());
        if row.kind == RecordKind::Note
            && let Ok(at) = row.moment.1.parse::<DateTime<Utc>>()
        {
            row.day = at.with_timezone(&self.now.timezone()).date_naive();
        }
    }

    pub fn prepare(&'a self, filter: &'a Filter) -> Result<Check<'a>> {
        let each = |parts: &'a [Filter]| {
            let checks = parts.iter().map(|part| self.prepare(part).map(|check| (check.holds, check.among)));
            checks.collect::<Result<(Vec<_>, Vec<_>)>>()
        };
        Ok(match filter {
            Filter::All(parts) => {
                let (all, sets) = each(parts)?;
                let check = Check::asking(move |row| {
                    all.iter().try_fold(true, |so_far, holds| Ok(so_far && holds(row)?))
                });
                check.only(sets.into_iter().flatten().min_by_key(Ids::len))
            }
            Filter::Any(parts) => {
                let (any, sets) = each(parts)?;
                let check = Check::asking(move |row| {
                    any.iter().try_fold(false, |so_far, holds| Ok(so_far || holds(row)?))
                });
                check.only(
                    sets.into_iter()
                        .collect::<Option<Vec<_>>>()
                        .map(|sets| sets.into_iter().flatten().collect()),
                )
            }
            Filter::Not(part) => {
                let holds = self.prepare(part)?.holds;
                Check::asking(move |row| Ok(!holds(row)?))
            }
            Filter::Is(test) => {
                let Check { holds, among } = self.test(test)?;
                Check::asking(move |row| Ok(test.can_hold_for(row.kind) && holds(row)?)).only(among)
            }
        })
    }

    fn test(&'a self, test: &'a Test) -> Result<Check<'a>> {
        Ok(match test {
            Test::Word(word) => self.with_words(word, false)?,
            Test::Phrase(words) => self.with_words(words, true)?,
            Test::Trait(own) => self.with_trait(*own)?,
            Test::Person(id) => self.referring_to(vec![*id])?,
            Test::Thread(id) => {
                Check::of(|row| row.thread == Some(*id)).only(self.referring_to(vec![*id])?.among)
            }
            Test::Account(id) => Check::of(|row| [row.account, row.other_account].contains(&Some(*id)))
                .only(self.referring_to(vec![*id])?.among),
            Test::Bucket(id) => self.in_places(
                "SELECT ?1 UNION ALL SELECT id FROM threads WHERE bucket_id = ?1",
                [id.to_string()],
            )?,
            Test::Category(wanted) => Check::of(|row| {
                row.category.as_ref().is_some_and(|own| self.categories.is_within(own, wanted))
            })
            .only(self.in_category(wanted, &self.categories)?),
            Test::Label(label) => self.labelled(label)?,
            Test::Section(wanted) => {
                self.of_action(|action| action.section.as_ref().is_some_and(|own| same_name(own, wanted)))
            }
            Test::Priority(priority) => Check::of(|row| row.priority == Some(*priority)),
            Test::Lacks(facet) => self.lacking(*facet),
            Test::Amount(amounts) => Check::of(|row| {
                let mut figures = [
                    row.stated,
                    row.size.filter(|_| matches!(row.kind, RecordKind::Bill | RecordKind::Transaction)),
                ]
                .into_iter()
                .flatten();
                row.amount.is_some_and(|(_, currency)| figures.any(|minor| amounts.has(minor, currency)))
            })
            .only(self.with_amount(amounts)?),
            Test::Size(amounts) => Check::of(|row| {
                row.size.zip(row.amount).is_some_and(|(minor, (_, currency))| amounts.has(minor, currency))
            }),
            Test::On(days) => Check::of(|row| days.contains(&row.day)),
            Test::Due(days) => self.due(days.clone(), move |record| {
                record.times_within(days.clone(), self.now).next().is_some()
            })?,
        })
    }

    fn with_trait(&'a self, own: Trait) -> Result<Check<'a>> {
        let counts_as = |kind| Check::of(move |row| row.counts_as == Some(kind));
        let open = |check: Check<'a>| {
            let holds = check.holds;
            Ok::<_, crate::VaultError>(
                Check::asking(move |row| Ok(!row.done && holds(row)?)).only(self.open_actions()?),
            )
        };
        let today = self.now.date_naive();
        Ok(match own {
            Trait::Spending => counts_as(MoneyKind::Spending),
            Trait::Income => counts_as(MoneyKind::Income),
            Trait::Transfer => counts_as(MoneyKind::Transfer),
            Trait::Debt => counts_as(MoneyKind::Debt),
            Trait::Refund => Check::of(|row| row.nature == Some(Nature::Refund)),
            Trait::Bill => Check::of(|row| row.is_shared),
            Trait::Out => Check::of(|row| row.direction == Some(Direction::Out)),
            Trait::In => Check::of(|row| row.direction == Some(Direction::In)),
            Trait::Done => Check::of(|row| row.done),
            Trait::List => self.of_action(|action| !action.steps.is_empty()),
            Trait::Repeating => self.of_action(|action| action.rrule.is_some()),
            Trait::Waiting => open(self.of_action(|action| action.waiting))?,
            Trait::Someday => open(self.of_action(|action| action.someday))?,
            Trait::Open | Trait::Settled => {
                let debts: Ids = self.open_debts()?.into_keys().collect();
                let among =
                    self.open_actions()?.filter(|_| own == Trait::Open).map(|actions| &actions | &debts);
                let is_open = move |row: &FoundRow| {
                    if row.kind == RecordKind::Action { !row.done } else { debts.contains(&row.record) }
                };
                Check::of(move |row| is_open(row) == (own == Trait::Open)).only(among)
            }
            Trait::Overdue => {
                self.due(NaiveDate::MIN..=today.pred_opt().unwrap_or(today), move |record| {
                    let due = record.action().and_then(|action| action.due);
                    due.is_some_and(|due| due.seen_from(self.now.timezone()).last_day() < today)
                })?
            }
            Trait::Apart => self.in_places(
                "SELECT id FROM buckets WHERE apart UNION ALL
                 SELECT id FROM threads WHERE apart OR bucket_id IN (SELECT id FROM buckets WHERE apart)",
                [],
            )?,
            // The rest only name kinds of record.
            _ => Check::of(|_| true),
        })
    }

    fn lacking(&'a self, facet: Facet) -> Check<'a> {
        match facet {
            Facet::Person => Check::asking(|row| {
                Ok(records::live(self.db, row.record)?.is_some_and(|record| record.people.is_empty()))
            }),
            Facet::Thread => Check::of(|row| row.thread.is_none()),
            Facet::Bucket => Check::of(|row| row.bucket.is_none()),
            Facet::Account => Check::of(|row| row.account.is_none()),
            Facet::Category => Check::of(|row| row.category.is_none()),
            Facet::Priority => Check::of(|row| row.priority.is_none()),
            Facet::Label => self.of_action(|action| action.labels.is_empty()),
            Facet::Section => self.of_action(|action| action.section.is_none()),
            Facet::Due => self.of_action(|action| action.due.is_none()),
        }
    }

    fn of_action(&'a self, holds: impl Fn(&Action) -> bool + 'a) -> Check<'a> {
        Check::asking(move |row| {
            Ok(records::live(self.db, row.record)?.is_some_and(|record| record.action().is_some_and(&holds)))
        })
    }

    /// The open debts that are due on `days`, and the open actions for which `is_due` holds.
    fn due(
        &'a self,
        days: RangeInclusive<NaiveDate>,
        is_due: impl Fn(&Record) -> bool + 'a,
    ) -> Result<Check<'a>> {
        let debts =
            self.open_debts()?.into_iter().filter(|(_, due)| due.is_some_and(|due| days.contains(&due)));
        let debts: Ids = debts.map(|(id, _)| id).collect();
        let among = self.actions_due_by(*days.end())?.map(|actions| &actions | &debts);
        let is_due =
            move |record: Record| record.action().is_some_and(|action| !action.someday) && is_due(&record);
        let check = Check::asking(move |row| match row.kind {
            RecordKind::Action => Ok(!row.done && records::live(self.db, row.record)?.is_some_and(&is_due)),
            _ => Ok(debts.contains(&row.record)),
        });
        Ok(check.only(among))
    }

    /// With the day that each is due.
    fn open_debts(&self) -> Result<HashMap<RecordId, Option<NaiveDate>>> {
        // A share is shown as its bill.
        let own = |debt: Outstanding| {
            let sql = "SELECT bill_id FROM obligations WHERE id = ?1 AND of_bill";
            let bill =
                read::all(self.db, sql, [debt.id.to_string()], |row| row.required("bill_id").map(RecordId))?
                    .pop();
            Ok((bill.unwrap_or(debt.id), debt.due))
        };
        records::outstanding(self.db, None)?.into_iter().map(own).collect()
    }

    /// The records in any of the threads and buckets that `sql` selects.
    fn in_places(&'a self, sql: &str, params: impl rusqlite::Params) -> Result<Check<'a>> {
        let places =
            read::all(self.db, &format!("WITH place (id) AS ({sql}) SELECT id FROM place"), params, |row| {
                row.required("id").map(RecordId)
            })?;
        let among = self.referring_to(places.clone())?.among;
        Ok(Check::of(move |row| {
            [row.thread, row.bucket].iter().flatten().any(|place| places.contains(place))
        })
        .only(among))
    }
}
