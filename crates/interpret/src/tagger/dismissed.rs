//! What the network is shown when the owner has dismissed a highlight.

use crate::{Context, mention, token};

/// Dismissing a sum or a name can change what an item is, and dismissing its day does not. So the network
/// still sees the day.
pub fn with_dismissed_days(text: &str, context: &Context) -> Option<Vec<token::Token>> {
    context.literal.first()?;
    let tokens = token::tokenize(text, &[]);
    let days: Vec<_> = mention::find(text, &tokens, context)
        .into_iter()
        .filter(|found| matches!(found.meaning, mention::Meaning::When(_)))
        .filter_map(|found| {
            Some(tokens.get(found.tokens.start)?.span.join(tokens[..found.tokens.end].last()?.span))
        })
        .collect();
    let others = context.literal.iter().filter(|&&span| !days.iter().any(|day| day.overlaps(span)));
    Some(token::tokenize(text, &Vec::from_iter(others.copied())))
}
