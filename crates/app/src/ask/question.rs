//! Telling which question is being asked.

use std::str::FromStr;

use qilife_domain::Direction;
use qilife_interpret::field::Lean;
use qilife_vault::FlowKind;
use strum::EnumString;

use super::asker::{Answer, Asker};
use super::period;
use crate::{Engine, Result};

/// Longer than any question that could be understood.
const MOST_WORDS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
enum Intent {
    OwedToMe,
    OwedByMe,
    Balance,
    Account,
    NetWorth,
    Budget,
    Tab,
    Lent,
    Borrowed,
    Waiting,
    Spent,
    Earned,
    Open,
    Next,
    Overdue,
    Happened,
    Due,
}

/// Nothing when the question is not one of those in `openings.txt`, or names something unknown.
pub(crate) fn answer(engine: &mut Engine, question: &str) -> Result<Option<Answer>> {
    let spelled = spelled_out(question);
    let words: Vec<_> = spelled.split_whitespace().take(MOST_WORDS + 1).collect();
    let Some((intent, rest)) = recognise(&words).filter(|_| words.len() <= MOST_WORDS) else {
        return Ok(None);
    };
    let (rest, period) = match intent {
        Intent::Budget | Intent::Spent | Intent::Earned | Intent::Happened | Intent::Due => {
            let lean = if intent == Intent::Due { Lean::Ahead } else { Lean::Back };
            engine.with_context(|_, context| Ok(period::split(rest, &context, lean)))?
        }
        _ => (rest.to_vec(), None),
    };
    let mut asker = Asker { engine, home: engine.home()?, rest, period };
    match intent {
        Intent::OwedToMe => asker.owed(Direction::OwedToMe),
        Intent::OwedByMe => asker.owed(Direction::IOwe),
        Intent::Balance => asker.balance(),
        Intent::Tab => asker.tab(),
        Intent::Account => asker.account(),
        Intent::NetWorth => asker.net_worth(),
        Intent::Budget => asker.budget(),
        Intent::Lent => asker.lent(Direction::OwedToMe),
        Intent::Borrowed => asker.lent(Direction::IOwe),
        Intent::Spent => asker.total(FlowKind::Spending),
        Intent::Earned => asker.total(FlowKind::Income),
        Intent::Waiting => asker.waiting(),
        Intent::Open => asker.open(),
        Intent::Next => asker.next(),
        Intent::Overdue => asker.overdue(),
        Intent::Happened => asker.happened(),
        Intent::Due => asker.due(),
    }
}

fn spelled_out(question: &str) -> String {
    let plain = question.to_lowercase().replace('’', "'").replace(['?', '!', ',', '#', '@'], " ");
    let word = |word| match word {
        "what's" | "whats" => "what is",
        "who's" | "whos" => "who has",
        "please" | "currently" => "",
        other => other,
    };
    plain.trim().trim_end_matches('.').split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

fn recognise<'a>(words: &'a [&'a str]) -> Option<(Intent, &'a [&'a str])> {
    let mut intent = None;
    for line in include_str!("openings.txt").lines().filter(|line| !line.starts_with('#') && !line.is_empty())
    {
        if let Some(name) = line.strip_prefix('[') {
            intent = Intent::from_str(name.trim_end_matches(']')).ok();
        } else if let Some(rest) = line.split('|').find_map(|opening| fits(opening, words)) {
            return Some((intent?, rest));
        }
    }
    None
}

/// What stands for the `*` of `opening`, if `words` fit it.
fn fits<'a>(opening: &'a str, words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let (start, end) = opening.split_once('*').map_or((opening, None), |(start, end)| (start, Some(end)));
    let rest = words.strip_prefix(&start.split_whitespace().collect::<Vec<_>>()[..])?;
    match end {
        Some(end) => rest.strip_suffix(&end.split_whitespace().collect::<Vec<_>>()[..]),
        None => rest.is_empty().then_some(rest),
    }
}
