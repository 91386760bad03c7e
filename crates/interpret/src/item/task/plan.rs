//! When to take a task up, apart from when it is due: an early reminder, a day to start, or someday.

use chrono::NaiveTime;
use qilife_domain::{Field, Item, Span};

use crate::clause::{Clause, span_of};
use crate::item::Scene;
use crate::item::evidence::{CLEAR, Explain, STATED, day, quote};
use crate::mention::Term;
use crate::mention::when::{Cue, Lean};
use crate::token::Cursor;
use crate::vocabulary::Class;

#[derive(Default)]
pub struct Plan<'a> {
    lead: Option<&'a Term>,
    /// The day, and all the words that make it the start.
    start: Option<(&'a Term, Span)>,
    someday: Option<Span>,
}

impl<'a> Plan<'a> {
    pub fn of(clauses: &[&Clause<'a>]) -> Self {
        let terms = || clauses.iter().flat_map(|clause| clause.terms);
        let whens = || terms().filter(|term| term.when().is_some_and(|when| when.cue != Cue::Topic));
        let repeats = whens().filter_map(Term::when).any(|when| when.repeats());
        // With no other day to be due on, `start the diet monday` is due on Monday.
        let days = whens().filter_map(Term::when).filter(|when| when.has_day()).count();
        let has_deadline = whens().filter_map(Term::when).any(|when| when.cue == Cue::By);
        let start = clauses.iter().find_map(|clause| start(clause, has_deadline));
        Self {
            lead: terms().find(|term| term.lead().is_some()),
            start: start.filter(|_| days > 1 && !repeats),
            someday: clauses.iter().find_map(|clause| someday(clause)).filter(|_| whens().next().is_none()),
        }
    }

    pub fn start_day(&self) -> Option<&'a Term> {
        self.start.map(|(term, _)| term)
    }

    /// Whether `term` leaves the title.
    pub fn uses_up(&self, term: &Term) -> bool {
        let spans = [self.lead.map(|lead| lead.span), self.start.map(|(_, words)| words), self.someday];
        spans.into_iter().flatten().any(|span| span.overlaps(term.span))
    }

    /// For an item that has its due date already.
    pub fn apply(&self, item: &mut Item, scene: Scene) {
        let words = |span| quote(span, scene.text);
        if let Some(term) = self.lead {
            item.remind = term.lead();
            let reason = format!("{} sets an early reminder.", words(term.span));
            item.explain(Field::Remind, term.span, STATED, reason);
        }
        if let Some(span) = self.someday.filter(|_| item.date.is_none()) {
            item.someday = true;
            item.explain(
                Field::Someday,
                span,
                CLEAR,
                format!("{} leaves it for no day in particular.", words(span)),
            );
        }
        let Some((term, when)) = self.start_day().and_then(|term| Some((term, term.when()?))) else { return };
        // `due 31 January, start on the 10th` starts in January.
        let now = scene.context.now;
        let before_due = item.date.filter(|_| when.is_day_of_month());
        let before_due =
            before_due.and_then(|due| when.place(due.and_time(NaiveTime::MIN), Lean::Back, None).date);
        item.start = before_due.or(when.place(now, Lean::Ahead, None).date);
        if let Some(start) = item.start {
            let reason = format!("{} is {}, the day to start.", words(term.span), day(start));
            item.explain(Field::Start, term.span, CLEAR, reason);
        }
    }
}

/// Whether the clause says no more than when to start: `start working on it monday`.
pub fn only_starts(clause: &Clause) -> bool {
    start(clause, false).is_some_and(|(_, words)| words == span_of(clause.body()))
}

fn start<'a>(clause: &Clause<'a>, has_deadline: bool) -> Option<(&'a Term, Span)> {
    let verb = clause.cursors().find(|at| at.at_stem(&["start", "begin"]) || at.at_word(&["starting"]))?;
    let is_start = |term: &&Term| term.when().is_some_and(|when| when.has_day() && when.cue != Cue::By);
    let mut end = verb.ahead(1);
    while end.word(&["it", "on", "from", "work", "working", "date", ":", "this", "that"]) {}
    match end.peek().filter(is_start) {
        Some(term) => Some((term, span_of(end.ahead(1).since(verb)))),
        // `start the essay monday, due friday`
        None => end.rest().iter().find(is_start).filter(|_| has_deadline).map(|term| (term, term.span)),
    }
}

fn someday(clause: &Clause) -> Option<Span> {
    let found = |start: Cursor<Term>| {
        let mut end = start;
        end.skip(Class::Someday).then_some(())?;
        // `one day pass` and `rent a van for one day` are lengths of time.
        let opens = start.position() == 0 && !end.next_is(|next| next.is_content() && !next.is_verb());
        let closes = end.peek().is_none() && !start.after_any(&[Class::Preposition]);
        (opens || closes || start.at_word(&["someday"])).then(|| span_of(end.since(start)))
    };
    clause.cursors().find_map(found)
}
