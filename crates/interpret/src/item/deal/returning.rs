//! A thing that the ledger has as lent, and that the words say is back: `got my drill back`.

use qilife_domain::Direction;

use super::{Account, Flow, Sense, Telling, roles};
use crate::clause::{Clause, Mood, span_of};
use crate::ledger::{Naming, Who, key_words};
use crate::mention::when::Lean;
use crate::mention::{Person, Term};
use crate::vocabulary::{Class, Deed};

impl Telling<'_> {
    /// The repayment, and the words for the thing.
    pub fn returning<'c>(self, clause: &Clause<'c>) -> Option<(Account, &'c [Term])> {
        let things = &self.scene.context.ledger.things;
        if things.is_empty() || self.figure.is_some() || self.lean == Some(Lean::Ahead) {
            return None;
        }
        let is_back = match clause.gist.mood {
            Mood::Past if clause.verb().at_any(&[Class::Reporting, Class::Stative, Class::Contact]) => false,
            Mood::Past => {
                roles::is_return(clause)
                    || clause.deed() == Some(Deed::Return)
                    || clause.verb().at_stem(&["collect", "fetch", "bring", "drop", "pick", "retrieve"])
            }
            Mood::Present | Mood::Label => {
                roles::is_return(clause)
                    && !clause.verb().next_is(|verb| verb.is_content() && !verb.spells(&["got"]))
                    && !clause.mentions(Class::Deadline)
                    && !clause.has_when(|when| !when.is_now())
            }
            _ => false,
        };
        let words = is_back.then(|| key_words(clause.span().of(self.scene.text)))?;
        let named = clause.terms.iter().find_map(Term::person);
        let mut debts = things.matching(&words).filter(|found| {
            found.words.last().is_some_and(|head| words.contains(head))
                && named.is_none_or(|person| person.who.name() == found.record.person)
        });
        let found = debts.next().filter(|_| debts.next().is_none())?;
        let is_its_name = |term: &Term| found.words.iter().any(|word| word == term.stem());
        let thing = clause.terms.split(|term| !is_its_name(term)).rfind(|run| !run.is_empty())?;
        let who = Who::Known { name: found.record.person.clone(), by: Naming::Debt };
        let person = named.cloned().unwrap_or(Person { who, span: span_of(thing), is_possessive: false });
        let flow = Flow::inward_if(found.record.direction == Direction::OwedToMe);
        Some((Sense::Repaid(Some(flow)).with(vec![person]), thing))
    }
}
