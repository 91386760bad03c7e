//! Words of weight that no item accounts for. They mean that the reading missed something, so the
//! draft asks rather than look sure.

use std::collections::HashSet;

use qilife_domain::{Edit, Field, ItemKind, Span};

use super::evidence::{Explain, as_note, choice, quote};
use super::{Drafted, Scene};
use crate::clause::{Clause, Mood};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::vocabulary::Class;

/// A longer capture is a story, in which an amount may well be only told of.
const MOST_CLAUSES: usize = 4;

pub fn question(drafts: &mut [Drafted], clauses: &[Clause], scene: Scene) {
    if clauses.len() > MOST_CLAUSES || drafts.iter().any(|drafted| !drafted.item.is_complete()) {
        return;
    }
    let accounts =
        drafts.iter().filter(|drafted| drafted.item.money.is_some() || drafted.item.kind.is_debt());
    let accounted: HashSet<_> = accounts.filter_map(|drafted| drafted.item.span).collect();
    let is_read = |clause: &Clause| accounted.iter().any(|span| span.overlaps(clause.span()));
    let is_shared = drafts.iter().any(|drafted| drafted.item.kind == ItemKind::Obligation);
    let has_expense = drafts.iter().any(|drafted| drafted.item.kind == ItemKind::Transaction);

    let is_real = |clause: &&Clause| !matches!(clause.gist.mood, Mood::Unreal | Mood::Question | Mood::Aside);
    let leftover = clauses.iter().filter(is_real).find_map(|clause| {
        let sharing = (has_expense && !is_shared).then(|| sharing(clause)).flatten();
        sharing.or_else(|| (!is_read(clause) && !clauses.iter().any(is_imagined)).then(|| dealing(clause))?)
    });
    let (Some(span), Some(Drafted { item, .. })) = (leftover, drafts.first_mut()) else { return };
    let mut choices = vec![choice("As suggested", [Edit::Kind(item.kind)])];
    choices.push(match item.kind {
        ItemKind::Note => choice("Money spent or received", [Edit::Kind(ItemKind::Transaction)]),
        _ => as_note(),
    });
    let reason =
        format!("{} may be about money or a debt, and is not accounted for.", quote(span, scene.text));
    item.doubt(Field::Kind, span, reason, "Is this all that it says?").choices = choices;
}

fn is_imagined(clause: &Clause) -> bool {
    clause.has_word(&["if", "would", "not"])
}

/// `split` or `half` beside an expense that gave no shares.
fn sharing(clause: &Clause) -> Option<Span> {
    let says_so = |term: &&Term| {
        term.is_any(&[Class::Split, Class::Half]) && (term.is(Class::Split) || clause.has(Term::is_person))
    };
    clause.terms.iter().find(says_so).map(|term| term.span)
}

/// An amount, or a word of debt beside a person, in a clause that involves the owner.
fn dealing(clause: &Clause) -> Option<Span> {
    let has_person = clause.has(Term::is_person);
    let involves_me = clause.has_word(&["me", "myself", "i", "my"])
        || (clause.gist.is_mine() && clause.gist.mood != Mood::Present);
    let is_told = clause.gist.mood == Mood::Past && !has_person;
    let is_no_deal = clause.mentions_any(&[Class::Estimate, Class::Rate, Class::Reading])
        || clause.verb().at_stem(&["save", "quote", "go"]);
    let least = if has_person && involves_me { Mark::Alone } else { Mark::Price };
    let speaks_of_debt = |term: &Term| {
        has_person
            && clause.gist.mood != Mood::Command
            && (term.is_any(&[Class::Debt, Class::Loan]) || term.spells(&["payable"]))
    };
    let found = clause.terms.iter().find(|term| term.is_marked(least) || speaks_of_debt(term))?;
    ((involves_me || is_told) && !is_no_deal).then_some(found.span)
}
