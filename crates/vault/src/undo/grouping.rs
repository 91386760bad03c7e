use crate::undo::journal;

/// Which undo step a handle's next decision goes into.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Grouping {
    #[default]
    OwnStep,
    /// That of the job under way, once it has one.
    Job(Option<journal::StepId>),
}

impl Grouping {
    pub fn joined(self) -> Option<journal::StepId> {
        if let Self::Job(step) = self { step } else { None }
    }

    pub fn follow(&mut self, recorded: journal::StepId) {
        if let Self::Job(step) = self {
            *step = Some(recorded);
        }
    }
}
