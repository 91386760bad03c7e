//! Signs that money or a debt was missed.

use qilife_domain::{Field, Item, ItemKind, Span};

use super::Audit;
use crate::clause::{Clause, Mood};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{Case, Cursor};
use crate::vocabulary::{Class, Deed};

/// A capture with more words of weight than this is about more than one amount.
const MOST_WORDS: usize = 6;

impl Audit<'_> {
    pub(super) fn loose_money(&self) -> Option<Span> {
        let items = || self.drafts.iter().map(|drafted| &drafted.item);
        let has = |kind| items().any(|item| item.kind == kind);
        let is_read = |clause: &Clause| {
            let covers = |item: &Item| item.span.is_some_and(|span| span.overlaps(clause.span()));
            items().any(|item| (item.money.is_some() || item.kind.is_debt()) && covers(item))
        };
        let is_imagined = self
            .clauses
            .iter()
            .any(|clause| clause.has_word(&["if", "would", "not"]) || clause.mentions(Class::Declined));
        let is_real =
            |clause: &&Clause| !matches!(clause.gist.mood, Mood::Unreal | Mood::Question | Mood::Aside);
        if let Some(span) = self.clauses.iter().find_map(|clause| {
            self.unpaid(clause).or_else(|| waved_away(clause).filter(|_| !is_read(clause)))
        }) {
            return Some(span);
        }
        self.clauses.iter().filter(is_real).find_map(|clause| {
            let is_unshared = has(ItemKind::Transaction) && !has(ItemKind::Obligation);
            let is_unread = !is_read(clause) && !is_imagined;
            (is_unshared.then(|| sharing(clause)).flatten())
                .or_else(|| {
                    is_unread
                        .then(|| {
                            dealing(clause).or_else(|| self.handing(clause)).or_else(|| self.settling(clause))
                        })
                        .flatten()
                })
                .or_else(|| has(ItemKind::Obligation).then(|| unnamed_sharer(clause)).flatten())
        })
    }

    /// `gave my calculator back`, `took Sam his saw back`, read as no more than a note.
    fn handing(&self, clause: &Clause) -> Option<Span> {
        use Deed::*;
        let has_name = clause.cursors().any(|at| at.after_word(&["to", "from"]) && at.next_is(could_be_name));
        let has_party = (clause.gist.is_mine() && (has_name || clause.has(Term::is_person)))
            || clause.has_word(&["me", "my"]);
        let (has_person, goes_back) = (clause.has(Term::is_person), clause.has_word(&["back"]));
        let is_owned = clause.has_word(&["his", "her", "my"]);
        let hands = |term: &&Term| match term.value(Class::Deed) {
            Some(Lend | Borrow) => term.has_stem(&["lend", "loan", "borrow"]),
            Some(Repay | Return) => has_person || has_name,
            Some(Send | Pay) => goes_back,
            Some(Get) => goes_back && is_owned,
            Some(Owe) => clause.gist.is_mine(),
            _ => false,
        };
        let found = clause.terms.iter().find(hands)?;
        (self.item.kind == ItemKind::Note && has_party && !clause.mentions(Class::NotAThing))
            .then_some(found.span)
    }

    /// `Sam has not paid me yet`, when no such debt is recorded.
    fn unpaid(&self, clause: &Clause) -> Option<Span> {
        let person = clause.terms.iter().find_map(Term::person)?;
        let is_unpaid = self.item.kind == ItemKind::Note
            && clause.gist.mood == Mood::Unreal
            && clause.has_word(&["yet", "still", "never"])
            && (clause.gist.is_mine() || clause.has_word(&["me", "my"]))
            && matches!(clause.deed(), Some(Deed::Pay | Deed::Repay | Deed::Return));
        (is_unpaid && self.scene.context.ledger.debts_with(person.who.name()).is_empty())
            .then(|| clause.span())
    }

    /// A clause that gave no item, and has a person beside an amount or a verb of paying.
    fn settling(&self, clause: &Clause) -> Option<Span> {
        let is_dropped = self.item.kind == ItemKind::Note
            || !self
                .drafts
                .iter()
                .filter_map(|drafted| drafted.item.span)
                .any(|span| span.overlaps(clause.span()));
        let people = clause.terms.iter().filter(|term| term.is_person()).count();
        let has_sum = self.clauses.iter().any(|clause| clause.has_amount(Mark::Alone));
        let pays = matches!(clause.deed(), Some(Deed::Pay | Deed::Send | Deed::Cover | Deed::Repay));
        let is_mine = people == 1 && !clause.has_word(&["his", "her", "their"])
            || (people > 0 && clause.has_word(&["me"]));
        (is_dropped && has_sum && pays && is_mine).then(|| clause.span())
    }

    /// Someone named beside a lone amount, other than as company or as the one paid.
    pub(super) fn bystander(&self) -> Option<Span> {
        let is_explained = |at: &Cursor<Term>| {
            let lead = if at.after_word(&["my", "our"]) { at.behind(1) } else { *at };
            lead.after_word(&["with", "and", "for", "to", "at", "from", "off"])
                || lead.after_any(&[Class::Deed])
                || at.ahead(2).at_word(&["me"])
        };
        let is_alone = self.drafts.len() == 1
            && !self.clauses.iter().any(|clause| clause.mentions_any(&[Class::Gift, Class::Appointment]));
        let mut named =
            self.clauses.iter().flat_map(Clause::cursors).filter(|at| at.next_is(Term::is_person));
        Some(named.find(|at| is_alone && !is_explained(at))?.peek()?.span)
    }

    /// `gas was actually 96`, `gas was 96 not 69`.
    pub(super) fn correction(&self) -> Option<Span> {
        let corrects = |at: Cursor<Term>| {
            let lead = if at.after_word(&["was", "were"]) { at.behind(1) } else { at };
            at.next_is(Term::is_amount) && lead.after_any(&[Class::Correction])
        };
        let is_about_earlier = |clause: &&&Clause| {
            clause.has_word(&["was", "were"]) && clause.terms.first().is_some_and(Term::is_content)
        };
        self.own
            .iter()
            .filter(is_about_earlier)
            .find(|clause| clause.cursors().any(corrects))
            .map(|clause| clause.span())
    }

    pub(super) fn wordy(&self) -> Option<Span> {
        let words =
            self.clauses.iter().flat_map(|clause| clause.terms).filter(|term| term.is_content()).count();
        let is_stated = self.own.iter().any(|clause| {
            clause.gist.is_mine() && clause.verb().at_word(&["paid", "spent", "bought", "sold"])
        });
        self.item.span.filter(|_| self.drafts.len() == 1 && words > MOST_WORDS && !is_stated)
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

/// In `nvm lunch was 14`, what is taken back may be an earlier capture and not the amount.
fn waved_away(clause: &Clause) -> Option<Span> {
    let amount = clause.terms.iter().find(|term| term.is_marked(Mark::Alone))?;
    Cursor::new(clause.body()).at_phrase(&["never", "mind"]).then_some(amount.span)
}

fn could_be_name(term: &Term) -> bool {
    term.is_content() && !term.is_known() && term.case == Case::Capitalised
}

/// An unknown word in a list of those who share a bill, who may have been left out of the count.
fn unnamed_sharer(clause: &Clause) -> Option<Span> {
    let is_linked = |link: Cursor<Term>, other: Cursor<Term>| {
        link.at_word(&["and", "&", ","]) && other.next_is(Term::is_person)
    };
    let is_listed = |at: &Cursor<Term>| {
        at.next_is(|word| word.is_content() && !word.is_known())
            && (is_linked(at.ahead(1), at.ahead(2)) || is_linked(at.behind(1), at.behind(2)))
    };
    Some(clause.cursors().find(is_listed)?.peek()?.span)
}

/// `split` or `half` beside an expense that gave no shares.
fn sharing(clause: &Clause) -> Option<Span> {
    let is_someones = clause.has(Term::is_person) || clause.has_word(&["is", "owes", "mine"]);
    let has_one_sum = clause.terms.iter().filter(|term| term.is_amount()).count() == 1;
    // `paid Sam my half` is that half and no more.
    let is_whole_sum = |at: &Cursor<Term>| {
        at.after_word(&["my", "his", "her"])
            && matches!(clause.deed(), Some(Deed::Pay | Deed::Send))
            && has_one_sum
    };
    let says_so = |at: &Cursor<Term>| {
        (at.at_any(&[Class::Split]) || (at.at_any(&[Class::Half]) && is_someones)) && !is_whole_sum(at)
    };
    Some(clause.cursors().find(says_so)?.peek()?.span)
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
            && !matches!(clause.gist.mood, Mood::Command | Mood::Waiting)
            && (term.is_any(&[Class::Debt, Class::Loan]) || term.spells(&["payable"]))
    };
    let found = clause.terms.iter().find(|term| term.is_marked(least) || speaks_of_debt(term))?;
    ((involves_me || is_told) && !is_no_deal).then_some(found.span)
}
