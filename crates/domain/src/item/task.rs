//! The fields in which another tool's task can change from one export to the next.

use chrono_tz::Tz;

use crate::{Edit, Field, Item, When};

impl Item {
    pub const TASK_FIELDS: [Field; 14] = {
        use Field::*;
        [
            Title, Date, Rrule, Start, Remind, Duration, Place, Steps, Notes, Done, Priority, Thread,
            Section, Labels,
        ]
    };

    /// What gives another action this one's value in `field`, for an owner who is in `here`.
    pub fn edits_of(&self, field: Field, here: Tz) -> Vec<Edit> {
        let own = self.clone();
        vec![match field {
            Field::Title => Edit::Title(own.title),
            Field::Date | Field::Time => {
                return self.when(here).map_or(vec![Edit::Date(None)], |when| When::edits(when).into());
            }
            Field::Rrule => {
                return vec![
                    Edit::AfterDone(own.after_done),
                    Edit::Rrule(own.rrule),
                    Edit::Except(own.except),
                ];
            }
            Field::Start => Edit::Start(own.start),
            Field::Remind => Edit::Remind(self.reminders().collect()),
            Field::Duration => Edit::Duration(own.duration),
            Field::Place => Edit::Place(own.place),
            Field::Steps => Edit::Steps(own.steps),
            Field::Notes => Edit::Notes(own.notes),
            Field::Done => Edit::Done(own.done),
            Field::Priority => Edit::Priority(own.priority),
            Field::Thread => Edit::Thread(own.thread),
            Field::Section => Edit::Section(own.section),
            Field::Labels => Edit::Labels(own.labels),
            _ => return Vec::new(),
        }]
    }
}
