//! Decides which pieces stand alone. `milk, eggs, bread` is one clause, and `coffee 4, bus 2` is two.

mod ending;

use super::cut::{Break, Piece};

use super::{Clause, Gist, Mood, Party};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::When;
use crate::token::Cursor;
use crate::vocabulary::Class;

/// A clause longer than this is not read again when more joins it, which keeps joining linear.
const LONGEST_REREAD: usize = 16;

pub fn join(terms: &[Term], pieces: Vec<Piece>) -> Vec<Clause<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for piece in pieces {
        let next = Group::of(terms, &piece);
        match groups.last_mut() {
            Some(last) if last.takes(&next) => last.extend(terms, &next),
            _ => groups.push(next),
        }
    }
    groups.into_iter().map(|group| group.clause).collect()
}

/// A clause being built, with what is known of it so far.
struct Group<'a> {
    clause: Clause<'a>,
    start: usize,
    content_words: usize,
    has_person: bool,
    has_amount: bool,
    has_day: bool,
    has_clock: bool,
}

impl<'a> Group<'a> {
    fn of(all: &'a [Term], piece: &Piece) -> Self {
        let terms = &all[piece.range.clone()];
        let (gist, after, ends_in_question) = (Gist::of(terms), piece.after, piece.ends_in_question);
        let clause = Clause {
            terms,
            gist,
            after,
            ends_in_question,
            antecedent: None,
            heading: None,
            day_before: None,
        };
        let is_content = |term: &&Term| {
            term.is_content() && !term.is_any(&[Class::Means, Class::Deadline]) && !term.spells(&["total"])
        };
        Self {
            clause,
            start: piece.range.start,
            content_words: clause.body().iter().filter(is_content).count(),
            has_person: clause.has(Term::is_person),
            has_amount: clause.has_amount(Mark::Alone),
            has_day: clause.has_when(|when| when.has_day() || when.repeats()),
            has_clock: clause.has_when(When::has_clock),
        }
    }

    fn extend(&mut self, all: &'a [Term], next: &Self) {
        let offset = next.start - self.start;
        let terms = &all[self.start..next.start + next.clause.terms.len()];
        // A price can show a command to be something else: `put the hotel on the card, 80`.
        let gains_price = next.has_amount && self.clause.gist.mood == Mood::Command;
        if (self.is_preamble() || gains_price || self.is_subject_of(next) || self.is_paired_with(next))
            && self.clause.terms.len() <= LONGEST_REREAD
        {
            self.clause.gist = Gist::of(terms);
        } else if self.clause.gist.mood == Mood::Label && next.is_predicate() {
            let verb = next.clause.gist.verb.map(|verb| verb + offset);
            self.clause.gist = Gist { body: self.clause.gist.body, verb, ..next.clause.gist };
        }
        self.clause.terms = terms;
        self.clause.ends_in_question = next.clause.ends_in_question;
        self.content_words += next.content_words;
        self.has_person |= next.has_person;
        self.has_amount |= next.has_amount;
        self.has_day |= next.has_day;
        self.has_clock |= next.has_clock;
    }

    /// Only a date, a lead-in or a filler so far: `tomorrow, …`, `remind me, …`.
    fn is_preamble(&self) -> bool {
        let is_empty = self.content_words == 0 && !self.has_amount && !self.has_person;
        is_empty
            && self.clause.gist.verb.is_none()
            && matches!(self.clause.gist.mood, Mood::Label | Mood::Command)
    }

    /// A statement whose subject may have begun in the piece before: `fish and chips was 9`.
    fn is_predicate(&self) -> bool {
        let Gist { mood, subject, .. } = self.clause.gist;
        matches!(
            (mood, subject, self.clause.after),
            (Mood::Past | Mood::Present, Party::Thing(_), Break::And)
        )
    }

    /// `the water rates, 214.80, must be paid by friday`.
    fn is_subject_of(&self, next: &Self) -> bool {
        let first = Cursor::new(next.clause.terms);
        let opens_with_verb = first.at_word(&["is", "are", "was", "has", "needs"])
            || (first.at_any(&[Class::Auxiliary]) && first.ahead(1).at_word(&["be"]));
        opens_with_verb
            && next.clause.after == Break::Comma
            && self.clause.gist.mood == Mood::Label
            && self.clause.terms[0].is(Class::Determiner)
    }

    /// `fish and chips 12, I paid`, `Marks and Spencer have refunded me`.
    fn is_paired_with(&self, next: &Self) -> bool {
        let is_word = self.clause.gist.mood == Mood::Label
            && matches!(self.clause.terms, [word] if word.is_content() || word.is_person());
        let is_plural = matches!(next.clause.gist.subject, Party::Named(_))
            && next.clause.terms.get(1).is_some_and(|verb| verb.spells(&["have", "are", "were"]));
        let opens_with_noun = next.clause.terms[0].is_content()
            && !next.clause.terms[0].is_verb()
            && next.has_amount
            && next.clause.gist.mood == Mood::Past;
        is_word && next.clause.after == Break::And && (is_plural || opens_with_noun)
    }

    /// `proofread the lease, all done`.
    fn is_ticked_by(&self, next: &Self) -> bool {
        self.clause.gist.mood == Mood::Command
            && next.clause.mentions(Class::Done)
            && next
                .clause
                .terms
                .iter()
                .all(|word| word.is(Class::Done) || word.spells(&["all", "that", "is", "finally"]))
    }

    /// `pay the fine, before it goes up`.
    fn is_qualified_by(&self, next: &Self) -> bool {
        matches!(self.clause.gist.mood, Mood::Command | Mood::Waiting)
            && next.clause.terms[0].spells(&["before", "because", "until", "unless", "once", "as"])
    }

    fn has_when(&self) -> bool {
        self.has_day || self.has_clock
    }

    fn takes(&self, next: &Self) -> bool {
        let mood = next.clause.gist.mood;
        let is_about_someone = next.has_person && (next.has_amount || next.has_when());
        let only_adds_detail = mood == Mood::Label && next.content_words == 0 && !is_about_someone;
        match (next.clause.after, mood) {
            (Break::Line, _) => {
                self.heads_shopping_list() && mood == Mood::Label && !next.has_amount && !next.has_when()
            }
            (Break::Sentence, _) => {
                only_adds_detail
                    && next.clause.has(|term| !term.is_plain())
                    && !next.has_person
                    && !self.repeats_detail(next)
            }
            _ if self.is_preamble() || self.is_subject_of(next) || self.is_qualified_by(next) => true,
            _ if self.is_ticked_by(next) || self.is_paired_with(next) => true,
            _ if only_adds_detail => {
                !((self.has_amount && next.has_amount) || next.clause.mentions(Class::Remainder))
            }
            (_, Mood::Label) => !self.is_ended_by_label(next),
            (_, Mood::Command) => self.is_continued_by_command(next),
            _ if !next.is_predicate() || self.has_amount => false,
            // `paid for the fish and chips 38 we're going halves`
            _ if self.clause.deed().is_some() => {
                matches!(next.clause.gist.subject, Party::Thing(subject) if subject.iter().any(Term::is_amount))
            }
            _ => self.clause.gist.mood == Mood::Label && !self.has_when(),
        }
    }

    fn repeats_detail(&self, next: &Self) -> bool {
        (self.has_amount && next.has_amount)
            || (self.has_day && next.has_day)
            || (self.has_clock && next.has_clock)
    }

    fn heads_shopping_list(&self) -> bool {
        let mut heading = self
            .clause
            .terms
            .iter()
            .take(4)
            .skip_while(|term| !term.spells(&["shopping", "groceries", "grocery"]));
        heading.any(|term| term.spells(&[":"]))
    }
}
