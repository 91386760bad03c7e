//! Looks for each sign in a finished reading.

use qilife_domain::{Field, Item, ItemKind, KnownAction, Span};
use strum::IntoEnumIterator;

use super::Sign;
use crate::Context;
use crate::clause::{Break, Clause, Mood};
use crate::ledger::Who;
use crate::mention::Term;

use crate::token::Case;
use crate::vocabulary::{Class, Form, Lexeme};

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub clauses: &'a [Clause<'a>],
    pub items: &'a [&'a Item],
    pub context: &'a Context<'a>,
}

impl<'a> Survey<'a> {
    /// The signs that it shows, each with the words that show it.
    pub fn signs(self) -> Vec<(Sign, Span)> {
        Sign::iter().filter_map(|sign| Some((sign, self.find(sign)?))).collect()
    }

    fn find(self, sign: Sign) -> Option<Span> {
        use ItemKind::{Action, Note, Transaction, Update};
        let has = |kind| self.items.iter().any(|item| item.kind == kind);
        let words = |clause: &Clause| clause.terms.iter().filter(|term| term.is_content()).count();
        let jotting = |test: fn(&Item, &Clause) -> bool| {
            self.read_as(Action, |item, clause| clause.gist.mood == Mood::Label && test(item, clause))
        };
        let in_note = |test: &dyn Fn(&Clause) -> bool| {
            self.clause(|clause| has(Note) && clause.gist.mood != Mood::Aside && test(clause))
        };
        match sign {
            Sign::StrangeWord => self.term(|term| {
                term.is_plain() && term.case == Case::Lower && term.word.len() > 1 && term.is_strange()
            }),
            Sign::UnlistedWords => self
                .terms()
                .filter(|term| term.is_content() && !term.is_listed())
                .nth(1)
                .map(|term| term.span),
            Sign::GuessedName => self.term(is_guessed_name),
            Sign::Negation => self.clause(|clause| clause.body().iter().any(|term| term.is(Class::Negation))),
            Sign::Chatty => self.clause(|clause| {
                clause.mentions(Class::Feeling) || clause.body().iter().any(|term| term.is(Class::Filler))
            }),
            Sign::Question => self.clause(|clause| clause.ends_in_question),
            Sign::RunOn => self.clause(|clause| clause.after == Break::RunOn),
            Sign::WeakCut => self.read_as(Action, |item, clause| {
                clause.after <= Break::Comma && item.date.is_none() && item.span != self.items[0].span
            }),
            Sign::LooseWhen => self.term(|term| term.is_when() && !has(Note) && !self.is_used(term)),
            Sign::NearAction => self.open_action().filter(|_| !has(Update)).map(|(span, _)| span),
            Sign::Jotting => jotting(|item, _| item.date.is_none()),
            Sign::VerblessEvent => jotting(|item, clause| item.date.is_some() && !is_fixture(clause)),
            Sign::TaskWithStatement => self.read_as(Action, |_, clause| {
                is_terse(clause) && clause.body().iter().skip(1).any(belongs_in_statement)
            }),
            Sign::TaskInStory => self
                .clause(|clause| matches!(clause.gist.mood, Mood::Past | Mood::Present | Mood::Unreal))
                .and_then(|_| {
                    self.read_as(Action, |item, clause| {
                        let is_booked = item.date.is_some() && item.time.is_some();
                        is_terse(clause) && !is_booked && !clause.mentions(Class::LeadIn)
                    })
                }),
            Sign::ShortNote => in_note(&|clause| {
                self.clauses.len() == 1 && clause.terms.len() <= 6 && !clause.mentions(Class::Feeling)
            }),
            Sign::NoteWithPerson => in_note(&|clause| clause.has(Term::is_person)),
            Sign::NoteWithDeed => in_note(&|clause| {
                clause.has(|term| term.is(Class::Deed) && !term.is(Class::Auxiliary))
                    && (clause.has(Term::is_person) || clause.has_word(&["back", "me", "my"]))
            }),
            Sign::WordyMoney => self
                .item(|item| item.kind.is_money())
                .filter(|_| self.clauses.iter().map(words).sum::<usize>() > 4 * self.items.len()),
            Sign::MoneyWithPerson => self.item(|item| item.kind == Transaction && !item.people.is_empty()),
            Sign::Shares => self.item(|item| item.ways.is_some()),
            Sign::Debt => self.item(|item| item.kind.is_debt()),
            Sign::OnLines => self.item(|_| {
                self.clauses.len() > 1 && self.clauses.iter().all(|clause| clause.after == Break::Line)
            }),
            Sign::PlainExpenses => self.item(|_| {
                self.items.len() == self.clauses.len()
                    && self.items.iter().all(|item| {
                        item.kind == Transaction && item.category.is_some() && item.people.is_empty()
                    })
            }),
            Sign::Timed => self.item(|_| {
                self.items.iter().all(|item| item.time.is_some())
                    && self
                        .clauses
                        .iter()
                        .all(|clause| clause.has_when(|when| when.has_day() || when.repeats()))
            }),
            Sign::Unreal => in_note(&|clause| {
                self.clauses.len() == 1
                    && matches!(clause.gist.mood, Mood::Unreal | Mood::Question)
                    && !clause.has(Term::is_person)
            }),
            Sign::Several => self.items.get(1)?.span,
        }
    }

    /// An open action that the capture names, and could be telling of. In a long list of them, any
    /// capture shares a word with one.
    pub fn open_action(self) -> Option<(Span, &'a KnownAction)> {
        let actions = Some(&self.context.ledger.actions).filter(|actions| !actions.is_empty())?;
        let is_plan =
            |item: &&Item| item.kind == ItemKind::Action && item.date > Some(self.context.now.date());
        (!self.items.iter().all(is_plan)).then_some(())?;
        // `call` is in too many actions to point to one.
        let nouns: Vec<_> = self
            .terms()
            .filter(|term| term.is_content() && !term.is(Class::Contact) && !term.is(Class::Deed))
            .collect();
        let mut words: Vec<_> = nouns.iter().map(|term| term.stem().to_owned()).collect();
        words.sort_unstable();
        words.dedup();
        let found = actions.matching(&words).find(|found| found.is_mostly_named(&words))?;
        let first = nouns.iter().find(|term| found.words.iter().any(|word| word == term.stem()))?;
        Some((first.span, found.record))
    }

    pub fn terms(self) -> impl Iterator<Item = &'a Term> {
        self.clauses.iter().flat_map(|clause| clause.terms)
    }

    fn term(self, test: impl Fn(&Term) -> bool) -> Option<Span> {
        self.terms().find(|term| test(term)).map(|term| term.span)
    }

    fn clause(self, test: impl Fn(&Clause) -> bool) -> Option<Span> {
        self.clauses.iter().find(|clause| test(clause)).map(Clause::span)
    }

    fn item(self, test: impl Fn(&Item) -> bool) -> Option<Span> {
        self.items.iter().find(|item| test(item))?.span
    }

    /// An item of `kind` that passes `test` with the clause that it starts in.
    fn read_as(self, kind: ItemKind, test: impl Fn(&Item, &Clause) -> bool) -> Option<Span> {
        self.item(|item| {
            item.kind == kind
                && self
                    .clauses
                    .iter()
                    .find(|clause| covers(item, clause))
                    .is_some_and(|clause| test(item, clause))
        })
    }

    /// Whether it gave a value of its own, and is not only part of a title.
    fn is_used(self, term: &Term) -> bool {
        use Field::*;
        let mut evidence = self.items.iter().flat_map(|item| &item.evidence);
        evidence.any(|(field, evidence)| {
            !matches!(
                field,
                Kind | Title | Direction | Bucket | Thread | Category | Nature | Waiting | Duration
            ) && evidence.span.is_some_and(|span| span.overlaps(term.span))
        })
    }
}

pub fn covers(item: &Item, clause: &Clause) -> bool {
    item.span.is_some_and(|span| span.overlaps(clause.span()))
}

fn is_guessed_name(term: &Term) -> bool {
    term.person().is_some_and(
        |person| matches!(&person.who, Who::New(name) if !Lexeme::of(&name.to_lowercase()).is_listed()),
    )
}

fn is_fixture(clause: &Clause) -> bool {
    clause.mentions_any(&[Class::Appointment, Class::Bill, Class::Deadline])
}

fn is_terse(clause: &Clause) -> bool {
    matches!(clause.gist.mood, Mood::Label | Mood::Command)
}

pub fn belongs_in_statement(term: &Term) -> bool {
    term.is_any(&[Class::Auxiliary, Class::Adverb, Class::Filler, Class::Negation])
        || (term.form == Form::Past && !term.is(Class::Adjective))
}
