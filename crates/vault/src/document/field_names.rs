//! The fields of a document that have rules of their own.

pub(crate) const LIFE: &str = "life";

pub(crate) const PROPOSED: &str = "proposed";

pub(crate) const STEPS: &str = "steps";

pub(super) fn is_review(field: &str) -> bool {
    field.starts_with("reviews.")
}

/// A copy of a bill's split, for a total that comes without one.
pub(super) const SPARE_SPLIT: &str = "spare_split";
