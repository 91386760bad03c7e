//! A bank's file on its way to the inbox, a block of rows at a time.

mod overlap;
mod remembered;
mod standing;
mod targets;

use std::collections::HashMap;

use overlap::Overlap;
use qilife_domain::{BankRow, Capture, CaptureId, CaptureText, Imported, Reading, Source};
use qilife_exchange::{BankFile, BankLine, Column, ImportOptions, Naming};
use qilife_interpret::Ledger;
use qilife_vault::{EarlierBankRow, RowState};
pub(super) use remembered::Remembered;
use standing::{Claim, Standing, Standings};
use targets::Target;

use super::Import;
use super::progress::OnProgress;
use super::report::{Gathering, ImportAccount, ImportReport};
use crate::{Engine, Result};

/// How many rows are held at once.
const BLOCK: usize = 4000;

/// What a block of rows has to write.
#[derive(Default)]
struct Block {
    new: Vec<(Capture, Reading)>,
    /// Earlier rows with their new reading, or with none where a new row takes their place.
    again: Vec<(CaptureId, Option<Reading>)>,
}

/// How a file stands to all that came before.
struct Compared<'a> {
    overlaps: Vec<Overlap<'a>>,
    standings: Standings,
    /// For each of the file's accounts.
    adopts: Vec<Vec<CaptureId>>,
    states: HashMap<CaptureId, RowState>,
}

impl<'a> Compared<'a> {
    fn new(
        file: &BankFile,
        targets: &[Target<'_>],
        earlier: &'a [EarlierBankRow],
        request: &Import,
        report: &ImportReport,
    ) -> Self {
        let mut overlaps: Vec<_> =
            targets.iter().map(|own| Overlap::new(earlier, own.id, report.id, report.format)).collect();
        let has_earlier = !overlaps.iter().all(Overlap::is_empty);
        for (at, line) in file.lines().take_while(|_| has_earlier).flatten().enumerate() {
            overlaps[line.account].add(at, &line);
        }
        let names_words = |layout: &qilife_exchange::Layout| {
            [Column::Title, Column::Memo].iter().any(|own| layout.columns.contains_key(own))
        };
        let claim = |target: &Target<'_>| Claim {
            import: report.id,
            has_account: target.id.is_some(),
            is_said: request.layout.is_some(),
            is_reworded: request.encoding.is_some() || request.layout.as_ref().is_some_and(names_words),
        };
        let mut standings = Standings::default();
        let adopts = overlaps
            .iter()
            .zip(targets)
            .map(|(overlap, target)| standings.add(overlap, earlier, claim(target)))
            .collect();
        Self { overlaps, standings, adopts, states: earlier.iter().map(|own| (own.id, own.state)).collect() }
    }

    /// Its id, unless that is another card's row. `replaced` is the row whose place it takes.
    fn id_for(&self, line: &BankLine, target: &Target<'_>, replaced: Option<CaptureId>) -> CaptureId {
        let mut id = line.id(target.id);
        while Some(id) != replaced && self.states.get(&id).is_some_and(|&state| state != RowState::Replaced) {
            id = CaptureId::of_content(&format!("beside {id}"));
        }
        id
    }
}

impl Engine {
    pub(super) fn import_bank(
        &mut self,
        file: &BankFile,
        request: &Import,
        remembered: Remembered,
        mut gathering: Gathering<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<ImportReport> {
        let (home, here, summary) = (self.home()?, self.here()?, &file.summary);
        let mut targets =
            self.targets(&summary.accounts, request.account.as_deref(), remembered.account())?;
        let earlier = self.vault.earlier_bank_rows()?;
        let mut compared = Compared::new(file, &targets, &earlier, request, &gathering.report);
        let mut remarks = summary.remarks.clone();
        if let ([only @ Target { id: None, .. }], Some(id)) = (&mut targets[..], compared.standings.account())
            && self.vault.is_live(id)?
        {
            let (account, _) = self.vault.record(id)?;
            remarks.push(format!(
                "Some of its rows are in {} already, so the rest go there too.",
                account.title
            ));
            (only.name, only.id, only.existing) = (Some(account.title.clone()), Some(id), Some(account));
            compared = Compared::new(file, &targets, &earlier, request, &gathering.report);
        }
        remarks.extend(
            remembered
                .remark(summary.bank.as_ref())
                .into_iter()
                .chain(targets.iter().filter_map(Target::remark)),
        );
        remarks.extend(compared.standings.read_otherwise.map(|id| {
            format!("Some of these rows are in the ledger, read another way. They stay as they are. To read them again, first undo that import, in the Timeline or with `qilife undo {}`.", id.0)
        }));

        let named = targets.iter().find(|own| own.is_named);
        let (import, mut is_backed_up) = (Imported::new(gathering.report.id, summary.format, 0), false);
        if !request.dry_run {
            if let Some(new) = named.filter(|own| own.existing.is_none()).and_then(Target::item) {
                self.back_up_before_import().map(|()| is_backed_up = true)?;
                self.vault.create(&new, here.now)?;
            }
            remembered.save(self, named.and_then(|own| own.id), request, summary.bank.as_ref())?;
        }

        let known = self.vault.known()?;
        let ledger = Ledger::new(known.clone());
        let options = ImportOptions::new(here.now, &home.locale, home.currency, &ledger);
        let mut namings: Vec<_> = targets
            .iter()
            .map(|own| Naming::new(&options, &known, own.name.as_deref(), own.account_type()))
            .collect();
        let (mut lines, mut at, total) =
            (file.lines().peekable(), 0, summary.accounts.iter().map(|own| own.rows).sum::<usize>());
        let mut statements: Vec<_> = targets
            .iter()
            .zip(&compared.adopts)
            .filter_map(|(own, adopts)| own.statement(adopts.clone(), import.clone(), &here, &home))
            .collect();
        let staged = self.vault.captured(statements.iter().map(|(own, _)| own.id))?;
        let is_again = compared.standings.rows.values().any(|own| matches!(own, Standing::Replaces(_)));
        let again = statements.extract_if(.., |(own, _)| staged.contains(&own.id));
        let mut again =
            Vec::from_iter(again.filter(|_| is_again).map(|(own, reading)| (own.id, Some(reading))));
        gathering.report.has_news = !statements.is_empty();
        while lines.peek().is_some() || !statements.is_empty() {
            let (mut rows, mut block) = (
                Vec::new(),
                Block { new: std::mem::take(&mut statements), again: std::mem::take(&mut again) },
            );
            for line in lines.by_ref().take(BLOCK) {
                match line.map(|line| (compared.standings.rows.get(&at).copied(), line)).inspect(|_| at += 1)
                {
                    Ok((Some(Standing::Known), _)) => gathering.report.known += 1,
                    Ok((standing, line)) => {
                        let replaced =
                            if let Some(Standing::Replaces(was)) = standing { Some(was) } else { None };
                        rows.push((
                            compared.id_for(&line, &targets[line.account], replaced),
                            standing,
                            replaced,
                            line,
                        ));
                    }
                    Err(skipped) => gathering.skip(skipped),
                }
            }
            // Only an erased row is captured and no earlier row.
            let erased = self
                .vault
                .captured(rows.iter().map(|row| row.0).filter(|id| !compared.states.contains_key(id)))?;
            for (id, standing, replaced, line) in rows {
                if erased.contains(&id) {
                    gathering.report.known += 1;
                    continue;
                }
                let reading = Reading { items: namings[line.account].items(&line), mentions: Vec::new() };
                gathering.add(&reading.items)?;
                block.again.extend(replaced.filter(|&was| was != id).map(|was| (was, None)));
                if compared.states.contains_key(&id) {
                    block.again.push((id, Some(reading)));
                } else if !request.dry_run {
                    let near = if let Some(Standing::Near(was)) = standing { Some(was) } else { None };
                    let (account, compared) =
                        (targets[line.account].id, compared.overlaps[line.account].compared_with(&line));
                    let bank = BankRow {
                        account,
                        balance: line.balance(),
                        original: line.original(),
                        near,
                        compared,
                    };
                    let import = Some(Imported { line: line.line() as u32, bank, ..import.clone() });
                    block.new.push((
                        Capture {
                            id,
                            import,
                            ..here.capture(CaptureText::new(line.text().into())?, Source::Import)
                        },
                        reading,
                    ));
                }
            }
            if !request.dry_run
                && !gathering.report.stopped
                && (!block.new.is_empty() || !block.again.is_empty())
            {
                if !std::mem::replace(&mut is_backed_up, true) {
                    self.back_up_before_import()?;
                }
                let mut progress = |left: usize| on_progress(at.saturating_sub(left), total);
                gathering.report.stopped =
                    !self.stage_block(block, import.id, &request.file.name, &mut progress)?;
            }
        }
        if is_again {
            remarks.push(
                "These rows came in before, and are not in the ledger. This reading replaces that one."
                    .into(),
            );
        }
        let account = |own: &Target<'_>| ImportAccount {
            name: own.name.clone(),
            suggested: own.in_file.name.clone(),
            is_new: own.name.is_some() && own.existing.is_none(),
            statement: own.balances(&home),
        };
        let accounts = targets.iter().map(account).collect();
        Ok(ImportReport {
            remarks,
            accounts,
            bank: summary.bank.clone(),
            matches_balance: summary.matches_balance,
            ..gathering.finished()
        })
    }

    /// False when it was stopped. `goes_on` hears how many of the block's rows are left.
    fn stage_block(
        &mut self,
        block: Block,
        id: qilife_domain::ImportId,
        name: &str,
        goes_on: &mut dyn FnMut(usize) -> bool,
    ) -> Result<bool> {
        self.vault.read_rows_again(id, &block.again)?;
        let mut left = block
            .new
            .into_iter()
            .map(|(capture, reading)| Ok((Capture { author: Some(name.into()), ..capture }, reading)));
        while left.len() > 0 && goes_on(left.len()) {
            self.vault.stage_rows(&mut left)?;
        }
        Ok(left.len() == 0)
    }
}
