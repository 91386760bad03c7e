//! The right to write the ledger.
//!
//! Whatever opens a vault for writing asks for an [`Authority`], and the only one is [`OWNER`]. Rust lets a
//! crate name only its own dependencies, so a crate that does not list this one cannot write the ledger.
//! `app` lists it, because its commands are the owner's. `vault` lists it to name the type.

#[derive(Debug, Clone, Copy)]
pub struct Authority(());

pub const OWNER: Authority = Authority(());
