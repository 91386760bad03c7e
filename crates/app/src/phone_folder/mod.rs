//! A phone's way in and out: a folder that some other tool keeps in step with it.

mod collect;
mod pages;
mod text;

pub use collect::{Collected, FileStamp};
