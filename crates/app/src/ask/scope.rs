//! What a question is about, as the terms of a filter.

use qilife_domain::listed;
use qilife_interpret::{Context, Ledger};
use qilife_vault::Page;

use super::cues::Cue;
use super::question::{Piece, Question, Sense};
use crate::find::period::{self, Period};
use crate::find::{Key, term};
use crate::money::ALL_TIME;
use crate::{Engine, Result};

/// A name, a topic or a period.
#[derive(Clone)]
pub(super) struct Subject {
    pub term: String,
    /// To be said back.
    pub words: String,
    pub days: Option<Period>,
}

#[derive(Clone, Default)]
pub(super) struct Scope {
    /// One of each group must hold: `coffee`, at `Costa or Pret`.
    pub groups: Vec<Vec<Subject>>,
    /// Any will do.
    pub periods: Vec<Subject>,
    pub except: Vec<Subject>,
    /// The topics that no record has.
    pub absent: Vec<String>,
}

impl Engine {
    pub(super) fn has_records(&self, filter: &str) -> Result<bool> {
        Ok(!self
            .vault
            .filtered(&self.filter(filter)?, Default::default(), Page::first(1), self.now()?)?
            .is_empty())
    }
}

impl Question<'_> {
    /// Takes its names, topics and periods, with the words that join them. `among` is the filter of the records
    /// that a topic is looked for in, and `days` the key that periods get.
    pub fn scope(&self, among: &str, days: Key) -> Result<Scope> {
        let (mut scope, mut at) = (Scope::default(), 0);
        let (mut joints, mut last_was_period, mut is_exception) = (Vec::<&Piece>::new(), None, false);
        let is_comparison = self.has_any(&[Cue::Compare, Cue::Than]);
        while let Some(piece) = self.pieces.get(at) {
            let length =
                self.pieces[at..].iter().take_while(|own| matches!(own.sense, Sense::Topic)).count().max(1);
            let pieces = &self.pieces[at..at + length];
            at += length;
            if [Cue::And, Cue::Or, Cue::Than, Cue::Except].iter().any(|&cue| piece.is(cue))
                || (is_comparison && ["to", "with"].contains(&piece.words.as_str()) && !self.has(Cue::Than))
            {
                joints.push(piece);
            }
            let Some(subject) = self.subject(pieces, among, days, &mut scope)? else { continue };
            let (is_period, joints) = (subject.days.is_some(), std::mem::take(&mut joints));
            let is_joined = !joints.is_empty() && last_was_period == Some(is_period);
            let excepts = joints.iter().any(|joint| joint.is(Cue::Except));
            is_exception = excepts || (is_exception && is_joined);
            // `gas in May and food in June` joins two questions.
            let compares_with_now =
                is_period && scope.periods.is_empty() && joints.iter().any(|joint| joint.is(Cue::Than));
            if is_joined || excepts || compares_with_now {
                joints.iter().for_each(|joint| joint.take());
            }
            match scope.groups.last_mut() {
                _ if is_exception => scope.except.push(subject),
                _ if is_period
                    && !(is_joined
                        || scope.periods.is_empty()
                        || joints.iter().any(|joint| joint.is(Cue::Than))) =>
                {
                    continue;
                }
                _ if is_period => scope.periods.push(subject),
                Some(group) if is_joined => group.push(subject),
                _ => scope.groups.push(vec![subject]),
            }
            if is_period && is_comparison {
                joints.iter().filter(|joint| joint.is(Cue::Than)).for_each(|joint| joint.take());
            }
            pieces.iter().for_each(|piece| piece.take());
            last_was_period = Some(is_period);
        }
        if !self.named(Key::Thread).is_empty() {
            self.take(&[Cue::Trip]);
        }
        if !self.named(Key::Account).is_empty() {
            self.take(&[Cue::Account]);
        }
        Ok(scope)
    }

    fn subject(&self, pieces: &[Piece], among: &str, key: Key, scope: &mut Scope) -> Result<Option<Subject>> {
        let words = pieces.iter().map(|piece| piece.words.as_str()).collect::<Vec<_>>().join(" ");
        let plain = |term, words| Some(Subject { term, words, days: None });
        Ok(match &pieces[0].sense {
            Sense::Days(days) => {
                Some(Subject { term: days_term(key, days), words, days: Some(days.clone()) })
            }
            Sense::Record(key, _, name) => plain(term(Some(*key), name), name.clone()),
            Sense::Names(key, names) => plain(either(names.iter().map(|name| term(Some(*key), name))), words),
            Sense::Topic => {
                let each: Vec<_> = pieces.iter().map(|piece| term(None, &piece.words)).collect();
                let all = if let [one] = &each[..] { one.clone() } else { format!("({})", each.join(" ")) };
                // A word that no record has means "nothing" only if it is something that people pay for.
                match self.engine.has_records(&format!("{among} {all}"))? {
                    true => plain(all, words),
                    false
                        if let [one] = pieces
                            && self.is_bought(&one.words)? =>
                    {
                        scope.absent.push(words.clone());
                        plain(all, words)
                    }
                    false if self.is_bought(&words)? && !self.has_some_of(among, &each)? => {
                        scope.absent.push(words.clone());
                        plain(all, words)
                    }
                    false => {
                        // So that the reply names the word that was not found.
                        for (piece, own) in pieces.iter().zip(&each).take(pieces.len() - 1) {
                            if !self.engine.has_records(&format!("{among} {own}"))? {
                                break;
                            }
                            piece.take();
                        }
                        None
                    }
                }
            }
            Sense::Cues(_) | Sense::Amount(_) | Sense::Number(_) => None,
        })
    }

    fn is_bought(&self, words: &str) -> Result<bool> {
        let ledger = Ledger::default();
        let context = Context::new(self.engine.now()?, &self.home.locale, self.home.currency, &ledger);
        Ok(qilife_interpret::category_of_purchase(words, &context).is_some())
    }

    fn has_some_of(&self, among: &str, terms: &[String]) -> Result<bool> {
        self.engine.has_records(&format!("{among} {}", either(terms.iter().cloned())))
    }

    /// Takes its limits on each record's amount.
    pub fn amounts(&self) -> Vec<String> {
        let own = |piece: &Piece| {
            if let Sense::Amount(term) = &piece.sense { Some(piece.giving(term).clone()) } else { None }
        };
        self.pieces.iter().filter_map(own).collect()
    }
}

impl Scope {
    pub fn filter(&self, opening: &str) -> String {
        let any = |group: &Vec<Subject>| either(group.iter().map(|own| own.term.clone()));
        let groups = self.groups.iter().chain([&self.periods]).filter(|group| !group.is_empty()).map(any);
        let terms = [opening.to_owned()]
            .into_iter()
            .chain(groups)
            .chain(self.except.iter().map(|own| format!("-{}", own.term)));
        terms.collect::<Vec<_>>().join(" ").trim().into()
    }

    /// ` on gas and coffee except Visa`, or nothing.
    pub fn what(&self, preposition: &str) -> String {
        let names = |group: &Vec<Subject>| listed(group.iter().map(|own| own.words.clone()));
        let what = self.groups.iter().map(names).collect::<Vec<_>>().join(", ");
        if what.is_empty() { what } else { format!(" {preposition} {what}") }
    }

    /// ` in 2025 and 2026, except December`. With no period it is `otherwise`.
    pub fn when(&self, otherwise: &str) -> String {
        let all = listed(self.periods.iter().map(|own| own.words.clone()));
        let needs_in = all.split(' ').next().is_some_and(|first| {
            period::lacks_year(&[first]) || first.parse::<u16>().is_ok() || first == "the"
        });
        let when = match (all.is_empty(), needs_in) {
            (true, _) => otherwise.to_owned(),
            (_, true) => format!(" in {all}"),
            _ => format!(" {all}"),
        };
        let except = listed(self.except.iter().map(|own| own.words.clone()));
        if except.is_empty() { when } else { format!("{when}, except {except}") }
    }

    /// A scope for each of its periods, or else for each subject of the group that has several.
    pub fn sides(&self) -> Vec<Self> {
        if self.periods.len() > 1 {
            return self
                .periods
                .iter()
                .map(|own| Self { periods: vec![own.clone()], ..self.clone() })
                .collect();
        }
        let Some(at) = self.groups.iter().position(|group| group.len() > 1) else { return Vec::new() };
        let side = |own: &Subject| {
            let mut side = self.clone();
            side.groups[at] = vec![own.clone()];
            side
        };
        self.groups[at].iter().map(side).collect()
    }
}

pub(super) fn days_term(key: Key, days: &Period) -> String {
    let end = |day: &chrono::NaiveDate, open| if day == open { String::new() } else { day.to_string() };
    let value = match period::name(days) {
        Some(year) if year.len() == 4 => year,
        Some(_) => days.start().format("%Y-%m").to_string(),
        None if days.start() == days.end() => days.start().to_string(),
        None => format!("{}..{}", end(days.start(), ALL_TIME.start()), end(days.end(), ALL_TIME.end())),
    };
    term(Some(key), &value)
}

fn either(terms: impl Iterator<Item = String>) -> String {
    let terms: Vec<_> = terms.collect();
    if let [one] = &terms[..] { one.clone() } else { format!("({})", terms.join(" or ")) }
}
