//! Which of a clause's dates belongs to its item, and the evidence for it.

use chrono::NaiveDate;
use qilife_domain::{ClockTime, Edit, Field, Item, Span};

use super::evidence::{CLEAR, Explain, LIKELY, STATED, choice, day, quote};
use super::{Scene, times};
use crate::clause::{Clause, Heading};
use crate::mention::Term;
use crate::mention::when::{Cue, DateDoubt, Lean, Moment, PartOfDay, When};
use crate::vocabulary::Class;

/// A day, a time, a part of the day and a repeat.
const MOST_PARTS: usize = 4;
/// A date up to this many days ago is taken for the past when no tense says otherwise.
const RECENT_DAYS: i64 = 45;

/// One date, which may have been said in parts: `on friday call Sam at 3`.
#[derive(Debug, Clone, Default)]
pub struct Dating<'a> {
    pub when: When,
    parts: Vec<&'a Term>,
    usual: Option<PartOfDay>,
}

impl<'a> Dating<'a> {
    /// The most binding of the clause's dates that pass `suits`, joined by any that complete it.
    pub fn of(clause: &Clause<'a>, suits: impl Fn(&When) -> bool) -> Option<Self> {
        let whens = || {
            clause
                .cursors()
                .filter(|at| !at.ahead(1).at_class(Class::Retraction))
                .filter_map(|at| at.peek())
                .filter_map(|term| Some((term, term.when()?)))
                .filter(|(_, when)| suits(when))
        };
        let (main, when) =
            whens().min_by_key(|(_, when)| (when.is_now(), when.cue.max(Cue::None), when.cue != Cue::By))?;
        let usual = clause.cursors().find_map(|mut cursor| cursor.value(Class::UsualTime));
        let mut dating = Self { when: when.clone(), parts: vec![main], usual };
        whens()
            .filter(|(term, other)| term.span != main.span && !other.is_now())
            .for_each(|(term, _)| dating.add(term));
        Some(dating)
    }

    /// Completes a clause's own date, or stands in for it, with the one that heads its list.
    pub fn under_heading(own: Option<Self>, clause: &Clause<'a>) -> Option<Self> {
        Self::under(clause.heading, own, clause)
    }

    /// The same for a thing to do, which does not take the day on which money was spent.
    pub fn planned(own: Option<Self>, clause: &Clause<'a>, scene: Scene) -> Option<Self> {
        let now = scene.context.now;
        let is_over =
            |when: &When| when.place(now, Lean::Back, None).date.is_some_and(|day| day < now.date());
        let is_spent =
            |heading: &Heading| matches!(heading, Heading::OfSum(date) if date.when().is_some_and(is_over));
        Self::under(clause.heading.filter(|heading| !is_spent(heading)), own, clause)
    }

    fn under(heading: Option<Heading<'a>>, own: Option<Self>, clause: &Clause<'a>) -> Option<Self> {
        let Some(heading) = heading else {
            // `dentist friday at 3, then the bank at 5`
            return own.map(|mut own| {
                if let Some(day) = clause.day_before.and_then(Term::when) {
                    own.when.put_on_day_of(day);
                }
                own
            });
        };
        let mut dating = own.unwrap_or_default();
        dating.add(heading.date());
        Some(dating)
    }

    fn add(&mut self, term: &'a Term) {
        if self.parts.len() < MOST_PARTS && term.when().is_some_and(|when| self.when.absorb(when)) {
            self.parts.push(term);
        }
    }

    pub fn place(&self, lean: Lean, scene: Scene) -> Moment {
        self.when.place_at(scene.context.instant, lean, self.usual)
    }

    pub fn is_today(&self, scene: Scene) -> bool {
        self.place(Lean::Ahead, scene).date == Some(scene.context.now.date())
    }

    /// Which way it points by itself. Today and a bare weekday point neither way.
    pub fn own_lean(&self, scene: Scene) -> Option<Lean> {
        let days =
            |lean| self.place(lean, scene).date.map(|date| (date - scene.context.now.date()).num_days());
        let is_ahead = match (days(Lean::Ahead)?, days(Lean::Back)?) {
            _ if self.when.repeats() => true,
            (ahead, back) if ahead == back && ahead != 0 => ahead > 0,
            (ahead, back) if self.when.is_calendar_date() && ahead - back > 31 => -back > RECENT_DAYS,
            _ => return None,
        };
        Some(if is_ahead { Lean::Ahead } else { Lean::Back })
    }

    pub fn includes(&self, term: &Term) -> bool {
        self.parts.iter().any(|part| part.span == term.span)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        other.parts.iter().any(|part| self.includes(part))
    }

    /// Whether `term` leaves the title. A date that describes something stays.
    pub fn uses_up(&self, term: &Term) -> bool {
        self.includes(term) && term.when().is_some_and(|when| when.cue != Cue::Topic)
    }

    fn span_of(&self, gives: fn(&When) -> bool) -> Option<Span> {
        self.parts
            .iter()
            .find(|part| part.when().is_some_and(gives))
            .or(self.parts.first())
            .map(|part| part.span)
    }

    /// Sets the item's date, time, end, zone and repeat.
    pub fn schedule(&self, item: &mut Item, scene: Scene) {
        let moment = self.date(item, Lean::Ahead, scene);
        item.time = moment.time.filter(|_| !self.when.is_now());
        if let Some((time, span)) = item.time.zip(self.span_of(When::has_clock)) {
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
        if let Some(span) = moment.rrule.as_ref().and(self.span_of(When::repeats)) {
            if self.parts.iter().any(|part| part.when().is_some_and(When::repeats)) {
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
        if let Some(span) = self.span_of(When::has_clock).filter(|_| !self.when.is_now()) {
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
        if let Some((date, span)) = past.zip(self.span_of(When::has_day)) {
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
        let Some(span) = self.span_of(When::has_day) else { return moment };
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
        moment
    }
}
