//! What a correction at review teaches. A lesson changes later suggestions and nothing else.

mod words;

use qilife_domain::{Field, Item, Known, Lesson, Subject, same_name};

use crate::ledger::key_words;
use crate::mention::is_anothers;
use crate::token::{Cursor, tokenize};
use crate::vocabulary::Class;

const EVERYDAY: [Class; 6] =
    [Class::Category, Class::Bill, Class::Meal, Class::Appointment, Class::Kin, Class::Role];
const OF_ANY_AREA: [&str; 3] = ["Eating out", "Groceries", "Transport"];

/// The lessons in the owner's saving `saved` where `proposed` was drafted from `text`.
pub fn lessons(text: &str, proposed: &Item, saved: &Item) -> Vec<Lesson> {
    let filings = [
        (Subject::Category, &proposed.category, &saved.category),
        (Subject::Thread, &proposed.thread, &saved.thread),
        (Subject::Bucket, &proposed.bucket, &saved.bucket),
    ];
    let refiled = filings.into_iter().filter_map(|(about, before, after)| {
        let is_new = |after: &String| !before.as_ref().is_some_and(|before| same_name(before, after));
        let means = after.clone().filter(is_new).filter(|_| !is_everyday(&proposed.title, about))?;
        Some(Lesson { about, means, words: words::subject_matter(proposed)? })
    });
    renamed(text, proposed, saved).into_iter().chain(refiled).collect()
}

/// One name was swapped for another, or given to a word such as `landlord` that had none. Whether the
/// words already name someone is for [`Lesson::person`] to say.
fn renamed(text: &str, proposed: &Item, saved: &Item) -> Option<Lesson> {
    let lacks = |item: &Item, name: &str| !item.people.iter().any(|other| same_name(other, name));
    let mut added = saved.people.iter().filter(|name| lacks(proposed, name));
    let means = added.next().filter(|_| added.next().is_none())?;
    let words = match &proposed.people[..] {
        [] => {
            let title = tokenize(&proposed.title, &[]);
            let role = Cursor::each(&title).find(|at| at.at_any(&[Class::Role]));
            role.filter(|&at| !is_anothers(at))?.peek()?.word.clone()
        }
        [only] if lacks(saved, only) => {
            let span = proposed.evidence.get(&Field::People)?.span?;
            let (typed, tokens) = (span.of(text), tokenize(text, &[]));
            // `his mum` is someone else the next time.
            if Cursor::each(&tokens).any(|at| at.next_is(|word| word.span.overlaps(span)) && is_anothers(at))
            {
                return None;
            }
            // When `Sam` was drafted as Sam Ortiz, the owner's change was to this one record.
            let was_known = !same_name(only, typed) && has_word(only, typed);
            (!was_known).then(|| typed.to_lowercase())?
        }
        _ => return None,
    };
    // Picking one of two Alexes says nothing about the next time.
    let teaches = !words.is_empty() && !has_word(means, &words);
    teaches.then(|| Lesson { about: Subject::Person, words, means: means.clone() })
}

/// Whatever their accents, as a capture is read.
fn has_word(name: &str, word: &str) -> bool {
    let plain = |text: &str| tokenize(text, &[]).into_iter().map(|token| token.word).collect::<Vec<_>>();
    name.split_whitespace().any(|part| plain(part) == plain(word))
}

/// Whether suggestions follow a lesson. Version 0.1.0 made some that would not be made now.
pub fn is_in_use(lesson: &Lesson, known: &Known) -> bool {
    let is_among = |names: &[String]| names.iter().any(|name| same_name(name, &lesson.means));
    let is_telling = || lesson.words.chars().count() > 1 && !is_everyday(&lesson.words, lesson.about);
    match lesson.about {
        Subject::Person => {
            // A capture's `zoe` is Zoë, whatever it was once corrected to.
            let is_first_name = |name: &str| name.split(' ').take(1).any(|own| has_word(own, &lesson.words));
            lesson.person(&known.people).is_some()
                && !known.people.iter().any(|person| is_first_name(&person.name))
        }
        Subject::Thread => is_among(&known.threads) && is_telling(),
        Subject::Bucket => is_among(&known.buckets) && is_telling(),
        Subject::Category => is_telling(),
        Subject::Payee | Subject::Transfer => true,
    }
}

/// Whether `text`, which has all of a lesson's key words, is about what the lesson is.
pub(crate) fn fits(lesson: &Lesson, text: &str) -> bool {
    // The letters of `H&M` are no name apart.
    if lesson.words.contains('&') {
        let squeezed = |text: &str| text.to_lowercase().replace(' ', "");
        return squeezed(text).contains(&squeezed(&lesson.words));
    }
    // A `taxi to Starbucks` is a taxi.
    let (tokens, words) = (tokenize(text, &[]), key_words(&lesson.words));
    let before = tokens.iter().position(|token| token.spells(&["to"])).map_or(&[][..], |to| &tokens[..to]);
    let is_destination = before.iter().any(|token| token.is(Class::Category))
        && !before.iter().any(|token| words.iter().any(|word| word == token.stem()));
    !(lesson.about == Subject::Category && is_destination)
}

/// One lunch in a thread says nothing of the next lunch. Nothing that comes up all the time belongs to one
/// matter, and meals and rides belong to no one area of life.
fn is_everyday(text: &str, about: Subject) -> bool {
    let tokens = tokenize(text, &[]);
    let category = |mut at: Cursor| at.entry(Class::Category).map(|entry| entry.value);
    Cursor::each(&tokens).any(|at| match about {
        Subject::Thread => EVERYDAY.into_iter().any(|class| at.at_class(class)),
        Subject::Bucket => category(at).is_some_and(|name| OF_ANY_AREA.contains(&name)),
        Subject::Person | Subject::Category | Subject::Payee | Subject::Transfer => false,
    })
}
