//! A job's deadline, scope and proof.

use qilife_domain::{Choice, Confidence, Edit, Evidence, Field, Item, excerpt};

use super::hiring::{PRICE_WORDS, is_price};
use crate::compose::evidence::{CLEAR, DOUBTFUL, LIKELY, choice};
use crate::token::{Cursor, Shape, Token, span_of};
use crate::vocabulary::Class;

/// One term as it was read.
pub(super) struct Read {
    pub text: Option<String>,
    pub evidence: Evidence,
}

impl Read {
    pub fn new(text: impl Into<String>, confidence: Confidence, reason: impl Into<String>) -> Self {
        Self { text: Some(text.into()), evidence: Evidence::new(None, confidence, reason) }
    }

    pub fn lacking(reason: impl Into<String>) -> Self {
        Self { text: None, evidence: Evidence::new(None, Confidence::NONE, reason) }
    }

    pub fn offering(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.evidence.choices = choices.into_iter().collect();
        self
    }
}

pub(super) fn deadline<'a>(action: &Item, mut words: impl Iterator<Item = Cursor<'a>>) -> Evidence {
    match action.evidence.get(&Field::Date) {
        Some(read) if action.date.is_some() || !read.choices.is_empty() => {
            return Evidence { span: None, ..read.clone() };
        }
        None if action.date.is_some() => {
            return Evidence::new(None, CLEAR, "The day that the action already has.");
        }
        _ => {}
    }
    let is_urgent = words.any(|at| at.at_class(Class::Urgent));
    let reason = if is_urgent { "It is wanted soon, and no day is named." } else { "No deadline is given." };
    // With no edits of their own, these are read as typed on the day that they are picked.
    let offered = ["Today", "Tomorrow", "In a week"].map(|label| choice(label, []));
    Evidence {
        question: Some("By when must it be done?".into()),
        ..Read::lacking(reason).offering(offered).evidence
    }
}

pub(super) fn scope(title: &str, work: &[Token]) -> Read {
    let is_aside = |at: &Cursor| is_price(*at) || at.at_class(Class::Urgent);
    let mut said = &work[..Cursor::each(work).skip(1).find(is_aside).map_or(work.len(), Cursor::position)];
    while let Some((last, rest)) = said.split_last()
        && (last.shape == Shape::Symbol || last.spells(PRICE_WORDS))
    {
        said = rest;
    }
    let text = span_of(said).of(title);
    match Cursor::each(said).find(|at| at.at_class(Class::VagueWork)).and_then(Cursor::peek) {
        _ if text.is_empty() => Read::lacking("No work is named."),
        Some(vague) => Read::new(
            text,
            DOUBTFUL,
            format!("“{}” does not say what, or how many.", excerpt(vague.span.of(title))),
        ),
        None if said.iter().filter(|term| term.is_content()).count() < 2 => {
            Read::new(text, DOUBTFUL, "One word does not say what is to be done.")
        }
        None => Read::new(text, CLEAR, "Your own words for the work."),
    }
}

pub(super) fn proof(work: &[Token]) -> Read {
    let offered = ["A photo of the result", "The finished file", "My own approval"];
    let offered = offered.map(|label| choice(label, [Edit::Proof(Some(label.into()))]));
    let usual = Cursor::each(work).find_map(|mut at| at.entry(Class::Proof));
    match usual {
        _ if Cursor::each(work).any(|at| at.at_class(Class::Opinion)) => {
            Read::lacking("Whether it is done well is a matter of opinion.").offering(offered)
        }
        Some(usual) => Read::new(usual.value, LIKELY, "The usual proof for this kind of job."),
        None => Read::lacking("This kind of job has no usual proof.").offering(offered),
    }
}
