//! Whether a few words with no verb are something to do.

use super::ground::{Candidate, Ground};
use crate::clause::{Break, Clause};
use crate::item::Scene;
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::Cue;
use crate::token::{Gap, Shape};
use crate::vocabulary::{Class, Form};

/// A verbless phrase of more words than this is more likely a thought.
const LONGEST_JOTTING: usize = 6;

impl Candidate<'_> {
    pub(super) fn label(self) -> Option<Ground> {
        let clause = self.clause;
        let words = clause.body().iter().filter(|term| term.is_content()).count();
        let is_appointment = clause.mentions(Class::Appointment);
        let is_reading = clause.mentions(Class::Reading)
            && clause.has(|term| term.shape == Shape::Number)
            && !is_appointment
            && !self.is_ahead;
        let has_passed = !self.is_dated && clause.has_when(|when| when.cue <= Cue::None && !when.is_now());
        let is_felt = clause.mentions(Class::Feeling) && !self.is_timed && !(self.is_ahead && is_appointment);
        let is_quoted_price = clause.has_amount(Mark::Alone)
            && clause.mentions_any(&[Class::Rate, Class::Estimate])
            && !self.is_dated;
        let is_bare =
            words == 0 && !(self.is_dated && (clause.has(Term::is_person) || self.scene.clause_count == 1));
        let heads_list =
            self.scene.heading == Some(clause.span()) && !self.is_timed && clause.mentions(Class::Heading);

        // `tomatoes finally ripening`, `long day`, `5k followers!!`
        let is_remark = !self.is_ahead
            && !is_appointment
            && (clause.has_word(&["finally", "already"])
                || matches!(clause.body(), [.., how, last] if how.is(Class::Adjective) && words == 2 && last.spells(&["day", "night", "week", "morning", "evening"]))
                || (clause.has(|term| term.shape == Shape::Number || term.is_amount())
                    && self.scene.text[clause.span().end..].starts_with("!!")));
        let is_opening_hours = self.repeats && clause.has_word(&["opens", "closes", "shuts"]);
        // `3 miles, 28 min`, `locker 42`
        let is_tally = !self.is_dated
            && words > 0
            && clause.has(|term| term.shape == Shape::Number)
            && clause.body().iter().all(|term| {
                !term.is_content()
                    || term.is_any(&[Class::Unit, Class::Period])
                    || (term.is(Class::Numbered) && self.scene.clause_count == 1)
            });
        if is_bare
            || is_opening_hours
            || is_tally
            || is_remark
            || heads_list
            || is_reading
            || has_passed
            || is_felt
            || is_quoted_price
        {
            return None;
        }
        if self.is_ahead
            || (self.is_dated && (!self.is_in_story() || is_appointment && !clause.mentions(Class::Meal)))
        {
            return Some(if clause.has_amount(Mark::Alone) {
                Ground::PaymentDue
            } else if words == 0 && !clause.has(Term::is_person) {
                Ground::Vague
            } else {
                Ground::Event
            });
        }
        if self.is_short_of_something() {
            return Some(Ground::Need);
        }
        let first = clause.body().first()?;
        // `to buy: rice, eggs`
        let is_infinitive = first.spells(&["to"])
            && clause.body().get(1).is_some_and(|verb| verb.is(Class::Verb) && verb.form == Form::Base);
        if is_infinitive
            && !self.scene.is_narrative
            && clause.after == Break::Line
            && !clause.mentions(Class::Feeling)
        {
            return Some(Ground::Command);
        }
        let is_gerund = (first.is_verb_in(Form::Ing) || first.spells(&["having", "being", "doing"]))
            && (words > 2 || clause.body().get(1).is_some_and(|next| next.is_grammar()))
            && !first.is_any(&[Class::Category, Class::Appointment]);
        let is_fragment = (first.spells(&["a", "an", "the", "my"]) && words > 3 && !self.is_dated)
            || first.is_any(&[
                Class::Preposition,
                Class::Subordinator,
                Class::Impersonal,
                Class::Speaker,
                Class::Pronoun,
                Class::Adverb,
            ]);
        // `re-string`, `in-tray`
        let is_compound = clause.body().get(1).is_some_and(|next| next.gap == Gap::Hyphen);
        // `recycling to depot`
        let is_errand = words == 2
            && clause.body().get(1).is_some_and(|next| next.spells(&["to"]))
            && self.scene.clause_count == 1;
        if (is_gerund && !is_errand)
            || (is_fragment && !is_compound)
            || (clause.ends_in_question && words > 3)
            || self.is_in_story()
        {
            return None;
        }
        let is_long = words > LONGEST_JOTTING && !clause.has_word(&[",", "\n"]);
        Some(if is_long || clause.has_amount(Mark::Price) { Ground::Vague } else { Ground::Jotting })
    }
}

/// A few words with no bullet of their own, above lines that have one, only name the list.
pub(super) fn stands_over_bullets(clause: &Clause, scene: Scene) -> bool {
    let below = || scene.text.lines().nth(1).unwrap_or_default().trim_start();
    scene.heading == Some(clause.span())
        && clause.span().start == 0
        && clause.terms.len() <= 3
        && ["- ", "* ", "•", "1.", "1)"].iter().any(|bullet| below().starts_with(bullet))
}
