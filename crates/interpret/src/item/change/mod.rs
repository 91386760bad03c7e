//! Changes to what the ledger already has: an action done or moved, an amount corrected.

mod done;

use qilife_domain::{Edit, Field, Item, ItemKind, KnownAction, KnownTransaction, RecordId};

use super::Scene;
use super::dating::Dating;
use super::deal::Deal;
use super::evidence::{CLEAR, Explain, STATED, choice, quote, sum};
use super::title::Title;
use crate::clause::{Clause, Mood};
use crate::ledger::{Match, key_words};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::{Cue, When};
use crate::vocabulary::{Class, Lexeme};

const MOST_CHOICES: usize = 4;

pub struct Change<'a> {
    clause: &'a Clause<'a>,
    what: What<'a>,
    /// The records that fit equally well. Never empty.
    targets: Vec<(&'a str, Option<RecordId>)>,
    fit: Fit,
}

enum What<'a> {
    Done,
    Moved(Box<Dating<'a>>, &'a KnownAction),
    Corrected(&'a Term, &'a KnownTransaction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Each has words that the other lacks.
    Partial,
    /// One has all the words of the other.
    Close,
}

impl<'a> Change<'a> {
    pub fn of(clause: &'a Clause<'a>, scene: Scene<'a>) -> Option<Self> {
        let ledger = scene.context.ledger;
        let is_real =
            matches!(clause.gist.mood, Mood::Command | Mood::Wish | Mood::Label | Mood::Past | Mood::Present)
                && !clause.ends_in_question;
        if !is_real || (ledger.actions.is_empty() && ledger.transactions.is_empty()) {
            return None;
        }
        let verb = clause
            .verb()
            .peek()
            .filter(|verb| verb.is_content() && clause.gist.mood == Mood::Past)
            .map(|verb| verb.span);
        let is_beside_the_point = |term: &Term| {
            Some(term.span) == verb
                || term.is_when()
                || term.spells(&["cross", "tick", "round", "managed"])
                || term.is_marked(Mark::Alone)
                || term.is_any(&[Class::Done, Class::Correction, Class::Moving, Class::Feeling])
        };
        let nouns = key_words(&Title::new(clause.body()).without(&[], is_beside_the_point).text(scene.text)?);
        Self::corrected(clause, &nouns, scene)
            .or_else(|| Self::moved(clause, &nouns, scene))
            .or_else(|| Self::done(clause, &nouns, scene))
    }

    fn corrected(clause: &'a Clause<'a>, nouns: &[String], scene: Scene<'a>) -> Option<Self> {
        let amount = clause
            .cursors()
            .find(|at| at.next_is(Term::is_amount) && !at.after_word(&["not", "of", "from"]))?
            .peek()?;
        let mut matches =
            clause.mentions(Class::Correction).then(|| scene.context.ledger.transactions.matching(nouns))?;
        // Transactions come newest first, and a correction is of the latest.
        let found = matches.find(|found| found.is_whole() || found.shared == nouns.len())?.record;
        Some(Self {
            clause,
            what: What::Corrected(amount, found),
            targets: vec![(&found.title, found.id)],
            fit: Fit::Close,
        })
    }

    fn moved(clause: &'a Clause<'a>, nouns: &[String], scene: Scene<'a>) -> Option<Self> {
        let is_swapped =
            clause.cursors().any(|at| at.after_word(&["not", ">", "→"]) && at.next_is(Term::is_when));
        let is_restated =
            is_swapped || clause.has_word(&["instead", "actually"]) || clause.has_when(When::is_now);
        let is_move = clause.mentions(Class::Moving) || (is_restated && clause.gist.mood != Mood::Past);
        if !is_move {
            return None;
        }
        let new = clause
            .cursors()
            .rev()
            .filter(|at| at.after_word(&["to", "until", "for"]))
            .find_map(|at| at.peek()?.when());
        let mut dating = Dating::of(clause, |when| {
            new.map_or(!when.is_now() && when.cue != Cue::Topic, |new| std::ptr::eq(new, when))
        })?;
        // `move the sofa on saturday` is a new task, whatever else mentions a sofa. So is an `oil change`.
        let names_task = || {
            scene.context.ledger.actions.matching(nouns).any(|found| {
                found.is_whole() && found.shared > 1 && !found.words.iter().any(|word| word == "move")
            })
        };
        if new.is_none()
            && !names_task()
            && dating.when.cue != Cue::From
            && (clause.verb().at_word(&["move", "push"]) || clause.has_word(&["change", "shift"]))
        {
            return None;
        }
        dating.when = dating.when.far_end().filter(|_| dating.when.cue == Cue::From).unwrap_or(dating.when);
        let (best, fit) = best_actions(nouns, scene, |_| true)?;
        Some(Self::of_actions(clause, What::Moved(dating.into(), best.first()?), &best, fit))
    }

    fn of_actions(clause: &'a Clause<'a>, what: What<'a>, actions: &[&'a KnownAction], fit: Fit) -> Self {
        let targets =
            actions.iter().take(MOST_CHOICES).map(|action| (action.title.as_str(), action.id)).collect();
        Self { clause, what, targets, fit }
    }

    /// `went to the bank and did the KYC` tells twice of one thing done.
    pub fn repeats(&self, earlier: &Self) -> bool {
        matches!((&self.what, &earlier.what), (What::Done, What::Done)) && self.targets == earlier.targets
    }

    pub fn is_correction(&self) -> bool {
        matches!(self.what, What::Corrected(..))
    }

    /// `paid the rent 900` is an expense and also ticks off `pay rent`.
    pub fn goes_with(&self, deal: &Deal) -> bool {
        self.is_correction()
            || (self.fit == Fit::Close && matches!(self.what, What::Done) && deal.is_expense())
    }

    pub fn write(self, scene: Scene) -> Item {
        let (span, (title, target_id)) = (self.clause.span(), self.targets[0]);
        let mut item = Item {
            span: Some(span),
            target: Some(title.to_owned()),
            target_id,
            ..Item::new(ItemKind::Update, title)
        };
        item.explain(Field::Title, None, STATED, "The title of the record to change.");
        let reason = match &self.what {
            What::Done => {
                item.done = true;
                item.explain(Field::Done, span, CLEAR, "It tells of this as done.");
                format!("Completes your open action “{title}”.")
            }
            What::Moved(dating, action) => {
                dating.schedule(&mut item, scene);
                if let Some(date) = action.date.filter(|_| !dating.when.has_day()) {
                    item.set_when(item.when(scene.context.zone()).map(|when| when.on_day(date)));
                    item.date = Some(date);
                    item.explain(Field::Date, None, CLEAR, "Only the time changes.");
                }
                format!("Moves your open action “{title}”.")
            }
            What::Corrected(term, transaction) => {
                item.money = term.amount().and_then(|amount| amount.money);
                item.explain(
                    Field::Amount,
                    term.span,
                    STATED,
                    format!("{} is the right amount.", quote(term.span, scene.text)),
                );
                format!("Corrects “{title}”, which is recorded as {}.", sum(transaction.money))
            }
        };
        item.explain(Field::Kind, span, CLEAR, reason);
        if self.fit == Fit::Close && self.targets.len() == 1 {
            item.explain(Field::Target, span, CLEAR, format!("The words match “{title}”."));
        } else {
            let pick = |&(title, id): &(&str, _)| {
                choice(title, [Edit::Target { title: title.to_owned(), id }, Edit::Title(title.to_owned())])
            };
            let reason = if self.targets.len() == 1 {
                "Only some of the words match."
            } else {
                "The words match more than one open action."
            };
            item.doubt(Field::Target, span, reason, "Which action does this change?").choices =
                self.targets.iter().map(pick).collect();
        }
        item
    }
}

/// The open actions that `nouns` name best, among those that `suits` lets through.
fn best_actions<'a>(
    nouns: &[String],
    scene: Scene<'a>,
    suits: impl Fn(&Match<KnownAction>) -> bool,
) -> Option<(Vec<&'a KnownAction>, Fit)> {
    let rank = |found: &Match<KnownAction>| {
        let has_verb = matches!(found.words, [first, _, ..] if (Lexeme::of(first).is_verb() || !Lexeme::of(first).is_listed()) && !nouns.contains(first));
        let is_close =
            found.shared == nouns.len() || found.shared + usize::from(has_verb) == found.words.len();
        (if is_close { Fit::Close } else { Fit::Partial }, found.shared)
    };
    let matches = scene.context.ledger.actions.matching(nouns).filter(suits);
    let mut ranked: Vec<_> = matches.map(|found| (rank(&found), found.record)).collect();
    // One word among many on both sides is chance.
    ranked.retain(|&((fit, shared), _)| fit == Fit::Close || 3 * shared >= nouns.len());
    let best = ranked.iter().map(|(rank, _)| *rank).max()?;
    Some((ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, action)| action).collect(), best.0))
}
