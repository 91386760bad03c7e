//! Whether two records say the same thing. Records that could be duplicates share a key, which an
//! index can find; [`is_duplicate`] then judges the pair.

use std::collections::BTreeSet;

use crate::{Between, Body, Names, Obligation, Record};

/// Enough for "dentist" to meet "dental", and "tickets" "ticket".
const STEM_LETTERS: usize = 4;
/// A long title is known by its first few words.
const MOST_STEMS: usize = 6;
/// A debt that is typed with no day gets the day of typing, which can be after its repayment.
const REMEMBERED_WITHIN_DAYS: i64 = 60;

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
        // Without its people, since only one of two tellings may say that it was split.
        Body::Transaction(own) => {
            vec![format!("transaction {:?} {} {}", own.claim.direction, own.claim.value, record.day())]
        }
        // As an expense's, since only one of two tellings may say that it was split.
        Body::Bill(own) => {
            vec![format!("transaction {:?} {} {}", own.claim.direction, own.claim.value, record.day())]
        }
        Body::ThirdPartyDebt(own) | Body::ThirdPartyRepayment(own) => {
            let Between { from, to, value } = own.between;
            vec![format!("{:?} {value} {} {from} {to}", record.kind(), own.day)]
        }
        // These are duplicates only as their repayment or their bill is.
        Body::Obligation(Obligation { implied_by: Some(_), .. } | Obligation { share: Some(_), .. }) => {
            Vec::new()
        }
        _ => record.claim().map_or_else(Vec::new, |claim| {
            let what = claim.value.money().map(|money| money.to_string());
            let what = what.or(claim.value.thing().map(str::to_lowercase)).unwrap_or_default();
            vec![format!("debt {:?} {what} {} {}", claim.direction, record.day(), people.join(" "))]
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
    // Each settlement closed what was open then.
    if is_one_telling
        || (a.is_settlement() && b.is_settlement())
        || differ(one.time, other.time)
        || differ(one.money, other.money)
    {
        return false;
    }
    let purpose = |title: &str| -> BTreeSet<_> {
        let people = || one.people.iter().chain(&other.people);
        let is_name = |word: &String| people().any(|name| words(name).any(|part| part == *word));
        words(title).filter(|word| !is_name(word)).map(|word| stem(&word)).collect()
    };
    let everyone =
        |record: &Record| Some(BTreeSet::from_iter(record.people.clone())).filter(|all| !all.is_empty());
    match a.body {
        _ if differ(everyone(a), everyone(b)) => false,
        // Two projects may each have the same task.
        Body::Action(_) => !differ(a.thread, b.thread),
        Body::Repayment(_) | Body::ThirdPartyRepayment(_) => true,
        _ => {
            let (this, that) = (purpose(&a.title), purpose(&b.title));
            this.is_empty() || that.is_empty() || !this.is_disjoint(&that)
        }
    }
}

/// Whether `debt` may be the one that the ledger lacked when `implied` was written for a repayment.
pub fn could_be_implied(debt: &Record, implied: &Record) -> bool {
    let (Body::Obligation(real), Body::Obligation(stand_in)) = (&debt.body, &implied.body) else {
        return false;
    };
    let days_later = (debt.day() - implied.day()).num_days();
    real.implied_by.is_none()
        && debt.people == implied.people
        && real.claim.direction == stand_in.claim.direction
        && crate::debts::settles(&stand_in.claim, &real.claim)
        && (days_later <= 0 || (days_later <= REMEMBERED_WITHIN_DAYS && real.claim == stand_in.claim))
}

/// The words of `text` that say what it is about, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let all = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    all.map(str::to_lowercase).filter(|word| !FILLER.contains(&word.as_str()))
}

fn stem(word: &str) -> String {
    word.chars().take(STEM_LETTERS).collect()
}
