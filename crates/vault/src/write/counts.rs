use qilife_domain::{KnownPart, RecordKind};

use crate::document::Kind;

/// How often one handle has written each [`KnownPart`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Writes([u64; KnownPart::ALL.len()]);

impl Writes {
    pub fn of(self, part: KnownPart) -> u64 {
        self.0[part as usize]
    }

    pub fn count(&mut self, parts: &[KnownPart]) {
        parts.iter().for_each(|&part| self.0[part as usize] += 1);
    }

    /// A change to an old record can reach further than its own table, as when it was the last to name someone.
    pub fn count_document(&mut self, kind: Kind, is_new: bool) {
        self.count(match kind {
            Kind::Record(RecordKind::Action) if is_new => &[KnownPart::Actions],
            Kind::Record(RecordKind::Transaction) if is_new => &[KnownPart::Transactions],
            Kind::Record(RecordKind::Obligation | RecordKind::Repayment) if is_new => &[KnownPart::Debts],
            Kind::Record(kind) if is_new && kind.is_money() => &[KnownPart::Debts, KnownPart::Transactions],
            Kind::Record(_) | Kind::Lesson | Kind::Category | Kind::SavedFilter | Kind::Erasure => {
                &KnownPart::ALL
            }
            Kind::Capture | Kind::Draft | Kind::Dismissal | Kind::Profile | Kind::HomeCurrency => &[],
        });
    }
}
