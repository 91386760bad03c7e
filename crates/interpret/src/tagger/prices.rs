//! The examples hold few long lists of prices, and the network runs their entries together. So each is read apart.

use super::input::{Familiarity, Window, Word};
use super::network::Chances;
use super::{Kind, Role};
use crate::token::{Shape, Token};
use crate::vocabulary::Class;

const LONG_LIST: usize = 5;
const LONGEST_ENTRY: usize = 6;

/// One for each entry. Nothing unless all the words are such a list.
pub fn windows(words: &[Word], tokens: &[Token]) -> Option<Vec<Window>> {
    let is_break = |(at, _): &Word| tokens[*at].spells(&["\n", ";"]);
    let is_bought =
        |entry: &&[Word]| entry.iter().any(|(at, _)| tokens[*at].is_any(&[Class::Category, Class::Goods]));
    let entries = Vec::from_iter(words.split(is_break).filter(|entry| !entry.is_empty()));
    let bought = Vec::from_iter(entries.iter().copied().filter(is_bought));
    let is_list = entries.len() >= LONG_LIST
        && 3 * bought.len() >= 2 * entries.len()
        && entries.iter().all(|entry| stands_alone(entry, tokens));
    // `window 40` is a price only beside others.
    let between = words.iter().find(|word| is_break(word)).filter(|_| is_list)?;
    let above =
        Vec::from_iter(bought.iter().take(3).flat_map(|entry| entry.iter().chain([between])).cloned());
    Some(
        entries
            .iter()
            .map(|entry| Window {
                is_entry: true,
                ..Window::of(if is_bought(entry) { &[] } else { &above }, entry)
            })
            .collect(),
    )
}

/// `taxi 18`, but not `Ana 30` or `total 48`, which take their meaning from the entries around them.
fn stands_alone(entry: &[Word], tokens: &[Token]) -> bool {
    let own = || entry.iter().map(|&(at, _)| &tokens[at]);
    let is_name = |(_, pieces): &Word| {
        pieces.first().is_some_and(|piece| {
            [Familiarity::Known as i32, Familiarity::FirstName as i32].contains(&piece[3])
        })
    };
    entry.len() <= LONGEST_ENTRY
        && !entry.iter().any(is_name)
        && own().next_back().is_some_and(|last| last.shape == Shape::Number)
        && own().filter(|token| token.shape == Shape::Number).count() == 1
        && own().any(|token| token.shape == Shape::Word)
        && !own()
            .any(|token| token.spells(&[":", "me", "total", "subtotal", "tax", "tip", "budget", "budgets"]))
}

/// Makes one entry an item of its own. One that the network passed over becomes an expense that is asked about.
pub fn set_apart(entry: &mut [Chances]) {
    let (is_inside, count) = (|token: &Chances| token.kinds[0] <= 0.5, entry.len());
    if !entry.last().is_some_and(is_inside) {
        for (at, own) in entry.iter_mut().enumerate() {
            own.kinds.fill(0.0);
            own.roles.fill(0.0);
            (own.kinds[0], own.kinds[Kind::Spent as usize + 1], own.begins_item) = (0.4, 0.6, 0.0);
            own.roles[if at + 1 == count { Role::Sum } else { Role::For } as usize + 1] = 1.0;
        }
    }
    if let Some(first) = entry.iter_mut().find(|token| is_inside(token)) {
        first.begins_item = 1.0;
    }
}
