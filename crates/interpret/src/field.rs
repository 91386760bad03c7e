use chrono::NaiveDate;
use qilife_domain::{ClockTime, Money, Repeat};

use crate::Context;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Ahead,
    Back,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedWhen {
    pub date: Option<NaiveDate>,
    pub time: Option<ClockTime>,
    pub rrule: Option<Repeat>,
}

pub fn when(text: &str, _context: &Context, _lean: Lean) -> Option<TypedWhen> {
    let (date, time) = (text.parse().ok(), text.parse().ok());
    (date.is_some() || time.is_some()).then_some(TypedWhen { date, time, rrule: None })
}

pub fn money(text: &str, context: &Context) -> Option<Money> {
    Money::parse(text, context.currency).ok()
}
