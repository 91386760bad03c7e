use qilife_domain::{Record, RecordKind, excerpt, listed};
use qilife_vault::{ActionFilter, ActionTab, Page};

use super::asker::{Answer, Asker, MOST_RECORDS};
use crate::Result;
use crate::words::counted;

const PLACES: &[RecordKind] = &[RecordKind::Person, RecordKind::Thread, RecordKind::Bucket];
/// How many titles a sentence names before it only counts.
const NAMED: usize = 3;

impl Asker<'_> {
    /// The open actions of the place that the rest names, or of everywhere when it names none.
    fn open_actions(&self, tab: ActionTab) -> Result<Option<(Option<Record>, Vec<Record>)>> {
        let place = self.subject(PLACES)?;
        if place.is_none() && !self.topic().is_empty() {
            return Ok(None);
        }
        let filter = ActionFilter { tab, within: place.as_ref().map(|place| place.id), priority: None };
        Ok(Some((place, self.engine.vault.actions(filter, Page::ALL)?)))
    }

    pub(super) fn waiting(&self) -> Result<Option<Answer>> {
        let found = self.open_actions(ActionTab::Waiting)?;
        Ok(found.map(|(_, records)| {
            summary(records, "You are not waiting on anything.", |all| format!("Still waiting: {all}."))
        }))
    }

    pub(super) fn open(&self) -> Result<Option<Answer>> {
        let Some((Some(place), actions)) = self.open_actions(ActionTab::Open)? else { return Ok(None) };
        let mut debts = self.engine.vault.outstanding(None)?;
        debts.retain(|debt| debt.person == place.id || debt.thread == Some(place.id));
        let none =
            if debts.is_empty() { format!("Nothing is open with {}.", place.title) } else { String::new() };
        let mut answer = summary(actions, &none, |all| format!("To do with {}: {all}.", place.title));
        answer.text = [self.standing(&debts)?, vec![answer.text]].concat().join(" ").trim_end().into();
        answer.records.extend(self.engine.records(debts.iter().map(|debt| debt.id))?);
        Ok(Some(answer))
    }

    pub(super) fn next(&self) -> Result<Option<Answer>> {
        let Some((place, mut records)) = self.open_actions(ActionTab::Open)? else { return Ok(None) };
        records.sort_by_key(|record| record.action().is_some_and(|action| action.waiting));
        records.truncate(if place.is_some() { MOST_RECORDS } else { 1 });
        let on = place.map(|place| format!(" on {}", place.title)).unwrap_or_default();
        let text = match records.first() {
            None => format!("There is no next action{on}."),
            Some(first) => {
                let due = first
                    .action()
                    .and_then(|action| action.due)
                    .map(|due| format!(", due {}", self.home.day(due.date)));
                format!("Next{on}: “{}”{}.", excerpt(&first.title), due.unwrap_or_default())
            }
        };
        Ok(Some(Answer { text, records }))
    }

    pub(super) fn overdue(&self) -> Result<Option<Answer>> {
        let mut records = self.engine.vault.actions(ActionFilter::default(), Page::ALL)?;
        let here = self.engine.now()?.timezone();
        records.retain(|record| {
            let due = record.action().and_then(|action| action.due);
            due.is_some_and(|due| due.seen_from(here).last_day() < self.home.today)
        });
        Ok(Some(summary(records, "Nothing is overdue.", |all| format!("Overdue: {all}."))))
    }

    pub(super) fn due(&self) -> Result<Option<Answer>> {
        let week = self.home.today..=self.home.today + chrono::Days::new(7);
        let (days, when) = self
            .period
            .as_ref()
            .map_or((week, "in the next week"), |period| (period.days.clone(), &period.words));
        let mut due = Vec::new();
        let now = self.engine.now()?;
        for record in self.engine.vault.actions_on(days.clone())? {
            if record.action().is_some_and(|action| !action.done) {
                due.extend(record.days_within(days.clone(), now).pop_first().map(|when| (when, record)));
            }
        }
        due.sort_by_key(|(when, _)| *when);
        let records = due.into_iter().map(|(_, record)| record).collect();
        let mut answer =
            summary(records, &format!("Nothing is due {when}."), |all| format!("Due {when}: {all}."));
        if let Some(late) =
            self.overdue()?.filter(|late| days.contains(&self.home.today) && !late.records.is_empty())
        {
            answer.text = format!("{} {}", answer.text, late.text);
            answer.records.retain(|record| !late.records.contains(record));
            answer.records.extend(late.records);
        }
        Ok(self.rest.is_empty().then_some(answer))
    }

    pub(super) fn happened(&self) -> Result<Option<Answer>> {
        let today = self.home.today;
        let (days, when) = self
            .period
            .as_ref()
            .map_or((today..=today, "today"), |period| (period.days.clone(), &period.words));
        let records = self.engine.vault.happened(days, self.engine.now()?.timezone())?;
        let count = |kind, noun| {
            let found = records.iter().filter(|record| record.kind() == kind).count();
            (found > 0).then(|| counted(found, noun))
        };
        let parts = [
            count(RecordKind::Action, "action").map(|actions| format!("{actions} done")),
            count(RecordKind::Transaction, "payment"),
            count(RecordKind::Bill, "bill"),
            count(RecordKind::Obligation, "debt"),
            count(RecordKind::Repayment, "repayment"),
            count(RecordKind::Note, "note"),
        ];
        let all = Some(listed(parts.into_iter().flatten())).filter(|all| !all.is_empty());
        let text = format!("Your ledger has {} {when}.", all.as_deref().unwrap_or("nothing"));
        Ok(self.rest.is_empty().then_some(Answer { text, records }))
    }
}

fn summary(mut records: Vec<Record>, none: &str, sentence: impl FnOnce(String) -> String) -> Answer {
    let titles = records.iter().take(NAMED).map(|record| format!("“{}”", excerpt(&record.title)));
    let more = records.len().checked_sub(NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let text = if records.is_empty() { none.into() } else { sentence(listed(titles.chain(more))) };
    records.truncate(MOST_RECORDS);
    Answer { text, records }
}
