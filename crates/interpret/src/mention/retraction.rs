//! Words that take back a date or an amount just given: `at 2, no sorry 3`.

use crate::token::Cursor;
use crate::vocabulary::Class;

/// Moves to where the right value should stand. The caller goes back if none does.
pub fn retraction(cursor: &mut Cursor) -> Option<()> {
    let pause = |cursor: &mut Cursor| {
        (0..3).take_while(|_| cursor.word(&[",", "-", ".", "…", "um", "uh", "oh"])).count()
    };
    pause(cursor);
    let said = (0..4).take_while(|_| {
        let is_said =
            cursor.skip(Class::Retraction) || cursor.word(&["no", "sorry", "actually", "wait", "oops"]);
        pause(cursor);
        is_said
    });
    (said.count() > 0).then_some(())?;
    let _ = cursor.phrase(&["it", "was"]) || cursor.phrase(&["it", "'s"]) || cursor.phrase(&["it", "is"]);
    Some(())
}
