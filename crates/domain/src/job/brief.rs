use crate::{Action, Locale};

impl Action {
    /// Plain text to send to whoever does the job, once no term is in doubt.
    pub fn brief(&self, locale: &Locale) -> Option<String> {
        let terms = &self.job.as_ref().filter(|job| job.terms.is_complete())?.terms;
        let due = self.due?.in_own_zone();
        let zone = due.pin.map(|pin| format!(" ({} time)", crate::zone::label(pin.zone))).unwrap_or_default();
        let time = due.time.map(|time| format!(", {}", locale.time(time))).unwrap_or_default();
        let day = due.date.format(if locale.day_first() { "%A %-d %B %Y" } else { "%A, %B %-d, %Y" });
        let lines = [
            ("Job", terms.scope.clone()),
            ("Where", self.place.clone()),
            ("By", Some(format!("{day}{time}{zone}"))),
            ("Proof", terms.proof.clone()),
            ("Price", self.money.map(|price| price.to_string())),
        ];
        let lines = lines.into_iter().filter_map(|(label, value)| Some(format!("{label}: {}", value?)));
        Some(lines.collect::<Vec<_>>().join("\n"))
    }
}
