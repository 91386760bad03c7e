//! One correction of a bank's row, carried to the rows like it.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{DraftId, Edit, Item, ItemKey, Lesson, RecordId, RecordKind};

use super::{by_hand, existing, names, revise};
use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, captures, lessons};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Correction {
    pub edits: Vec<Edit>,
    pub records: Vec<RecordId>,
    /// The rows that still wait.
    pub rows: Vec<DraftId>,
    pub lessons: Vec<Lesson>,
}

type Items<Id> = Vec<(Id, Item)>;

impl Vault {
    /// The records and the waiting rows from banks whose title `is_like`.
    pub fn bank_rows_titled(
        &self,
        is_like: impl Fn(&str) -> bool,
    ) -> Result<(Items<RecordId>, Items<DraftId>)> {
        let recorded = "SELECT id, title FROM legs CROSS JOIN transactions ON id = record_id WHERE import IS NOT NULL AND NOT of_bill";
        let waiting = "SELECT draft.id, coalesce(reviews ->> '$.\"1\".edited.title', proposed ->> '$.items.\"1\".title') AS title
                       FROM import_rows CROSS JOIN ai_outputs AS draft ON draft.id = import_rows.ai_output_id
                       CROSS JOIN qibits ON qibits.id = import_rows.qibit_id WHERE import ->> 'format' IN ('bank', 'ofx', 'qif', 'camt')";
        self.read(|db| {
            let like = |sql| {
                let each = read::all(db, sql, [], |row| {
                    row.text("title")?.filter(|title| is_like(title)).map(|_| row.required("id")).transpose()
                });
                each.map(|ids| ids.into_iter().flatten())
            };
            let mut records =
                like(recorded)?.map(|id| existing(db, RecordId(id))).collect::<Result<Vec<_>>>()?;
            records.retain(|record| record.kind() == RecordKind::Transaction);
            let names = names(db, &records)?;
            let row =
                |id| Ok((DraftId(id), captures::draft(db, DraftId(id))?.card(ItemKey(1))?.item.clone()));
            Ok((
                records.iter().map(|record| (record.id, record.to_item(&names))).collect(),
                like(waiting)?.map(row).collect::<Result<_>>()?,
            ))
        })
    }
}

impl Owner {
    /// As one step, which `label` describes. A record that cannot take the edits is left as it is.
    pub fn correct(&mut self, correction: Correction, label: &str, now: DateTime<Tz>) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            write.undoable(label.into());
            for id in correction.records {
                let record = existing(write.db, id)?;
                write.unless_refused(|write| {
                    revise(write, &mut by_hand(now), &record, correction.edits.clone())
                })?;
            }
            for id in correction.rows {
                let mut draft = captures::draft(write.db, id)?;
                draft.edit(ItemKey(1), correction.edits.clone(), write.now)?;
                write.put(Entry::Draft(draft))?;
            }
            lessons::learn(write, correction.lessons).map(drop)
        })
    }
}
