//! Which of a bill's figures goes with which name.

use std::ops::Range;

use qilife_domain::Party;

use crate::compose::scene::BREAKS;
use crate::compose::{Scene, Value};
use crate::mention::portion::{self, Proportion};
use crate::tagger::Role;

const FOR_EACH: &[&str] = &["each", "apiece", "per", "pp", "ea"];

/// One naming of payers or sharers.
pub struct Named {
    pub tokens: Range<usize>,
    pub role: Role,
    pub parties: Vec<Party<String>>,
}

/// `10 more`, `10 less` or `half the rest`.
pub fn is_relative(figure: &Value, scene: Scene) -> bool {
    let words = || scene.tokens[figure.tokens.start..].iter().take(figure.tokens.len() + 1);
    let has = |wanted: &[&str]| words().any(|word| word.spells(wanted));
    has(&["less", "fewer"])
        || (figure.role == Role::Share
            && (has(&["more", "extra"]) || (has(&["half"]) && has(&["rest", "remainder"]))))
}

/// `Ana and Raj owe me 60`.
pub fn is_joint(figure: &Value, named: &[&Named], scene: Scene) -> bool {
    let is_pair = |one: &Named, other: &Named| {
        let is_subject = !scene.cursor(one.tokens.start).after_word(&["with", "between"])
            && scene.cursor(other.tokens.end).at_word(&["owe", "pay", "cover"]);
        is_subject
            && other.tokens.start == one.tokens.end + 1
            && scene.cursor(one.tokens.end).at_word(&["and", "&"])
            && (other.tokens.end..other.tokens.end + 4).contains(&figure.tokens.start)
    };
    named.windows(2).any(|two| is_pair(two[0], two[1]))
}

/// `30 each`, or `they each owe me 30`.
pub fn is_for_each(figure: &Value, scene: Scene) -> bool {
    let is_in_clause =
        |word: &&crate::token::Token| !word.spells(BREAKS) && word.shape != crate::token::Shape::Number;
    let before = scene.tokens[..figure.tokens.start].iter().rev().take(6).take_while(is_in_clause);
    let after = scene.tokens[figure.tokens.start..].iter().take(figure.tokens.len() + 2);
    before
        .filter(|word| word.spells(&["each", "all", "both"]))
        .chain(after.filter(|word| word.spells(FOR_EACH) || word.spells(&["head"])))
        .next()
        .is_some()
}

/// For each figure, whose it is: the nearest naming in its own clause that has no figure yet. A figure `each` is
/// also that of the names listed before it.
pub fn pair(figures: &[&Value], named: &[&Named], scene: Scene) -> Vec<Vec<Party<String>>> {
    // `Ana and I paid 60 and 40`
    let is_in_turn = figures.len() > 1
        && figures.len() == named.len()
        && named.iter().all(|own| own.tokens.end <= figures[0].tokens.start)
        && figures.windows(2).all(|two| two[1].tokens.start - two[0].tokens.end.min(two[1].tokens.start) < 3);
    if is_in_turn {
        return named.iter().map(|own| own.parties.clone()).collect();
    }
    let mut is_taken = vec![false; named.len()];
    let mut whose = |figure: &&Value| {
        let distance = |&at: &usize| {
            let own = &named[at].tokens;
            let between = own.end.min(figure.tokens.end)..own.start.max(figure.tokens.start);
            let is_cut = |word: &crate::token::Token| word.spells(BREAKS) || word.spells(&["and", "&"]);
            let is_apart = between.len() > 6
                || scene.words(&between).iter().any(is_cut)
                || figures.iter().any(|other| between.contains(&other.tokens.start));
            Some((between.len(), at)).filter(|_| !is_apart)
        };
        let free: Vec<_> =
            (0..named.len()).filter(|&at| !is_taken[at]).filter_map(|at| distance(&at)).collect();
        // With no commas, `Ana pays 20 Ben pays 30` has each name before its figure.
        let before = free.iter().filter(|&&(_, at)| named[at].tokens.end <= figure.tokens.start).min();
        let is_for = |&&(length, at): &&(usize, usize)| {
            length > 0
                && length < 3
                && scene.cursor(named[at].tokens.start).after_word(&["for", "is", "to", "on"])
                && named[at].tokens.start > figure.tokens.start
        };
        let Some(&(_, nearest)) = free
            .iter()
            .find(is_for)
            .filter(|_| before.is_none_or(|&(length, _)| length > 0 || figures.len() < named.len()))
            .or(before)
            .or(free.iter().min())
        else {
            return Vec::new();
        };
        let is_listed = |at: usize, next: usize| {
            let between = scene.words(&(named[at].tokens.end..named[next].tokens.start));
            !is_taken[at.max(next)]
                && between.len() < 3
                && between.iter().all(|word| word.spells(&[",", "and", "&", "n", "+"]))
        };
        let is_for_each = is_for_each(figure, scene);
        let is_rest =
            portion::proportion(scene.words(&figure.tokens), scene.context) == Some(Proportion::Rest);
        let mut all = nearest..nearest + 1;
        while (is_for_each || is_rest)
            && all.start > 0
            && !is_taken[all.start - 1]
            && named[nearest].tokens.end <= figure.tokens.start
            && is_listed(all.start - 1, all.start)
        {
            all.start -= 1;
        }
        while (is_for_each || is_rest)
            && all.end < named.len()
            && named[nearest].tokens.start >= figure.tokens.end
            && is_listed(all.end - 1, all.end)
            && !figures.iter().any(|other| other.tokens.start == named[all.end].tokens.end)
        {
            all.end += 1;
        }
        is_taken[all.clone()].fill(true);
        named[all].iter().flat_map(|own| own.parties.clone()).collect()
    };
    figures.iter().map(&mut whose).collect()
}
