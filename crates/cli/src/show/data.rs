use qilife_app::commands::{BatchRow, ImportReport, ReadyAccepted, Restored};
use qilife_app::{Backup, Batch, Contents, counted};
use qilife_domain::ImportId;

use super::{item, moment, short};

const SHOWN: usize = 20;

pub(crate) fn import_report(report: &ImportReport, is_dry: bool) -> String {
    let mut lines = vec![format!(
        "Read as {}: {}, {} imported before, {} skipped.",
        report.format,
        counted(report.rows, "new row"),
        report.known,
        report.skipped_rows
    )];
    lines.extend(report.items.iter().take(SHOWN).map(|shown| format!("  {}", item::line(shown))));
    lines.extend((report.items.len() > SHOWN).then(|| format!("  and {} more", report.items.len() - SHOWN)));
    lines.extend(report.totals.iter().map(|total| {
        let state = if total.like.item.done { "done" } else { "" };
        format!("{:>6} × {}{state}", total.count, item::line(&total.like))
    }));
    lines.extend(
        report.skipped.iter().map(|skipped| format!("Skipped line {}. {}", skipped.line, skipped.reason)),
    );
    lines.extend(report.remarks.iter().cloned());
    lines.extend(match report.rows {
        _ if is_dry => Some("Nothing was changed.".into()),
        0 => None,
        _ => Some(format!(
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
    let mut lines: Vec<_> = row.items.iter().map(item::line).collect();
    lines.extend(row.doubt.iter().map(|doubt| format!("Left out, in doubt: {doubt}")));
    lines.extend(
        row.same_as
            .iter()
            .map(|record| format!("Left out, as it seems to be recorded: {}", item::line(&record.item))),
    );
    format!("{}  line {:<6}{}", short(row.id), row.line, lines.join(&format!("\n{:21}", "")))
}

pub(crate) fn import_accepted(reply: &ReadyAccepted, id: ImportId) -> String {
    let accepted = format!("Accepted {}.", counted(reply.accepted, "row"));
    match (reply.skipped_flagged, reply.skipped_unsure) {
        (0, 0) => accepted,
        (flagged, unsure) => format!(
            "{accepted} Left out {flagged} that seem to be recorded and {unsure} in doubt: see `qilife rows {}`.",
            short(id.0)
        ),
    }
}

pub(crate) fn backup(backup: &Backup) -> String {
    format!("{}  {:<9}  {}", moment(backup.at), backup.occasion.to_string(), backup.path.display())
}

pub(crate) fn restored(Restored { restores, replaces, syncs, saved }: &Restored) -> String {
    let held = |contents: &Contents| {
        format!(
            "{} and {}",
            counted(contents.captures as usize, "capture"),
            counted(contents.records as usize, "record")
        )
    };
    let (new, old) = (held(restores), replaces.as_ref().map_or("a vault that does not open".into(), held));
    let caution = if *syncs {
        " This vault syncs, so later changes will come back from your other devices."
    } else {
        ""
    };
    match saved {
        Some(saved) => {
            format!("Restored {new}, in place of {old}, which is saved as {}.{caution}", saved.display())
        }
        None => format!("It holds {new}, and would replace {old}. Nothing was changed.{caution}"),
    }
}
