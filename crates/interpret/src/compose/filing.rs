//! Where an item is filed: its thread, bucket, category, labels and priority. None is ever asked about.

use std::collections::HashSet;
use std::ops::Range;

use qilife_domain::{Direction, Field, Item, ItemKind, Lesson, Nature, Priority, Span, Subject, same_name};

use super::evidence::{CLEAR, Explain, LIKELY, STATED, quote};
use super::{Drafted, Part, Scene, category};
use crate::Context;
use crate::ledger::key_words;
use crate::mention::Tag;
use crate::tagger::Role;
use crate::token::{Cursor, Token, span_of, tokenize};
use crate::vocabulary::{Class, Lexeme};

/// A name to file under, with the words that suggest it and why.
struct Suggestion {
    name: String,
    span: Span,
    reason: String,
}

pub fn file(item: &mut Item, part: &Part) {
    let scene = part.scene;
    let mut matter: Vec<_> = part.all(Role::For).map(|value| value.tokens.clone()).collect();
    // The rest of a pasted message is about the bank, and not about what was bought.
    let words = matter.first().filter(|_| part.kind.is_pasted()).unwrap_or(&part.reach).clone();
    file_words(item, &words, part.tags().collect(), scene);

    let has_category = match item.kind {
        ItemKind::Transaction => item.nature != Some(Nature::Transfer),
        ItemKind::Action => item.money.is_some() || scene.cursor(part.tokens.start).at_word(&["pay"]),
        kind => kind == ItemKind::Bill || item.nature == Some(Nature::Share),
    };
    if has_category {
        matter.push(words);
        let comes_in = item.direction == Some(Direction::In) && item.nature.is_none();
        let taught = matter
            .iter()
            .find_map(|words| taught_category(scene.words(words), !comes_in, scene.text, scene.context));
        let category = taught.or_else(|| match comes_in {
            true => as_income(part),
            false => matter
                .iter()
                .find_map(|words| category::of_purchase(scene.words(words)))
                .map(|found| usual(found, scene.text)),
        });
        item.category = suggest(item, Field::Category, category);
    }
}

pub fn file_in_thread(item: &mut Item, part: &Part) {
    file_words(item, &part.reach, part.tags().collect(), part.scene);
    item.bucket = None;
    item.evidence.remove(&Field::Bucket);
}

/// Sets the thread, the bucket, the labels and the priority.
pub fn file_words(item: &mut Item, tokens: &Range<usize>, tags: Vec<(Tag, Span)>, scene: Scene) {
    let (ledger, span, is_action) = (scene.context.ledger, scene.span(tokens), item.kind == ItemKind::Action);
    let has_nothing_to_match = ledger.lessons.is_empty() && ledger.threads.is_empty();
    let words = if has_nothing_to_match { Vec::new() } else { key_words(span.of(scene.text)) };
    let learned = |about| learned(about, &words, span, scene.text, scene.context);

    let still_exists = |found: &Suggestion| ledger.threads.records().any(|name| same_name(name, &found.name));
    let mut named = tags.iter().filter_map(|&(tag, span)| {
        if let Tag::Thread(name) = tag { Some(tagged(name, span, scene)) } else { None }
    });
    let (tagged_thread, tagged_bucket) = named.next().unwrap_or_default();
    let thread = tagged_thread
        .or_else(|| learned(Subject::Thread).filter(still_exists))
        .or_else(|| named_thread(&words, span, scene));
    item.thread = suggest(item, Field::Thread, thread);

    let in_ledger =
        |found: Suggestion| Some(Suggestion { name: ledger.bucket(&found.name)?.to_owned(), ..found });
    let buckets = [
        tagged_bucket,
        learned(Subject::Bucket),
        named_bucket(scene.words(tokens), scene),
        by_kind(item.kind, span),
    ];
    item.bucket = suggest(item, Field::Bucket, buckets.into_iter().flatten().find_map(in_ledger));

    for &(tag, span) in tags.iter().filter(|_| is_action) {
        if let Tag::Label(at) = tag
            && !item.labels.contains(&ledger.labels[at])
        {
            item.labels.push(ledger.labels[at].clone());
            item.explain(Field::Labels, span, CLEAR, "You have a label of this name.");
        }
    }

    let set =
        tags.iter().find_map(
            |&(tag, span)| if let Tag::Priority(priority) = tag { Some((priority, span)) } else { None },
        );
    let opening = scene.words(&(tokens.start.saturating_sub(2)..tokens.end));
    let urgent = || {
        opening
            .iter()
            .find(|word| word.spells(&["urgent", "urgently", "asap"]))
            .map(|word| (Priority::High, word.span))
    };
    if let Some((priority, span)) = set.or_else(urgent).filter(|_| is_action) {
        item.priority = Some(priority);
        item.explain(Field::Priority, span, CLEAR, format!("{} sets the priority.", quote(span, scene.text)));
    }
}

/// What an expense with these words would be filed under. It does not run the tagger.
pub fn category_of_purchase(text: &str, context: &Context) -> Option<String> {
    let words = tokenize(text, &[]);
    let usual = || category::of_purchase(&words).map(|(name, _)| name.to_owned());
    taught_category(&words, true, text, context).map(|found| found.name).or_else(usual)
}

/// From a lesson or, for spending, from a budget whose name is among the words.
fn taught_category(words: &[Token], is_spent: bool, text: &str, context: &Context) -> Option<Suggestion> {
    let (span, ledger) = (span_of(words), context.ledger);
    let words = if ledger.lessons.is_empty() && ledger.budgeted.is_empty() {
        Vec::new()
    } else {
        key_words(span.of(text))
    };
    learned(Subject::Category, &words, span, text, context).or_else(|| {
        let name = ledger
            .budgeted
            .matching(&words)
            .filter(|found| is_spent && found.is_whole())
            .max_by_key(|found| found.shared)?
            .record;
        Some(Suggestion { name: name.clone(), span, reason: format!("You have a budget for {name}.") })
    })
}

/// A sale is income whatever was sold. Money from a person may as well be a gift or a share of a bill.
fn as_income(part: &Part) -> Option<Suggestion> {
    let is_income = Cursor::each(part.words()).any(|at| at.at_class(Class::Income))
        || !(part.first(Role::Who).is_some() || part.words().iter().any(|word| word.is(Class::Pronoun)));
    is_income.then(|| Suggestion {
        name: category::INCOME.to_owned(),
        span: part.span(),
        reason: "It is money that came in.".to_owned(),
    })
}

fn learned(
    about: Subject,
    words: &[String],
    span: Span,
    text: &str,
    context: &Context,
) -> Option<Suggestion> {
    let lessons = context
        .ledger
        .lessons
        .matching(words)
        .filter(|found| found.is_whole() && found.record.about == about)
        .filter(|found| crate::lessons::fits(found.record, span.of(text)));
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
fn tagged(name: Span, span: Span, scene: Scene) -> (Option<Suggestion>, Option<Suggestion>) {
    let typed = &name.of(scene.text).replace('_', " ");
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
        let reason = format!("{} names the {place}.", quote(span, scene.text));
        Some(Suggestion { name: name.to_owned(), span, reason })
    };
    match (known, scene.context.ledger.bucket(typed)) {
        (None, Some(bucket)) => (None, naming("bucket", bucket)),
        _ => (naming("thread", known.unwrap_or(typed)), None),
    }
}

/// A thread whose name the words have for the most part, or by its one rare word.
fn named_thread(words: &[String], span: Span, scene: Scene) -> Option<Suggestion> {
    let is_rare = |word: &String| words.contains(word) && !Lexeme::of(word).is_listed();
    let threads = scene.context.ledger.threads.matching(words);
    let named =
        threads.filter(|found| found.shared * 2 > found.words.len() || found.words.iter().any(is_rare));
    let name = named.max_by_key(|found| found.shared)?.record;
    Some(Suggestion { name: name.clone(), span, reason: format!("It has words from your thread {name}.") })
}

/// The longest phrase that suggests a bucket, and the first of those.
fn named_bucket(words: &[Token], scene: Scene) -> Option<Suggestion> {
    let found = Cursor::each(words).rev().filter_map(|start| {
        let mut end = start;
        Some((end.entry(Class::Bucket)?.value, end.since(start)))
    });
    found.max_by_key(|(_, phrase)| phrase.len()).map(|found| usual(found, scene.text))
}

fn usual((name, phrase): (&str, &[Token]), text: &str) -> Suggestion {
    let span = span_of(phrase);
    Suggestion {
        name: name.to_owned(),
        span,
        reason: format!("{} usually goes under {name}.", quote(span, text)),
    }
}

fn by_kind(kind: ItemKind, span: Span) -> Option<Suggestion> {
    let (name, reason) = match kind {
        ItemKind::Transaction | ItemKind::Bill => ("Finance", "Money spent or received goes under Finance."),
        ItemKind::Obligation | ItemKind::Repayment => ("People", "Debts go under People."),
        _ => return None,
    };
    Some(Suggestion { name: name.to_owned(), span, reason: reason.to_owned() })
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
