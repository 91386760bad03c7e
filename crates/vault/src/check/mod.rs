//! Proving that the vault is whole: the file, the provenance, and the tables against their documents.

mod compare;
mod damage;
pub(crate) mod mend;
mod name;
mod problem;
mod rebuild;
mod rows;

pub(crate) use damage::{all as damage, has_hash};
pub(crate) use name::{name, name_of};
pub use problem::{Problem, ProblemKind};
pub(crate) use rebuild::derive_tables;
