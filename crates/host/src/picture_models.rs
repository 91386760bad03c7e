//! Where the models that read pictures are kept, and fetching them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use qilife_app::{AppError, OnProgress, Result};
use qilife_documents::{MODELS, ModelFile};
use qilife_domain::File;

use crate::download;

const TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// Whether they failed to load, and have not been fetched since.
static ARE_DAMAGED: AtomicBool = AtomicBool::new(false);

/// They serve every vault, and can be fetched again.
fn folder() -> Option<PathBuf> {
    let named = std::env::var_os("QILIFE_MODELS").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("qilife-models")))
}

/// Only their sizes are looked at, since this is asked often.
pub(crate) fn folder_if_whole() -> Option<PathBuf> {
    let has_size = |folder: &Path, model: &ModelFile| {
        fs::metadata(folder.join(model.name)).is_ok_and(|file| file.len() == model.bytes as u64)
    };
    folder().filter(|folder| {
        !ARE_DAMAGED.load(Ordering::Relaxed) && MODELS.iter().all(|model| has_size(folder, model))
    })
}

pub(crate) fn distrust() {
    ARE_DAMAGED.store(true, Ordering::Relaxed);
}

fn checked(model: &ModelFile, bytes: Vec<u8>) -> Option<File> {
    File::new(model.name.into(), bytes).ok().filter(|file| file.attachment().sha256 == model.sha256)
}

fn is_in(folder: &Path, model: &ModelFile) -> bool {
    fs::read(folder.join(model.name)).is_ok_and(|bytes| checked(model, bytes).is_some())
}

pub(crate) fn download(on_progress: OnProgress<'_>) -> Result<()> {
    fetch(&MODELS, &folder().ok_or(AppError::NoDataFolder)?, on_progress)
        .map_err(AppError::NoPictureModels)?;
    ARE_DAMAGED.store(false, Ordering::Relaxed);
    Ok(())
}

fn fetch(models: &[ModelFile], folder: &Path, on_progress: OnProgress<'_>) -> Result<(), String> {
    let missing: Vec<_> = models.iter().filter(|model| !is_in(folder, model)).collect();
    let (mut done, total) = (0, missing.iter().map(|model| model.bytes).sum());
    for model in missing {
        let bytes = download::get_showing(model.address, TIMEOUT, model.bytes, &mut |own| {
            on_progress(done + own, total)
        })?;
        let file =
            checked(model, bytes).ok_or("the server sent another file than the one that was expected")?;
        let kept = fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(model.name), file.bytes()));
        kept.map_err(|error| format!("{} cannot be written: {error}", folder.display()))?;
        done += model.bytes;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn only_the_file_with_the_right_hash_is_kept() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/model", server.local_addr().unwrap()).leak();
        std::thread::spawn(move || {
            for (mut client, body) in server.incoming().flatten().zip(["abd", "abc"]) {
                assert!(client.read(&mut [0; 4096]).unwrap() > 0);
                write!(client, "HTTP/1.1 200 OK\r\nContent-Length: 3\r\nConnection: close\r\n\r\n{body}")
                    .unwrap();
            }
        });
        let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        let (models, folder) =
            ([ModelFile { name: "model", address, bytes: 3, sha256 }], tempfile::tempdir().unwrap());
        fs::write(folder.path().join("model"), "xyz").unwrap();
        let mut progress = (0, 0);
        let mut fetched = || {
            let outcome = fetch(&models, folder.path(), &mut |done, total| {
                progress = (done, total);
                true
            });
            (outcome.is_ok(), is_in(folder.path(), &models[0]))
        };
        assert_eq!([fetched(), fetched()], [(false, false), (true, true)]);
        assert_eq!(progress, (3, 3));
    }
}
