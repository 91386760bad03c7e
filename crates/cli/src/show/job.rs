use qilife_app::commands::{JobView, TermView};
use qilife_domain::{EscrowState, Field, Verdict};

use super::{attachment, question, short};

pub(crate) fn job(job: &JobView) -> String {
    let standing = match job.escrow {
        Some(EscrowState::Funded) => "money set aside",
        Some(EscrowState::Disputed) => "disputed",
        Some(EscrowState::Released) => "paid",
        Some(EscrowState::Refunded) => "refunded",
        Some(EscrowState::Split) => "part paid",
        None if job.done => "done",
        None if job.questions.is_empty() => "ready to fund",
        None => "has open questions",
    };
    let live = job
        .live
        .map_or("", |live| if live.stalled { ", live with no progress for 30 minutes" } else { ", live" });
    let mut lines = vec![format!("{}  {}  ({standing}{live})", short(job.id), job.title)];
    lines.extend(job.terms.iter().map(term));
    lines.extend(job.price.map(|price| format!("  Price     {price}")));
    lines.extend(job.questions.iter().map(|asked| format!("  {}", question(asked))));
    for proof in &job.proofs {
        let verdict = match proof.verdict {
            Some(Verdict::Accepted) => "accepted",
            Some(Verdict::Rejected) => "rejected",
            None => "not judged yet",
        };
        lines.push(format!("  Proof given: {}  ({verdict})", proof.note));
        lines.extend(proof.attachments.iter().map(|file| format!("    {}", attachment(file))));
    }
    lines.extend(
        job.brief
            .as_ref()
            .filter(|_| job.proofs.is_empty() && !job.done)
            .map(|brief| format!("\nTo send:\n{brief}")),
    );
    lines.join("\n")
}

fn term(term: &TermView) -> String {
    let label = match term.field {
        Field::Place => "Place",
        Field::Scope => "Scope",
        Field::Proof => "Proof",
        _ => "Deadline",
    };
    let deadline = term.date.map(|date| term.time.map_or(date.to_string(), |time| format!("{date} {time}")));
    let value = term.text.clone().or(deadline).unwrap_or_else(|| "not given".into());
    let doubt = if term.confirmed { String::new() } else { format!("  ({}%)", term.confidence.percent()) };
    format!("  {label:<9} {value}{doubt}")
}
