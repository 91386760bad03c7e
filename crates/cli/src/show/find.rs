use qilife_app::commands::{FoundRecord, FoundSums};
use qilife_app::{Subscription, counted};
use qilife_domain::SavedFilter;

use super::{item, list, moment, record, short};

pub(crate) fn found(rows: &[FoundRecord], sums: &FoundSums) -> String {
    let line = |row: &FoundRecord| match &row.signed {
        Some(signed) => format!("{}  {signed:>12}  {}", short(row.record.id), item::line(&row.record.item)),
        None => record(&row.record),
    };
    let totals = sums
        .totals
        .iter()
        .map(|own| format!(" · {} {} {}", <&str>::from(own.kind), own.amount, own.currency));
    format!("{}\n{}{}", list(rows, line), counted(sums.count, "record"), totals.collect::<String>())
}

pub(crate) fn saved_filter(saved: &SavedFilter) -> String {
    format!("{}  {}{}", saved.name, saved.filter, if saved.pinned { "  (pinned)" } else { "" })
}

pub(crate) fn subscription(own: &Subscription) -> String {
    let problem = own.problem.as_ref().map(|problem| format!("\n  {problem}")).unwrap_or_default();
    format!("{}  last read {}{problem}", own.name, moment(own.read_at))
}
