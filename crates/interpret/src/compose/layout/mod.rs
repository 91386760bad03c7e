//! A capture cut up by its tags: the parts that will be items, and the values in them.

mod days;
mod lines;
mod parts;
mod syntax;

use std::ops::Range;

use crate::mention::Found;
use crate::tagger::{Kind, Role, Tag};
use crate::token::{Shape, Token};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Value {
    pub role: Role,
    pub tokens: Range<usize>,
}

#[derive(Debug)]
pub struct Layout {
    pub parts: Vec<(Kind, Range<usize>)>,
    pub values: Vec<Value>,
    /// For each part, the place among `values` of a day that stands outside it and reaches it.
    pub days: Vec<Option<usize>>,
}

impl Layout {
    pub fn new(tags: &[Tag], tokens: &[Token], found: &[Found]) -> Self {
        let mut tags = tags.to_vec();
        syntax::overrule(&mut tags, tokens, found);
        lines::overrule(&mut tags, tokens, found);
        let mut values = Vec::<Value>::new();
        for (at, tag) in tags.iter().enumerate() {
            let Some(role) = tag.role.filter(|role| role.is_text() || tokens[at].shape != Shape::Literal)
            else {
                continue;
            };
            match values.last_mut() {
                Some(last)
                    if last.role == role
                        && last.tokens.end == at
                        && !tag.begins_value
                        && !tag.begins_item =>
                {
                    last.tokens.end += 1
                }
                _ => values.push(Value { role, tokens: at..at + 1 }),
            }
        }
        let parts = parts::parts(&tags, &values, tokens);
        Self { days: days::shared_days(&parts, &values, tokens), parts, values }
    }
}

/// Those of `all` that share a token with `tokens`. They are in order, and share none with each other.
pub fn overlapping<'a, T>(all: &'a [T], tokens: &Range<usize>, own: impl Fn(&T) -> &Range<usize>) -> &'a [T] {
    let start = all.partition_point(|one| own(one).end <= tokens.start);
    &all[start..start + all[start..].partition_point(|one| own(one).start < tokens.end)]
}
