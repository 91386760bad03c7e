//! Finds the verb of a clause without a parser for all of English: the first word that can be a
//! finite verb where it stands is the verb, and what precedes it is the subject.

use super::{Gist, Mood, Party, tense};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{APOSTROPHE_S, Cursor};
use crate::vocabulary::{Class, Form};

/// How far after a first word its price or date is looked for.
const REACH: usize = 10;

pub fn find<'a>(mut start: Cursor<'a, Term>, body: usize) -> Gist<'a> {
    let command =
        |at: Cursor<Term>| is_command(at).then(|| Gist::new(Mood::Command, Some(at.position()), body));
    // `let Sam borrow my tent`
    let whom = start.ahead(1 + usize::from(start.at_any(&[Class::Speaker])));
    if whom.after_word(&["let"]) && whom.next_is(Term::is_person) && whom.ahead(1).at_word(&["borrow"]) {
        let subject = Party::Named(whom.ahead(1).since(whom));
        return Gist { subject, ..Gist::new(Mood::Past, Some(whom.position() + 1), body) };
    }
    // `that's 18 I owe him`
    if start.at_word(&["that"])
        && start.ahead(1).at_word(&["is", "makes", APOSTROPHE_S])
        && start.ahead(2).next_is(Term::is_amount)
        && start.rest().iter().take(REACH).any(|word| word.has_stem(&["owe", "go", "spend"]))
    {
        start = start.ahead(2);
    }
    // `lending Sam my ladder`
    if start.at_word(&["lending", "loaning", "borrowing"]) {
        return Gist::new(Mood::Present, Some(start.position()), body);
    }
    if let Some(gist) = command(start) {
        return gist;
    }
    let mut cursor = start;
    while let Some(term) = cursor.peek() {
        let subject = cursor.since(start);
        if term.spells(&[":"]) {
            // `garden: order mulch`
            if let Some(gist) = command(cursor.ahead(1)) {
                return gist;
            }
        } else if term.is(Class::Speaker) && !cursor.after_word(&["and", "&"]) {
            // What came before `I` only set the scene.
            start = cursor;
        } else if is_finite(cursor, subject) {
            return tense::read(cursor, party(subject), body);
        } else if !subject.is_empty()
            && !cursor.after_any(&[Class::Preposition])
            && (term.is_any(&[Class::Subordinator, Class::QuestionWord]) || term.spells(&["("]))
        {
            break;
        }
        cursor = cursor.ahead(1);
    }
    Gist::new(Mood::Label, None, body)
}

/// The `mow` of `if it's dry mow the lawn`.
pub fn command_after_condition(start: Cursor<Term>) -> Option<usize> {
    let is_musing = start.ahead(1).at_any(&[Class::Auxiliary])
        || start.rest().iter().any(|word| word.spells(&["would", "could", "can", "might", "will"]));
    (start.at_word(&["if", "when", "once", "after", "before", "while"]) && !is_musing).then_some(())?;
    let is_verb = |at: &Cursor<Term>| {
        let has_subject = at.previous_is(Term::is_person)
            || at.after_any(&[
                Class::Speaker,
                Class::Pronoun,
                Class::Impersonal,
                Class::Auxiliary,
                Class::Negation,
                Class::Adverb,
                Class::Determiner,
            ])
            || at.after_word(&["to", "and", "me", "us"]);
        at.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
            && !has_subject
            && (opens_object(at.ahead(1)) || at.ahead(1).at_word(&["about"]))
            && !at.at_word(&["go", "come"])
    };
    (2..REACH).map(|words| start.ahead(words)).find(is_verb).map(Cursor::position)
}

/// Whether what follows a word such as `water` shows it to be a verb.
pub fn opens_object(after: Cursor<Term>) -> bool {
    after.at_any(&[Class::Determiner, Class::Object, Class::Particle])
        || after.next_is(Term::is_person)
        || after.at_word(&["it"])
}

fn is_command(at: Cursor<Term>) -> bool {
    let Some(word) = at.peek().filter(|word| word.form == Form::Base && word.is_plain()) else {
        return false;
    };
    let next = at.ahead(1);
    if word.spells(&["do", "have", "be"]) {
        return next.next_is(|next| {
            next.form != Form::Past && !next.is_any(&[Class::Negation, Class::Adverb, Class::Auxiliary])
        });
    }
    let nearby = || at.rest().iter().take(REACH);
    let has_price = nearby().any(|term| term.is_marked(Mark::Alone));
    let is_subject = (word.is(Class::NounOrVerb) && next.at_word(&["make", "earn"]))
        || (next.next_is(|number| number.digits(8).is_some())
            && next.ahead(1).next_is(|verb| verb.is_verb_in(Form::Past) && !verb.is(Class::Adjective)))
        || (next.at_any(&[Class::Auxiliary]) && !next.at_word(&["will", "can"]))
        || next.next_is(|next| next.is(Class::Stative) && next.form == Form::WithS && !next.is(Class::Noun))
        || next.at_word(&[
            "went", "came", "felt", "got", "made", "took", "cost", "done", "hit", "cleared", "landed",
            "arrived", "bounced",
        ]);
    // `book 12.99` and `top up 20` name what was paid for.
    let mut after_name = at;
    let is_name = [Class::Category, Class::Income, Class::Refund].iter().any(|&class| after_name.skip(class))
        && !word.spells(&["pay"]);
    let takes_object =
        opens_object(after_name) || (word.is(Class::Verb) && after_name.next_is(Term::is_content));
    let is_past = word.is(Class::SameInPast)
        && has_price
        && !(0..REACH)
            .any(|words| at.ahead(words).after_word(&["at"]) && at.ahead(words).next_is(Term::is_amount))
        && !nearby().any(Term::is_when);
    // `practice room was 54` and `trade licence done` open with a noun.
    let is_told = |term: &Term| term.spells(&["was", "were", "is", "went"]);
    let opens_subject = word.is(Class::NounOrVerb)
        && nearby().skip(1).find(|term| !term.is_content() || is_told(term)).is_some_and(is_told);
    let recalls_fact = word.spells(&["remember"]) && nearby().any(is_told);
    let is_ticked = at.rest().last().is_some_and(|last| {
        let is_participle = last.is_verb_in(Form::Past) && !last.is(Class::Noun);
        last.is(Class::Done)
            || (is_participle && !word.is(Class::Verb) && at.rest().len() <= 4 && !opens_object(next))
    }) && !word.spells(&["get", "make"])
        && !nearby().any(|term| term.is(Class::Subordinator));
    // `courier 18` and `polish shop 23.80` are what was bought, and its price.
    let mut nouns = next;
    let count = (0..3).take_while(|_| nouns.skip_if(Term::is_content)).count();
    let is_price_tag = !word.is_any(&[Class::Deed, Class::Contact, Class::Moving, Class::Arranging])
        && nouns.ahead(1).peek().is_none()
        && !word
            .spells(&["cancel", "claim", "dispute", "save", "check", "submit", "request", "approve", "add"])
        && nouns
            .next_is(|price| price.is_marked(Mark::Price) || (count == 0 && price.is_marked(Mark::Alone)));
    if is_subject
        || is_price_tag
        || opens_subject
        || recalls_fact
        || is_ticked
        || is_past
        || (is_name
            && has_price
            && (!takes_object || after_name.next_is(|verb| verb.is(Class::Deed) && verb.form == Form::Past)))
    {
        return false;
    }
    let is_unknown_verb =
        !word.is_listed() && word.is_content() && next.at_word(&["the", "my", "our", "a", "an"]);
    word.is(Class::Verb)
        || is_unknown_verb
        || (word.is(Class::NounOrVerb) && (opens_object(next) || !has_price))
}

fn is_finite(at: Cursor<Term>, subject: &[Term]) -> bool {
    let Some(word) = at.peek().filter(|word| word.is_plain() && !word.is_symbol()) else { return false };
    let next = at.ahead(1);
    let head = subject.iter().rev().take(3).find(|term| !term.is(Class::Adverb) && !term.spells(&["never"]));
    let head_is = |test: fn(&Term) -> bool| head.is_some_and(test);
    let is_pronoun = head_is(|head| {
        head.is_any(&[Class::Speaker, Class::Pronoun, Class::Impersonal]) && !head.is(Class::Determiner)
    });
    let is_someone = is_pronoun || head_is(|head| head.person().is_some_and(|person| !person.is_possessive));
    let is_governed = head_is(|head| {
        (head.is_any(&[Class::Preposition, Class::Determiner])
            && !head.spells(&["this", "that", "all", "both", "each"]))
            || head.spells(&[APOSTROPHE_S])
    });
    let before_noun = next.next_is(Term::is_content);
    match word.form {
        _ if word.spells(&[APOSTROPHE_S]) => head_is(|head| head.is_grammar()) || means_is_or_has(next),
        // `Lena to post the keys`
        _ if word.spells(&["to"]) => {
            matches!(subject, [who] if who.is_person() || who.is(Class::Role))
                && next.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
        }
        _ if is_governed => false,
        _ if word.spells(&["can", "will", "do", "be", "may"]) => {
            is_pronoun
                || next.next_is(|next| {
                    next.is_verb() || next.is_any(&[Class::Auxiliary, Class::Adverb, Class::Negation])
                })
        }
        _ if word.is(Class::Auxiliary) => true,
        Form::Past if before_noun && word.is(Class::Adjective) => is_someone,
        // `saw blade 58.99`
        Form::Past if word.is(Class::Noun) && before_noun && next.ahead(1).next_is(Term::is_amount) => {
            is_someone
        }
        Form::Past if word.is(Class::Noun) => is_someone || head.is_none(),
        Form::Past => !before_noun || head.is_none() || is_someone || word.is_verb(),
        Form::WithS if word.is(Class::Stative) || word.has_stem(&["owe"]) => {
            head.is_some() || (!word.is(Class::Noun) && next.peek().is_some())
        }
        Form::WithS => {
            head.is_some()
                && word.is_verb()
                && (is_pronoun
                    || next.at_any(&[Class::Determiner, Class::Object])
                    || (is_someone && word.is(Class::Verb)))
        }
        Form::Ing => {
            let has_doer = is_someone || head_is(|head| head.is(Class::Role));
            has_doer
                && word.is_verb()
                && !before_noun
                && next.peek().is_some()
                && !word.is_any(&[Class::Category, Class::Appointment])
        }
        Form::Base => {
            let takes_object = next.next_is(Term::is_amount)
                || next.at_any(&[Class::Object, Class::Determiner, Class::OwnAccount]);
            let is_same_in_past =
                word.is(Class::SameInPast) && (head.is_none() || is_someone || takes_object);
            let is_stative = word.spells(&["owe"])
                || (is_someone && word.spells(&["need", "want"]))
                || (word.is(Class::Stative) && head.is_none() && !word.is(Class::Noun));
            (is_pronoun && word.is_content())
                || (subject.len() > 1
                    && subject[0].spells(&["my", "our"])
                    && word.is(Class::Verb)
                    && next.at_any(&[Class::Determiner, Class::Object]))
                || is_same_in_past
                || is_stative
                || (head.is_some()
                    && word.spells(&["make", "earn", "sell"])
                    && next.next_is(|sum| sum.is_marked(Mark::Price)))
                || ((is_someone || head_is(|head| head.is(Class::Role)))
                    && (is_unmarked_deed(word, next) || (word.is(Class::Verb) && next.at_word(&["me"]))))
        }
    }
}

/// `Sam give me 20`, `Sam borrow 20`; but `Sam rent 400` has no verb.
fn is_unmarked_deed(word: &Term, next: Cursor<Term>) -> bool {
    let is_to_me = next.at_word(&["me", "back"]) || next.at_phrase(&["to", "me"]);
    (word.is(Class::Deed) && is_to_me)
        || (word.spells(&["borrow", "lend", "give", "return"])
            && (next.next_is(Term::is_amount) || next.at_word(&["my"])))
}

/// `Sam's paid me` and `Sam's still here`, but not `Sam's swimming lesson`.
fn means_is_or_has(after: Cursor<Term>) -> bool {
    let is_participle = after.next_is(|verb| {
        verb.is_verb() && matches!(verb.form, Form::Past | Form::Ing) && !verb.is(Class::Category)
    });
    (is_participle && !after.ahead(1).next_is(Term::is_content))
        || after.at_any(&[Class::Adverb, Class::Negation, Class::Determiner])
        || after.at_word(&["got", "been", "had"])
}

fn party(subject: &[Term]) -> Party<'_> {
    let end = subject.iter().rposition(|term| !term.is(Class::Adverb)).map_or(0, |last| last + 1);
    let subject = &subject[..end];
    // `my mum`, `my friend Sam`
    let skipped = subject.iter().take_while(|term| term.is_any(&[Class::Determiner, Class::Role])).count();
    match &subject[skipped..] {
        [] if subject.is_empty() => Party::Me,
        [first, ..] if first.is(Class::Speaker) => Party::Me,
        [only] if only.is(Class::Pronoun) => Party::Pronoun,
        [first, second, _, ..] if first.is_person() && second.spells(&[APOSTROPHE_S]) => {
            Party::Thing(subject)
        }
        named @ [first, ..] if first.is_person() => Party::Named(named),
        _ => Party::Thing(subject),
    }
}
