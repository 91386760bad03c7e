//! What a question offers when the tagger is unsure. Which captures those are changes with each training, so
//! these tests find them among the examples.

use qilife_domain::{Item, Known, is_neutral};
use qilife_interpret::{interpret, interpret_example};

use crate::examples::{examples, records};
use crate::with_context;

#[test]
fn a_question_can_be_answered_and_mostly_offers_the_right_reading() {
    let (mut wrong, mut mended) = (0, 0);
    for (_, example) in examples().into_iter().filter(|(place, _)| place % 25 == 0) {
        let (marked, tagged) = with_context("en-GB", Known::default(), |context| {
            (interpret_example(&example, context), interpret(&example.text, context))
        });
        assert!(
            tagged.questions().iter().all(|asked| is_neutral(&asked.question, &example.text)),
            "{}",
            example.text
        );
        let is_alone = records(&tagged).len() == 1 && records(&marked).len() == 1;
        let Some(&field) = tagged.items[0]
            .doubts()
            .first()
            .filter(|_| is_alone && marked.items.iter().all(Item::is_complete))
        else {
            continue;
        };
        let answer = |choice: qilife_domain::Choice| {
            let mut answered = tagged.clone();
            choice.edits.into_iter().for_each(|edit| answered.items[0].edit(edit));
            let item = &answered.items[0];
            assert!(
                item.is_missing(field) || !item.doubts().contains(&field),
                "{}: {}",
                example.text,
                choice.label
            );
            records(&answered)
        };
        let offered: Vec<_> = tagged.items[0].choices(field).into_iter().map(answer).collect();
        if records(&tagged) != records(&marked) {
            wrong += 1;
            mended += usize::from(offered.contains(&records(&marked)));
        }
    }
    println!("one answer mends {mended} of {wrong}");
    assert!(wrong > 0 && 3 * mended >= wrong);
}
