//! What the interpreter has learned, for the owner to read, change and forget.

use qilife_domain::{Edit, Field, Item, ItemKind, Lesson, Subject};
use qilife_vault::{Area, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Typed;
use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Serialize, TS)]
pub struct LessonView {
    #[serde(flatten)]
    pub lesson: Lesson,
    /// In words: `“mum” is Ruth`.
    pub says: String,
    /// False when suggestions pass over it, as when its words have become someone's name.
    pub in_use: bool,
}

impl LessonView {
    pub(super) fn of_new(lessons: impl IntoIterator<Item = Lesson>) -> Vec<Self> {
        lessons.into_iter().map(|lesson| Self { says: lesson.in_words(), in_use: true, lesson }).collect()
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Lessons {}

impl Command for Lessons {
    const NAME: &'static str = "lessons";
    const READS: Option<&[Area]> = Some(&[Area::Lessons, Area::Names]);
    type Reply = Vec<LessonView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.with_context(|known, _| {
            let judged = |view: LessonView| LessonView {
                in_use: qilife_interpret::is_in_use(&view.lesson, known),
                ..view
            };
            Ok(LessonView::of_new(known.lessons.clone()).into_iter().map(judged).collect())
        })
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
            Subject::Payee => Field::Title,
            Subject::Transfer => Field::Account,
        };
        let typed = [Typed { field, value: means.clone() }];
        let means = match engine.edits(&Item::new(ItemKind::Transaction, ""), &typed)?.pop() {
            Some(Edit::Category(Some(name)) | Edit::Thread(Some(name)) | Edit::Bucket(Some(name))) => name,
            Some(Edit::Title(name)) if !name.trim().is_empty() => name,
            Some(Edit::Account(name)) => name.unwrap_or_default(),
            Some(Edit::People(mut people)) if people.len() == 1 => people.swap_remove(0),
            _ => return Err(AppError::Unreadable { field, text: means, expected: "one name".into() }),
        };
        engine.vault.teach(Lesson { about, words: words.clone(), means })?;
        Ok(engine.reader.refresh(&mut engine.vault, Page::ALL, &[], &words)?)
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
        Ok(engine.reader.refresh(&mut engine.vault, Page::ALL, &[], &self.lesson.words)?)
    }
}
