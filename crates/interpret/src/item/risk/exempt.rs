//! Readings that are not weighed, because the second opinion is blind to what makes them safe.

use qilife_domain::{Item, ItemKind, Nature};

use super::survey::{Survey, covers};
use crate::clause::{Break, Clause, Mood};
use crate::mention::Term;
use crate::mention::money::{Mark, compound_before};
use crate::vocabulary::Class;

impl Survey<'_> {
    pub fn is_exempt(self) -> bool {
        // The terms of a job have questions of their own.
        self.items.iter().all(|item| item.job.is_some())
            || self.is_borne_out()
            || self.is_priced_compound()
            || self.is_diary()
            || self.is_request_in_a_rant()
    }

    /// Whether every item matches a record in the ledger, which is better evidence than the wording.
    fn is_borne_out(self) -> bool {
        let has_debt = |name: &String| !self.context.ledger.debts_with(name).is_empty();
        // A bill that completes `pay rent` is borne out by it, and so are its shares.
        let is_paid_action = |bill: &&Item| {
            let is_its_update = |other: &&Item| {
                other.kind == ItemKind::Update
                    && other.span.zip(bill.span).is_some_and(|(a, b)| a.overlaps(b))
            };
            bill.kind == ItemKind::Transaction && self.items.iter().any(is_its_update)
        };
        self.items.iter().all(|item| {
            item.kind == ItemKind::Update
                || is_paid_action(item)
                || (item.nature == Some(Nature::Share) && self.items.iter().any(is_paid_action))
                || (item.kind == ItemKind::Repayment && item.people.iter().any(has_debt))
        })
    }

    /// Whether it is only the listed name of some goods and a price. One by one, the words of
    /// `phone case 15` look like a task.
    fn is_priced_compound(self) -> bool {
        let ([item], [clause]) = (self.items, self.clauses) else { return false };
        let price = clause.cursors().find(|at| at.next_is(Term::is_amount));
        item.kind == ItemKind::Transaction
            && price.is_some_and(|price| {
                compound_before(price) == Some(price.position())
                    && price.ahead(1).rest().iter().all(Term::is_when)
            })
    }

    /// Whether it is a note in the first person with nothing in it that another item could be made of.
    fn is_diary(self) -> bool {
        let could_matter = |term: &Term| {
            !term.is_plain()
                && term
                    .when()
                    .is_none_or(|when| when.has_clock() || (when.repeats() && !when.leaves_days_open()))
                || term.is_any(&[Class::Deadline, Class::Waiting, Class::Debt])
                || term.has_stem(&["need", "must", "remind", "lend", "borrow", "return", "pay"])
        };
        self.items.iter().all(|item| item.kind == ItemKind::Note)
            && self.terms().any(|term| term.spells(&["i", "my"]))
            && !self.terms().any(could_matter)
            && self.open_action().is_none()
    }

    /// Whether it is a rant with one outright request in it, which the rest would drown in a bag of words.
    fn is_request_in_a_rant(self) -> bool {
        let [item] = self.items else { return false };
        let (own, rest): (Vec<&Clause>, Vec<_>) =
            self.clauses.iter().partition(|clause| covers(item, clause));
        let is_request = |clause: &&Clause| {
            clause.gist.mood == Mood::Command
                && clause.verb().at_any(&[Class::Verb])
                && (clause.mentions(Class::LeadIn)
                    || clause.after >= Break::Sentence
                        && clause.verb().at_any(&[Class::Contact, Class::Deed]))
        };
        let is_talk = |clause: &&Clause| {
            !clause.has_amount(Mark::Price)
                && !clause.mentions_any(&[Class::Deadline, Class::Debt])
                && !matches!(clause.gist.mood, Mood::Command | Mood::Need | Mood::Wish)
        };
        item.kind == ItemKind::Action
            && own.first().is_some_and(is_request)
            && !rest.is_empty()
            && rest.iter().all(is_talk)
    }
}
