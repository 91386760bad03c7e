use qilife_app::commands::{BackedUp, BatchRow, ImportReport, ReadyAccepted, Rebuilt, Restored, Written};
use qilife_app::{Backup, Batch, Contents, LaterChange, Problem, counted};
use qilife_domain::ImportId;

use super::{checked, item, moment, short};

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
    let mark = if backup.verified { "" } else { "  (partly damaged)" };
    format!("{}  {:<9}  {}{mark}", moment(backup.at), backup.occasion.to_string(), backup.path.display())
}

pub(crate) fn backed_up(BackedUp { backup, damaged }: &BackedUp) -> String {
    let path = backup.path.display();
    match backup.verified {
        true => format!("Saved and verified {path}."),
        false => {
            format!("Saved {path}. Part of it is damaged, and the rest can be restored.\n{}", lines(damaged))
        }
    }
}

pub(crate) fn exported(written: &Written) -> String {
    format!("Wrote {}.\n{}", written.path.display(), lines(&written.damaged))
}

pub(crate) fn rebuilt(rebuilt: &Rebuilt) -> String {
    lines(&rebuilt.mended) + &checked(&rebuilt.checked)
}

fn lines(problems: &[Problem]) -> String {
    problems.iter().map(|problem| format!("{}\n", problem.message)).collect()
}

#[derive(Clone, Copy)]
pub(crate) enum RestoreMode {
    Replace,
    RollBack,
}

pub(crate) fn restored(reply: &Restored, way: RestoreMode) -> String {
    let held = |contents: &Contents| {
        format!(
            "{} and {}",
            counted(contents.captures as usize, "capture"),
            counted(contents.records as usize, "record")
        )
    };
    let (new, old) = (
        held(&reply.restores),
        reply.replaces.as_ref().map_or("a vault that is damaged or does not open".into(), held),
    );
    let mut text = match (&reply.saved, way) {
        (None, _) => format!("It holds {new}, and would replace {old}. Nothing was changed.\n"),
        (Some(saved), RestoreMode::Replace) => {
            format!("Restored {new}, in place of {old}, which is saved as {}.\n", saved.display())
        }
        (Some(_), RestoreMode::RollBack) => {
            format!("Rolled back to {new}, from {old}. `qilife undo` takes that back.\n")
        }
    };
    text += &lines(&reply.damaged);
    match way {
        _ if !reply.syncs => {}
        RestoreMode::Replace => {
            text += "This vault syncs, so later changes stay: they come back at the next sync. ";
            text += match (&reply.replaces, &reply.saved) {
                (None, None) => {
                    "To take them back on every device, restore first, and then run this again with --roll-back.\n"
                }
                _ => "To take them back on every device, use --roll-back.\n",
            };
            text += &changes("These stay", reply.later.iter().filter(|change| change.stays));
            text += &changes(
                "These were not sent yet, and go",
                reply.later.iter().filter(|change| !change.stays),
            );
        }
        RestoreMode::RollBack => {
            text += &changes("Taken back on every device, as each syncs", reply.later.iter());
            if let Some(cause) = &reply.not_synced {
                text += &format!(
                    "What other devices changed since the last sync stays, as it could not be fetched. {cause}"
                );
            }
        }
    }
    text
}

fn changes<'a>(heading: &str, changes: impl Iterator<Item = &'a LaterChange>) -> String {
    let all: Vec<_> =
        changes.map(|later| format!("  {} {}: {}\n", later.change, later.kind, later.title)).collect();
    match all.len() {
        0 => String::new(),
        1..=SHOWN => format!("{heading}:\n{}", all.concat()),
        count => format!("{heading}:\n{}  and {} more\n", all[..SHOWN].concat(), count - SHOWN),
    }
}
