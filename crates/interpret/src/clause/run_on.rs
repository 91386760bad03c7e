//! Where a new thought starts with no punctuation to mark it, as in dictated text.

use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{Cursor, Gap};
use crate::vocabulary::{Class, Form};

/// What the piece so far holds.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub content: bool,
    pub amount: bool,
    opens_with_verb: bool,
    opens_with_amount: bool,
    finite_verb: bool,
}

/// The place between two terms.
#[derive(Clone, Copy)]
struct Seam<'a> {
    at: Cursor<'a, Term>,
    previous: &'a Term,
    seen: Seen,
}

impl Seen {
    pub fn opening_with(first: &Term) -> Self {
        Self {
            opens_with_verb: first.is_verb() && !first.is(Class::Category),
            opens_with_amount: first.is_marked(Mark::Price),
            ..Self::default()
        }
    }

    pub fn note(&mut self, term: &Term) {
        self.content |= term.is_content();
        self.amount |= term.is_amount();
        self.finite_verb |= term.is(Class::Auxiliary) || term.is_verb_in(Form::Past);
    }
}

pub fn starts_thought(at: Cursor<Term>, seen: Seen) -> bool {
    let Some(previous) = at.previous().filter(|_| seen.content && at.gap() == Gap::Space) else {
        return false;
    };
    let seam = Seam { at, previous, seen };
    let rules = [
        Seam::opens_request,
        Seam::opens_command,
        Seam::opens_statement,
        Seam::opens_comment,
        Seam::opens_deal,
        Seam::opens_price,
    ];
    seam.could_end_thought() && rules.iter().any(|rule| rule(seam))
}

impl Seam<'_> {
    /// No thought ends on `the`, `because` or `said`.
    fn could_end_thought(self) -> bool {
        let word = self.previous;
        let can_be_last = word.is_any(&[Class::Filler, Class::Object, Class::Particle, Class::Impersonal])
            && !word.is(Class::Subordinator);
        (can_be_last || !word.is_grammar()) && !word.is(Class::Reporting)
    }

    /// The amount in `the 20 he owed` leads on to more.
    fn follows_attribute(self) -> bool {
        (self.previous.is_when() || self.previous.is_amount())
            && self.at.behind(1).after_any(&[Class::Determiner])
    }

    /// A date or an amount is usually the last thing said of something.
    fn follows_ending(self) -> bool {
        let is_ending =
            self.previous.is_when() || self.previous.is_amount() || self.previous.is(Class::Filler);
        is_ending && !self.follows_attribute()
    }

    fn has_amount_within(self, terms: usize) -> bool {
        self.at.rest().iter().take(terms).take_while(|term| !term.is_symbol()).any(Term::is_amount)
    }

    /// `… remind me to`, `… I need to`.
    fn opens_request(self) -> bool {
        let mut lead = self.at;
        let has_speaker = lead.skip(Class::Speaker);
        lead.skip(Class::Adverb);
        let is_new_need = if has_speaker {
            self.follows_ending() || self.seen.finite_verb
        } else {
            self.follows_ending() && lead.at_word(&["need"])
        };
        let is_lead_in = lead.at_class(Class::LeadIn) && lead.ahead(1).at_word(&["to", "me", "not"]);
        is_lead_in && (is_new_need || lead.at_word(&["remind", "remember", "do"]))
    }

    /// `call mum tomorrow buy milk`.
    fn opens_command(self) -> bool {
        let (at, object) = (self.at, self.at.ahead(1));
        if at.at_word(&["please"]) {
            return self.seen.finite_verb && object.at_any(&[Class::Verb]);
        }
        let has_object = object.next_is(|term| term.is_content() || term.is_person())
            || object.at_any(&[Class::Determiner, Class::Particle]);
        // `call vet pay rent`: these verbs are seldom nouns, or not before such an object.
        let is_plain_verb = at.at_word(&["buy", "renew", "cancel", "send"])
            || (at.at_word(&["pay", "call", "email", "text", "ring", "book"])
                && (object.at_word(&["the", "my"])
                    || object.at_any(&[Class::Bill, Class::Role, Class::Appointment])
                    || object.next_is(Term::is_person)));
        let follows_command = self.seen.opens_with_verb
            && !self.seen.finite_verb
            && is_plain_verb
            && self.previous.is_content()
            && !self.previous.is(Class::Verb)
            && !(2..6).any(|back| {
                at.behind(back)
                    .at_word(&["go", "help", "let", "make", "have", "sure", "remind", "tell", "ask"])
            });
        (self.follows_ending() || follows_command)
            && has_object
            && !at.at_word(&["include"])
            && at.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
    }

    /// `push it to friday I can't today`.
    fn opens_statement(self) -> bool {
        let has_subject =
            self.at.at_any(&[Class::Speaker, Class::Pronoun]) || self.at.at_phrase(&["do", "not"]);
        has_subject && self.previous.is_when() && !self.follows_attribute()
    }

    /// More about an amount just told: `… she paid`, `… split three ways`, `… says he'll pay friday`.
    fn opens_comment(self) -> bool {
        let (at, mut verb) = (self.at, self.at);
        let has_subject = verb.skip(Class::Pronoun) || verb.skip(Class::Speaker);
        let names_payer =
            (at.at_any(&[Class::Pronoun]) || at.next_is(Term::is_person)) && at.ahead(1).at_word(&["paid"]);
        let comments = verb.at_word(&["says", "said", "will", "promised"])
            || (has_subject && verb.at_word(&["still", "owes", "are", "is"]));
        let names_debtor = at.next_is(Term::is_person)
            && at.ahead(1).at_word(&["owes"])
            && at.ahead(2).at_class(Class::Half);
        let is_free = !self.follows_attribute() && !self.previous.is_person();
        self.seen.amount && (at.at_stem(&["split"]) || (is_free && (names_payer || names_debtor || comments)))
    }

    /// `spent 20 on lunch paid Sam back 10`, `mowed a lawn made 30`.
    fn opens_deal(self) -> bool {
        let mut verb = self.at;
        verb.skip_if(|term| term.is(Class::Speaker) || term.is_person());
        verb.word(&["still"]);
        let has_own_amount = if self.seen.amount {
            self.has_amount_within(7)
        } else {
            let ends_statement =
                self.seen.finite_verb && self.previous.is_content() && !self.previous.is_verb();
            ends_statement && verb.ahead(1).next_is(Term::is_amount)
        };
        has_own_amount
            && verb
                .next_is(|verb| verb.is(Class::Deed) && (verb.form == Form::Past || verb.has_stem(&["owe"])))
    }

    /// `taxi 14 coffee 5`.
    fn opens_price(self) -> bool {
        let follows_price = self.previous.is_amount() && !self.seen.opens_with_verb && !self.seen.finite_verb;
        // `parking was 6 the coffee was 4`
        let mut verb = self.at;
        verb.word(&["the"]);
        let has_subject = verb.skip_if(Term::is_content);
        verb.skip_if(|noun| noun.is_content() && !noun.spells(&["cost"]));
        let is_told = has_subject && verb.word(&["was", "were", "cost"]) && verb.next_is(Term::is_amount);
        // `$4 coffee $12 lunch`
        let leads_next = self.seen.opens_with_amount
            && !self.seen.finite_verb
            && self.previous.is_content()
            && self.at.next_is(|term| term.is_marked(Mark::Price))
            && self.at.ahead(1).next_is(Term::is_content);
        leads_next
            || (is_told && self.previous.is_amount())
            || (follows_price
                && self.at.next_is(|term| term.is_content() && !term.is(Class::Means))
                && self.has_amount_within(3))
    }
}
