//! The title of a deal: what it was for or, where no words say, what happened.

use super::{Deal, Sense};
use crate::clause::{Clause, Mood, span_of};
use crate::item::Scene;
use crate::item::title::Title;
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{Cursor, Shape};
use crate::vocabulary::Class;

/// Words that tell of the deal, and not of what it was for.
const TELLING: &[Class] = &[
    Class::Speaker,
    Class::Pronoun,
    Class::Auxiliary,
    Class::Adverb,
    Class::Filler,
    Class::Debt,
    Class::Deadline,
];

impl<'a> Deal<'a> {
    /// The title, and the words that it was taken from.
    pub(super) fn title(&self, scene: Scene) -> (String, &'a [Term]) {
        let is_personal = self.account.sense.is_personal();
        let (told, body) = (self.before_remark(), self.clause.body());
        let occasion = self.occasion.filter(|_| !is_personal).map(Clause::body);
        (self.thing.map(|thing| (span_of(thing).of(scene.text).to_owned(), told)))
            .or_else(|| Some((self.purpose(told, scene)?, told)))
            .or_else(|| self.object_of_occasion(scene).zip(self.occasion.map(Clause::body)))
            .or_else(|| self.without_values(occasion?).text(scene.text).zip(occasion))
            // In `spent 30 because I needed petrol`, only the remark says on what.
            .or_else(|| Some((self.purpose(body, scene).filter(|_| !is_personal)?, body)))
            .or_else(|| Some((self.what_happened(scene)?, told)))
            .unwrap_or_else(|| (self.clause.span().of(scene.text).to_owned(), body))
    }

    /// The clause before, where that says what a debt or a share was for.
    fn cause(&self) -> Option<&'a Clause<'a>> {
        let is_by_party = |before: &Clause| {
            let party = self.account.people.first().map(|person| person.who.name());
            before.gist.mood == Mood::Past
                && party.is_some()
                && before.body().first().and_then(Term::person).map(|person| person.who.name()) == party
        };
        let is_debt = matches!(self.account.sense, Sense::Owed(_));
        self.occasion
            .filter(|before| before.verb().at_class(Class::Split) || (is_debt && is_by_party(before)))
    }

    /// The taxi of `Ana and I split a taxi, she paid`, and the lunch of `Jo got my lunch, I owe her 9`.
    fn object_of_occasion(&self, scene: Scene) -> Option<String> {
        let cause = self.cause()?;
        let mut object = cause.verb();
        // `fixed the tap` needs its verb.
        let _ = object.skip(Class::Split) || object.skip(Class::Deed);
        let is_possessive = |term: &Term| term.person().is_some_and(|person| person.is_possessive);
        self.without_values(object.rest())
            .without(&[Class::Preposition], |term| term.is_person() && !is_possessive(term))
            .trimmed(|term| (term.is_grammar() && !term.spells(&["did"])) || term.spells(&["paid"]))
            .text(scene.text)
    }

    fn purpose(&self, terms: &[Term], scene: Scene) -> Option<String> {
        // `sold the bike` would read as a purchase without its verb, and `cleared the drive` is no payment.
        let (start, mut end) = (self.clause.verb(), self.clause.verb());
        let is_needed = start.at_word(&["sold", "won", "tipped"])
            || (start.at_stem(&["clear"]) && !self.account.sense.is_personal());
        let verb = (!is_needed && end.skip(Class::Deed)).then(|| span_of(end.since(start)));
        let is_verb = |term: &Term| verb.is_some_and(|verb| verb.overlaps(term.span));
        let is_party = |term: &Term| self.account.people.iter().any(|person| person.span.overlaps(term.span));
        let is_telling = |at: Cursor<Term>| {
            let is_needed = (at.at_word(&["do"]) && at.after_word(&["to"]))
                || (at.at_word(&["me"]) && at.after_word(&["for"]) && at.ahead(1).at_word(&["and"]));
            // `the shop gave me a refund`
            let is_stranded = at.at_word(&["a", "an"]) && at.after_word(&["me"]);
            let tells =
                at.at_any(TELLING) || at.at_word(&["me", "back", "got", "total", "altogether", "cost"]);
            at.next_is(is_verb) || is_stranded || (tells && !is_needed)
        };
        let is_a_card = self.clause.has_word(&["credit", "gift", "birthday"]);
        let is_loose = |at: Cursor<Term>| {
            let ends_verb = at.at_word(&["up"])
                && at.previous_is(|word| word.is_verb() && !is_verb(word) || word.spells(&["top"]));
            // A loan `at the bar` is no loan for a bar.
            let is_place = at.at_word(&["at"])
                && self.account.sense.is_personal()
                && at.ahead(1).peek().is_some()
                && !at.ahead(1).next_is(|next| next.is_when() || next.is_amount());
            let is_verb_do = at.at_word(&["do"]) && at.ahead(1).at_any(&[Class::Determiner]);
            at.next_is(|term| term.is_grammar() || (term.is_symbol() && !term.spells(&[")"])))
                && !(ends_verb || is_place || is_verb_do)
        };
        let title = self
            .without_values(terms)
            .without_at(is_telling)
            .without(&[Class::Preposition], |term| is_party(term) || self.is_figure(term))
            .without(&[Class::Preposition, Class::Determiner], |term| term.is(Class::Means) && !is_a_card)
            .trimmed_at(is_loose);
        let says_what = |term: &Term| {
            !(term.is_grammar()
                || term.is_symbol()
                || term.is(Class::NoPurpose)
                || term.is_amount()
                || term.shape == Shape::Number
                || term.when().is_some_and(|when| when.is_now()))
        };
        title.has(says_what).then(|| title.text(scene.text))?
    }

    /// `Sam owes me`, `paid Ana back`.
    fn what_happened(&self, scene: Scene) -> Option<String> {
        let is_loose = |term: &Term| term.spells(&["to", "for", "on", "of", "from", "the", "a", "as"]);
        self.without_values(self.before_detail())
            .without(&[Class::Determiner], Term::is_amount)
            .trimmed(is_loose)
            .text(scene.text)
    }

    fn is_figure(&self, term: &Term) -> bool {
        self.figure.is_some_and(|figure| figure.term.span == term.span)
    }

    fn without_values<'t>(&self, terms: &'t [Term]) -> Title<'t> {
        let is_date =
            |term: &Term| [&self.day, &self.due].into_iter().flatten().any(|dating| dating.uses_up(term));
        // The 40 of `20 of the 40` and of `30 or 40`, and not the 8 of `Pixel 8`.
        let is_other_sum = |at: Cursor<Term>| {
            at.next_is(|term| term.is_marked(Mark::Alone) && !self.is_figure(term))
                && (at.after_word(&["or"])
                    || at.after_any(&[Class::Determiner]) && at.behind(1).after_word(&["of"]))
        };
        // `the other 20`
        let describes_figure = |at: Cursor<Term>| {
            at.at_word(&["other", "remaining", "last", "first", "full", "whole", "extra"])
                && at.after_any(&[Class::Determiner])
                && at.ahead(1).next_is(|next| self.is_figure(next))
        };
        Title::new(terms)
            .without(&[Class::Cue, Class::Determiner], |term| {
                self.is_figure(term) || is_date(term) || term.spells(&["each"])
            })
            .without_at(|at| is_other_sum(at) || describes_figure(at) || describes_figure(at.ahead(1)))
    }
}
