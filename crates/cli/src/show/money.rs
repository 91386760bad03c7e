use qilife_app::commands::{
    AccountView, BreakdownView, BudgetView, CategoryView, ComingUpView, NetWorthView, NotItemisedRow,
    Reconciliation, RegisterRow, ReportRow,
};
use qilife_domain::one_line;

use super::{item, list, short};

fn is_zero(amount: &str) -> bool {
    !amount.contains(|digit| ('1'..='9').contains(&digit))
}

pub(crate) fn account(own: &AccountView) -> String {
    let bank = own.bank.as_ref().map(|bank| match bank.matches {
        true => format!("  matches the bank on {}", bank.day),
        false => format!("  {} away from the bank on {}: see `qilife reconcile`", bank.difference, bank.day),
    });
    let default = if own.is_default { " (default)" } else { "" };
    format!(
        "{}  {:>14} {}  {}{default}{}",
        short(own.id),
        own.balance,
        own.currency,
        own.account,
        bank.unwrap_or_default()
    )
}

pub(crate) fn register_row(row: &RegisterRow) -> String {
    let (title, mark) = (one_line(&row.record.item.item.title), if row.cleared { "✓" } else { " " });
    format!(
        "{}  {} {mark} {:>12} {:>14} {}  {title}",
        short(row.record.id),
        row.day,
        row.amount,
        row.balance,
        row.currency
    )
}

pub(crate) fn reconciliation(
    Reconciliation { account, day, currency, ledger, bank, difference, matches, explanations }: &Reconciliation,
) -> String {
    if *matches {
        return format!("{account} matches the bank on {day}: {bank} {currency}.");
    }
    let lines = explanations.iter().map(|own| {
        let record = own.record.as_ref().map(|record| format!("\n    {}", super::record(record)));
        format!("\n{} {}{}", if own.is_exact { "*" } else { "-" }, own.text, record.unwrap_or_default())
    });
    let key = if explanations.iter().any(|own| own.is_exact) {
        "\nA * marks what would explain all of it."
    } else {
        ""
    };
    format!(
        "On {day} the ledger has {ledger} {currency} in {account}, and the bank {bank}. They are {difference} apart.{}{key}",
        lines.collect::<String>()
    )
}

pub(crate) fn net_worth(view: &NetWorthView) -> String {
    let each = list(&view.currencies, |own| {
        format!(
            "{} {}: {} in accounts, {} owed to you, {} that you owe",
            own.total, own.currency, own.accounts, own.owed_to_me, own.i_owe
        )
    });
    let converted = view
        .converted
        .as_ref()
        .zip(view.currencies.first())
        .map(|(sum, home)| format!("\nConverted, that is about {sum} {}.", home.currency));
    each + if view.disputed { super::DISPUTED } else { "" } + &converted.unwrap_or_default()
}

pub(crate) fn budget(own: &BudgetView) -> String {
    let name =
        own.category.clone().or(own.thread.as_ref().map(|thread| format!("#{thread}"))).unwrap_or_default();
    let left = own.left.strip_prefix('-').map_or(format!("{} left", own.left), |over| format!("{over} over"));
    let more = [(&own.carried, "carried over"), (&own.to_come, "still to come")]
        .into_iter()
        .filter(|(amount, _)| !is_zero(amount));
    let apart = own
        .without_rate
        .iter()
        .map(|apart| format!(", without {} {} that has no rate", apart.amount, apart.currency));
    let more: String = more.map(|(amount, what)| format!(", {amount} {what}")).chain(apart).collect();
    format!("{}  {name}: {left}. Spent {} of {} {}{more}", short(own.id), own.spent, own.limit, own.currency)
}

pub(crate) fn not_itemised(rows: &[NotItemisedRow]) -> String {
    let line = |row: &NotItemisedRow| {
        format!(
            "\n{}  {}  {} {}  {}",
            short(row.record.id),
            row.day,
            row.amount,
            row.currency,
            row.record.item.item.title
        )
    };
    let heading = "\n\nNot itemised, and so in no budget. Record what it was spent on, or count one as spending with `qilife edit ID nature=`:";
    if rows.is_empty() {
        String::new()
    } else {
        heading.to_owned() + &rows.iter().map(line).collect::<String>()
    }
}

pub(crate) fn category(CategoryView { name, group, records }: &CategoryView) -> String {
    format!(
        "{records:>6}  {name}{}",
        group.as_ref().map(|group| format!(" (in {group})")).unwrap_or_default()
    )
}

pub(crate) fn breakdown(view: &BreakdownView) -> String {
    let mut lines = vec![format!("{:>14} {:>14}", view.currency, "a year before")];
    lines.extend(view.rows.iter().map(|row| {
        format!(
            "{:>14} {:>14}  {}",
            row.amount,
            row.year_before,
            one_line(row.name.as_deref().unwrap_or("(none)"))
        )
    }));
    lines.push(format!(
        "{:>14} {:>14}  In all{}",
        view.total,
        view.year_before,
        if view.is_converted { ", with other currencies converted" } else { "" }
    ));
    for (apart, when) in [(&view.without_rate, ""), (&view.without_rate_before, " a year before")] {
        lines.extend(
            apart
                .iter()
                .map(|own| format!("Left out{when}, as it has no rate: {} {}", own.amount, own.currency)),
        );
    }
    lines.join("\n")
}

pub(crate) fn report_row(row: &ReportRow) -> String {
    format!("{}  {} {:>12} {}  {}", short(row.id), row.date, row.amount, row.currency, one_line(&row.title))
}

pub(crate) fn coming_up(view: &ComingUpView) -> String {
    let mut lines = vec![format!("Until {}:", view.until)];
    lines.push(list(&view.payments, |own| {
        format!(
            "{} {:>12} {}  {}{}",
            own.day,
            own.amount,
            own.currency,
            one_line(&own.title),
            if own.suggestion.is_some() { " (suggested)" } else { "" }
        )
    }));
    for own in &view.accounts {
        let last = own.balances.last().map_or("", |last| &last.balance);
        lines.push(format!(
            "{} is expected to end at {last} {}, and to be lowest on {}, at {}.",
            own.account, own.currency, own.lowest.day, own.lowest.balance
        ));
    }
    lines.extend((!view.subscriptions.is_empty()).then(|| {
        "\nThese seem to repeat. `--keep ID` plans one, and `--dismiss ID` stops suggesting it:".into()
    }));
    lines.extend(
        view.subscriptions
            .iter()
            .map(|own| format!("{}  {} · {}", short(own.id.0), item::line(&own.like), own.repeats)),
    );
    lines.join("\n")
}
