//! `qilife erase`.

use std::process::ExitCode;

use clap::Args;
use qilife_app::commands::{CaptureRef, Erase, Erased, RecordView, Retitle};
use qilife_app::{Failure, counted};
use qilife_domain::excerpt;

use crate::shell::Shell;
use crate::show;

#[derive(Args)]
pub(crate) struct EraseArgs {
    /// A capture or a record
    id: String,
    /// Erase only the words, files and history, and keep the records
    #[arg(long)]
    keep_records: bool,
    /// Give a record that is kept another title
    #[arg(long = "title", value_name = "ID=TITLE", value_parser = retitle)]
    titles: Vec<Retitle>,
    /// Do it. Without this, it lists what would go
    #[arg(long)]
    yes: bool,
}

pub(crate) fn run(
    shell: &Shell,
    EraseArgs { id, keep_records, titles, yes }: EraseArgs,
) -> Result<ExitCode, Failure> {
    shell.run(
        Erase { id, keep_records: Some(keep_records), titles: Some(titles), yes: Some(yes) },
        show_erased,
    )
}

fn retitle(text: &str) -> Result<Retitle, &'static str> {
    let (id, title) = text.split_once('=').ok_or("write it as ID=TITLE")?;
    Ok(Retitle { id: id.into(), title: title.into() })
}

/// Once it is done, the words are not printed again.
fn show_erased(reply: &Erased) -> String {
    let part = |heading: &str, lines: Vec<String>| {
        (!lines.is_empty())
            .then(|| lines.iter().fold(heading.to_owned(), |text, line| format!("{text}\n  {line}")))
    };
    let captures = |all: &[CaptureRef]| {
        Vec::from_iter(
            all.iter().map(|capture| format!("{}  {}", show::short(capture.id), excerpt(&capture.text))),
        )
    };
    let records = |all: &[RecordView]| Vec::from_iter(all.iter().map(show::record));
    let limits =
        part("Erasing cannot reach everything:", reply.limits.iter().map(|&line| line.into()).collect());
    let parts = match reply.erased {
        true => vec![
            Some(format!(
                "Erased {} and {}.",
                counted(reply.captures.len(), "capture"),
                counted(reply.records.len(), "record")
            )),
            part("Kept, under new ids:", records(&reply.kept)),
            limits,
        ],
        false => vec![
            part("Captures that would be erased:", captures(&reply.captures)),
            part("Records that would be erased:", records(&reply.records)),
            part("Files that would be erased:", reply.files.clone()),
            part("Lessons that would be erased:", reply.lessons.clone()),
            part(
                "Records that would be kept, without their history. `--title ID=TITLE` changes a title:",
                records(&reply.kept),
            ),
            part(
                "Other text in those records. To erase any of it, edit the record first:",
                reply.other_text.clone(),
            ),
            part("Names that would stay:", reply.names.clone()),
            part("Other captures that have the same words, and would stay:", captures(&reply.also_in)),
            limits,
            Some("Nothing was erased. Add --yes to do it. It cannot be undone.".into()),
        ],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
