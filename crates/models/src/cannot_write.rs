//! Tests that nothing in this crate can write the ledger. With a `Vault` it can stage drafts:
//!
//! ```
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! vault.stage(Vec::new());
//! # }
//! ```
//!
//! It cannot accept one, give agents the right to read, or learn where the vault is:
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! vault.accept(acceptance, |_, _, _| Vec::new());
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! vault.set_setting(Setting::AgentsRead, "true");
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! vault.dir();
//! # }
//! ```
//!
//! Even with the folder, it cannot open another handle or restore a backup without the authority:
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! Owner::open(dir);
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! Merger::open(dir);
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! backup.apply(dir);
//! # }
//! ```
//!
//! And it can neither name the authority nor make one:
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! Owner::open(dir, qilife_authority::OWNER);
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! Owner::open(dir, qilife_vault::OWNER);
//! # }
//! ```
//!
//! ```compile_fail
//! # use qilife_vault::*;
//! # fn try_it(vault: &mut Vault, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//! Owner::open(dir, Default::default());
//! # }
//! ```
