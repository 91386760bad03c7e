//! Carries a moment's end and zone into its item, and asks what the words left open about its time.

use qilife_domain::{Choice, ClockTime, Edit, Field, Item, Span, Tz, When, zone};

use super::Scene;
use super::evidence::{Explain, LIKELY, choice, quote};
use crate::mention::when::{Moment, TimeDoubt};

/// For an item that has the moment's day and time as they were written. `span` is the words for the time.
pub fn complete(item: &mut Item, moment: &Moment, span: Span, scene: Scene) {
    let (here, words) = (scene.context.zone(), quote(span, scene.text));
    let Some(written) = moment.when(here) else { return };
    let seen = written.seen_from(here);
    item.set_when(Some(seen));
    if written.pin.is_some_and(|pin| pin.clock != here) {
        let evidence =
            item.evidence.iter_mut().filter(|(field, _)| matches!(field, Field::Date | Field::Time));
        evidence
            .flat_map(|(_, evidence)| &mut evidence.choices)
            .for_each(|choice| convert(choice, written, here));
    }
    if let (Some(pin), Some(there), Some(time)) = (written.pin, written.time, seen.time)
        && let Some(evidence) = item.evidence.get_mut(&Field::Time).filter(|_| there != time)
    {
        evidence.reason = format!("{words} is {there} in {}, which is {time} here.", zone::label(pin.zone));
    }
    if moment.is_time_assumed {
        item.explain(Field::Time, span, LIKELY, format!("{words} names no time, so it counts from now."));
    }

    let keep = |label: &str| choice(label, [Edit::Time(seen.time)]);
    let (reason, question, choices) = match &moment.time_doubt {
        None => return,
        Some(TimeDoubt::SeveralZones(zones)) => {
            let meant_in = |&zone| choice(zone::label(zone), written.pinned_to(zone).seen_from(here).edits());
            ("could be in more than one zone", "Which zone is meant?", zones.iter().map(meant_in).collect())
        }
        Some(TimeDoubt::UnknownZone) => {
            ("is in a zone that is not known", "What time is that on your clock?", vec![keep("As written")])
        }
        Some(TimeDoubt::NoStart) => (
            "names no time to start at",
            "What time is the first?",
            vec![keep(&ClockTime::MORNING.to_string())],
        ),
        Some(TimeDoubt::EachDay(daily)) => {
            let daily = daily
                .clone()
                .map(|rule| choice("Every day", [Edit::Time(seen.time), Edit::Rrule(Some(rule))]));
            let choices = [keep("That day only")].into_iter().chain(daily).collect();
            ("may be for one day or for every day", "Is it for that day only?", choices)
        }
        Some(TimeDoubt::UnevenTimes) => {
            ("has times that one repeat cannot hold", "Which time is this one for?", vec![keep("The first")])
        }
    };
    item.doubt(Field::Time, span, format!("{words} {reason}."), question).choices = choices;
}

/// Puts another reading of the words on the owner's clock too.
fn convert(choice: &mut Choice, written: When, here: Tz) {
    let other = choice.edits.iter().try_fold(written, |when, edit| match *edit {
        Edit::Date(date) => Some(when.starting(date?, when.time)),
        Edit::Time(time) => Some(when.starting(when.date, time)),
        _ => Some(when),
    });
    if let Some(seen) = other.map(|other| other.seen_from(here)) {
        choice.edits.retain(|edit| !edit.is_of_times());
        choice.edits.extend([Edit::Date(Some(seen.date)), Edit::Time(seen.time)]);
    }
}
