//! From the network's chances to the likeliest tags, and to the other tags that have a chance.

use std::ops::Range;

use strum::VariantArray;

use super::network::Chances;
use super::{Kind, Role, Tag};

/// A rival with less chance than this cannot move a confidence by much.
const LEAST_CHANCE: f32 = 0.02;

pub struct Tagging {
    /// One for each token.
    pub tags: Vec<Tag>,
    /// The likeliest first.
    pub rivals: Vec<Rival>,
}

/// One way in which the tags may be wrong.
#[derive(Debug, Clone)]
pub struct Rival {
    pub chance: f32,
    pub tokens: Range<usize>,
    change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Change {
    /// With the token that is likeliest to be its amount, if it has none.
    Kind(Option<Kind>, Option<usize>),
    Role(Option<Role>),
    BeginsItem(bool),
    BeginsValue(bool),
}

impl Rival {
    pub fn apply(&self, tags: &[Tag]) -> Vec<Tag> {
        let mut tags = tags.to_vec();
        let own = &mut tags[self.tokens.clone()];
        match self.change {
            Change::Kind(kind, sum) => {
                own.iter_mut().for_each(|tag| tag.kind = kind);
                own[0].begins_item = kind.is_some();
                sum.into_iter().for_each(|at| tags[at].role = Some(Role::Sum));
            }
            Change::Role(role) => own.iter_mut().for_each(|tag| tag.role = role),
            Change::BeginsItem(begins) => own[0].begins_item = begins,
            Change::BeginsValue(begins) => own[0].begins_value = begins,
        }
        tags
    }

    pub fn is_open(&self) -> bool {
        matches!(self.change, Change::Kind(Some(kind), _) if kind.is_open())
    }

    pub fn is_of_kind(&self) -> bool {
        matches!(self.change, Change::Kind(..))
    }
}

/// `chances` are those of the tokens at `places`. The network did not see the rest of the `count` tokens.
pub fn decode(count: usize, places: &[usize], chances: &[Chances]) -> Tagging {
    let mut decoder = Decoder { places, chances, tags: vec![Tag::default(); count], rivals: Vec::new() };
    decoder.roles();
    decoder.items();
    let Decoder { tags, mut rivals, .. } = decoder;
    rivals.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    Tagging { tags, rivals }
}

struct Decoder<'a> {
    places: &'a [usize],
    chances: &'a [Chances],
    tags: Vec<Tag>,
    rivals: Vec<Rival>,
}

impl Decoder<'_> {
    fn roles(&mut self) {
        let ranks: Vec<_> = self.chances.iter().map(|own| ranked(&own.roles)).collect();
        for (at, &[best, ..]) in ranks.iter().enumerate() {
            let (tag, begins) = (&mut self.tags[self.places[at]], self.chances[at].begins_value);
            (tag.role, tag.begins_value) = (label(Role::VARIANTS, best), begins > 0.5);
            if best > 0 && at > 0 && ranks[at - 1][0] == best {
                self.rival(begins.min(1.0 - begins), at..at + 1, Change::BeginsValue(begins <= 0.5));
            }
        }
        // The words of one value are in doubt together, and count as one rival.
        for rank in 1..3 {
            let chance = |at: usize| self.chances[at].roles[ranks[at][rank]];
            let is_alike = |one: usize, next: usize| {
                [0, rank].iter().all(|&rank| ranks[one][rank] == ranks[next][rank])
                    && chance(one).max(chance(next)) < 4.0 * chance(one).min(chance(next))
            };
            let runs: Vec<_> =
                runs(0..ranks.len(), is_alike).map(|run| (mean(run.clone().map(chance)), run)).collect();
            for (chance, run) in runs {
                self.rival(chance, run.clone(), Change::Role(label(Role::VARIANTS, ranks[run.start][rank])));
            }
        }
    }

    fn items(&mut self) {
        let chances = self.chances;
        let inside = |at: usize| 1.0 - chances[at].kinds[0];
        let begins = |at: usize| chances[at].begins_item;
        let goes_on = |one: usize, next: usize| {
            (inside(one) > 0.5) == (inside(next) > 0.5) && (begins(next) <= 0.5 || inside(next) <= 0.5)
        };
        let mut last: Option<(usize, Option<Kind>)> = None;
        let mut items: Vec<Range<usize>> = Vec::new();
        for run in runs(0..chances.len(), goes_on) {
            if inside(run.start) <= 0.5 {
                self.doubt_outside(run);
                continue;
            }
            // Words that the network left out of the middle of an item do not end it.
            let kind = label(Kind::VARIANTS, self.likeliest_kind(run.clone()));
            match items
                .last_mut()
                .filter(|_| begins(run.start) <= 0.5 && last.is_some_and(|(_, own)| own == kind))
            {
                Some(item) => item.end = run.end,
                None => items.push(run.clone()),
            }
            last = Some((run.end, kind));
        }
        for (number, item) in items.into_iter().enumerate() {
            let best = self.likeliest_kind(item.clone());
            let places = self.places_of(item.clone());
            self.tags[places.clone()].iter_mut().for_each(|tag| tag.kind = label(Kind::VARIANTS, best));
            self.tags[places.start].begins_item = true;
            self.other_kinds(item.clone(), best);
            if number > 0 {
                self.rival(
                    0.5_f32.min(1.0 - begins(item.start)),
                    item.start..item.start + 1,
                    Change::BeginsItem(false),
                );
            }
            // An item that may begin a word later is not two items, so its second word is passed over.
            for at in (item.start + 1..item.end).filter(|&at| at > item.start + 1 || begins(item.start) > 0.9)
            {
                self.rival(begins(at).min(0.5), at..at + 1, Change::BeginsItem(true));
            }
        }
    }

    /// Words that are in no item may be one, where they look like the start of one.
    fn doubt_outside(&mut self, outside: Range<usize>) {
        let chances = self.chances;
        let is_possible = |at: usize| chances[at].kinds[0] < 1.0 - LEAST_CHANCE;
        for run in runs(outside, |one, next| is_possible(one) && is_possible(next)) {
            let begins: f32 = run.clone().map(|at| chances[at].begins_item).sum();
            let borders_item = [run.start.wrapping_sub(1), run.end]
                .iter()
                .any(|&at| chances.get(at).is_some_and(|own| own.kinds[0] < 0.5));
            // The `need to` before an action may be a part of it, and is no item by itself.
            let is_edge = borders_item && (run.len() < 3 || begins < LEAST_CHANCE);
            if is_possible(run.start) && !is_edge {
                self.other_kinds(run, 0);
            }
        }
    }

    fn other_kinds(&mut self, run: Range<usize>, best: usize) {
        let has_sum = self.tags[self.places_of(run.clone())]
            .iter()
            .any(|tag| matches!(tag.role, Some(Role::Sum | Role::Each)));
        let as_sum = |&at: &usize| self.chances[at].roles[Role::Sum as usize + 1];
        let sum = run.clone().max_by(|one, other| as_sum(one).total_cmp(&as_sum(other)));
        let sum = sum.filter(|at| !has_sum && as_sum(at) > LEAST_CHANCE / 4.0).map(|at| self.places[at]);
        let chances = self.kinds(run.clone());
        // The ends of an item are often in doubt. That it is no item at all needs doubt in every word.
        let none = run.clone().map(|at| self.chances[at].kinds[0]).fold(1.0, f32::min);
        for kind in (0..chances.len()).filter(|&kind| kind != best) {
            let chance = if kind == 0 { none } else { chances[kind] };
            self.rival(chance, run.clone(), Change::Kind(label(Kind::VARIANTS, kind), sum));
        }
    }

    fn kinds(&self, run: Range<usize>) -> Vec<f32> {
        let own = &self.chances[run];
        (0..=Kind::VARIANTS.len()).map(|kind| mean(own.iter().map(|own| own.kinds[kind]))).collect()
    }

    fn likeliest_kind(&self, run: Range<usize>) -> usize {
        ranked(&self.kinds(run)[1..])[0] + 1
    }

    fn places_of(&self, run: Range<usize>) -> Range<usize> {
        self.places[run.start]..self.places[run.end - 1] + 1
    }

    fn rival(&mut self, chance: f32, run: Range<usize>, change: Change) {
        if chance >= LEAST_CHANCE {
            self.rivals.push(Rival { chance, tokens: self.places_of(run), change });
        }
    }
}

/// The places of the three largest.
fn ranked(chances: &[f32]) -> [usize; 3] {
    let mut places: Vec<_> = (0..chances.len()).collect();
    places.sort_by(|&one, &other| chances[other].total_cmp(&chances[one]));
    [places[0], places[1], places[2]]
}

fn label<T: Copy>(all: &[T], place: usize) -> Option<T> {
    all.get(place.checked_sub(1)?).copied()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

/// Cuts `all` wherever a place does not go on to the next.
fn runs(all: Range<usize>, goes_on: impl Fn(usize, usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = all.start;
    all.clone()
        .filter(move |&at| at + 1 == all.end || !goes_on(at, at + 1))
        .map(move |at| std::mem::replace(&mut start, at + 1)..at + 1)
}
