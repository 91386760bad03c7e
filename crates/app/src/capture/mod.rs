//! Getting words and files in, and reading them into drafts.

mod attachments;
mod documents;
mod private;
mod reader;
mod save;

pub use attachments::{ReadFile, SaveFile, Upload};
pub use documents::{DownloadPictureModels, DrawPdfPage, HasPictureModels, PdfPage};
pub use private::SetPrivate;
pub use reader::Interpret;
pub(crate) use reader::Reader;
pub use save::{Capture, CaptureLines, Captured, KeepUnsent, Preview, Reread};
