//! Long jobs, which are written in many transactions so that no other writer waits for long.

use web_time::{Duration, Instant};

use super::Write;
use super::queue::is_anyone_waiting;
use crate::{Cause, Result, Vault};

/// How many items one transaction takes on in a small vault.
pub(crate) const CHUNK: usize = 200;
/// Ids are random, so a commit rewrites pages all over every index. For an item to cost the same in
/// a large vault, a chunk takes one for every so many documents there.
const DOCUMENTS_AN_ITEM: usize = 64;
/// So that progress is shown, and Stop is heard.
const LONGEST: Duration = Duration::from_secs(1);
const ITEMS_BETWEEN_LOOKS: usize = 20;

impl<'a> Write<'a> {
    /// As many of `left` as this transaction should take on, and at least one.
    pub fn chunk_of<I: Iterator>(&self, mut left: I) -> Result<impl Iterator<Item = I::Item> + use<'a, I>> {
        let documents: u32 =
            self.db.query_one("SELECT coalesce(max(number), 0) FROM documents", [], |row| row.get(0))?;
        let (dir, start) = (self.dir, Instant::now());
        let has_room = move |&taken: &usize| {
            let is_full = taken >= CHUNK
                && (taken >= documents as usize / DOCUMENTS_AN_ITEM || start.elapsed() > LONGEST);
            !is_full && (taken == 0 || taken % ITEMS_BETWEEN_LOOKS != 0 || !is_anyone_waiting(dir))
        };
        Ok((0..).take_while(has_room).map_while(move |_| left.next()))
    }
}

impl Vault {
    /// One transaction of a long job, after which any other writer gets its turn.
    pub(crate) fn chunk<T>(
        &mut self,
        cause: Cause,
        work: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        // These last as long as the handle, and a window opens one apart for each long job.
        self.db.execute_batch("PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 49152")?;
        let done = self.transact(cause, work)?;
        if !crate::folder::IS_IN_BROWSER {
            std::thread::sleep(2 * crate::database::BUSY_PAUSE);
        }
        Ok(done)
    }
}
