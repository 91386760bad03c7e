use chrono::{DateTime, Utc};
use qilife_app::commands::{Answered, ReadyAccepted};
use qilife_app::views::{CaptureView, CardView, DraftView};
use qilife_app::{RecordRef, Travelled, counted};
use qilife_domain::{CaptureId, Decision, ItemKind, Readiness, excerpt};

use super::{attachment, item, moment, overview, question, short};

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
        lines.extend(flags.map(|found| format!("     {}", overview::flag(found).replace('\n', "\n   "))));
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

pub(super) fn glance(id: CaptureId, written_at: DateTime<Utc>, status: Decision, text: &str) -> String {
    format!("{}  {}  {:<8}  {}", short(id), moment(written_at), <&str>::from(status), excerpt(text))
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
    text
}

pub(crate) fn travelled(verb: &str, travelled: &Travelled) -> String {
    format!("{verb}: {}\n{}", travelled.step, travelled.spared.join("\n"))
}
