use chrono::{DateTime, Utc};
use qilife_app::commands::{Answered, CaptureView, CardView, DraftView, ReadyAccepted};
use qilife_app::{RecordRef, UndoOutcome, counted};
use qilife_domain::{Decision, ItemKind, Readiness};

use super::parts::glance;
use super::{attachment, flags, item, moment, question, short};

pub(crate) fn capture(capture: &CaptureView) -> String {
    let mut lines =
        vec![format!("{}  {}", short(capture.id), capture.text.trim_end().replace('\n', "\n          "))];
    lines.extend(capture.attachments.iter().map(|file| format!("  {}", attachment(file))));
    lines.extend(capture.author.iter().map(|author| format!("  From {author}.")));
    lines.push(draft(&capture.draft));
    if let Some(rival) = &capture.rival {
        lines.push(format!(
            "  {} reads it as ({}):\n{}",
            rival.author.as_deref().unwrap_or("A model"),
            short(rival.id),
            draft(rival)
        ));
    } else if capture.run.request_id.is_some() {
        lines.push(format!("  {}", super::run(&capture.run)));
    }
    lines.join("\n")
}

pub(crate) fn answered(answered: &Answered) -> String {
    match answered {
        Answered::Draft(answered) => draft(answered),
        Answered::Job(answered) => super::job(answered),
    }
}

fn draft(draft: &DraftView) -> String {
    let mut lines = Vec::new();
    for shown in &draft.items {
        lines.push(card(shown));
        if shown.writes_debt {
            lines.push(format!(
                "     Also writes the debt that this settled (--set {}.write_debt=no if not).",
                shown.key
            ));
        }
        let questions = draft.questions.iter().filter(|question| question.item == Some(shown.key));
        lines.extend(questions.map(|asked| format!("     {}", question(asked))));
        let flags = draft.flags.iter().filter(|flag| flag.item == Some(shown.key));
        lines.extend(flags.map(|found| format!("     {}", flags::flag(found).replace('\n', "\n   "))));
    }
    if draft.items.is_empty() {
        lines.push(
            "  Saved, but nothing could be read in it. File it by hand with `qilife accept --add`.".into(),
        );
    } else if draft.state == Readiness::Locked {
        lines.push("  Already accepted, and left as it is.".into());
    }
    lines.join("\n")
}

fn card(card: &CardView) -> String {
    let remark = match card.decision {
        Decision::Pending if matches!(card.item.item.kind, ItemKind::Person | ItemKind::Thread) => {
            "new".into()
        }
        Decision::Pending => format!("{}%", card.item.confidence.percent()),
        Decision::Rejected => "left out".into(),
        decided => <&str>::from(decided).to_owned(),
    };
    format!("  {}. {}  ({remark})", card.key, item::line(&card.item))
}

pub(crate) fn inbox(captures: &[CaptureView]) -> String {
    if captures.is_empty() {
        return "Nothing is waiting. Try: qilife capture 'dentist fri 3pm'".into();
    }
    captures.iter().map(capture).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn capture_line(capture: &CaptureView) -> String {
    glance(capture.id, capture.written_at, capture.status, &capture.text)
}

pub(crate) fn written(records: &[RecordRef]) -> String {
    let lines =
        records.iter().map(|record| format!("\n  {}  {}", short(record.id), <&str>::from(record.kind)));
    format!("In the ledger:{}", lines.collect::<String>())
}

pub(crate) fn ready_accepted(reply: &ReadyAccepted) -> String {
    let mut text = format!("Accepted {}.", counted(reply.accepted, "capture"));
    for (skipped, why) in [(reply.skipped_flagged, "flagged"), (reply.skipped_unsure, "in doubt")] {
        if skipped > 0 {
            text.push_str(&format!(" Skipped {skipped} {why}."));
        }
    }
    text + &crate::lessons::learned(&reply.lessons)
}

pub(crate) fn snoozed(step: &str, wakes: Option<DateTime<Utc>>) -> String {
    wakes.map_or(step.to_owned(), |at| format!("{step} until {}.", moment(at)))
}

pub(crate) fn undone(verb: &str, outcome: &UndoOutcome) -> String {
    format!("{verb}: {}\n{}", outcome.step, outcome.spared.join("\n"))
}
