//! After one row from a bank is corrected: the other rows of that payee, and what the correction could teach.

use qilife_domain::{Decision, Edit, Item, ItemKey, Lesson, Nature, Subject, excerpt, listed, same_name};
use qilife_exchange::payee;
use qilife_vault::{Correction, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::words::counted;
use crate::{AppError, Command, Done, Engine, Result};

/// `id` is a record from a bank's row, or a row that waits. The reply is null when there is nothing to offer.
#[derive(Debug, Deserialize, TS)]
pub struct RowsLike {
    pub id: String,
}

#[derive(Debug, Serialize, TS)]
pub struct LikeIt {
    pub payee: String,
    /// What the owner has changed, in words.
    pub change: String,
    /// The rows of that payee that lack the change, in the ledger or waiting.
    pub count: usize,
    /// What later files could learn from it, in words.
    pub lessons: Vec<String>,
}

/// What a lesson is about, and what the payee then means.
type Taught = (Subject, String);

/// Each thing that `now` says and the file's reading did not, with the words for it and its lesson.
fn corrections(read: &Item, now: &Item) -> Vec<(Vec<Edit>, String, Option<Taught>)> {
    let mut all = Vec::new();
    if now.title != read.title {
        all.push((
            vec![Edit::Title(now.title.clone())],
            format!("the name {}", excerpt(&now.title)),
            Some((Subject::Payee, now.title.clone())),
        ));
    }
    if now.nature == Some(Nature::Transfer)
        && (now.nature, &now.other_account) != (read.nature, &read.other_account)
    {
        let edits = vec![Edit::Nature(now.nature), Edit::OtherAccount(now.other_account.clone())];
        all.push((
            edits,
            "a transfer".into(),
            Some((Subject::Transfer, now.other_account.clone().unwrap_or_default())),
        ));
    } else if read.nature == Some(Nature::Transfer) && now.nature.is_none() {
        all.push((vec![Edit::Nature(None)], "no transfer".into(), None));
    }
    if let Some(category) = now.category.clone().filter(|_| now.category != read.category) {
        all.push((
            vec![Edit::Category(now.category.clone())],
            format!("the category {category}"),
            Some((Subject::Category, category)),
        ));
    }
    if let Some(thread) = now.thread.clone().filter(|_| now.thread != read.thread) {
        all.push((
            vec![Edit::Thread(now.thread.clone())],
            format!("the thread {thread}"),
            Some((Subject::Thread, thread)),
        ));
    }
    all
}

impl Engine {
    fn like_it(&mut self, id: &str) -> Result<Option<(LikeIt, Correction)>> {
        let filed = match self.capture_id(id, Wanted::Anything) {
            Err(AppError::NoCapture) => return Ok(None),
            capture => self.vault.filed(capture?)?,
        };
        let Some(draft) = filed.draft.filter(|_| filed.capture.in_bank_file().is_some()) else {
            return Ok(None);
        };
        let (Some(read), Ok(card)) = (draft.proposed.items.get(&ItemKey(1)), draft.card(ItemKey(1))) else {
            return Ok(None);
        };
        let now = match card.records.first().filter(|_| card.decision == Decision::Accepted) {
            Some(&record) => self.record_and_item(record)?.1,
            None => card.item.clone(),
        };
        let (name, lessons, categories) =
            (payee(&read.title), self.vault.lessons()?, self.vault.categories()?);
        let read = Item {
            category: read.category.as_ref().map(|name| categories.current(name).into()),
            ..read.clone()
        };
        let (edits, (words, taught)): (Vec<_>, (Vec<_>, Vec<_>)) = corrections(&read, &now)
            .into_iter()
            .map(|(edits, words, taught)| (edits, (words, taught)))
            .unzip();
        let edits = edits.concat();
        if edits.is_empty() || now.kind != read.kind {
            return Ok(None);
        }
        // A file's own name for the payee, where a lesson has already given it another.
        let renamed = lessons.iter().find(|own| own.about == Subject::Payee && own.means == read.title);
        let key = renamed.map_or(name.to_lowercase(), |own| own.words.clone());
        let mut new: Vec<_> = taught
            .into_iter()
            .flatten()
            .map(|(about, means)| Lesson { about, words: key.clone(), means })
            .collect();
        new.retain(|lesson| !lessons.contains(lesson));

        let (records, rows) = self
            .vault
            .bank_rows_titled(|title| same_name(title, &now.title) || same_name(&payee(title), &name))?;
        let lacks_it = |item: &Item| {
            let mut changed = item.clone();
            edits.iter().for_each(|edit| changed.edit(edit.clone()));
            // Money that comes from a payee is another matter, unless it is a refund.
            let is_alike = item.direction == now.direction || item.nature == Some(Nature::Refund);
            is_alike && item.kind == now.kind && changed.values() != item.values()
        };
        let correction = Correction {
            records: records.into_iter().filter(|(_, item)| lacks_it(item)).map(|(id, _)| id).collect(),
            rows: rows.into_iter().filter(|(_, item)| lacks_it(item)).map(|(id, _)| id).collect(),
            lessons: new,
            edits: edits.clone(),
        };
        let count = correction.records.len() + correction.rows.len();
        let like = LikeIt {
            payee: name,
            change: listed(words),
            count,
            lessons: correction.lessons.iter().map(Lesson::in_words).collect(),
        };
        Ok((count > 0 || !like.lessons.is_empty()).then_some((like, correction)))
    }
}

impl Command for RowsLike {
    const NAME: &'static str = "rows_like";
    type Reply = Option<LikeIt>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.like_it(&self.id)?.map(|(like, _)| like))
    }
}

/// Takes what `rows_like` offers, as one step.
#[derive(Debug, Deserialize, TS)]
pub struct CorrectRowsLike {
    pub id: String,
    /// Whether to change the other rows, and whether to keep the lessons.
    pub apply: bool,
    pub teach: bool,
}

impl Command for CorrectRowsLike {
    const NAME: &'static str = "correct_rows_like";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (like, mut correction) = engine.like_it(&self.id)?.ok_or(AppError::NothingLikeIt)?;
        correction.lessons.retain(|_| self.teach);
        if !self.apply {
            correction = Correction { lessons: correction.lessons, ..Correction::default() };
        }
        let step = match like.count {
            count @ 1.. if self.apply => {
                format!("Changed {} like “{}”", counted(count, "row"), excerpt(&like.payee))
            }
            _ => format!("Learned about “{}”", excerpt(&like.payee)),
        };
        let now = engine.now()?;
        engine.vault.correct(correction, &step, now)?;
        Ok(Done { step })
    }
}
