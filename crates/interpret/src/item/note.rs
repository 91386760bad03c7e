//! The note that a capture becomes when it holds nothing else.

use qilife_domain::{Field, Item, ItemKind, Span};

use super::evidence::{CLEAR, Explain, LIKELY, STATED};
use super::{Scene, filing};
use crate::clause::{Clause, Mood};
use crate::token::Shape;
use crate::vocabulary::Class;

/// The end of the Latin letters in Unicode.
const LAST_LATIN: char = '\u{24f}';

pub fn note(clauses: &[Clause], is_foreign: bool, scene: Scene) -> Item {
    let span = Span::new(0, scene.text.len());
    let mut item = Item { span: Some(span), ..Item::new(ItemKind::Note, scene.text.trim()) };
    item.explain(Field::Title, span, STATED, "A note keeps the whole text.");
    if is_foreign {
        item.explain(Field::Kind, span, LIKELY, "It does not read as English, so it is kept as written.");
    } else if clauses.iter().any(|clause| clause.gist.mood == Mood::Aside) {
        item.explain(Field::Kind, span, STATED, "It is marked as a thought to keep.");
    } else {
        item.explain(
            Field::Kind,
            span,
            CLEAR,
            "It names nothing to do, and no money that you paid, received or owe.",
        );
    }
    if let Some(clause) =
        clauses.iter().find(|clause| clause.has(|term| term.tag().is_some())).or(clauses.first())
    {
        filing::file(&mut item, clause.terms, clause.terms, filing::tag(clauses), scene);
    }
    item
}

/// Whether the words are mostly of another language. The rules would misread its grammar, and take
/// a debt for an expense.
pub fn is_foreign(clauses: &[Clause]) -> bool {
    let (mut foreign, mut unknown, mut english) = (0, 0, 0);
    let terms = clauses.iter().flat_map(|clause| clause.terms);
    for term in terms.filter(|term| term.is_plain() && term.shape == Shape::Word) {
        if (term.is(Class::Foreign) && !term.is_known())
            || term.word.chars().any(|letter| letter > LAST_LATIN)
        {
            foreign += 1;
        } else if !term.is_known() {
            unknown += 1;
        } else if term.word.len() > 2 {
            english += 1;
        }
    }
    foreign > 0 && foreign + unknown > english + usize::from(english > 0 && foreign == 1)
}
