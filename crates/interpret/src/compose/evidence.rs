//! How sure a value is, and the wording that evidence shares.

use chrono::NaiveDate;
use qilife_domain::{Choice, Confidence, Edit, Evidence, Field, Item, ItemKind, Money, Span, excerpt};

/// The words say so outright.
pub const STATED: Confidence = Confidence::new(97);
/// One reading fits, by a rule that has few exceptions.
pub const CLEAR: Confidence = Confidence::new(93);
/// The usual reading, with nothing against it.
pub const LIKELY: Confidence = Confidence::new(87);
/// Low enough that no other value's strength can average it over the threshold.
pub const DOUBTFUL: Confidence = Confidence::new(55);

pub trait Explain {
    fn explain(
        &mut self,
        field: Field,
        span: impl Into<Option<Span>>,
        confidence: Confidence,
        reason: impl Into<String>,
    ) -> &mut Evidence;

    fn doubt(
        &mut self,
        field: Field,
        span: Span,
        reason: impl Into<String>,
        question: impl Into<String>,
    ) -> &mut Evidence {
        let evidence = self.explain(field, span, DOUBTFUL, reason);
        evidence.question = Some(question.into());
        evidence
    }
}

impl Explain for Item {
    fn explain(
        &mut self,
        field: Field,
        span: impl Into<Option<Span>>,
        confidence: Confidence,
        reason: impl Into<String>,
    ) -> &mut Evidence {
        self.evidence.remove(&field);
        self.evidence.entry(field).or_insert(Evidence::new(span.into(), confidence, reason))
    }
}

pub fn choice(label: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Choice {
    Choice { label: label.into(), edits: edits.into() }
}

pub fn as_note() -> Choice {
    choice("A note", [Edit::Kind(ItemKind::Note)])
}

pub fn amounts(offered: impl IntoIterator<Item = Money>) -> Vec<Choice> {
    offered.into_iter().map(|money| choice(sum(money), [Edit::Amount(Some(money))])).collect()
}

/// The owner's words, between quotation marks.
pub fn quote(span: Span, text: &str) -> String {
    format!("“{}”", excerpt(span.of(text)))
}

/// `$15.00`, or `15.00 CHF` where there is no sign that everyone knows.
pub fn sum(money: Money) -> String {
    let sign = match money.currency().code() {
        "USD" => "$",
        "GBP" => "£",
        "EUR" => "€",
        "INR" => "₹",
        _ => return money.to_string(),
    };
    format!("{sign}{}", money.decimal())
}

/// `Friday 13 March`.
pub fn day(date: NaiveDate) -> String {
    date.format("%A %-d %B").to_string()
}
