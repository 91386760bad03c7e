//! Each verb as an engine command and a way to show its reply.

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::CommandFactory;
use qilife_app::commands::{self, CaptureView, Checked, ItemEdits};
use qilife_app::{Command, Engine, Failure, InboxTab, Page, Typed, counted};
use qilife_domain::{ErrorCode, Field, ItemKey, Source};

use crate::args::{AcceptArgs, Cli, Place, Verb};
use crate::output::{Output, print, write_file};
use crate::shell::Shell;
use crate::waiting::Waiting;
use crate::{data, flags, import, input, interpret, job, ledger, mcp, models, money, show, sync};

pub(crate) fn run(verb: Verb, place: Place, output: Output) -> Result<ExitCode, Failure> {
    let shell = Shell { options: place.options(Source::CommandLine), output };
    match verb {
        Verb::Capture { text, lines: false, at, attach, thread, private } => {
            let (text, files) = (input::one_capture(&text)?, Some(input::uploads(&attach)?));
            shell.capture(commands::Capture {
                text,
                at,
                files,
                thread,
                private: Some(private),
                ..Default::default()
            })
        }
        Verb::Capture { text, lines: true, at, thread, private, .. } => {
            let command =
                commands::CaptureLines { text: input::lines(&text)?, at, thread, private: Some(private) };
            shell.run(command, |reply| format!("Saved {} to the inbox.", counted(reply.captured, "capture")))
        }
        Verb::Inbox { snoozed } => shell.inbox(if snoozed { InboxTab::Snoozed } else { InboxTab::Waiting }),
        Verb::Reread { id } => shell.capture(commands::Reread { id, with_model: Some(true) }),
        Verb::Answer { question_id, answer } => {
            shell.run(commands::Answer { question: question_id, answer: answer.join(" ") }, show::answered)
        }
        Verb::Job(verb) => job::run(&shell, verb),
        Verb::Attachment { sha256 } => {
            write_file(&shell.reply(commands::ReadFile { sha256 })?.bytes).map(|()| ExitCode::SUCCESS)
        }
        Verb::Accept(args) => {
            let mut engine = shell.engine()?;
            // Someone who never opens the window has the day's backup made here.
            if let Err(error) = engine.back_up_daily() {
                eprintln!("qilife: today's backup failed. {}", crate::plain::plain(&error.to_string()));
            }
            if args.ready {
                return shell.show(&engine.run(commands::AcceptReady { ids: None })?, show::ready_accepted);
            }
            match engine.import_id(args.id.as_deref().unwrap_or_default())? {
                Some(id) if args.set.is_empty() && args.add.is_empty() => {
                    import::accept(&shell, id, args.only, args.as_is)
                }
                Some(_) => Err(Failure::new(
                    ErrorCode::Usage,
                    "An import is edited a row at a time. `qilife rows ID` gives each row’s id, which `accept --set` takes.",
                )),
                None => shell.show(&engine.run(accept(args))?, |reply| {
                    show::written(&reply.records) + &crate::lessons::learned(&reply.lessons)
                }),
            }
        }
        Verb::Reject { id } => match shell.engine()?.import_id(&id)? {
            Some(id) => shell.step(commands::RejectImport { id }),
            None => shell.run(commands::Reject { ids: vec![id] }, |reply| reply.step.clone()),
        },
        Verb::Import(verb) => import::run(&shell, verb),
        Verb::Money(verb) => money::run(&shell, verb),
        Verb::Find(verb) => crate::find::run(&shell, verb),
        Verb::Data(verb) => data::run(&shell, verb),
        Verb::Snooze { id, until } => {
            let until = Some(until.join(" ")).filter(|until| !until.is_empty());
            let reply = shell.reply(commands::Snooze { ids: vec![id.clone()], until })?;
            let wakes = shell.reply(commands::ShowCapture { id })?.draft.snoozed_until;
            shell.show(&reply, |reply| show::snoozed(&reply.step, wakes))
        }
        Verb::Undo { id, even_changed } => shell
            .run(commands::Undo { id, even_changed: Some(even_changed) }, |reply| {
                show::undone("Undid", reply)
            }),
        Verb::Redo => shell.run(commands::Redo {}, |reply| show::undone("Redid", reply)),
        Verb::List { kind } => match kind.kind() {
            Some(kind) => shell
                .run(commands::List { kind, page: Page::ALL }, |records| show::list(records, show::record)),
            None => shell.run(commands::Captures { page: Page::ALL }, |captures| {
                show::list(captures, show::capture_line)
            }),
        },
        Verb::Edit { id, fields, series } if id.contains(',') => {
            let ids = id
                .split(',')
                .map(|id| Ok(shell.reply(commands::ShowRecord { id: id.into() })?.id))
                .collect::<Result<_, Failure>>()?;
            shell.step(commands::EditMany { ids, fields, series: Some(series) })
        }
        Verb::Edit { id, fields, series } => {
            shell.run(commands::EditRecord { id, fields, series: Some(series) }, show::record)
        }
        Verb::Done { id } => {
            let fields = vec![Typed { field: Field::Done, value: "yes".into() }];
            shell.run(commands::EditRecord { id, fields, series: None }, show::record)
        }
        Verb::Delete { id } => shell.run(commands::Delete { id }, show::record),
        Verb::Erase(args) => crate::erase::run(&shell, args),
        Verb::Why { id } => shell.run(commands::Why { id }, show::why),
        Verb::Add { kind, mut fields } => {
            fields.push(Typed { field: Field::Kind, value: kind });
            shell.run(commands::Create { fields, toward: None }, show::record)
        }
        Verb::Keep { id } => shell.run(commands::KeepAsNote { id }, show::record),
        Verb::Skip { id } => shell.step(commands::Skip { id }),
        Verb::Undelete { id } => shell.run(commands::Undelete { id }, show::record),
        Verb::Ledger(verb) => ledger::run(&shell, verb),
        Verb::Flags { verb } => flags::run(&shell, verb),
        Verb::Lessons { forget } => crate::lessons::run(&shell, forget),
        Verb::Settings { name, value } => match name.zip(value) {
            Some((name, value)) => shell.run(commands::Set { name, value }, show::settings),
            None => shell.run(commands::Settings {}, show::settings),
        },
        Verb::Profile(verb) => models::profile(&shell, verb),
        Verb::Run(verb) => models::run(&shell, verb),
        Verb::Process => shell.run(commands::Process::default(), |runs| show::list(runs, show::run)),
        Verb::Private { id, off } => shell.step(commands::SetPrivate { id, private: !off }),
        Verb::Insights => shell.run(commands::Insights {}, show::insights),
        Verb::Mcp => mcp::run(&shell.options),
        Verb::Serve(args) => crate::phone::serve(&shell, args),
        Verb::Phone { verb } => crate::phone::run(&shell, verb),
        Verb::Sync { verb } => sync::run(&shell, verb),
        Verb::Demo { captures } => shell.demo(captures),
        Verb::Check => shell.check(commands::Check {}, |checked| checked, show::checked),
        Verb::Rebuild => shell.check(commands::Rebuild {}, |rebuilt| &rebuilt.checked, show::rebuilt),
        Verb::Interpret => interpret::run(&shell.options),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "qilife", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    }
}

impl Shell {
    fn demo(&self, captures: u32) -> Result<ExitCode, Failure> {
        let (bar, captured) = (indicatif::ProgressBar::new(captures.into()), captures as usize);
        Engine::open(&self.options)?.demo(captured, |typed| bar.set_position(typed as u64))?;
        bar.finish_and_clear();
        let folder = self.options.folder()?;
        self.output.reply(&commands::Captured { captured }, |_| {
            format!(
                "Typed {} into {}. Try `today` on it, or open it in the window.",
                counted(captured, "capture"),
                folder.display()
            )
        })
    }

    fn capture(&self, command: impl Command<Reply = CaptureView>) -> Result<ExitCode, Failure> {
        let mut engine = self.engine()?;
        let mut capture = engine.run(command)?;
        if capture.attachments.iter().any(|file| file.is_unread()) {
            engine.read_documents(Some(capture.id), &mut Default::default())?;
            capture = engine.run(commands::ShowCapture { id: capture.id.to_string() })?;
        }
        self.mark_shown(&mut engine, std::slice::from_ref(&capture));
        self.output.reply(&capture, show::capture)
    }

    /// Text is read by the owner, so it starts the questions' five minutes. JSON is read by a script.
    fn mark_shown(&self, engine: &mut Engine, captures: &[CaptureView]) {
        let drafts = captures.iter().map(|capture| &capture.draft);
        let drafts: Vec<_> = drafts
            .filter(|draft| draft.awaiting_clarification && draft.folds_at.is_none())
            .map(|draft| draft.id)
            .collect();
        if self.output == Output::Text && !drafts.is_empty() {
            // Should this fail, the questions only stay unfolded for longer.
            let _ = engine.run(commands::Shown { drafts });
        }
    }

    fn inbox(&self, tab: InboxTab) -> Result<ExitCode, Failure> {
        let mut engine = self.engine()?;
        let captures = engine.run(commands::Inbox { tab, page: Page::ALL })?;
        self.mark_shown(&mut engine, &captures);
        let batches = if tab == InboxTab::Waiting { engine.run(commands::Batches {})? } else { Vec::new() };
        let waiting = captures.iter().map(|capture| Waiting::Capture {
            capture,
            drafts: [&capture.draft].into_iter().chain(&capture.rival).collect(),
        });
        let all: Vec<_> = batches.iter().map(Waiting::batch).chain(waiting).collect();
        self.output.reply(&all, |_| {
            let own = (batches.is_empty() || !captures.is_empty()).then(|| show::inbox(&captures));
            batches.iter().map(show::batch).chain(own).collect::<Vec<_>>().join("\n\n")
        })
    }

    fn check<C: Command>(
        &self,
        command: C,
        checked: fn(&C::Reply) -> &Checked,
        text: fn(&C::Reply) -> String,
    ) -> Result<ExitCode, Failure> {
        let reply = self.reply(command)?;
        let status = self.output.reply(&reply, text)?;
        Ok(if checked(&reply).problems.is_empty() { status } else { ExitCode::FAILURE })
    }
}

fn accept(AcceptArgs { id, set, as_is, only, add, .. }: AcceptArgs) -> commands::Accept {
    fn given<T>(values: Vec<T>) -> Option<Vec<T>> {
        Some(values).filter(|values| !values.is_empty())
    }
    let mut by_item: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (item, typed) in set {
        by_item.entry(item).or_default().push(typed);
    }
    commands::Accept {
        id: id.unwrap_or_default(),
        items: given(only.into_iter().map(ItemKey).collect()),
        set: given(by_item.into_iter().map(|(item, fields)| ItemEdits { item, fields }).collect()),
        add: given(add),
        as_is: Some(as_is),
        seen: None,
    }
}
