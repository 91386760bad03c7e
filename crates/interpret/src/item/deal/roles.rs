//! Who and what a clause of dealing is about.

use qilife_domain::Span;

use crate::clause::{Clause, Party, span_of};
use crate::item::Scene;
use crate::mention::{Person, Term};
use crate::token::{APOSTROPHE_S, Cursor, Gap, Shape};
use crate::vocabulary::{Class, Form};

const LONGEST_NOUN: usize = 6;
const LONGEST_NAME: usize = 3;

/// The people that the subject names or refers to.
pub fn subjects(clause: &Clause) -> Vec<Person> {
    match clause.gist.subject {
        Party::Named(terms) => people_in(terms),
        Party::Pronoun => people_in(clause.antecedent),
        Party::Me | Party::Thing(_) => Vec::new(),
    }
}

/// The subject as the other side of a debt, even when it is no name: `the builder owes me`.
pub fn subjects_or_noun(clause: &Clause, scene: Scene) -> Vec<Person> {
    match clause.gist.subject {
        Party::Thing(terms) => as_person(noun(Cursor::new(terms)), scene).into_iter().collect(),
        _ => subjects(clause),
    }
}

/// The people who are given to or taken from: those right after the verb, or after `to` or `from`.
pub fn objects(clause: &Clause) -> Vec<Person> {
    let named = object_places(clause).find_map(|at| {
        let is_pronoun = at.at_word(&["him", "them"])
            || (at.at_word(&["her"])
                && (at.after_word(&["it", "to"]) || !at.ahead(1).next_is(Term::is_content)));
        let is_name = at.peek()?.person().is_some_and(|person| !person.is_possessive);
        is_name.then(|| listed(at)).or_else(|| is_pronoun.then(|| people_in(clause.antecedent)))
    });
    named.unwrap_or_default()
}

/// [`objects`], or else the owner of the thing, or else the noun that stands where a person would.
pub fn objects_or_noun(clause: &Clause, scene: Scene) -> Vec<Person> {
    let party = |mut at: Cursor<Term>| {
        let is_marked = at.after_word(&["to", "from", "off", "with"]);
        while at.skip(Class::Determiner) {}
        let words = noun(at);
        let role = words.iter().position(|word| word.is(Class::Role));
        let is_given_to = at.ahead(words.len()).next_is(|next| next.is_amount() || next.spells(&["back"]));
        as_person(role.map_or(words, |role| &words[..=role]), scene)
            .filter(|_| is_marked || role.is_some() || is_given_to)
    };
    let named = objects(clause);
    if named.is_empty() {
        owner(clause).or_else(|| object_places(clause).find_map(party)).into_iter().collect()
    } else {
        named
    }
}

/// The `Ana` of `Ana's ladder`.
pub fn owner(clause: &Clause) -> Option<Person> {
    if clause.verb().ahead(1).at_word(&["his", "her", "their"]) && clause.gist.is_mine() {
        return clause.antecedent?.person().cloned();
    }
    clause
        .verb()
        .rest()
        .iter()
        .take(LONGEST_NOUN)
        .filter_map(Term::person)
        .find(|person| person.is_possessive)
        .cloned()
}

/// The people in `Ana, Raj and me`.
pub fn listed(start: Cursor<Term>) -> Vec<Person> {
    people_in(
        start
            .rest()
            .iter()
            .take_while(|term| term.is_person() || term.spells(&["and", ",", "&", "+", "me", "myself", "i"])),
    )
}

pub fn people_in<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Vec<Person> {
    terms.into_iter().filter_map(Term::person).take(super::split::MOST_WAYS).cloned().collect()
}

fn object_places<'a>(clause: &Clause<'a>) -> impl Iterator<Item = Cursor<'a, Term>> {
    let mut after_verb = clause.verb().ahead(1);
    after_verb.word(&["it"]);
    after_verb.skip(Class::Particle);
    let is_settling = clause.has(|term| term.has_stem(&["settle", "square"]));
    let marked = clause.cursors().filter(move |at| {
        at.after_word(&["to", "from", "off", "by"]) || (is_settling && at.after_word(&["with"]))
    });
    // `my mum`, `my friend Sam`
    let past_my = |at: Cursor<'a, Term>| {
        let name = at.ahead(1 + usize::from(at.ahead(1).at_any(&[Class::Role])));
        if at.at_word(&["my", "our"]) && name.next_is(Term::is_person) { name } else { at }
    };
    [after_verb].into_iter().chain(marked).map(past_my)
}

/// Whether it went to the owner, rather than being for them or from them.
pub fn goes_to_me(clause: &Clause) -> bool {
    clause
        .cursors()
        .any(|at| at.at_word(&["me", "us"]) && !at.after_word(&["for", "with", "and", "by", "of", "between"]))
}

/// Whether it was done to the owner or to something of theirs.
pub fn involves_me(clause: &Clause) -> bool {
    clause.verb().rest().iter().any(|term| term.spells(&["me", "us", "my", "our", "mine"]))
}

/// Whether it says what the money was for.
pub fn has_purpose(clause: &Clause) -> bool {
    clause.cursors().any(|at| {
        at.after_word(&["for", "on", "toward", "towards"])
            && (at.next_is(|next| next.is_when() || next.is_person())
                || noun(at).iter().any(|word| !word.is(Class::Means) && !word.spells(&["account", "time"])))
    })
}

/// Whether something came or went back, or a debt is spoken of.
pub fn is_return(clause: &Clause) -> bool {
    let goes_back = |at: Cursor<Term>| {
        at.at_word(&["back"])
            && !at.after_any(&[Class::Determiner])
            && !at.ahead(1).at_word(&["of", "home"])
            && !at.after_word(&["way", "taxi", "train", "bus", "flight", "cab", "uber"])
    };
    clause.cursors().any(goes_back) || clause.mentions(Class::Debt)
}

/// The thing lent or returned.
pub fn thing<'a>(clause: &Clause<'a>) -> Option<&'a [Term]> {
    let mut at = match clause.gist.subject {
        Party::Thing(subject)
            if !involves_me(clause)
                && !subject.iter().any(|word| word.is(Class::Role))
                && clause.has(Term::is_person) =>
        {
            Cursor::new(subject)
        }
        _ if clause.verb().ahead(1).at_word(&["it"]) => return None,
        _ => clause.verb().ahead(1),
    };
    let is_passed = |term: &Term| {
        term.is_person()
            || term.is_any(&[
                Class::Object,
                Class::Particle,
                Class::Loan,
                Class::Adverb,
                Class::Role,
                Class::Determiner,
            ])
            || term.spells(&[APOSTROPHE_S, "of"])
    };
    at.attempt(|at| {
        at.expect(&["to", "from", "off"]).filter(|()| at.at_word(&["me"]) || at.next_is(Term::is_person))
    });
    while at.skip_if(is_passed) || (at.previous_is(Term::is_person) && at.phrase(&["next", "door"])) {}
    let is_money = |word: &Term| {
        word.is_any(&[
            Class::MoneyNoun,
            Class::Debt,
            Class::Half,
            Class::Means,
            Class::Level,
            Class::Deadline,
        ]) || word.spells(&["rest", "everything", "full"])
    };
    Some(noun(at)).filter(|words| words.last().is_some_and(|head| !is_money(head)))
}

/// The noun phrase at the cursor, without its determiner.
pub fn noun(mut at: Cursor<'_, Term>) -> &[Term] {
    while at.skip(Class::Determiner) {}
    let start = at;
    for words in 0..LONGEST_NOUN {
        let before_noun = at.ahead(1).next_is(Term::is_content);
        let is_link =
            if words == 0 { at.next_is(|term| term.digits(3).is_some()) } else { at.at_word(&["of"]) };
        if !at.skip_if(|term| {
            (term.is_content()
                && (words == 0 || term.form != Form::Past || term.gap == Gap::Hyphen || term.is(Class::Noun)))
                || (term.is_plain() && term.shape == Shape::Number)
                || (is_link && before_noun)
                || (words > 0 && term.gap == Gap::Hyphen && term.is_person())
        }) {
            break;
        }
    }
    at.since(start)
}

pub fn as_person(noun: &[Term], scene: Scene) -> Option<Person> {
    let can_name = |word: &Term| {
        word.is_content() && !word.is_any(&[Class::Debt, Class::Loan]) && !word.spells(&["money", "rest"])
    };
    let is_name = (1..=LONGEST_NAME).contains(&noun.len()) && noun.iter().all(can_name);
    let typed = span_of(noun).of(scene.text).trim_end_matches("'s").trim_end_matches("’s");
    let span = Span::new(span_of(noun).start, span_of(noun).start + typed.len());
    is_name.then(|| Person::stranger(span, scene.text, scene.context.ledger))
}
