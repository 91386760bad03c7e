//! A debt or a bill has no repeat of its own. Where its words give one, the owner says whether it is to repeat.

use qilife_domain::{Edit, Field, Item, ItemKind, Mention, MentionValue};

use super::Scene;
use super::evidence::{Explain, choice, quote};

pub(super) fn question(item: &mut Item, mentions: &[Mention], scene: Scene) {
    let Some(span) = item
        .span
        .filter(|_| matches!(item.kind, ItemKind::Obligation | ItemKind::Bill) && item.money.is_some())
    else {
        return;
    };
    let own = mentions[mentions.partition_point(|mention| mention.span.end <= span.start)..]
        .iter()
        .take_while(|mention| mention.span.start < span.end);
    for mention in own {
        if let MentionValue::When { date, rrule: Some(rule), .. } = &mention.value {
            let mut repeating = item.repeating_edits();
            repeating.extend([
                Edit::Date(date.or(Some(scene.context.now.date()))),
                Edit::Rrule(Some(rule.clone())),
            ]);
            let choices = vec![
                choice(format!("It repeats {}", rule.in_words()), repeating),
                choice("Only this once", [Edit::Kind(item.kind)]),
            ];
            let reason = format!("{} may mean that it comes round again.", quote(mention.span, scene.text));
            item.doubt(Field::Kind, mention.span, reason, "Does it repeat?").choices = choices;
            return;
        }
    }
}
