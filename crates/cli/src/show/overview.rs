//! The ledger as a whole: today, flags, answers, reports, the timeline and settings.

use qilife_app::FlowKind;
use qilife_app::commands::{
    AskReply, LeftApart, Planned, Preferences, Section, TimelineRow, TodayRow, Totals,
};

use super::{capture_line, item, moment, record, short};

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

pub(crate) fn answer(reply: &AskReply) -> String {
    let filter = reply.filter.as_ref().map(|filter| format!("Filter: {filter}\n")).unwrap_or_default();
    reply
        .records
        .iter()
        .fold(format!("{}\n{filter}", reply.answer), |text, found| text + "\n" + &record(found))
}

pub(crate) fn report(report: &[Totals]) -> String {
    let own = report.iter().map(|totals| (totals.currency.to_owned(), &totals.months));
    let converted = report.iter().filter_map(|totals| {
        Some((format!("All, converted to {}", totals.currency), totals.converted.as_ref()?))
    });
    let mut lines = Vec::new();
    for (heading, months) in own.chain(converted) {
        lines.push(format!("{heading:<22} {:>12} {:>12}", "Spending", "Income"));
        let first = months
            .iter()
            .position(|month| {
                !month.categories.is_empty() || !month.without_rate.is_empty() || month.not_itemised.is_some()
            })
            .unwrap_or(months.len() - 1);
        for month in &months[first..] {
            lines.push(format!(
                "{:<22} {:>12} {:>12}{}",
                month.month.format("%B %Y"),
                month.spending,
                month.income,
                if month.disputed { super::DISPUTED } else { "" }
            ));
            lines.extend(month.not_itemised.iter().map(|sum| {
                format!("  Not itemised: {sum} went to cards or wallets whose spending is not recorded")
            }));
            lines.extend(month.without_rate.iter().map(|LeftApart { kind, currency, amount }| {
                format!("  Left out, with no rate: {amount} {currency} of {}", <&str>::from(kind))
            }));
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

pub(crate) fn timeline_row(happening: &TimelineRow) -> String {
    match happening {
        TimelineRow::Capture(capture) => capture_line(capture),
        TimelineRow::Step(step) => {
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
        flag_after_days,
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
        ("default_account", settings.default_account.clone()),
        ("reference_rates", yes_or_no(settings.reference_rates)),
        ("reminder_hour", reminder_hour.to_string()),
        ("notifications", yes_or_no(*notifications)),
        ("overdue_days", flag_after_days.overdue.to_string()),
        ("waiting_days", flag_after_days.waiting.to_string()),
        ("debt_days", flag_after_days.debt.to_string()),
        ("thread_days", flag_after_days.thread.to_string()),
        ("live_floor", live_floor.clone()),
        ("model_use", settings.model_use.to_string()),
        ("agents_read", yes_or_no(settings.agents_read)),
        ("phone_folder", settings.phone_folder.clone()),
        ("phone_pages", yes_or_no(settings.phone_pages)),
        ("shortcut", settings.shortcut.clone()),
        ("keep_running", yes_or_no(settings.keep_running)),
        ("vault", vault.clone()),
    ];
    values.into_iter().chain(muted).map(|(name, value)| format!("{name:<15} {value}\n")).collect()
}
