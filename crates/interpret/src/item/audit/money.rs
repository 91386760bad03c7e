//! Signs that money or a debt was missed.

use qilife_domain::{Field, Item, ItemKind, Span};

use super::Audit;
use crate::clause::{Clause, Mood};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::vocabulary::{Class, Deed};

impl Audit<'_> {
    pub(super) fn loose_money(&self) -> Option<Span> {
        let items = || self.drafts.iter().map(|drafted| &drafted.item);
        let has = |kind| items().any(|item| item.kind == kind);
        let is_read = |clause: &Clause| {
            let covers = |item: &Item| item.span.is_some_and(|span| span.overlaps(clause.span()));
            items().any(|item| (item.money.is_some() || item.kind.is_debt()) && covers(item))
        };
        let is_imagined = self.clauses.iter().any(|clause| clause.has_word(&["if", "would", "not"]));
        let is_real =
            |clause: &&Clause| !matches!(clause.gist.mood, Mood::Unreal | Mood::Question | Mood::Aside);
        self.clauses.iter().filter(is_real).find_map(|clause| {
            let is_unshared = has(ItemKind::Transaction) && !has(ItemKind::Obligation);
            let is_unread = !is_read(clause) && !is_imagined;
            (is_unshared.then(|| sharing(clause)).flatten())
                .or_else(|| is_unread.then(|| dealing(clause).or_else(|| self.handing(clause))).flatten())
        })
    }

    /// `gave my calculator back`, `took Sam his saw back`, read as no more than a note.
    fn handing(&self, clause: &Clause) -> Option<Span> {
        use Deed::*;
        let has_party =
            (clause.gist.is_mine() && clause.has(Term::is_person)) || clause.has_word(&["me", "my"]);
        let hands = |term: &&Term| match term.value(Class::Deed) {
            Some(Lend | Borrow) => term.has_stem(&["lend", "loan", "borrow"]),
            Some(Repay | Return) => clause.has(Term::is_person),
            Some(Send | Pay) => clause.has_word(&["back"]),
            Some(Get) => clause.has_word(&["back"]) && clause.has_word(&["his", "her", "my"]),
            Some(Owe) => clause.gist.is_mine(),
            _ => false,
        };
        let found = clause.terms.iter().find(hands)?;
        (self.item.kind == ItemKind::Note && has_party && !clause.mentions(Class::NotAThing))
            .then_some(found.span)
    }

    /// `give Sam money for the gas`.
    pub(super) fn unknown_sum(&self) -> Option<Span> {
        let pays = |clause: &&&Clause| {
            let is_vague = clause.has_word(&["money", "amount", "something"])
                || self.clauses.iter().any(|clause| clause.mentions(Class::Unsure));
            matches!(clause.deed(), Some(Deed::Pay | Deed::Send | Deed::Repay | Deed::Return))
                && clause.has(Term::is_person)
                && is_vague
        };
        let clause = self.own.iter().find(pays)?;
        (!self.item.evidence.contains_key(&Field::Amount) && !self.item.waiting).then(|| clause.span())
    }
}

/// `split` or `half` beside an expense that gave no shares.
fn sharing(clause: &Clause) -> Option<Span> {
    let says_so = |term: &&Term| {
        term.is(Class::Split)
            || (term.is(Class::Half)
                && (clause.has(Term::is_person) || clause.has_word(&["is", "owes", "mine"])))
    };
    clause.terms.iter().find(says_so).map(|term| term.span)
}

/// An amount, or a word of debt beside a person, in a clause that may involve the owner.
fn dealing(clause: &Clause) -> Option<Span> {
    let has_person = clause.has(Term::is_person);
    let involves_me = clause.has_word(&["me", "myself", "i", "my"])
        || (clause.gist.is_mine() && clause.gist.mood != Mood::Present)
        || clause.cursors().any(|at| at.after_word(&["with"]) && at.next_is(Term::is_person));
    let is_told = clause.gist.mood == Mood::Past
        && (!has_person || clause.deed() == Some(Deed::Pay) && !clause.has_word(&["to", "his", "her"]));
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
