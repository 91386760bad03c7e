//! Answering a question, or else searching for its words.

use qilife_domain::{Record, excerpt};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cues::Cue::*;
use super::question::{Question, Sense};
use super::search::records_among;
use crate::find::{Chip, Key};
use crate::records::RecordView;
use crate::words::{DISPUTED, counted};
use crate::{Command, Engine, Result};

/// An answer counts every record, and lists this many.
pub(super) const MOST_RECORDS: usize = 500;
const FALLBACK_RESULTS: u32 = 60;

#[derive(Debug, Deserialize, TS)]
pub struct Ask {
    pub question: String,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct AskReply {
    pub answer: String,
    /// What the answer was computed from: the first 500.
    pub records: Vec<RecordView>,
    /// False when the question was only searched for.
    pub understood: bool,
    /// What the question was taken to be about. Null for a balance, a tab or a budget.
    pub filter: Option<String>,
    pub chips: Vec<Chip>,
    /// The words that kept it from being answered.
    pub unused: Option<String>,
}

/// A sentence, and the records that it was computed from.
pub(super) struct Answer {
    pub text: String,
    pub records: Vec<Record>,
    pub filter: Option<String>,
}

impl Question<'_> {
    /// Nothing when no cue says what kind of answer it wants.
    fn answer(&self) -> Result<Option<Answer>> {
        let names = |key| !self.named(key).is_empty();
        let has_sense = |is_such: fn(&Sense) -> bool| self.pieces.iter().any(|piece| is_such(&piece.sense));
        let (has_category, has_topic) = (
            has_sense(|own| matches!(own, Sense::Names(Key::Category, _))),
            has_sense(|own| matches!(own, Sense::Topic)),
        );
        let has_days = has_sense(|own| matches!(own, Sense::Days(_)));
        let is_money = self.has_any(&[
            Spend, Cost, Pay, Earn, Refund, Transfer, Except, Average, Largest, Smallest, Most, Compare,
            Than, ByCategory,
        ]);
        let is_task = self.has_any(&[Task, Overdue, Waiting, Someday, High, Done, Next])
            || self.has(Due) && !self.has(Total) && !names(Key::Account);
        let is_debt = self.has_any(&[Owe, IOwe]) || self.has(Balance) && names(Key::Person);
        let is_past = self.pieces.iter().any(|piece| ["did", "was"].contains(&piece.words.as_str()));
        let is_ranking = self.has_any(&[Largest, Smallest, Most]);
        match () {
            _ if self.has(NetWorth) => self.net_worth(),
            _ if self.has(Budget) || self.has(Left) && has_category => self.budget(),
            _ if is_debt && names(Key::Account) => self.balances(),
            _ if names(Key::Thread) && !names(Key::Person) && (is_debt || self.has(Tab)) => self.tab(),
            _ if is_debt || self.has(Tab) && names(Key::Person) => self.debts(),
            _ if self.has_any(&[Lend, Borrow]) && !self.has(Total) && !self.has(When) => self.lent(),
            _ if self.has_any(&[Last, First]) || self.has(When) && is_past && !is_task && !is_ranking => {
                self.last_time()
            }
            _ if self.has(Happened) => self.happened(),
            _ if (is_task || self.has(When)) && !is_ranking => self.to_do(),
            _ if (names(Key::Account) || self.has(Account) && self.has(Balance))
                && !is_money
                && !has_days
                && !has_category
                && !has_topic
                && !self.has_any(&[Count, Item]) =>
            {
                self.balances()
            }
            _ if names(Key::Thread)
                && self.has(Cost)
                && !self.has(Me)
                && !has_category
                && !has_topic
                && !has_days
                && self.is_shared()? =>
            {
                self.tab()
            }
            _ if is_money || self.has_any(&[Total, Count, Me]) || has_days && (has_category || has_topic) => {
                self.money()
            }
            _ if self.has_any(&[Open, Left, List, Due]) || has_days => self.to_do(),
            _ => Ok(None),
        }
    }

    /// Whether the thread that it names has bills, so that what it cost is not what the owner spent.
    fn is_shared(&self) -> Result<bool> {
        let thread =
            self.named(Key::Thread).first().map(|(.., name)| crate::find::term(Some(Key::Thread), name));
        self.engine.has_records(&format!("kind:bill {}", thread.unwrap_or_default()))
    }
}

impl Command for Ask {
    const NAME: &'static str = "ask";
    type Reply = AskReply;

    fn run(self, engine: &mut Engine) -> Result<AskReply> {
        let engine = &*engine;
        let Some(question) = Question::new(engine, &self.question)? else {
            return searched(engine, &self.question, None);
        };
        let answer = match engine.vault.at_once(|| question.answer()) {
            // A day too far off to write, or more names than a filter can have.
            Err(crate::AppError::BadFilter(mistake)) => {
                return searched(engine, &self.question, Some(&mistake.word));
            }
            answer => answer?,
        };
        let Some(Answer { text, records, filter }) = answer else {
            return searched(engine, &self.question, None);
        };
        if let Some(words) = question.unused() {
            return searched(engine, &self.question, Some(words));
        }
        let is_behind = |other: &Record| {
            let is_of_person =
                |own: &Record| own.people.iter().chain([&own.id]).any(|id| other.people.contains(id));
            records.iter().any(|own| own.id == other.id || (other.is_owed() && is_of_person(own)))
        };
        let records_shown = records
            .iter()
            .map(|record| engine.vault.as_bill(record.clone()))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(AskReply {
            answer: if engine.vault.disputed_money()?.iter().any(is_behind) {
                format!("{text} {DISPUTED}")
            } else {
                text
            },
            records: RecordView::of_live(&engine.vault, &records_shown)?,
            understood: true,
            chips: engine.chips(filter.as_deref().unwrap_or_default())?,
            filter,
            unused: None,
        })
    }
}

fn searched(engine: &Engine, question: &str, unused: Option<&str>) -> Result<AskReply> {
    let words: Vec<_> =
        qilife_domain::likeness::words(question).filter(|word| qilife_interpret::is_telling(word)).collect();
    let mut found = engine.vault.search(&words.join(" "), FALLBACK_RESULTS)?;
    if found.is_empty() {
        found = engine.vault.search_any(&words, FALLBACK_RESULTS)?;
    }
    let records = records_among(engine, &found)?;
    let reason = unused
        .map_or("That is not a question that can be answered from the ledger.".into(), |words| {
            format!("“{}” was not understood, so there is no answer.", excerpt(words))
        });
    let answer = format!(
        "{reason} A search for “{}” found {}.",
        excerpt(&words.join(" ")),
        counted(records.len(), "record")
    );
    Ok(AskReply { answer, records, unused: unused.map(excerpt), ..AskReply::default() })
}
