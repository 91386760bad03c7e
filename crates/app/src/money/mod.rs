//! Debts, balances, statements and the spending report.

mod activity;
mod balance;
mod debts;
mod rates;
mod report;
mod settle;
mod split;
mod statement;
mod tab;
mod tab_page;
mod tab_text;

pub use activity::Activity;
pub use balance::BalanceView;
pub use debts::{Accounts, Balances, Repayments, Statement};
pub use rates::{ConvertedView, FetchRates, Owing, RatesFetched, TotalBalance};
pub(crate) use report::{ALL_TIME, month_of};
pub use report::{
    CategoryTotal, ExportReport, LeftApart, MonthTotals, Report, ReportRow, ReportRows, Totals,
};
pub use settle::{OnePayment, PaymentPreview, Settle, SettleIn, TryPayment, TrySettleIn};
pub use split::{BillPreview, PartPreview, Shares, Split, TryBill, WasSplit};
pub use tab::{CostView, NetView, OpenTabs, PayInTab, PlannedView, Tab, TabView};
pub use tab_page::{SaveTab, SavedTab};
pub(crate) use tab_text::Wording;
