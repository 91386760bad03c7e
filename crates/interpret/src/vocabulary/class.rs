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
    AfterThanksgiving,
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
    HomeSign,
    MinorUnit,
    Banknote,
    Nationality,
    Cuisine,
    NotACode,
    // deals.txt
    Deed,
    NoPayment,
    Income,
    Refund,
    Bill,
    Means,
    MoneyNoun,
    Gift,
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
    Adverb,
    Filler,
    Retraction,

    Negation,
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
    Waiting,
    Deadline,
    Appointment,
    Meal,
    Done,
    Correction,
    AfterDone,
    // verbs.txt
    Verb,
    NounOrVerb,
    Stative,
    Past,
    Contact,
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
            Verb | NounOrVerb | Stative | Deed | NoPayment | Contact | Arranging | Moving | Finishing
            | Reporting | Synonym => true,
            Period | Holiday | AmericanDate | PartOfDay | UsualTime | Currency | MinorUnit | Banknote
            | Income | Refund | Bill | MoneyNoun | Gift | Category | Bucket | Role | Noun | Reading
            | Scale | Unit | Numbered | Appointment | Meal | NotADate | Goods | SideWord => {
                form == Form::WithS
            }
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
