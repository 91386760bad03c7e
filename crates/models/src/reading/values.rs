//! Titles, amounts, dates and filing, each kept only where the words or the ledger support it.

use qilife_domain::{
    Confidence, Evidence, Field, Item, ItemKind, MentionValue, Money, Nature, Span, When, excerpt,
    is_neutral, likeness, same_name,
};
use qilife_interpret::field::{self, Lean, TypedWhen};

use super::{Claim, DOUBTFUL, SUPPORTED, Source};

const READ: &str = "It was read from these words.";

impl Source {
    /// A title may be reworded, but not into something that the capture does not speak of.
    pub(super) fn title(&self, item: &mut Item, claim: &Claim<'_>) {
        let (text, claimed) = (&self.capture.text, claim.text("title"));
        let stem = |word: String| word.chars().take(3).collect::<String>();
        let own: Vec<_> = likeness::words(text).map(stem).collect();
        let is_supported =
            likeness::words(&claimed).map(stem).any(|word| own.contains(&word)) && is_neutral(&claimed, text);
        let quote = item.span.map_or("", |span| span.of(text));
        item.title = if is_supported && item.kind != ItemKind::Note { claimed } else { quote.trim().into() };
        item.evidence.insert(Field::Title, Evidence::new(item.span, SUPPORTED, READ));
        if item.kind == ItemKind::Action {
            (item.waiting, item.steps) = (claim.is("waiting"), claim.steps());
        }
    }

    pub(super) fn money(&self, item: &mut Item, claim: &Claim<'_>) {
        let (words, thing) = (claim.text("amount"), claim.text("thing"));
        if words.is_empty() || !item.kind.has(Field::Amount) {
            item.thing = self
                .find(&thing)
                .filter(|_| item.kind.is_debt())
                .map(|span| span.of(&self.capture.text).into());
            return;
        }
        let evidence = match self.amount(&words, claim) {
            Some((money, span, reason)) => {
                item.money = Some(money);
                Evidence::new(span, SUPPORTED, reason)
            }
            None => Evidence::new(
                None,
                Confidence::NONE,
                format!("“{}” is not an amount in these words, and was dropped.", excerpt(&words)),
            ),
        };
        item.evidence.insert(Field::Amount, evidence);
    }

    fn amount(&self, words: &str, claim: &Claim<'_>) -> Option<(Money, Option<Span>, &'static str)> {
        let (claimed, quoted) = (field::money(words, &self.context())?, self.find(words));
        // The built-in mention has the whole of it: the € of €20, when only the 20 was quoted.
        let mention = self.built_in.mentions.iter().find_map(|mention| match mention.value {
            MentionValue::Money(money)
                if money == claimed || quoted.is_some_and(|span| span.overlaps(mention.span)) =>
            {
                Some((money, mention.span))
            }
            _ => None,
        });
        let is_a_date = |span: &Span| {
            let mut dates = self
                .built_in
                .mentions
                .iter()
                .filter(|mention| matches!(mention.value, MentionValue::When { .. }));
            dates.any(|mention| mention.span.overlaps(*span))
        };
        if let Some((money, span)) =
            mention.or(quoted.filter(|span| !is_a_date(span)).map(|span| (claimed, span)))
        {
            return Some((money, Some(span), READ));
        }
        let is_theirs = |name: &str| {
            claim.list("people").iter().any(|claimed| name.split(' ').next() == claimed.split(' ').next())
        };
        let is_owed =
            self.known.debts.iter().any(|debt| debt.money == Some(claimed) && is_theirs(&debt.person));
        let is_computed = self.built_in.items.iter().any(|item| item.money == Some(claimed));
        let reason = if is_computed {
            "The built-in reading works out the same."
        } else {
            "It is what the ledger has as owed."
        };
        (is_computed || (is_owed && claim.kind == ItemKind::Repayment)).then_some((claimed, None, reason))
    }

    pub(super) fn when(&self, item: &mut Item, claim: &Claim<'_>) {
        let (words, is_past) =
            (claim.text("when"), matches!(item.kind, ItemKind::Transaction | ItemKind::Repayment));
        let today = self.capture.wall_clock().date();
        item.date = is_past.then_some(today);
        if words.is_empty() || !item.kind.has(Field::Date) {
            return;
        }
        let read = field::when(&words, &self.context(), if is_past { Lean::Back } else { Lean::Ahead });
        // A date that was worked out, and not quoted, counts where the built-in parser found the same.
        let mention = self.built_in.mentions.iter().find(|mention| match (&mention.value, &read) {
            (MentionValue::When { date, time, zone, .. }, Some(read)) => {
                // Without the zone that the words name, it would be another time.
                let own =
                    read.placed.map(When::in_own_zone).filter(|own| own.pin.map(|pin| pin.zone) == *zone);
                let is_same_day = read.date.and(own).is_some_and(|own| Some(own.date) == *date);
                is_same_day && read.time.is_none_or(|_| own.and_then(|own| own.time) == *time)
            }
            _ => false,
        });
        let evidence = match read.zip(self.find(&words).or(mention.map(|mention| mention.span))) {
            Some((read, span)) => {
                let whole = self.with_zone_and_end(span, item.kind, &read);
                item.set_when(whole.or(read.placed));
                item.date = item.date.or(Some(today));
                item.rrule = read.rrule.filter(|_| item.kind == ItemKind::Action);
                Evidence::new(Some(span), SUPPORTED, READ)
            }
            None => Evidence::new(
                None,
                DOUBTFUL,
                format!("“{}” is not a date in these words, and was dropped.", excerpt(&words)),
            ),
        };
        item.evidence.insert(Field::Date, evidence);
    }

    /// A model may quote only the `3pm` of `3pm-4pm EST`. The built-in mention has the whole of it.
    fn with_zone_and_end(&self, quoted: Span, kind: ItemKind, read: &TypedWhen) -> Option<When> {
        let mention = self.built_in.mentions.iter().find(|mention| mention.span.overlaps(quoted))?;
        let whole = field::when(&mention.text, &self.context(), Lean::Ahead)?.placed?;
        let (own, part) = (whole.in_own_zone(), read.placed?.in_own_zone());
        let says_more = whole.pin.is_some() || whole.end_date.is_some() || whole.end_time.is_some();
        let is_same = own.time == part.time && read.date.is_none_or(|_| own.date == part.date);
        (kind == ItemKind::Action && says_more && is_same).then_some(whole)
    }

    /// Only names that exist are taken.
    pub(super) fn filing(&self, item: &mut Item, claim: &Claim<'_>) {
        let among = |name: &str, valid: &mut dyn Iterator<Item = &str>| {
            let claimed = claim.text(name);
            valid.filter(|own| same_name(own, claimed.trim_start_matches('#'))).map(str::to_owned).next()
        };
        item.category = among("category", &mut qilife_interpret::CATEGORIES.iter().copied())
            .filter(|_| item.kind.has(Field::Category));
        item.thread = among("thread", &mut self.known.threads.iter().map(String::as_str));
        item.bucket = among("bucket", &mut self.known.buckets.iter().map(String::as_str));
        let fitting: &[Nature] = match item.kind {
            ItemKind::Transaction => &[Nature::Refund, Nature::Transfer],
            ItemKind::Bill => &[Nature::Refund],
            ItemKind::Obligation => &[Nature::Share, Nature::Invoice],
            _ => &[],
        };
        item.nature = claim.text("nature").parse().ok().filter(|nature| fitting.contains(nature));
    }
}
