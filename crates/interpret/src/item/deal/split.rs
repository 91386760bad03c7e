//! How the words say that a bill is shared.

use qilife_domain::Money;

use super::{Figure, group, roles};
use crate::clause::{Break, Clause};
use crate::item::{Scene, unread};
use crate::mention::{Person, Term};
use crate::token::{APOSTROPHE_S, Cursor, Gap};
use crate::vocabulary::{Class, Deed, Form};

/// A bill is not split further than this.
pub const MOST_WAYS: usize = 40;

#[derive(Default)]
pub struct Split<'a> {
    /// Those who share it equally, besides the owner.
    pub people: Vec<Person>,
    pub ways: Option<u16>,
    /// `Sam owes a third` gives a size, and counts nobody else.
    pub is_fraction: bool,
    /// Shares that were stated outright.
    pub stated: Vec<(Person, &'a Term)>,
    /// The owner's own share, where it was stated.
    pub own: Option<&'a Term>,
    /// What each person's share is: `30 each`.
    pub each: Option<&'a Term>,
    /// The owner also has an equal share of what the stated shares leave.
    pub shares_rest: bool,
}

impl<'a> Split<'a> {
    /// The terms of sharing within a clause: `split with Ana`, `3 ways`, `going halves`.
    pub fn of(clause: &Clause<'a>, scene: Scene) -> Option<Self> {
        let start = clause.cursors().find(|&at| says_split(at))?;
        let mut people: Vec<_> = roles::people_in(start.rest())
            .iter()
            .flat_map(|person| group::members(person, scene))
            .take(MOST_WAYS)
            .collect();
        let lists =
            Cursor::each(start.rest()).filter(|at| at.after_word(&["with", "between", "among", "and"]));
        let grouped = lists.take(MOST_WAYS).flat_map(|at| group::named(at, scene));
        let grouped: Vec<_> = grouped
            .filter(|member| !people.iter().any(|named| named.who.name() == member.who.name()))
            .collect();
        people.extend(grouped);
        people.truncate(MOST_WAYS);
        // In `Ana and I are splitting it`, those who share come first.
        let verb = clause.verb();
        let is_main_verb = verb.position() <= start.position()
            && (clause.deed().is_none() || verb.at_any(&[Class::Split, Class::Auxiliary]));
        if people.is_empty() && is_main_verb {
            people = roles::people_in(clause.terms);
        }
        if people.is_empty() {
            let with =
                clause.cursors().skip(start.position()).find(|at| at.after_word(&["with"])).map(roles::noun);
            let is_one_person = |noun: &&[Term]| {
                noun.last().is_some_and(|head| head.is(Class::Role) && head.form == Form::Base)
            };
            people.extend(with.filter(is_one_person).and_then(|noun| roles::as_person(noun, scene)));
        }
        let counted = clause.cursors().find_map(ways);
        let ways = counted.or_else(|| fraction(clause).filter(|_| people.len() < 2));
        // `split the rest between Ana and Raj` leaves the owner out.
        let shares_rest = clause.has_word(&["rest", "remainder", "remaining"])
            && (clause.has_word(&["with", "us", "me", "ways"]) || people.is_empty());
        Some(Self { people, ways, is_fraction: ways != counted, shares_rest, ..Self::default() })
    }

    /// The terms of sharing in a clause that follows a `bill`.
    pub fn of_remark(clause: &Clause<'a>, bill: Money, is_paid_by_me: bool, scene: Scene) -> Option<Self> {
        let figure = Figure::of(clause);
        let is_part = |part: Money| part.minor() < bill.minor() && part.currency() == bill.currency();
        let is_new_bill = |figure: Figure| {
            !figure.money.is_some_and(is_part) || matches!(clause.deed(), Some(Deed::Spend | Deed::Pay))
        };
        if figure.is_some_and(is_new_bill) {
            return None;
        }
        let each = figure
            .filter(|figure| figure.is_per_head() || clause.has_word(&["each"]))
            .map(|figure| figure.term);
        if let Some(split) = Self::of(clause, scene) {
            return (figure.is_none() || each.is_some()).then_some(Self { each, ..split });
        }
        let is_owing = clause.deed() == Some(Deed::Owe);
        let names_share =
            clause.mentions(Class::Half) || clause.has_word(&["share", "part", "portion", "mine"]);
        let ways = fraction(clause).filter(|_| figure.is_none());
        if (clause.has_word(&["mine", "my"]) && !clause.has(Term::is_person))
            || (is_owing && clause.gist.is_mine())
        {
            let own = figure.map(|figure| figure.term);
            return (names_share && (own.is_some() || ways.is_some())).then(|| Self {
                own,
                ways,
                is_fraction: ways.is_some(),
                ..Self::default()
            });
        }
        // `paid 60 for dinner, Sam owes me 20` is a share, and `…, Sam owes me 20 for the cab` is not.
        let is_of_this_bill = is_owing
            && is_paid_by_me
            && !matches!(clause.after, Break::And | Break::Line)
            && (!roles::has_purpose(clause) || clause.has_word(&["it", "that"]));
        let named = Some(roles::people_in(clause.terms)).filter(|named| !named.is_empty() || each.is_some());
        let people = named.unwrap_or_else(|| roles::subjects(clause));
        match figure {
            _ if each.is_some() => Some(Self { people, each, ..Self::default() }),
            _ if people.is_empty() => None,
            Some(figure) if names_share || is_of_this_bill => Some(Self {
                stated: people.into_iter().map(|person| (person, figure.term)).collect(),
                ..Self::default()
            }),
            None if names_share || unread::gives_part(clause, scene) => {
                Some(Self { people, ways, is_fraction: ways.is_some(), ..Self::default() })
            }
            _ => None,
        }
    }

    /// The `4 of us` in a bill that is only later said to be shared.
    pub fn counted_in(clause: &Clause) -> Self {
        let mut counts = clause.cursors().filter(|at| at.ahead(1).at_word(&["of", "people", "persons"]));
        Self { ways: counts.find_map(ways), ..Self::default() }
    }

    pub fn with(mut self, more: Self) -> Self {
        let is_new = |person: &Person| !self.people.iter().any(|known| known.who == person.who);
        let added: Vec<_> = more.people.into_iter().filter(is_new).collect();
        self.people.extend(added);
        self.people.truncate(MOST_WAYS);
        self.stated.extend(more.stated);
        self.stated.truncate(MOST_WAYS);
        Self {
            ways: more.ways.or(self.ways),
            is_fraction: if more.ways.is_some() { more.is_fraction } else { self.is_fraction },
            own: more.own.or(self.own),
            each: more.each.or(self.each),
            shares_rest: more.shares_rest || self.shares_rest,
            ..self
        }
    }
}

fn says_split(at: Cursor<Term>) -> bool {
    let next = at.ahead(1);
    let is_noun = at.after_any(&[Class::Determiner])
        || at.after_word(&[APOSTROPHE_S, "banana"])
        || at.at_word(&["shares"]);
    let is_fifty_fifty = at.at_word(&["50"]) && next.at_word(&["50"]) && next.gap() != Gap::Space;
    let is_between_us = at.at_word(&["between", "among"])
        && (next.next_is(Term::is_person)
            || next.at_word(&["me", "us"])
            || ways(next).or_else(|| ways(next.ahead(1))).is_some());
    (at.at_class(Class::Split) && !is_noun)
        || is_fifty_fifty
        || is_between_us
        || (ways(at).is_some() && next.at_word(&["ways"]))
}

/// `3 ways`, `the 4 of us`, `between 5`.
fn ways(at: Cursor<Term>) -> Option<u16> {
    let (term, next) = (at.peek()?, at.ahead(1));
    let count = u16::try_from(term.digits(2).or_else(|| term.value(Class::Cardinal))?).ok()?;
    let counts_heads = next.at_word(&["ways", "way", "people", "persons"])
        || next.at_phrase(&["of", "us"])
        || at.after_word(&["we", "us"])
        || at.behind(2).at_phrase(&["we", "are"])
        || at.after_word(&["between", "among", "by", "in", "into", "on", "for"]);
    (counts_heads && (2..=MOST_WAYS).contains(&count.into())).then_some(count)
}

pub fn fraction(clause: &Clause) -> Option<u16> {
    clause.cursors().find_map(|mut at| at.value(Class::Half))
}
