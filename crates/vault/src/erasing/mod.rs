//! Erasing for good. A document's history cannot be pruned, so whole documents go, and an erasure takes
//! their place. An erasure holds only ids. It syncs like any document, and whoever has it drops those ids.

mod apply;
mod copies;
mod derived;
mod erase;
mod erased;
mod keep;
mod packs;
mod plan;
mod quotes;
mod scrub;
mod successors;

pub(crate) use apply::{apply, drop_if_derived, note_all};
pub(crate) use copies::{carry, scrub_backups};
pub(crate) use erased::{is_erased, is_known};
pub(crate) use packs::suspect;
pub use plan::{ErasePlan, Keep};
pub(crate) use successors::{awaited, follow, successor};

use crate::document::Erasure;
