//! What the engine needs from the device that it runs on. `crates/host` gives it on a computer.

use std::fmt::Debug;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use qilife_domain::{FileText, Here, Model, Run, RunId};
use qilife_sync::storage::{Address, Login, Storage};
use qilife_vault::Vault;

use crate::capture::PdfPage;
use crate::{OnProgress, Result};

/// Writes a file's bytes. The outer error is the vault's, and the inner one the disk's.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> Result<io::Result<()>>;

pub trait Platform: Debug + Sync {
    /// The folder of the vault that opens when none is named.
    fn chosen_vault(&self) -> Result<PathBuf>;
    fn choose_vault(&self, folder: &Path) -> Result<()>;
    /// A path as people type it, such as with `~` for their home.
    fn typed_path(&self, typed: &str) -> PathBuf;

    /// Saves a new file among the downloads, and returns where it is.
    fn save_download(&self, name: &str, bytes: &[u8]) -> Result<String>;
    /// Saves to a file, to `name` in a folder, or among the downloads. Returns the path and the size.
    fn save_export(
        &self,
        vault: &Vault,
        name: &str,
        to: Option<PathBuf>,
        fill: Fill<'_>,
    ) -> Result<(PathBuf, u64)>;

    /// Writes a file for another program to carry off, and makes its folder if need be.
    fn publish(&self, folder: &Path, name: &str, text: &str) -> Result<()>;

    /// Nothing also when the keyring is missing or locked.
    fn secret(&self, account: &str) -> Option<String>;
    /// An empty secret removes the one that is there.
    fn store_secret(&self, account: &str, secret: &str) -> Result<()>;

    fn open_storage(&self, address: &Address, login: Login) -> Result<Box<dyn Storage>>;

    /// The European Central Bank's table of all its reference rates, as CSV.
    fn download_rates(&self) -> Result<Vec<u8>>;

    /// An iCalendar file, from a web address or a path.
    fn fetch_calendar(&self, address: &str) -> Result<Vec<u8>>;

    /// The words of a PDF or a picture. Nothing while this device cannot read it.
    fn read_document(&self, bytes: &[u8]) -> Option<FileText>;
    /// Nothing when it cannot be drawn.
    fn draw_pdf_page(&self, bytes: &[u8], page: usize) -> Option<PdfPage>;
    fn has_picture_models(&self) -> bool;
    fn download_picture_models(&self, on_progress: OnProgress<'_>) -> Result<()>;

    /// Gives a turn to one run, or to each that is due or was offline.
    fn run_models(&self, vault: &mut Vault, here: &Here, only: Option<RunId>) -> Result<Vec<Run>>;
    /// `key` is as it was typed. Unset, the one that is stored for the model's address.
    fn list_models(&self, vault: &Vault, model: &Model, key: Option<&str>) -> Result<Vec<String>>;
    fn try_model(&self, vault: &Vault, model: &Model, key: Option<&str>) -> Result<()>;
}
