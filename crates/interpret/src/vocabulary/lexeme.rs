use std::str::FromStr;

use super::{Class, Entry, lookup};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Base,
    /// A plural, or a verb in the third person.
    WithS,
    Past,
    Ing,
}

/// What the vocabulary knows of one word, and of the word that it is a form of.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lexeme {
    pub form: Form,
    own: &'static [Entry],
    root: &'static [Entry],
    /// A bit for each class that has an entry starting with the word. Most questions end here.
    classes: u128,
    /// The same, for the word alone.
    classes_alone: u128,
}

/// An ending, what the root has in its place, and the form that it makes.
const ENDINGS: &[(&str, &str, Form)] = &[
    ("ies", "y", Form::WithS),
    ("s", "", Form::WithS),
    ("es", "", Form::WithS),
    ("ied", "y", Form::Past),
    ("ed", "e", Form::Past),
    ("ed", "", Form::Past),
    ("ing", "e", Form::Ing),
    ("ing", "", Form::Ing),
];

impl Lexeme {
    fn new(form: Form, own: &'static [Entry], root: &'static [Entry]) -> Self {
        let entries = own.iter().chain(root.iter().filter(|entry| entry.class.covers(form)));
        let (mut classes, mut classes_alone) = (0, 0);
        for entry in entries {
            classes |= entry.class.bit();
            classes_alone |= if entry.rest.is_empty() { entry.class.bit() } else { 0 };
        }
        Self { form, own, root, classes, classes_alone }
    }

    fn plain(own: &'static [Entry]) -> Self {
        Self::new(Form::Base, own, &[])
    }

    pub fn of(word: &str) -> Self {
        let own = lookup(word);
        let plain = Self::plain(own);
        if let Some(irregular) = plain.entry(Class::Past) {
            return Self::new(Form::Past, own, lookup(irregular.value));
        }
        if plain.is_grammar() || plain.is_verb() || plain.is(Class::Noun) {
            return plain;
        }
        match ENDINGS.iter().find_map(|ending| root_of(word, ending)) {
            Some((form, root)) => Self::new(form, own, root),
            // `rerun` is as much a command as `run`.
            None if own.is_empty() && is_verb_done_again(word) => Self::plain(lookup("redo")),
            None if own.is_empty() => Self { form: guess_form(word), ..plain },
            None => plain,
        }
    }

    /// The entries in `class` that start with this word, phrases included.
    pub fn entries(&self, class: Class) -> impl Iterator<Item = &'static Entry> + use<> {
        let has_any = self.classes & class.bit() != 0;
        let own = if has_any { self.own } else { &[] };
        let inherited = if has_any && class.covers(self.form) { self.root } else { &[] };
        own.iter().chain(inherited).filter(move |entry| entry.class == class)
    }

    /// The entry for this word alone.
    pub fn entry(&self, class: Class) -> Option<&'static Entry> {
        self.entries(class).find(|entry| entry.rest.is_empty())
    }

    /// The value of this word's entry in `class`.
    pub fn value<V: FromStr>(&self, class: Class) -> Option<V> {
        self.entry(class)?.value.parse().ok()
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes_alone & class.bit() != 0
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    pub fn is_verb(&self) -> bool {
        self.is_any(&[
            Class::Verb,
            Class::NounOrVerb,
            Class::Stative,
            Class::Deed,
            Class::Reporting,
            Class::Moving,
            Class::Finishing,
            Class::NoPayment,
        ])
    }

    pub fn is_grammar(&self) -> bool {
        self.own.iter().any(|entry| entry.rest.is_empty() && entry.class.is_grammar())
    }

    /// Whether it is an English word that the vocabulary has, other than as a name.
    pub fn is_known(&self) -> bool {
        let is_word = |entry: &Entry| {
            entry.rest.is_empty() && !matches!(entry.class, Class::FirstName | Class::Foreign)
        };
        self.own.iter().chain(self.root).any(is_word)
    }

    pub fn is_listed(&self) -> bool {
        !self.own.is_empty() || !self.root.is_empty()
    }

    /// The word that this is a form of.
    pub fn root(&self) -> Option<&'static str> {
        self.root.first().map(|entry| entry.first)
    }
}

fn root_of(word: &str, &(ending, restored, form): &(&str, &str, Form)) -> Option<(Form, &'static [Entry])> {
    let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 1)?;
    let fits = |root: &&'static [Entry]| match form {
        Form::WithS => !root.is_empty() && !word.ends_with("ss"),
        // `coughed` is a verb by `cough up`.
        _ => Lexeme::plain(root).is_verb() || Lexeme::plain(root).entries(Class::Deed).next().is_some(),
    };
    let undoubled = match stem.as_bytes() {
        [.., before, last] if before == last && last.is_ascii() && form != Form::WithS => {
            &stem[..stem.len() - 1]
        }
        _ => stem,
    };
    let root = Some(lookup(&[stem, restored].concat())).filter(fits);
    root.or_else(|| restored.is_empty().then(|| lookup(undoubled)).filter(fits)).map(|root| (form, root))
}

fn is_verb_done_again(word: &str) -> bool {
    let is_verb = |verb: &str| verb.len() > 2 && Lexeme::plain(lookup(verb)).is(Class::Verb);
    word.strip_prefix("re").is_some_and(is_verb)
}

/// A word that is not listed still shows its form.
fn guess_form(word: &str) -> Form {
    let ends_in = |ending| word.len() > 5 && word.ends_with(ending);
    // A shorter word in -ed is as often a name, unless it ends as `faxed` and `raked` do.
    let is_short_past =
        word.len() == 5 && ["xed", "ked", "ped", "wed"].iter().any(|ending| word.ends_with(ending));
    if is_short_past || (ends_in("ed") && !ends_in("eed")) {
        Form::Past
    } else if ends_in("ing") {
        Form::Ing
    } else if word.len() > 3 && word.ends_with('s') && !word.ends_with("ss") {
        Form::WithS
    } else {
        Form::Base
    }
}
