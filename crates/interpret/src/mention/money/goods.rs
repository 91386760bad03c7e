//! Goods with a name of several words, whose first may pass for a verb and whose last for the name of
//! a number: `phone case 15`.

use std::borrow::Borrow;

use crate::token::{Cursor, Token};
use crate::vocabulary::Class;

const LONGEST_NAME: usize = 3;

/// How many words the name that ends at `end` has, if there is one.
pub fn compound_before<T: Borrow<Token>>(end: Cursor<T>) -> Option<usize> {
    (2..=LONGEST_NAME.min(end.position())).rev().find(|&words| {
        [Class::Goods, Class::Category].into_iter().any(|class| {
            let mut name = end.behind(words);
            name.skip(class) && name.position() == end.position()
        })
    })
}
