//! From what a model or an agent claims to items. Nothing that comes back is trusted: each value must
//! be found in the capture's words or in the ledger, and is read by the built-in parsers.

mod claim;
pub(crate) mod extract;
mod parties;
mod people;
pub(crate) mod schema;
mod values;

pub(crate) use claim::{Claim, steps, words};
use qilife_domain::{
    Capture, Confidence, Evidence, Field, Item, Known, QuestionType, Reading, Span, is_neutral,
};
use qilife_interpret::{Context, Ledger};
use qilife_vault::Vault;
use serde_json::Value;

use crate::Result;

pub(crate) const MOST_ITEMS: usize = 20;
const MOST_REMARK: usize = 600;
/// For a value that was found in the words. A model's own figure can only lower it.
const SUPPORTED: Confidence = Confidence::new(93);
const DOUBTFUL: Confidence = Confidence::new(50);

/// A capture, and all that a claim about it is checked against.
pub(crate) struct Source {
    pub capture: Capture,
    pub known: Known,
    ledger: Ledger,
    pub built_in: Reading,
}

impl Source {
    pub fn new(vault: &Vault, capture: Capture) -> Result<Self> {
        Ok(Self::against(vault.known()?, capture))
    }

    pub fn by_words_alone(&self) -> Self {
        Self::against(Known::default(), self.capture.clone())
    }

    pub fn against(known: Known, capture: Capture) -> Self {
        let mut source =
            Self { ledger: Ledger::new(known.clone()), known, capture, built_in: Reading::default() };
        source.built_in = qilife_interpret::interpret(&source.capture.text, &source.context());
        source
    }

    /// When and where the capture was written, however much later it is read.
    fn context(&self) -> Context<'_> {
        let (capture, ledger) = (&self.capture, &self.ledger);
        let currency = capture.home_currency();
        Context::new(capture.instant(), &capture.locale, currency, ledger)
    }

    /// The items that `claims` come to. One of no known kind is passed over.
    pub fn items(&self, claims: &[Value]) -> Vec<Item> {
        let claims = claims.iter().filter_map(Claim::new).take(MOST_ITEMS);
        claims.map(|claim| self.item(&claim)).collect()
    }

    fn item(&self, claim: &Claim<'_>) -> Item {
        let whole = Span::new(0, self.capture.text.len());
        let span = self.find(&claim.text("quote")).unwrap_or(whole);
        let mut item = Item { span: Some(span), ..Item::new(claim.kind, "") };
        self.title(&mut item, claim);
        self.money(&mut item, claim);
        self.when(&mut item, claim);
        self.people(&mut item, claim);
        self.filing(&mut item, claim);

        let own = claim.confidence().min(SUPPORTED);
        let reason = if own.is_sure() {
            "It was read so from these words."
        } else {
            "Its reader was not sure of this."
        };
        item.evidence.insert(Field::Kind, Evidence::new(Some(span), own, reason));
        self.direction(&mut item, claim);

        self.parties(&mut item, claim);
        item
    }

    /// The words cannot show a wrong direction, so it is doubted wherever the built-in reading differs.
    fn direction(&self, item: &mut Item, claim: &Claim<'_>) {
        item.direction = claim.direction().and_then(|direction| direction.for_kind(item.kind));
        let Some(direction) = item.direction else { return };
        let is_same_sum = |other: &&Item| {
            other.direction.is_some() && other.owed().is_some() && other.owed() == item.owed()
        };
        let others: Vec<_> =
            self.built_in.items.iter().filter(is_same_sum).filter(|other| other.is_complete()).collect();
        let evidence = if !others.is_empty()
            && others.iter().all(|other| other.direction != Some(direction) || other.kind != item.kind)
        {
            Evidence::new(item.span, DOUBTFUL, "The built-in reading has this money going another way.")
        } else {
            Evidence::new(item.span, SUPPORTED, "It was read so from these words.")
        };
        item.evidence.insert(Field::Direction, evidence);
    }

    /// Where `words` stand in the capture, whole and in any letter case.
    fn find(&self, words: &str) -> Option<Span> {
        let (text, wanted) = (&self.capture.text, words.trim().to_ascii_lowercase());
        let is_edge = |letter: Option<char>| !letter.is_some_and(char::is_alphanumeric);
        // The 20 of 20.50 or 1,20 is no figure of its own.
        let goes_on = |mut rest: Box<dyn Iterator<Item = char> + '_>| {
            rest.next().is_some_and(|mark| ".,:".contains(mark))
                && rest.next().is_some_and(|next| next.is_ascii_digit())
        };
        let lower = text.to_ascii_lowercase();
        let mut spans =
            lower.match_indices(&wanted).map(|(start, found)| Span::new(start, start + found.len()));
        spans.find(|span| {
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let splits_figure = (wanted.starts_with(|first: char| first.is_ascii_digit())
                && goes_on(Box::new(before.chars().rev())))
                || (wanted.ends_with(|last: char| last.is_ascii_digit()) && goes_on(Box::new(after.chars())));
            !wanted.is_empty()
                && is_edge(before.chars().next_back())
                && is_edge(after.chars().next())
                && !splits_figure
        })
    }
}

/// A model's own sentence, if it passes the voice check.
pub(crate) fn remark(said: &Value, own_words: &str) -> Option<String> {
    Some(words(said, MOST_REMARK)).filter(|remark| !remark.is_empty() && is_neutral(remark, own_words))
}

/// The questions of a reply that are of one of the four types.
pub(crate) fn questions(reply: &Value) -> impl Iterator<Item = (QuestionType, String)> {
    let asked = reply["questions"].as_array().into_iter().flatten().take(2);
    asked.filter_map(|asked| {
        Some((QuestionType::named(asked["type"].as_str()?).ok()?, words(&asked["question"], 200)))
    })
}
