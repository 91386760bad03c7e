//! Money and things that change hands. A clause gives a [`Sense`], later clauses may complete it,
//! and the ledger has the last word on whether a payment settles a debt.

mod account;
mod balance;
mod debt;
mod figure;
mod follow;
mod forgive;
mod group;
mod label;
mod purpose;
mod remark;
mod returning;
mod roles;
mod setting;
mod settle;
mod share;
mod spending;
mod split;
mod telling;
mod theirs;
mod write;

use qilife_domain::Span;

use super::dating::Dating;
use super::{Scene, filing};
use crate::clause::{Break, Clause, Mood};
use crate::mention::Term;
use crate::mention::when::{Cue, Lean, When};
use crate::vocabulary::{Class, Deed};
use account::{Account, Flow, Sense};
use figure::Figure;
pub use follow::names_matter;
pub use group::sharers;
pub use setting::{Listed, foresees_return, heading};
use split::Split;
use telling::Telling;

/// A longer clause says more than the rules have read of it.
const MOST_UNEXPLAINED_WORDS: usize = 8;

/// A longer clause does more than give a price.
const LONGEST_PRICE_TAG: usize = 32;

pub struct Deal<'a> {
    clause: &'a Clause<'a>,
    /// Covers the clauses that completed it.
    span: Span,
    account: Account,
    figure: Option<Figure<'a>>,
    thing: Option<&'a [Term]>,
    /// The day that money moved.
    day: Option<Dating<'a>>,
    due: Option<Dating<'a>>,
    split: Option<Split<'a>>,
    /// The figure is the owner's part of a bill, not the whole.
    is_own_share: bool,
    /// What is still owed after a repayment.
    remainder: Option<&'a Term>,
    /// The words that say that nothing is: `we're square`.
    squared: Option<Span>,
    /// The clause before, which may say what it was for.
    occasion: Option<&'a Clause<'a>>,
    /// For a bare tip, the expense that it came with: `haircut 25 plus 5 tip`.
    tipped_on: Option<&'a Clause<'a>>,
    /// Its `#name`, which may stand in a clause that completed it.
    tag: Option<&'a Term>,
}

impl<'a> Deal<'a> {
    /// `earlier` is the deal before it, whose verb it may share, and `remark` the clause just before.
    pub fn of(
        clause: &'a Clause<'a>,
        earlier: Option<&Self>,
        remark: Option<&'a Clause<'a>>,
        scene: Scene,
    ) -> Option<Self> {
        let figure = Figure::of(clause);
        if figure.is_some_and(|figure| figure.is_imagined(clause)) {
            return None;
        }
        let is_day = |when: &When| {
            // `the wifi this month` says which bill, and not when it was paid.
            let now = scene.context.now;
            let is_under_way =
                when.is_long_stretch() && when.place(now, Lean::Ahead, None).date == Some(now.date());
            !when.is_now()
                && !is_under_way
                && !matches!(when.cue, Cue::By | Cue::For)
                // `tickets for saturday's gig`
&& (when.cue != Cue::Topic || !(when.is_calendar_date() || (when.is_weekday() && clause.has_word(&["for"]))))
        };
        let day = Dating::under_heading(Dating::of(clause, is_day), clause);
        let lean = day.as_ref().and_then(|day| day.own_lean(scene));
        let telling = Telling { clause, figure, lean, scene };
        let (account, returned) = match telling.by_mood(day.as_ref(), earlier) {
            Some(account) => (account, None),
            None => telling.returning(clause).map(|(account, thing)| (account, Some(thing)))?,
        };
        let thing = roles::thing(clause).filter(|_| {
            account.sense.is_personal()
                && account.sense != Sense::Covered
                && !account.is_forgiven
                && clause.deed() != Some(Deed::Cover)
                && !figure.is_some_and(|figure| figure.is_money() && !figure.is_model_number(clause))
        });
        let thing = returned.or(thing);
        let is_debt = matches!(account.sense, Sense::Owed(_) | Sense::Invoiced);
        let is_promised = is_debt
            && (lean == Some(Lean::Ahead)
                || clause.has_word(&["will", "back"])
                || clause.mentions(Class::Deadline)
                || clause.gist.mood == Mood::Need);
        let is_brief = clause.terms.iter().filter(|term| term.is_content()).count() <= MOST_UNEXPLAINED_WORDS;
        let occasion = remark.filter(|_| clause.after < Break::Line);
        let is_bare_tip = clause.after < Break::Line
            && clause.has(Term::is_content)
            && !clause.has(|term| term.is_content() && !term.has_stem(&["tip"]));
        let day_of_occasion =
            || Dating::of(occasion.filter(|remark| remark.gist.mood == Mood::Past)?, is_day);
        Some(Self {
            clause,
            span: clause.span(),
            account: account
                .doubted_unless(!clause.ends_in_question, "It ends in a question mark.")
                .doubted_unless(
                    !figure.is_some_and(Figure::could_be_word),
                    "The number could stand for “for” or “to”.",
                )
                .doubted_unless(is_brief, "Many of the words are unexplained, and may change the meaning."),
            figure: figure.filter(|_| thing.is_none()),
            thing,
            day: day.filter(|_| lean != Some(Lean::Ahead)).or_else(day_of_occasion),
            due: Dating::of(clause, |when| {
                when.cue == Cue::By
                    || (is_promised
                        && is_day(when)
                        && when.place(scene.context.now, Lean::Ahead, None).date
                            >= Some(scene.context.now.date()))
            }),
            split: Split::of(clause, scene)
                .or_else(|| Split::of(occasion.filter(|remark| remark.verb().at_class(Class::Split))?, scene))
                .filter(|_| !is_debt),
            is_own_share: false,
            remainder: None,
            squared: clause
                .terms
                .last()
                .filter(|last| {
                    figure.is_some()
                        && last.is(Class::Level)
                        && !clause.mentions_any(&[Class::Unreal, Class::Negation])
                })
                .map(|last| last.span),
            occasion,
            tipped_on: earlier
                .filter(|earlier| earlier.is_expense() && is_bare_tip)
                .map(|earlier| earlier.clause),
            tag: filing::tag([clause]),
        })
    }

    /// In `notary work, earned 150` the jotting before the amount is what it was for, and no task.
    pub fn adopt(&mut self, jotting: &'a Clause<'a>) -> bool {
        let is_occasion = self.clause.after <= Break::Comma
            && self.figure.is_some()
            && !self.account.sense.is_personal()
            && !follow::names_matter(self.clause);
        self.occasion = self.occasion.or(is_occasion.then_some(jotting));
        is_occasion
    }

    /// Its clause, if that gives a price and does not say that it was paid.
    pub fn price_tag(&self) -> Option<&'a Clause<'a>> {
        let is_unpaid = self.clause.gist.mood == Mood::Label
            || self.clause.deed() == Some(Deed::Cost)
            || self.clause.mentions(Class::Bill) && self.clause.deed() != Some(Deed::Pay);
        (self.is_expense() && self.split.is_none() && is_unpaid).then_some(self.clause)
    }

    /// Whether it is only a price, which `clause` says was not paid: `…, so I left it`.
    pub fn is_declined_by(&self, clause: &Clause) -> bool {
        self.is_expense()
            && !matches!(self.clause.deed(), Some(Deed::Pay | Deed::Spend | Deed::Send | Deed::Get))
            && clause.mentions(Class::Declined)
            && self.clause.terms.len() <= LONGEST_PRICE_TAG
            && !self.clause.mentions(Class::Bill)
            && (std::ptr::eq(clause, self.clause)
                || (clause.after < Break::Line && !clause.has(Term::is_amount)))
    }

    /// `…, costs 80`, which after a task is what that will cost.
    pub fn only_prices(&self) -> bool {
        self.is_expense()
            && self.clause.after <= Break::Comma
            && self.clause.gist.mood != Mood::Past
            && self.clause.has(|word| word.has_stem(&["cost", "price", "fee"]))
            && !self.clause.mentions(Class::Split)
            && !names_matter(self.clause)
    }

    /// `it would be 3000. Three grand!` only says a price again.
    pub fn is_echo(&self) -> bool {
        let money = self.figure.and_then(|figure| figure.money);
        let said_before =
            |before: &Clause| before.has(|term| term.amount().is_some_and(|amount| amount.money == money));
        self.clause.gist.mood == Mood::Label && self.occasion.is_some_and(said_before)
    }

    pub fn is_expense(&self) -> bool {
        self.account.sense == Sense::Spent
    }
}
