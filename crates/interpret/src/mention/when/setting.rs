use qilife_domain::Locale;

use crate::token::{Cursor, Shape, Token};
use crate::vocabulary::{Class, Form};

/// What a rule must know besides the words in front of it.
#[derive(Debug, Clone, Copy)]
pub struct Setting {
    pub day_first: bool,
    pub is_american: bool,
    pub topic: Topic,
}

impl Setting {
    pub fn new(locale: &Locale, topic: Topic) -> Self {
        Self {
            day_first: locale.day_first(),
            is_american: locale.region().is_none_or(|region| region == "US"),
            topic,
        }
    }
}

/// What a stretch of text is about, which tells `dentist fri 3.30` from `coffee fri 3.30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Something was paid, and a bare number is needed to say how much.
    Money,
    Appointment,
    /// Both attended and paid for, like lunch.
    Outing,
    Other,
}

impl Topic {
    /// The topic at each token: that of the stretch between the stops and joining words around it.
    pub fn of_each(tokens: &[Token]) -> Vec<Self> {
        let ends_stretch =
            |token: &Token| token.spells(&["\n", ";", ".", ",", "and"]) || token.is(Class::Joint);
        let stretches = tokens.split_inclusive(ends_stretch);
        stretches.flat_map(|stretch| std::iter::repeat_n(Self::of(stretch), stretch.len())).collect()
    }

    fn of(tokens: &[Token]) -> Self {
        let mentions = |class| Cursor::each(tokens).any(|cursor| cursor.at_class(class));
        let numbers = tokens.iter().filter(|token| token.shape == Shape::Number).count();
        let lacks_amount = !mentions(Class::Currency) && numbers < 3;
        let tells_of_payment = tokens.iter().any(|token| {
            (token.is(Class::Deed)
                && token.form == Form::Past
                && !token.is_any(&[Class::Moving, Class::Arranging])
                && !token.has_stem(&["come", "land", "arrive"]))
                || matches!(token.stem(), "owe" | "pay" | "cost")
        });
        // `movie sat 12` may be paid for, but `movie tonight 8` is still to come. In `uber from the pub
        // tonight 11` and `beer for tonight 9` it is something else that is bought.
        let subject = Cursor::each(tokens).find(|cursor| cursor.at_any(&[Class::UsualTime, Class::Category]));
        let is_planned = subject.is_some_and(|subject| subject.at_class(Class::UsualTime))
            && Cursor::each(tokens)
                .any(|day| day.at_word(&["tonight", "tomorrow"]) && !day.after_word(&["for"]));
        match (
            mentions(Class::Appointment) || is_planned,
            mentions(Class::Category) && !mentions(Class::Role) && lacks_amount,
        ) {
            _ if tells_of_payment && lacks_amount => Self::Money,
            (true, true) => Self::Outing,
            (true, false) => Self::Appointment,
            (false, true) if !tokens.iter().take(1).any(|first| first.is(Class::Verb)) => Self::Money,
            (false, _) => Self::Other,
        }
    }
}
