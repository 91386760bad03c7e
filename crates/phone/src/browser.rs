//! The engine's platform in a browser. Imports, models and exports stay on the computer.

use std::path::{Path, PathBuf};

use qilife_app::commands::PdfPage;
use qilife_app::{AppError, Fill, OnProgress, Platform, Result};
use qilife_domain::{ErrorCode, FileText, Here, Model, Run, RunId};
use qilife_sync::storage::{Address, Login, Storage};
use qilife_vault::{Vault, VaultError};

use crate::transport::Worker;
use crate::{device, secrets};

#[derive(Debug)]
pub struct Browser;

pub fn only_on_a_computer() -> AppError {
    AppError::Platform {
        code: ErrorCode::InvalidValue,
        message: "A phone cannot do that. Do it on your computer.".into(),
    }
}

impl Platform for Browser {
    /// There is no folder, so this only names the place in messages.
    fn chosen_vault(&self) -> Result<PathBuf> {
        Ok("this phone’s storage".into())
    }

    fn typed_path(&self, typed: &str) -> PathBuf {
        typed.into()
    }

    fn save_download(&self, name: &str, bytes: &[u8]) -> Result<String> {
        device::save(name, bytes);
        Ok(name.into())
    }

    fn secret(&self, account: &str) -> Option<String> {
        secrets::get(account).ok()
    }

    fn store_secret(&self, account: &str, secret: &str) -> Result<()> {
        Ok(secrets::set(account, secret).map_err(VaultError::from)?)
    }

    fn open_storage(&self, address: &Address, login: Login) -> Result<Box<dyn Storage>> {
        Ok(address.open_server(login, &|_| Ok(Box::new(Worker)))?)
    }

    fn read_document(&self, _: &[u8]) -> Option<FileText> {
        None
    }

    fn draw_pdf_page(&self, _: &[u8], _: usize) -> Option<PdfPage> {
        None
    }

    fn has_picture_models(&self) -> bool {
        false
    }

    fn choose_vault(&self, _: &Path) -> Result<()> {
        Err(only_on_a_computer())
    }

    fn save_export(
        &self,
        _: &Vault,
        name: &str,
        _: Option<PathBuf>,
        fill: Fill<'_>,
    ) -> Result<(PathBuf, u64)> {
        let mut bytes = Vec::new();
        fill(&mut bytes)?.map_err(|source| AppError::CannotSave { folder: name.into(), source })?;
        Ok((self.save_download(name, &bytes)?.into(), bytes.len() as u64))
    }

    fn publish(&self, _: &Path, _: &str, _: &str) -> Result<()> {
        Err(only_on_a_computer())
    }

    fn download_rates(&self) -> Result<Vec<u8>> {
        Err(only_on_a_computer())
    }

    fn fetch_calendar(&self, _: &str) -> Result<Vec<u8>> {
        Err(only_on_a_computer())
    }

    fn download_picture_models(&self, _: OnProgress<'_>) -> Result<()> {
        Err(only_on_a_computer())
    }

    fn run_models(&self, _: &mut Vault, _: &Here, _: Option<RunId>) -> Result<Vec<Run>> {
        Err(only_on_a_computer())
    }

    fn list_models(&self, _: &Vault, _: &Model, _: Option<&str>) -> Result<Vec<String>> {
        Err(only_on_a_computer())
    }

    fn try_model(&self, _: &Vault, _: &Model, _: Option<&str>) -> Result<()> {
        Err(only_on_a_computer())
    }
}
