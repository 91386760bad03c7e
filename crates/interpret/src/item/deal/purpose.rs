//! The title of a deal: what it was for or, where no words say, what happened.

use super::Deal;
use crate::clause::span_of;
use crate::item::Scene;
use crate::item::title::Title;
use crate::mention::Term;
use crate::vocabulary::Class;

impl Deal<'_> {
    pub(super) fn title(&self, scene: Scene) -> String {
        let occasion = self.occasion.filter(|_| !self.account.sense.is_personal());
        (self.thing.map(|thing| span_of(thing).of(scene.text).to_owned()))
            .or_else(|| self.purpose(scene))
            .or_else(|| self.what_was_split(scene))
            .or_else(|| self.without_values(occasion?.body()).text(scene.text))
            .or_else(|| self.without_values(self.clause.body()).text(scene.text))
            .unwrap_or_else(|| self.clause.span().of(scene.text).to_owned())
    }

    /// The taxi of `Ana and I split a taxi, she paid`.
    fn what_was_split(&self, scene: Scene) -> Option<String> {
        let occasion = self.occasion.filter(|before| before.verb().at_class(Class::Split))?;
        let object = self.without_values(occasion.terms.get(occasion.verb().position() + 1..)?);
        object
            .without(&[Class::Preposition], Term::is_person)
            .trimmed(|term| term.is_grammar())
            .text(scene.text)
    }

    fn purpose(&self, scene: Scene) -> Option<String> {
        // `sold the bike` would read as a purchase without its verb.
        let (start, mut end) = (self.clause.verb(), self.clause.verb());
        let verb =
            (!start.at_word(&["sold", "won"]) && end.skip(Class::Deed)).then(|| span_of(end.since(start)));
        let is_party = |term: &Term| self.account.people.iter().any(|person| person.span.overlaps(term.span));
        let is_telling = |term: &Term| {
            let classes = [
                Class::Speaker,
                Class::Pronoun,
                Class::Auxiliary,
                Class::Adverb,
                Class::Filler,
                Class::Debt,
                Class::Deadline,
            ];
            verb.is_some_and(|verb| verb.overlaps(term.span))
                || is_party(term)
                || term.is_any(&classes)
                || term.spells(&["me", "back", "got", "total", "altogether"])
        };
        let is_a_card = self.clause.has_word(&["credit", "gift", "birthday"]);
        let title = self
            .without_values(self.clause.body())
            .without(&[], is_telling)
            .without(&[Class::Preposition], |term| {
                is_party(term) || self.figure.is_some_and(|figure| figure.term.span == term.span)
            });
        let title = title
            .without(&[Class::Preposition, Class::Determiner], |term| term.is(Class::Means) && !is_a_card);
        title.trimmed(|term| term.is_grammar() || (term.is_symbol() && !term.spells(&[")"]))).text(scene.text)
    }

    fn without_values<'t>(&self, terms: &'t [Term]) -> Title<'t> {
        let is_figure = |term: &Term| self.figure.is_some_and(|figure| figure.term.span == term.span);
        let is_date =
            |term: &Term| [&self.day, &self.due].into_iter().flatten().any(|dating| dating.uses_up(term));
        Title::new(terms).without(&[Class::Cue, Class::Determiner], |term| {
            is_figure(term) || is_date(term) || term.spells(&["each"])
        })
    }
}
