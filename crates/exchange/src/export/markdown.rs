//! One page, whose checklist the importer and Obsidian's Tasks both read.

use qilife_domain::{Item, ItemKind, Money};

use super::{Entry, one_line};

const SECTIONS: [(ItemKind, &str); 10] = [
    (ItemKind::Action, "Actions"),
    (ItemKind::Bill, "Bills"),
    (ItemKind::Obligation, "Debts"),
    (ItemKind::Repayment, "Repayments"),
    (ItemKind::Transaction, "Spending and income"),
    (ItemKind::Account, "Accounts"),
    (ItemKind::Budget, "Budgets"),
    (ItemKind::Person, "People"),
    (ItemKind::Thread, "Threads"),
    (ItemKind::Note, "Notes"),
];

pub fn markdown(entries: &[Entry]) -> String {
    let mut page = String::from("# QiLife\n");
    for (kind, heading) in SECTIONS {
        let lines: String = entries.iter().filter(|entry| entry.item.kind == kind).map(block).collect();
        if !lines.is_empty() {
            page += &format!("\n## {heading}\n\n{lines}");
        }
    }
    page
}

/// So that it is no link, picture or HTML.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('<', "\\<").replace('[', "\\[")
}

fn block(Entry { record, item }: &Entry) -> String {
    let (title, tick) = (escaped(&one_line(&item.title)), |done| if done { "[x]" } else { "[ ]" });
    let under = |text: &str| text.lines().map(|line| format!("    {}\n", escaped(line))).collect::<String>();
    let head = match item.kind {
        ItemKind::Action => format!(
            "{} {title}{}",
            tick(item.done),
            item.date.map(|date| format!(" 📅 {date}")).unwrap_or_default()
        ),
        ItemKind::Note => return format!("- {}\n{}", record.day(), under(&item.title)),
        ItemKind::Account => {
            let opening = item.signed_minor().zip(item.money).map(|(minor, money)| {
                format!(
                    "{} {}",
                    Money::signed_decimal(minor.into(), money.currency()),
                    money.currency().code()
                )
            });
            return format!(
                "- {title}\n{}",
                under(&format!("opening balance {}", opening.unwrap_or_default()))
            );
        }
        kind if kind.is_named() || kind == ItemKind::Budget => title,
        _ => format!("{} {title}", record.day()),
    };
    let steps: String = item
        .steps
        .iter()
        .map(|step| format!("    - {} {}\n", tick(step.done), escaped(&one_line(&step.title))))
        .collect();
    format!("- {head}\n{}{}{steps}", under(&details(item)), under(item.notes.as_deref().unwrap_or_default()))
}

fn details(item: &Item) -> String {
    let parts = [
        item.money.map(|money| money.to_string()).or(item.thing.clone()),
        item.direction.map(|direction| <&str>::from(direction).replace("i_", "I ").replace('_', " ")),
        item.time.map(|time| format!("at {time}")),
        item.end_in_words(),
        item.rrule.as_ref().map(|rule| format!("repeats {rule}")),
        super::in_words(item)
            .map(|(paid, shares)| {
                format!(
                    "{} {paid} · shares {shares}",
                    if item.nature.is_some() { "refunded to" } else { "paid by" }
                )
            })
            .or(item.from.as_ref().zip(item.to.as_ref()).map(|(from, to)| format!("from {from} to {to}")))
            .or(Some(item.people.join(", ")).filter(|names| !names.is_empty())),
        item.category.clone(),
        item.account.clone(),
        item.other_account.as_ref().map(|name| format!("other account {name}")),
        item.thread.clone(),
    ];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}
