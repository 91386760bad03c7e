//! What a header says of its columns. It only ranks the guesses: the cells and the balances decide.

use std::collections::HashMap;
use std::sync::LazyLock;

use qilife_domain::Currency;
use strum::EnumString;

use super::super::words::{Words, entries, pattern};
use crate::table::{Amounts, Dates, Line, plain};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Role {
    Date,
    ValueDate,
    Title,
    Memo,
    From,
    To,
    Kind,
    /// The amount in the account's currency, where there is another beside it.
    Billed,
    Amount,
    Out,
    In,
    Sign,
    Currency,
    State,
    Fee,
    Category,
    Balance,
    Card,
    Id,
    Account,
    Original,
    OriginalCurrency,
    Other,
    Security,
    Quantity,
}

/// Of a heading that has only a word of a list. It comes after any that a list has whole.
const LOOSE_RANK: usize = 1000;
/// When a heading has the words of several, the first counts.
const LOOSE_ORDER: [Role; 9] = [
    Role::Date,
    Role::Original,
    Role::Balance,
    Role::Other,
    Role::Out,
    Role::In,
    Role::Amount,
    Role::Title,
    Role::Memo,
];

struct Lists {
    whole: HashMap<String, Vec<(Role, usize)>>,
    loose: Vec<(Role, Vec<String>)>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let mut lists = Lists { whole: HashMap::new(), loose: Vec::new() };
    for (name, text) in entries(include_str!("headings.txt")) {
        let Ok(role) = name.trim_start_matches('~').parse() else { continue };
        if name.starts_with('~') {
            lists.loose.push((role, text.split(", ").map(pattern).collect()));
        } else {
            text.split(", ").zip(0..).for_each(|(heading, rank)| {
                lists.whole.entry(plain(heading)).or_default().push((role, rank))
            });
        }
    }
    lists
});

fn has_word_of(text: &str, role: Role) -> bool {
    let words = Words::new(text);
    LISTS.loose.iter().any(|(own, patterns)| *own == role && patterns.iter().any(|own| words.has(own)))
}

fn roles(heading: &str) -> Vec<(Role, usize)> {
    let (bare, remark) = heading.split_once('(').unwrap_or((heading, ""));
    let (whole, bare) = (plain(heading), plain(bare));
    // `Amount in EUR` and `Description 1`.
    let is_extra = |word: &&str| {
        ["in", "en"].contains(word) || word.parse::<u8>().is_ok() || Amounts::currency_in(word).is_some()
    };
    let mut words: Vec<_> = bare.split(' ').collect();
    let mut spellings = vec![whole];
    if !has_word_of(remark, Role::Other) && !has_word_of(remark, Role::Original) {
        spellings.push(bare.clone());
        while words.pop_if(|word| is_extra(word)).is_some() {
            spellings.push(words.join(" "));
        }
    }
    if let Some(known) = spellings.iter().find_map(|spelling| LISTS.whole.get(spelling)) {
        return known.clone();
    }
    let role = match LOOSE_ORDER.into_iter().find(|&role| has_word_of(heading, role)) {
        Some(Role::Out) if has_word_of(heading, Role::In) => {
            return vec![(Role::Sign, LOOSE_RANK), (Role::Amount, LOOSE_RANK)];
        }
        None if words.is_empty() && Amounts::currency_in(heading).is_some() => Some(Role::Amount),
        role => role,
    };
    let is_of_purchase = role == Some(Role::Date)
        && [" transa", " purchase", " opera"].iter().any(|start| Words::new(heading).has(start));
    Vec::from_iter(role.map(|role| (role, if is_of_purchase { 0 } else { LOOSE_RANK })))
}

#[derive(Clone, Default)]
pub(super) struct Headings {
    pub names: Vec<String>,
    roles: Vec<Vec<(Role, usize)>>,
}

impl Headings {
    pub fn of(header: &Line) -> Self {
        Self {
            names: header.cells().map(qilife_domain::one_line).collect(),
            roles: header.cells().map(roles).collect(),
        }
    }

    /// Those of a line that is plainly a bank's header.
    pub fn known_in(line: &Line) -> Option<Self> {
        let own =
            Some(line).filter(|line| line.width() > 1 && !line.cells().any(Dates::is_date)).map(Self::of)?;
        let has = |roles: &[Role]| !own.all(roles).is_empty();
        (has(&[Role::Date, Role::ValueDate]) && has(&[Role::Billed, Role::Amount, Role::Out, Role::In]))
            .then_some(own)
    }

    /// The columns that could have one of `roles`, best first.
    pub fn all(&self, roles: &[Role]) -> Vec<usize> {
        let rank = |at: usize| {
            self.roles[at]
                .iter()
                .filter_map(|(role, rank)| Some((roles.iter().position(|own| own == role)?, *rank)))
                .min()
        };
        let mut found: Vec<_> = (0..self.roles.len()).filter(|&at| rank(at).is_some()).collect();
        found.sort_by_key(|&at| rank(at));
        found
    }

    pub fn is(&self, at: usize, roles: &[Role]) -> bool {
        self.roles.get(at).is_some_and(|own| own.iter().any(|(role, _)| roles.contains(role)))
    }

    pub fn is_known(&self, at: usize) -> bool {
        self.roles.get(at).is_some_and(|own| !own.is_empty())
    }

    pub fn has_word(&self, at: usize, patterns: &[&str]) -> bool {
        self.names.get(at).is_some_and(|name| patterns.iter().any(|own| Words::new(name).has(&pattern(own))))
    }

    pub fn currency(&self, at: usize) -> Option<Currency> {
        Amounts::currency_in(self.names.get(at)?)
    }

    pub fn are_of_investments(&self) -> bool {
        [Role::Security, Role::Quantity]
            .iter()
            .all(|&role| self.names.iter().any(|name| has_word_of(name, role)))
    }

    pub fn are_repeated_by(&self, line: &Line) -> bool {
        !self.names.is_empty()
            && self.names.iter().zip(line.cells()).all(|(name, cell)| plain(name) == plain(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_list_names_a_role() {
        for (name, _) in entries(include_str!("headings.txt")) {
            assert!(name.trim_start_matches('~').parse::<Role>().is_ok(), "{name}");
        }
    }
}
