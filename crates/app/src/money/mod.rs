//! Debts, tabs, activity, reports and what is coming up.

mod balance;
mod breakdown;
mod coming_up;
mod debts;
mod not_itemised;
mod rates;
mod report;
mod settle;
mod split;
mod statement;
mod subscriptions;
mod tab;
mod tab_page;
mod tab_text;

pub use balance::BalanceView;
pub use breakdown::{Breakdown, BreakdownRecords, BreakdownRow, BreakdownView, By};
pub use coming_up::{ComingUp, ComingUpView, ExpectedBalance, ExpectedPayment, Forecast};
pub use debts::{Balances, Debtors, Repayments, Statement};
pub use not_itemised::{CountAsSpending, NotItemised, NotItemisedRow};
pub use rates::{ConvertedView, FetchRates, Owing, RatesFetched, TotalBalance};
pub(crate) use report::{ALL_TIME, month_of};
pub use report::{CategoryTotal, ExportReport, LeftApart, MonthTotals, Report, ReportRow, Totals};
pub use settle::{OnePayment, PaymentPreview, Settle, SettleIn, TryPayment, TrySettleIn};
pub use split::{BillPreview, PartPreview, Shares, Split, TryBill, WasSplit};
pub use subscriptions::{DecideSubscription, SubscriptionView};
pub use tab::{CostView, NetView, OpenTabs, PayInTab, PlannedView, Tab, TabView};
pub use tab_page::{SaveTab, SavedTab};
pub(crate) use tab_text::Wording;
