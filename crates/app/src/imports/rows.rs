//! The rows of an import that wait, and the owner's ticks.

use qilife_domain::matching::{Certainty, Relation};
use qilife_domain::{CaptureId, DraftId, ImportId, ItemKey, ItemView, Readiness};
use qilife_vault::{Match, Page, Partner, RowChoice, Vault, WaitingRow};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct BatchRows {
    pub id: ImportId,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
pub struct BatchRow {
    /// Its capture's.
    pub id: CaptureId,
    pub draft: DraftId,
    /// 0 for the row that is an account's statement.
    pub line: u32,
    /// What the file says.
    pub text: String,
    pub items: Vec<ItemView>,
    /// Of each of `items`, for editing it.
    pub keys: Vec<ItemKey>,
    pub edited: bool,
    /// What accepting the import would do with it.
    pub choice: RowChoice,
    pub ticked: bool,
    /// It leaves the row out, unless the owner ticks it.
    pub doubt: Option<String>,
    /// The record that it is, or that seems to say the same.
    pub same_as: Option<RecordView>,
    /// What it could be joined to, best first.
    pub matches: Vec<RowMatch>,
}

#[derive(Debug, Serialize, TS)]
pub struct RowMatch {
    /// The choice that takes it.
    pub choice: RowChoice,
    /// For a repayment, the person.
    pub record: RecordView,
    /// Null for a repayment.
    pub relation: Option<Relation>,
    pub certainty: Certainty,
}

impl RowMatch {
    fn all(vault: &Vault, found: &Match) -> Result<Vec<Self>> {
        let (choice, id, relation) = match found.with {
            Partner::Record(record, relation) => (RowChoice::Join { record }, record, Some(relation)),
            Partner::Person(person) => (RowChoice::Repayment { person }, person, None),
        };
        let rivals = found
            .rivals
            .iter()
            .map(|&record| (RowChoice::Join { record }, record, found.certainty.min(Certainty::Likely)));
        let each = [(choice, id, found.certainty)].into_iter().chain(rivals);
        each.map(|(choice, id, certainty)| {
            Ok(Self { choice, record: RecordView::load(vault, id)?, relation, certainty })
        })
        .collect()
    }
}

impl BatchRow {
    fn new(vault: &Vault, row: WaitingRow) -> Result<Self> {
        let (choice, WaitingRow { line, text, draft, found, same_as, .. }) = (row.choice(), row);
        let reason = draft
            .pending()
            .find_map(|card| Some(card.item.evidence.get(card.item.doubts().first()?)?.reason.clone()));
        let partner =
            found.as_ref().filter(|found| found.certainty > Certainty::Possible).map(|found| found.with);
        let same_as = if let Some(Partner::Record(record, _)) = partner { Some(record) } else { same_as };
        Ok(Self {
            id: draft.capture,
            draft: draft.id,
            line,
            text,
            items: draft.pending().map(|card| card.item.clone().into()).collect(),
            keys: draft.pending_keys(),
            edited: draft.pending().any(|card| card.edited),
            choice,
            ticked: choice != RowChoice::LeaveOut,
            doubt: (draft.readiness() != Readiness::Complete)
                .then(|| reason.unwrap_or("Something in it is missing.".into())),
            same_as: same_as.map(|record| RecordView::load(vault, record)).transpose()?,
            matches: found.map(|found| RowMatch::all(vault, &found)).transpose()?.unwrap_or_default(),
        })
    }
}

impl Command for BatchRows {
    const NAME: &'static str = "batch_rows";
    type Reply = Vec<BatchRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let vault = &engine.vault;
        vault.at_once(|| {
            vault.waiting_rows(self.id, self.page)?.into_iter().map(|row| BatchRow::new(vault, row)).collect()
        })
    }
}

/// Stores what is to be done with some rows when their import is accepted.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Tick {
    pub id: ImportId,
    /// Unset, all.
    pub rows: Option<Vec<CaptureId>>,
    /// Unset, they go back to what was suggested.
    pub choice: Option<RowChoice>,
}

impl Command for Tick {
    const NAME: &'static str = "tick";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        Ok(engine.vault.tick(self.id, self.rows.as_deref(), self.choice)?)
    }
}
