/// Who a name in a capture stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Who {
    Known {
        name: String,
        by: Naming,
    },
    /// Several answer to it. When it is an alias that they share, it may name them as a group.
    Several {
        names: Vec<String>,
        by: Naming,
    },
    /// A new name that is a slip or a surname away from a known one, or that was once corrected to it.
    Near {
        typed: String,
        known: String,
    },
    New(String),
}

/// How a person was named, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// Only by a thing that is lent.
    Debt,
    Group,
    Surname,
    FirstName,
    FullName,
    Alias,
    Lesson,
}

impl Who {
    /// The name to draft with. For a doubt it is the likeliest one.
    pub fn name(&self) -> &str {
        match self {
            // A whole other surname is more likely another person than a slip.
            Self::Near { typed, known } if typed.contains(' ') && !known.contains(' ') => typed,
            // Someone else's mum is not the owner's.
            Self::Near { typed, .. }
                if typed.split_once(' ').is_some_and(|(first, _)| {
                    first.contains(['\'', '’']) || ["His", "Her", "Their"].contains(&first)
                }) =>
            {
                typed
            }
            Self::Known { name, .. } | Self::Near { known: name, .. } | Self::New(name) => name,
            Self::Several { names, .. } => names.first().map_or("", String::as_str),
        }
    }

    pub fn first_name(&self) -> &str {
        self.name().split(' ').next().unwrap_or_default()
    }

    /// Whether the owner has said that this word is a name, whatever else it means.
    pub fn is_by_habit(&self) -> bool {
        matches!(self, Self::Known { by, .. } | Self::Several { by, .. } if *by >= Naming::Alias)
    }
}
