//! Whether two records say the same thing. Records that could be duplicates share a key, which an
//! index can find; [`is_duplicate`] then judges the pair.

use std::collections::BTreeSet;

use crate::{Body, Names, Obligation, Record};

/// Enough for "dentist" to meet "dental", and "tickets" "ticket".
const STEM_LETTERS: usize = 4;
/// A long title is known by its first few words.
const MOST_STEMS: usize = 6;
/// Words that two tellings of one thing differ in.
const FILLER: &[&str] = &[
    "a",
    "an",
    "and",
    "appointment",
    "appt",
    "at",
    "back",
    "borrowed",
    "bought",
    "for",
    "from",
    "get",
    "go",
    "got",
    "i",
    "in",
    "lent",
    "me",
    "my",
    "of",
    "on",
    "our",
    "owe",
    "owed",
    "owes",
    "paid",
    "s",
    "see",
    "some",
    "spent",
    "the",
    "to",
    "up",
    "with",
];

/// Verbs that two different errands at one time can share.
const ERRANDS: &[&str] =
    &["book", "buy", "call", "check", "email", "meet", "pay", "pick", "ring", "send", "take", "text"];

pub fn keys(record: &Record) -> Vec<String> {
    let mut people: Vec<_> = record.people.iter().map(ToString::to_string).collect();
    people.sort_unstable();
    let of_money = |claim: String| vec![format!("{claim} {} {}", record.day(), people.join(" "))];
    match &record.body {
        Body::Action(action) if !action.done => {
            let day = action.due.map(|due| due.date.to_string()).unwrap_or_default();
            let whole: Vec<_> = words(&record.title).collect::<BTreeSet<_>>().into_iter().collect();
            // Two things at the very same time need only one word in common.
            let timed = action.due.and_then(|due| due.time).into_iter().flat_map(|time| {
                words(&record.title)
                    .filter(|word| !ERRANDS.contains(&word.as_str()))
                    .take(MOST_STEMS)
                    .map(move |word| format!("{time} {}", stem(&word)))
            });
            let titles = Some(whole.join(" ")).filter(|title| !title.is_empty()).into_iter().chain(timed);
            // Devices that finish one repeat on different days can each bring a different next day.
            let series = record.series().map(|series| format!("series {}", series.first));
            titles.map(|title| format!("action {day} {title}")).chain(series).collect()
        }
        // Only two devices can give two of these one name.
        _ if record.kind().is_named() => {
            vec![format!("{:?} {}", record.kind(), record.title.trim().to_lowercase())]
        }
        Body::Transaction(own) => {
            of_money(format!("transaction {:?} {}", own.claim.direction, own.claim.value))
        }
        // These are duplicates only as their repayment or their bill is.
        Body::Obligation(Obligation { implied_by: Some(_), .. } | Obligation { share: Some(_), .. }) => {
            Vec::new()
        }
        _ => record.claim().map_or_else(Vec::new, |claim| {
            let what = claim.value.money().map(|money| money.to_string());
            let what = what.or(claim.value.thing().map(str::to_lowercase)).unwrap_or_default();
            of_money(format!("debt {:?} {what}", claim.direction))
        }),
    }
}

/// For two records that share a key. `names` has their people.
pub fn is_duplicate(a: &Record, b: &Record, names: &Names) -> bool {
    fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
        a.zip(b).is_some_and(|(a, b)| a != b)
    }
    let series = |record: &Record| record.series().map(|series| series.first);
    if a.kind().is_named() || (series(a).is_some() && series(a) == series(b)) {
        return true;
    }
    let (one, other) = (a.to_item(names), b.to_item(names));
    let capture = |record: &Record| record.origin.map(|origin| origin.capture);
    let is_one_telling = capture(a).is_some() && capture(a) == capture(b);
    if is_one_telling || differ(one.time, other.time) || differ(one.money, other.money) {
        return false;
    }
    let purpose = |title: &str| -> BTreeSet<_> {
        let is_name = |word: &String| one.people.iter().any(|name| words(name).any(|part| part == *word));
        words(title).filter(|word| !is_name(word)).map(|word| stem(&word)).collect()
    };
    match a.body {
        Body::Action(_) => a.people.is_empty() || b.people.is_empty() || a.people == b.people,
        Body::Repayment(_) => true,
        _ => {
            let (this, that) = (purpose(&a.title), purpose(&b.title));
            this.is_empty() || that.is_empty() || !this.is_disjoint(&that)
        }
    }
}

/// The words of `text` that say what it is about, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let all = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    all.map(str::to_lowercase).filter(|word| !FILLER.contains(&word.as_str()))
}

fn stem(word: &str) -> String {
    word.chars().take(STEM_LETTERS).collect()
}
