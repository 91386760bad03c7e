use strum::EnumString;

use super::Form;

/// A section of the vocabulary. Each is explained where its words are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    // calendar.txt
    Weekday,
    Month,
    AlsoAWord,
    NotADate,
    NamedDay,
    Now,
    Period,
    Which,
    Edge,
    Holiday,
    AmericanDate,
    PartOfDay,
    Meridiem,
    NamedTime,
    Zone,
    Frequency,
    Cue,
    UsualTime,
    FirstTime,
    // currencies.txt
    Currency,
    MinorUnit,
    Banknote,
    Nationality,
    Cuisine,
    NotACode,
    // deals.txt
    Deed,
    NoPayment,
    Estimate,
    Declined,
    Level,
    Income,
    Refund,
    OwnAccount,
    Bill,
    Means,
    MoneyNoun,
    Loan,
    Debt,
    Gift,
    NotAThing,
    Split,
    Half,
    Remainder,
    Forgiving,
    Rate,
    // filing.txt
    Category,
    Bucket,
    Priority,
    // foreign.txt
    Foreign,
    // goods.txt
    Goods,
    SideWord,
    LooseModifier,
    // grammar.txt
    Determiner,
    Preposition,
    Particle,
    Speaker,
    Pronoun,
    Impersonal,
    Object,
    Joint,
    Subordinator,
    Auxiliary,
    Intention,
    Adverb,
    Filler,
    Retraction,

    Negation,
    Unreal,
    QuestionWord,
    // jobs.txt
    Hiring,
    Seeking,
    Anyone,
    Urgent,
    OwnPlace,
    NoPlace,
    VaguePlace,
    VagueWork,
    Opinion,
    Proof,
    Venue,
    // names.txt
    FirstName,
    Trade,
    Kin,
    Honorific,
    Role,
    Place,
    // nouns.txt
    Noun,
    Adjective,
    Feeling,
    Reading,
    // numbers.txt
    Cardinal,
    Ordinal,
    Scale,
    Unit,
    Numbered,
    // spelling.txt
    Spelling,
    Abbreviation,
    // tasks.txt
    LeadIn,
    Wish,
    Waiting,
    Aside,
    Heading,
    Shortage,
    Deadline,
    Appointment,
    Meal,
    Done,
    Correction,
    Bookkeeping,
    Unsure,
    Warning,
    Someday,
    AfterDone,
    // titles.txt
    NoPurpose,
    Comment,
    // verbs.txt
    Verb,
    NounOrVerb,
    Stative,
    Past,
    SameInPast,
    Contact,
    Enquiry,
    Arranging,
    Moving,
    Finishing,
    Reporting,
    Synonym,
}

impl Class {
    /// There are fewer than 128 classes, so a set of them is one integer.
    pub const fn bit(self) -> u128 {
        1 << self as u8
    }

    /// Whether an entry also stands for this form of its first word.
    pub fn covers(self, form: Form) -> bool {
        use Class::*;
        match self {
            Verb | NounOrVerb | Stative | Deed | NoPayment | Split | Contact | Enquiry | Arranging
            | Moving | Finishing | Reporting | Synonym => true,
            Period | Holiday | AmericanDate | PartOfDay | UsualTime | Currency | MinorUnit | Banknote
            | Income | Refund | OwnAccount | Bill | MoneyNoun | Loan | Debt | Gift | NotAThing | Category
            | Bucket | Role | Noun | Reading | Scale | Unit | Numbered | Appointment | Meal | NotADate
            | Goods | SideWord => form == Form::WithS,
            _ => false,
        }
    }

    /// Whether its words hold a sentence together, rather than say what it is about.
    pub fn is_grammar(self) -> bool {
        use Class::*;
        matches!(self, Determiner | Preposition | Particle | Joint | Subordinator | QuestionWord)
            || matches!(
                self,
                Speaker | Pronoun | Impersonal | Object | Auxiliary | Adverb | Filler | Negation
            )
    }
}

/// The kinds of verb in [`Class::Deed`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Deed {
    Owe,
    Lend,
    Borrow,
    Repay,
    Return,
    Pay,
    Send,
    Cover,
    Get,
    Spend,
    Earn,
    Refund,
    Invoice,
    Cost,
    Arrive,
    Move,
}
