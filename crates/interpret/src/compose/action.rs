//! Something to do, attend or pay.

use qilife_domain::{Direction, Edit, Field, Item, ItemKind, Split, Step};

use super::dating::Dating;
use super::evidence::{CLEAR, Explain, STATED, choice, day};
use super::title::Title;
use super::{Drafted, Part, Scene, Value, duration, filing, shares, update};
use crate::job;
use crate::mention::Meaning;
use crate::mention::lead::lead;
use crate::mention::when::Lean;
use crate::tagger::{Kind, Role};
use crate::token::{APOSTROPHE_S, Cursor};

pub fn action(part: &Part) -> Drafted {
    let (scene, span) = (part.scene, part.span());
    let mut dating = part.dating(&[Role::Due]).or_else(|| part.dating(&[Role::On]));
    if let Some(dating) = dating.as_mut().filter(|_| names_anniversary(part)) {
        dating.when.repeat_yearly();
    }
    let mut item = Item {
        span: Some(scene.span(&part.reach)),
        ..Item::new(ItemKind::Action, title(part, dating.as_ref()))
    };
    let (reason, title) = match part.kind {
        Kind::Wait => ("It names something that someone else has to do.", "Your words, without the date."),
        Kind::Booking => ("The message confirms something to attend.", "What the message says that it is."),
        Kind::Payable => ("The message names a bill that is still to pay.", "Who the bill is from."),
        _ => ("It names something to do.", "Your words, without the date or the lead-in."),
    };
    item.explain(Field::Kind, span, CLEAR, reason);
    item.explain(Field::Title, span, CLEAR, title);
    if part.kind == Kind::Wait {
        item.waiting = true;
        item.explain(Field::Waiting, span, CLEAR, "Someone else has to act first.");
    }
    dating.inspect(|dating| dating.schedule(&mut item, scene));
    if let Some(date) = item
        .date
        .filter(|&date| date < scene.context.now.date() && item.is_complete() && part.kind != Kind::Payable)
    {
        let choices =
            vec![choice("It is overdue", [Edit::Date(Some(date))]), choice("No date", [Edit::Date(None)])];
        let words = item.evidence.get(&Field::Date).and_then(|own| own.span).unwrap_or(span);
        item.doubt(Field::Date, words, format!("{} has passed.", day(date)), "Is it overdue?").choices =
            choices;
    }
    plan(&mut item, part);
    let steps = steps(part);
    if steps.len() > 1 {
        item.steps = steps;
        item.explain(Field::Steps, span, CLEAR, "Each entry of the list is a step.");
    }
    part.total(None).inspect(|total| total.apply(&mut item));
    if part.kind == Kind::Earned {
        (item.direction, item.drafts_itself) = (Some(Direction::In), true);
        item.explain(Field::Kind, span, CLEAR, "It names money that comes in again and again.");
        item.explain(Field::Direction, span, CLEAR, "It comes to you.");
    }
    filing::file(&mut item, part);
    duration::fill(&mut item, scene);
    if !part.kind.is_pasted() {
        job::recognise(&mut item, scene.context);
    }
    if item.job.is_none() {
        job::place::doubt(&mut item);
    }
    update::doubt_repeated(&mut item, scene);

    let is_shared = item.money.is_some()
        && part.values().iter().any(|value| matches!(value.role, Role::Sharer | Role::Ways | Role::Ratio));
    let mut drafted = Drafted::from(item);
    if is_shared {
        shares::Sharing::of(part).apply(&mut drafted, part);
        // Version 0.1.0 knows an equal split by its people alone.
        let plain = Split::equally_with(&drafted.item.people);
        drafted.item.split.take_if(|split| *split == plain);
    } else if !part.kind.is_pasted() {
        drafted.name_people(&part.everyone(), scene);
    }
    drafted
}

/// `kino 20 Uhr`: a word that the tagger does not know, and a time that is still to come today.
pub fn named_and_timed(scene: Scene) -> Option<Drafted> {
    let ([name, ..], [found]) = (scene.tokens, scene.found) else { return None };
    let is_timed = matches!(&found.meaning, Meaning::When(said) if said.has_clock() && !said.has_day());
    (is_timed && found.tokens == (1..scene.tokens.len()) && name.is_strange()).then_some(())?;
    let due = Value { role: Role::Due, tokens: found.tokens.clone() };
    let drafted = action(&Part {
        scene,
        kind: Kind::Todo,
        tokens: 0..1,
        reach: scene.all(),
        shared_day: Some(&due),
        before: None,
    });
    (drafted.item.date == Some(scene.context.now.date())).then_some(drafted)
}

fn title(part: &Part, dating: Option<&Dating>) -> String {
    let scene = part.scene;
    match (part.kind, part.purpose()) {
        (Kind::Payable, Some(biller)) => return format!("Pay {biller}"),
        (Kind::Booking, Some(purpose)) => return purpose,
        (Kind::Payable, None) if let Some(heading) = part.heading() => return heading,
        (Kind::Todo, None) if part.all(Role::Step).count() > 1 && part.has_word(&["\n"]) => {
            // The lines of a list are no sentence.
            let first = part.first(Role::Step).map_or(part.tokens.end, |step| step.tokens.start);
            let heading = (part.tokens.start..first)
                .find(|&at| scene.tokens[at].spells(&["\n", ":"]))
                .and_then(|end| Title::new(&(part.tokens.start..end), scene).text());
            let entries = steps(part).into_iter().map(|step| step.title).collect::<Vec<_>>().join(", ");
            return heading.map_or(entries.clone(), |heading| format!("{heading}: {entries}"));
        }
        _ => {}
    }
    let mut title = Title::new(&part.tokens, scene);
    dating.iter().flat_map(|dating| &dating.parts).for_each(|(tokens, _)| title.drop(tokens));
    for value in part.values() {
        match value.role {
            Role::Warn | Role::Someday => title.drop(&value.tokens),
            Role::Start if dating.is_some() => {
                // `start on the 10th` goes, and the verb of `start the essay monday` stays.
                let verb = (1..4).find(|&back| {
                    back <= value.tokens.start
                        && scene
                            .cursor(value.tokens.start - back)
                            .next_is(|word| word.has_stem(&["start", "begin"]) || word.spells(&["starting"]))
                });
                let start =
                    verb.map(|back| value.tokens.start - back).filter(|&verb| verb > part.tokens.start);
                title.drop(&(start.unwrap_or(value.tokens.start)..value.tokens.end));
            }
            _ => {}
        }
    }
    let Some(title) = title.text() else { return scene.typed(&part.tokens).to_owned() };
    // The rule holds only the `daily` of `twice daily`.
    let times = dating.and_then(|dating| dating.when.times_within());
    times.map_or(title.clone(), |times| format!("{title} {}", times.of(scene.text)))
}

/// When to take it up, apart from when it is due: an early reminder, a day to start, or someday.
fn plan(item: &mut Item, part: &Part) {
    let scene = part.scene;
    // These may stand just outside the item, as in `someday I want to learn the cello`.
    let around = part.before.as_ref().map_or(0, |before| before.end)..part.tokens.start;
    let following = scene
        .values_in(&(part.tokens.end..scene.tokens.len()))
        .iter()
        .take_while(|value| value.role == Role::Warn && scene.kind_at(value.tokens.start).is_none());
    let opening =
        scene.values_in(&around).iter().filter(|value| value.role == Role::Someday || part.before.is_none());
    let values: Vec<_> = opening.chain(part.values()).chain(following).collect();
    let with = |role| values.iter().filter(move |value| value.role == role);

    let leads: Vec<_> = with(Role::Warn).map(|value| (value, lead(scene.words(&value.tokens)))).collect();
    if let Some((first, _)) = leads.first() {
        let span = leads
            .iter()
            .map(|(value, _)| scene.span(&value.tokens))
            .fold(scene.span(&first.tokens), qilife_domain::Span::join);
        item.set_reminders(leads.iter().filter_map(|(_, minutes)| *minutes));
        item.explain(
            Field::Remind,
            span,
            STATED,
            format!("{} sets an early reminder.", super::evidence::quote(span, scene.text)),
        );
        if let Some((unread, _)) = leads.iter().find(|(_, minutes)| minutes.is_none()) {
            let reason = format!(
                "{} was not read as a length of time, so it sets no reminder.",
                scene.quote(&unread.tokens)
            );
            item.doubt(Field::Kind, span, reason, "Keep it without that reminder?").choices =
                vec![choice("As suggested", [Edit::Kind(ItemKind::Action)])];
        }
    }
    if let Some(value) = with(Role::Someday).next().filter(|_| item.date.is_none()) {
        item.someday = true;
        let reason = format!("{} leaves it for no day in particular.", scene.quote(&value.tokens));
        item.explain(Field::Someday, scene.span(&value.tokens), CLEAR, reason);
    }
    let Some(start) = part.dating(&[Role::Start]) else { return };
    let Some(due) = item.date else { return start.schedule(item, scene) };
    // `due 31 January, start on the 10th` starts in January.
    let before_due =
        start.when.place(due.into(), Lean::Back, None).date.filter(|_| start.when.is_day_of_month());
    item.start = before_due.or(start.place(Lean::Ahead, scene).date);
    if let Some((date, (tokens, _))) = item.start.zip(start.parts.first()) {
        let reason = format!("{} is {}, the day to start.", scene.quote(tokens), day(date));
        item.explain(Field::Start, scene.span(tokens), CLEAR, reason);
    }
}

/// The entries of a list. One after `[x]` is done.
pub fn steps(part: &Part) -> Vec<Step> {
    const MOST_AFTER_STEP: usize = 8;
    let has_lines = part.has_word(&["\n"]);
    let step = |value: &super::Value| {
        let done = part.scene.cursor(value.tokens.start).behind(3).at_phrase(&["[", "x", "]"])
            && value.tokens.start >= 3;
        // A line is one entry, with its `x2` or `(free range)`.
        let is_own = |&at: &usize| !part.scene.tokens[at].spells(&["\n"]);
        let rest = value.tokens.end
            ..value.tokens.end
                + (value.tokens.end..part.tokens.end).take(MOST_AFTER_STEP).take_while(is_own).count();
        let is_line = part.scene.cursor(rest.end).next_is(|next| next.spells(&["\n"]))
            || rest.end == part.scene.tokens.len();
        let end = if is_line && has_lines && part.scene.values_in(&rest).iter().all(|other| other == value) {
            rest.end
        } else {
            value.tokens.end
        };
        Some(Step { title: Title::new(&(value.tokens.start..end), part.scene).text()?, done })
    };
    part.all(Role::Step).filter_map(step).collect()
}

/// A birthday or an anniversary itself, which comes every year, unlike the party or the present for it.
fn names_anniversary(part: &Part) -> bool {
    let (scene, mut is_named) = (part.scene, false);
    let is_plain = |at: Cursor| {
        let is_head = at.at_word(&["birthday", "anniversary"]);
        is_named |= is_head;
        let describes = !is_named
            && at.next_is(|word| {
                word.is_content()
                    && !word.is(crate::vocabulary::Class::Verb)
                    && !word.spells(&["th", "st", "nd", "rd"])
            });
        is_head
            || describes
            || scene.role_at(at.position()).is_some_and(|role| role.is_when() || role.is_person())
            || at.at_word(&[APOSTROPHE_S, "is", "falls", "and", "on", "my", "our", "the", ",", ":", "-"])
    };
    part.tokens.clone().map(|at| scene.cursor(at)).all(is_plain) && is_named
}
