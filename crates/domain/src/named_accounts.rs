//! The account that typed money moved in: the one that its words name, or else the default.

use crate::{
    AccountType, Confidence, Direction, Evidence, Field, Item, ItemKind, KnownAccount, Nature, Party,
    Reading, Record,
};

const PAID_WITH: [&str; 12] =
    ["on", "with", "from", "using", "used", "via", "by", "in", "tapped", "swiped", "through", "thru"];
/// As many as in `paid with my work credit card`.
const MOST_IN_REMARK: usize = 6;
const PAID_TO: [&str; 6] = ["to", "into", "off", "onto", "toward", "towards"];
/// What can follow an account's name. Another word makes it part of something else, as in `to Visa conference`.
const AFTER_NAME: [&str; 19] = [
    "ending",
    "card",
    "account",
    "from",
    "to",
    "into",
    "on",
    "for",
    "with",
    "at",
    "and",
    "split",
    "today",
    "yesterday",
    "last",
    "this",
    "every",
    "bill",
    "balance",
];
/// What is `charged to` a card is paid with it.
const CHARGED: [&str; 4] = ["charged", "charge", "billed", "purchase"];
const WITHDRAWN: [&str; 4] = ["withdrew", "withdrawal", "withdrawn", "atm"];
const BEFORE_DIGITS: [&str; 3] = ["ending", "card", "account"];

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(" out of ", " from ").replace("paid cash", "paid in cash");
    let all = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from);
    all.filter(|word| !["the", "my", "our", "your"].contains(&word.as_str())).collect()
}

/// Whether money went to `account`, if `words` name it at all. `visa application` names no card.
fn is_paid_to(account: &KnownAccount, words: &[String]) -> Option<bool> {
    let before = |at: usize| at.checked_sub(1).map_or("", |at| words[at].as_str());
    // `Visa 4471` is also called `Visa`.
    let without_digits =
        |name: &str| self::words(name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    let by_name = account
        .names()
        .flat_map(|name| [self::words(name), without_digits(name)])
        .filter(|name| !name.is_empty())
        .find_map(|name| {
            words.windows(name.len()).enumerate().filter(|(_, own)| **own == name[..]).find_map(|(at, _)| {
                let rest = &words[at + name.len()..];
                let is_last = rest.iter().all(|word| ["card", "account"].contains(&word.as_str()));
                let follows_a_sum = is_last && before(at).contains(|digit: char| digit.is_ascii_digit());
                let is_whole = rest.first().is_none_or(|word| {
                    AFTER_NAME.contains(&word.as_str())
                        || word.starts_with(|digit: char| digit.is_ascii_digit())
                });
                (PAID_WITH.contains(&before(at))
                    || (PAID_TO.contains(&before(at)) && is_whole)
                    || follows_a_sum)
                    .then(|| {
                        PAID_TO.contains(&before(at))
                            && !words[..at].iter().any(|word| CHARGED.contains(&word.as_str()))
                    })
            })
        });
    let is_its_number = |at: &usize| {
        let digits = words[*at].trim_start_matches('x');
        account.last_digits() == Some(digits)
            && (digits != words[*at]
                || words[at.saturating_sub(2)..*at].iter().any(|word| BEFORE_DIGITS.contains(&word.as_str())))
    };
    by_name.or((0..words.len()).find(is_its_number).map(|_| false))
}

fn moves_my_money(item: &Item) -> bool {
    match item.kind {
        ItemKind::Transaction => true,
        ItemKind::Bill => item.amounts().is_some_and(|own| own.paid_by(&Party::Me) > 0),
        ItemKind::Repayment => item.nature.is_none() && !item.is_third_party(),
        _ => false,
    }
}

impl Item {
    /// `on the Visa` is no part of what was bought, and no reason to file it with legal matters.
    fn leave_out_name(&mut self, account: &KnownAccount, text: &str) {
        let is_name = |own: &[String]| account.names().any(|name| words(name) == own);
        let span = self.evidence.get(&Field::Bucket).and_then(|own| own.span);
        if span.is_some_and(|span| is_name(&words(span.of(text)))) {
            self.bucket = None;
            self.evidence.remove(&Field::Bucket);
        }
        let is_the_phrase = |&at: &usize| match &words(&self.title[at..])[..] {
            [first, rest @ ..] => {
                PAID_WITH.contains(&first.as_str())
                    && (is_name(rest)
                        || rest.split_last().is_some_and(|(last, name)| last == "card" && is_name(name)))
            }
            [] => false,
        };
        let start = self.title.match_indices(' ').map(|(at, _)| at).find(is_the_phrase);
        self.title.truncate(start.filter(|_| self.kind != ItemKind::Action).unwrap_or(self.title.len()));
    }
}

impl Reading {
    pub fn name_accounts(&mut self, text: &str, accounts: &[KnownAccount], default: Option<&Record>) {
        let could_name = |item: &Item| {
            item.money.is_some()
                && (moves_my_money(item) || matches!(item.kind, ItemKind::Action | ItemKind::Obligation))
        };
        let last_end = self.items.iter().filter_map(|item| Some(item.span?.end)).max();
        for item in self.items.iter_mut().filter(|item| could_name(item)) {
            let mut words = words(item.span.map_or(text, |span| span.of(text)));
            // `laundry 56, paid cash` says how after the item has ended.
            let remark = item
                .span
                .filter(|span| Some(span.end) == last_end)
                .and_then(|span| text.get(span.end..))
                .map(self::words);
            words.extend(
                remark
                    .filter(|remark| {
                        remark.len() <= MOST_IN_REMARK
                            && !remark.iter().any(|word| PAID_TO.contains(&word.as_str()) || word == "not")
                    })
                    .unwrap_or_default(),
            );
            // So does a heading before it: `Visa: taxi 18`.
            let heading = text.split_once(':').map(|(heading, _)| self::words(heading)).filter(|heading| {
                accounts.iter().flat_map(KnownAccount::names).any(|name| self::words(name) == *heading)
            });
            words.extend(heading.into_iter().flat_map(|name| ["with".to_owned()].into_iter().chain(name)));
            let named = |wanted: bool| {
                let mut found = accounts.iter().filter(|own| is_paid_to(own, &words) == Some(wanted));
                found.next().filter(|_| found.next().is_none()).map(|own| own.name.clone())
            };
            let (mut with, mut to) = (named(false), named(true));
            if item.nature == Some(Nature::Transfer)
                && words.iter().any(|word| WITHDRAWN.contains(&word.as_str()))
            {
                let mut purses = accounts.iter().filter(|own| own.account_type == Some(AccountType::Cash));
                to = purses.next().filter(|_| purses.next().is_none()).map(|own| own.name.clone());
                with = with.filter(|name| Some(name) != to.as_ref());
            }
            let is_in_cash = item.nature != Some(Nature::Transfer) && words.iter().any(|word| word == "cash");
            let is_in_its_currency = |own: &&Record| {
                own.as_account().map(|own| own.currency) == item.money.map(|money| money.currency())
            };
            let assumed = default
                .filter(is_in_its_currency)
                .filter(|_| moves_my_money(item) && !is_in_cash)
                .map(|own| own.title.clone());
            let is_out = item.direction != Some(Direction::In);
            let is_transfer = item.kind == ItemKind::Transaction
                && to.is_some()
                && (is_out || with.is_some())
                && item.people.is_empty();
            let own = item.account.take().or(if is_transfer || is_out { with } else { to.clone().or(with) });
            let is_named = own.is_some();
            let reason =
                if is_named { "Your words name this account." } else { "It is your default account." };
            if is_transfer {
                (item.direction, item.nature, item.category, item.other_account) =
                    (Some(Direction::Out), Some(Nature::Transfer), None, to);
            }
            // The digits in a message may be those of the account that was paid.
            item.account = own
                .filter(|name| Some(name) != item.other_account.as_ref())
                .or(assumed)
                .filter(|name| Some(name) != item.other_account.as_ref());
            if let Some(account) =
                accounts.iter().find(|own| is_named && Some(&own.name) == item.account.as_ref())
            {
                item.leave_out_name(account, text);
            }
            if item.account.is_some() {
                item.evidence.insert(Field::Account, Evidence::new(None, Confidence::new(90), reason));
            }
        }
    }
}
