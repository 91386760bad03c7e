//! Replies as text for people.

mod captures;
mod data;
mod find;
mod flags;
mod imports;
mod item;
mod job;
mod ledger;
mod models;
mod money;
mod overview;
mod parts;

pub(crate) use captures::{answered, capture, capture_line, inbox, ready_accepted, snoozed, undone, written};
pub(crate) use data::{RestoreMode, backed_up, backup, exported, rebuilt, restored};
pub(crate) use find::{found, saved_filter, subscription};
pub(crate) use flags::flags;
pub(crate) use imports::{
    ITEMS_SHOWN, batch, batch_row, import_accepted, import_report, like_it, past_import,
};
pub(crate) use job::job;
pub(crate) use ledger::{balances, checked, hit, record, share, tab, why};
pub(crate) use models::{insights, profiles, run};
pub(crate) use money::{
    account, breakdown, budget, category, coming_up, net_worth, not_itemised, reconciliation, register_row,
    report_row,
};
pub(crate) use overview::{answer, report, settings, timeline_row, today};
use parts::{DISPUTED, attachment, moment, question};
pub(crate) use parts::{list, short};
