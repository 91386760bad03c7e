//! A total with its parts, which is spent once: `target 60: diapers 35, wipes 25`.

use qilife_domain::{Edit, Field, Item, ItemKind};

use super::evidence::{Explain, as_note, choice};
use super::{Drafted, Scene};

/// A receipt that is typed out has fewer lines than this.
const MOST_PARTS: usize = 40;

pub fn count_once(drafts: Vec<Drafted>, scene: Scene) -> Vec<Drafted> {
    let (mut kept, mut rest) = (Vec::new(), drafts.into_iter());
    while let Some(mut total) = rest.next() {
        if let Some((count, is_whole)) = parts_of(&total.item, rest.as_slice(), scene) {
            let parts: Vec<_> = rest.by_ref().take(count).collect();
            let item = &mut total.item;
            item.span =
                item.span.zip(parts.last().and_then(|last| last.item.span)).map(|(own, last)| own.join(last));
            if let Some(span) = item.span.filter(|_| !is_whole) {
                let choices = vec![choice("They are a part of it", [Edit::Kind(item.kind)]), as_note()];
                item.doubt(
                    Field::Kind,
                    span,
                    "The amounts after it may be a part of it, or more.",
                    "Is this the whole amount?",
                )
                .choices = choices;
            }
        }
        kept.push(total);
    }
    kept
}

/// How many of the items `after` are parts of `total`, and whether they add up to it.
fn parts_of(total: &Item, after: &[Drafted], scene: Scene) -> Option<(usize, bool)> {
    let amount = |item: &Item| {
        item.money.filter(|money| {
            item.kind == ItemKind::Transaction
                && item.direction == total.direction
                && Some(money.currency()) == total.money.map(|own| own.currency())
        })
    };
    let figure = |item: &Item| item.evidence.get(&Field::Amount)?.span;
    let (whole, first) = (amount(total)?.minor(), &after.first()?.item);
    let between = scene.text.get(figure(total)?.end..figure(first)?.start)?;
    let (is_bracketed, is_introduced) =
        (between.contains('(') && !between.contains(')'), between.contains(": ") || between.contains(":\n"));
    (is_bracketed || is_introduced || between.contains(" - ") || between.contains("of which"))
        .then_some(())?;
    let mut sum = 0;
    for (at, part) in after.iter().take(MOST_PARTS).map_while(|part| amount(&part.item)).enumerate() {
        sum += part.minor();
        if sum == whole && at > 0 {
            return Some((at + 1, true));
        }
    }
    (is_bracketed && amount(first)?.minor() < whole).then_some((1, false))
}
