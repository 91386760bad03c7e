use qilife_domain::{Currency, RecordId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The currency that a bare amount is in, and that totals are converted to. A vault has one such document.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct HomeCurrency {
    pub currency: Currency,
}

impl HomeCurrency {
    pub fn id() -> Uuid {
        RecordId::fixed("home currency").0
    }
}
