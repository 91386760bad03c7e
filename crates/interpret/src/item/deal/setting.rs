//! What other clauses say of a deal before it is read.

use super::{Flow, Sense};
use crate::clause::{Clause, Mood};
use crate::mention::Term;
use crate::vocabulary::{Class, Deed};

/// The sense that a heading gives to the bare amounts under it.
pub type Listed = Option<Sense>;

/// `None` when the clause heads no list.
pub fn heading(clause: &Clause) -> Option<Listed> {
    clause.terms.last().filter(|last| last.spells(&[":"]))?;
    let speaks_of = |stems| clause.has(|word| word.has_stem(stems));
    Some(if speaks_of(&["owe"]) {
        let is_passive = clause.has_word(&["owed"]) && clause.has_word(&["am"]);
        let is_to_me = clause.has_word(&["me", "us"]) && !clause.has_word(&["by"]);
        let is_mine = clause.has_word(&["i", "we", "by"]);
        (is_passive || is_to_me || is_mine).then_some(Sense::Owed(Flow::inward_if(is_passive || is_to_me)))
    } else if speaks_of(&["lend", "borrow"]) && !clause.has(Term::is_person) && !clause.has_word(&["me"]) {
        Some(Sense::Owed(Flow::inward_if(speaks_of(&["lend"]))))
    } else {
        (clause.mentions(Class::Income) || speaks_of(&["earn", "sell", "receive"])).then_some(Sense::Earned)
    })
}

/// `he will return it`, `she brings it back on monday`.
pub fn foresees_return(clause: &Clause) -> bool {
    let gives_back = clause.deed() == Some(Deed::Return)
        || (clause.has_word(&["back"]) && clause.verb().at_stem(&["give", "bring", "get", "want", "drop"]));
    gives_back
        && !matches!(clause.gist.mood, Mood::Past | Mood::Unreal)
        && !super::follow::names_matter(clause)
}
