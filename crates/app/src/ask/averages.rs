//! Questions about an average.

use chrono::{Datelike, NaiveDate};
use qilife_domain::Nature;

use super::cues::Cue::{self, *};
use super::question::Question;
use super::scope::Scope;
use super::sums::Sum;
use super::totals::{Kind, REFUNDS};
use crate::find::period;
use crate::words::counted;

impl Question<'_> {
    /// For each record or, with `per`, for each day, week, month or year that has begun.
    pub(super) fn average(
        &self,
        kind: Kind,
        scope: &Scope,
        sum: &Sum,
        per: Option<&(Cue, &str, f64)>,
    ) -> Option<String> {
        self.take(&[Average, Each]);
        self.take(per.map(|(cue, ..)| *cue).as_slice());
        let about = scope.what(kind.preposition) + &scope.when("");
        let Some(earliest) = sum.parts.iter().map(|part| part.day).min() else {
            return Some(format!("You {} nothing{about}.", kind.verb));
        };
        let Some(&(cue, unit, length)) = per else {
            let mut records = sum.records();
            records.retain(|row| kind == REFUNDS || row.nature != Some(Nature::Refund));
            let own = Sum { filter: String::new(), parts: records };
            let count = |currency| {
                own.parts.iter().filter(|row| row.amount.is_some_and(|amount| amount.1 == currency)).count()
            };
            let each: Vec<_> = own
                .totals()
                .into_iter()
                .map(|(minor, currency)| (divided(minor, count(currency) as f64), currency))
                .collect();
            return Some(format!(
                "Your average {}{about} is {}, over {}.",
                kind.noun,
                self.said(&each),
                counted(own.parts.len(), "record")
            ));
        };
        let span = |first: NaiveDate, last: NaiveDate| {
            let (days, months) = (
                (last - first).num_days() + 1,
                (last.year() - first.year()) * 12 + last.month() as i32 - first.month() as i32 + 1,
            );
            match cue {
                PerMonth if first.day() == 1 => f64::from(months),
                PerYear if first.ordinal() == 1 => f64::from(last.year() - first.year() + 1),
                PerMonth | PerYear => (days as f64 / length).round().max(1.0),
                _ => days as f64 / length,
            }
        };
        let start = if cue == PerYear {
            earliest.with_ordinal(1)
        } else {
            earliest.with_day(1).filter(|_| cue == PerMonth)
        }
        .unwrap_or(earliest);
        let open = |days: &period::Period| {
            span(
                if days.start().year() == 1 { start } else { *days.start() },
                self.home.today.min(*days.end()),
            )
        };
        let count = if scope.periods.is_empty() {
            span(start, self.home.today)
        } else {
            scope.periods.iter().flat_map(|own| &own.days).map(open).sum()
        };
        // Days that are left out, or still to come, cannot be divided by.
        (count > 0.0 && scope.except.iter().all(|own| own.days.is_none())).then_some(())?;
        let each: Vec<_> =
            sum.totals().into_iter().map(|(minor, currency)| (divided(minor, count), currency)).collect();
        let (count, plural) = ((count * 10.0).round() / 10.0, if count == 1.0 { "" } else { "s" });
        Some(format!(
            "You {} {} a {unit}{about}: {} over {count} {unit}{plural}.",
            kind.verb,
            self.said(&each),
            self.said(&sum.totals())
        ))
    }
}

fn divided(minor: i128, by: f64) -> i128 {
    (minor as f64 / by).round() as i128
}
