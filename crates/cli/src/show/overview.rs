//! The ledger as a whole: today, flags, answers, reports, the timeline and settings.

use qilife_app::FlowKind;
use qilife_app::commands::{AskReply, Moment, Planned, Preferences, Section, TodayRow, Totals};
use qilife_app::views::FlagView;

use super::{capture_line, item, list, moment, record, short};

pub(crate) fn today(rows: &[TodayRow]) -> String {
    if rows.is_empty() {
        return "Nothing is due, and nothing has happened yet today.".into();
    }
    let line = |row: &TodayRow| match &row.what {
        Planned::Record(found) => format!("\n  {}", record(found)),
        Planned::Suggestion(draft) => {
            format!("\n  {}  {}", short(draft.suggested_in), item::line(&draft.item))
        }
    };
    let section = |rows: &[TodayRow]| {
        format!("{}{}", heading(rows[0].section), rows.iter().map(line).collect::<String>())
    };
    rows.chunk_by(|a, b| a.section == b.section).map(section).collect::<Vec<_>>().join("\n\n")
}

fn heading(section: Section) -> &'static str {
    match section {
        Section::LiveJobs => "Live jobs",
        Section::Overdue => "Overdue",
        Section::Due => "Due today",
        Section::Suggested => "Due, and still in the inbox",
        Section::Scheduled => "Scheduled",
        Section::Debts => "Debts falling due",
        Section::Waiting => "Waiting on",
        Section::WeekAhead => "The week ahead",
        Section::Happened => "What happened today",
    }
}

pub(crate) fn flags(flags: &[FlagView]) -> String {
    if flags.is_empty() { "No flags.".into() } else { list(flags, flag) }
}

pub(super) fn flag(flag: &FlagView) -> String {
    let fixes: Vec<_> =
        (1..).zip(&flag.fixes).map(|(number, fix)| format!("{number}. {}", fix.label)).collect();
    let mut lines = vec![format!("! {}  {}", short(flag.id.0), flag.message)];
    lines.extend(flag.loops.iter().map(|one| format!("  {}", self::flag(one).replace('\n', "\n  "))));
    if flag.loops.is_empty() {
        lines.extend(flag.records.iter().map(|found| format!("    {}", record(found))));
        lines.extend(
            (!fixes.is_empty())
                .then(|| format!("    qilife flags fix {} …  {}", short(flag.id.0), fixes.join("  "))),
        );
    }
    lines.join("\n")
}

pub(crate) fn answer(reply: &AskReply) -> String {
    reply.records.iter().fold(reply.answer.clone() + "\n", |text, found| text + "\n" + &record(found))
}

pub(crate) fn report(report: &[Totals]) -> String {
    let mut lines = Vec::new();
    for Totals { currency, months } in report {
        lines.push(format!("{currency:<22} {:>12} {:>12}", "Spending", "Income"));
        let first = months.iter().position(|month| !month.categories.is_empty()).unwrap_or(months.len() - 1);
        for month in &months[first..] {
            lines.push(format!(
                "{:<22} {:>12} {:>12}{}",
                month.month.format("%B %Y"),
                month.spending,
                month.income,
                if month.disputed { super::DISPUTED } else { "" }
            ));
        }
        for total in months.last().into_iter().flat_map(|month| &month.categories) {
            let width = if total.kind == FlowKind::Spending { 12 } else { 25 };
            lines.push(format!(
                "  {:<20} {:>width$}",
                total.category.as_deref().unwrap_or("No category"),
                total.amount
            ));
        }
        lines.push(String::new());
    }
    lines.join("\n")
}

pub(crate) fn moment_line(happening: &Moment) -> String {
    match happening {
        Moment::Capture(capture) => capture_line(capture),
        Moment::Step(step) => {
            let subject = step.record.as_ref().map(|found| short(found.id)).or(step.capture.map(short));
            format!("{:<8}  {}  {}", subject.unwrap_or_default(), moment(step.at), step.label)
        }
    }
}

pub(crate) fn settings(settings: &Preferences) -> String {
    let Preferences {
        locale,
        currency,
        reminder_hour,
        notifications,
        patience,
        live_floor,
        vault,
        mutes,
        ..
    } = settings;
    let muted = mutes.iter().map(|muted| {
        let place = muted.thread_name.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        ("muted", format!("{}{place}", muted.mute.topic))
    });
    let yes_or_no = |is_on| if is_on { "yes" } else { "no" }.to_owned();
    let values = [
        ("locale", locale.to_string()),
        ("currency", currency.to_string()),
        ("reminder_hour", reminder_hour.to_string()),
        ("notifications", yes_or_no(*notifications)),
        ("overdue_days", patience.overdue.to_string()),
        ("waiting_days", patience.waiting.to_string()),
        ("debt_days", patience.debt.to_string()),
        ("thread_days", patience.thread.to_string()),
        ("live_floor", live_floor.clone()),
        ("model_use", settings.model_use.to_string()),
        ("agents_read", yes_or_no(settings.agents_read)),
        ("phone_folder", settings.phone_folder.clone()),
        ("phone_pages", yes_or_no(settings.phone_pages)),
        ("shortcut", settings.shortcut.clone()),
        ("keep_running", yes_or_no(settings.keep_running)),
        ("vault", vault.clone()),
    ];
    values.into_iter().chain(muted).map(|(name, value)| format!("{name:<14} {value}\n")).collect()
}
