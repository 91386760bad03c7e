//! Running the interpreter. All of this works through a [`Vault`], the handle that cannot commit.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use qilife_domain::{Capture, Draft, ItemKind, Known, Reading, Record, Span, TextRow};
use qilife_interpret::{Context, Ledger, is_grammar};
use qilife_vault::{Filed, Page, Result, Vault, Version};

pub type Interpret = fn(&str, &Context) -> Reading;

pub(crate) struct Reader {
    interpret: Interpret,
    known: Known,
    ledger: Ledger,
    /// Of the vault when `known` was loaded.
    version: Option<Version>,
    /// Those in use, with the version that they are of.
    categories: (Vec<String>, Option<Version>),
}

impl Reader {
    pub fn new(interpret: Interpret) -> Self {
        Self {
            interpret,
            known: Known::default(),
            ledger: Ledger::default(),
            version: None,
            categories: Default::default(),
        }
    }

    pub fn forget_ledger(&mut self) {
        self.version = None;
    }

    /// The ledger as it is now, with only the parts that have changed loaded again.
    pub fn ledger(&mut self, vault: &Vault) -> Result<(&Known, &Ledger)> {
        let version = vault.version()?;
        let changed = version.changed_since(self.version);
        if !changed.is_empty() {
            vault.renew_known(&mut self.known, &changed)?;
            self.ledger.renew(&self.known, &changed);
            self.version = Some(version);
        }
        Ok((&self.known, &self.ledger))
    }

    /// Kept, since an edit of many records asks once for each.
    pub fn categories(&mut self, vault: &Vault) -> Result<Vec<String>> {
        let version = vault.version()?;
        if !version.changed_since(self.categories.1).is_empty() {
            let groups =
                vault.categories()?.0.into_iter().flat_map(|own| [Some(own.name), own.group]).flatten();
            self.categories = (vault.category_names()?.into_iter().chain(groups).collect(), Some(version));
        }
        Ok(self.categories.0.clone())
    }

    /// Runs `read` on the rows of each of a capture's files, as its draft was read.
    pub fn papers<T>(
        &mut self,
        vault: &Vault,
        capture: &Capture,
        read: impl Fn(&[TextRow], &Context) -> T,
    ) -> Result<Vec<T>> {
        let context =
            Context::new(capture.instant(), &capture.locale, capture.home_currency(), self.ledger(vault)?.1);
        Ok(capture.attachments.iter().map(|file| read(file.rows(), &context)).collect())
    }

    /// When interpreting fails the reading is empty, so the capture can still be filed by hand.
    pub fn read(&mut self, vault: &Vault, capture: &Capture, literal: &[Span]) -> Result<Reading> {
        let (interpret, locale) = (self.interpret, &capture.locale);
        let (known, ledger) = self.ledger(vault)?;
        let currency = capture.home_currency();
        let context = Context { literal, ..Context::new(capture.instant(), locale, currency, ledger) };
        let read = || {
            // A file's name is no sentence: `IMG_0412` is not an amount.
            let typed = (!capture.is_wordless()).then(|| interpret(&capture.text, &context));
            qilife_interpret::with_files(&capture.text, typed, &capture.attachments, &context)
        };
        let mut reading = catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| {
            tracing::error!(capture = %capture.id, "the interpreter failed");
            Reading::default()
        });
        reading.settle_across_currencies(&known.debts);
        reading.rename_categories(&known.categories);
        if !known.accounts.is_empty() {
            reading.name_accounts(&capture.text, &known.accounts, vault.default_account()?.as_ref());
        }
        if let Some(place) = capture.within
            && vault.is_live(place)?
        {
            reading.file_in(&vault.record(place)?.0);
        }
        Ok(reading)
    }

    /// Drafts captures that are already on disk. A failure here loses nothing: they stay in the
    /// inbox, and are read when it is next opened.
    pub fn stage(&mut self, vault: &mut Vault, captures: impl IntoIterator<Item = (Capture, Vec<Span>)>) {
        let read = |(capture, literal): (Capture, Vec<Span>)| {
            Ok((capture.id, self.read(vault, &capture, &literal)?, literal))
        };
        let readings: Result<Vec<_>> = captures.into_iter().map(read).collect();
        let staged =
            readings.and_then(|readings| if readings.is_empty() { Ok(()) } else { vault.stage(readings) });
        if let Err(error) = staged {
            tracing::warn!(code = %error.code(), "captures are saved, but were not read");
        }
    }

    /// After the ledger has changed, reads again the untouched drafts that could now mean something
    /// else: those that share the start of a word with a changed record or with `also`.
    pub fn refresh(&mut self, vault: &mut Vault, among: Page, changed: &[Record], also: &str) -> Result<()> {
        let names = vault.names(changed)?;
        let mut touched: HashSet<_> = words(also).map(stem).collect();
        for item in changed.iter().map(|record| record.to_item(&names)) {
            // A name can be any word, as Will and May are.
            let title = words(&item.title).filter(|word| item.kind == ItemKind::Person || !is_grammar(word));
            let people = item.people.iter().chain(&item.aliases).flat_map(|name| words(name));
            touched.extend(title.chain(people).map(stem));
        }

        let mut outdated = Vec::new();
        for Filed { capture, draft } in
            vault.inbox_where(among, |text| words(text).any(|word| touched.contains(&stem(word))))?
        {
            outdated
                .extend(draft.map(|draft| self.if_outdated(vault, capture, draft)).transpose()?.flatten());
        }
        self.stage(vault, outdated);
        Ok(())
    }

    /// Brings one draft up to date with the ledger, unless the owner has touched it.
    pub fn renew(&mut self, vault: &mut Vault, draft: Draft) -> Result<()> {
        let outdated = self.if_outdated(vault, vault.filed(draft.capture)?.capture, draft)?;
        self.stage(vault, outdated);
        Ok(())
    }

    /// Most read as before, and then no transaction is opened.
    fn if_outdated(
        &mut self,
        vault: &Vault,
        capture: Capture,
        draft: Draft,
    ) -> Result<Option<(Capture, Vec<Span>)>> {
        if draft.is_touched() {
            return Ok(None);
        }
        let mut again = draft.clone();
        again.revise(self.read(vault, &capture, &draft.literal)?);
        Ok((again != draft).then_some((capture, draft.literal)))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The first three letters, which is enough for "called" to meet "call".
fn stem(word: String) -> String {
    word.chars().take(3).collect()
}
