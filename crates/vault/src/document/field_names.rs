//! The fields of a document that have rules of their own.

pub(crate) const LIFE: &str = "life";

pub(crate) const PROPOSED: &str = "proposed";

pub(super) fn is_review(field: &str) -> bool {
    field.starts_with("reviews.")
}
