use qilife_domain::RecordId;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// What is left in the place of erased documents. It holds only ids.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Erasure {
    pub id: Uuid,
    pub documents: Vec<Uuid>,
    /// By hash. A file goes only while no other capture has it.
    pub files: Vec<String>,
    /// An erased document, and the new one that stands in its place.
    pub successors: Vec<(Uuid, Uuid)>,
    /// Whether records were kept, so that what other devices have made meanwhile is kept too.
    pub keeps: bool,
    /// Whether the owner gave any of them another title, so that no other title is safe to keep.
    pub retitles: bool,
    /// Each kept record, with the hashes of the changes to it that the erasing device had.
    pub seen: Vec<(Uuid, Vec<String>)>,
    /// The records that stay, and that were private through what has gone.
    pub private: Vec<RecordId>,
    /// The lessons that stay although the erased words had theirs, since other captures have them too.
    pub spared: Vec<Uuid>,
}
