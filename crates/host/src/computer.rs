use std::path::{Path, PathBuf};

use qilife_app::commands::PdfPage;
use qilife_app::{AppError, Fill, OnProgress, Platform, Result};
use qilife_domain::{FileText, Here, Model, Run, RunId};
use qilife_models::keys::{self, Key};
use qilife_models::{Limits, ModelError, Turn};
use qilife_sync::storage::{Address, Login, Storage};
use qilife_vault::Vault;

use crate::{calendars, documents, folders, picture_models, rates, saving};

/// The engine's platform on Linux, macOS and Windows.
#[derive(Debug)]
pub struct Computer;

impl Platform for Computer {
    fn chosen_vault(&self) -> Result<PathBuf> {
        folders::chosen_vault()
    }

    fn choose_vault(&self, folder: &Path) -> Result<()> {
        folders::choose_vault(folder)
    }

    fn typed_path(&self, typed: &str) -> PathBuf {
        folders::typed_path(typed)
    }

    fn save_download(&self, name: &str, bytes: &[u8]) -> Result<String> {
        saving::save_download(name, bytes)
    }

    fn save_export(
        &self,
        vault: &Vault,
        name: &str,
        to: Option<PathBuf>,
        fill: Fill<'_>,
    ) -> Result<(PathBuf, u64)> {
        saving::save_export(vault, name, to, fill)
    }

    fn publish(&self, folder: &Path, name: &str, text: &str) -> Result<()> {
        saving::publish(folder, name, text)
    }

    fn secret(&self, account: &str) -> Option<String> {
        if let Key::Found(secret) = keys::stored(account) { Some(secret) } else { None }
    }

    fn store_secret(&self, account: &str, secret: &str) -> Result<()> {
        keys::store(account, secret).map_err(from_model)
    }

    fn open_storage(&self, address: &Address, login: Login) -> Result<Box<dyn Storage>> {
        Ok(address.open(login)?)
    }

    fn download_rates(&self) -> Result<Vec<u8>> {
        rates::download()
    }

    fn fetch_calendar(&self, address: &str) -> Result<Vec<u8>> {
        calendars::fetch(address)
    }

    fn read_document(&self, bytes: &[u8]) -> Option<FileText> {
        documents::read(bytes)
    }

    fn draw_pdf_page(&self, bytes: &[u8], page: usize) -> Option<PdfPage> {
        documents::draw(bytes, page)
    }

    fn has_picture_models(&self) -> bool {
        picture_models::folder_if_whole().is_some()
    }

    fn download_picture_models(&self, on_progress: OnProgress<'_>) -> Result<()> {
        picture_models::download(on_progress)
    }

    fn run_models(&self, vault: &mut Vault, here: &Here, only: Option<RunId>) -> Result<Vec<Run>> {
        let turn = only.map_or(Turn::DueOrOffline, Turn::Only);
        qilife_models::process(vault, here, turn, Limits::default()).map_err(from_model)
    }

    fn list_models(&self, vault: &Vault, model: &Model, key: Option<&str>) -> Result<Vec<String>> {
        qilife_models::list_models(model, key_for(vault, model, key)?).map_err(from_model)
    }

    fn try_model(&self, vault: &Vault, model: &Model, key: Option<&str>) -> Result<()> {
        qilife_models::try_model(model, key_for(vault, model, key)?).map_err(from_model)
    }
}

fn key_for(vault: &Vault, model: &Model, typed: Option<&str>) -> Result<Key> {
    match typed.map(str::trim) {
        None => keys::find(vault, model).map_err(from_model),
        Some("") => Ok(Key::Unset),
        Some(typed) => Ok(Key::Found(typed.into())),
    }
}

pub(crate) fn from_model(error: ModelError) -> AppError {
    AppError::Platform { code: error.code(), message: error.to_string() }
}
