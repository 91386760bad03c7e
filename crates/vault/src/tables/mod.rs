//! The typed tables, links and search index: all derived from the documents, by [`project`] alone.

pub(crate) mod bills;
mod cell;
mod details;
mod legs;
mod likeness;
mod links;
pub(crate) mod open_debts;
pub(crate) mod read;
mod row;
mod source;
mod standing;
pub(crate) mod tabs;
mod write;

pub(crate) use cell::{Row, instant};
use qilife_domain::RecordKind;
pub(crate) use row::name_key;
pub(crate) use source::Source;
pub(crate) use standing::{
    MISFIT_ESCROW, SHARES, STILL_USED, TICKED, WITHDRAWN, make_way, project, project_again, remove,
};
use strum::IntoEnumIterator;
use write::write_rows;

use crate::document::Kind;

/// Every table that [`project`] fills.
pub(crate) fn derived() -> impl Iterator<Item = &'static str> {
    let kinds = [
        Kind::Capture,
        Kind::Draft,
        Kind::Lesson,
        Kind::Category,
        Kind::SavedFilter,
        Kind::Dismissal,
        Kind::Profile,
        Kind::HomeCurrency,
        Kind::Erasure,
    ]
    .into_iter()
    .chain(RecordKind::iter().map(Kind::Record));
    kinds
        .map(Kind::table)
        .chain(details::TABLES)
        .chain(open_debts::TABLES)
        .chain(bills::TABLES)
        .chain(legs::TABLES)
        .chain(tabs::TABLES)
        .chain([
            "disputes",
            "erased",
            "set_aside",
            "stray_shares",
            "import_rows",
            "inbox",
            "likeness",
            "links",
            "refs",
            "search",
            "search_names",
        ])
}
