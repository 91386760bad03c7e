//! Signs that a task was missed, made up or wrongly dated.

use qilife_domain::{Field, ItemKind, KnownAction, Span};

use super::Audit;
use crate::clause::{Break, Clause, Mood};
use crate::ledger::key_words;
use crate::mention::Term;
use crate::mention::when::{Cue, Lean, When};
use crate::token::{Cursor, Shape};
use crate::vocabulary::Class;

impl Audit<'_> {
    pub(super) fn loose_date(&self) -> Option<Span> {
        let item = self.item;
        if item.date.is_some_and(|date| date < self.scene.context.now.date()) {
            return item.evidence.get(&Field::Date)?.span;
        }
        // `course 22 June 9.30`
        let could_be_time = |at: &Cursor<Term>| {
            let minutes = at
                .peek()
                .and_then(|term| term.word.split_once('.'))
                .filter(|(hour, _)| hour.parse().is_ok_and(|hour: u8| hour < 24));
            at.previous_is(Term::is_when)
                && minutes.is_some_and(|(_, minutes)| ["00", "15", "30", "45"].contains(&minutes))
        };
        if let Some(at) = self.own.iter().flat_map(|clause| clause.cursors()).find(could_be_time) {
            return Some(at.peek()?.span);
        }
        let is_used = |term: &Term| {
            let mut evidence = [Field::Date, Field::Time, Field::Rrule, Field::Start]
                .into_iter()
                .filter_map(|field| item.evidence.get(&field)?.span);
            evidence.any(|span| span.overlaps(term.span))
        };
        let is_loose = |at: &Cursor<Term>| {
            let Some(term) = at.peek().filter(|term| !is_used(term)) else { return false };
            let Some(when) = term.when() else {
                // `every other`, `the 16th` or `day 28` that no rule for dates took.
                let is_day = term.shape == Shape::Number && at.after_word(&["day"]);
                let is_repeat = term.spells(&["every"]) && item.rrule.is_none() && item.date.is_some();
                let is_deadline = item.date.is_none()
                    && at.after_word(&["the"])
                    && at.behind(1).after_word(&["by", "on", "before"])
                    && term.digits(2).is_some()
                    && !at.ahead(2).at_any(&[Class::Noun, Class::Place]);
                return is_day || is_repeat || is_deadline;
            };
            let is_rival = at.after_word(&["or"]) || at.behind(1).after_word(&["or"]);
            let is_lost =
                (when.repeats() && item.rrule.is_none()) || (when.has_clock() && item.time.is_none());
            // A second appointment, or the day that a repeat starts.
            let is_second =
                when.has_day() && (when.has_clock() || (item.rrule.is_some() && when.is_calendar_date()));
            is_rival || ((is_lost || is_second) && when.cue != Cue::Topic)
        };
        Some(self.own.iter().flat_map(|clause| clause.cursors()).find(is_loose)?.peek()?.span)
    }

    pub(super) fn upcoming(&self) -> Option<Span> {
        let now = self.scene.context.now;
        let is_ahead = |clause: &Clause, term: &Term| {
            term.when().is_some_and(|when| {
                let is_later = |lean| when.place(now, lean, None).date > Some(now.date());
                let is_deadline = when.cue == Cue::By && clause.gist.mood != Mood::Past;
                when.cue != Cue::Topic
                    && !when.repeats()
                    && is_later(Lean::Ahead)
                    && (is_later(Lean::Back) || is_deadline)
            })
        };
        let is_plain = |clause: &Clause| {
            !matches!(clause.gist.mood, Mood::Aside | Mood::Unreal | Mood::Question)
                && !clause.mentions(Class::Feeling)
        };
        self.clauses.iter().all(is_plain).then_some(())?;
        self.clauses
            .iter()
            .find_map(|clause| Some(clause.terms.iter().find(|term| is_ahead(clause, term))?.span))
    }

    /// The open action that a short telling, a calling off or an undated task shares its nouns with.
    pub(super) fn open_action(&self) -> Option<(Span, &KnownAction)> {
        let is_telling = |clause: &&&Clause| {
            clause.gist.mood == Mood::Past
                || is_called_off(clause)
                || (self.item.kind == ItemKind::Action && self.item.date.is_none())
        };
        let clause = self.own.first().filter(is_telling)?;
        let words = key_words(clause.span().of(self.scene.text));
        let mut matches = self.scene.context.ledger.actions.matching(&words);
        let found = matches.find(|found| {
            (found.shared > 1 || found.is_whole())
                && found.is_mostly_named(&words)
                && found.shared * 3 >= words.len()
        })?;
        Some((clause.span(), found.record))
    }

    pub(super) fn weak_task(&self) -> Option<Span> {
        let asks_for_it = |clause: &&Clause| {
            matches!(clause.gist.mood, Mood::Command | Mood::Wish | Mood::Waiting | Mood::Need | Mood::Future)
                || clause.terms[0].spells(&["to"])
                || clause.mentions_any(&[
                    Class::Appointment,
                    Class::Deadline,
                    Class::Shortage,
                    Class::Bill,
                    Class::Reporting,
                ])
        };
        let clause = self.own.first().filter(|_| !self.own.iter().any(asks_for_it))?;
        let is_statement = clause.gist.mood == Mood::Present
            && self.item.money.is_none()
            && !(self.item.time.is_some() && clause.has_when(When::has_day))
            && !clause.has(Term::is_person)
            && clause.verb().at_any(&[Class::Auxiliary]);
        let is_data = self.item.date.is_none()
            && clause.has_word(&[":", "=", "%"])
            && clause.has(|term| term.shape == Shape::Number);
        let is_in_talk = clause.gist.mood == Mood::Label
            && self.clauses.len() > 1
            && self.drafts.len() == 1
            && self.clauses.iter().all(|clause| clause.after != Break::Line || clause.span().start == 0)
            && self.clauses.iter().any(|other| other.mentions(Class::Feeling));
        // A sentence whose verb was not found.
        let is_sentence = clause.gist.mood == Mood::Label
            && self.item.time.is_none()
            && clause.has_word(&["me", "i", "he", "she", "they", "we"])
            && !clause.has_word(&["for", "with", "need"]);
        let follows_story = clause.after != Break::Line
            && self.drafts.len() == 1
            && self.clauses.first().is_some_and(|first| first.gist.mood == Mood::Past)
            && self.item.date.is_none_or(|date| date == self.scene.context.now.date());
        (is_statement || is_sentence || follows_story || is_data || is_in_talk).then(|| clause.span())
    }

    /// `call mom, never mind`.
    pub(super) fn taken_back(&self) -> Option<Span> {
        let [.., never, mind] = self.own.last()?.terms else { return None };
        (never.spells(&["never"]) && mind.spells(&["mind"])).then(|| never.span.join(mind.span))
    }

    /// `remind me about the`.
    pub(super) fn broken_off(&self) -> Option<Span> {
        let last = self.own.last()?.terms.last()?;
        last.spells(&["the", "my", "um", "uh"]).then_some(last.span)
    }

    /// A task with hardly any words of its own, or a verbless one, cut from a sentence about something else.
    pub(super) fn fragment(&self) -> Option<Span> {
        let clause = self.own.first().filter(|_| self.drafts.len() > 1)?;
        let words = self
            .own
            .iter()
            .flat_map(|clause| clause.body())
            .filter(|term| term.is_content() || term.is_person())
            .count();
        let is_apart = self.clauses.iter().skip(1).all(|clause| clause.after == Break::Line);
        let is_named = clause.mentions_any(&[Class::Appointment, Class::Category]);
        let is_thin = words < 2
            && !clause.mentions(Class::LeadIn)
            && clause.gist.mood != Mood::Waiting
            && !is_named
            && self.item.time.is_none();
        let is_beside_money = self.drafts.iter().any(|drafted| drafted.item.kind != ItemKind::Action);
        let is_label = clause.gist.mood == Mood::Label
            && !is_named
            && self.item.time.is_none()
            && (is_beside_money || self.item.date.is_none());
        let is_tacked_on = is_beside_money
            && self.item.date.is_none()
            && clause.after <= Break::Comma
            && clause.gist.body == 0
            && !clause.verb().at_any(&[Class::Contact])
            && clause.verb().at_any(&[Class::NounOrVerb])
            && !clause.verb().ahead(1).at_any(&[Class::Determiner]);
        // `go market, spent 30`: English with no tense, telling where the money went.
        let is_outing = is_beside_money
            && self.item.date.is_none()
            && clause.gist.body == 0
            && clause.verb().at_word(&["go", "come"])
            && clause.verb().ahead(1).next_is(|place| place.is_content() || place.is_person());
        (!is_apart && (is_thin || is_label || is_tacked_on || is_outing)).then(|| clause.span())
    }
}

/// `no need to call the vet`, `don't have to go anymore`.
fn is_called_off(clause: &Clause) -> bool {
    let denies_need = |at: Cursor<Term>| {
        (at.after_any(&[Class::Negation]) || at.after_word(&["longer"]))
            && (at.at_word(&["need", "mind"]) || at.at_phrase(&["have", "to"]))
    };
    !matches!(clause.gist.mood, Mood::Command | Mood::Wish)
        && (clause.has_word(&["anymore"]) || clause.cursors().any(denies_need))
}
