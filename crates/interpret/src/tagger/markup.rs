//! Examples as `training/markup.md` describes them.

use qilife_domain::Span;
use strum::VariantArray;
use thiserror::Error;

use super::{Kind, Role, Tag, input};
use crate::token::{Token, tokenize};
use crate::{Context, mention};

#[derive(Debug, Default)]
pub struct Example {
    /// Without its marks.
    pub text: String,
    items: Vec<(Span, Kind)>,
    values: Vec<(Span, Role)>,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadMarkup {
    #[error("“{0}” is not a kind or a role. training/markup.md lists them.")]
    Unknown(String),
    #[error("“{0}” is out of place. Close each mark before the next, and put \\ before a plain bracket.")]
    OutOfPlace(char),
    #[error("A mark is not closed.")]
    Open,
}

/// One window of an example, in the numbers that training takes.
#[derive(serde::Serialize)]
pub struct Encoded {
    pieces: Vec<input::Piece>,
    /// For each token: its first piece, its kind, its role, and whether it begins an item and a value.
    labels: Vec<[usize; 5]>,
}

impl std::str::FromStr for Example {
    type Err = BadMarkup;

    fn from_str(line: &str) -> Result<Self, BadMarkup> {
        let (mut example, mut letters) = (Self::default(), line.chars());
        let (mut item, mut value) = (None, None);
        while let Some(letter) = letters.next() {
            let here = example.text.len();
            let mut name = || letters.by_ref().take_while(|&letter| letter != ' ').collect::<String>();
            match (letter, item, value) {
                ('[', None, None) => item = Some((here, named(name())?)),
                ('{', _, None) => value = Some((here, named(name())?)),
                (']', Some((start, kind)), None) => {
                    example.items.push((Span::new(start, here), kind));
                    item = None;
                }
                ('}', _, Some((start, role))) => {
                    example.values.push((Span::new(start, here), role));
                    value = None;
                }
                ('[' | ']' | '{' | '}', ..) => return Err(BadMarkup::OutOfPlace(letter)),
                ('\\', ..) => {
                    example.text.extend(letters.next().map(|next| if next == 'n' { '\n' } else { next }))
                }
                _ => example.text.push(letter),
            }
        }
        if item.is_some() || value.is_some() { Err(BadMarkup::Open) } else { Ok(example) }
    }
}

fn named<T: std::str::FromStr>(name: String) -> Result<T, BadMarkup> {
    name.parse().map_err(|_| BadMarkup::Unknown(name))
}

impl Example {
    /// How many kinds and roles there are, each with one more for none.
    pub const LABELS: [usize; 2] = [Kind::VARIANTS.len() + 1, Role::VARIANTS.len() + 1];

    pub(crate) fn tags(&self, tokens: &[Token]) -> Vec<Tag> {
        let (kinds, roles) = (marks(&self.items, tokens), marks(&self.values, tokens));
        let tag = |((kind, begins_item), (role, begins_value))| Tag { kind, begins_item, role, begins_value };
        kinds.zip(roles).map(tag).collect()
    }

    pub fn encode(&self, context: &Context) -> Vec<Encoded> {
        let tokens = tokenize(&self.text, &[]);
        let tags = self.tags(&tokens);
        let encode = |window: input::Window| {
            let mut unseen = window.tokens.first().map_or(0, |&(token, _)| token.saturating_sub(1));
            let label = |&(token, piece): &(usize, usize)| {
                // The `@` of `@Ana` begins what the name does, and the network does not see it.
                let since = &tags[std::mem::replace(&mut unseen, token + 1)..=token];
                let Tag { kind, role, .. } = tags[token];
                [
                    piece,
                    kind.map_or(0, |kind| kind as usize + 1),
                    role.map_or(0, |role| role as usize + 1),
                    since.iter().any(|tag| tag.begins_item).into(),
                    since.iter().any(|tag| tag.begins_value).into(),
                ]
            };
            Encoded { labels: window.tokens.iter().map(label).collect(), pieces: window.pieces }
        };
        input::windows(&tokens, &mention::find(&self.text, &tokens, context), context.ledger)
            .into_iter()
            .map(encode)
            .collect()
    }
}

/// For each token, the mark that it is in, and whether it is the first there.
fn marks<T: Copy>(marks: &[(Span, T)], tokens: &[Token]) -> impl Iterator<Item = (Option<T>, bool)> {
    let mut last = None;
    tokens.iter().enumerate().map(move |(at, token)| {
        // The two tokens of `Sam's` share a span, and only the first is in `{who Sam}'s`.
        let is_second = at > 0 && tokens[at - 1].span == token.span;
        let own = if is_second { Span::new(token.span.end - 1, token.span.end) } else { token.span };
        let found = marks.iter().position(|(span, _)| span.overlaps(own));
        let is_first = found.is_some() && std::mem::replace(&mut last, found) != found;
        (found.map(|at| marks[at].1), is_first)
    })
}
