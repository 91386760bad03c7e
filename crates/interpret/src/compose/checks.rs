//! Checks that hold whatever the tagger's chances are: no figure may be passed over in silence.

use qilife_domain::{Direction, Edit, Field, Item, ItemKind, Money};

use super::amount::Amount;
use super::evidence::{Explain, amounts, as_note, choice};
use super::{Drafted, Part, Scene};
use crate::mention::Meaning;
use crate::number;
use crate::tagger::{Kind, Role};
use crate::token::{Gap, Shape};
use crate::vocabulary::Form;

/// Words of one item that would change it, and that it did not use.
pub fn unread_figures(item: &mut Item, part: &Part) {
    let scene = part.scene;
    if item.kind == ItemKind::Action
        && item.is_complete()
        && part.tokens.len() > 1
        && part.words().last().is_some_and(|last| {
            last.spells(&["the", "with", "my", "for", "about"]) && part.reach.end == part.tokens.end
        })
    {
        item.doubt(Field::Kind, part.span(), "The words break off.", "Is this all of it?");
    }
    // In a bill, every name and proportion has some part, even if that is to be left out.
    let names = scene
        .found_in(&part.tokens)
        .iter()
        .filter(|found| matches!(found.meaning, Meaning::Person(_)))
        .map(|found| found.tokens.clone());
    let is_proportion = |&at: &usize| {
        let (own, next) = (&scene.tokens[at], scene.cursor(at + 1));
        let is_of_price = (1..3)
            .any(|ahead| next.ahead(ahead).at_word(&["tip", "off", "tax", "vat", "service", "discount"]))
            || scene.cursor(at).after_word(&["tipped"]);
        own.shape == Shape::Number
            && ((next.at_word(&["%"]) && !is_of_price)
                || next.gap() == Gap::Slash
                || own.word.rsplit_once(':').is_some_and(|(_, last)| last.len() == 1))
    };
    let idle = names
        .chain(part.reach.clone().filter(is_proportion).map(|at| at..at + 1))
        .find(|tokens| scene.values_in(tokens).is_empty());
    if let Some((words, split)) = idle.zip(item.split.clone()).filter(|_| item.is_complete()) {
        let reason = format!("{} may change the shares.", scene.quote(&scene.whole_words(&words)));
        item.doubt(Field::Shares, scene.span(&words), reason, "Who shares it, and how?").choices =
            vec![choice("As shown", [Edit::Split(split)])];
    }
    if item.done
        && item.is_complete()
        && scene.words(&part.reach).iter().any(|word| word.spells(&["except", "apart"]))
    {
        item.doubt(Field::Target, part.span(), "Some of it may be left.", "Is all of it done?");
    }
    let Some(money) = item.money.filter(|_| item.is_complete() && !part.kind.is_pasted()) else { return };
    if let Some(sum) = part.first(Role::Sum) {
        let (before, span) = (scene.cursor(sum.tokens.start), scene.span(&sum.tokens));
        // `5 hours at 18`
        let counts = |at: usize| {
            let mut words = scene.cursor(at);
            number::whole(&mut words)
                .filter(|&count| count > 1 && words.next_is(|unit| unit.form == Form::WithS))
        };
        let all = (part.tokens.start..sum.tokens.start)
            .rev()
            .take(5)
            .find_map(counts)
            .filter(|_| before.after_word(&["at", "@", "a"]));
        if let Some(all) =
            all.and_then(|count| Money::new(money.minor().checked_mul(count.into())?, money.currency()).ok())
        {
            item.doubt(Field::Amount, span, "It may be the price of one.", "How much is it in all?")
                .choices = amounts([all, money]);
        }
        // `bus £2 and 80p for gum`
        let purposes = Vec::from_iter(part.all(Role::For).map(|own| own.tokens.start < sum.tokens.start));
        if purposes == [true, false] && scene.words(&sum.tokens).iter().any(|word| word.spells(&["and"])) {
            item.doubt(Field::Amount, span, "It may be two prices.", "How much was it in all?").choices =
                amounts([money]);
        }
    }
    let is_distance = |sum: &&super::Value| {
        scene
            .cursor(sum.tokens.start)
            .after_word(&["ran", "walked", "cycled", "swam", "rode", "hiked", "rowed"])
    };
    if let Some(sum) = part.all(Role::Sum).find(is_distance) {
        let choices = vec![as_note(), choice("As suggested", [Edit::Kind(item.kind)])];
        item.doubt(Field::Kind, scene.span(&sum.tokens), "It may be a distance.", "Is this money?").choices =
            choices;
    }
    // `paid half of the 80`
    let is_of_sum = |share: &super::Value| {
        scene.cursor(share.tokens.end).at_word(&["of"])
            && (1..3).any(|ahead| scene.role_at(share.tokens.end + ahead) == Some(Role::Sum))
    };
    if item.split.is_none() && part.first(Role::Share).is_some_and(is_of_sum) {
        return super::debt::take_share(item, part);
    }
    let has_total = part.first(Role::Sum).or(part.first(Role::Each)).is_some();
    if let Some(value) = part.first(Role::Plus).or(part.first(Role::Less)).filter(|_| !has_total) {
        let reason = format!("{} is not in the amount.", scene.quote(&value.tokens));
        item.doubt(Field::Amount, scene.span(&value.tokens), reason, "How much was it in all?").choices =
            amounts([money]);
    }
    let is_left_out = |role| match role {
        Role::Thing => item.kind == ItemKind::Obligation,
        _ => matches!(part.kind, Kind::Gave | Kind::Got) && part.debtors(None).len() > 1,
    };
    let is_added = |value: &&super::Value| {
        (0..3).any(|back| scene.cursor(value.tokens.start).behind(back).after_word(&["and", "&"]))
    };
    if let Some(value) = part
        .all(Role::Thing)
        .chain(part.all(Role::Who))
        .filter(is_added)
        .find(|value| is_left_out(value.role))
    {
        let reason = format!("{} is in no record.", scene.quote(&value.tokens));
        item.doubt(Field::Kind, scene.span(&value.tokens), reason, "Is anything missing?").choices =
            vec![choice("As suggested", [Edit::Kind(item.kind)]), as_note()];
    }
    let has_stray_share = part.values().iter().find(|value| {
        matches!(value.role, Role::Ratio | Role::Ways | Role::Extra | Role::Paid | Role::Sharer | Role::Count)
    });
    let is_stray = |role| {
        item.split.is_none()
            && item.kind == ItemKind::Transaction
            && (role != Role::Count || part.first(Role::Each).is_none())
    };
    if let Some(value) = has_stray_share.filter(|value| is_stray(value.role)) {
        let reason =
            format!("{} may change the amount, or mean that it is shared.", scene.quote(&value.tokens));
        item.doubt(Field::Amount, scene.span(&value.tokens), reason, "How much was it in all?").choices =
            amounts([money]);
    }
}

/// An amount that no item uses, and that the tagger did not take for a balance or a quote.
pub fn unused_amounts(drafts: &mut [Drafted], scene: Scene) {
    if scene.parts().any(|part| part.kind.is_pasted()) {
        return;
    }
    let marked = scene.found.iter().filter_map(|found| match found.meaning {
        Meaning::Amount(money)
            if scene.values_in(&found.tokens).is_empty()
                && !scene.kind_at(found.tokens.start).is_some_and(Kind::is_action) =>
        {
            Some((found.tokens.clone(), money))
        }
        _ => None,
    });
    let tagged = scene.values_in(&scene.all()).iter().filter(|value| {
        value.role == Role::Sum
            && scene.kind_at(value.tokens.start).is_none_or(|kind| matches!(kind, Kind::Done | Kind::Dropped))
    });
    let tagged = tagged.filter_map(|value| {
        Some((value.tokens.clone(), Amount::read(value, scene.context.currency, scene)?.money()))
    });
    for (tokens, money) in marked.chain(tagged) {
        let span = scene.span(&tokens);
        let Some(Drafted { item, .. }) =
            super::doubt::nearest(drafts, span).filter(|drafted| drafted.item.is_complete())
        else {
            continue;
        };
        let mut choices = vec![choice("As suggested", [Edit::Kind(item.kind)])];
        if item.kind == ItemKind::Note {
            let today = Edit::Date(Some(scene.context.now.date()));
            let moved = |label, way| {
                choice(
                    label,
                    [
                        Edit::Kind(ItemKind::Transaction),
                        Edit::Direction(way),
                        Edit::Amount(money),
                        today.clone(),
                    ],
                )
            };
            choices =
                vec![as_note(), moved("I spent it", Direction::Out), moved("I received it", Direction::In)];
        }
        item.doubt(
            Field::Kind,
            span,
            format!("{} is in no record.", scene.quote(&tokens)),
            "Is anything missing?",
        )
        .choices = choices;
    }
}
