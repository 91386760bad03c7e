use strum::{EnumIter, IntoStaticStr};

/// Something about a reading that bears on whether it is right. Its weight is in `weights/risk.tsv`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Sign {
    StrangeWord,
    UnlistedWords,
    GuessedName,
    Negation,
    Chatty,
    Question,
    RunOn,
    WeakCut,
    LooseWhen,
    NearAction,
    Jotting,
    VerblessEvent,
    TaskWithStatement,
    TaskInStory,
    ShortNote,
    NoteWithPerson,
    NoteWithDeed,
    WordyMoney,
    MoneyWithPerson,
    Shares,
    // These make a mistake less likely.
    Debt,
    OnLines,
    PlainExpenses,
    Timed,
    Unreal,
    Several,
}

impl Sign {
    /// What is said of the words that show it.
    pub fn wording(self) -> &'static str {
        match self {
            Self::StrangeWord => "is not a word that is known",
            Self::UnlistedWords => "is one of several unfamiliar words",
            Self::GuessedName => "was taken for a name",
            Self::Negation => "denies something",
            Self::Chatty => "reads like a remark",
            Self::Question => "ends in a question mark",
            Self::RunOn => "was split off where there is no punctuation",
            Self::WeakCut => "may only say more about what comes before it",
            Self::LooseWhen => "is a day or a time that is not used",
            Self::NearAction => "has words of an open action",
            Self::Jotting => "has no verb and no date",
            Self::VerblessEvent => "has a date and no verb",
            Self::TaskWithStatement => "may tell of something rather than ask for it",
            Self::TaskInStory => "comes in the middle of a story",
            Self::ShortNote => "is short enough to be a task",
            Self::NoteWithPerson => "names someone",
            Self::NoteWithDeed => "may tell of something changing hands",
            Self::WordyMoney => "says more than was read",
            Self::MoneyWithPerson => "names someone who may have paid, or may owe some of it",
            Self::Shares => "is a split, which is easy to miscount",
            Self::Debt | Self::OnLines | Self::PlainExpenses | Self::Timed | Self::Unreal | Self::Several => {
                "may mean something else"
            }
        }
    }
}
