//! Each export of a group is its whole history, so a row that differs from the last one was changed, and a row
//! that is missing was deleted. Both are offered as updates.

use std::collections::{HashMap, HashSet};

use qilife_domain::{CaptureId, Decision, GroupRow, Item, ItemKind, RecordId, excerpt};
use qilife_exchange::{Found, Row};
use qilife_vault::EarlierRow;
use uuid::Uuid;

use super::pairs::{Pairs, day, in_group, title};
use crate::words::counted;

pub(super) struct Following<'a> {
    pub group: Uuid,
    pub by_id: &'a HashMap<CaptureId, &'a EarlierRow>,
}

impl Following<'_> {
    /// Returns the waiting rows that `found` makes obsolete.
    pub fn apply(&self, found: &mut Found, earlier: &[&EarlierRow]) -> Vec<CaptureId> {
        let mut pairs = Pairs::new(earlier, &found.rows);
        pairs.find_same();
        let same = pairs.partner.clone();
        let money = |items: &[Item]| items.first()?.money;
        pairs.find(|items| Some((day(items)?, title(items)?)), |_, _| true);
        pairs.find(|items| Some((title(items)?, money(items)?)), |_, _| true);
        pairs.find(|items| Some((day(items)?, money(items)?)), |_, _| true);
        let Pairs { partner, is_taken, .. } = pairs;

        let (mut obsolete, mut used, mut counts) = (Vec::new(), HashSet::new(), [0; 3]);
        for (row, (partner, same)) in found.rows.iter_mut().zip(partner.into_iter().zip(same)) {
            let was = partner.map(|at| earlier[at]);
            row.in_group =
                Some(GroupRow { group: self.group, says: row.says, replaces: was.map(|was| was.capture.id) });
            let Some(was) = was else {
                // Another group has this very row, or this group once had.
                while self.by_id.contains_key(&row.id) || !used.insert(row.id) {
                    row.id = self.next_id(row.id, row.says);
                }
                continue;
            };
            let (record, waits) = (record_of(was, self.by_id), was.decision == Decision::Pending);
            // A row from version 0.1.0 has only its effect on the owner, and no thread.
            if same.is_some() && (in_group(was).is_some() || (record.is_none() && !waits)) {
                row.id = was.capture.id;
                continue;
            }
            row.id = self.next_id(was.capture.id, row.says);
            obsolete.extend(waits.then_some(was.capture.id));
            if let Some((item, record)) = row.items.first_mut().zip(record) {
                (item.becomes, item.kind, item.target, item.target_id) =
                    (Some(item.kind), ItemKind::Update, title_as_it_was(was), Some(record));
                counts[usize::from(same.is_some())] += 1;
            }
        }

        let mut line = found
            .rows
            .iter()
            .map(|row| row.line)
            .chain(found.skipped.iter().map(|row| row.line))
            .max()
            .unwrap_or(0);

        let may_be_gone = |was: &EarlierRow| {
            day(&was.items).zip(found.exported_on).is_none_or(|(day, exported)| day <= exported)
        };
        let mut gone: Vec<_> = earlier
            .iter()
            .zip(is_taken)
            .filter(|&(was, is_taken)| !is_taken && may_be_gone(was))
            .map(|(&was, _)| was)
            .collect();
        if !gone.is_empty() && !found.skipped.is_empty() {
            let count = counted(std::mem::take(&mut gone).len(), "earlier row");
            found.remarks.push(format!("This file seems to lack {count}. No deletion is offered, because some of its lines cannot be read."));
        }
        for was in gone {
            obsolete.extend((was.decision == Decision::Pending).then_some(was.capture.id));
            let (Some(record), Some(item)) = (record_of(was, self.by_id), was.items.first()) else {
                continue;
            };
            let Item { money, title, thread, .. } = item.clone();
            let update = Item {
                money,
                date: day(&was.items),
                thread,
                deletes: true,
                target: Some(title.clone()),
                target_id: Some(record),
                ..Item::new(ItemKind::Update, title)
            };
            let in_group = Some(GroupRow { group: self.group, says: None, replaces: Some(was.capture.id) });
            (line, counts[2]) = (line + 1, counts[2] + 1);
            let (id, text) = (
                self.next_id(was.capture.id, None),
                format!("No longer in the export: {}", excerpt(&was.capture.text)),
            );
            found.rows.push(Row {
                id,
                line,
                text,
                written_at: None,
                items: vec![update],
                record: None,
                says: None,
                in_group,
            });
        }
        let what = [
            "changed since the last import",
            "imported before tabs existed, and can now join this one",
            "deleted since the last import",
        ];
        let said = counts.into_iter().zip(what).filter(|&(count, _)| count > 0);
        found.remarks.extend(said.map(|(count, what)| {
            format!(
                "{} {} {what}. Each is offered as an update.",
                counted(count, "row"),
                if count == 1 { "was" } else { "were" }
            )
        }));
        obsolete
    }

    fn next_id(&self, after: CaptureId, says: Option<CaptureId>) -> CaptureId {
        CaptureId::of_content(&format!(
            "{} {after} {}",
            self.group,
            says.map(|says| says.to_string()).unwrap_or_default()
        ))
    }
}

fn title_as_it_was(row: &EarlierRow) -> Option<String> {
    Some(row.items.first()?.title.clone())
}

/// The record that stands for a row: that of its last version to be accepted.
pub(super) fn record_of(row: &EarlierRow, by_id: &HashMap<CaptureId, &EarlierRow>) -> Option<RecordId> {
    let versions = std::iter::successors(Some(row), |row| by_id.get(&in_group(row)?.replaces?).copied());
    versions
        .take(by_id.len())
        .find(|version| version.decision == Decision::Accepted || version.record.is_some())?
        .record
}
