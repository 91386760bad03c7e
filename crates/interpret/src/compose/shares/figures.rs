//! What each sharer bears: amounts, percents, weights and ratios.

use qilife_domain::split::{MOST_SHARERS, left_over};
use qilife_domain::{Field, Money, Part as Share, Party, Portion};

use super::pairing::{Named, is_for_each, is_joint, is_relative, pair};
use super::{Sharing, give};
use crate::compose::amount::Amount;
use crate::compose::{Part, Value};
use crate::mention::portion::{self, Proportion};
use crate::tagger::Role;

impl Sharing {
    pub(super) fn figures(&mut self, named: &[Named], part: &Part) {
        let (scene, sharers): (_, Vec<_>) =
            (part.scene, named.iter().filter(|own| matches!(own.role, Role::Sharer | Role::Who)).collect());
        let figures: Vec<_> = part
            .values()
            .iter()
            .filter(|value| matches!(value.role, Role::Share | Role::Extra))
            .take(MOST_SHARERS)
            .collect();
        let (mut last, mut given, mut takes_rest) = (Portion::Equal, Vec::new(), false);
        for (figure, mut whose) in figures.iter().zip(pair(&figures, &sharers, scene)) {
            let proportion = portion::proportion(scene.words(&figure.tokens), scene.context);
            let portion = match (self.portion(figure, part), figure.role) {
                _ if proportion == Some(Proportion::Same) => last,
                // In `Ola 70%, me 30`, the 30 is a percent too.
                (Some(Portion::Exact(minor)), Role::Share)
                    if let Some(alike) = self.like_the_rest(minor, &figures, part) =>
                {
                    alike
                }
                (Some(Portion::Exact(minor)), Role::Extra) => Portion::Extra(minor),
                (Some(portion), Role::Share) => portion,
                _ => {
                    return self.ask(
                        Field::Shares,
                        format!("{} was not read as a share.", scene.quote(&figure.tokens)),
                    );
                }
            };
            let is_for_each = is_for_each(figure, scene);
            if is_relative(figure, scene)
                || (!is_for_each && whose.len() == 1 && is_joint(figure, &sharers, scene))
            {
                self.ask(
                    Field::Shares,
                    format!("{} can be read in more than one way.", scene.quote(&figure.tokens)),
                );
            }
            if whose.is_empty() {
                let is_open = |who: &&Party<String>| {
                    !given.contains(*who)
                        && (is_for_each || self.split.paid.iter().all(|payer| payer.who != **who))
                };
                whose = self.split.shares.iter().map(|own| &own.who).filter(is_open).cloned().collect();
                match portion {
                    Portion::Exact(minor) if is_for_each && whose.contains(&Party::Me) => {
                        self.per_head = Some(minor)
                    }
                    _ if whose.len() != 1 && !is_for_each && proportion != Some(Proportion::Rest) => {
                        self.ask(
                            Field::Shares,
                            format!("It is not plain whose share {} is.", scene.quote(&figure.tokens)),
                        );
                    }
                    _ if proportion == Some(Proportion::Rest) => continue,
                    _ => {}
                }
            } else if whose.len() > 1
                && !is_for_each
                && !matches!(proportion, Some(Proportion::Rest | Proportion::Same))
            {
                self.ask(
                    Field::Shares,
                    format!("{} could be for each of them, or for all.", scene.quote(&figure.tokens)),
                );
            }
            if let Some(Proportion::Fraction(above, below)) = proportion {
                self.fractions.extend(whose.iter().map(|who| (who.clone(), above, below)));
            }
            // `12 is mine, and the rest is split with me in it` leaves the 12.
            let is_kept = |own: &Share<String>| portion == Portion::Equal && own.portion != Portion::Equal;
            self.split
                .shares
                .iter_mut()
                .filter(|own| whose.contains(&own.who) && !is_kept(own))
                .for_each(|own| give(own, portion));
            takes_rest |= proportion == Some(Proportion::Rest)
                && !part.has_word(&["split", "splitting", "shared", "equally", "evenly"]);
            last = portion;
            given.append(&mut whose);
        }
        // In `Ana's was 30, the rest split between me and Raj`, Ana has none of the rest.
        if let Some(rest) = part.tokens.clone().find(|&at| scene.tokens[at].spells(&["rest", "remainder"])) {
            let later: Vec<_> =
                sharers.iter().filter(|own| own.tokens.start > rest).flat_map(|own| &own.parties).collect();
            for own in self
                .split
                .shares
                .iter_mut()
                .filter(|own| later.len() > 1 && !later.contains(&&own.who) && own.who != Party::Me)
            {
                if let Portion::Extra(minor) = own.portion {
                    own.portion = Portion::Exact(minor);
                }
            }
        }
        // Whoever has `the rest` has all of it, so the owner and the payer have none unless they are named.
        let is_named = |who: &Party<String>| {
            sharers.iter().any(|own| own.parties.contains(who)) || *who == Party::Others
        };
        self.split.shares.retain(|own| !takes_rest || is_named(&own.who));
    }

    /// A bare number as a percent or a weight, where another figure is one and the amounts would not add up.
    fn like_the_rest(&self, minor: i64, figures: &[&Value], part: &Part) -> Option<Portion> {
        let hundredths = |minor| {
            crate::number::Decimal::from(Money::new(minor, self.currency).ok()?).in_places(2)?.try_into().ok()
        };
        let all: Vec<_> = figures.iter().filter_map(|figure| self.portion(figure, part)).collect();
        let number = |portion: &Portion| match *portion {
            Portion::Percent(number) | Portion::Weight(number) => Some(u64::from(number)),
            Portion::Exact(minor) => hundredths(minor).map(|number: u32| u64::from(number)),
            _ => None,
        };
        let (sum, own) = (all.iter().map(number).sum::<Option<u64>>()?, hundredths(minor)?);
        let is_counted = all.iter().any(|portion| matches!(portion, Portion::Weight(_)))
            || (all.len() > 1 && part.has_word(&["nights", "weights", "shares", "ratio", "parts"]));
        if sum == 10_000 && all.iter().any(|portion| matches!(portion, Portion::Percent(_))) {
            return Some(Portion::Percent(own));
        }
        let is_small = all.iter().all(|portion| number(portion) <= Some(1400));
        (is_counted && is_small && part.total(None)?.money?.minor() > 2 * minor * all.len() as i64)
            .then_some(Portion::Weight(own))
    }

    pub(super) fn portion(&self, figure: &Value, part: &Part) -> Option<Portion> {
        let scene = part.scene;
        let mut words = scene.whole_words(&figure.tokens);
        words.end +=
            usize::from(scene.cursor(words.end).at_word(&["%", "percent", "shares", "parts", "nights"]));
        Some(match portion::proportion(scene.words(&words), scene.context) {
            Some(Proportion::Percent(percent)) => Portion::Percent(percent),
            Some(Proportion::Weight(weight)) => Portion::Weight(weight),
            Some(Proportion::Fraction(above, below)) => Portion::Percent(10_000 * above / below),
            Some(Proportion::Rest | Proportion::Same) => Portion::Equal,
            None => Portion::Exact(
                Amount::read(figure, self.currency, scene)?
                    .money()
                    .filter(|money| money.currency() == self.currency)?
                    .minor(),
            ),
        })
    }

    /// The numbers of `60/40` go to the sharers in the order that they were last named, and first to an unnamed owner.
    pub(super) fn ratio(&mut self, named: &[Named], part: &Part) {
        let Some(value) = part.first(Role::Ratio) else { return };
        let (numbers, words) = (
            portion::ratio(part.scene.words(&part.scene.whole_words(&value.tokens))),
            part.scene.quote(&value.tokens),
        );
        let is_equal = numbers.iter().all(|number| *number == numbers[0]);
        let has_digits =
            part.scene.words(&value.tokens).iter().any(|word| word.shape == crate::token::Shape::Number);
        if (numbers.len() != self.heads() && (has_digits || !numbers.is_empty()))
            || part.all(Role::Ratio).count() > 1
        {
            return self.ask(Field::Shares, format!("{words} does not have one number for each sharer."));
        }
        if is_equal {
            return;
        }
        let is_idle_number = |at: usize| {
            part.scene.tokens[at].shape == crate::token::Shape::Number && part.scene.role_at(at).is_none()
        };
        let has_amounts =
            self.split.shares.iter().any(|own| matches!(own.portion, Portion::Exact(_) | Portion::Extra(_)));
        if has_amounts || (value.tokens.end..part.tokens.end).any(is_idle_number) {
            self.ask(Field::Shares, format!("It gives {words}, and another figure too."));
        }
        if self.split.shares.iter().any(|own| own.portion != Portion::Equal) {
            return;
        }
        let place = |who: &Party<String>| {
            let last = named.iter().rposition(|own| own.role != Role::Payer && own.parties.contains(who));
            (*who == Party::Others, last, *who != Party::Me)
        };
        self.split.shares.sort_by_key(|own| place(&own.who));
        let is_open =
            place(&Party::Me).1.is_none() && self.split.paid.iter().any(|payer| payer.who != Party::Me);
        if is_open || part.has_word(&["more", "less", "bigger", "larger", "smaller", "favour", "favor"]) {
            self.ask(Field::Shares, format!("It is not plain which part of {words} is yours."));
        }
        let is_percent = numbers.iter().map(|&number| u64::from(number)).sum::<u64>() == 100;
        for (own, number) in self.split.shares.iter_mut().zip(numbers) {
            let hundredths = number.saturating_mul(100);
            own.portion = if is_percent { Portion::Percent(hundredths) } else { Portion::Weight(hundredths) };
        }
    }

    /// What only the total can settle: how many pay `30 each`, and what a third comes to.
    pub(super) fn fit(&mut self, total: Money) {
        let shares = &mut self.split.shares;
        let heads = self
            .per_head
            .filter(|&each| each > 0 && total.minor() % each == 0)
            .map(|each| total.minor() / each);
        if let Some(heads) = heads
            .and_then(|heads| usize::try_from(heads).ok())
            .filter(|heads| (shares.len()..=MOST_SHARERS).contains(heads))
        {
            shares.resize(heads, Share::equal(Party::Others));
            shares.iter_mut().for_each(|own| own.portion = Portion::Equal);
        }
        let uneven: Vec<_> =
            self.fractions.iter().filter(|(_, above, below)| 10_000 * above % below != 0).collect();
        for (who, above, below) in &uneven {
            let minor = portion::fraction_of(total, *above, *below).minor();
            shares
                .iter_mut()
                .filter(|own| own.who == *who)
                .for_each(|own| own.portion = Portion::Exact(minor));
        }
        if (1..=uneven.len() as i128).contains(&left_over(total, shares)) {
            shares[0].portion = Portion::Equal;
        }
    }
}
