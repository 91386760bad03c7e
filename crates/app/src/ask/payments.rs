//! Questions about what the owner and one person have paid each other.

use super::answer::Answer;
use super::cues::Cue::*;
use super::question::Question;
use super::scope::Scope;
use crate::Result;
use crate::words::counted;

impl Question<'_> {
    /// What went between the owner and a person, by kind, since `lunch with Sam` may be no payment to Sam.
    pub(super) fn with_person(&self, scope: &Scope) -> Result<Option<Answer>> {
        let comes_in = self.comes_in();
        let (only_back, only_loans) = (self.take(&[Back]), self.take(&[Lend, Borrow]));
        self.take(&[Pay, Earn, Count]);
        let (who, when) = (scope.what("").trim().to_owned(), scope.when(" in all"));
        let kinds = match comes_in {
            true => [
                ("kind:repayment is:in", format!("{who} paid you back")),
                ("kind:loan is:in", format!("{who} lent you")),
                ("kind:income", format!("Income that names {who} comes to")),
            ],
            false => [
                ("kind:repayment is:out", format!("You paid {who} back")),
                ("kind:loan is:out", format!("You lent {who}")),
                ("kind:spending -kind:bill", format!("Expenses that name {who} come to")),
            ],
        };
        let wanted = if only_back {
            0..1
        } else if only_loans {
            1..2
        } else {
            0..3
        };
        let (mut sentences, mut filters) = (Vec::new(), Vec::new());
        for (filter, opening) in &kinds[wanted] {
            // An invoice's payment is a repayment and income at once.
            let filter = if filter.starts_with("kind:repayment") && !only_back {
                format!("{filter} kind:debt")
            } else {
                (*filter).into()
            };
            let mut sum = self.sum(scope.filter(&filter))?;
            sum.parts.retain(|part| part.amount.is_some());
            if !sum.parts.is_empty() {
                sentences.push(format!(
                    "{opening} {}{when}, in {}.",
                    self.said(&sum.totals()),
                    counted(sum.records().len(), "record")
                ));
            }
            filters.push(format!("({filter})"));
        }
        let all = self.sum(scope.filter(&filters.join(" or ")))?;
        match sentences.len() {
            // `what did Ana pay for the hotel` is about a bill.
            0 if comes_in
                && !self.has_any(&[Me, Back])
                && self.engine.has_records(&scope.filter("kind:bill"))? =>
            {
                return Ok(None);
            }
            0 if comes_in => sentences.push(format!("You got nothing from {who}{}.", scope.when(""))),
            0 => sentences.push(format!("You paid {who} nothing{}.", scope.when(""))),
            1 => {}
            _ => sentences.push(format!("Together that is {}.", self.said(&all.totals()))),
        }
        self.about(sentences.join(" "), all).map(Some)
    }
}
