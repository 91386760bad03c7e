//! Where an item is filed: its thread, bucket, category and priority. None is ever asked about.

use std::collections::HashSet;

use qilife_domain::{Direction, Field, Item, ItemKind, Lesson, Nature, Priority, Span, Subject, same_name};

use super::evidence::{CLEAR, Explain, LIKELY, STATED, quote};
use super::{Drafted, Scene, category};
use crate::clause::{Clause, span_of};
use crate::ledger::key_words;
use crate::mention::{Tag, Term};
use crate::token::Cursor;
use crate::vocabulary::{Class, Lexeme};

/// A name to file under, with the words that suggest it and why.
struct Suggestion {
    name: String,
    span: Span,
    reason: String,
}

/// The first `#name` in these clauses.
pub fn tag<'a>(clauses: impl IntoIterator<Item = &'a Clause<'a>>) -> Option<&'a Term> {
    let mut terms = clauses.into_iter().flat_map(|clause| clause.terms);
    terms.find(|term| matches!(term.tag(), Some(Tag::Thread(_))))
}

/// `matter` is the words that say what the money was for, which give the category before any others.
pub fn file(item: &mut Item, terms: &[Term], matter: &[Term], tag: Option<&Term>, scene: Scene) {
    let (ledger, span) = (scene.context.ledger, span_of(terms));
    let has_nothing_to_match = ledger.lessons.is_empty() && ledger.threads.is_empty();
    let words = if has_nothing_to_match { Vec::new() } else { key_words(span.of(scene.text)) };
    let learned = |about| learned(about, &words, span, scene);

    let still_exists = |found: &Suggestion| ledger.threads.records().any(|name| same_name(name, &found.name));
    let (tagged_thread, tagged_bucket) = tag.map(|tag| tagged(tag, scene)).unwrap_or_default();
    let thread = tagged_thread
        .or_else(|| learned(Subject::Thread).filter(still_exists))
        .or_else(|| named_thread(&words, span, scene));
    item.thread = suggest(item, Field::Thread, thread);

    let in_ledger =
        |found: Suggestion| Some(Suggestion { name: ledger.bucket(&found.name)?.to_owned(), ..found });
    let buckets =
        [tagged_bucket, learned(Subject::Bucket), named_bucket(terms, scene), by_kind(item.kind, span)];
    item.bucket = suggest(item, Field::Bucket, buckets.into_iter().flatten().find_map(in_ledger));

    let has_category = match item.kind {
        ItemKind::Transaction => item.nature != Some(Nature::Transfer),
        ItemKind::Action => item.money.is_some(),
        _ => item.nature == Some(Nature::Share),
    };
    if has_category {
        categorise(item, matter, scene);
        if item.category.is_none() && matter.len() != terms.len() {
            categorise(item, terms, scene);
        }
    }
    if item.kind == ItemKind::Action
        && let Some((priority, span)) = priority(terms)
    {
        item.priority = Some(priority);
        item.explain(Field::Priority, span, CLEAR, format!("{} sets the priority.", quote(span, scene.text)));
    }
}

pub fn categorise(item: &mut Item, terms: &[Term], scene: Scene) {
    let span = span_of(terms);
    let words =
        if scene.context.ledger.lessons.is_empty() { Vec::new() } else { key_words(span.of(scene.text)) };
    let comes_in = item.direction == Some(Direction::In) && item.nature.is_none();
    let category = learned(Subject::Category, &words, span, scene).or_else(|| {
        if comes_in {
            as_income(terms)
        } else {
            category::of_purchase(terms).map(|found| usual(found, scene))
        }
    });
    item.category = suggest(item, Field::Category, category);
}

/// A sale is income whatever was sold. Money from a person may as well be a gift or a share of a bill.
fn as_income(terms: &[Term]) -> Option<Suggestion> {
    let is_income = Cursor::each(terms).any(|at| at.at_class(Class::Income))
        || !terms.iter().any(|term| term.is_person() || term.is(Class::Pronoun));
    is_income.then(|| Suggestion {
        name: category::INCOME.to_owned(),
        span: span_of(terms),
        reason: "It is money that came in.".to_owned(),
    })
}

fn learned(about: Subject, words: &[String], span: Span, scene: Scene) -> Option<Suggestion> {
    let lessons = scene
        .context
        .ledger
        .lessons
        .matching(words)
        .filter(|found| found.is_whole() && found.record.about == about)
        .filter(|found| crate::lessons::fits(found.record, span.of(scene.text)));
    let Lesson { words, means, .. } = lessons.max_by_key(|found| found.shared)?.record;
    Some(Suggestion {
        name: means.clone(),
        span,
        reason: format!("You filed “{words}” under {means} before."),
    })
}

fn suggest(item: &mut Item, field: Field, suggestion: Option<Suggestion>) -> Option<String> {
    let Suggestion { name, span, reason } = suggestion?;
    item.explain(field, span, LIKELY, reason);
    Some(name)
}

/// The thread that a tag names or, where only a bucket has that name, the bucket.
fn tagged(tag: &Term, scene: Scene) -> (Option<Suggestion>, Option<Suggestion>) {
    let Some(Tag::Thread(typed)) = tag.tag() else { return (None, None) };
    // A tag has no spaces, so `#goatrip` and `#goa` both find “Goa trip”.
    let squeezed =
        |name: &str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let (threads, wanted) = (&scene.context.ledger.threads, squeezed(typed));
    let mut starting =
        threads.records().filter(|name| name.split(' ').next().is_some_and(|first| same_name(first, typed)));
    let known = threads
        .records()
        .find(|name| squeezed(name) == wanted)
        .or_else(|| starting.next().filter(|_| starting.next().is_none()));
    let naming = |place: &str, name: &str| {
        let reason = format!("{} names the {place}.", quote(tag.span, scene.text));
        Some(Suggestion { name: name.to_owned(), span: tag.span, reason })
    };
    match (known, scene.context.ledger.bucket(typed)) {
        (None, Some(bucket)) => (None, naming("bucket", bucket)),
        _ => (naming("thread", known.unwrap_or(typed)), None),
    }
}

/// A thread whose name the clause has for the most part, or by its one rare word.
fn named_thread(words: &[String], span: Span, scene: Scene) -> Option<Suggestion> {
    let is_rare = |word: &String| words.contains(word) && !Lexeme::of(word).is_listed();
    let threads = scene.context.ledger.threads.matching(words);
    let named =
        threads.filter(|found| found.shared * 2 > found.words.len() || found.words.iter().any(is_rare));
    let name = named.max_by_key(|found| found.shared)?.record;
    Some(Suggestion { name: name.clone(), span, reason: format!("It has words from your thread {name}.") })
}

/// The longest phrase that suggests a bucket, and the first of those.
fn named_bucket(terms: &[Term], scene: Scene) -> Option<Suggestion> {
    let found = Cursor::each(terms).rev().filter_map(|start| {
        let mut end = start;
        Some((end.entry(Class::Bucket)?.value, end.since(start)))
    });
    found.max_by_key(|(_, phrase)| phrase.len()).map(|found| usual(found, scene))
}

fn usual((name, phrase): (&str, &[Term]), scene: Scene) -> Suggestion {
    let span = span_of(phrase);
    Suggestion {
        name: name.to_owned(),
        span,
        reason: format!("{} usually goes under {name}.", quote(span, scene.text)),
    }
}

fn by_kind(kind: ItemKind, span: Span) -> Option<Suggestion> {
    let (name, reason) = match kind {
        ItemKind::Transaction => ("Finance", "Money spent or received goes under Finance."),
        ItemKind::Obligation | ItemKind::Repayment => ("People", "Debts go under People."),
        _ => return None,
    };
    Some(Suggestion { name: name.to_owned(), span, reason: reason.to_owned() })
}

fn priority(terms: &[Term]) -> Option<(Priority, Span)> {
    terms.iter().find_map(|term| match term.tag() {
        Some(&Tag::Priority(priority)) => Some((priority, term.span)),
        _ => term.spells(&["urgent", "urgently", "asap"]).then_some((Priority::High, term.span)),
    })
}

/// One `thread` item for each tag that the ledger does not know.
pub fn new_threads(drafts: &[Drafted], scene: Scene) -> Vec<Item> {
    let mut seen = HashSet::new();
    let is_known = |name: &str| scene.context.ledger.threads.records().any(|known| same_name(known, name));
    let propose = |(name, span): (&String, Span)| {
        let mut item = Item { span: Some(span), ..Item::new(ItemKind::Thread, name) };
        item.explain(Field::Kind, span, STATED, format!("There is no thread called {name} yet."));
        item.explain(Field::Title, span, STATED, format!("{} names the thread.", quote(span, scene.text)));
        item
    };
    let filed = drafts
        .iter()
        .filter_map(|Drafted { item, .. }| item.thread.as_ref().zip(item.evidence.get(&Field::Thread)?.span));
    filed.filter(|(name, _)| seen.insert(name.to_lowercase()) && !is_known(name)).map(propose).collect()
}
