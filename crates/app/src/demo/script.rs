//! The words of the sample life, drawn from `life.txt`.

use fastrand::Rng;

const LIFE: &str = include_str!("life.txt");
const DAYS: &str = "today|tomorrow|on monday|on wednesday|on friday|on saturday|next tuesday|next thursday";
const TIMES: &str = "9am|10:30am|1pm|3pm|4:15pm|6:30pm";

pub(super) fn section(name: &str) -> impl Iterator<Item = &'static str> {
    let heading = format!("[{name}]");
    let lines = LIFE.lines().skip_while(move |line| *line != heading).skip(1);
    lines.take_while(|line| !line.starts_with('[')).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Each person's name and group.
pub(super) fn people() -> impl Iterator<Item = (&'static str, &'static str)> {
    section("people").filter_map(|line| line.split_once('|')).map(|(name, group)| (name.trim(), group.trim()))
}

pub(super) struct Script {
    pub random: Rng,
    everyday: Vec<&'static str>,
    friends: Vec<&'static str>,
}

impl Script {
    /// Seeded, so that a size always gives the same life.
    pub fn new() -> Self {
        let weighted = section("everyday").filter_map(|line| line.split_once(' '));
        Self {
            random: Rng::with_seed(7),
            everyday: weighted.flat_map(|(weight, line)| vec![line; weight.parse().unwrap_or(1)]).collect(),
            friends: people().filter_map(|(name, _)| name.split(' ').next()).collect(),
        }
    }

    pub fn everyday(&mut self) -> String {
        let line = self.random.choice(&self.everyday).copied().unwrap_or_default();
        self.fill(line)
    }

    pub fn fill(&mut self, line: &str) -> String {
        let mut parts = line.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts
            .filter_map(|part| part.split_once('}'))
            .fold(start, |text, (blank, rest)| text + &self.blank(blank) + rest)
    }

    fn blank(&mut self, blank: &str) -> String {
        let bounds = blank
            .split_once('-')
            .map(|(low, high)| (low.trim_end_matches('.').parse::<u32>(), high.parse::<u32>()));
        let choices = match (blank, bounds) {
            (_, Some((Ok(low), Ok(high)))) if blank.contains('.') => {
                return format!("{}.{}0", self.random.u32(low..high), self.random.digit(10));
            }
            (_, Some((Ok(low), Ok(high)))) => return self.random.u32(low..=high).to_string(),
            ("friend", _) => self.friends.clone(),
            ("day", _) => DAYS.split('|').collect(),
            ("time", _) => TIMES.split('|').collect(),
            _ => blank.split('|').collect(),
        };
        self.random.choice(choices).unwrap_or_default().into()
    }
}
