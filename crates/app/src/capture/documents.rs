//! Reading the PDFs and pictures of captures that are already stored.

use std::collections::HashSet;

use qilife_domain::CaptureId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::imports::watched;
use crate::{Command, Engine, Result};

impl Engine {
    /// Reads the files of one capture, or of all in the inbox, and drafts each capture again. `put_off` holds the
    /// hashes of the files that wait for the models, so that those are tried only once.
    pub fn read_documents(&mut self, only: Option<CaptureId>, put_off: &mut HashSet<String>) -> Result<()> {
        let had_models = self.options.platform.has_picture_models();
        if had_models {
            put_off.clear();
        }
        for capture in
            self.vault.with_unread_files()?.into_iter().filter(|own| only.is_none_or(|id| id == own.id))
        {
            for file in capture.attachments.iter().filter(|file| file.is_unread()) {
                // A file that is still on its way from another device is read on a later turn.
                let Some(Ok(stored)) =
                    (!put_off.contains(&file.sha256)).then(|| self.vault.file(&file.sha256))
                else {
                    continue;
                };
                let Some(text) = self.options.platform.read_document(stored.bytes()) else {
                    // The models may just have proved damaged, and then an open window must offer them again.
                    if put_off.insert(file.sha256.clone())
                        && had_models
                        && !self.options.platform.has_picture_models()
                    {
                        self.vault.refresh_views()?;
                    }
                    continue;
                };
                let capture = self.vault.keep_file_text(capture.id, &file.sha256, &text)?;
                let literal = self.vault.filed(capture.id)?.draft.map(|draft| draft.literal);
                self.reader.stage(&mut self.vault, [(capture, literal.unwrap_or_default())]);
            }
        }
        Ok(())
    }
}

/// Nothing where the page cannot be drawn. The picture is stored nowhere, so an erasure has none to remove.
#[derive(Debug, Deserialize, TS)]
pub struct DrawPdfPage {
    pub sha256: String,
    /// From 0.
    pub page: usize,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct PdfPage {
    /// In base64.
    pub jpeg: String,
    /// How many the file has.
    pub pages: usize,
}

impl Command for DrawPdfPage {
    const NAME: &'static str = "draw_pdf_page";
    const WAITS: bool = true;
    type Reply = Option<PdfPage>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.options.platform.draw_pdf_page(engine.vault.file(&self.sha256)?.bytes(), self.page))
    }
}

/// Whether this device has the models that read pictures.
#[derive(Debug, Deserialize, TS)]
pub struct HasPictureModels {}

impl Command for HasPictureModels {
    const NAME: &'static str = "has_picture_models";
    type Reply = bool;

    fn run(self, engine: &mut Engine) -> Result<bool> {
        Ok(engine.options.platform.has_picture_models())
    }
}

/// Then it reads the pictures that have waited for them.
#[derive(Debug, Deserialize, TS)]
pub struct DownloadPictureModels {}

impl Command for DownloadPictureModels {
    const NAME: &'static str = "download_picture_models";
    const WAITS: bool = true;
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        watched(engine, |engine, on_progress| engine.options.platform.download_picture_models(on_progress))?;
        engine.read_documents(None, &mut HashSet::new())
    }
}
