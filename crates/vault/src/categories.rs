//! Renaming, merging and grouping categories.

use std::collections::{BTreeMap, BTreeSet};

use qilife_domain::{
    Body, Categories, Category, Edit, Lesson, Record, RecordKind, Refusal, Subject, excerpt, same_name,
};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Owner, Result, Vault, lessons};

/// Every use of a category's name by a record with a document.
const USES: &str = "SELECT category, 'transaction' AS kind, id FROM transactions WHERE NOT of_bill
    UNION ALL SELECT part.value ->> 'category', 'transaction', transactions.id FROM transactions, json_each(parts) AS part WHERE parts IS NOT NULL
    UNION ALL SELECT category, 'obligation', id FROM obligations WHERE NOT of_bill
    UNION ALL SELECT category, 'bill', id FROM bills
    UNION ALL SELECT category, 'action', id FROM actions
    UNION ALL SELECT category, 'budget', id FROM budgets";

pub(crate) fn all(db: &Connection) -> Result<Categories> {
    let one = |row: &crate::tables::Row<'_>| {
        Ok(Category {
            name: row.get("name")?,
            group: row.get("group_name")?,
            renamed_to: row.get("renamed_to")?,
        })
    };
    read::all(db, "SELECT * FROM categories ORDER BY name", [], one).map(Categories)
}

fn uses(db: &Connection) -> Result<Vec<(String, u32)>> {
    let sql = format!(
        "SELECT category, count(*) FILTER (WHERE kind <> 'budget') FROM ({USES}) WHERE category IS NOT NULL GROUP BY category"
    );
    read::all(db, &sql, [], |row| row.whole())
}

/// As records have them. It steps through each index from one name to the next.
pub(crate) fn stored_names(db: &Connection) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for table in ["transactions", "category_parts", "obligations", "bills", "actions", "budgets"] {
        let sql = format!("SELECT category FROM {table} WHERE category > ?1 ORDER BY category LIMIT 1");
        let mut last = String::new();
        while let Some(name) = read::all(db, &sql, [&last], |row| Ok(row.get::<String>("category")?))?.pop() {
            names.insert(name.clone());
            last = name;
        }
    }
    Ok(names)
}

impl Vault {
    pub fn categories(&self) -> Result<Categories> {
        self.read(all)
    }

    /// Those in use, by what they are called now.
    pub fn category_names(&self) -> Result<BTreeSet<String>> {
        let categories = self.categories()?;
        Ok(self.read(stored_names)?.iter().map(|name| categories.current(name).to_owned()).collect())
    }

    /// How many records have each category, by what it is called now.
    pub fn categories_in_use(&self) -> Result<BTreeMap<String, u32>> {
        let (categories, mut counts) = (self.categories()?, BTreeMap::new());
        for (name, count) in self.read(uses)? {
            *counts.entry(categories.current(&name).to_owned()).or_default() += count;
        }
        Ok(counts)
    }
}

impl Owner {
    /// Onto a name that is in use, this merges the two. Records, budgets, lessons and waiting drafts follow.
    pub fn rename_category(&mut self, old: &str, new: &str, label: &str) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            write.undoable(label.into());
            let categories = all(write.db)?;
            let is_old = |name: &str| same_name(categories.current(name), old);
            let group = categories
                .get(new)
                .and_then(|own| own.group.as_deref())
                .or(categories.group_of(old))
                .map(Into::into);
            if !same_name(old, new) {
                write.put(Entry::Category(Category {
                    name: old.into(),
                    group: None,
                    renamed_to: Some(new.into()),
                }))?;
            }
            // With only its letter case changed, it stands for its other spellings.
            write.put(Entry::Category(Category {
                name: new.into(),
                group,
                renamed_to: same_name(old, new).then(|| new.into()),
            }))?;
            for member in categories
                .0
                .iter()
                .filter(|own| own.group.as_deref().is_some_and(|group| same_name(group, old)))
            {
                write.put(Entry::Category(Category {
                    group: Some(new.into()).filter(|_| !same_name(&member.name, new)),
                    ..member.clone()
                }))?;
            }
            for lesson in lessons::all(write.db)?
                .into_iter()
                .filter(|own| own.about == Subject::Category && is_old(&own.means))
            {
                write.put(Entry::Lesson(Lesson { means: new.into(), ..lesson }))?;
            }
            add_up_budgets(write, old, new)?;
            for (name, _) in uses(write.db)?.into_iter().filter(|(name, _)| is_old(name)) {
                rename_in_records(write, &name, new)?;
            }
            rename_in_drafts(write, old, new)
        })
    }

    /// With no `group`, it leaves the one that it is in.
    pub fn group_category(&mut self, name: &str, group: Option<&str>, label: &str) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            let categories = all(write.db)?;
            let is_group =
                categories.0.iter().any(|own| own.group.as_deref().is_some_and(|own| same_name(own, name)));
            let inner = group.and_then(|group| {
                if is_group || same_name(group, name) {
                    Some(name)
                } else {
                    categories.group_of(group).map(|_| group)
                }
            });
            if let Some(inner) = inner {
                return Err(Refusal::GroupInGroup(excerpt(inner)).into());
            }
            write.undoable(label.into());
            let renamed_to = categories.get(name).and_then(|own| own.renamed_to.clone());
            write.put(Entry::Category(Category {
                name: name.into(),
                group: group.map(Into::into),
                renamed_to,
            }))
        })
    }
}

/// Two categories that become one may spend what both could.
fn add_up_budgets(write: &mut Write<'_>, old: &str, new: &str) -> Result<()> {
    let budgets = read::records(write.db, RecordKind::Budget, "ORDER BY first_month, created_at", [])?;
    let of = |name: &str| {
        Vec::from_iter(budgets.iter().filter(|own| own.budget_subject() == Some(name.to_lowercase())))
    };
    let (gone, kept) = (of(old), of(new));
    if same_name(old, new) || gone.is_empty() || kept.is_empty() {
        return Ok(());
    }
    let from = |record: &Record| record.budget().and_then(|own| own.from);
    for (own, others, is_kept) in [(&kept, &gone, true), (&gone, &kept, false)] {
        for &record in own {
            let other =
                others.iter().rfind(|other| from(other) <= from(record)).and_then(|other| other.budget());
            let mut sum = record.clone();
            if let (Body::Budget(budget), Some(other)) = (&mut sum.body, other) {
                if !is_kept && other.from == budget.from {
                    write.set_live(record.id.0, false)?;
                    continue;
                }
                let more =
                    if other.limit.currency() == budget.limit.currency() { other.limit.minor() } else { 0 };
                budget.limit = qilife_domain::Money::clamped(
                    (budget.limit.minor() + more).into(),
                    budget.limit.currency(),
                );
            }
            write.put(Entry::Record(sum))?;
        }
    }
    Ok(())
}

fn rename_in_records(write: &mut Write<'_>, old: &str, new: &str) -> Result<()> {
    let sql = format!("SELECT DISTINCT id FROM ({USES}) WHERE category = ?1");
    for id in read::all(write.db, &sql, [old], |row| row.required("id").map(qilife_domain::RecordId))? {
        let mut record = crate::records::existing(write.db, id)?;
        if record.budget().is_some() {
            record.title = new.into();
        }
        record.categories_mut().into_iter().filter(|name| *name == old).for_each(|name| *name = new.into());
        write.put(Entry::Record(record))?;
    }
    Ok(())
}

fn rename_in_drafts(write: &mut Write<'_>, old: &str, new: &str) -> Result<()> {
    let clauses = "WHERE id IN (SELECT ai_output_id FROM inbox UNION ALL SELECT ai_output_id FROM import_rows) AND instr(proposed || reviews, ?1)";
    for mut draft in read::drafts(write.db, clauses, [serde_json::to_string(old)?])? {
        let named: Vec<_> = draft
            .pending()
            .filter(|card| card.item.category.as_deref() == Some(old))
            .map(|card| card.key)
            .collect();
        for key in named {
            // In the proposal itself, or accepting it would teach the new name as a correction.
            let edited = draft.reviews.get_mut(&key).and_then(|review| review.edited.as_mut());
            edited.into_iter().for_each(|item| item.edit(Edit::Category(Some(new.into()))));
            let proposed = draft.proposed.items.get_mut(&key).and_then(|item| item.category.as_mut());
            proposed.into_iter().filter(|name| *name == old).for_each(|name| *name = new.into());
        }
        write.put(Entry::Draft(draft))?;
    }
    Ok(())
}
