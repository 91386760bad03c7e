//! Jobs: actions that are handed to someone else. Their four terms are read from the action's own
//! words, each with its own confidence, and none of them counts toward the draft.

mod hiring;
pub(crate) mod place;
mod terms;

use qilife_domain::{Field, Item, ItemKind, Terms};

use crate::Context;
use crate::compose::evidence::{CLEAR, Explain, LIKELY};
use crate::token::{Cursor, tokenize};

/// Makes `action` a job if its words hand it to someone else.
pub(crate) fn recognise(action: &mut Item, context: &Context) {
    if !hiring::may_open(&action.title) {
        return;
    }
    let title = action.title.clone();
    let words = tokenize(&title, &[]);
    let price = action.money.or_else(|| hiring::price(&words, context));
    if hiring::work(&words).is_some_and(|work| work.is_job(price.is_some())) {
        if action.money != price {
            action.money = price;
            action.explain(Field::Amount, action.span, LIKELY, "The amount beside the work is its price.");
        }
        *action = hand_off(action.clone());
        action.explain(Field::Job, action.span, CLEAR, "Your words hand the work to someone else.");
        // Handing work off is something to do now, not something to wait for.
        action.waiting = false;
        action.evidence.remove(&Field::Waiting);
    }
}

/// `action` as a job, whatever its words are.
pub fn hand_off(action: Item) -> Item {
    let words = tokenize(&action.title, &[]);
    let work = hiring::work(&words).map_or(&words[..], |work| work.terms);
    let place = place::of_job(&action, work);
    let (scope, proof) = (terms::scope(&action.title, work), terms::proof(work));
    let evidence = [
        (Field::Place, place.evidence),
        (Field::Date, terms::deadline(&action, Cursor::each(&words))),
        (Field::Scope, scope.evidence),
        (Field::Proof, proof.evidence),
    ];
    let terms = Terms { scope: scope.text, proof: proof.text, evidence: evidence.into() };
    Item { place: place.text, job: Some(terms), ..action }
}

/// The job that a description asks for. All of it is one piece of work, whatever else it could be read as.
pub fn describe(description: &str, context: &Context) -> Item {
    let mut items = crate::interpret(description, context).items;
    items.retain(|item| !matches!(item.kind, ItemKind::Person | ItemKind::Thread));
    let whole = Item::new(ItemKind::Action, description.trim());
    let action = match <[Item; 1]>::try_from(items) {
        Ok([action]) if action.kind == ItemKind::Action => action,
        Ok(_) => whole,
        Err(items) => {
            let dated = items.into_iter().find(|item| item.kind == ItemKind::Action && item.date.is_some());
            dated.map_or(whole.clone(), |dated| Item { title: whole.title, ..dated })
        }
    };
    if action.job.is_some() { action } else { hand_off(action) }
}
