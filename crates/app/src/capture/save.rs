//! Getting words in.

use qilife_domain::{self as domain, Attachment, CaptureId, CaptureText, Draft, RecordKind, Span};
use qilife_vault::Wanted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::attachments::Upload;
use crate::review::{CaptureView, DraftView};
use crate::{AppError, Command, Engine, Result, parse_wall_clock};

/// Captures are read this many at a time, so that a long list never holds the vault for long.
const READ_TOGETHER: usize = 500;

impl Engine {
    pub(crate) fn new_capture(
        &self,
        text: CaptureText,
        at: Option<&str>,
        thread: Option<&str>,
    ) -> Result<domain::Capture> {
        let here = self.home()?.at(at.map_or_else(|| self.now(), parse_wall_clock)?);
        let within =
            thread.map(|name| self.named(&[RecordKind::Thread, RecordKind::Bucket], name)).transpose()?;
        Ok(domain::Capture { within, ..here.capture(text, self.options.source) })
    }
}

/// Stores the text, and only then reads it.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Capture {
    /// Given by a sender that may send it again. A capture that has this id already is left as it is.
    pub id: Option<CaptureId>,
    /// It may be empty when there are files.
    pub text: String,
    pub at: Option<String>,
    pub literal: Option<Vec<Span>>,
    pub files: Option<Vec<Upload>>,
    pub private: Option<bool>,
    /// The thread or bucket that it is made in, by name or id, which is then suggested.
    pub thread: Option<String>,
}

impl Command for Capture {
    const NAME: &'static str = "capture";
    type Reply = CaptureView;

    fn run(self, engine: &mut Engine) -> Result<CaptureView> {
        let files = Upload::into_files(self.files.unwrap_or_default())?;
        let attachments: Vec<_> = files.iter().map(|file| file.attachment().clone()).collect();
        let text = if self.text.trim().is_empty() { Attachment::names(&attachments) } else { self.text };
        let mut capture =
            engine.new_capture(CaptureText::new(text)?, self.at.as_deref(), self.thread.as_deref())?;
        capture.attachments = attachments;
        capture.private = self.private.unwrap_or(false);
        capture.id = self.id.unwrap_or(capture.id);
        let id = capture.id;
        engine.vault.store(std::slice::from_ref(&capture), &files)?;
        engine.reader.stage(&mut engine.vault, [(capture, self.literal.unwrap_or_default())]);
        engine.queue_readings(&[id], false);
        CaptureView::load(engine, id)
    }
}

/// One capture for each line that is not blank: all of them, or none.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct CaptureLines {
    pub text: String,
    pub at: Option<String>,
    pub thread: Option<String>,
    pub private: Option<bool>,
}

#[derive(Debug, Serialize, TS)]
pub struct Captured {
    pub captured: usize,
}

impl Command for CaptureLines {
    const NAME: &'static str = "capture_lines";
    type Reply = Captured;

    fn run(self, engine: &mut Engine) -> Result<Captured> {
        let mut captures = Vec::new();
        // Editors end lines with LF, CR LF or CR, and may put a byte-order mark before the first.
        let lines = self.text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines) {
            if !text.trim().is_empty() {
                let text =
                    CaptureText::new(text.into()).map_err(|refusal| AppError::OnLine { line, refusal })?;
                let capture = engine.new_capture(text, self.at.as_deref(), self.thread.as_deref())?;
                captures.push(domain::Capture { private: self.private.unwrap_or(false), ..capture });
            }
        }
        if captures.is_empty() {
            return Err(domain::Refusal::EmptyCapture.into());
        }
        engine.vault.store(&captures, &[])?;
        for batch in captures.chunks(READ_TOGETHER) {
            engine.reader.stage(&mut engine.vault, batch.iter().map(|capture| (capture.clone(), Vec::new())));
            engine.queue_readings(&batch.iter().map(|capture| capture.id).collect::<Vec<_>>(), false);
        }
        Ok(Captured { captured: captures.len() })
    }
}

/// The draft that capturing this text now would give. Nothing is written.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Preview {
    pub text: String,
    pub literal: Vec<Span>,
    pub thread: Option<String>,
}

impl Command for Preview {
    const NAME: &'static str = "preview";
    type Reply = DraftView;

    fn run(self, engine: &mut Engine) -> Result<DraftView> {
        let capture = engine.new_capture(CaptureText::new(self.text)?, None, self.thread.as_deref())?;
        let reading = engine.reader.read(&engine.vault, &capture, &self.literal)?;
        DraftView::new(engine, &capture, &Draft::first(&capture, reading, self.literal))
    }
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Reread {
    pub id: String,
    /// Whether it also asks for a model's reading, where there is a model.
    pub with_model: Option<bool>,
}

impl Command for Reread {
    const NAME: &'static str = "reread";
    type Reply = CaptureView;

    fn run(self, engine: &mut Engine) -> Result<CaptureView> {
        let filed = engine.vault.filed(engine.capture_id(&self.id, Wanted::CaptureOrDraft)?)?;
        let literal = filed.draft.map(|draft| draft.literal).unwrap_or_default();
        let reading = engine.reader.read(&engine.vault, &filed.capture, &literal)?;
        engine.vault.restage(filed.capture.id, reading)?;
        engine.queue_readings(&[filed.capture.id], self.with_model.unwrap_or(false));
        CaptureView::load(engine, filed.capture.id)
    }
}

/// Keeps what is in the capture box, so that it survives a restart.
#[derive(Debug, Deserialize, TS)]
pub struct KeepUnsent {
    pub text: String,
    pub private: bool,
}

impl Command for KeepUnsent {
    const NAME: &'static str = "keep_unsent";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        Ok(engine.vault.keep_unsent(&self.text, self.private)?)
    }
}
