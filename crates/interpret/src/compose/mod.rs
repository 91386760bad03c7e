//! The last stage: builds items from the tags, the parsers' values and the ledger. All that the interpreter
//! knows of sums, shares, debts and open actions is here.

mod action;
mod amount;
mod bill;
mod breakdown;
mod budget;
mod category;
mod checks;
mod correction;
mod dating;
mod debt;
mod doubt;
mod duration;
pub(crate) mod evidence;
mod filing;
mod highlights;
mod layout;
mod list;
mod note;
mod payment;
mod people;
mod remarks;
mod repayment;
mod scene;
mod shares;
mod times;
mod title;
mod update;

pub use filing::category_of_purchase;
use layout::{Layout, Value};
use qilife_domain::{Item, Reading};
use scene::{Part, Scene};

use crate::Context;
use crate::mention::{Found, Person};
use crate::tagger::{Kind, Tagging};
use crate::token::Token;

/// An item, with the people that it names as the words gave them.
struct Drafted {
    item: Item,
    people: Vec<Person>,
}

pub fn read(text: &str, tokens: &[Token], found: &[Found], tagging: &Tagging, context: &Context) -> Reading {
    let layout = Layout::new(&tagging.tags, tokens, found);
    let scene = Scene { text, context, tokens, found, layout: &layout };
    let mut drafts = compose(scene);
    doubt::weigh(&mut drafts, tagging, scene);
    let mentions = highlights::list(&drafts, scene);
    let (people, threads) = (people::newcomers(&drafts, scene), filing::new_threads(&drafts, scene));
    let items = drafts.into_iter().map(|drafted| drafted.item).chain(people).chain(threads).collect();
    Reading { items, mentions }
}

fn compose(scene: Scene) -> Vec<Drafted> {
    let is_foreign = note::is_foreign(scene.tokens);
    let mut drafts: Vec<Drafted> = Vec::new();
    for part in scene.parts().filter(|_| !is_foreign) {
        let mut own = items(&part, drafts.last());
        own.iter_mut().for_each(|drafted| checks::unread_figures(&mut drafted.item, &part));
        own.iter_mut().for_each(|drafted| remarks::doubt(&mut drafted.item, &part));
        // `went to the bank and did the KYC` tells twice of one thing done.
        own.retain(|new| !drafts.last_mut().is_some_and(|last| update::absorb(&mut last.item, &new.item)));
        drafts.append(&mut own);
    }
    let mut drafts = breakdown::count_once(drafts, scene);
    if drafts.is_empty() && !scene.text.trim().is_empty() {
        drafts.push(action::named_and_timed(scene).unwrap_or_else(|| note::note(is_foreign, scene).into()));
    }
    if !is_foreign {
        checks::unused_amounts(&mut drafts, scene);
    }
    drafts
}

/// `before` is the item before it, whose person a debt may leave unsaid.
fn items(part: &Part, before: Option<&Drafted>) -> Vec<Drafted> {
    use Kind::*;
    match part.kind {
        Todo | Wait | Booking | Payable => vec![action::action(part)],
        Spent | Earned | Refund | Moved | Gave | Got | Unclear | Debited | Credited => {
            payment::payment(part, before)
        }
        Owed | Invoiced | Owe | Borrowed => debt::debts(part, before),
        Repaid | RepaidMe | Square | Forgave | Forgiven => repayment::repayments(part, before),
        TheyOwe | TheyRepaid => vec![debt::between_others(part)],
        Bill | BillFor => bill::bill(part),
        Budget => vec![budget::budget(part).into()],
        Done | Postponed | Corrected | Listed => update::updates(part),
        Dropped | Code => Vec::new(),
    }
}

impl From<Item> for Drafted {
    fn from(item: Item) -> Self {
        Self { item, people: Vec::new() }
    }
}
