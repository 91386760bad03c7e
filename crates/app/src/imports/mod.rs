//! Other tools' files on their way to the inbox. Each format's reader is in `exchange/src/import`.

mod batches;
mod group_name;
mod groups;
mod later_export;
mod overlap;
mod pairs;
mod progress;
mod read;

pub use batches::{AcceptImport, BatchRow, BatchRows, Batches, RejectImport};
pub use progress::{OnProgress, ShowWork, Work};
pub use read::{Import, ImportReport, ImportTotal};
