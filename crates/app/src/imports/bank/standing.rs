//! What is to become of each row of a bank's file, given the rows that came before.

use std::collections::{HashMap, HashSet};

use qilife_domain::{CaptureId, ImportId, RecordId};
use qilife_vault::{EarlierBankRow, RowState};

use super::overlap::{Likeness, Overlap};

/// A row that has none is new.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Known,
    Near(CaptureId),
    /// It takes the place of this row, which is not in the ledger.
    Replaces(CaptureId),
}

#[derive(Default)]
pub(super) struct Standings {
    /// By each row's place in the file.
    pub rows: HashMap<usize, Standing>,
    /// An import whose accepted rows were read another way than these.
    pub read_otherwise: Option<ImportId>,
    /// For each row that is in the ledger, the account that it is in and whether it has a balance.
    known_in: Vec<(Option<RecordId>, bool)>,
}

/// Why this reading of the file may take the place of an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub import: ImportId,
    pub has_account: bool,
    /// Whether the owner said how to read it, and whether that was of its words.
    pub is_said: bool,
    pub is_reworded: bool,
}

impl Standings {
    /// The account that has enough of the file's rows to show that the rest are its own too.
    pub fn account(&self) -> Option<RecordId> {
        let &(account, has_balance) = self.known_in.first()?;
        account.filter(|_| {
            self.known_in.iter().all(|own| own.0 == account) && (has_balance || self.known_in.len() >= 3)
        })
    }

    /// Returns the accepted rows that have no account, and are to get this file's.
    pub fn add(&mut self, overlap: &Overlap<'_>, all: &[EarlierBankRow], claim: Claim) -> Vec<CaptureId> {
        let pairs = overlap.pairs();
        let in_use: HashSet<_> = all
            .iter()
            .filter(|own| matches!(own.state, RowState::Waiting | RowState::Accepted))
            .map(|own| own.import)
            .collect();
        let is_changed = |was: &EarlierBankRow, likeness| {
            let is_same_file = was.import == claim.import;
            (claim.has_account && was.account.is_none())
                || (claim.is_reworded && is_same_file)
                || (likeness == Likeness::Same { is_read_otherwise: true } && (claim.is_said || is_same_file))
        };
        let mut adopts = Vec::new();
        for (row, was, likeness) in pairs {
            let standing = match (likeness, was.state) {
                (Likeness::Near, RowState::Rejected) => continue,
                (Likeness::Near, _) => Standing::Near(was.id),
                (_, RowState::Waiting) if is_changed(was, likeness) => Standing::Replaces(was.id),
                // An import that was rejected whole says nothing against its rows.
                (_, RowState::Rejected) if !in_use.contains(&was.import) => Standing::Replaces(was.id),
                (Likeness::Same { is_read_otherwise }, RowState::Accepted) => {
                    self.known_in.push((was.account, was.balance.is_some()));
                    adopts.extend((claim.has_account && was.account.is_none()).then_some(was.id));
                    self.read_otherwise = self.read_otherwise.or(is_read_otherwise.then_some(was.import));
                    Standing::Known
                }
                _ => Standing::Known,
            };
            self.rows.insert(row.at, standing);
        }
        adopts.sort_unstable();
        adopts
    }
}
