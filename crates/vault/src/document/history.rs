//! A document's state after each of its changes.

use automerge::legacy::{Key, ObjectId, OpType};
use automerge::{ChangeHash, ROOT, ReadDoc};
use chrono::{DateTime, Utc};

use super::{DELETED, Document, EMPTY, LIFE, State};
use crate::{Cause, Result};

/// One change in a document's history.
pub(crate) struct Change {
    pub hash: ChangeHash,
    /// The changes that it was made on top of.
    pub parents: Vec<ChangeHash>,
    /// Unknown for the first change, which holds no clock value.
    pub at: Option<DateTime<Utc>>,
    pub cause: Option<Cause>,
    pub state: State,
}

impl Document {
    pub fn history(&mut self) -> Result<Vec<Change>> {
        let (mut history, mut is_plain) = (Vec::<Change>::new(), false);
        for change in self.0.get_changes(&[]) {
            let hash = change.hash();
            // Looking a state up reads the whole history. So one with no rival values is carried forward instead.
            let above = history.last().filter(|above| is_plain && change.deps() == [above.hash]);
            let state = match above.and_then(|above| applied(above.state.clone(), &change)) {
                Some(state) => state,
                None => {
                    is_plain = !self.0.map_range_at(ROOT, .., &[hash]).any(|field| field.conflict);
                    self.state_at(&[hash])?
                }
            };
            history.push(Change {
                hash,
                parents: change.deps().to_vec(),
                at: DateTime::from_timestamp(change.timestamp(), 0).filter(|_| change.timestamp() != 0),
                cause: change.message().and_then(|message| message.parse().ok()),
                state,
            });
        }
        Ok(history)
    }
}

/// Nothing for a change that does more than set and delete fields.
fn applied(mut state: State, change: &automerge::Change) -> Option<State> {
    for operation in change.decode().operations {
        let (ObjectId::Root, Key::Map(name)) = (operation.obj, operation.key) else { return None };
        let json = match &operation.action {
            OpType::Put(json) => Some(json.as_str()?),
            OpType::Delete => None,
            _ => return None,
        };
        match json {
            _ if name == LIFE => state.live = json.is_some_and(|life| life != DELETED),
            None | Some(EMPTY) => drop(state.fields.remove(name.as_str())),
            Some(json) => drop(state.fields.insert(name.into(), json.into())),
        }
    }
    Some(state)
}
