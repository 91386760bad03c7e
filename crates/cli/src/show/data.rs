use qilife_app::commands::{BackedUp, Rebuilt, Restored, Written};
use qilife_app::{Backup, Contents, LaterChange, Problem, counted};

use super::{checked, moment};

const SHOWN: usize = 20;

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
