//! What records of every kind share: listing, editing, deleting and erasing.

mod edit;
mod erase;
mod join;
mod list;
mod view;

pub use edit::{Create, Delete, DeleteMany, EditMany, EditRecord, KeepAsNote, Undelete};
pub use erase::{Erase, Erased, Retitle};
pub use join::{Join, Unjoin};
pub use list::{List, Related, ShowRecord};
pub use view::{LentThing, RecordView, SectionView};
