//! Things to do, to attend or to wait for.

mod anniversary;
mod ground;
mod plan;
mod statement;
mod verbless;
mod write;

use super::dating::Dating;
use super::{Scene, deal};
use crate::clause::{Break, Clause, Mood, Party};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::{Cue, Lean, When};
use crate::vocabulary::{Class, Deed};
use ground::Ground;

/// The title takes in this many remarks; a longer rant stays in the capture.
const MOST_REMARKS: usize = 3;
/// A longer clause does more than name what a task is about.
const LONGEST_TOPIC: usize = 12;

pub struct Task<'a> {
    clause: &'a Clause<'a>,
    ground: Ground,
    /// What it refers back to: `the tap is leaking, fix it`.
    occasion: Option<&'a Clause<'a>>,
    /// What the same sentence goes on to say about it.
    remarks: Vec<&'a Clause<'a>>,
}

impl<'a> Task<'a> {
    pub fn of(clause: &'a Clause<'a>, remark: Option<&'a Clause<'a>>, scene: Scene) -> Option<Self> {
        let ground = Ground::of(clause, due_date(clause, None, scene).as_ref(), scene)?;
        // `emailed the bank, no reply yet`
        let is_unanswered =
            clause.terms[0].spells(&["no", "nothing", "still"]) && !clause.has_word(&["from", "for", "on"]);
        let awaits_them = ground == Ground::Waiting
            && (is_unanswered || clause.has_word(&["his", "her", "their", "him", "them"]))
            && !clause.has(Term::is_person);
        // `…, it's 87.40, due monday`
        let refers_back = awaits_them || (ground == Ground::PaymentDue && !deal::names_matter(clause));
        let occasion =
            remark.filter(|_| (refers_back || !has_subject_matter(clause)) && clause.after < Break::Line);
        Some(Self { clause, ground, occasion, remarks: Vec::new() })
    }

    /// Its clause, if that is only a few words with no verb or date.
    pub fn jotting(&self) -> Option<&'a Clause<'a>> {
        matches!(self.ground, Ground::Jotting | Ground::Vague).then_some(self.clause)
    }

    /// Whether it is only a remark on the statement `before` it: `…, staying out of it`, `…, log that`.
    pub fn is_remark_on(&self, before: &Clause, follows_record: bool) -> bool {
        let clause = self.clause;
        if clause.after == Break::Line || clause.has(Term::is_when) {
            return false;
        }
        let is_told = follows_record
            || matches!(before.gist.mood, Mood::Past | Mood::Present)
            || (before.gist.mood == Mood::Unreal && clause.after == Break::Sentence);
        let names_errand = clause.mentions_any(&[Class::Category, Class::Appointment, Class::Bill])
            || clause.has(Term::is_amount);
        let is_empty = |term: &Term| !term.is_content() || term.is_any(&[Class::Bookkeeping, Class::Done]);
        let is_bookkeeping = clause.verb().at_any(&[Class::Bookkeeping])
            && clause.body().iter().all(is_empty)
            && !clause.has(Term::is_person);
        (is_told && self.jotting().is_some() && !names_errand) || (follows_record && is_bookkeeping)
    }

    /// Takes the clause before as its subject matter, if it has none or was announced by it:
    /// `parking fine 35, must pay it by friday`, `tax return, I have to send the receipts`.
    pub fn adopt(&mut self, before: &'a Clause<'a>) -> bool {
        let clause = self.clause;
        // `gas bill came, 120, it's due friday`
        let is_due = clause.has_word(&["due"]) && before.has(Term::is_amount) && !deal::names_matter(clause);
        let is_adopted = (is_due || matches!(self.ground, Ground::Command | Ground::Intention))
            && before.terms.len() <= LONGEST_TOPIC
            && clause.after < Break::Line
            && if before.has(Term::is_amount) {
                (is_due || (clause.deed() == Some(Deed::Pay) && !has_subject_matter(clause)))
                    && !clause.has(Term::is_amount)
            } else {
                clause.after == Break::Comma
                    && clause.gist.body > 0
                    && clause.mentions(Class::LeadIn)
                    && !before.has_word(&[",", "and"])
            };
        if is_adopted {
            self.occasion = Some(before);
        }
        is_adopted
    }

    /// Takes in a clause that only says more about this task.
    pub fn absorb(&mut self, clause: &'a Clause<'a>, would_be_task: bool) -> bool {
        let is_about_same = match clause.gist.subject {
            Party::Pronoun => true,
            Party::Thing(subject) => subject.iter().all(|term| term.is(Class::Impersonal)),
            Party::Me | Party::Named(_) => {
                !has_subject_matter(clause)
                    || (clause.has(|word| word.has_stem(&["cost"])) && !deal::names_matter(clause))
            }
        };
        let is_apart = clause.after == Break::Line || clause.gist.mood == Mood::Aside;
        let belongs = !is_apart
            && if would_be_task {
                is_about_same
                    || self.is_same_wait(clause)
                    || plan::only_starts(clause)
                    || self.is_split_by(clause)
            } else {
                clause.after < Break::Sentence
            };
        if belongs && self.remarks.len() < MOST_REMARKS {
            self.remarks.push(clause);
        }
        belongs
    }

    /// `nothing from the agent, waiting on him to confirm`.
    fn is_same_wait(&self, clause: &Clause) -> bool {
        self.ground == Ground::Waiting
            && clause.gist.mood == Mood::Waiting
            && clause.has_word(&["him", "her", "them", "his", "their", "it"])
            && !clause.has(Term::is_person)
    }

    /// `…, split with Ana and Raj`, after a payment still to make.
    fn is_split_by(&self, clause: &Clause) -> bool {
        self.remarks.len() < MOST_REMARKS
            && clause.verb().at_class(Class::Split)
            && !clause.has_amount(Mark::Price)
            && self.price().is_some()
    }
}

/// The date that a task in this clause would be due. `the email from monday` gives none.
fn due_date<'a>(clause: &Clause<'a>, start: Option<&Term>, scene: Scene) -> Option<Dating<'a>> {
    let now = scene.context.now;
    let (repeats, has_clock) = (clause.has_when(When::repeats), clause.has_when(When::has_clock));
    Dating::of(clause, |when| match when.cue {
        _ if start.and_then(Term::when).is_some_and(|start| std::ptr::eq(start, when)) => false,
        _ if when.is_now() => clause.gist.mood == Mood::Command,
        Cue::Topic => when.repeats() && has_clock,
        Cue::From => when.is_range() || when.has_clock() || repeats,
        _ => {
            when.is_calendar_date()
                || when.place(now, Lean::Ahead, None).date.is_none_or(|date| date >= now.date())
        }
    })
}

/// Whether it names anything besides its verb: `fix it` and `still waiting` do not.
fn has_subject_matter(clause: &Clause) -> bool {
    let words = clause.body().iter().filter(|term| term.is_content() || term.is_person()).count();
    words > usize::from(clause.verb().next_is(Term::is_content) || clause.gist.mood == Mood::Waiting)
}
