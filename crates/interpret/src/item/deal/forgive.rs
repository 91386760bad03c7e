//! A debt that is let go: `forgave Sam the 20`, `let Jo off`, `Ana said to forget the 15`.

use super::{Account, Flow, Sense, Telling, roles};
use crate::clause::{Mood, Party};
use crate::mention::Term;
use crate::token::Cursor;
use crate::vocabulary::Class;

impl Telling<'_> {
    pub fn forgiving(self) -> Option<Account> {
        let clause = self.clause;
        let said = clause.cursors().find(|&at| at.at_class(Class::Forgiving) || lets_off(at))?;
        let person = clause.terms.iter().find(|term| term.is_person()).or(clause.antecedent)?;
        let is_done = match clause.gist.mood {
            Mood::Past | Mood::Present | Mood::Label => true,
            // `let` is its own past.
            Mood::Command => lets_off(said) && !clause.mentions(Class::LeadIn),
            _ => false,
        };
        // `forgave Sam for being late` is about no money.
        let has_debt = !self.scene.context.ledger.debts_with(person.person()?.who.name()).is_empty();
        let is_of_debt = self.figure.is_some_and(|figure| figure.is_money())
            || clause.has(|word| word.has_stem(&["owe", "debt", "loan"]))
            || (has_debt && lets_off(said) && said.ahead(3).peek().is_none());
        // `told Sam not to forget the 20` asks for it.
        let is_demand = said.after_word(&["not", "never"]) || said.behind(1).after_word(&["not"]);
        if !is_done || !is_of_debt || is_demand || self.is_between_others() && !roles::involves_me(clause) {
            return None;
        }
        let says = |words: &[&str]| clause.cursors().any(|at| at.at_phrase(words));
        let is_mine_to_forgive = matches!(clause.gist.subject, Party::Me | Party::Thing(_));
        let is_owed_to_me = says(&["owes", "me"])
            || says(&["owed", "me"])
            || (is_mine_to_forgive && !says(&["i", "owe"]) && !says(&["i", "owed"]) && !says(&["me", "off"]));
        let sense = Sense::Repaid(Some(Flow::inward_if(is_owed_to_me)));
        Some(Account { is_forgiven: true, ..sense.with(roles::people_in([person])) })
    }
}

fn lets_off(at: Cursor<Term>) -> bool {
    let whom = at.ahead(1);
    at.at_word(&["let", "letting"])
        && (whom.next_is(Term::is_person) || whom.at_any(&[Class::Object]))
        && at.ahead(2).at_word(&["off"])
}
