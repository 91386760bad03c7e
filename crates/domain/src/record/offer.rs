//! What ticking off a payment suggests: the expense and its shares, or the repayment.

use super::{Claim, Names, Owed, Record};
use crate::{
    Confidence, Direction, Evidence, Field, Item, ItemKind, Nature, Reading, Span, debts, same_name,
};

const PAYING: &[&str] = &["pay", "repay", "reimburse", "give", "send", "transfer", "venmo", "return"];
const COLLECTING: &[&str] = &["collect", "chase", "claim", "ask"];
/// As the first word. `pay the nanny’s salary` is money going out.
const EARNING: &[&str] = &["salary", "paycheck", "paycheque", "payday", "pension", "receive", "income"];
const SURE: Confidence = Confidence::new(95);

impl Record {
    /// The words to file the suggestion under, and its items. `owed` is what is open with the
    /// action's person. A job that was funded has none, because its release is the payment.
    pub fn payment_offer(&self, names: &Names, owed: &[Claim<Owed>]) -> Option<(String, Reading)> {
        let action = self
            .action()
            .filter(|action| action.job.as_ref().is_none_or(|job| job.binding_escrow().is_none()))?;
        let money = action.money.filter(|money| money.minor() > 0)?;
        let (text, task) = (format!("Done: {}", self.title), self.to_item(names));
        let paying = self.title.split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("pay"));

        let settles = |direction| {
            let paid = Claim { direction, value: Owed::Money(money) };
            !action.shared && self.people.len() == 1 && owed.iter().any(|debt| debts::settles(&paid, debt))
        };
        let says = |verbs: &[&str]| {
            self.title.split(' ').next().is_some_and(|first| verbs.iter().any(|verb| same_name(verb, first)))
        };
        let is_earned = says(EARNING) || self.title.to_lowercase().starts_with("get paid");
        let is_incoming = action.waiting || says(COLLECTING) || is_earned;
        let direction = if is_incoming { Direction::In } else { Direction::Out };
        // A gift for Sam is no repayment, whatever is owed.
        let is_repayment = (is_incoming || says(PAYING)) && settles(direction);
        let reason = Evidence::new(None, SURE, "From the action that you marked done.");
        let paid = Item {
            kind: if is_repayment { ItemKind::Repayment } else { ItemKind::Transaction },
            title: purpose(paying.map_or(&self.title, |(_, rest)| rest)),
            direction: Some(direction),
            money: Some(money),
            date: action.done_on,
            span: Some(Span { start: 0, end: text.len() }),
            evidence: [(Field::Amount, reason)].into(),
            people: task.people,
            category: task.category,
            thread: task.thread,
            bucket: task.bucket,
            ..Item::default()
        };
        let shares =
            if action.shared && direction == Direction::Out { paid.equal_shares() } else { Vec::new() };
        Some((text, Reading { items: [vec![paid], shares].concat(), mentions: Vec::new() }))
    }
}

/// The words before the amount, which has a field of its own: `rent` of `rent 900, split with Ana`.
fn purpose(title: &str) -> String {
    let words =
        title.split_whitespace().take_while(|word| !word.contains(|letter: char| letter.is_ascii_digit()));
    let before = words.collect::<Vec<_>>().join(" ");
    let before =
        before.trim_end_matches([',', ':', '-', ' ']).trim_end_matches(" for").trim_end_matches(" of");
    if before.is_empty() { title } else { before }.to_owned()
}

impl Item {
    /// What each of this expense's people owes, when it is split equally among them and the owner.
    pub fn equal_shares(&self) -> Vec<Self> {
        let ways = u16::try_from(self.people.len() + 1).unwrap_or(u16::MAX);
        let share = |person: &String| Self {
            kind: ItemKind::Obligation,
            direction: Some(Direction::OwedToMe),
            money: self.money.map(|bill| bill.share(ways)),
            people: vec![person.clone()],
            nature: Some(Nature::Share),
            ways: Some(ways),
            incurred: self.date,
            date: None,
            time: None,
            ..self.clone()
        };
        self.people.iter().map(share).collect()
    }
}
