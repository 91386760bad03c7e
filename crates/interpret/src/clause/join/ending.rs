//! Whether a verbless piece or a command ends the clause before it.

use super::{Group, LONGEST_REREAD};
use crate::clause::command::opens_object;
use crate::clause::{Break, Mood};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::vocabulary::{Class, Deed};

impl Group<'_> {
    pub(super) fn is_ended_by_label(&self, next: &Self) -> bool {
        let (mood, after) = (self.clause.gist.mood, next.clause.after);
        let is_told = matches!(mood, Mood::Past | Mood::Present | Mood::Unreal);
        if next.has_amount {
            // `market on sunday, 34.20 fruit` is one purchase.
            let is_occasion = !self.has_clock
                && next.clause.terms[0].is_marked(Mark::Price)
                && self.clause.terms.len() <= LONGEST_REREAD
                && !self.clause.mentions_any(&[Class::Appointment, Class::Deadline]);
            let is_task = (mood == Mood::Label && self.has_when() && !is_occasion)
                || matches!(mood, Mood::Command | Mood::Waiting);
            let lists_goods = self.clause.deed() == Some(Deed::Spend)
                && !next.clause.has_amount(Mark::Price)
                && next.content_words > 1;
            let is_its_price = next.content_words <= 1 && next.clause.mentions(Class::Deadline);
            // `ran out of milk, corner shop £2.40`
            let is_own_purchase = is_told
                && after == Break::Comma
                && self.clause.terms.len() <= LONGEST_REREAD
                && self.clause.deed().is_none()
                && next.clause.has_amount(Mark::Price)
                && next.clause.mentions(Class::Category)
                && self.clause.mentions(Class::Shortage);
            return self.has_amount
                || is_own_purchase
                || (is_task && after != Break::And && !lists_goods && !is_its_price)
                || after == Break::Turn;
        }
        if next.has_when() {
            let is_event = next.has_clock || next.clause.mentions_any(&[Class::Appointment, Class::Deadline]);
            let is_list =
                after == Break::And || (mood == Mood::Label && !self.has_when() && !self.has_amount);
            let leans_back =
                next.clause.terms[0].is_any(&[Class::Preposition, Class::Subordinator, Class::Deadline]);
            let is_own_matter =
                if is_list { is_event && (is_told || after != Break::And) } else { is_event || is_told };
            return !leans_back && (self.repeats_detail(next) || self.has_amount || is_own_matter);
        }
        (after == Break::Turn && !is_told)
            || next.clause.mentions(Class::Shortage)
            || (self.has_amount && next.clause.mentions_any(&[Class::Half, Class::Split]))
    }

    pub(super) fn is_continued_by_command(&self, next: &Self) -> bool {
        let (own, verb) = (self.clause.verb(), next.clause.verb());
        let is_led_in = next.clause.gist.body > 0 && next.clause.mentions(Class::LeadIn);
        if is_led_in
            || (self.has_when() && next.has_when())
            || (verb.at_class(Class::Split) && self.has_amount)
        {
            return false;
        }
        let is_close = next.clause.after == Break::And;
        let is_noun_too = verb.at_any(&[Class::NounOrVerb]) && !opens_object(verb.ahead(1));
        let has_no_object = (next.content_words <= 1
            || verb.ahead(1).at_word(&["some", "one", "more"]) && !verb.ahead(2).next_is(Term::is_content))
            && !next.has_person
            && !next.has_amount;
        match self.clause.gist.mood {
            Mood::Command | Mood::Wish => {
                let is_means = is_close
                    && ((self.content_words <= 1 && !self.has_person)
                        || own.at_word(&["go", "try", "come", "stop", "sit"]));
                let is_purpose = own.at_class(Class::Contact)
                    && verb.at_class(Class::Enquiry)
                    && !verb.ahead(1).next_is(Term::is_person)
                    && (is_close
                        || next.clause.after == Break::Comma
                            && !verb.at_class(Class::Arranging)
                            && !verb.at_word(&["cancel"]));
                let refers_back = is_close
                    && !next.has_when()
                    && next.clause.terms.last().is_some_and(|last| last.spells(&["it", "them"]));
                has_no_object
                    || refers_back
                    || is_means
                    || is_purpose
                    || (is_noun_too && own.at_class(Class::Deed))
            }
            Mood::Label => {
                let prepares = self.has_when() && verb.at_word(&["bring", "take", "wear", "ask"]);
                let shares_infinitive = is_close
                    && self.clause.terms.iter().rev().take(4).any(|term| term.spells(&["to"]))
                    && !self.has_when();
                !self.has_amount && (has_no_object || prepares || is_noun_too || shares_infinitive)
            }
            // In `got to sit down and eat a meal` the verb shares the subject before it.
            _ => {
                !self.has_amount && ((is_close && !next.has_when()) || next.clause.after == Break::RunOn)
                    || (is_noun_too
                        && !next.has_when()
                        && !next.has_amount
                        && next.clause.after <= Break::Comma)
            }
        }
    }
}
