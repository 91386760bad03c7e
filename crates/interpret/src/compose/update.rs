//! Changes to what the ledger already has: which action the words name, and that it is done or moved.

use qilife_domain::{Edit, Field, Item, ItemKind, KnownAction, RecordId};

use super::correction::corrected;
use super::evidence::{CLEAR, Explain, STATED, as_note, choice};
use super::list::{listed, ticked};
use super::{Drafted, Part, Scene, action};
use crate::ledger::{Match, key_words};
use crate::tagger::{Kind, Role};
use crate::token::{APOSTROPHE_S, Shape, Token};
use crate::vocabulary::{Class, Form, Lexeme};

pub const MOST_CHOICES: usize = 4;

/// The open actions that some words name best.
pub struct Targets<'a> {
    /// Never empty.
    pub actions: Vec<&'a KnownAction>,
    /// Whether one has all the words of the other.
    pub is_close: bool,
}

pub fn updates(part: &Part) -> Vec<Drafted> {
    let found = match part.kind {
        Kind::Postponed => return vec![postponed(part).map_or_else(|| action::action(part), Drafted::from)],
        Kind::Corrected => return corrected(part),
        Kind::Listed => return vec![listed(part)],
        _ => {
            Some(ticked(part)).filter(|lists| !lists.is_empty()).unwrap_or_else(|| Vec::from_iter(done(part)))
        }
    };
    found.into_iter().map(Drafted::from).collect()
}

/// The stems of the words that say which record is meant.
pub fn nouns(part: &Part) -> Vec<String> {
    let scene = part.scene;
    let is_key = |&at: &usize| {
        let word = &scene.tokens[at];
        let is_verb = word.is_verb_in(Form::Past) || (part.kind == Kind::Postponed && word.is(Class::Moving));
        (word.shape == Shape::Number || word.shape == Shape::Word && word.is_content())
            && !scene.role_at(at).is_some_and(|role| {
                role.is_amount()
                    || matches!(role, Role::Due | Role::On)
                    || (role.is_when() && word.shape != Shape::Number)
            })
            && !(is_verb && scene.role_at(at).is_none())
            && !word.is_any(&[Class::Done, Class::Correction, Class::Feeling])
            && !word.spells(&["cross", "tick", "mark", "round", "x", "need", "anymore", "longer"])
    };
    let mut nouns: Vec<_> =
        part.tokens.clone().filter(is_key).take(32).map(|at| scene.tokens[at].stem().to_owned()).collect();
    nouns.sort();
    nouns.dedup();
    nouns
}

pub fn targets<'a>(part: &Part<'a>) -> Option<Targets<'a>> {
    best(part, |_| true)
}

fn best<'a>(part: &Part<'a>, suits: impl Fn(&Match<KnownAction>) -> bool) -> Option<Targets<'a>> {
    let actions = &part.scene.context.ledger.actions;
    let nouns = if actions.is_empty() { Vec::new() } else { nouns(part) };
    let rank = |found: &Match<KnownAction>| {
        let is_verb = |word: &String| Lexeme::of(word).is_verb() || !Lexeme::of(word).is_listed();
        let has_verb = matches!(found.words, [first, _, ..] if is_verb(first) && !nouns.contains(first));
        let is_close =
            found.shared == nouns.len() || found.shared + usize::from(has_verb) == found.words.len();
        (is_close && !is_another(part, found), found.shared, tells_of(part, found))
    };
    let mut ranked: Vec<_> =
        actions.matching(&nouns).filter(suits).map(|found| (rank(&found), found.record)).collect();
    // One word among many on both sides is chance.
    ranked.retain(|&((is_close, shared, _), _)| is_close || 3 * shared >= nouns.len());
    let best = ranked.iter().map(|(rank, _)| *rank).max()?;
    let actions =
        ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, action)| action).take(MOST_CHOICES);
    Some(Targets { actions: actions.collect(), is_close: best.0 })
}

/// `bike rent` is not the rent, and `Ana's mum` is not mum.
fn is_another(part: &Part, action: &Match<KnownAction>) -> bool {
    let is_its = |word: &Token| action.words.iter().any(|own| own == word.stem());
    let words = part.words();
    (1..words.len()).filter(|&at| is_its(&words[at])).any(|at| {
        let is_owner = at > 1 && words[at - 1].spells(&[APOSTROPHE_S]);
        let before = at - 1 - usize::from(is_owner);
        let is_thing = words[before].is_any(&[Class::Noun, Class::NounOrVerb, Class::Category, Class::Goods])
            && words[before].form != Form::Past
            && before > 0;
        let is_day = part.scene.role_at(part.tokens.start + before).is_some_and(Role::is_when);
        (is_owner || is_thing) && !is_day && words[before].is_content() && !is_its(&words[before])
    })
}

/// Whether the words tell of what the action asks for: `rang the vet` does `call the vet`, and `went to the vet` does not.
fn tells_of(part: &Part, action: &Match<KnownAction>) -> bool {
    let asked =
        action.words.first().filter(|word| action.words.len() > 1 && Lexeme::of(word).is(Class::Verb));
    let means = |word: &Token| match asked {
        Some(asked) => {
            let is_alike = |done: &crate::vocabulary::Entry| {
                Lexeme::of(asked).entries(Class::Synonym).any(|asked| done.value == asked.value)
            };
            word.stem() == asked
                || word.word.starts_with(asked.as_str())
                || word.entries(Class::Synonym).any(is_alike)
        }
        None => false,
    };
    let is_other_deed = |word: &Token| {
        word.form == Form::Past
            && word.is_any(&[Class::Contact, Class::Arranging])
            && !action.words.iter().any(|own| own == word.stem())
    };
    let is_visit = |word: &Token| {
        word.form == Form::Past && word.entries(Class::Synonym).any(|entry| entry.value == "visit")
    };
    let words = part.words();
    let is_undoing = |word: &Token| {
        word.form == Form::Past
            && word.has_stem(&["cancel", "miss", "skip", "forget", "lose"])
            && !action.words.iter().any(|own| own == word.stem())
    };
    // `mum called` is her doing.
    let is_theirs = matches!(words, [who, .., verb] if verb.is(Class::Contact) && verb.form == Form::Past && (who.is(Class::Kin) || part.first(Role::Who).is_some()));
    if is_theirs || words.iter().any(is_undoing) {
        return false;
    }
    words.iter().any(means)
        || !(words.iter().any(is_other_deed) || (asked.is_some() && words.iter().any(is_visit)))
}

pub fn update(title: &str, target_id: Option<RecordId>, part: &Part, reason: String) -> Item {
    let span = part.span();
    let mut item = Item {
        span: Some(span),
        target: Some(title.to_owned()),
        target_id,
        ..Item::new(ItemKind::Update, title)
    };
    item.explain(Field::Title, None, STATED, "The title of the record to change.");
    item.explain(Field::Kind, span, CLEAR, reason);
    item.explain(Field::Target, span, CLEAR, format!("The words match “{title}”."));
    item
}

impl Targets<'_> {
    pub fn update(&self, part: &Part, verb: &str) -> Item {
        let first = self.actions[0];
        let mut item =
            update(&first.title, first.id, part, format!("{verb} your open action “{}”.", first.title));
        if !self.is_close || self.actions.len() > 1 {
            let pick = |action: &&KnownAction| {
                choice(
                    &action.title,
                    [
                        Edit::Target { title: action.title.clone(), id: action.id },
                        Edit::Title(action.title.clone()),
                    ],
                )
            };
            let reason = if self.actions.len() == 1 {
                "Only some of the words match."
            } else {
                "The words match more than one open action."
            };
            item.doubt(Field::Target, part.span(), reason, "Which action does this change?").choices =
                self.actions.iter().map(pick).collect();
        }
        item
    }

    fn done(&self, part: &Part) -> Item {
        let mut item = Item { done: true, ..self.update(part, "Completes") };
        item.explain(Field::Done, part.span(), CLEAR, "It tells of this as done.");
        item
    }
}

pub fn done(part: &Part) -> Option<Item> {
    Some(best(part, |action| tells_of(part, action))?.done(part))
}

/// `paid the rent 900` is an expense, and also ticks off `pay rent`.
pub fn paid_for(part: &Part) -> Option<Item> {
    let is_asked = |action: &Match<KnownAction>| {
        let verbs = part.words().iter().filter(|word| word.form == Form::Past);
        let is_alike = |verb: &Token, asked: &String| {
            verb.stem() == asked
                || verb.entries(Class::Synonym).any(|done| {
                    Lexeme::of(asked).entries(Class::Synonym).any(|asked| asked.value == done.value)
                })
        };
        verbs
            .zip(std::iter::repeat(action.words.first()))
            .any(|(verb, asked)| asked.is_some_and(|asked| is_alike(verb, asked)))
    };
    let targets = best(part, is_asked).filter(|_| {
        matches!(part.kind, Kind::Spent | Kind::Bill)
            && !part.has_word(&["towards", "toward", "part", "some"])
    })?;
    Some(targets.done(part)).filter(|_| targets.is_close && targets.actions.len() == 1)
}

fn postponed(part: &Part) -> Option<Item> {
    let (scene, targets) = (part.scene, targets(part)?);
    let mut item = targets.update(part, "Moves");
    let Some(mut dating) = part.dating(&[Role::Due, Role::On]) else {
        item.doubt(Field::Date, part.span(), "No new day is named.", "Which day is it moved to?");
        return Some(item);
    };
    dating.when = dating
        .when
        .far_end()
        .filter(|_| dating.when.cue == crate::mention::when::Cue::From)
        .unwrap_or(dating.when);
    // `push it back a week` counts from the day that it has.
    let is_by_length = part.all(Role::Due).any(|due| {
        let words = scene.words(&due.tokens);
        words.iter().any(|word| word.is(Class::Period))
            && !words.iter().any(|word| word.is(Class::Which) || word.spells(&["in", "of", "every"]))
            && !scene.cursor(due.tokens.start).after_word(&["to", "until", "in"])
    });
    dating.schedule(&mut item, scene);
    if is_by_length {
        item.doubt(
            Field::Date,
            part.span(),
            "It says how far to move it, and not to which day.",
            "Which day is it moved to?",
        );
    } else if let Some(date) = targets.actions[0].date.filter(|_| !dating.when.has_day()) {
        item.set_when(item.when(scene.context.zone()).map(|when| when.on_day(date)));
        item.date = Some(date);
        item.explain(Field::Date, None, CLEAR, "Only the time changes.");
    }
    Some(item)
}

/// Takes `new` into `last`, if both complete one action or change one list.
pub fn absorb(last: &mut Item, new: &Item) -> bool {
    let is_same = last.kind == ItemKind::Update
        && new.kind == ItemKind::Update
        && (&last.target, last.target_id) == (&new.target, new.target_id);
    let is_alike = is_same
        && new.is_complete()
        && ((last.done && new.done) || !(last.steps.is_empty() || new.steps.is_empty()));
    if is_alike {
        last.steps.extend(new.steps.iter().cloned());
        last.span = last.span.zip(new.span).map(|(one, other)| one.join(other));
    }
    is_alike
}

/// An undated action with the very words of an open one may be that one again, or a report that it is done.
pub fn doubt_repeated(item: &mut Item, scene: Scene) {
    let (actions, Some(span)) = (&scene.context.ledger.actions, item.span) else { return };
    let words = if actions.is_empty() || item.date.is_some() { Vec::new() } else { key_words(&item.title) };
    let Some(open) = actions.matching(&words).find(|found| found.is_whole() && found.shared == words.len())
    else {
        return;
    };
    let reason = format!("You have an open action “{}” already.", open.record.title);
    item.doubt(Field::Kind, span, reason, "Is this a new action?").choices =
        vec![choice("A new action", [Edit::Kind(ItemKind::Action)]), close(open.record), as_note()];
}

pub fn close(action: &KnownAction) -> qilife_domain::Choice {
    let (title, id) = (action.title.clone(), action.id);
    choice(
        format!("“{title}” is done"),
        [
            Edit::Kind(ItemKind::Update),
            Edit::Title(title.clone()),
            Edit::Target { title, id },
            Edit::Done(true),
        ],
    )
}
