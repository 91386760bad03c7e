//! A later export of a list of tasks. A task that was changed, moved or finished is offered as an update, and never
//! as a second copy.

use std::collections::{HashMap, HashSet};

use chrono_tz::Tz;
use qilife_domain::{
    CaptureId, Confidence, Decision, Evidence, Field, Format, GroupRow, ImportId, Item, ItemKind,
    StepHistory, excerpt, folded,
};
use qilife_exchange::{Found, Row};
use qilife_vault::EarlierRow;
use uuid::Uuid;

use super::later_export::record_of;
use super::pairs::in_group;
use crate::words::counted;
use crate::{Engine, Result};

const SURE: Confidence = Confidence::new(95);

/// Every version of every task that one tool's files have given.
struct Earlier<'a> {
    by_id: HashMap<CaptureId, &'a EarlierRow>,
    next: HashMap<CaptureId, &'a EarlierRow>,
}

impl<'a> Earlier<'a> {
    fn new(rows: &'a [EarlierRow]) -> Self {
        let by_id = rows.iter().map(|row| (row.capture.id, row)).collect();
        Self { by_id, next: rows.iter().filter_map(|row| Some((in_group(row)?.replaces?, row))).collect() }
    }

    fn latest(&self, id: CaptureId) -> Option<&'a EarlierRow> {
        let later = |row: &&'a EarlierRow| self.next.get(&row.capture.id).copied();
        std::iter::successors(self.by_id.get(&id).copied(), later).take(self.by_id.len()).last()
    }
}

impl Engine {
    /// Gives a row that is as it was its known id, and makes one that differs an update. Returns the waiting rows
    /// that are now out of date.
    pub(super) fn follow_tasks(
        &self,
        found: &mut Found,
        import: ImportId,
        file: &str,
    ) -> Result<Vec<CaptureId>> {
        let (format, all) = (found.format, self.vault.rows_of(&[found.format])?);
        let (earlier, here) = (Earlier::new(&all), self.now()?.timezone());
        let project = found.rows.first().and_then(|row| row.items.first()?.thread.as_deref()).map(folded);
        let is_of_list = |row: &EarlierRow| match format {
            Format::Todoist => {
                row.items.first().is_some_and(|item| item.thread.as_deref().map(folded) == project)
            }
            _ => row.capture.author.as_deref().map(list_name) == Some(list_name(file)),
        };
        let latest = all.iter().filter(|row| !earlier.next.contains_key(&row.capture.id) && is_of_list(row));
        let has_ids = !matches!(format, Format::Todoist | Format::TodoTxt | Format::Markdown);
        let was_here: HashSet<_> = latest.clone().map(|was| title_and_place(&was.items)).collect();
        let is_here: HashSet<_> = found.rows.iter().map(|row| title_and_place(&row.items)).collect();
        for row in &mut found.rows {
            // A row with no id is known by its words, and two projects or sections may have the same task.
            let own = title_and_place(&row.items);
            let salt = earlier.latest(row.id).filter(|_| !has_ids).and_then(|was| {
                let other = title_and_place(&was.items);
                match () {
                    _ if format == Format::Todoist && !is_of_list(was) => {
                        project.clone().or(Some(String::new()))
                    }
                    _ => (own != other && (was_here.contains(&own) || is_here.contains(&other)))
                        .then(|| own.join(" ")),
                }
            });
            row.id = salt.map_or(row.id, |salt| CaptureId::of_content(&format!("{} {salt}", row.id)));
            row.in_group = Some(GroupRow { group: Uuid::nil(), says: None, replaces: None });
        }
        let (partners, missing) = pair(&found.rows, &earlier, latest.filter(|_| !has_ids).collect());
        // An export that has been followed by another says nothing new.
        let is_outdated = all.iter().any(|row| {
            earlier.next.contains_key(&row.capture.id)
                && row.capture.import.as_ref().is_some_and(|own| own.id == import)
        });

        let (mut obsolete, mut updates, is_recognised) =
            (Vec::new(), 0, partners.iter().any(Option::is_some));
        for (row, partner) in found.rows.iter_mut().zip(partners) {
            let Some((was, is_news)) = partner else { continue };
            let (Some(old), Some(new)) = (was.items.first(), row.items.first_mut()) else { continue };
            let is_dated_alike = was.capture.zone == here
                && (format != Format::Todoist
                    || (new.rrule.is_none() && folded(&was.capture.text) != folded(&row.text)));
            let mut fields = changed(old, new, here);
            fields.retain(|&field| match field {
                Field::Date => {
                    is_dated_alike
                        || (format == Format::Todoist && (old.time != new.time || old.rrule != new.rrule))
                }
                // Earlier versions read less of a task, so only its state and its name can be compared.
                _ => in_group(was).is_some() || matches!(field, Field::Title | Field::Done),
            });
            row.id = was.capture.id;
            if fields.is_empty() || is_outdated || !is_news {
                continue;
            }
            match record_of(was, &earlier.by_id) {
                Some(record) => {
                    let (_, current) = self.record_and_item(self.vault.open_occurrence(record)?.id)?;
                    // What the last export changed is still to be offered, if that offer waits.
                    fields.extend(
                        old.evidence
                            .keys()
                            .filter(|_| was.decision == Decision::Pending && old.becomes.is_some()),
                    );
                    // An event was filed as done because it was over.
                    fields.extend((new.is_event && fields.contains(&Field::Date)).then_some(Field::Done));
                    let Some(update) = update(old, new, &current, &fields, here) else { continue };
                    *new = Item { target_id: Some(record), ..update };
                    updates += 1;
                }
                // The owner has turned it down, or deleted it.
                None if was.decision != Decision::Pending => continue,
                None => {}
            }
            obsolete.extend((was.decision == Decision::Pending).then_some(was.capture.id));
            follow(row, was);
        }
        // Todoist exports only what is still open.
        let missing = missing.into_iter().filter(|_| format == Format::Todoist && is_recognised);
        let present: HashSet<_> = found.rows.iter().map(|row| row.id).collect();
        let gone: Vec<_> = found
            .gone
            .iter()
            .filter_map(|&id| earlier.latest(id))
            .filter(|was| !present.contains(&was.capture.id))
            .collect();
        for was in missing.chain(gone).filter(|_| !is_outdated) {
            let Some((record, old)) = record_of(was, &earlier.by_id).zip(was.items.first()) else { continue };
            let (_, current) = self.record_and_item(self.vault.open_occurrence(record)?.id)?;
            let new = Item { done: true, kind: ItemKind::Action, ..old.values() };
            let Some(mut update) = update(old, &new, &current, &[Field::Done], here).filter(|_| !old.done)
            else {
                continue;
            };
            // A repeat that was finished would only come round again.
            update.deletes = format != Format::Todoist || current.rrule.is_some();
            let line = found
                .rows
                .iter()
                .map(|row| row.line)
                .chain(found.skipped.iter().map(|row| row.line))
                .max()
                .unwrap_or(0)
                + 1;
            let (text, items) = (
                format!("No longer in the export: {}", excerpt(&old.title)),
                vec![Item { target_id: Some(record), span: None, ..update }],
            );
            let mut row = Row {
                id: was.capture.id,
                line,
                text,
                written_at: None,
                items,
                record: None,
                says: None,
                in_group: None,
            };
            obsolete.extend((was.decision == Decision::Pending).then_some(was.capture.id));
            follow(&mut row, was);
            found.rows.push(row);
            updates += 1;
        }
        if updates > 0 {
            let have = if updates == 1 { "has" } else { "have" };
            found.remarks.push(format!(
                "{} {have} changed since the last import. Each is offered as an update.",
                counted(updates, "task")
            ));
        }
        Ok(obsolete)
    }
}

/// Makes `row` the version that follows `was`.
fn follow(row: &mut Row, was: &EarlierRow) {
    let says = serde_json::to_string(&Vec::from_iter(row.items.iter().map(Item::values))).unwrap_or_default();
    (row.id, row.record) = (CaptureId::of_content(&format!("{} {says}", was.capture.id)), None);
    row.in_group = Some(GroupRow { group: Uuid::nil(), says: None, replaces: Some(was.capture.id) });
}

fn title_and_place(items: &[Item]) -> [String; 3] {
    let own = items.first().map(|item| [Some(&item.title), item.thread.as_ref(), item.section.as_ref()]);
    own.unwrap_or_default().map(|words| folded(words.map_or("", String::as_str)))
}

/// `todo` for both `todo.txt` and `Todo (1).txt`.
fn list_name(file: &str) -> String {
    folded(file.split(['.', '(', '[']).next().unwrap_or_default())
}

/// The latest version of the task that a row is, and whether the row can say anything new of it.
type Partner<'a> = (&'a EarlierRow, bool);

/// Each row's partner. Also those of `unkeyed`, the tasks with no ids, that no row is.
fn pair<'a>(
    rows: &[Row],
    earlier: &Earlier<'a>,
    unkeyed: Vec<&'a EarlierRow>,
) -> (Vec<Option<Partner<'a>>>, Vec<&'a EarlierRow>) {
    let (mut partners, mut taken) = (vec![None; rows.len()], HashSet::new());
    let title = |items: &[Item]| items.first().map(|item| folded(&item.title));
    let repeats = |items: &[Item]| items.first().is_some_and(|item| item.rrule.is_some());
    let is_done = |items: &[Item]| items.first().is_some_and(|item| item.done);
    let mut by_title = HashMap::<_, Vec<_>>::new();
    unkeyed.iter().for_each(|&was| by_title.entry(title(&was.items)).or_default().push(was));
    let named = |row: &Row| by_title.get(&title(&row.items)).into_iter().flatten().copied();
    let mut take = |find: &dyn Fn(&Row, &HashSet<CaptureId>) -> Option<&'a EarlierRow>| {
        for (row, partner) in rows.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = find(row, &taken).map(|was| (was, taken.insert(was.capture.id)));
        }
    };
    let is_free = |was: &EarlierRow, taken: &HashSet<CaptureId>| !taken.contains(&was.capture.id);
    // When a repeat is done, its line stays as the finished one and a new line carries it on.
    take(&|row, _| earlier.latest(row.id).filter(|_| repeats(&row.items)));
    let is_beside = |row: &Row, was: &EarlierRow| title_and_place(&row.items) == title_and_place(&was.items);
    take(&|row, taken| {
        let all = named(row).filter(|was| repeats(&row.items) && repeats(&was.items) && is_free(was, taken));
        all.min_by_key(|was| !is_beside(row, was))
    });
    take(&|row, _| earlier.latest(row.id));
    take(&|row, taken| {
        named(row).find(|was| is_beside(row, was) && is_free(was, taken) && !is_done(&was.items))
    });
    take(&|row, taken| {
        named(row).find(|was| is_done(&row.items) && repeats(&was.items) && !is_free(was, taken))
    });
    take(&|row, taken| {
        named(row).find(|was| is_free(was, taken) && (is_done(&row.items) || !is_done(&was.items)))
    });
    // A task that was renamed has kept its day, and all the words of the shorter name.
    let is_few = unkeyed.len().saturating_mul(rows.len()) <= 1_000_000;
    take(&|row, taken| {
        let (new, words) = (row.items.first().filter(|_| is_few)?, |item: &Item| {
            qilife_domain::likeness::words(&item.title).collect::<HashSet<_>>()
        });
        let is_renamed = |old: &Item| {
            old.date == new.date
                && !old.done
                && words(old).len().min(words(new).len()) > 1
                && (words(old).is_subset(&words(new)) || words(new).is_subset(&words(old)))
        };
        let mut alike =
            unkeyed.iter().filter(|was| is_free(was, taken) && was.items.first().is_some_and(is_renamed));
        alike.next().copied().filter(|_| alike.next().is_none())
    });
    (partners, unkeyed.into_iter().filter(|was| is_free(was, &taken)).collect())
}

/// A spreadsheet may have changed the letter case.
fn changed(old: &Item, new: &Item, here: Tz) -> Vec<Field> {
    let said = |item: &Item, field| {
        serde_json::to_string(&item.edits_of(field, here)).unwrap_or_default().to_lowercase()
    };
    Item::TASK_FIELDS.into_iter().filter(|&field| said(old, field) != said(new, field)).collect()
}

/// The update that takes those of `fields` from `new` that the ledger's `current` action lacks. Nothing if it lacks none.
fn update(old: &Item, new: &Item, current: &Item, fields: &[Field], here: Tz) -> Option<Item> {
    let mut item = Item {
        kind: ItemKind::Update,
        becomes: Some(ItemKind::Action),
        target: Some(current.title.clone()),
        ..new.clone()
    };
    if fields.contains(&Field::Steps) {
        item.steps = StepHistory::merged(&old.steps, &current.steps, &new.steps);
    }
    let is_wanted = |field: &Field| match field {
        // What the owner has written here is not written over.
        Field::Notes => current.notes == old.notes,
        // The ledger's repeat may have got further than the export's.
        Field::Date if new.rrule.is_some() && new.rrule == current.rrule && new.time == current.time => {
            new.date > current.date
        }
        _ => true,
    };
    let lacking =
        changed(current, &item, here).into_iter().filter(|field| fields.contains(field) && is_wanted(field));
    item.evidence = lacking
        .map(|field| (field, Evidence::new(None, SURE, "The later export has changed this.")))
        .collect();
    (!item.evidence.is_empty()).then_some(item)
}
