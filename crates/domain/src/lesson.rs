use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use crate::RecordId;

/// What one of the owner's corrections taught. It only ever changes suggestions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Lesson {
    pub about: Subject,
    /// The owner's words, in lower case: `mum`, `corner shop`.
    pub words: String,
    /// The name of the person, category, thread or bucket that they stand for.
    pub means: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Subject {
    Person,
    Category,
    Thread,
    Bucket,
}

impl Lesson {
    /// The same words about the same subject are one lesson, so a later correction replaces it.
    pub fn id(&self) -> RecordId {
        RecordId::fixed(&format!("lesson:{}:{}", <&str>::from(self.about), self.words))
    }
}
