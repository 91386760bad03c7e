//! An item's day, time and repeat, and the evidence for them.

use std::ops::Range;

use chrono::NaiveDate;
use qilife_domain::{ClockTime, Edit, Field, Item, Span};

use super::evidence::{CLEAR, Explain, LIKELY, STATED, choice, day, quote};
use super::{Part, Scene, Value, times};
use crate::mention::Meaning;
use crate::mention::when::{self, DateDoubt, Lean, Moment, PartOfDay, Setting, When};
use crate::tagger::{Kind, Role};
use crate::token::Shape;
use crate::vocabulary::Class;

/// A day, a time, a part of the day and a repeat.
const MOST_PARTS: usize = 4;
const MOST_IN_BOOKING: usize = 80;
/// How far from today a message's day may be, if another year has it nearer.
const MOST_DAYS_OFF: i64 = 300;

/// One date, which may have been said in parts: `on friday call Sam at 3`.
#[derive(Debug, Clone, Default)]
pub struct Dating {
    pub when: When,
    pub parts: Vec<(Range<usize>, When)>,
    usual: Option<PartOfDay>,
    /// `was due on`, which points back whatever the item is.
    is_past: bool,
    /// A bill or an alert is about the weeks around its arrival, and not about another year.
    is_near: bool,
    /// Words of it that could not be read, or that name a second date.
    unread: Option<Span>,
}

impl Scene<'_> {
    /// The tokens of a value that is a date, and what they say if all of them can be read.
    pub fn when(self, value: &Value) -> Option<(Range<usize>, Option<When>)> {
        // The parser may see that the phrase goes on beyond what was tagged.
        let is_free = |tokens: &Range<usize>| self.values_in(tokens).iter().all(|other| other == value);
        let found = self
            .found_in(&value.tokens)
            .iter()
            .filter(|found| matches!(found.meaning, Meaning::When(_)) && is_free(&found.tokens));
        let whole = found.fold(self.whole_words(&value.tokens), |all, found| {
            all.start.min(found.tokens.start)..all.end.max(found.tokens.end)
        });
        let read = |tokens: Range<usize>| {
            let said = when::all_of(
                self.tokens,
                tokens.clone(),
                Setting::expected(self.context.locale),
                value.role == Role::On,
            );
            (tokens, said)
        };
        let (start, end) = (whole.start, whole.end);
        let has_dot = self.cursor(end).at_word(&["."]) && self.tokens[end - 1].word.contains('.');
        let is_led = self.cursor(start).after_word(&["in", "within", "after", "every", "the"]);
        let tries = [has_dot.then(|| start..end + 1), Some(whole), is_led.then(|| start - 1..end)]
            .into_iter()
            .flatten();
        let (tokens, said) =
            tries.map(read).find(|(_, said)| said.is_ok()).unwrap_or_else(|| read(value.tokens.clone()));
        match said {
            Ok(said) => Some((tokens, Some(said?))),
            Err(_) => Some((tokens, None)),
        }
    }
}

impl Part<'_> {
    /// From its own values of these roles, and from a day that it shares.
    pub fn dating(&self, roles: &[Role]) -> Option<Dating> {
        let scene = self.scene;
        let mut dating = Dating::default();
        for value in self.values().iter().filter(|value| roles.contains(&value.role)).take(2 * MOST_PARTS) {
            let Some((tokens, said)) = scene.when(value) else { continue };
            if !said
                .is_some_and(|said| dating.add(tokens.clone(), said) || dating.has_same_day(&tokens, scene))
            {
                dating.unread = dating.unread.or(Some(scene.span(&tokens)));
                // What the parser could read of it is the likeliest answer.
                for found in scene.found_in(&tokens) {
                    if let (Meaning::When(said), true) = (&found.meaning, dating.parts.is_empty()) {
                        dating.add(found.tokens.clone(), (**said).clone());
                    }
                }
            }
        }
        match self.shared_day.filter(|day| roles.contains(&day.role)).and_then(|day| scene.when(day)) {
            Some((tokens, Some(said))) => drop(dating.add(tokens, said)),
            Some((tokens, None)) if dating.parts.is_empty() => dating.unread = Some(scene.span(&tokens)),
            _ => {}
        }
        if self.kind == Kind::Booking && roles.contains(&Role::Due) {
            self.complete_booking(&mut dating);
        }
        // `dentist friday at 3, then the bank at 5`
        let goes_on = |before: &&Range<usize>| {
            scene
                .words(&(before.end..self.tokens.start + 1))
                .iter()
                .any(|word| word.spells(&["then", "and", "after"]))
        };
        let has_due =
            |before: &&Range<usize>| scene.values_in(before).iter().any(|value| value.role == Role::Due);
        let earlier = self
            .before
            .as_ref()
            .filter(goes_on)
            .filter(has_due)
            .map_or(&[][..], |before| scene.values_in(&(0..before.end)));
        let earlier = earlier.iter().rev().take(4 * MOST_PARTS).filter(|value| value.role == Role::Due);
        if let Some(day) = earlier.filter_map(|value| scene.when(value)?.1).find(When::has_day) {
            dating.when.put_on_day_of(&day);
        }
        // `the day after` counts from another item's day, or from today.
        let counts_on = |tokens: &&Range<usize>| {
            matches!(scene.words(tokens), [.., last] if last.spells(&["after", "later", "before"]))
                || matches!(scene.words(tokens), [.., which, day] if day.spells(&["day"]) && which.spells(&["next", "following", "previous"]))
        };
        if self.before.as_ref().is_some_and(|before| has_due(&before)) {
            dating.unread = dating.unread.or(dating
                .parts
                .iter()
                .map(|(tokens, _)| tokens)
                .find(counts_on)
                .map(|tokens| scene.span(tokens)));
        }
        dating.is_past = self.all(Role::Due).any(|due| {
            let mut before = (0..4).map(|back| scene.cursor(due.tokens.start).behind(back));
            before.any(|at| {
                at.at_phrase(&["was", "due"])
                    || at.at_phrase(&["were", "due"])
                    || at.at_phrase(&["overdue", "since"])
            })
        });
        dating.is_near = self.kind.is_pasted() && self.kind != Kind::Booking;
        dating.usual = self.tokens.clone().find_map(|at| scene.cursor(at).value(Class::UsualTime));
        // No table is booked for 23:30.
        if self.kind.is_pasted() && dating.place(Lean::Ahead, scene).time >= ClockTime::new(23, 0) {
            dating.usual = None;
        }
        (!dating.parts.is_empty() || dating.unread.is_some()).then_some(dating)
    }

    /// A ticket may give its time apart from its day, and a notice of a change gives two days.
    fn complete_booking(&self, dating: &mut Dating) {
        const STARTS: [&str; 9] =
            ["time", "slot", "start", "begin", "pick", "depart", "departing", "departure", "dep"];
        let scene = self.scene;
        let is_free = |&at: &usize| at < self.tokens.end || scene.kind_at(at).is_none();
        let rest = self.tokens.start
            ..self.tokens.start
                + (self.tokens.start..scene.tokens.len()).take(MOST_IN_BOOKING).take_while(is_free).count();
        let has_changed = scene
            .words(&rest)
            .iter()
            .any(|word| word.spells(&["moved", "rescheduled", "changed", "postponed"]));
        for at in rest
            .clone()
            .filter(|&at| scene.tokens[at].shape == Shape::Number && scene.role_at(at) != Some(Role::Due))
        {
            let found =
                scene.found_in(&(at..at + 1)).iter().find(|found| matches!(found.meaning, Meaning::When(_)));
            let tokens = found.map_or(at..at + 1, |found| found.tokens.clone());
            let last = dating.parts.last().map(|(own, _)| own.end);
            let before =
                scene.words(&(tokens.start.saturating_sub(3).max(rest.start)..tokens.start.max(rest.start)));
            let is_start = before.iter().any(|word| word.has_stem(&STARTS) || word.spells(&STARTS));
            let is_next = found.is_some() && last.is_some_and(|end| (end..end + 2).contains(&tokens.start));
            let is_later = last.is_none_or(|end| end <= tokens.start);
            if !is_later || !(is_start || is_next || (has_changed && found.is_some())) {
                continue;
            }
            let Some((tokens, Some(said))) = scene.when(&Value { role: Role::Due, tokens }) else { continue };
            if has_changed && said.has_day() && dating.when.has_day() {
                dating.unread = dating.unread.or(Some(scene.span(&tokens)));
            } else if said.has_clock() && !dating.when.has_clock() {
                dating.add(tokens, said);
            }
        }
    }
}

impl Dating {
    fn add(&mut self, tokens: Range<usize>, said: When) -> bool {
        let fits = self.parts.len() < MOST_PARTS && self.when.absorb(&said);
        if fits {
            self.when.cue = if self.parts.is_empty() { said.cue } else { self.when.cue };
            self.parts.push((tokens, said));
        }
        fits
    }

    /// A message may name its day twice: `tomorrow … on 14 March`.
    fn has_same_day(&mut self, tokens: &Range<usize>, scene: Scene) -> bool {
        let Some((_, Some(said))) = scene.when(&Value { role: Role::Due, tokens: tokens.clone() }) else {
            return false;
        };
        let (own, other) =
            (self.place(Lean::Ahead, scene), said.place_at(scene.context.instant, Lean::Ahead, None));
        let is_same =
            own.date == other.date && (own.time.is_none() || other.time.is_none() || own.time == other.time);
        if is_same {
            self.when = if other.time.is_some() { said.clone() } else { self.when.clone() };
            self.parts.push((tokens.clone(), said));
        }
        is_same
    }

    pub fn place(&self, lean: Lean, scene: Scene) -> Moment {
        let place = |lean| self.when.place_at(scene.context.instant, lean, self.usual);
        let days_off = |moment: &Moment| {
            moment.date.map_or(0, |date| (date - scene.context.now.date()).num_days().abs())
        };
        let own = place(if self.is_past && !self.when.repeats() { Lean::Back } else { lean });
        if !self.is_near || days_off(&own) < MOST_DAYS_OFF {
            return own;
        }
        [own, place(Lean::Back), place(Lean::Ahead)].into_iter().min_by_key(days_off).unwrap_or_default()
    }

    /// Whether it says more than a time of day.
    pub fn names_day(&self) -> bool {
        self.when.has_day() || self.unread.is_some()
    }

    fn span_of(&self, gives: fn(&When) -> bool, scene: Scene) -> Option<Span> {
        self.parts
            .iter()
            .find(|(_, said)| gives(said))
            .or(self.parts.first())
            .map(|(tokens, _)| scene.span(tokens))
    }

    fn doubt_unread(&self, item: &mut Item, scene: Scene) {
        let Some(span) = self.unread else { return };
        let (words, keep) = (
            quote(span, scene.text),
            choice(item.date.map_or("No date".into(), day), [Edit::Date(item.date)]),
        );
        let reason = if self.parts.is_empty() {
            format!("{words} was not read as a day or a time.")
        } else {
            format!("{words} may be another day or time for it.")
        };
        item.doubt(Field::Date, span, reason, "Which day is meant?").choices = vec![keep];
    }

    /// Sets the item's date, time, end, zone and repeat.
    pub fn schedule(&self, item: &mut Item, scene: Scene) {
        let moment = self.date(item, Lean::Ahead, scene);
        item.time = moment.time.filter(|_| !self.when.is_now());
        if let Some((time, span)) = item.time.zip(self.span_of(When::has_clock, scene)) {
            let (words, item_date) = (quote(span, scene.text), item.date);
            let evidence = match moment.other_time {
                Some(_) => item.explain(
                    Field::Time,
                    span,
                    LIKELY,
                    format!("{words} has no am or pm, and {time} is the usual reading."),
                ),
                None => item.explain(Field::Time, span, STATED, format!("{words} gives the time.")),
            };
            let edits = |other: ClockTime| {
                let date = self
                    .when
                    .day_of_time_alone(scene.context.now, other)
                    .filter(|&date| item_date != Some(date));
                [Edit::Time(Some(other))]
                    .into_iter()
                    .chain(date.map(|date| Edit::Date(Some(date))))
                    .collect::<Vec<_>>()
            };
            evidence.choices.extend(moment.other_time.map(|other| choice(other.to_string(), edits(other))));
        }
        if let Some(span) = moment.rrule.as_ref().and(self.span_of(When::repeats, scene)) {
            if self.parts.iter().any(|(_, said)| said.repeats()) {
                item.explain(
                    Field::Rrule,
                    span,
                    STATED,
                    format!("{} makes it repeat.", quote(span, scene.text)),
                );
            } else {
                item.explain(Field::Rrule, span, LIKELY, "A birthday or an anniversary comes every year.");
            }
            if self.when.repeats_after_done() {
                item.after_done = true;
                item.explain(Field::AfterDone, span, STATED, "It counts from the day that you do it.");
            }
        }
        item.rrule.clone_from(&moment.rrule);
        self.offer_repeats(item, scene);
        if let Some(span) = self.span_of(When::has_clock, scene).filter(|_| !self.when.is_now()) {
            times::complete(item, &moment, span, scene);
        }
    }

    fn offer_repeats(&self, item: &mut Item, scene: Scene) {
        if let Some(span) = self.when.times_within().filter(|_| self.when.leaves_days_open()) {
            let reason = format!("{} does not name the days.", quote(span, scene.text));
            let date = Edit::Date(item.date);
            item.doubt(Field::Date, span, reason, "Which days are meant?").choices = vec![
                choice("One reminder for them all", [date]),
                choice("No date", [Edit::Date(None), Edit::Time(None), Edit::Rrule(None)]),
            ];
        }
        let offers = self.when.repeats_to_offer().into_iter().filter_map(|(label, when)| {
            let Moment { date, time, is_time_assumed, rrule, .. } =
                when.place(scene.context.now, Lean::Ahead, self.usual);
            let start = is_time_assumed.then_some(Edit::Time(time));
            Some(choice(
                label,
                [Edit::Date(date), Edit::Rrule(Some(rrule?))].into_iter().chain(start).collect::<Vec<_>>(),
            ))
        });
        if let Some(evidence) = item.evidence.get_mut(&Field::Date) {
            evidence.choices.splice(..0, offers);
        }
    }

    /// Sets the day that a debt arose, if it is past.
    pub fn incur(&self, item: &mut Item, scene: Scene) {
        let past = self.place(Lean::Back, scene).date.filter(|&date| date < scene.context.now.date());
        if let Some((date, span)) = past.zip(self.span_of(When::has_day, scene)) {
            item.incurred = Some(date);
            item.explain(
                Field::Incurred,
                span,
                CLEAR,
                format!("{} is {}, when it arose.", quote(span, scene.text), day(date)),
            );
        }
    }

    /// Sets the item's date alone.
    pub fn date(&self, item: &mut Item, lean: Lean, scene: Scene) -> Moment {
        let moment = self.place(lean, scene);
        let Some(span) = self.span_of(When::has_day, scene) else {
            self.doubt_unread(item, scene);
            return Moment::default();
        };
        let words = quote(span, scene.text);
        let offer = |date: NaiveDate| choice(day(date), [Edit::Date(Some(date))]);
        let mut ask = |reason: String, choices| {
            item.doubt(Field::Date, span, reason, "Which day is meant?").choices = choices
        };
        match (moment.date, &moment.doubt) {
            (None, _) | (_, Some(DateDoubt::NoSuchDay)) => ask(
                format!("{words} is not a day on the calendar."),
                vec![choice("No date", [Edit::Date(None)])],
            ),
            (Some(date), Some(DateDoubt::WrongWeekday(other))) => ask(
                format!("The weekday and the date in {words} do not agree."),
                vec![offer(date), offer(*other)],
            ),
            (Some(date), Some(DateDoubt::SeveralDays(others))) => ask(
                format!("{words} names more than one day."),
                [date].iter().chain(others).copied().map(offer).collect(),
            ),
            (Some(date), Some(DateDoubt::AmericanDate)) => ask(
                format!("{words} is {} in the United States, and may differ where you are.", day(date)),
                vec![offer(date)],
            ),
            (Some(date), None) => {
                let (confidence, reason) = match (self.when.repeats(), self.when.has_day()) {
                    (true, _) => (CLEAR, format!("The first time is {}.", day(date))),
                    (_, true) => (
                        if moment.other_date.is_some() { LIKELY } else { STATED },
                        format!("{words} is {}.", day(date)),
                    ),
                    _ => (CLEAR, format!("No day is named, and the nearest {words} is on {}.", day(date))),
                };
                item.explain(Field::Date, span, confidence, reason)
                    .choices
                    .extend(moment.other_date.map(offer));
            }
        }
        item.date = moment.date;
        self.doubt_unread(item, scene);
        moment
    }
}
