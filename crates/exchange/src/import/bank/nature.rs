//! Which rows are neither spending nor income: money moved between the owner's accounts, and refunds.

use qilife_domain::{AccountType, KnownAccount, Nature};

use super::words::{Phrase, Words, pattern};

pub(super) struct Row<'a> {
    pub payee: &'a Words,
    pub details: &'a Words,
    /// The bank's own.
    pub category: &'a Words,
    /// Whether it is written as budget apps write one: `Transfer : Savings`, or the category `[Savings]`.
    pub is_marked: bool,
    pub is_in: bool,
    pub is_on_card: bool,
}

impl Row<'_> {
    /// With the account at the far end, if it is a transfer and names one of `others`.
    pub fn nature<'a>(&self, others: &[&'a KnownAccount]) -> (Option<Nature>, Option<&'a KnownAccount>) {
        let says = |phrase| self.details.says(phrase);
        let only = |is_it: &dyn Fn(&KnownAccount) -> bool| {
            let mut found = others.iter().filter(|own| is_it(own));
            found.next().filter(|_| found.next().is_none()).copied()
        };
        let cash = only(&|own| own.account_type == Some(AccountType::Cash));
        if cash.is_some() && says(Phrase::Cash) && !says(Phrase::NotOwnMoney) {
            return (Some(Nature::Transfer), cash);
        }
        let named = only(&|own| self.names(own));
        if self.is_transfer()
            || (named.is_some() && says(Phrase::Moved) && !says(Phrase::NotOwnMoney) && !self.is_on_card)
        {
            return (Some(Nature::Transfer), named);
        }
        let is_refund =
            (self.is_on_card || says(Phrase::Refund)) && !says(Phrase::Earned) && !self.details.has(" tax ");
        ((self.is_in && is_refund).then_some(Nature::Refund), None)
    }

    fn is_transfer(&self) -> bool {
        let says = |phrase| self.details.says(phrase);
        let is_paid_off =
            says(Phrase::CardPaid) || (self.is_on_card && says(Phrase::PaidOnCard) && !says(Phrase::Refund));
        let pays_card = says(Phrase::ToCard)
            || (!self.is_on_card
                && !self.is_in
                && !says(Phrase::Purchase)
                && self.payee.start(Phrase::Issuer).is_some());
        let is_saved =
            says(Phrase::Savings) && !says(Phrase::Purchase) && !self.is_on_card && !says(Phrase::Earned);
        // Other tools file a transfer so. A bank's "Transfers" also has payments to people.
        let is_filed = self.category.as_str() == "transfer" || self.is_marked;
        (self.is_in && (is_paid_off || says(Phrase::OwnMoneyIn)))
            || ((says(Phrase::OwnMoney)
                || self.names_nobody()
                || self.payee.is(Phrase::OwnAccount)
                || is_saved
                || is_filed
                || self.goes_to_a_number()
                || (pays_card && (self.is_in || !self.is_on_card)))
                && (!says(Phrase::NotOwnMoney) || self.details.has(" high interest ")))
    }

    /// A transfer to someone else has their name.
    pub fn names_nobody(&self) -> bool {
        self.payee.has_only(Phrase::Generic) && self.details.says(Phrase::Transfer)
    }

    /// `Online transfer to xxxx0412`.
    fn goes_to_a_number(&self) -> bool {
        let words: Vec<_> = self
            .details
            .as_str()
            .split(' ')
            .filter(|word| !["account", "acct", "ending", "in"].contains(word))
            .collect();
        words.windows(3).any(|three| {
            let number = three[2].trim_start_matches('x');
            ["transfer", "xfer", "tfr"].contains(&three[0])
                && ["to", "from"].contains(&three[1])
                && number.len() == 4
                && number.bytes().all(|digit| digit.is_ascii_digit())
        })
    }

    fn names(&self, account: &KnownAccount) -> bool {
        let is_number =
            |word: &&str| word.trim_start_matches('x').bytes().all(|digit| digit.is_ascii_digit());
        let follows_a_way = |name: &str| {
            ["to", "from"].iter().any(|way| self.details.has(&pattern(&format!("{way} {name}"))))
        };
        self.details.as_str().split(' ').filter(is_number).any(|number| account.has_number(number))
            || account.names().any(|name| follows_a_way(name) || self.payee.as_str() == pattern(name).trim())
    }
}

/// The kind of account that a transfer out went to, as far as the bank's words for it say.
pub fn destination(text: &str) -> Option<AccountType> {
    let words = Words::new(text);
    if words.says(Phrase::ToCard) || words.start(Phrase::Issuer).is_some() || words.has(" card ") {
        Some(AccountType::Card)
    } else {
        words.says(Phrase::ToWallet).then_some(AccountType::Wallet)
    }
}
