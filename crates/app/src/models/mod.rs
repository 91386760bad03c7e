//! Profiles, and the work that is given to models. The platform talks to their servers.

mod insights;
mod profiles;
mod run_view;
mod run_wording;
mod runs;

pub use insights::{Band, Figures, Insights, Ratio};
pub use profiles::{
    AddProfile, ListModels, ProfileView, Profiles, RemoveProfile, Server, SetProfile, TryModel,
};
pub use run_view::{Progress, ReviewNeed, RunError, RunOutput, RunSource, RunView};
pub use run_wording::{Level, Recovery, RunConfidence};
pub use runs::{Assign, Feedback, Process, Reconnected, Sent, ShowRun, Steer, Steering};
