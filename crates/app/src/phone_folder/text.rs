//! A text file gives only its new lines.
//!
//! A capture's id comes from the file's name and all of its text as far as that capture's end. So the
//! vault itself says how far the file has been read, by whichever computer read it. Each computer also
//! remembers the lines that it last saw, to tell an old line after an edit from one that was typed again.

use std::collections::{BTreeMap, HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{CaptureId, CaptureText, one_line};
use qilife_exchange::ImportError;
use qilife_vault::Vault;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Result;

/// A note of one line that is saved with the same words this much later has been used again.
const REUSED_AFTER: TimeDelta = TimeDelta::hours(1);

/// A file as this computer last read it. Its lines are kept as hashes, so that erasing has no words to find here.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Seen {
    modified: DateTime<Utc>,
    pub lines: Vec<u64>,
}

/// The end of a word, where a capture can end.
struct End {
    at: usize,
    id: CaptureId,
    is_in_old_line: bool,
    ends_line: bool,
}

/// Brings its entry in `all` up to date. What a conflict's copy shares with its note is not new.
pub(super) fn new_pieces(
    vault: &Vault,
    name: &str,
    bytes: &[u8],
    modified: DateTime<Utc>,
    all: &mut BTreeMap<String, Seen>,
) -> Result<Vec<(CaptureId, String)>> {
    let text = std::str::from_utf8(bytes)
        .map_err(|_| ImportError::Encoding("UTF-8"))?
        .trim_start_matches('\u{feff}');
    let (note, mut old_lines) = (original(name), HashMap::new());
    for (_, copy) in all.iter().filter(|(other, _)| original(other) == note) {
        let mut counts = HashMap::<u64, usize>::new();
        copy.lines.iter().for_each(|&line| *counts.entry(line).or_default() += 1);
        for (line, count) in counts {
            old_lines.entry(line).and_modify(|most: &mut usize| *most = count.max(*most)).or_insert(count);
        }
    }
    let seen = all.entry(name.into()).or_default();
    let is_one_line = text.trim().lines().count() == 1 && seen.lines.len() == 1;
    if is_one_line && modified - seen.modified > REUSED_AFTER {
        old_lines.clear();
    }
    let (mut ends, lines) = ends(&note, text, old_lines);
    let mut known = vault.captured(ends.iter().map(|end| end.id))?;
    let has_changed = modified > seen.modified && note == name;
    for end in ends.iter_mut().filter(|end| end.ends_line && !end.is_in_old_line && has_changed) {
        typed_again(vault, end, &mut known, seen.modified)?;
    }
    *seen = Seen { modified, lines };

    let mut start = ends.iter().rfind(|end| known.contains(&end.id)).map_or(0, |end| end.at);
    let mut pieces = Vec::new();
    for (place, end) in ends.iter().enumerate() {
        let is_last = ends
            .get(place + 1)
            .is_none_or(|next| next.is_in_old_line || next.at.saturating_sub(start) > CaptureText::MAX_BYTES);
        if end.at > start && (is_last || end.is_in_old_line) {
            pieces.extend((!end.is_in_old_line).then(|| (end.id, text[start..end.at].trim().to_owned())));
            start = end.at;
        }
    }
    Ok(pieces)
}

/// The note that `name` is a sync tool's copy of, after a conflict. Otherwise it is `name` itself.
pub(super) fn original(name: &str) -> String {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let in_brackets = stem.rfind(" (").filter(|&at| stem[at..].to_lowercase().contains("conflict"));
    let mark = [".sync-conflict-", "_conflict-", ".conflict"].iter().find_map(|mark| stem.find(mark));
    in_brackets.or(mark).map_or(name.into(), |at| format!("{}.{ending}", &stem[..at]))
}

/// Every word's end, and every line's hash. `left` says how often each old line was there.
fn ends(name: &str, text: &str, mut left: HashMap<u64, usize>) -> (Vec<End>, Vec<u64>) {
    let (mut hash, mut at, mut ends, mut lines) =
        (Sha256::new().chain_update(name), 0, Vec::<End>::new(), Vec::new());
    for line in text.split_inclusive(['\n', '\r']) {
        if line.trim().is_empty() {
            at += line.len();
            continue;
        }
        let own =
            Sha256::digest(one_line(line)).iter().take(6).fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let is_in_old_line =
            left.get_mut(&own).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        lines.push(own);
        for word in line.split_inclusive(char::is_whitespace) {
            if !word.trim().is_empty() {
                // Only the words count, since editors differ in how they end lines.
                hash.update([b" ", word.trim().as_bytes()].concat());
                let id = CaptureId::of_content(&BASE64_STANDARD.encode(hash.clone().finalize()));
                ends.push(End { at: at + word.trim_end().len(), id, is_in_old_line, ends_line: false });
            }
            at += word.len();
        }
        ends.last_mut().into_iter().for_each(|last| last.ends_line = true);
    }
    (ends, lines)
}

/// A line that was gone at the last look, and whose capture is older than that, gets a further id.
fn typed_again(
    vault: &Vault,
    end: &mut End,
    known: &mut HashSet<CaptureId>,
    last_look: DateTime<Utc>,
) -> Result<()> {
    while known.contains(&end.id)
        && vault.filed(end.id).is_ok_and(|filed| filed.capture.written_at <= last_look)
    {
        end.id = CaptureId::of_content(&format!("{} again", end.id));
        known.extend(vault.captured([end.id])?);
    }
    Ok(())
}
