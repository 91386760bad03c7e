//! Which group an export is of. The file does not say, so it goes by its name and by the rows of earlier exports.

use std::collections::{HashMap, HashSet};

use qilife_domain::{CaptureId, Format, ImportId, excerpt, same_name};
use qilife_exchange::{Found, Row};
use qilife_vault::EarlierRow;
use uuid::Uuid;

use super::group_name::from_file_name;
use super::later_export::{Following, record_of};
use super::pairs::{Pairs, day, in_group, title};
use crate::{Engine, Result};

/// The earlier rows of one group or, from version 0.1.0, of one file.
struct Group<'a> {
    id: Uuid,
    is_from_first_release: bool,
    /// The latest version of each row that is not gone.
    rows: Vec<&'a EarlierRow>,
    imports: Vec<ImportId>,
}

fn group_id(name: &str) -> Uuid {
    CaptureId::of_content(&format!("group {}", name.to_lowercase())).0
}

impl Engine {
    /// Files the rows of `found` in their group's thread, and gives each the id and items that it is to be staged
    /// with. One that is unchanged gets the id it had. Returns the waiting rows that this file makes obsolete.
    pub(super) fn follow_group(
        &self,
        found: &mut Found,
        id: ImportId,
        file: &str,
        account: Option<&str>,
    ) -> Result<Vec<CaptureId>> {
        let all = self.vault.rows_of(&[Format::Splitwise, Format::Spliit])?;
        let (groups, by_id) =
            (groups(&all), all.iter().map(|row| (row.capture.id, row)).collect::<HashMap<_, _>>());
        let wanted = account.map_or_else(|| from_file_name(file), str::to_owned);
        let (mut own, mut alike) = (Vec::new(), None);
        for group in &groups {
            let (thread, fit) = (self.thread_of(group, &by_id)?, Fit::of(group, &found.rows));
            let is_named =
                group.id == group_id(&wanted) || thread.as_ref().is_some_and(|name| same_name(name, &wanted));
            let is_own = match account {
                _ if group.imports.contains(&id) => true,
                _ if group.is_from_first_release => fit.is_most(),
                Some(_) => is_named,
                None => (fit.is_most() && fit.alike > 1) || (is_named && fit.is_half()),
            };
            match is_own {
                true => own.push((group, thread, fit.alike)),
                false => alike = alike.or(thread.filter(|_| fit.alike > 0 && !group.is_from_first_release)),
            }
        }
        // Of the groups that it could be, it is the likest. Version 0.1.0 may have known one by several files.
        own.sort_by_key(|(group, _, alike)| {
            (group.is_from_first_release, !group.imports.contains(&id), std::cmp::Reverse(*alike))
        });
        let known = own
            .first()
            .filter(|(group, ..)| !group.is_from_first_release)
            .map(|(group, thread, _)| (*group, thread.clone()));
        own.retain(|(group, ..)| {
            group.is_from_first_release || known.as_ref().is_some_and(|(known, _)| known.id == group.id)
        });
        let free = |name: &String| groups.iter().all(|group| group.id != group_id(name));
        let name = [wanted.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted} {number}")))
            .find(free)
            .unwrap_or_default();
        let (group, thread) = known
            .as_ref()
            .map_or((group_id(&name), name), |(group, thread)| (group.id, thread.clone().unwrap_or(wanted)));
        found
            .rows
            .iter_mut()
            .flat_map(|row| &mut row.items)
            .for_each(|item| item.thread = Some(thread.clone()));
        found.remarks.push(format!("It goes in the thread “{}”.", excerpt(&thread)));
        found.thread = Some(thread);
        found.remarks.extend(alike.filter(|_| own.is_empty()).map(|other| {
            format!("Some of its rows are like those of “{}”. If it is a later export of that group, reject it, and import it again with that name for its thread (--account).", excerpt(&other))
        }));

        // An export that a later one has followed has nothing to change.
        if known.is_some_and(|(group, _)| group.imports.contains(&id) && group.imports.last() != Some(&id)) {
            found.remarks.push("A later export of this group has been imported since.".into());
            found.rows.clear();
            return Ok(Vec::new());
        }
        let earlier: Vec<_> = own.into_iter().flat_map(|(group, ..)| group.rows.iter().copied()).collect();
        Ok(Following { group, by_id: &by_id }.apply(found, &earlier))
    }

    /// As it is called now.
    fn thread_of(
        &self,
        group: &Group<'_>,
        by_id: &HashMap<CaptureId, &EarlierRow>,
    ) -> Result<Option<String>> {
        let record = group
            .rows
            .iter()
            .rev()
            .find_map(|row| record_of(row, by_id))
            .map(|id| self.vault.record(id))
            .transpose()?;
        let thread =
            record.and_then(|(record, _)| record.thread).map(|id| self.vault.record(id)).transpose()?;
        let thread = thread.map(|(thread, _)| thread.title);
        Ok(thread.or_else(|| group.rows.last()?.items.first()?.thread.clone()))
    }
}

fn groups(all: &[EarlierRow]) -> Vec<Group<'_>> {
    let replaced: HashSet<_> = all.iter().filter_map(|row| in_group(row)?.replaces).collect();
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (row, import) in all.iter().filter_map(|row| Some((row, row.capture.import.as_ref()?))) {
        let id = import.in_group.map_or(import.id.0, |own| own.group);
        let at = groups.iter().position(|group| group.id == id).unwrap_or_else(|| {
            groups.push(Group {
                id,
                is_from_first_release: import.in_group.is_none(),
                rows: Vec::new(),
                imports: Vec::new(),
            });
            groups.len() - 1
        });
        let Group { rows, imports, .. } = &mut groups[at];
        imports.extend((imports.last() != Some(&import.id)).then_some(import.id));
        rows.extend(
            (!replaced.contains(&row.capture.id) && import.in_group.is_none_or(|own| own.says.is_some()))
                .then_some(row),
        );
    }
    groups
}

/// How many of a group's rows a file has, as they were or changed.
struct Fit {
    alike: usize,
    of: usize,
}

impl Fit {
    fn of(group: &Group<'_>, rows: &[Row]) -> Self {
        let mut pairs = Pairs::new(&group.rows, rows);
        pairs.find_same();
        // Another flat pays its rent on the same day.
        pairs.find(
            |items| Some((day(items)?, title(items)?)),
            |was, is| {
                was.iter()
                    .flat_map(|item| &item.people)
                    .any(|name| is.iter().any(|item| item.people.contains(name)))
            },
        );
        Self { alike: pairs.partner.iter().flatten().count(), of: group.rows.len() }
    }

    fn is_most(&self) -> bool {
        self.alike * 2 > self.of
    }

    fn is_half(&self) -> bool {
        self.alike > 0 && self.alike * 2 >= self.of
    }
}
