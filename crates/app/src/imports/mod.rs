//! Other tools' files on their way to the inbox. Each format's reader is in `exchange/src/import`.

mod bank;
mod batches;
mod group_name;
mod groups;
mod later_export;
mod later_tasks;
mod like;
mod pairs;
mod progress;
mod read;
mod report;
mod rows;

pub use batches::{AcceptImport, Batches, ImportAccepted, Imports, RejectImport};
pub use like::{CorrectRowsLike, LikeIt, RowsLike};
pub(crate) use progress::watched;
pub use progress::{OnProgress, ShowWork, Work};
pub use read::Import;
pub use report::{ImportAccount, ImportReport, ImportTotal, OnItem};
pub use rows::{BatchRow, BatchRows, RowMatch, Tick};
