//! What a payment suggests once it is ticked off or falls due: an expense, income, a bill, a debt or a repayment.

use super::{Claim, Names, Owed, Record};
use crate::{Confidence, Direction, Evidence, Field, Item, ItemKind, Reading, Span, Split, debts, same_name};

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
        let (start, date, reason) = match action.due.filter(|_| action.drafts_itself) {
            Some(due) => ("Due", Some(due.date), "From the payment that fell due."),
            None => ("Done", action.done_on, "From the action that you marked done."),
        };
        let (text, task) = (format!("{start}: {}", self.title), self.to_item(names));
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
        let direction = action.direction.unwrap_or(if is_incoming { Direction::In } else { Direction::Out });
        // A gift for Sam is no repayment, whatever is owed.
        let is_repayment = action.direction.is_none() && (is_incoming || says(PAYING)) && settles(direction);
        let is_shared = action.shared && direction == Direction::Out && !task.people.is_empty();
        let split = task.split.or_else(|| is_shared.then(|| Split::equally_with(&task.people)));
        let kind = match direction {
            _ if split.is_some() => ItemKind::Bill,
            Direction::OwedToMe | Direction::IOwe => ItemKind::Obligation,
            _ if is_repayment => ItemKind::Repayment,
            _ => ItemKind::Transaction,
        };
        let is_debt = kind == ItemKind::Obligation;
        let paid = Item {
            title: purpose(paying.map_or(&self.title, |(_, rest)| rest)),
            direction: direction.for_kind(kind),
            money: Some(money),
            date: date.filter(|_| !is_debt),
            incurred: date.filter(|_| is_debt),
            span: Some(Span { start: 0, end: text.len() }),
            evidence: [(Field::Amount, Evidence::new(None, SURE, reason))].into(),
            action_id: (split.is_some() || action.drafts_itself).then_some(self.id),
            split,
            people: task.people,
            category: task.category,
            thread: task.thread,
            bucket: task.bucket,
            account: task.account,
            ..Item::new(kind, "")
        };
        Some((text, Reading { items: vec![paid], mentions: Vec::new() }))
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
