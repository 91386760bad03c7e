use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use crate::{KnownPerson, RecordId};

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
    /// What to call a bank's payee.
    Payee,
    /// A bank's payee that is one of the owner's accounts. It means that account, or nothing in particular.
    Transfer,
}

impl Lesson {
    /// The same words about the same subject are one lesson, so a later correction replaces it.
    pub fn id(&self) -> RecordId {
        RecordId::fixed(&format!("lesson:{}:{}", <&str>::from(self.about), self.words))
    }

    /// Whom a lesson about a person stands for. Nobody once its words name someone in the ledger, since
    /// no lesson may give one person's records to another.
    pub fn person<'a>(&self, people: &'a [KnownPerson]) -> Option<&'a KnownPerson> {
        let is_taken = people.iter().any(|person| person.answers_to(&self.words));
        match KnownPerson::called(people, &self.means)[..] {
            [meant] if self.about == Subject::Person && !is_taken => Some(meant),
            _ => None,
        }
    }

    /// `“mum” is Ruth`.
    pub fn in_words(&self) -> String {
        let verb = match self.about {
            Subject::Person => "is",
            Subject::Category => "is in the category",
            Subject::Thread => "belongs to the thread",
            Subject::Bucket => "goes in the bucket",
            Subject::Payee => "is called",
            Subject::Transfer if self.means.is_empty() => return format!("“{}” is a transfer", self.words),
            Subject::Transfer => "is a transfer with",
        };
        format!("“{}” {verb} {}", self.words, self.means)
    }
}
