//! The lists of what banks write, in `headings.txt` and `phrases.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::EnumString;

use crate::table::plain;

/// What a row's words can say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Phrase {
    Opening,
    Closing,
    OtherBalance,
    /// These two are balances only on a line that has no date. On a row they could be a shop.
    UndatedOpening,
    UndatedClosing,
    NotBooked,
    Debit,
    Credit,
    Earned,
    Spent,
    Refund,
    CardPaid,
    PaidOnCard,
    ToCard,
    ToWallet,
    Issuer,
    NotOwnMoney,
    OwnMoney,
    OwnMoneyIn,
    Moved,
    Cash,
    Savings,
    Transfer,
    Reserved,
    OwnAccount,
    OnlyOnCard,
    CardTitle,
    Total,
    Purchase,
    Prefix,
    Generic,
    PayeeLabel,
}

/// Each rule of a phrase has terms that must all be there, and each term has its alternatives.
type Rule = Vec<Vec<String>>;

static PHRASES: LazyLock<HashMap<Phrase, Vec<Rule>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::new();
    for (name, rule) in entries(include_str!("phrases.txt")) {
        let rule = rule.split(" & ").map(|term| term.split(", ").map(pattern).collect()).collect();
        name.parse()
            .into_iter()
            .zip([rule])
            .for_each(|(phrase, rule)| all.entry(phrase).or_default().push(rule));
    }
    all
});

/// The lines of a list, as `name: text`.
pub(super) fn entries(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
}

/// With a space where a word must begin or end. A `*` says that none need, as in scripts without spaces.
pub(super) fn pattern(text: &str) -> String {
    let edge = |is_open| if is_open { "" } else { " " };
    format!("{}{}{}", edge(text.starts_with('*')), plain(text), edge(text.ends_with('*')))
}

/// Text in the form that phrases are looked for in.
pub(super) struct Words(String);

impl Words {
    pub fn new(text: &str) -> Self {
        Self(format!(" {} ", plain(text)))
    }

    pub fn as_str(&self) -> &str {
        self.0.trim()
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.0.contains(pattern)
    }

    pub fn says(&self, phrase: Phrase) -> bool {
        rules(phrase).iter().any(|rule| rule.iter().all(|term| term.iter().any(|own| self.has(own))))
    }

    /// The longest wording of `phrase` that it begins with.
    pub fn start(&self, phrase: Phrase) -> Option<&'static str> {
        wordings(phrase).filter(|own| self.0.starts_with(*own)).max_by_key(|own| own.len()).map(str::trim)
    }

    /// Whether each of its words is a wording of `phrase`.
    pub fn has_only(&self, phrase: Phrase) -> bool {
        self.as_str().split(' ').all(|word| wordings(phrase).any(|own| own.trim() == word))
    }

    pub fn is(&self, phrase: Phrase) -> bool {
        wordings(phrase).any(|own| self.0 == own)
    }
}

fn rules(phrase: Phrase) -> &'static [Rule] {
    PHRASES.get(&phrase).map_or(&[], Vec::as_slice)
}

fn wordings(phrase: Phrase) -> impl Iterator<Item = &'static str> {
    rules(phrase).iter().flatten().flatten().map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_list_names_a_phrase() {
        for (name, _) in entries(include_str!("phrases.txt")) {
            assert!(name.parse::<Phrase>().is_ok(), "{name}");
        }
    }
}
