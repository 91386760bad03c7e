//! Changes to what the ledger already has: an action done or moved, a list changed, an amount corrected.

use qilife_domain::{Direction, Edit, Field, Item, ItemKind, KnownAction, KnownDebt, RecordId, Step};

use super::evidence::{CLEAR, Explain, STATED, as_note, choice, sum};
use super::{Drafted, Part, Scene, action, payment};
use crate::ledger::{Match, key_words};
use crate::tagger::{Kind, Role};
use crate::token::{Shape, Token};
use crate::vocabulary::{Class, Form, Lexeme};

const MOST_CHOICES: usize = 4;

/// The open actions that some words name best.
pub struct Targets<'a> {
    /// Never empty.
    pub actions: Vec<&'a KnownAction>,
    /// Whether one has all the words of the other.
    is_close: bool,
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
fn nouns(part: &Part) -> Vec<String> {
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
        (is_close, found.shared, tells_of(part, found))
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

fn update(title: &str, target_id: Option<RecordId>, part: &Part, reason: String) -> Item {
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
    fn update(&self, part: &Part, verb: &str) -> Item {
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

fn done(part: &Part) -> Option<Item> {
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

fn corrected(part: &Part) -> Vec<Drafted> {
    let (ledger, total) = (part.scene.context.ledger, part.total(None));
    let (words, old) = (
        part.purpose().map_or_else(|| nouns(part), |purpose| key_words(&purpose)),
        part.amounts(Role::Money).first().and_then(|old| old.money()),
    );
    let debts = part.people(Role::Who).first().map_or(&[][..], |person| ledger.debts_with(person.who.name()));
    let is_named = |debt: &&KnownDebt| key_words(&debt.title).iter().any(|word| words.contains(word));
    let is_for_other =
        part.first(Role::For).is_some() && !debts.iter().any(|debt| is_named(&debt) || debt.title.is_empty());
    let said = if part.has_word(&["owes"]) {
        Some(Direction::OwedToMe)
    } else {
        part.has_word(&["owe"]).then_some(Direction::IOwe)
    };
    let has_named = debts.iter().any(|debt| is_named(&debt));
    let fits = |debt: &&KnownDebt| {
        !is_for_other && (is_named(debt) || !has_named) && said.is_none_or(|way| way == debt.direction)
    };
    let debts: Vec<_> = debts
        .iter()
        .filter(fits)
        .filter_map(|debt| {
            Some((if debt.title.is_empty() { &debt.person } else { &debt.title }, debt.id, debt.money?))
        })
        .collect();
    // Transactions come newest first, and a correction is of the latest.
    let spent =
        ledger.transactions.matching(&words).filter(|found| found.is_whole() || found.shared == words.len());
    let spent =
        spent.map(|found| (&found.record.title, found.record.id, found.record.money)).take(MOST_CHOICES);
    let mut records: Vec<_> = debts.iter().copied().chain(spent).collect();
    if let Some(at) = records.iter().position(|record| Some(record.2) == old) {
        records = vec![records[at]];
    }
    let Some(&(title, id, was)) = records.first() else {
        let mut item = payment::draft(
            part,
            ItemKind::Transaction,
            Some(Direction::Out),
            None,
            total.as_ref(),
            "It names an amount.",
        );
        let choices = vec![choice("A new expense", [Edit::Kind(ItemKind::Transaction)]), as_note()];
        item.doubt(
            Field::Kind,
            part.span(),
            "It reads as a correction, and no recent record has its words.",
            "What is this?",
        )
        .choices = choices;
        return vec![item.into()];
    };
    let mut item = update(title, id, part, format!("Corrects “{title}”, which is recorded as {}.", sum(was)));
    match total {
        Some(mut total) => {
            // A bare number is in the record's own currency.
            let in_its_currency = total
                .money
                .and_then(|money| qilife_domain::Money::parse(&money.decimal(), was.currency()).ok());
            total.money = in_its_currency.filter(|_| !total.is_marked).or(total.money);
            total.apply(&mut item);
        }
        None => drop(item.doubt(Field::Amount, part.span(), "No new amount is named.", "How much was it?")),
    }
    let is_change = part.has_word(&["add", "added", "more", "less", "extra", "off", "plus", "minus"])
        || part.all(Role::Sum).any(|sum| part.scene.cursor(sum.tokens.start).after_word(&["by"]));
    if let Some(by) = item.money.filter(|by| is_change && by.currency() == was.currency()) {
        let sums = [1, -1]
            .map(|sign| qilife_domain::Money::new(was.minor() + sign * by.minor(), was.currency()).ok());
        let choices = super::evidence::amounts(sums.into_iter().flatten().chain([by]));
        item.doubt(
            Field::Amount,
            part.span(),
            "It may be the new amount, or how much it changes.",
            "How much is it now?",
        )
        .choices = choices;
    }
    if debts.len() > 1 && records.len() > 1 {
        let pick = |&(title, id, was): &(&String, _, _)| {
            choice(
                format!("{title}, {}", sum(was)),
                [Edit::Target { title: title.clone(), id }, Edit::Title(title.clone())],
            )
        };
        item.doubt(
            Field::Target,
            part.span(),
            "More than one debt is open.",
            "Which debt does this change?",
        )
        .choices = records.iter().take(MOST_CHOICES).map(pick).collect();
    }
    vec![item.into()]
}

/// `add butter to the shopping list`. With no such list, it starts one.
fn listed(part: &Part) -> Drafted {
    let (scene, steps, name) = (part.scene, action::steps(part), part.purpose().unwrap_or_default());
    let without_list =
        |words: &[String]| words.iter().filter(|word| *word != "list").cloned().collect::<Vec<_>>();
    let (actions, words) = (&scene.context.ledger.actions, without_list(&key_words(&name)));
    let mut named: Vec<_> = actions.matching(&words).filter(|found| found.shared == words.len()).collect();
    // `shopping` is the action of that very name before it is `go shopping with Ana`.
    let rank = |found: &Match<KnownAction>| {
        (without_list(found.words).len() == words.len(), !found.record.steps.is_empty())
    };
    let best = named.iter().map(rank).max();
    named.retain(|found| Some(rank(found)) == best);
    let mut lists: Vec<_> = named.iter().map(|found| found.record).take(MOST_CHOICES).collect();
    let is_close = best != Some((false, false)) && !lists.is_empty();
    if lists.is_empty()
        && (words.is_empty()
            || words.iter().any(|word| ["shop", "shopping", "grocery", "groceries"].contains(&word.as_str())))
    {
        lists = actions.records().filter(|action| !action.steps.is_empty()).take(MOST_CHOICES).collect();
    }
    if steps.is_empty() || (lists.is_empty() && words.is_empty()) {
        return action::action(part);
    }
    let mut item = match lists.is_empty() {
        false => Targets { is_close: is_close || (words.is_empty() && lists.len() == 1), actions: lists }
            .update(part, "Adds to"),
        true => {
            let mut list = Item { span: Some(part.span()), ..Item::new(ItemKind::Action, &name) };
            list.explain(
                Field::Kind,
                part.span(),
                CLEAR,
                format!("There is no list called “{name}” yet, so this starts one."),
            );
            list.explain(Field::Title, part.span(), CLEAR, "The name of the list, in your words.");
            super::filing::file(&mut list, part);
            list
        }
    };
    item.steps = steps;
    item.explain(Field::Steps, part.span(), CLEAR, "These go on the list.");
    item.into()
}

/// `got the milk and eggs`: one update for each list that has such a step.
fn ticked(part: &Part) -> Vec<Item> {
    let (scene, ledger) = (part.scene, part.scene.context.ledger);
    let named: Vec<_> = part
        .all(Role::Step)
        .filter(|_| !ledger.steps.is_empty())
        .map(|step| (key_words(scene.typed(&step.tokens)), step))
        .collect();
    let unnamed = (named.is_empty()
        && !ledger.steps.is_empty()
        && done(part).is_none_or(|update| !update.is_complete()))
    .then(|| nouns(part));
    // `got everything except the milk` names what is not done, and `renewed my passport` does not pack it.
    let is_other_deed = |word: &Token| {
        word.form == Form::Past
            && !word.has_stem(&[
                "get", "buy", "pack", "pick", "grab", "do", "find", "tick", "cross", "finish", "order",
            ])
    };
    let is_plain = !part.has_word(&["except", "but", "apart"])
        && (unnamed.is_none() || !part.words().iter().any(is_other_deed));
    let (mut updates, mut unknown) = (Vec::<(usize, Item)>::new(), None);
    for (words, step) in
        named.iter().map(|(words, step)| (words, Some(step))).chain(unnamed.iter().map(|words| (words, None)))
    {
        let mut found: Vec<_> = ledger
            .steps
            .matching(words)
            .filter(|found| found.is_whole() || (step.is_some() && found.shared == words.len()))
            .collect();
        if step.is_some() {
            let best = found.iter().map(|found| (found.is_whole(), found.shared)).max();
            found.retain(|found| Some((found.is_whole(), found.shared)) == best);
        }
        unknown = unknown.or(step.filter(|_| found.is_empty()));
        let lists: Vec<_> = found
            .iter()
            .filter_map(|found| ledger.actions.records().nth(found.record.1))
            .take(MOST_CHOICES)
            .collect();
        for (title, list) in
            found.iter().take(if step.is_some() { 1 } else { usize::MAX }).map(|found| found.record)
        {
            if updates.iter().all(|(own, _)| own != list) {
                let actions = if step.is_some() {
                    lists.clone()
                } else {
                    Vec::from_iter(ledger.actions.records().nth(*list))
                };
                updates.push((*list, Targets { actions, is_close: is_plain }.update(part, "Ticks steps of")));
            }
            for (_, item) in updates.iter_mut().filter(|(own, _)| own == list) {
                item.steps.push(Step { title: title.clone(), done: true });
                let reason = unknown.map_or("These are open steps of the list.".into(), |step| {
                    format!("{} is on no list, and the rest are.", scene.quote(&step.tokens))
                });
                item.explain(Field::Steps, part.span(), CLEAR, reason);
            }
        }
    }
    updates.into_iter().map(|(_, item)| item).collect()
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
