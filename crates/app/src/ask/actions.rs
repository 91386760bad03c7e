//! Questions about what is to do, what was done, and when something last happened.

use qilife_domain::{Record, RecordKind, When, excerpt, listed};
use qilife_vault::{FoundRow, Order, Page};

use super::answer::{Answer, MOST_RECORDS};
use super::cues::Cue::*;
use super::question::Question;
use super::scope::Scope;
use crate::Result;
use crate::find::Key;
use crate::words::counted;

/// How many titles a sentence names before it only counts.
const NAMED: usize = 8;

impl Question<'_> {
    /// Soonest first.
    fn in_turn(&self, filter: &str) -> Result<Vec<Record>> {
        let now = self.engine.now()?;
        let rows =
            self.engine.vault.filtered(&self.engine.filter(filter)?, Order::default(), Page::ALL, now)?;
        let mut records = self.engine.records(rows.iter().map(|row| row.record))?;
        records.sort_by_cached_key(|record| record.turn(now.timezone()));
        Ok(records)
    }

    pub fn to_do(&self) -> Result<Option<Answer>> {
        let is_done = self.has(Done) && !self.has_any(&[Due, Left]);
        let scope = self.scope("kind:action", if is_done { Key::In } else { Key::Due })?;
        if !scope.absent.is_empty() && self.has(When) {
            return Ok(None);
        }
        let has_days =
            self.take(&[Due]) && !self.has_any(&[Overdue, Waiting, When, Next]) && scope.groups.is_empty()
                || !scope.periods.is_empty();
        self.take(&[Task, Open, List, Left, Count, Who, Me, Item, Done, See, Total]);
        let high = if self.take(&[High]) { " priority:high" } else { "" };
        let (with, when) = (scope.what("with"), scope.when(" in the next week"));
        let (state, none, opening) = match () {
            _ if is_done => (
                "is:done",
                format!("Nothing was done{with}{}.", scope.when("")),
                format!("Done{with}{}", scope.when("")),
            ),
            _ if self.take(&[Overdue]) => {
                ("is:overdue", format!("Nothing is overdue{with}."), format!("Overdue{with}"))
            }
            _ if self.take(&[Waiting]) => (
                "is:waiting -is:someday",
                format!("You are waiting on nothing{with}."),
                format!("Still waiting{with}"),
            ),
            _ if self.take(&[Someday]) => {
                ("is:someday", "Nothing is put off until someday.".into(), "Someday".into())
            }
            _ if has_days && scope.periods.is_empty() && high.is_empty() => {
                ("due:next-7-days", format!("Nothing is due{with}{when}."), format!("Due{with}{when}"))
            }
            _ if !scope.periods.is_empty() => {
                ("", format!("Nothing is due{with}{when}."), format!("Due{with}{when}"))
            }
            _ => ("is:open -is:someday", format!("Nothing is open{with}."), format!("To do{with}")),
        };
        let filter = qilife_domain::one_line(&scope.filter(&format!("kind:action {state}{high}")));
        let mut records = self.in_turn(&filter)?;
        if self.has_any(&[When, Next]) {
            return self.next(&scope, records, filter).map(Some);
        }
        if let [list] = &records[..]
            && let Some(open) = open_steps(list).filter(|_| !scope.groups.is_empty())
        {
            return Ok(Some(Answer {
                text: format!("On “{}”: {open}.", excerpt(&list.title)),
                records,
                filter: Some(filter),
            }));
        }
        let mut sentences = Vec::new();
        let mut debts = self.engine.vault.outstanding(None)?;
        let places: Vec<_> =
            [Key::Person, Key::Thread].iter().flat_map(|&key| self.named(key)).map(|(_, id, _)| id).collect();
        debts.retain(|debt| {
            self.has(Open)
                && !self.has(Task)
                && places.iter().any(|&id| debt.person == id || debt.thread == Some(id))
        });
        sentences.extend(self.standing(&debts)?);
        sentences.extend(
            (debts.is_empty() || !records.is_empty()).then(|| self.summary(&records, &none, &opening)),
        );
        records.extend(self.engine.records(debts.iter().map(|debt| debt.id))?);

        let has_today = |days: &Option<crate::find::period::Period>| {
            days.as_ref().is_some_and(|days| days.contains(&self.home.today))
        };
        if state.starts_with("due:")
            || state.is_empty() && scope.periods.iter().any(|own| has_today(&own.days))
        {
            let mut late = self.in_turn(
                &Scope { periods: Vec::new(), ..scope }.filter(&format!("kind:action is:overdue{high}")),
            )?;
            late.retain(|own| !records.contains(own));
            sentences.extend((!late.is_empty()).then(|| self.summary(&late, "", "Overdue")));
            records.extend(late);
        }
        records.truncate(MOST_RECORDS);
        Ok(Some(Answer { text: sentences.join(" "), records, filter: Some(filter) }))
    }

    fn next(&self, scope: &Scope, mut records: Vec<Record>, filter: String) -> Result<Answer> {
        let (here, asks_when) = (self.engine.now()?.timezone(), self.take(&[When]));
        self.take(&[Next]);
        let due = |record: &Record| record.action()?.due.map(|due| due.seen_from(here));
        let is_past =
            |record: &Record| asks_when && due(record).is_none_or(|due| due.last_day() < self.home.today);
        records.sort_by_key(|record| (record.action().is_some_and(|action| action.waiting), is_past(record)));
        let at = |due: When| {
            format!(
                "{}{}",
                self.home.day(due.date),
                due.time.map(|time| format!(" at {time}")).unwrap_or_default()
            )
        };
        let text = match records.first().map(|first| (excerpt(&first.title), due(first).map(at))) {
            None => format!("There is no next action{}.", scope.what("on")),
            Some((title, Some(at))) if asks_when => format!("“{title}” is due {at}."),
            Some((title, None)) if asks_when => format!("“{title}” has no day."),
            Some((title, at)) => format!(
                "Next{}: “{title}”{}.",
                scope.what("on"),
                at.map(|at| format!(", due {at}")).unwrap_or_default()
            ),
        };
        records.truncate(if scope.groups.is_empty() { 1 } else { MOST_RECORDS });
        Ok(Answer { text, records, filter: Some(filter) })
    }

    fn summary(&self, records: &[Record], none: &str, opening: &str) -> String {
        let titles = records.iter().take(NAMED).map(|record| format!("“{}”", excerpt(&record.title)));
        let more =
            records.len().checked_sub(NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
        let count =
            if self.has(Count) { format!(", {}", counted(records.len(), "action")) } else { String::new() };
        if records.is_empty() {
            none.into()
        } else {
            format!("{opening}{count}: {}.", listed(titles.chain(more)))
        }
    }

    /// The latest or the first time of something that has happened.
    pub fn last_time(&self) -> Result<Option<Answer>> {
        const PAST: &str = "(kind:money or is:done or kind:note) until:today";
        let scope = self.scope(PAST, Key::In)?;
        let is_first = self.take(&[First]);
        self.take(&[When, Last, See, Item, Me, Total, Done]);
        let has_person = !self.named(Key::Person).is_empty();
        let way = if self.comes_in() { "is:in" } else { "is:out" };
        let kinds = match () {
            _ if has_person && self.take(&[Back]) => format!("kind:repayment {way} until:today"),
            _ if has_person && self.has_any(&[Pay, Earn]) => format!("{way} -kind:bill over:0 until:today"),
            _ if self.has(Earn) || self.is_paid_to_me() => "kind:income until:today".into(),
            _ if self.has_any(&[Pay, Cost]) || scope.groups.is_empty() && self.has(Spend) => {
                "kind:spending -kind:refund until:today".into()
            }
            _ if scope.groups.is_empty() => return Ok(None),
            _ => format!("{PAST} -kind:refund"),
        };
        self.take(&[Pay, Earn, Spend, Cost]);
        // Before saying that there is nothing, it looks at the other kinds.
        let is_elsewhere =
            !has_person && !scope.groups.is_empty() && !self.engine.has_records(&scope.filter(&kinds))?;
        let kinds = if is_elsewhere { PAST.into() } else { kinds };
        let (filter, order) = (scope.filter(&kinds), Order { is_rising: is_first, ..Order::default() });
        let rows = self.engine.vault.filtered(
            &self.engine.filter(&filter)?,
            order,
            Page::first(1),
            self.engine.now()?,
        )?;
        let text = match rows.first() {
            None => format!("Your ledger has nothing{}{}.", scope.what("on"), scope.when("")),
            Some(FoundRow { title, day, amount, .. }) => {
                let amount = amount
                    .map(|(minor, currency)| format!(", {}", self.home.total(minor.abs().into(), currency)));
                let ago = match (self.home.today - *day).num_days() {
                    0 => "today".into(),
                    days => format!("{} ago", counted(days.unsigned_abs() as usize, "day")),
                };
                let end = if is_first { "first" } else { "last" };
                format!(
                    "The {end} time was {}, {ago}: “{}”{}.",
                    self.home.day(*day),
                    excerpt(title),
                    amount.unwrap_or_default()
                )
            }
        };
        Ok(Some(Answer {
            text,
            records: self.engine.records(rows.iter().map(|row| row.record))?,
            filter: Some(filter),
        }))
    }

    pub fn happened(&self) -> Result<Option<Answer>> {
        self.take(&[Happened]);
        let scope = self.scope("", Key::In)?;
        let filter = scope.filter(&format!(
            "(kind:money or is:done or kind:note){}",
            if scope.periods.is_empty() { " in:today" } else { "" }
        ));
        let rows = self.engine.vault.filtered(
            &self.engine.filter(&filter)?,
            Order::default(),
            Page::ALL,
            self.engine.now()?,
        )?;
        let kinds = [
            (RecordKind::Action, "action", " done"),
            (RecordKind::Transaction, "payment", ""),
            (RecordKind::Bill, "bill", ""),
            (RecordKind::Obligation, "debt", ""),
            (RecordKind::Repayment, "repayment", ""),
            (RecordKind::Note, "note", ""),
        ];
        let count = |(kind, noun, state)| {
            Some(rows.iter().filter(|row| row.kind.shown() == kind).count())
                .filter(|&count| count > 0)
                .map(|count| counted(count, noun) + state)
        };
        let all = Some(listed(kinds.into_iter().filter_map(count))).filter(|all| !all.is_empty());
        let text = format!(
            "Your ledger has {}{}{}.",
            all.as_deref().unwrap_or("nothing"),
            scope.what("on"),
            scope.when(" today")
        );
        Ok(Some(Answer {
            text,
            records: self.engine.records(rows.iter().take(MOST_RECORDS).map(|row| row.record))?,
            filter: Some(filter),
        }))
    }
}

/// Nothing for an action with no steps.
fn open_steps(list: &Record) -> Option<String> {
    let steps = &list.action().filter(|action| !action.steps.is_empty())?.steps;
    let open = listed(steps.iter().filter(|step| !step.done).map(|step| step.title.clone()));
    Some(if open.is_empty() { "nothing is left".into() } else { open })
}
