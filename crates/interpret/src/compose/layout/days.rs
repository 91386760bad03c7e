//! Days that several items share.

use std::ops::Range;

use super::{Value, overlapping};
use crate::compose::scene::BREAKS;
use crate::tagger::{Kind, Role};
use crate::token::Token;

/// A day outside any item reaches the items after it or, at the end of a line, those before it.
pub fn shared_days(parts: &[(Kind, Range<usize>)], values: &[Value], tokens: &[Token]) -> Vec<Option<usize>> {
    let (mut days, mut unreached) = (vec![None; parts.len()], 0);
    let is_outside = |value: &Value| overlapping(parts, &value.tokens, |part| &part.1).is_empty();
    let mut outside = values
        .iter()
        .enumerate()
        .filter(|(_, value)| matches!(value.role, Role::Due | Role::On) && is_outside(value))
        .peekable();
    let next_part = |value: &Value| parts.partition_point(|(_, own)| own.end <= value.tokens.start);
    while let Some((at, value)) = outside.next() {
        let next = next_part(value);
        let has_break = |between: Range<usize>| tokens[between].iter().any(|token| token.spells(BREAKS));
        let is_trailing = next > 0
            && parts.get(next).is_none_or(|(_, following)| {
                !has_break(parts[next - 1].1.end..value.tokens.start)
                    && has_break(value.tokens.end..following.start)
            });
        let until =
            outside.peek().map_or(parts.len(), |(_, later)| next_part(later).max(next + 1).min(parts.len()));
        let reached = if is_trailing { unreached.min(next - 1)..next } else { next..until };
        unreached = reached.end;
        // What was spent yesterday says nothing of when to call the bank.
        let suits = |kind: Kind| {
            parts.len() == 1
                || kind.is_action() == (value.role == Role::Due)
                || matches!(kind, Kind::Owed | Kind::Owe | Kind::Invoiced | Kind::Borrowed)
        };
        reached.filter(|&part| suits(parts[part].0)).for_each(|part| days[part] = days[part].or(Some(at)));
    }
    days
}
