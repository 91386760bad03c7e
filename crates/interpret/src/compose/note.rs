//! The note that a capture becomes when it holds nothing else.

use qilife_domain::{Edit, Field, Item, ItemKind, Span};

use super::evidence::{CLEAR, Explain, LIKELY, STATED, choice};
use super::{Scene, filing, update};
use crate::tagger::Kind;
use crate::token::{Shape, Token};
use crate::vocabulary::Class;

/// The end of the Latin letters in Unicode.
const LAST_LATIN: char = '\u{24f}';

pub fn note(is_foreign: bool, scene: Scene) -> Item {
    let span = Span::new(0, scene.text.len());
    let mut item = Item { span: Some(span), ..Item::new(ItemKind::Note, scene.text.trim()) };
    item.explain(Field::Title, span, STATED, "A note keeps the whole text.");
    item.explain(
        Field::Kind,
        span,
        CLEAR,
        "It names nothing to do, and no money that you paid, received or owe.",
    );
    let called_off =
        scene.parts().filter(|part| part.kind == Kind::Dropped).find_map(|part| update::targets(&part));
    if is_foreign {
        item.explain(Field::Kind, span, LIKELY, "It does not read as English, so it is kept as written.");
    } else if scene.parts().any(|part| part.kind == Kind::Code) {
        item.is_login_code = true;
    } else if let Some(targets) = called_off {
        let choices = [choice("As suggested", [Edit::Kind(ItemKind::Note)])]
            .into_iter()
            .chain(targets.actions.into_iter().map(update::close));
        item.doubt(Field::Kind, span, "It may call off an open action.", "Does this close an action?")
            .choices = choices.collect();
    }
    filing::file_words(&mut item, &scene.all(), scene.tags_in(&scene.all()).collect(), scene);
    item
}

/// Whether the words are mostly of another language. The tagger knows only English, and would take a debt
/// for an expense.
pub fn is_foreign(tokens: &[Token]) -> bool {
    let (mut foreign, mut unknown, mut english) = (0, 0, 0);
    for word in tokens.iter().filter(|token| {
        token.shape == Shape::Word && !token.is(Class::FirstName) && !token.is(Class::Currency)
    }) {
        if (word.is(Class::Foreign) && !word.is_known())
            || word.word.chars().any(|letter| letter > LAST_LATIN)
        {
            foreign += 1;
        } else if word.is_strange() {
            unknown += usize::from(word.case != crate::token::Case::Upper);
        } else if word.word.len() > 2 {
            english += 1;
        }
    }
    foreign > english && foreign + unknown > 2 * english
}
