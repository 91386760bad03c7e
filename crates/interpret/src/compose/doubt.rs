//! How sure each item is. Each rival of the tags is composed too, and it counts against an item only if it
//! would write a different record. A question then offers the likeliest of those readings.

use qilife_domain::{Choice, Confidence, Direction, Edit, Field, Item, ItemKind, Nature, Span, excerpt};

use super::evidence::{DOUBTFUL, as_note, choice, day, sum};
use super::layout::Layout;
use super::{Drafted, Scene, compose};
use crate::tagger::Tagging;

/// Composing a rival takes as long as the capture is, so only this many tokens are composed again. The rivals
/// that this leaves untried all count.
const MOST_TOKENS_TRIED: usize = 40_000;
/// A second reading of a longer capture would double its memory, for the sake of a few of its rivals.
const LONGEST_TRIED: usize = 2_000;
/// People mostly write things that make sense, so a rival that leaves a gap counts for less.
const FLAWED: f32 = 0.25;
/// Rivals overlap, so together they overstate the odds of a mistake. Fitted on the held-back examples.
const ODDS: f32 = 0.9;
/// Far below the even chance at which two processors could choose differently.
const CLOSE_CALL: f32 = 0.3;
/// No reading is certain, which is kept for what the owner sets.
const MOST_SURE: f32 = 0.99;

#[derive(Default)]
struct Doubt {
    /// That a rival of its kind is right, and that one of its words has another role. The two mostly come together.
    of_kind: f32,
    of_words: f32,
    /// The likeliest readings that differ from it, each with its chance and its words.
    others: Vec<(f32, Option<Box<Item>>, Span)>,
}

pub fn weigh(drafts: &mut [Drafted], tagging: &Tagging, scene: Scene) {
    let tried =
        if scene.tokens.len() > LONGEST_TRIED { 0 } else { MOST_TOKENS_TRIED / scene.tokens.len().max(1) };
    let own: Vec<_> = drafts.iter().filter(|_| tried > 0).map(|drafted| record(&drafted.item)).collect();
    let mut doubts: Vec<_> = drafts.iter().map(|_| Doubt::default()).collect();
    for (rank, rival) in tagging.rivals.iter().enumerate() {
        let span = scene.span(&rival.tokens);
        let Some(at) = nearest_place(drafts, span) else { return };
        let (mut other, mut chance) = (None, rival.chance);
        if rank < tried {
            let layout = Layout::new(&rival.apply(&tagging.tags), scene.tokens, scene.found);
            let theirs = compose(Scene { layout: &layout, ..scene });
            let mut records: Vec<_> = theirs.iter().map(|drafted| record(&drafted.item)).collect();
            // A job's price comes from its own words, so a rival that only misses the job casts no doubt on it.
            if drafts[at].item.job.is_some() && theirs.get(at).is_some_and(|rival| rival.item.job.is_none()) {
                records[at].0.money = records[at].0.money.or(drafts[at].item.money);
            }
            if records == own {
                continue;
            }
            if flaws(&records) > flaws(&own) && !rival.is_open() {
                chance *= FLAWED;
            }
            other = theirs
                .into_iter()
                .nth(at)
                .map(|drafted| drafted.item)
                .filter(|_| records.len() == own.len() && records[at] != own[at]);
        }
        drafts[at].item.is_close_call |= rival.chance >= CLOSE_CALL;
        let doubt = &mut doubts[at];
        match rival.is_of_kind() {
            true => doubt.of_kind += chance,
            false => doubt.of_words += chance * (1.0 - doubt.of_words),
        }
        if rank < tried || doubt.others.is_empty() {
            doubt.others.push((chance, other.map(Box::new), span));
        }
    }
    for (Drafted { item, .. }, mut doubt) in drafts.iter_mut().zip(doubts) {
        doubt.others.sort_by(|one, other| other.0.total_cmp(&one.0));
        let against = doubt.of_kind.max(doubt.of_words).min(1.0);
        let chance = ((1.0 - against) / (1.0 - against + ODDS * against)).min(MOST_SURE);
        let confidence = Confidence::new((100.0 * chance).round() as u8);
        if confidence.is_sure() {
            // The values rest on the tags, so none is surer than they are.
            for evidence in item
                .evidence
                .values_mut()
                .filter(|evidence| evidence.confidence.is_sure() && evidence.span.is_some())
            {
                evidence.confidence = evidence.confidence.min(confidence);
            }
            item.evidence.entry(Field::Kind).and_modify(|kind| {
                kind.confidence = if kind.confidence.is_sure() { confidence } else { kind.confidence }
            });
        } else if item.evidence.get(&Field::Kind).is_some_and(|kind| kind.confidence.is_sure()) {
            ask(item, confidence, &doubt.others, scene);
        }
    }
}

/// What accepting an item would write, apart from its wording and filing.
fn record(item: &Item) -> (Item, bool) {
    let is_personal = item.kind.is_debt() || item.kind == ItemKind::Bill;
    let counts = |nature: &Nature| !matches!(nature, Nature::Share | Nature::Invoice);
    let record = Item {
        nature: item.nature.filter(counts),
        thing: item.thing.as_ref().map(|_| String::new()),
        people: if is_personal && item.split.is_none() { item.people.clone() } else { Vec::new() },
        steps: if item.kind == ItemKind::Update { item.steps.clone() } else { Vec::new() },
        category: item.category.clone().filter(|_| item.kind == ItemKind::Budget),
        target: item.target.clone(),
        rrule: item.rrule.clone(),
        // Two ways of stating one split are the same.
        notes: item.amounts().map(|mut amounts| {
            amounts.paid.sort();
            amounts.shares.sort();
            format!("{amounts:?}")
        }),
        ..Item {
            direction: item.direction,
            money: item.money,
            date: item.date,
            time: item.time,
            waiting: item.waiting,
            done: item.done,
            ..Item::new(item.kind, "")
        }
    };
    (record, item.is_complete())
}

fn flaws(records: &[(Item, bool)]) -> usize {
    records.iter().filter(|(_, is_complete)| !is_complete).count()
}

fn nearest_place(drafts: &[Drafted], span: Span) -> Option<usize> {
    let after = drafts.partition_point(|drafted| drafted.item.span.is_some_and(|own| own.end <= span.start));
    let overlaps =
        drafts.get(after).is_some_and(|drafted| drafted.item.span.is_some_and(|own| own.overlaps(span)));
    Some(if overlaps { after } else { after.saturating_sub(1) }).filter(|_| !drafts.is_empty())
}

/// The item that has these words or, failing that, the one before them.
pub fn nearest(drafts: &mut [Drafted], span: Span) -> Option<&mut Drafted> {
    drafts.get_mut(nearest_place(drafts, span)?)
}

fn ask(item: &mut Item, confidence: Confidence, others: &[(f32, Option<Box<Item>>, Span)], scene: Scene) {
    let Some((_, runner_up, span)) = others.first() else { return };
    let field = runner_up.as_ref().map_or(Field::Kind, |other| differs_in(item, other));
    let mut choices = vec![offer(item, item, field)];
    for other in others
        .iter()
        .filter_map(|(_, other, _)| other.as_ref())
        .filter(|other| field == Field::Kind || differs_in(item, other) == field)
        .take(3)
    {
        let new = offer(item, other, field);
        choices.extend(choices.iter().all(|own| own.label != new.label).then_some(new));
    }
    if field == Field::Kind && choices.iter().all(|own| own.label != as_note().label) {
        choices.push(as_note());
    }
    let words = super::evidence::quote(*span, scene.text);
    let (reason, question) = match (field, runner_up) {
        (Field::Kind, None) => {
            (format!("{words} may be an item of its own, or a part of another."), "Is this right?")
        }
        (Field::Kind, _) => (format!("{words} can be read in more than one way."), "What is this?"),
        (Field::Amount, _) => (format!("{words} may change the amount."), "How much?"),
        (Field::Shares, _) => (format!("{words} may change the shares."), "Who shares it, and how?"),
        (Field::People, _) => (format!("{words} may change who this is with."), "Who is this with?"),
        _ => (format!("{words} may change the day or the time."), "When is this?"),
    };
    // One doubtful day must not be averaged away by the item's other values.
    let confidence = if item.required().contains(&field) { confidence } else { confidence.min(DOUBTFUL) };
    let evidence = super::evidence::Explain::doubt(item, field, *span, reason, question);
    (evidence.confidence, evidence.choices) = (confidence, choices);
}

/// The one field in which two readings differ, or their kind if there are more.
fn differs_in(item: &Item, other: &Item) -> Field {
    let ((own, _), (theirs, _)) = (record(item), record(other));
    let same_but = [
        (
            Field::Amount,
            Item { money: own.money, notes: own.notes.clone(), ..theirs.clone() },
            own.money != theirs.money,
        ),
        (
            Field::Shares,
            Item { notes: own.notes.clone(), ..theirs.clone() },
            item.kind == ItemKind::Bill && other.split.is_some(),
        ),
        (
            Field::People,
            Item { people: own.people.clone(), ..theirs.clone() },
            !other.people.is_empty() && !item.is_third_party(),
        ),
        (
            Field::Date,
            Item { date: own.date, time: own.time, rrule: own.rrule.clone(), ..theirs.clone() },
            item.job.is_none(),
        ),
    ];
    let found = same_but.into_iter().find(|(_, mended, applies)| *applies && *mended == own && own != theirs);
    found.map_or(Field::Kind, |(field, ..)| field)
}

/// The answer that turns `item` into `other`.
fn offer(item: &Item, other: &Item, field: Field) -> Choice {
    let when = [Edit::Date(other.date), Edit::Time(other.time), Edit::Rrule(other.rrule.clone())]
        .into_iter()
        .filter(|edit| other.kind.has(edit.field()));
    let title = (other.title != item.title).then(|| Edit::Title(other.title.clone()));
    match (field, other.split.clone()) {
        (Field::Amount, _) => choice(
            other.money.map_or("No amount".into(), sum),
            Vec::from_iter([Edit::Amount(other.money)].into_iter().chain(title)),
        ),
        (Field::Shares, Some(split)) => {
            let each = |(who, minor): &(qilife_domain::Party<String>, i64)| {
                Some(format!(
                    "{} {}",
                    who.name(),
                    sum(qilife_domain::Money::new(*minor, other.money?.currency()).ok()?)
                ))
            };
            let shares = other
                .amounts()
                .map(|amounts| amounts.shares.iter().filter_map(each).collect::<Vec<_>>().join(", "));
            choice(excerpt(&shares.unwrap_or("As written".into())), [Edit::Split(split)])
        }
        (Field::People, _) => choice(other.people.join(", "), [Edit::People(other.people.clone())]),
        (Field::Date, _) => {
            let parts = [
                other.date.map(day),
                other.time.map(|time| time.to_string()),
                other.rrule.as_ref().map(|rule| rule.in_words()),
            ];
            let label = parts.into_iter().flatten().reduce(|day, more| format!("{day}, {more}"));
            choice(label.unwrap_or("No date".into()), Vec::from_iter(when.chain(title)))
        }
        _ if std::ptr::eq(item, other) => choice(describe(item), [Edit::Kind(item.kind)]),
        _ if other.kind == ItemKind::Note => as_note(),
        (_, split) => {
            let is_changed = |edit: &Edit| {
                let mut edited = item.values();
                edited.edit(Edit::Kind(other.kind));
                let before = edited.values();
                edited.edit(edit.clone());
                edited.values() != before
            };
            let sides =
                other.is_third_party().then(|| [Edit::From(other.from.clone()), Edit::To(other.to.clone())]);
            let values = [
                Some(Edit::Amount(other.money)),
                other.thing.clone().map(|thing| Edit::Thing(Some(thing))),
                Some(split.map_or(Edit::People(other.people.clone()), Edit::Split)),
                Some(Edit::Nature(other.nature)),
                other.direction.map(Edit::Direction),
                other.target.clone().map(|title| Edit::Target { title, id: other.target_id }),
                Some(Edit::Done(other.done)),
                Some(Edit::Waiting(other.waiting)),
                Some(Edit::Steps(other.steps.clone())),
                Some(Edit::Category(other.category.clone())),
            ];
            let edits = values
                .into_iter()
                .flatten()
                .chain(sides.into_iter().flatten())
                .chain(when)
                .filter(is_changed);
            choice(
                describe(other),
                Vec::from_iter([Edit::Kind(other.kind)].into_iter().chain(edits).chain(title)),
            )
        }
    }
}

fn describe(item: &Item) -> String {
    use Direction::*;
    use ItemKind::*;
    let name = item.people.first().map_or("Someone", |name| name.split(' ').next().unwrap_or(name));
    match (item.kind, item.direction, item.nature) {
        (Obligation, ..) if item.is_third_party() => item.people.join(" owes "),
        (Repayment, ..) if item.is_third_party() => item.people.join(" paid "),
        (Action, ..) if item.waiting => "Something that I wait for".into(),
        (Action, ..) => "Something to do".into(),
        (Transaction, _, Some(Nature::Refund)) => "A refund".into(),
        (Transaction, _, Some(Nature::Transfer)) => "A transfer".into(),
        (Transaction, Some(In), _) => "I received it".into(),
        (Transaction, ..) => "I spent it".into(),
        (Obligation, Some(IOwe), _) => format!("I owe {name}"),
        (Obligation, ..) => format!("{name} owes me"),
        (Repayment, Some(In), Some(Nature::Forgiven)) => format!("I let {name} off"),
        (Repayment, _, Some(Nature::Forgiven)) => format!("{name} let me off"),
        (Repayment, Some(In), _) => format!("{name} paid me back"),
        (Repayment, ..) => format!("I paid {name} back"),
        (Bill, ..) => "A shared bill".into(),
        (Update, ..) if item.done => format!("“{}” is done", excerpt(&item.title)),
        (Update, ..) => format!("A change to “{}”", excerpt(&item.title)),
        (kind, ..) => kind.described().into(),
    }
}
