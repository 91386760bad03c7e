//! The ledger as someone other than the owner may see it.

use qilife_domain::{
    Card, Confidence, Draft, Field, Item, ItemKind, Names, Record, RecordId, RecordKind, Subject,
};

use super::Secrets;
use crate::{Outstanding, Page, Result, TabSums, Vault};

pub struct Public<'a> {
    vault: &'a Vault,
    secrets: Secrets,
}

impl Vault {
    pub fn public(&self) -> Result<Public<'_>> {
        Ok(Public { vault: self, secrets: self.read(Secrets::load)? })
    }
}

impl Public<'_> {
    pub fn has(&self, record: &Record) -> bool {
        !self.secrets.has(record)
    }

    pub fn has_balance_with(&self, person: RecordId) -> bool {
        !self.secrets.has_account(person)
    }

    /// Nothing when private money or a private name went into it.
    pub fn tab(&self, thread: RecordId) -> Result<Option<TabSums>> {
        let (tab, mut is_public) = (self.vault.tab(thread)?, !self.secrets.has_tab(thread));
        for &person in tab.nets.iter().filter_map(|(member, _)| member.who.person()) {
            is_public &= self.has_balance_with(person) && self.has(&self.vault.record(person)?.0);
        }
        Ok(is_public.then_some(tab))
    }

    /// Those of `records` that are not private, each with what may be said of it.
    pub fn of(&self, mut records: Vec<Record>) -> Result<Vec<(Record, Item)>> {
        records.retain(|record| self.has(record));
        let mut names = Names::new();
        for (id, name) in self.vault.names(&records)? {
            names.extend(self.has(&self.vault.record(id)?.0).then_some((id, name)));
        }
        let said = |record: Record| {
            let mut item = record.to_item(&names);
            if self.secrets.has_other_names_of(record.id) {
                (item.aliases, item.groups, item.notes) = (Vec::new(), Vec::new(), None);
            }
            (record, item)
        };
        Ok(records.into_iter().map(said).collect())
    }

    pub fn all(&self, kind: RecordKind) -> Result<Vec<(Record, Item)>> {
        self.of(self.vault.records(kind, Page::ALL)?)
    }

    /// Each open debt as what remains of it. Where private money went into that, it has no amount.
    pub fn open_debts(&self, person: Option<RecordId>) -> Result<Vec<(Record, Item)>> {
        let mut debts = Vec::new();
        for Outstanding { id, person, remaining, .. } in self.vault.outstanding(person)? {
            for (record, item) in self.of(vec![self.vault.record(id)?.0])? {
                let is_known = self.has_balance_with(person) || record.claim() == Some(&remaining);
                let money = if record.kind() == RecordKind::Obligation {
                    remaining.value.money()
                } else {
                    item.money
                };
                debts.push((record, Item { money: money.filter(|_| is_known), ..item }));
            }
        }
        Ok(debts)
    }

    /// The waiting items of a capture that is not private. They were read against the whole ledger, so a
    /// value is left out unless it is in the words, was set by the owner, or is public.
    pub fn draft(&self, draft: &Draft, words: &str) -> Result<Vec<Item>> {
        let (lower, lessons) = (words.to_lowercase(), self.vault.lessons()?);
        let is_typed = |text: &str| lower.contains(&text.to_lowercase());
        let is_known = |kind, name: &String| {
            Ok::<_, crate::VaultError>(
                is_typed(name) || self.vault.by_name(kind, name)?.is_some_and(|record| self.has(&record)),
            )
        };
        let known = |kind, names: &[String]| -> Result<Vec<String>> {
            names
                .iter()
                .filter_map(|name| is_known(kind, name).map(|is| is.then(|| name.clone())).transpose())
                .collect()
        };

        let mut items = Vec::new();
        for Card { item, .. } in draft.pending() {
            if let Some(target) = item.target_id
                && !self.vault.record(target).is_ok_and(|(record, _)| self.has(&record))
            {
                continue;
            }
            let evidence = |field| item.evidence.get(&field);
            let is_said = |field| {
                evidence(field).is_some_and(|own| own.span.is_some() || own.confidence == Confidence::CERTAIN)
            };
            let has_figure = evidence(Field::Amount)
                .and_then(|own| own.span)
                .is_some_and(|span| span.of(words).contains(char::is_numeric));
            let is_own =
                |is_given: bool| !matches!(item.kind, ItemKind::Repayment | ItemKind::Update) || is_given;
            let was_taught = |category: &String| {
                lessons.iter().any(|lesson| (lesson.about, &lesson.means) == (Subject::Category, category))
            };
            let is_title_typed = item.target_id.is_some()
                || qilife_domain::likeness::words(&item.title).all(|word| is_typed(&word));
            let people = known(RecordKind::Person, &item.people)?;
            items.push(Item {
                title: if is_title_typed {
                    item.title.clone()
                } else {
                    item.span.map_or("", |span| span.of(words)).into()
                },
                split: item
                    .split
                    .as_ref()
                    .map(|split| split.map(|name| people.contains(name).then(|| name.clone()))),
                from: item.from.clone().filter(|name| people.contains(name)),
                to: item.to.clone().filter(|name| people.contains(name)),
                people,
                thread: known(RecordKind::Thread, item.thread.as_slice())?.pop(),
                bucket: known(RecordKind::Bucket, item.bucket.as_slice())?.pop(),
                category: item
                    .category
                    .clone()
                    .filter(|category| is_typed(category) || !was_taught(category)),
                money: item.money.filter(|_| is_own(has_figure)),
                thing: item.thing.clone().filter(|thing| is_own(is_typed(thing))),
                steps: item
                    .steps
                    .iter()
                    .filter(|step| {
                        is_own(qilife_domain::likeness::words(&step.title).all(|word| is_typed(&word)))
                    })
                    .cloned()
                    .collect(),
                duration: item.duration.filter(|_| is_said(Field::Duration)),
                account: None,
                other_account: None,
                job: None,
                evidence: Default::default(),
                span: None,
                target_id: None,
                action_id: None,
                ..item.clone()
            });
        }
        Ok(items)
    }
}
