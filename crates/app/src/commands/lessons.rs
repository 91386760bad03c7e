//! What the interpreter has learned, for the owner to read, change and forget.

use qilife_domain::{Edit, Field, Item, ItemKind, Lesson, Subject};
use serde::Deserialize;
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result, Typed};

#[derive(Debug, Deserialize, TS)]
pub struct Lessons {}

impl Command for Lessons {
    const NAME: &'static str = "lessons";
    type Reply = Vec<Lesson>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.lessons()?)
    }
}

/// Changes what a lesson's words mean. The meaning is read as that field of a form would be.
#[derive(Debug, Deserialize, TS)]
pub struct Teach {
    pub lesson: Lesson,
}

impl Command for Teach {
    const NAME: &'static str = "teach";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        let Lesson { about, words, means } = self.lesson;
        let field = match about {
            Subject::Person => Field::People,
            Subject::Category => Field::Category,
            Subject::Thread => Field::Thread,
            Subject::Bucket => Field::Bucket,
        };
        let typed = [Typed { field, value: means.clone() }];
        let means = match engine.edits(&Item::new(ItemKind::Transaction, ""), &typed)?.pop() {
            Some(Edit::Category(Some(name)) | Edit::Thread(Some(name)) | Edit::Bucket(Some(name))) => name,
            Some(Edit::People(mut people)) if people.len() == 1 => people.swap_remove(0),
            _ => return Err(AppError::Unreadable { field, text: means, expected: "one name".into() }),
        };
        engine.vault.teach(Lesson { about, words: words.clone(), means })?;
        Ok(engine.reader.refresh(&mut engine.vault, &[], &words)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Forget {
    pub lesson: Lesson,
}

impl Command for Forget {
    const NAME: &'static str = "forget";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        engine.vault.forget(&self.lesson)?;
        Ok(engine.reader.refresh(&mut engine.vault, &[], &self.lesson.words)?)
    }
}
