//! People, and the threads and buckets that gather records as people do.

mod list;
mod merge;
mod subject;

pub use list::{Members, NamedPlace, Places};
pub use merge::Merge;
pub use subject::{ShowSubject, SubjectView};
