//! A sample life, lived day by day up to now: typed, read, accepted and ticked off as the owner would.

mod script;

use std::collections::VecDeque;

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta};
use chrono_tz::Tz;
use qilife_domain::{
    Capture, CaptureText, Direction, Edit, Item, ItemKind, Money, RecordId, Stage, debts, in_zone,
};
use qilife_vault::{ActionFilter, InboxTab, Move, Page};
use script::Script;

use crate::{AppError, Engine, Result};

const DAYS_BETWEEN_THREADS: i32 = 28;

struct Life<'a> {
    engine: &'a mut Engine,
    script: Script,
    /// The thread that is going on, and what is still to be typed in it.
    thread: Option<(RecordId, VecDeque<&'static str>)>,
    threads: usize,
}

impl Engine {
    /// Fills an empty vault with `captures` typed captures and what comes of them. `progress` is told
    /// how many there are so far.
    pub fn demo(&mut self, captures: usize, mut progress: impl FnMut(usize)) -> Result<()> {
        if !self.vault.is_empty()? {
            return Err(AppError::VaultNotEmpty);
        }
        let (clock, now) = (self.options.clock, self.now()?);
        let reviewed = captures.saturating_sub(script::section("unreviewed").count());
        // A small life is a few months of a light user, and a large one ten years of a heavy one.
        let each_day = (captures / 365).clamp(5, 28);
        let days = reviewed.div_ceil(each_day);

        for (name, group) in script::people() {
            let (groups, first_day) = (
                group.split_terminator(',').map(Into::into).collect(),
                now - TimeDelta::days(days as i64 + 1),
            );
            self.set_clock(Some(first_day));
            self.vault.create(&Item { groups, ..Item::new(ItemKind::Person, name) }, first_day)?;
        }
        let mut life = Life { engine: self, script: Script::new(), thread: None, threads: 0 };
        let mut typed = 0;
        for ago in (1..=days).rev() {
            let date = now.date_naive() - TimeDelta::days(ago as i64);
            let count = (reviewed - typed).div_ceil(ago);
            let start = script::section("start").skip(typed);
            let lately = script::section("lately").skip((ago - 1) * each_day).take(each_day);
            life.day(date, now.timezone(), count, start.chain(lately))?;
            typed += count;
            progress(typed);
        }
        let latest =
            script::section("unreviewed").take(captures).map(|line| (line.to_owned(), None)).collect();
        life.type_in(latest, now - TimeDelta::minutes(90), TimeDelta::minutes(13))?;
        self.set_clock(clock);
        Ok(())
    }
}

impl Life<'_> {
    /// Types `count` captures, starting with `set`, and makes that evening's decisions.
    fn day(
        &mut self,
        date: NaiveDate,
        zone: Tz,
        count: usize,
        set: impl Iterator<Item = &'static str>,
    ) -> Result<()> {
        let at = |hour| in_zone(date.and_hms_opt(hour, 0, 0).unwrap_or_default(), zone);
        self.engine.set_clock(Some(at(7)));
        let mut lines: Vec<_> = set.map(|line| (line.to_owned(), None)).collect();
        if date.day() == 15 {
            lines.extend(script::section("payday").map(|line| (self.script.fill(line), None)));
        }
        lines.extend(self.next_in_thread(at(7))?);
        lines.extend(self.repayments(date)?.into_iter().map(|line| (line, None)));
        lines.resize_with(count, || (self.script.everyday(), None));
        let first = at(8) + TimeDelta::minutes(self.script.random.i64(0..50));
        self.type_in(lines, first, TimeDelta::hours(12) / count as i32)?;

        self.engine.set_clock(Some(at(21)));
        self.review()?;
        self.tick_off(at(21))?;
        self.review()
    }

    fn type_in(
        &mut self,
        lines: Vec<(String, Option<RecordId>)>,
        first: DateTime<Tz>,
        gap: TimeDelta,
    ) -> Result<()> {
        let mut captures = Vec::new();
        for (number, (text, within)) in (0..).zip(lines) {
            self.engine.set_clock(Some(first + gap * number));
            captures
                .push(Capture { within, ..self.engine.new_capture(CaptureText::new(text)?, None, None)? });
        }
        let Engine { vault, reader, .. } = self.engine;
        vault.store(&captures, &[])?;
        reader.stage(vault, captures.into_iter().map(|capture| (capture, Vec::new())));
        Ok(())
    }

    /// Accepts what is ready, and rejects the rest.
    fn review(&mut self) -> Result<()> {
        let vault = &mut self.engine.vault;
        let waiting = |vault: &qilife_vault::Vault| -> Result<Vec<_>> {
            let inbox = vault.inbox(InboxTab::Waiting, vault.now(), Page::ALL)?;
            Ok(inbox.into_iter().filter_map(|filed| Some(filed.draft?.id)).collect())
        };
        let drafts = waiting(vault)?;
        vault.accept_ready(&drafts, qilife_interpret::lessons, None)?;
        let rest = waiting(vault)?;
        vault.review(rest.into_iter().map(|draft| (draft, Move::Reject)).collect())?;
        Ok(())
    }

    /// Most of what is due gets done, and some of what has no day.
    fn tick_off(&mut self, now: DateTime<Tz>) -> Result<()> {
        let mut open = self.engine.vault.actions(ActionFilter::default(), Page::ALL)?;
        open.retain(|record| {
            let chance = match record.action().map(|action| (action.due.map(|due| due.date), action.waiting))
            {
                Some((Some(due), _)) if due > now.date_naive() => 0.0,
                Some((Some(due), _)) if due == now.date_naive() => 0.7,
                Some((None, true)) => 0.05,
                _ => 0.15,
            };
            self.script.random.f32() < chance
        });
        self.engine
            .vault
            .edit(open.iter().map(|record| (record.id, vec![Edit::Done(true)])).collect(), now)?;
        Ok(())
    }

    /// Now and then a thing comes back, and someone settles up or pays a part.
    fn repayments(&mut self, today: NaiveDate) -> Result<Vec<String>> {
        let (vault, random) = (&self.engine.vault, &mut self.script.random);
        let open = vault.outstanding(None)?;
        let first_name = |person| -> Result<String> {
            Ok(vault.record(person)?.0.title.split(' ').next().unwrap_or_default().into())
        };
        let mut lines = Vec::new();
        for debt in open.iter().filter(|debt| (today - debt.touched).num_days() > 3) {
            if let Some(thing) = debt.remaining.value.thing().filter(|_| random.f32() < 0.1) {
                lines.push(match (debt.remaining.direction, first_name(debt.person)?) {
                    (Direction::IOwe, name) => format!("returned {name}'s {thing}"),
                    (_, name) => format!("{name} returned my {thing}"),
                });
            }
        }
        for balance in debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining))) {
            let (whole, name) =
                (Money::clamped(balance.minor.abs(), balance.currency), first_name(balance.person)?);
            let amount = match random.f32() {
                ..0.02 => whole.share(2).decimal(),
                ..0.08 => whole.decimal(),
                _ => continue,
            };
            lines.push(match balance.minor {
                ..0 => format!("paid {name} back {amount}"),
                _ => format!("{name} paid me back {amount}"),
            });
        }
        Ok(lines)
    }

    /// Every four weeks the last thread ends and another begins. A line is typed in it every few days.
    fn next_in_thread(&mut self, now: DateTime<Tz>) -> Result<Option<(String, Option<RecordId>)>> {
        let vault = &mut self.engine.vault;
        if self.thread.is_none() || now.num_days_from_ce() % DAYS_BETWEEN_THREADS == 0 {
            let stories: Vec<_> = script::section("threads").collect();
            let mut lines: VecDeque<_> = stories[self.threads % stories.len()].split(" | ").collect();
            let name = lines.pop_front().unwrap_or_default();
            let name = if self.threads < stories.len() {
                name.into()
            } else {
                format!("{name}, {}", now.format("%B %Y"))
            };
            let new = vault.create(&Item::new(ItemKind::Thread, name), now)?;
            self.threads += 1;
            if let Some((old, _)) = self.thread.replace((new, lines)) {
                vault.edit(vec![(old, vec![Edit::Stage(Some(Stage::Done))])], now)?;
            }
        }
        let going = self.thread.as_mut().filter(|_| now.ordinal().is_multiple_of(3));
        Ok(going.and_then(|(id, lines)| Some((self.script.fill(lines.pop_front()?), Some(*id)))))
    }
}
