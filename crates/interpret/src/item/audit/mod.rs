//! Checks a finished reading against the words, for signs that it is wrong. A draft that shows one
//! asks rather than look sure. Each sign went with wrong readings of captures in new voices.

mod money;
mod task;
mod trailing;

use qilife_domain::{Choice, Direction, Edit, Field, Item, ItemKind, Span};

use super::evidence::{Explain, as_note, choice, quote};
use super::{Drafted, Scene};
use crate::clause::{Clause, span_of};
use crate::mention::Term;
use crate::vocabulary::Class;

/// A longer capture is a story or a list, in which an amount or a day may well be only told of.
const MOST_CLAUSES: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sign {
    /// An amount, a split or a word of debt that no item accounts for.
    LooseMoney,
    /// A payment to a person, with no amount.
    UnknownSum,
    /// An action that ends in what may be a price.
    TrailingSum,
    /// An action that ends in what may be its hour.
    TrailingHour,
    /// Words that match an open action, and did not change it.
    MaybeDone,
    /// A plain expense or income that names someone, whose part in it is not known.
    Bystander,
    /// A plain expense or income, among many words that no rule read.
    Wordy,
    /// An expense or income that is worded as a correction, and matches no record.
    Correction,
    /// The words stop in mid sentence.
    BrokenOff,
    /// The writer is not sure either.
    Hedge,
    /// A day, a time or a repeat that the action did not take, or a due date that has passed.
    LooseDate,
    /// A note that names a time to come.
    Upcoming,
    /// An action made from words that do not ask for one.
    WeakTask,
    /// An action that may be only the tail of the item before it.
    Fragment,
}

/// A draft, and the clauses that it was read from.
struct Audit<'a> {
    item: &'a Item,
    own: Vec<&'a Clause<'a>>,
    clauses: &'a [Clause<'a>],
    drafts: &'a [Drafted],
    scene: Scene<'a>,
}

pub fn question(drafts: &mut [Drafted], clauses: &[Clause], scene: Scene) {
    if clauses.len() > MOST_CLAUSES || drafts.iter().any(|drafted| !drafted.item.is_complete()) {
        return;
    }
    let found = drafts.iter().enumerate().find_map(|(at, Drafted { item, .. })| {
        let is_own = |clause: &&Clause| item.span.is_some_and(|span| span.overlaps(clause.span()));
        let audit = Audit { item, own: clauses.iter().filter(is_own).collect(), clauses, drafts, scene };
        // What no item accounts for is asked about once.
        let loose = (at == 0).then(|| audit.loose_money()).flatten();
        let (sign, span) = loose.map(|span| (Sign::LooseMoney, span)).or_else(|| audit.sign())?;
        let at_hour =
            matches!(sign, Sign::TrailingSum | Sign::TrailingHour).then(|| audit.at_hour()).flatten();
        Some((at, sign, span, at_hour.into_iter().chain([audit.alternative(sign)])))
    });
    let Some((at, sign, span, alternatives)) = found else { return };
    let item = &mut drafts[at].item;
    let (reason, question) = sign.wording();
    let choices = [choice("As suggested", [Edit::Kind(item.kind)])].into_iter().chain(alternatives).collect();
    item.doubt(Field::Kind, span, format!("{} {reason}.", quote(span, scene.text)), question).choices =
        choices;
}

impl Audit<'_> {
    fn sign(&self) -> Option<(Sign, Span)> {
        let signs: &[Sign] = match self.item.kind {
            ItemKind::Note => &[Sign::Upcoming, Sign::MaybeDone],
            ItemKind::Action => &[
                Sign::BrokenOff,
                Sign::UnknownSum,
                Sign::TrailingSum,
                Sign::TrailingHour,
                Sign::Hedge,
                Sign::LooseDate,
                Sign::MaybeDone,
                Sign::WeakTask,
                Sign::Fragment,
            ],
            ItemKind::Transaction => &[Sign::Hedge, Sign::Correction, Sign::Bystander, Sign::Wordy],
            _ => &[Sign::Hedge],
        };
        signs.iter().find_map(|&sign| Some((sign, self.find(sign)?)))
    }

    fn find(&self, sign: Sign) -> Option<Span> {
        match sign {
            Sign::LooseMoney => self.loose_money(),
            Sign::UnknownSum => self.unknown_sum(),
            Sign::TrailingSum => self.trailing_sum(),
            Sign::TrailingHour => self.trailing_hour(),
            Sign::MaybeDone => self.open_action().map(|(span, _)| span),
            Sign::Bystander => self.bystander(),
            Sign::Wordy => self.wordy(),
            Sign::Correction => self.correction(),
            Sign::BrokenOff => self.broken_off(),
            Sign::Hedge => self.hedge(),
            Sign::LooseDate => self.loose_date(),
            Sign::Upcoming => self.upcoming(),
            Sign::WeakTask => self.taken_back().or_else(|| self.weak_task()),
            Sign::Fragment => self.fragment(),
        }
    }

    /// The reading that the sign points to.
    fn alternative(&self, sign: Sign) -> Choice {
        use ItemKind::*;
        let item = self.item;
        match sign {
            Sign::Upcoming => choice("Something to do", [Edit::Kind(Action)]),
            Sign::UnknownSum => {
                choice("I owe it", [Edit::Kind(Obligation), Edit::Direction(Direction::IOwe)])
            }
            Sign::Bystander | Sign::Wordy => {
                let (label, way) = if item.direction == Some(Direction::In) {
                    ("I spent it", Direction::Out)
                } else {
                    ("I received it", Direction::In)
                };
                choice(label, [Edit::Kind(Transaction), Edit::Direction(way)])
            }
            Sign::TrailingSum => {
                let money = self.own.first().and_then(|clause| clause.terms.last()?.amount()?.money);
                choice(
                    "I spent it",
                    [Edit::Kind(Transaction), Edit::Direction(Direction::Out), Edit::Amount(money)],
                )
            }
            Sign::MaybeDone if let Some((_, action)) = self.open_action() => {
                let target = Edit::Target { title: action.title.clone(), id: action.id };
                choice(format!("“{}” is done", action.title), [Edit::Kind(Update), target, Edit::Done(true)])
            }
            Sign::LooseDate if item.rrule.is_none() && item.date.is_some() => {
                choice("No date", [Edit::Kind(Action), Edit::Date(None), Edit::Time(None)])
            }
            _ if item.kind == Note => choice("Money spent or received", [Edit::Kind(Transaction)]),
            _ => as_note(),
        }
    }

    /// Doubt matters only where there is an amount or a day to be wrong about.
    fn hedge(&self) -> Option<Span> {
        let has_detail = self.item.money.is_some() || self.item.date.is_some() || self.item.kind.is_debt();
        let said = self.clauses.iter().flat_map(Clause::cursors).find_map(|start| {
            let mut end = start;
            (end.skip(Class::Unsure) && !end.at_word(&["why"])).then(|| span_of(end.since(start)))
        });
        let asked = || self.own.iter().find(|clause| clause.ends_in_question && clause.has(Term::is_amount));
        // In `text Sam I think it is at 7` the doubt is part of the message.
        let is_message = self.item.money.is_none()
            && self.own.iter().any(|clause| clause.verb().at_any(&[Class::Contact]));
        said.filter(|_| has_detail && !is_message).or_else(|| Some(asked()?.span()))
    }
}

impl Sign {
    /// What is said of the words that show it, and the question.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::LooseMoney => {
                ("may be about money or a debt, and is not accounted for", "Is this all that it says?")
            }
            Self::UnknownSum => {
                ("speaks of money for someone, and gives no amount", "Is this a task or a debt?")
            }
            Self::TrailingSum => ("may be an amount that was paid", "Is this a task or an expense?"),
            Self::TrailingHour => ("may be a time of day", "Is this when to do it?"),
            Self::MaybeDone => ("has words of an open action", "Does this complete it?"),
            Self::Bystander => ("may have paid, or may owe some of it", "Which way did the money go?"),
            Self::Wordy => ("says more than was read", "Which way did the money go?"),
            Self::Correction => {
                ("corrects an amount, and no recent record has these words", "Is this a new one?")
            }
            Self::BrokenOff => ("leaves the sentence unfinished", "Is this all that you meant?"),
            Self::Hedge => ("leaves a detail open", "Are the details right?"),
            Self::LooseDate => ("may not be read as it was meant", "Is the date right?"),
            Self::Upcoming => ("is still to come", "Is this something to do?"),
            Self::WeakTask => ("could be something to do or only a remark", "Is this something to do?"),
            Self::Fragment => ("may only say more about what comes before it", "Is this a task of its own?"),
        }
    }
}
