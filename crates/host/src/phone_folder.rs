//! Reading the folder that is kept in step with a phone. Nothing in it is ever deleted.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use chrono::DateTime;
use qilife_app::{AppError, Collected, Engine, FileStamp, Result};
use qilife_domain::File;

/// It remembers since when each new file has stood still.
#[derive(Default)]
pub struct Collector(BTreeMap<String, (FileStamp, Instant)>);

impl Collector {
    /// A file is read once it has not changed for this long. Its own time will not do, since sync tools keep the phone's.
    pub const STILL_FOR: Duration = Duration::from_secs(3);

    pub fn look(&mut self, engine: &mut Engine) -> Result<Collected> {
        let Some(folder) = engine.phone_folder()? else { return Ok(Collected::default()) };
        let files =
            listed(&folder).map_err(|source| AppError::CannotRead { path: folder.clone(), source })?;
        self.0.retain(|name, (stamp, _)| files.get(name) == Some(stamp));
        engine.collect_files(files, |name, stamp| {
            let (_, since) = self.0.entry(name.into()).or_insert((stamp, Instant::now()));
            (since.elapsed() >= Self::STILL_FOR).then(|| read(&folder.join(name)))
        })
    }
}

fn listed(folder: &Path) -> io::Result<BTreeMap<String, FileStamp>> {
    let file = |entry: fs::DirEntry| {
        let (name, about) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        // Some tools give a file no time, or a wild one.
        let since = about.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let modified = DateTime::from_timestamp_nanos(since.as_nanos().try_into().unwrap_or(i64::MAX));
        about.is_file().then_some((name, FileStamp { size: about.len(), modified }))
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(file).collect())
}

/// One byte more than a file may have, so that a larger one is refused without being read whole.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(File::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|source| AppError::CannotRead { path: path.into(), source })
}
