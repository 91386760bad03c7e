use qilife_app::commands::{BatchRow, ImportAccepted, ImportReport, LikeIt};
use qilife_app::{Batch, PastImport, RowChoice, counted};
use qilife_domain::{ImportId, ItemView};

use super::{item, moment, short};

pub(crate) const ITEMS_SHOWN: usize = 20;

/// `first` are the first of its `count` items.
pub(crate) fn import_report(report: &ImportReport, first: &[ItemView], count: usize, is_dry: bool) -> String {
    let mut lines = vec![format!(
        "Read as {}: {}, {} imported before, {} skipped.",
        report.format,
        counted(report.rows, "new row"),
        report.known,
        report.skipped_rows
    )];
    lines.extend(first.iter().map(|shown| format!("  {}", item::line(shown))));
    lines.extend((count > first.len()).then(|| format!("  and {} more", count - first.len())));
    lines.extend(report.totals.iter().map(|total| {
        let state = if total.like.item.done { "done" } else { "" };
        format!("{:>6} × {}{state}", total.count, item::line(&total.like))
    }));
    lines.extend(
        report.skipped.iter().map(|skipped| format!("Skipped line {}. {}", skipped.line, skipped.reason)),
    );
    lines.extend(report.remarks.iter().cloned());
    for own in &report.accounts {
        let Some(name) = &own.name else { continue };
        let balances = own.statement.as_ref().map(|words| format!(" The bank gives it {words}."));
        lines.push(format!(
            "It is of {name}{}.{}",
            if own.is_new { ", a new account" } else { "" },
            balances.unwrap_or_default()
        ));
    }
    lines.extend(match report.has_news {
        _ if is_dry => Some("Nothing was changed.".into()),
        false => None,
        true => Some(format!(
            "It waits in the inbox. `qilife accept {}` writes it into the ledger.",
            short(report.id.0)
        )),
    });
    lines.join("\n")
}

pub(crate) fn batch(Batch { id, name, rows, .. }: &Batch) -> String {
    format!("{0}  {name}: {1} (qilife rows {0})", short(id.0), counted(*rows as usize, "imported row"))
}

pub(crate) fn batch_row(row: &BatchRow) -> String {
    let mut lines: Vec<_> =
        if row.line == 0 { vec![row.text.clone()] } else { row.items.iter().map(item::line).collect() };
    lines.extend(row.doubt.iter().map(|doubt| format!("In doubt: {doubt}")));
    let is_kept_apart = row.choice == RowChoice::Separate && row.same_as.is_some();
    lines.extend(is_kept_apart.then(|| "Kept as a payment of its own.".into()));
    for own in &row.matches {
        let other = &own.record.item;
        lines.push(match (own.choice, own.choice == row.choice) {
            (RowChoice::Repayment { .. }, true) => format!("As a repayment with {}", other.item.title),
            (RowChoice::Repayment { .. }, false) => format!("May be a repayment with {}", other.item.title),
            (_, true) => format!("Joins {}", item::line(other)),
            (_, false) => format!("May be {}", item::line(other)),
        });
    }
    lines.extend(
        row.same_as
            .iter()
            .filter(|_| row.matches.is_empty())
            .map(|record| format!("Seems to be recorded: {}", item::line(&record.item))),
    );
    format!(
        "{}  [{}] line {:<6}{}",
        short(row.id),
        if row.ticked { 'x' } else { ' ' },
        row.line,
        lines.join(&format!("\n{:25}", ""))
    )
}

pub(crate) fn import_accepted(reply: &ImportAccepted, id: ImportId) -> String {
    let joined = if reply.joined > 0 {
        format!(" Of those, {} joined a payment that was recorded.", reply.joined)
    } else {
        String::new()
    };
    let left = [
        (reply.rows.skipped_flagged, "that may be recorded"),
        (reply.rows.skipped_unsure, "in doubt"),
        (reply.skipped_unticked, "unticked"),
    ];
    let left = qilife_domain::listed(
        left.into_iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("{count} {why}")),
    );
    let left =
        if left.is_empty() { left } else { format!(" Left out {left}: see `qilife rows {}`.", short(id.0)) };
    format!("Accepted {}.{joined}{left}", counted(reply.rows.accepted, "row"))
}

pub(crate) fn past_import(
    PastImport { id, name, written_at, account, rows, accepted, waiting, .. }: &PastImport,
) -> String {
    let account = account.as_ref().map(|name| format!(" into {name}")).unwrap_or_default();
    format!(
        "{}  {}  {name}{account}: {}, {accepted} accepted, {waiting} waiting",
        short(id.0),
        moment(*written_at),
        counted(*rows as usize, "row")
    )
}

pub(crate) fn like_it(like: &Option<LikeIt>) -> String {
    let Some(LikeIt { payee, change, count, lessons }) = like else {
        return "There is nothing to carry over from it.".into();
    };
    let apply = (*count > 0).then(|| {
        format!("`--apply` makes this change to {} like “{payee}”: {change}.", counted(*count, "row"))
    });
    apply
        .into_iter()
        .chain(lessons.iter().map(|lesson| format!("`--teach` has later files learn that {lesson}.")))
        .collect::<Vec<_>>()
        .join("\n")
}
