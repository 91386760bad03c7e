use qilife_app::commands::{BalanceView, Checked, Hit, PartPreview, RecordView, TabView, WhyView};
use qilife_domain::Status;

use super::parts::glance;
use super::{DISPUTED, item, list, moment, short};

pub(crate) fn record(record: &RecordView) -> String {
    let remark = match (&record.remaining, record.status) {
        (Some(excess), Status::Recorded) => format!("  ({excess} too much)"),
        (Some(left), _) if Some(left) != record.item.amount.as_ref() => format!("  ({left} left)"),
        (_, Status::Done | Status::Paused | Status::Settled | Status::Deleted) => {
            format!("  ({})", <&str>::from(record.status))
        }
        _ => String::new(),
    };
    let offer =
        record.offer.map(|id| format!("\n          To record the payment: qilife accept {}", short(id)));
    format!("{}  {}{remark}{}", short(record.id), item::line(&record.item), offer.unwrap_or_default())
}

pub(crate) fn hit(hit: &Hit) -> String {
    match hit {
        Hit::Capture { id, text, written_at, status, .. } => glance(*id, *written_at, *status, text),
        Hit::Record(found) => record(found),
    }
}

pub(crate) fn why(why: &WhyView) -> String {
    let mut lines = vec![record(&why.record), String::new()];
    if why.capture.is_none() {
        lines.push(if why.erased { "Its capture was erased." } else { "You made this by hand." }.into());
    }
    for capture in why.capture.iter().chain(&why.joined).chain(&why.changed_by) {
        let author =
            capture.author.as_deref().map_or("you wrote".into(), |author| format!("it came from {author}"));
        lines.push(format!(
            "On {} {author} ({}):\n  {}",
            moment(capture.written_at),
            short(capture.id),
            capture.text
        ));
    }
    if let Some(proposed) = why.draft.as_ref().and_then(|draft| draft.proposed.as_ref()) {
        lines.push(format!("It was read as:\n  {}", item::line(proposed)));
    }
    lines.push("History:".into());
    for revision in &why.history {
        let values = if revision.live { item::line(&revision.values) } else { "(withdrawn)".into() };
        lines.push(format!("  {}  {:<8}  {values}", moment(revision.at), <&str>::from(revision.cause)));
    }
    lines.join("\n")
}

pub(crate) fn balances(balances: &[BalanceView]) -> String {
    if balances.is_empty() {
        return "You are square with everyone.".into();
    }
    list(balances, |BalanceView { person, currency, amount, disputed, .. }| {
        let mark = if *disputed { DISPUTED } else { "" };
        match amount.strip_prefix('-') {
            Some(owed) => format!("You owe {person} {owed} {currency}{mark}"),
            None => format!("{person} owes you {amount} {currency}{mark}"),
        }
    })
}

pub(crate) fn checked(checked: &Checked) -> String {
    if checked.problems.is_empty() {
        return "No problems found.".into();
    }
    list(&checked.problems, |problem| problem.message.clone())
}

pub(crate) fn share(PartPreview { part, is_new, amount }: &PartPreview) -> String {
    let name = if part.name == "me" { "You" } else { &part.name };
    format!("{:>12}  {name}{}", amount.as_deref().unwrap_or_default(), if *is_new { " (new)" } else { "" })
}

/// The text for the others, then what is for the owner alone.
pub(crate) fn tab(tab: &TabView) -> String {
    let mine = qilife_domain::listed(tab.costs.iter().map(|cost| format!("{} {}", cost.mine, cost.currency)));
    let unknown = if tab.unknown_shares > 0 {
        ", without the bills that wait for your share: see `qilife flags`"
    } else {
        ""
    };
    let parts = [
        Some(tab.text.clone()),
        (!mine.is_empty()).then(|| format!("Your part of the cost is {mine}{unknown}.")),
        (!tab.needs_names.is_empty()).then(|| {
            format!(
                "Name everyone in these, with `qilife edit ID shares=…`:\n{}",
                list(&tab.needs_names, record)
            )
        }),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
