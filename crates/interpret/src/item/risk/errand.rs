//! A plain errand beside a sum of money, as in `spent 12 on lunch, email the landlord`. Its verb has an
//! object, which words about the purchase lack: `wash and wax`, `call out charge`.

use qilife_domain::{Item, ItemKind};

use super::survey::{Survey, belongs_in_statement, covers};
use crate::clause::{Break, Clause, Mood};
use crate::mention::Term;
use crate::vocabulary::Class;

impl<'a> Survey<'a> {
    /// The items and clauses of the money, when each clause is an item and all the others are plain errands.
    pub fn sums_among_errands(self) -> Option<(Vec<usize>, Vec<Clause<'a>>)> {
        let pairs = || self.items.iter().zip(self.clauses).enumerate();
        let is_sum = |item: &Item| item.kind.is_money() && item.money.is_some();
        let is_mixed = self.items.len() == self.clauses.len()
            && self.items.iter().any(|item| is_sum(item))
            && self.items.iter().any(|item| !is_sum(item))
            && pairs().all(|(_, (item, clause))| {
                covers(item, clause)
                    && clause.after != Break::RunOn
                    && (is_sum(item) || is_errand(item, clause))
            });
        let sums = pairs().filter(|(_, (item, _))| is_sum(item));
        is_mixed.then(|| sums.map(|(at, (_, clause))| (at, *clause)).unzip())
    }
}

fn is_errand(item: &Item, clause: &Clause) -> bool {
    let (verb, mut object) = (clause.verb(), clause.verb().ahead(1));
    let is_phrasal = object.skip(Class::Particle);
    let is_only_a_verb = verb.at_any(&[Class::Verb]) && !verb.at_any(&[Class::Noun, Class::NounOrVerb]);
    let has_object = object.next_is(|term| term.is(Class::Determiner) || term.is_person())
        || (!is_phrasal && is_only_a_verb && object.next_is(Term::is_content));
    item.kind == ItemKind::Action
        && clause.gist.mood == Mood::Command
        && has_object
        && !clause.has(Term::is_amount)
        && !clause.ends_in_question
        && !object.rest().iter().any(belongs_in_statement)
}
