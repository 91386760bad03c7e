use qilife_app::commands::{Figures, ProfileView, Ratio, RunView};

use super::{item, list, short};

pub(crate) fn run(run: &RunView) -> String {
    let id = run.request_id.map(|id| short(id.0)).unwrap_or_default();
    let mut lines = vec![format!("{id}  {}  {}", <&str>::from(run.state), run.message)];
    lines.extend(run.output.text.iter().map(|text| format!("          {text}")));
    lines.extend(run.output.items.iter().map(|found| format!("          {}", item::line(found))));
    lines.join("\n")
}

pub(crate) fn profiles(profiles: &[ProfileView]) -> String {
    list(profiles, |ProfileView { profile, model, url, .. }| {
        let model = model.as_ref().zip(url.as_ref()).map(|(model, url)| format!("  ({model} at {url})"));
        format!("{:<12} {}{}", profile.name, profile.purpose, model.unwrap_or_default())
    })
}

pub(crate) fn insights(figures: &Figures) -> String {
    let ratio = |Ratio { count, of }| format!("{count} of {of}");
    let funding =
        figures.seconds_to_funding.map_or("none funded".into(), |seconds| format!("{} min", seconds / 60));
    [
        format!("Accepted unedited    {} (target: over 70%)", ratio(figures.unedited)),
        format!("Time to funding      {funding} (target: under 5 min)"),
        format!("Proofs rejected      {} (target: under 5%)", ratio(figures.proofs_rejected)),
        format!(
            "Disputes             {} with questions, {} by hand (target: under half the rate)",
            ratio(figures.disputes_with_questions),
            ratio(figures.disputes_by_hand)
        ),
    ]
    .join("\n")
}
