//! Statements that hold a task: what someone will do, what is due, what was booked.

use super::ground::{Candidate, Ground};
use crate::clause::{Break, Mood, Party};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::{Cue, Lean};
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed, Form};

/// In a capture of more clauses than this, a passing mention of a day is not an appointment.
const MOST_CLAUSES_OF_A_JOTTING: usize = 2;

impl Candidate<'_> {
    pub fn future(self) -> Option<Ground> {
        let verb = self.clause.verb();
        let is_visit = self.is_ahead && verb.at_stem(&["come", "visit", "arrive"]);
        let is_promise = if self.has_agent() {
            self.is_activity() && !is_visit && !self.clause.mentions(Class::Feeling)
        } else {
            verb.at_stem(&["deliver", "arrive", "send", "ship", "refund"])
        };
        if is_promise { Some(Ground::Promise) } else { self.present() }
    }

    pub fn need(self) -> Option<Ground> {
        let clause = self.clause;
        if self.has_agent() && self.is_activity() && !clause.gist.is_passive {
            return (!self.scene.is_narrative || self.is_dated || clause.has_word(&["me"]))
                .then_some(Ground::Promise);
        }
        if self.is_ahead && clause.verb().at_stem(&["arrive", "ship"]) && !self.is_timed {
            return Some(Ground::Promise);
        }
        let is_opinion = self.is_resolution() && !clause.verb().at_stem(&["need"])
            || clause.mentions(Class::Feeling)
            || matches!(clause.gist.subject, Party::Pronoun);
        (self.is_ahead || (!is_opinion && !self.is_long_story() && clause.has(Term::is_content)))
            .then_some(Ground::Need)
    }

    pub fn present(self) -> Option<Ground> {
        let clause = self.clause;
        // `Sam is sending the contract`
        let is_on_its_way = self.has_agent()
            && !self.is_timed
            && !self.is_long_story()
            && clause.verb().at_word(&[
                "sending",
                "posting",
                "emailing",
                "mailing",
                "delivering",
                "shipping",
                "getting",
                "reviewing",
                "preparing",
                "drafting",
            ])
            && (!clause.verb().at_word(&["getting"]) || clause.has_word(&["me"]));
        if is_on_its_way {
            return Some(Ground::Promise);
        }
        let is_due = clause.mentions(Class::Deadline);
        let is_occasion = is_due || clause.mentions(Class::Appointment);
        let is_state = (clause.verb().at_any(&[Class::Stative]) && !self.is_activity())
            || clause.mentions(Class::Reading);
        let is_habit = self.repeats
            && !clause.has_amount(Mark::Price)
            && (self.is_long_story()
                || !self.is_timed
                || clause.has(|word| word.has_stem(&["open", "close", "shut"])));
        let is_remark = clause.mentions(Class::Feeling) || (!is_occasion && (is_state || is_habit));
        let is_coming = (self.is_ahead && !(self.repeats && self.is_long_story()))
            || (self.is_dated
                && (is_due || (is_occasion && !self.is_long_story() && !clause.mentions(Class::Meal))));
        if is_coming && !is_remark {
            let is_priced =
                clause.has_amount(Mark::Alone) && (is_due || self.repeats || clause.mentions(Class::Bill));
            let is_event = is_occasion || self.is_timed || self.is_activity();
            return if is_priced {
                Some(Ground::PaymentDue)
            } else if is_event {
                Some(Ground::Event)
            } else {
                (!self.is_long_story()).then_some(Ground::Vague)
            };
        }
        let is_overdue = clause.has_word(&["due", "overdue"]) && !clause.has_word(&["to"]);
        ((self.is_short_of_something() || is_overdue) && !is_remark && !self.is_long_story())
            .then_some(Ground::Need)
    }

    pub fn past(self) -> Option<Ground> {
        let (clause, verb) = (self.clause, self.clause.verb());
        let was_moved = verb.at_class(Class::Moving);
        let was_arranged = was_moved
            || verb.at_class(Class::Arranging)
            || (verb.at_word(&["got"]) && clause.mentions(Class::Appointment));
        let points_ahead = self.is_timed
            || was_moved
            || !clause.gist.is_mine()
            || clause.has_when(|when| when.cue == Cue::For)
            || verb.at_stem(&["sign", "register"]);
        let is_to_come =
            self.lean == Some(Lean::Ahead) || (self.is_ahead && points_ahead && self.lean.is_none());
        if clause.has_word(&["due", "payable"])
            && self.is_ahead
            && self.lean != Some(Lean::Back)
            && clause.has_amount(Mark::Alone)
        {
            return Some(Ground::PaymentDue);
        }
        // `costume needed for friday`
        if verb.at_word(&["needed", "required", "wanted"])
            && matches!(clause.gist.subject, Party::Thing(_))
            && !self.is_long_story()
            && (self.is_ahead || verb.ahead(1).peek().is_none())
        {
            return Some(Ground::Need);
        }
        (was_arranged && is_to_come).then_some(Ground::Event)
    }

    /// `Sam said he'd send it`, `asked Sam to send it`, `Sam wants me to send it`, `told Sam I'd send it`.
    pub fn reported(self) -> Option<Ground> {
        let verb = Some(self.clause.verb())
            .filter(|verb| verb.at_class(Class::Reporting) && !self.is_long_story())?;
        let said = || (1..7).map(move |words| verb.ahead(words));
        let is_request = verb.at_stem(&["ask", "want", "tell", "remind", "request"]);
        let will_act = |mut at: Cursor<Term>| {
            at.word(&["will", "would"]) && (at.at_any(&[Class::Verb]) || at.at_word(&["have"]))
        };
        let is_vow =
            verb.at_stem(&["promise", "agree"]) && (self.is_ahead || said().any(|at| at.at_word(&["to"])));
        if self.clause.gist.is_mine() {
            let is_delegated = is_request
                && verb.next_is(|verb| verb.form == Form::Past)
                && said().any(|at| at.at_word(&["to"]) && at.ahead(1).at_any(&[Class::Verb]));
            let is_undertaken = is_vow || said().any(|at| at.after_word(&["i"]) && will_act(at));
            return if is_undertaken {
                Some(Ground::Intention)
            } else {
                is_delegated.then_some(Ground::Promise)
            };
        }
        // `the boss wants the report by friday`
        let is_demand = self.is_ahead
            && ((verb.at_stem(&["want"]) && self.clause.has_when(|when| when.cue == Cue::By))
                || (verb.at_stem(&["say"]) && verb.ahead(1).at_word(&["to"])));
        if is_demand || (is_request && verb.ahead(1).at_phrase(&["me", "to"])) {
            return Some(Ground::Need);
        }
        // `she'd` loses its apostrophe, and becomes a shed.
        (is_vow
            || (verb.ahead(1).at_word(&["shed"]) && verb.ahead(2).at_any(&[Class::Verb]))
            || said()
                .any(|at| (at.after_any(&[Class::Pronoun]) || at.after_word(&["someone"])) && will_act(at)))
        .then_some(Ground::Promise)
    }

    /// `need Sam to sign`, `need the figures from Sam`, `the ball is in Sam's court`.
    pub fn is_up_to_another(self) -> bool {
        let clause = self.clause;
        let has_amount = clause.has(Term::is_amount);
        let is_someone = |at: Cursor<Term>| {
            at.next_is(Term::is_person)
                || at.at_any(&[Class::Role])
                || (at.at_word(&["the"]) && at.ahead(1).at_any(&[Class::Role]))
        };
        let is_needed = |at: Cursor<Term>| {
            let is_asked = is_someone(at)
                && (1..3).any(|words| {
                    at.ahead(words).at_word(&["to"]) && at.ahead(words + 1).at_any(&[Class::Verb])
                });
            let is_awaited = !at.at_word(&["to"])
                && !has_amount
                && (1..6).any(|words| {
                    at.ahead(words).after_word(&["from"]) && at.ahead(words).next_is(Term::is_person)
                });
            is_asked || is_awaited
        };
        let owes_work = clause.deed() == Some(Deed::Owe)
            && clause.verb().ahead(1).at_word(&["me"])
            && self.is_dated
            && !has_amount;
        let is_pending = clause.has_word(&["pending"])
            && clause.has_word(&["from", "with"])
            && clause.gist.mood != Mood::Command
            && !has_amount;
        let has_ball = clause.has_word(&["ball"])
            && clause
                .terms
                .windows(2)
                .any(|pair| pair[0].spells(&["'s", "his", "her", "their"]) && pair[1].spells(&["court"]));
        clause.has_word(&["awaited"])
            || (clause.gist.mood != Mood::Past
                && (owes_work
                    || is_pending
                    || has_ball
                    || clause.cursors().any(|at| at.after_word(&["need"]) && is_needed(at))))
    }

    /// `out of milk`, but not `staying out of it`.
    pub fn is_short_of_something(self) -> bool {
        self.clause.cursors().any(|mut at| {
            at.skip(Class::Shortage)
                && !at.at_word(&[
                    "it", "town", "office", "control", "nowhere", "bed", "hand", "the", "my", "this", "that",
                ])
        })
    }

    /// Whether the subject is someone who can be waited for.
    fn has_agent(self) -> bool {
        match self.clause.gist.subject {
            Party::Named(_) => true,
            Party::Pronoun => {
                self.clause.antecedent.is_some() || self.clause.verb().at_any(&[Class::Contact])
            }
            Party::Thing(subject) => subject.iter().any(|term| {
                term.is_any(&[Class::Role, Class::Place]) || (term.is_content() && !term.is_known())
            }),
            Party::Me => false,
        }
    }

    fn is_activity(self) -> bool {
        self.clause.verb().at_any(&[Class::Verb, Class::NounOrVerb])
    }

    fn is_long_story(self) -> bool {
        self.scene.is_narrative
            && self.scene.clause_count > MOST_CLAUSES_OF_A_JOTTING
            && self.clause.after != Break::Line
    }
}
