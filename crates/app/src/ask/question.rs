//! Cutting a question into pieces, and keeping count of those that the answer has used.

use std::cell::Cell;

use chrono::Datelike;
use qilife_domain::{Body, Record, RecordId, RecordKind, Stage, folded};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Context, Ledger};
use qilife_vault::Page;

use super::cues::{self, Cue};
use crate::find::period::{self, Period};
use crate::find::{Key, term};
use crate::settings::Home;
use crate::{Engine, Result};

/// Longer than any question that could be understood.
const MOST_WORDS: usize = 40;
const LONGEST_PERIOD: usize = 11;

#[derive(Debug, Clone)]
pub(super) enum Sense {
    Cues(&'static [Cue]),
    Days(Period),
    /// Its term in a filter.
    Amount(String),
    /// `top 5`.
    Number(usize),
    /// Any of these names will do.
    Names(Key, Vec<String>),
    Record(Key, RecordId, String),
    /// A word to look for.
    Topic,
}

pub(super) struct Piece {
    pub sense: Sense,
    /// As they were asked.
    pub words: String,
    is_used: Cell<bool>,
}

pub(super) struct Question<'a> {
    pub engine: &'a Engine,
    pub home: Home,
    pub pieces: Vec<Piece>,
}

impl Piece {
    pub fn is(&self, cue: Cue) -> bool {
        matches!(self.sense, Sense::Cues(cues) if cues.contains(&cue))
    }

    pub fn take(&self) {
        self.is_used.set(true);
    }

    /// Takes it, and passes on what it was taken for.
    pub fn giving<T>(&self, value: T) -> T {
        self.take();
        value
    }
}

impl<'a> Question<'a> {
    /// Nothing when it is too long to be one.
    pub fn new(engine: &'a Engine, text: &str) -> Result<Option<Self>> {
        let spelled = spelled_out(text);
        if spelled.split_whitespace().nth(MOST_WORDS).is_some() {
            return Ok(None);
        }
        let mended =
            |word: &str| match qilife_interpret::respelled(word).filter(|_| cues::cues(word).is_none()) {
                Some(meant) if !engine.has_records(&term(None, word))? => Ok(meant),
                _ => Ok(word.to_owned()),
            };
        let words = spelled.split_whitespace().map(mended).collect::<Result<Vec<_>>>()?;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (home, ledger) = (engine.home()?, Ledger::default());
        let context = Context::new(engine.now()?, &home.locale, home.currency, &ledger);
        let is_of_past =
            ["did", "was", "were", "spent", "spend", "paid", "happened", "done", "overdue", "budget"]
                .iter()
                .any(|word| words.contains(word));
        let looks_ahead = (1..=3)
            .flat_map(|length| words.windows(length))
            .filter_map(|phrase| cues::cues(&phrase.join(" ")))
            .flatten()
            .any(|cue| [Cue::Due, Cue::Task].contains(cue));
        let is_bare = !["how", "much", "total", "spending", "expense", "income"]
            .iter()
            .any(|word| words.contains(word))
            && words.contains(&"have");
        let reader = Reader {
            names: Names::load(engine)?,
            context,
            lean: if (looks_ahead || is_bare) && !is_of_past { Lean::Ahead } else { Lean::Back },
        };
        let (mut pieces, mut left) = (Vec::new(), &words[..]);
        while !left.is_empty() {
            let (length, sense) = reader.piece(left, &pieces)?;
            pieces.push(Piece { sense, words: left[..length].join(" "), is_used: Cell::new(false) });
            left = &left[length..];
        }
        share_years(&mut pieces);
        Ok(Some(Self { engine, home, pieces }))
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.pieces.iter().any(|piece| piece.is(cue))
    }

    pub fn has_any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    /// Uses every piece with one of `cues`, and says whether there was any.
    pub fn take(&self, cues: &[Cue]) -> bool {
        self.pieces.iter().filter(|piece| cues.iter().any(|&cue| piece.is(cue))).map(Piece::take).count() > 0
    }

    /// The people, threads, buckets or accounts that it names.
    pub fn named(&self, key: Key) -> Vec<(&Piece, RecordId, &str)> {
        let own = |piece| match piece {
            &Piece { sense: Sense::Record(own, id, ref name), .. } if own == key => {
                Some((piece, id, name.as_str()))
            }
            _ => None,
        };
        self.pieces.iter().filter_map(own).collect()
    }

    /// The first words that the answer did not use.
    pub fn unused(&self) -> Option<&str> {
        let is_unused = |piece: &&Piece| !piece.is_used.get() && !piece.is(Cue::Filler) && piece.words != ",";
        self.pieces.iter().find(is_unused).map(|piece| piece.words.as_str())
    }

    /// Whether the money goes from the person that it names to the owner.
    pub fn comes_in(&self) -> bool {
        let person =
            self.pieces.iter().position(|piece| matches!(piece.sense, Sense::Record(Key::Person, ..)));
        let lead = person.and_then(|at| self.pieces.get(at.checked_sub(1)?));
        let is_theirs = self
            .is_anothers(|piece| [Cue::Pay, Cue::Lend, Cue::Borrow].iter().any(|&cue| piece.is(cue)))
            || lead.is_some_and(|lead| ["from", "by"].contains(&lead.words.as_str()))
                && !self.has(Cue::Borrow);
        self.has(Cue::Earn) || (is_theirs != self.has(Cue::Borrow))
    }

    /// Whether a person that it names, and not the owner, does what `is_verb` picks.
    pub fn is_anothers(&self, is_verb: impl Fn(&Piece) -> bool) -> bool {
        let before = Vec::from_iter(self.pieces.iter().take_while(|piece| !is_verb(piece)));
        before.len() < self.pieces.len()
            && before.iter().all(|piece| !piece.words.split(' ').any(|word| ["i", "we"].contains(&word)))
            && before.iter().any(|piece| matches!(piece.sense, Sense::Record(Key::Person, ..)))
    }

    pub fn is_paid_to_me(&self) -> bool {
        self.pieces.windows(2).any(|pair| pair[0].is(Cue::Pay) && pair[1].is(Cue::Me))
    }

    /// Whether it could be answered with yes or no.
    pub fn is_closed(&self) -> bool {
        self.pieces.first().is_some_and(|first| {
            ["did", "do", "have", "am", "is", "was", "has"].contains(&first.words.as_str())
        })
    }
}

fn spelled_out(question: &str) -> String {
    let plain = question
        .to_lowercase()
        .replace('’', "'")
        .replace(['?', '!', '#', '@', '"', '“', '”', ':', ';', '(', ')', '—'], " ");
    let word = |word: &str| {
        let (word, comma) = word.strip_suffix(',').map_or((word, ""), |word| (word, " ,"));
        let word = match word.trim_end_matches('.') {
            "what's" | "whats" => "what is".into(),
            "who's" | "whos" => "who has".into(),
            "when's" | "whens" => "when is".into(),
            "how's" | "hows" => "what is".into(),
            "i've" | "ive" => "i have".into(),
            "i'd" => "i would".into(),
            "i'm" | "im" => "i am".into(),
            "what'd" | "what've" => "what did".into(),
            "when'd" => "when did".into(),
            "much'd" => "much did".into(),
            "bucks" => "dollars".into(),
            "yr" => "year".into(),
            "wk" => "week".into(),
            "mo" | "mth" => "month".into(),
            other => other.replace("n't", " not").replace("'s", "").replace('\'', ""),
        };
        word + comma
    };
    period::spaced(&plain.split_whitespace().map(word).collect::<Vec<_>>().join(" "))
        .replace("how is ", "what is ")
        .replace("how am i ", "am i ")
        .replace("how are ", "what are ")
}

/// `november and december 2025` are both of 2025, and after `march 2025`, `2026` is a March too.
fn share_years(pieces: &mut [Piece]) {
    let places: Vec<_> = (0..pieces.len()).filter(|&at| matches!(pieces[at].sense, Sense::Days(_))).collect();
    let is_comparison = pieces.iter().any(|piece| piece.is(Cue::Than) || piece.is(Cue::Compare));
    for pair in places.windows(2).rev() {
        let [(first, one), (second, other)] = [pair[0], pair[1]].map(|at| match &pieces[at].sense {
            Sense::Days(days) => (days.clone(), pieces[at].words.split(' ').collect::<Vec<_>>()),
            _ => (crate::money::ALL_TIME, Vec::new()),
        });
        let is_year = |days: &Period| period::name(days).is_some_and(|name| name.len() == 4);
        let has_figure =
            |words: &[&str]| words.iter().any(|word| word.len() == 4 && word.parse::<u16>().is_ok());
        let is_exception = pieces[pair[0]..pair[1]].iter().any(|piece| piece.is(Cue::Except));
        let (at, days) = match (period::lacks_year(&one), period::lacks_year(&other)) {
            (true, false) if has_figure(&other) && !is_year(&second) => {
                (pair[0], period::in_year(&first, second.start().year()))
            }
            (false, true) if is_exception || has_figure(&one) => {
                (pair[1], period::in_year(&second, first.start().year()))
            }
            _ if is_comparison && is_year(&second) && !is_year(&first) => {
                (pair[1], period::in_year(&first, second.start().year()))
            }
            _ => continue,
        };
        if let Some(days) = days {
            pieces[at].words =
                period::name(&days).map_or(pieces[at].words.clone(), |name| format!("in {name}"));
            pieces[at].sense = Sense::Days(days);
        }
    }
}

struct Names<'a> {
    engine: &'a Engine,
    records: Vec<(Key, Record)>,
    categories: Vec<String>,
    labels: Vec<String>,
}

struct Reader<'a> {
    names: Names<'a>,
    context: Context<'a>,
    lean: Lean,
}

impl Reader<'_> {
    /// The longest piece that `words` start with. Of equally long ones, a name loses to a cue and beats the rest.
    fn piece(&self, words: &[&str], before: &[Piece]) -> Result<(usize, Sense)> {
        for length in (1..=words.len().min(LONGEST_PERIOD)).rev() {
            let (own, phrase) = (&words[..length], words[..length].join(" "));
            let cues = cues::cues(&phrase).filter(|_| length <= cues::LONGEST);
            // `go to` and `is in` must not take the first word of `in march`.
            let takes_from_period = length > 1
                && ["in", "on", "over", "from"].contains(&own[length - 1])
                && self.has_period(&words[length - 1..])
                && !self.has_period(&words[length..]);
            let is_weak = cues.is_none_or(|cues| {
                cues.iter()
                    .all(|cue| [Cue::Filler, Cue::Unknown, Cue::Item, Cue::See, Cue::Trip].contains(cue))
            });
            let name = if is_weak || cues == Some(&[Cue::Account]) && length > 1 {
                self.names.called(&phrase, cues.is_none(), before)?
            } else {
                None
            };
            let sense = name
                .or_else(|| self.elliptic(own, words, before))
                .or(cues.filter(|_| !takes_from_period).map(Sense::Cues))
                .or_else(|| period::days(own, &self.context, self.lean).map(Sense::Days))
                .or_else(|| self.amount(own));
            let sense = if sense.is_none() && self.is_title(own)? { Some(Sense::Topic) } else { sense };
            if let Some(sense) = sense {
                return Ok((length, sense));
            }
        }
        let is_ranking = |cues: &[Cue]| cues.contains(&Cue::Largest) || cues.contains(&Cue::Smallest);
        let ranks = before.last().is_some_and(|last| last.is(Cue::Largest))
            || (2..=3).filter_map(|end| cues::cues(&words.get(1..end)?.join(" "))).any(is_ranking);
        Ok(match period::count(words[0]).filter(|_| ranks) {
            Some(count) => (1, Sense::Number(count.unsigned_abs() as usize)),
            None if qilife_interpret::is_grammar(words[0]) || !words[0].starts_with(char::is_alphabetic) => {
                (1, Sense::Cues(&[Cue::Unknown]))
            }
            None => (1, Sense::Topic),
        })
    }

    /// `day camp` or `dog food`, of which one word alone would be a cue or a category.
    fn is_title(&self, words: &[&str]) -> Result<bool> {
        let [first, second] = *words else { return Ok(false) };
        let is_plain = |word: &str| {
            cues::cues(word).is_none()
                && word.chars().all(char::is_alphabetic)
                && !qilife_interpret::is_grammar(word)
                && matches!(self.names.called(word, true, &[]), Ok(None))
        };
        let is_noun = |word: &str| match self.names.called(word, true, &[]) {
            Ok(None) => cues::cues(word)
                .is_some_and(|cues| cues.iter().all(|cue| [Cue::Unknown, Cue::Account].contains(cue))),
            name => matches!(name, Ok(Some(Sense::Names(..)))),
        };
        Ok((is_plain(first) && is_noun(second) || is_noun(first) && is_plain(second))
            && self.names.engine.has_records(&format!("-kind:account {}", term(None, &words.join(" "))))?)
    }

    fn has_period(&self, words: &[&str]) -> bool {
        (1..=words.len().min(LONGEST_PERIOD))
            .any(|length| period::days(&words[..length], &self.context, self.lean).is_some())
    }

    /// The `last` of `more this month than last`.
    fn elliptic(&self, own: &[&str], words: &[&str], before: &[Piece]) -> Option<Sense> {
        let unit = before
            .iter()
            .find_map(|piece| piece.words.split_once("this "))
            .filter(|_| own == ["last"] && words.len() == 1)?
            .1;
        period::days(&["last", unit], &self.context, self.lean).map(Sense::Days)
    }

    fn amount(&self, words: &[&str]) -> Option<Sense> {
        let is_figure = |text: &&str| {
            text.contains(|own: char| own.is_ascii_digit()) && field::money(text, &self.context).is_some()
        };
        let (key, value) = match words {
            ["over" | "above" | "exceeding", figure]
            | ["more" | "greater" | "bigger" | "larger", "than", figure] => {
                (Key::Over, Some(*figure).filter(is_figure)?.into())
            }
            ["under" | "below", figure] | ["less" | "smaller" | "cheaper", "than", figure] => {
                (Key::Under, Some(*figure).filter(is_figure)?.into())
            }
            ["at", "least", figure] | [figure, "or", "more"] if is_figure(figure) => {
                (Key::Amount, format!("{figure}.."))
            }
            ["at", "most", figure] | [figure, "or", "less"] if is_figure(figure) => {
                (Key::Amount, format!("..{figure}"))
            }
            ["between", least, "and", most] if is_figure(least) && is_figure(most) => {
                (Key::Amount, format!("{least}..{most}"))
            }
            _ => return None,
        };
        Some(Sense::Amount(term(Some(key), &value)))
    }
}

impl<'a> Names<'a> {
    fn load(engine: &'a Engine) -> Result<Self> {
        let mut records = Vec::new();
        for key in [Key::Person, Key::Thread, Key::Account, Key::Bucket] {
            let all = engine.vault.records(key.record_kind().unwrap_or(RecordKind::Person), Page::ALL)?;
            records.extend(all.into_iter().map(|record| (key, record)));
        }
        let categories = engine
            .categories()?
            .into_iter()
            .flat_map(|(name, group)| [Some(name), group])
            .flatten()
            .collect();
        Ok(Self { engine, records, categories, labels: engine.vault.labels()? })
    }

    /// What has `phrase` as its name or, if `may_be_part`, as a part of its name that nothing else has.
    fn called(&self, phrase: &str, may_be_part: bool, before: &[Piece]) -> Result<Option<Sense>> {
        let (phrase, sense) = (folded(phrase), |(key, record): &(Key, Record)| {
            Sense::Record(*key, record.id, record.title.clone())
        });
        let is_it = |name: &str| !phrase.is_empty() && folded(name) == phrase;
        let is_category =
            |name: &&String| is_it(name) || (may_be_part && folded(name).strip_suffix('s') == Some(&phrase));
        let usual = || {
            cues::categories(&phrase).map(|names| {
                names
                    .iter()
                    .map(|&name| name.to_owned())
                    .filter(|name| self.categories.contains(name))
                    .collect::<Vec<_>>()
            })
        };
        let whole = (self
            .categories
            .iter()
            .find(is_category)
            .map(|name| Sense::Names(Key::Category, vec![name.clone()])))
        .or_else(|| self.records.iter().find(|(_, record)| record.names().any(is_it)).map(sense))
        .or_else(|| {
            usual().filter(|names| !names.is_empty()).map(|names| Sense::Names(Key::Category, names))
        });
        if whole.is_some() || phrase.is_empty() {
            return Ok(whole);
        }
        let cards: Vec<_> = self
            .records
            .iter()
            .filter(|(_, record)| {
                record.to_item(&Default::default()).account_type == Some(qilife_domain::AccountType::Card)
            })
            .collect();
        if let ("credit card", [card]) = (phrase.as_str(), &cards[..]) {
            return Ok(Some(sense(card)));
        }
        let is_word = |word: &str| cues::cues(word).is_none();
        let has_part = |name: &str| {
            format!(" {} ", folded(name)).contains(&format!(" {phrase} "))
                && phrase.split(' ').all(is_word)
                && phrase.parse::<u16>().is_err()
        };
        let mut partly: Vec<_> = self
            .records
            .iter()
            .filter(|(key, record)| may_be_part && *key != Key::Bucket && record.names().any(has_part))
            .collect();
        // Of two moves, the one that is meant is the one that is not over.
        let is_over = |(_, record): &&(Key, Record)| matches!(&record.body, Body::Thread(thread) if thread.stage == Stage::Done);
        if !partly.iter().all(is_over) {
            partly.retain(|own| !is_over(own));
        }
        Ok(match partly[..] {
            // "The move" is its thread, though an expense may have the word too. "Dinner" is not the thread "Leaving dinner".
            [only @ (Key::Thread, thread)] => {
                let rest_is_plain = folded(&thread.title)
                    .replace(&phrase, "")
                    .split_whitespace()
                    .all(|word| !is_word(word) || word.parse::<u16>().is_ok());
                let is_meant = rest_is_plain
                    || before.last().is_some_and(|last| last.words == "the")
                    || !self.engine.has_records(&format!("kind:money {}", term(None, &phrase)))?;
                is_meant.then(|| sense(only))
            }
            [only] => Some(sense(only)),
            // Two people of one first name.
            [(Key::Person, _), _, ..] => Some(Sense::Cues(&[Cue::Unknown])),
            _ => self
                .labels
                .iter()
                .find(|name| is_it(name) && before.iter().all(|own| !own.is(Cue::Spend)))
                .map(|name| Sense::Names(Key::Label, vec![name.clone()])),
        })
    }
}
