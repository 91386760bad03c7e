//! Turns the vocabulary into static tables, so that no process spends its start reading it.
//!
//! A vocabulary file is a run of sections. `[class]` or `[class = value]` opens one, and the lines under it
//! list words and phrases between commas. `phrase = value` gives one entry a value of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=vocabulary");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());

    let files = vocabulary_files()?;
    let sections: Vec<_> =
        files.iter().flat_map(|file| file.split("\n[").skip(1)).map(Section::new).collect();
    let categories =
        sections.iter().filter(|section| section.class == "Category").map(|section| section.value);
    fs::write(out.join("categories.rs"), format!("&{:?}", categories.collect::<Vec<_>>()))?;
    fs::write(out.join("words.rs"), by_first_word(&sections))
}

/// By name, since a word's entries are tried in order.
fn vocabulary_files() -> io::Result<Vec<String>> {
    let mut paths =
        fs::read_dir("vocabulary")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    paths.iter().map(fs::read_to_string).collect()
}

struct Section<'a> {
    /// The variant of `Class`. One that does not exist stops the build.
    class: String,
    value: &'a str,
    body: &'a str,
}

impl<'a> Section<'a> {
    fn new(text: &'a str) -> Self {
        let (heading, body) = text.split_once(']').unwrap_or_default();
        let (class, value) = key_and_value(heading);
        let class = class.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        Self { class, value: value.unwrap_or_default(), body }
    }
}

fn by_first_word(sections: &[Section<'_>]) -> String {
    let mut words: BTreeMap<_, String> = BTreeMap::new();
    for Section { class, value, body } in sections {
        let listed = body.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(','));
        for (phrase, own) in listed.map(key_and_value).filter(|(phrase, _)| !phrase.is_empty()) {
            let ((first, rest), value) =
                (phrase.split_once(' ').unwrap_or((phrase, "")), own.unwrap_or(value));
            *words.entry(first).or_default() += &format!(
                "Entry {{ class: Class::{class}, first: {first:?}, rest: {rest:?}, value: {value:?} }},"
            );
        }
    }
    let entries = words.into_iter().map(|(first, entries)| (first, format!("&[{entries}]")));
    entries.collect::<phf_codegen::Map<_>>().build().to_string()
}

fn key_and_value(text: &str) -> (&str, Option<&str>) {
    text.split_once('=').map_or((text.trim(), None), |(key, value)| (key.trim(), Some(value.trim())))
}
