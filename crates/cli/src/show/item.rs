use std::collections::BTreeMap;

use qilife_domain::{Direction, Item, ItemKind, ItemView, Nature};

pub(super) fn label(item: &Item) -> &'static str {
    match (item.kind, item.direction) {
        (ItemKind::Action, _) if item.job.is_some() => "Job",
        (ItemKind::Action, _) if item.waiting => "Waiting",
        (ItemKind::Action, _) => "Action",
        (ItemKind::Transaction, _) if item.nature == Some(Nature::Refund) => "Refund",
        (ItemKind::Transaction, _) if item.nature == Some(Nature::Transfer) => "Transfer",
        (ItemKind::Transaction, Some(Direction::In)) => "Income",
        (ItemKind::Transaction, _) => "Expense",
        (ItemKind::Obligation, Some(Direction::OwedToMe)) => "Owed to you",
        (ItemKind::Obligation, Some(_)) => "You owe",
        (ItemKind::Obligation, None) => "Debt",
        (ItemKind::Repayment, _) if item.nature == Some(Nature::Forgiven) => "Forgiven",
        (ItemKind::Repayment, _) if item.nature == Some(Nature::Netted) => "Netted",
        (ItemKind::Repayment, Some(Direction::In)) => "Repaid to you",
        (ItemKind::Repayment, Some(_)) => "You repaid",
        (ItemKind::Repayment, None) => "Repayment",
        (ItemKind::Bill, _) if item.nature.is_some() => "Shared refund",
        (ItemKind::Bill, _) => "Bill",
        (ItemKind::Update, _) if item.deletes => "Deletes",
        (ItemKind::Note, _) => "Note",
        (ItemKind::Person, _) => "Person",
        (ItemKind::Thread, _) => "Thread",
        (ItemKind::Bucket, _) => "Bucket",
        (ItemKind::Account, _) => "Account",
        (ItemKind::Budget, _) => "Budget",
        (ItemKind::Update, _) if item.done => "Completes",
        (ItemKind::Update, _) => "Changes",
    }
}

/// Its kind and values on one line.
pub(super) fn line(view: &ItemView) -> String {
    let item = &view.item;
    let title = item.target.as_ref().filter(|_| item.kind == ItemKind::Update).unwrap_or(&item.title);
    let day = item.date.map(|date| date.format("%a %Y-%m-%d").to_string());
    let values = [
        Some(qilife_domain::one_line(title)),
        view.opening
            .as_ref()
            .or(view.amount.as_ref())
            .zip(view.currency)
            .map(|(amount, currency)| format!("{amount} {currency}")),
        Some(item.rates.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
        item.thing.clone().filter(|thing| thing != title),
        parties(view).or_else(|| Some(item.people.join(", "))),
        day.map(|day| item.time.map_or(day.clone(), |time| format!("{day} {time}"))),
        item.end_in_words(),
        view.in_zone
            .as_ref()
            .filter(|there| Some(there.time) != item.time)
            .map(|there| format!("{} in {}", there.time, there.place)),
        view.repeats.clone(),
        item.drafts_itself.then(|| "drafts itself".into()),
        item.start.map(|start| format!("from {start}")),
        item.someday.then(|| "someday".into()),
        Some(view.add_steps.join(", "))
            .filter(|steps| !steps.is_empty())
            .map(|steps| format!("adds {steps}")),
        Some(view.done_steps.join(", "))
            .filter(|steps| !steps.is_empty())
            .map(|steps| format!("ticks {steps}")),
        Some(&item.steps).filter(|steps| steps.len() > view.add_steps.len() + view.done_steps.len()).map(
            |steps| format!("{} of {} steps", steps.iter().filter(|step| step.done).count(), steps.len()),
        ),
        item.duration.map(|minutes| format!("{minutes} min")),
        item.place.as_ref().map(|place| format!("at {place}")),
        item.priority.map(|priority| format!("!{}", <&str>::from(priority))),
        Some(item.labels.iter().map(|label| format!("@{label}")).collect::<Vec<_>>().join(" "))
            .filter(|labels| !labels.is_empty()),
        item.category.clone().filter(|_| item.kind != ItemKind::Budget),
        Some(
            item.parts
                .iter()
                .map(|part| format!("{} {}", part.category, part.money.decimal()))
                .collect::<Vec<_>>()
                .join(", "),
        ),
        item.account.clone(),
        item.other_account.as_ref().map(|name| {
            format!("{} {name}", if item.direction == Some(Direction::In) { "from" } else { "to" })
        }),
        item.thread.as_ref().map(|thread| format!("#{thread}")),
    ];
    let values: Vec<_> = values.into_iter().flatten().filter(|value| !value.is_empty()).collect();
    format!("{:<13} {}", label(item), values.join(" · "))
}

/// For a bill, or money between two other people.
fn parties(view: &ItemView) -> Option<String> {
    if let Some((from, to)) = view.item.from.as_ref().zip(view.item.to.as_ref()) {
        return Some(format!("from {from} to {to}"));
    }
    let (paid, shares) = view.paid.as_ref().zip(view.shares.as_ref())?;
    let each = |all: &BTreeMap<String, String>| {
        all.iter().map(|(name, amount)| format!("{name} {amount}")).collect::<Vec<_>>().join(", ")
    };
    let payers = if paid.len() == 1 { paid.keys().cloned().collect() } else { each(paid) };
    Some(format!("paid by {payers} · shares {}", each(shares)))
}
