//! Words that bear on an amount or its shares, and that no rule used: a percent, a ratio, someone left
//! out, a price for each, a second payer. They are noticed and not read: the value that they may change asks.

use std::ops::Range;

use qilife_domain::{Choice, Direction, Edit, Field, Item, ItemKind, Money, Nature, Span, Split};

use super::bill::Shared;
use super::evidence::{Explain, amounts, choice, quote};
use super::proportion::{At, is_sharer, percent, proportion, ratio};
use super::{Drafted, Scene, deal};
use crate::clause::{Break, Clause, Mood, Party, span_of};
use crate::mention::Term;
use crate::token::{Case, Gap};
use crate::vocabulary::{Class, Deed};

/// More terms than this around one amount are a story, and only its start is searched.
const MOST_TERMS: usize = 120;

/// The items of one deal or task, and the words about them.
struct Matter<'a> {
    items: Vec<&'a Item>,
    /// Its own clauses, and the remarks beside them that gave no item.
    clauses: &'a [Clause<'a>],
    scene: Scene<'a>,
}

/// What the unread words may change.
#[derive(Clone, Copy)]
enum Unread {
    /// The whole amount, which may be the one given.
    Total(Option<Money>),
    /// The size of the shares, which may be the one given.
    Shares(Option<Money>),
    Sharers,
    Payers,
}

pub fn question(drafts: Vec<Drafted>, clauses: &[Clause], scene: Scene) -> Vec<Drafted> {
    let mut matters: Vec<Vec<Drafted>> = Vec::new();
    for drafted in drafts {
        match matters.last_mut().filter(|last| last[0].item.span == drafted.item.span) {
            Some(last) => last.push(drafted),
            None => matters.push(vec![drafted]),
        }
    }
    let own = |drafts: &[Drafted]| drafts[0].item.span.map_or(0..0, |span| overlapped(clauses, span));
    // For a clause that gave items, whether they are a repayment or a shared bill, and so explain its payer.
    let mut gave = vec![None; clauses.len()];
    for drafts in &matters {
        let explains =
            |Drafted { item, .. }: &Drafted| item.kind == ItemKind::Repayment || item.ways.is_some();
        gave[own(drafts)].fill(Some(drafts.iter().any(explains)));
    }
    for drafts in &mut matters {
        let Range { mut start, mut end } = own(drafts);
        let goes_on = |at: usize| (1..clauses.len()).contains(&at) && clauses[at].after < Break::Line;
        while goes_on(start) && gave[start - 1].is_none() {
            start -= 1;
        }
        while gave.get(end) == Some(&None) && (goes_on(end) || !deal::names_matter(&clauses[end])) {
            end += 1;
        }
        let before = goes_on(start).then(|| (start - 1, clauses[start].after));
        let after = goes_on(end).then(|| (end, clauses[end].after));
        let beside = before.into_iter().chain(after).filter(|&(at, parted)| {
            gave[at] == Some(false) && (parted < Break::Sentence || !deal::names_matter(&clauses[at]))
        });
        let items = drafts.iter().map(|drafted| &drafted.item).collect();
        let matter = Matter { items, clauses: &clauses[start..end], scene };
        for (unread, words) in matter.unread(beside.map(|(at, _)| &clauses[at])) {
            unread.ask(drafts, words, scene);
        }
    }
    matters.into_iter().flatten().collect()
}

/// Whether `Ana owes 40%` gives a part of the bill before it, whatever its size.
pub fn gives_part(clause: &Clause, scene: Scene) -> bool {
    matches!(clause.deed(), Some(Deed::Owe | Deed::Pay | Deed::Cover))
        && !clause.has_word(&["of", "for"])
        && !clause.has(Term::is_amount)
        && clause.cursors().any(|at| proportion(at, scene).is_some())
}

impl<'a> Matter<'a> {
    fn unread(&self, beside: impl Iterator<Item = &'a Clause<'a>>) -> Vec<(Unread, Span)> {
        let Some(item) = self.items.first().filter(|item| item.kind.is_money() || item.shared) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        found.extend(self.cursors().find_map(|at| self.per_head(at)));
        found.extend(
            self.cursors().find_map(|at| self.reckoned(at)).map(|words| (Unread::Total(None), words)),
        );
        let uneven = self
            .cursors()
            .find_map(|at| self.uneven(at).or_else(|| self.other_part(at)).or_else(|| self.someones_sum(at)));
        found.extend(uneven.map(|words| (Unread::Shares(None), words)));
        if self.is_split() {
            let left_out = self.cursors().find_map(|at| {
                self.left_out(at)
                    .or_else(|| self.absent(at))
                    .or_else(|| without_owner(at))
                    .or_else(|| self.uncounted(at))
            });
            found.extend(left_out.map(|words| (Unread::Sharers, words)));
            let added = self
                .cursors()
                .find(|at| at.next_is(Term::is_amount))
                .and_then(|at| Some(self.lead(at, &["plus", "+"])?.join(at.peek()?.span)));
            found.extend(added.map(|words| (Unread::Total(None), words)));
            found.extend(
                self.second_payer(beside).filter(|_| !item.shared).map(|words| (Unread::Payers, words)),
            );
        }
        found
    }

    fn cursors(&self) -> impl Iterator<Item = At<'a>> + use<'a> {
        self.clauses.iter().flat_map(Clause::cursors).take(MOST_TERMS)
    }

    /// A plain `I owe Ana 12 for lunch` is a share too, but its amount was given and not worked out.
    fn is_split(&self) -> bool {
        let is_paid = || self.clauses.iter().all(|clause| clause.deed() != Some(Deed::Owe));
        self.items.iter().any(|item| {
            item.shared || item.ways.is_some() || (is_share(item) && (self.items.len() > 1 || is_paid()))
        })
    }

    /// Whether the words at `at` are among the terms of sharing, and not about what was bought.
    fn is_in_terms(&self, at: At) -> bool {
        let says_split = |at: &At| at.at_any(&[Class::Split]) || at.at_word(&["between", "ways"]);
        let first = self.cursors().find(says_split).and_then(At::peek).map(|term| term.span.start);
        let start = first.or_else(|| Some(self.clauses.get(1)?.span().start));
        start.is_some_and(|start| at.next_is(|term| term.span.start >= start))
    }

    /// The word before `at`, if it is one of `words`. It is taken from the text, since clauses drop what joins them.
    fn lead(&self, at: At, words: &[&str]) -> Option<Span> {
        let before = self.scene.text[..at.peek()?.span.start].trim_end();
        let word = before
            .rsplit(' ')
            .next()
            .filter(|last| words.iter().any(|word| last.eq_ignore_ascii_case(word)))?;
        Some(Span::new(before.len() - word.len(), before.len()))
    }

    /// `20 each`, where no share or debt is of that size.
    fn per_head(&self, at: At) -> Option<(Unread, Span)> {
        let mut end = at;
        let is_per = end.word(&["per", "a"]) || at.gap() == Gap::Slash;
        (end.word(&["each", "apiece", "pp"]) || (is_per && end.word(&["person", "head", "piece"])))
            .then_some(())?;
        let before = at.previous().filter(|term| term.is_amount());
        let price = before.or_else(|| end.rest().iter().take(3).find(|term| term.is_amount()))?;
        let (each, words) = (price.amount()?.money?, price.span.join(span_of(end.since(at))));
        let first = self.items[0];
        let mut earlier = at.behind(1).since(at.behind(8)).iter().rev();
        let count = earlier.find_map(|term| term.digits(2).or_else(|| term.value(Class::Cardinal)));
        let times = |count: u32| Money::new(each.minor().checked_mul(count.into())?, each.currency()).ok();
        let is_a_debt = self.items.iter().any(|item| item.kind.is_debt() && item.money == Some(each));
        let unread = if self.is_split() {
            if is_a_debt {
                return None;
            } else if first.money == Some(each) {
                Unread::Total(count.or(self.ways().map(u32::from)).and_then(times))
            } else {
                (is_share(first) || self.is_in_terms(at)).then_some(Unread::Shares(Some(each)))?
            }
        } else {
            // `we paid 30 each` is the owner's own 30.
            let is_own = count.is_none() && (is_a_debt || self.cursors().any(|at| at.at_word(&["we"])));
            (self.items.len() == 1 && first.money == Some(each) && !is_own)
                .then(|| Unread::Total(count.and_then(times)))?
        };
        Some((unread, words))
    }

    /// `80 plus 20% tip`, `40% of 200`: a sum that was not worked out.
    fn reckoned(&self, at: At) -> Option<Span> {
        let (mut end, _) = percent(at).or_else(|| ratio(at, self.scene))?;
        if let Some(sign) = self.lead(at, &["plus", "+", "minus", "less"]).filter(|_| percent(at).is_some()) {
            let is_worked_out = end.rest().iter().take(4).any(Term::is_amount);
            return (!is_worked_out).then(|| sign.join(span_of(end.since(at))));
        }
        end.expect(&["of"])?;
        end.skip(Class::Determiner);
        let whole = end.take(|term| term.amount()?.money)?;
        (self.items[0].money == Some(whole)).then(|| span_of(end.since(at)))
    }

    /// A proportion that the shares do not follow.
    fn uneven(&self, at: At) -> Option<Span> {
        let (end, parts) = proportion(at, self.scene)?;
        let (first, words) = (self.items[0], span_of(end.since(at)));
        let is_whole = parts.len() > 1 && parts.iter().sum::<u32>() == 100;
        let is_someones = parts.len() == 1
            && (end.next_is(is_sharer) || (at.previous_is(is_sharer) && !end.next_is(Term::is_content)));
        let is_equal = self.ways().is_some_and(|ways| match parts[..] {
            [percent] => percent == 100 / u32::from(ways) && !end.at_word(&["of"]),
            [1, heads] if heads == u32::from(ways) => {
                end.behind(1).gap() == Gap::Slash || at.next_is(Term::is_when)
            }
            _ => parts.len() == usize::from(ways) && parts.iter().all(|&part| part == parts[0]),
        });
        let is_unread = if self.is_split() {
            !is_equal && (is_whole || is_someones || (self.is_in_terms(at) && !at.after_word(&["at"])))
        } else if first.kind.is_debt() {
            // `Ana owes me 40%` lends no thing.
            let owes = |clause: &Clause| clause.deed() == Some(Deed::Owe) && clause.span().overlaps(words);
            first.money.is_none() && !parts.is_empty() && self.clauses.iter().any(owes)
        } else {
            first.direction == Some(Direction::Out) && !first.people.is_empty() && (is_whole || is_someones)
        };
        is_unread.then_some(words)
    }

    /// `Ana pays half` or `she pays 30`, where the equal shares are of another size.
    fn other_part(&self, at: At) -> Option<Span> {
        let (ways, mut end) = (self.ways()?, at);
        let differs = match end.value::<u16>(Class::Half) {
            Some(heads) => heads != ways,
            None => {
                let money = end.take(|term| term.amount()?.money)?;
                self.items.iter().all(|item| item.money != Some(money))
            }
        };
        let is_given = at.previous_is(|term| is_sharer(term) || term.has_stem(&["owe", "pay", "cover"]));
        (differs && is_given && !end.next_is(Term::is_content) && self.is_in_terms(at))
            .then(|| span_of(end.since(at.behind(1))))
    }

    /// `her share is 30`, `Ana had 60`: a sum beside a sharer that no equal share comes to.
    fn someones_sum(&self, at: At) -> Option<Span> {
        let (term, _) = at.peek().zip(self.ways())?;
        let money =
            term.amount()?.money.filter(|&money| self.items.iter().all(|item| item.money != Some(money)))?;
        let is_less =
            self.items[0].money.is_some_and(|first| is_share(self.items[0]) || money.minor() < first.minor());
        let sharer = (2..=3)
            .map(|back| at.behind(back))
            .find(|from| from.next_is(is_sharer) && self.is_in_terms(*from))?;
        (is_less && !at.ahead(1).next_is(Term::is_content)).then(|| span_of(at.ahead(1).since(sharer)))
    }

    /// `and 2 others`, or `for her and Ben`, who have no share.
    fn uncounted(&self, at: At) -> Option<Span> {
        let mut end = at;
        let count = end.take(|term| term.digits(2).or_else(|| term.value(Class::Cardinal)));
        if let Some(count) = count.filter(|_| {
            end.word(&["others", "other", "more"]) && self.lead(at, &["and", "plus", "+"]).is_some()
        }) {
            return (u32::from(self.ways()?) < count + 2).then(|| span_of(end.since(at)));
        }
        let mut end = at;
        (end.word(&["for"])
            && end.word(&["her", "him", "herself", "himself"])
            && self.lead(end.ahead(1), &["and"]).or(self.lead(end, &["and"])).is_some()
            && is_share(self.items[0]))
        .then(|| span_of(end.since(at)))
    }

    /// `Dev was away`, when he still has a share.
    fn absent(&self, at: At) -> Option<Span> {
        let mut end = at;
        let is_name = |term: &Term| term.is_person() || (term.is_content() && term.case == Case::Capitalised);
        (end.skip_if(is_name) && end.skip(Class::Auxiliary)).then_some(())?;
        let is_absent = end.word(&["away", "absent", "out"])
            || (end.word(&["not"])
                && end.skip_if(|next| {
                    !matches!(next.value(Class::Deed), Some(Deed::Pay | Deed::Repay | Deed::Send))
                }));
        (is_absent && self.ways() > Some(2) && self.is_in_terms(at)).then(|| span_of(end.since(at)))
    }

    /// `except Dev`, `not me`, `except the wine`.
    fn left_out(&self, at: At) -> Option<Span> {
        let mut end = at;
        let is_plain = end.word(&["except", "excluding", "excl"])
            || end.phrase(&["apart", "from"])
            || end.phrase(&["other", "than"]);
        // `but` also starts remarks that leave nobody out.
        let but = self.lead(at, &["but"]).filter(|_| {
            at.rest().len() == 1 || self.cursors().any(|at| at.at_word(&["everyone", "everybody", "all"]))
        });
        (is_plain || end.word(&["not", "no", "minus", "without", "besides", "bar"]) || but.is_some())
            .then_some(())?;
        end.word(&["for", "with", "including", "counting"]);
        let person = end.peek()?.person();
        let is_someone = person.is_some() || end.at_word(&["me", "myself", "him", "her"]);
        let is_thing =
            (is_plain || at.at_word(&["minus"])) && !end.next_is(Term::is_when) && self.is_in_terms(at);
        // The owner's own share does not show who else was counted.
        let has_none = person.is_some_and(|person| {
            let is_other = |item: &&Item| {
                !item.people.is_empty() && item.people.iter().all(|name| name != person.who.name())
            };
            !is_share(self.items[0])
                && self.items.iter().filter(|item| is_share(item) || item.shared).all(is_other)
        });
        end.skip(Class::Determiner);
        let words = span_of(end.ahead(1).since(at));
        ((is_someone || is_thing) && !has_none).then(|| but.map_or(words, |but| but.join(words)))
    }

    /// `Ana and Raj paid`, or another payer in these clauses or in one `beside` them.
    fn second_payer(&self, beside: impl Iterator<Item = &'a Clause<'a>>) -> Option<Span> {
        let first = self.items[0];
        let payer = first.people.first().filter(|_| is_share(first)).map(String::as_str);
        let is_other = |clause: &&Clause| {
            let is_paid = clause.gist.mood == Mood::Past
                && (matches!(clause.deed(), Some(Deed::Pay | Deed::Cover))
                    || clause.verb().ahead(1).at_word(&["in"]))
                && !clause.has_word(&["back"])
                && !clause.verb().ahead(1).at_word(&["me"]);
            is_paid
                && match clause.gist.subject {
                    Party::Named(terms) => terms.iter().any(|term| match term.person() {
                        Some(person) => Some(person.who.name()) != payer,
                        None => term.spells(&["i", "me"]),
                    }),
                    Party::Pronoun => payer.is_none() && clause.has(Term::is_amount),
                    Party::Me => payer.is_some(),
                    Party::Thing(_) => false,
                }
        };
        self.clauses.iter().chain(beside).find(is_other).map(Clause::span)
    }

    fn ways(&self) -> Option<u16> {
        let named = |item: &Item| u16::try_from(item.people.len() + 1).ok().filter(|_| item.shared);
        self.items.iter().find_map(|item| item.ways.or_else(|| named(item)))
    }
}

impl Unread {
    fn ask(self, drafts: &mut [Drafted], words: Span, scene: Scene) {
        let quoted = quote(words, scene.text);
        let first = &mut drafts[0].item;

        if let Self::Total(worked_out) = self {
            let reason = format!("{quoted} may change the amount, and is not counted in it.");

            let question =
                if first.kind.is_debt() { "How much does it come to?" } else { "How much was it in all?" };
            first.doubt(Field::Amount, words, reason, question).choices = offer([worked_out, first.money]);
            return;
        }
        let reason = format!("{quoted} may change the shares, and is not counted in them.");
        let (field, question) = match self {
            Self::Payers => (Field::Paid, "Who paid how much?"),
            _ => (Field::Shares, "Who shares it, and how?"),
        };
        if first.shared {
            let equal = Split::equally_with(&first.people);
            first.set_split(equal.clone());
            first.doubt(field, words, reason, question).choices =
                vec![choice("Equally", [Edit::Split(equal)])];
            return;
        }
        if matches!(self, Self::Shares(_)) {
            drafts.iter_mut().for_each(|drafted| undate(&mut drafted.item, words, scene));
        }
        let Drafted { item, people, bill } = &mut drafts[0];
        if bill.is_none() && item.kind == ItemKind::Transaction {
            *bill = Some(Shared {
                total: item.money,
                split: Split::equally_with(&item.people),
                people: people.clone(),
            });
        }
        if bill.is_some() {
            item.doubt(field, words, reason, question);
            item.span = item.span.map(|span| {
                if matches!(self, Self::Payers) {
                    Span::new(span.start, span.end.max(words.end))
                } else {
                    span
                }
            });
            return;
        }
        for Drafted { item, .. } in drafts.iter_mut().filter(|drafted| drafted.item.kind.is_debt()) {
            let each = if let Self::Shares(each) = self { each } else { None };
            let name = item.people.first().map_or("the other person", String::as_str);
            let question = match (self, item.direction) {
                (Self::Payers, _) => format!("How much is owed between you and {name}?"),
                (_, Some(Direction::IOwe)) => format!("How much do you owe {name}?"),
                _ => format!("How much does {name} owe you?"),
            };
            if matches!(self, Self::Payers) {
                // Whoever paid less is the one who owes.
                item.doubt(Field::Direction, words, &reason, format!("Who owes, you or {name}?"));
            }
            item.thing = None;
            item.evidence.remove(&Field::Thing);
            item.doubt(Field::Amount, words, &reason, question).choices = offer([each, item.money]);
        }
    }
}

/// `between them`, `only between Ana and Raj`: the owner may have no share.
fn without_owner(at: At) -> Option<Span> {
    let mut end = at;
    let is_theirs = end.phrase(&["between", "them"])
        || end.phrase(&["among", "them"])
        || (end.word(&["only", "just"]) && end.word(&["between", "among"]));
    (is_theirs && !end.rest().iter().any(|term| term.spells(&["me", "us", "myself", "i"])))
        .then(|| span_of(end.since(at)))
}

/// `split 1/3 2/3` names no day, although it was first read as one.
fn undate(item: &mut Item, words: Span, scene: Scene) {
    for field in [Field::Date, Field::Time, Field::Incurred] {
        if item
            .evidence
            .get(&field)
            .and_then(|evidence| evidence.span)
            .is_some_and(|span| span.overlaps(words))
        {
            item.evidence.remove(&field);
            item.date = (item.kind != ItemKind::Obligation).then(|| scene.context.now.date());
            (item.time, item.incurred) = (None, None);
        }
    }
}

fn is_share(item: &Item) -> bool {
    item.nature == Some(Nature::Share)
}

fn offer<const N: usize>(sums: [Option<Money>; N]) -> Vec<Choice> {
    let mut sums: Vec<_> = sums.into_iter().flatten().collect();
    sums.dedup();
    amounts(sums)
}

fn overlapped(clauses: &[Clause], span: Span) -> Range<usize> {
    let start = clauses.partition_point(|clause| clause.span().end <= span.start);
    start..clauses.partition_point(|clause| clause.span().start < span.end).max(start)
}
