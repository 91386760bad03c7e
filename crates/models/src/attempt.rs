//! One try at one run: the conversation with the model, from the first request to its end state.

use std::cell::RefCell;
use std::time::Duration;

use qilife_domain::{
    ErrorCode, Fault, FaultCode, Here, Model, Output, Profile, RecordId, Run, RunEvent, ToolStatus, ToolUse,
};
use qilife_vault::{Event, Vault};
use serde_json::{Value, json};

use crate::client::Client;
use crate::reading::{self, extract, schema};
use crate::wire::{Call, End, Mode, Reply, Request, Turn};
use crate::work::{Prompt, Work};
use crate::{Caller, Limits, ModelError, Result, Tool, ToolSpec, keys};

const MOST_ROUNDS: usize = 6;
/// The owner may cancel or decide from another process, so the vault is looked at this often while a run lasts.
const LOOK_FOR_CANCEL: Duration = Duration::from_millis(150);

pub(crate) struct Attempt<'a> {
    vault: RefCell<&'a mut Vault>,
    here: &'a Here,
    run: Run,
    limits: Limits,
}

struct Job {
    work: Work,
    prompt: Prompt,
    tools: Vec<ToolSpec>,
    client: Client,
}

impl<'a> Attempt<'a> {
    pub fn new(vault: &'a mut Vault, here: &'a Here, run: Run, limits: Limits) -> Self {
        Self { vault: RefCell::new(vault), here, run, limits }
    }

    /// Ends in a named state, whatever the server does. Only the vault's own failure is an error.
    pub async fn make(self) -> Result<()> {
        let outcome = tokio::select! {
            outcome = self.converse() => outcome,
            unwanted = self.until_unwanted() => unwanted.map(|()| None),
        };
        let event = match outcome {
            Ok(Some(output)) => RunEvent::Finish(output),
            Ok(None) => RunEvent::Drop,
            // What it was about is no longer in the vault.
            Err(error) if error.code() == ErrorCode::NotFound => RunEvent::Drop,
            Err(ModelError::Provider(fault)) => RunEvent::Fail(fault, fastrand::f32()),
            Err(other) => return Err(other),
        };
        self.vault.borrow_mut().advance(self.run.id, Some(self.run.ticket), event)?;
        Ok(())
    }

    /// Ends once the run is cancelled or has nothing left to do, so that a request that hangs holds up no other.
    async fn until_unwanted(&self) -> Result<()> {
        let mut looked_at = None;
        loop {
            tokio::time::sleep(LOOK_FOR_CANCEL).await;
            let vault = self.vault.borrow();
            let version = Some(vault.version()?.by_others);
            if std::mem::replace(&mut looked_at, version) == version {
                continue;
            }
            let now = vault.run(&self.run.id.0.to_string())?;
            if !now.state.is_active()
                || now.ticket != self.run.ticket
                || Work::for_run(&vault, &now)?.is_none()
            {
                return Ok(());
            }
        }
    }

    /// Fails once the run has been cancelled, so that nothing more is sent or done.
    fn tell(&self, event: RunEvent) -> Result<()> {
        let told = self.vault.borrow_mut().advance(self.run.id, Some(self.run.ticket), event)?;
        told.map(drop).ok_or(FaultCode::Interrupted.into())
    }

    /// The model looks things up first, with no schema. It is held to the schema last, and only if it has
    /// not kept to it unaided.
    async fn converse(&self) -> Result<Option<Output>> {
        let Some(job) = self.prepare()? else { return Ok(None) };
        self.tell(RunEvent::Generate(job.client.model.clone()))?;
        let (mut turns, mut seen) = (vec![Turn::User(job.prompt.input.clone())], Vec::new());
        let object = match self.look_up(&job, &mut turns, &mut seen).await? {
            Some(object) => object,
            None => {
                let reply = self.exchange(&job, &retold(turns), Mode::Schema(&job.prompt.schema)).await?;
                extract::whole(&reply, job.work.key())?
            }
        };
        self.reword(&object)?;
        job.work.output(&object, &seen).map(Some)
    }

    /// Answers the model's calls until it makes none. Returns its last reply, if that fits the schema.
    async fn look_up(
        &self,
        job: &Job,
        turns: &mut Vec<Turn>,
        seen: &mut Vec<RecordId>,
    ) -> Result<Option<Value>> {
        // An answer to a question rests on lookups alone, and the other tasks can do without.
        let needs_tools = matches!(job.work, Work::Answer { .. });
        for _ in 0..MOST_ROUNDS {
            let reply = match self.exchange(job, turns, Mode::Tools(&job.tools)).await {
                // Many small models have no tools, and not every server says that this is why it refuses.
                Err(ModelError::Provider(Fault {
                    code: FaultCode::ToolsRefused | FaultCode::RequestRefused,
                    ..
                })) if turns.len() == 1 && !needs_tools => {
                    return self.tell(RunEvent::GoOnWithoutTools).map(|()| None);
                }
                reply => reply?,
            };
            if reply.calls.is_empty() || reply.end != Some(End::Finished) {
                return match (extract::whole(&reply, job.work.key()), reply.end) {
                    (Ok(object), _) => {
                        Ok(Some(object).filter(|object| schema::fits(object, &job.prompt.schema)))
                    }
                    (Err(_), Some(End::Finished)) => Ok(None),
                    (Err(_), Some(End::OutOfTokens)) if extract::is_prose(&reply) => Ok(None),
                    (Err(error), _) => Err(error),
                };
            }
            let results = reply.calls.iter().map(|(_, call)| self.use_tool(call, &job.client.model, seen));
            let results = results.collect::<Result<_>>()?;
            turns.push(Turn::Tools(reply, results));
        }
        Err(FaultCode::TooManyTools.into())
    }

    fn prepare(&self) -> Result<Option<Job>> {
        let vault = self.vault.borrow();
        let Some(work) = Work::for_run(&vault, &self.run)? else { return Ok(None) };
        let profile: Profile = vault.profile(&self.run.profile).map_err(|_| FaultCode::NoModel)?;
        let parents = self.run.parent.map(|parent| vault.run(&parent.0.to_string())).transpose()?;
        let model = match parents {
            Some(parent) => vault.own_model(&profile.name)?.or(vault.model_for(&parent.profile)?),
            None => vault.model_for(&profile.name)?,
        };
        let model = model.ok_or(FaultCode::NoModel)?;
        let tools = Tool::specs(&vault, &self.caller(&model))?;
        let prompt = work.prompt(&vault, &profile, self.here)?;
        let client = Client::new(&model, keys::find(&vault, &model)?, self.limits)?;
        Ok(Some(Job { work, prompt, tools, client }))
    }

    fn caller(&self, model: &Model) -> Caller {
        Caller::Model { name: model.model.clone(), run: self.run.clone().into() }
    }

    async fn exchange(&self, job: &Job, turns: &[Turn], mode: Mode<'_>) -> Result<Reply> {
        let Job { work, prompt, client, .. } = job;
        let (path, body) = Request { system: &prompt.system, turns, mode }.encode(&client.model);
        let body = body.to_string();
        self.vault.borrow_mut().note_request(self.run.id, client.model.endpoint(path).as_str(), &body)?;
        let (mut looked_at, mut shown) = (0, None);
        let show = |reply: &Reply| {
            let may_have_more =
                reply.text[looked_at..].contains('}') || (shown.is_none() && !reply.text.trim().is_empty());
            looked_at = reply.text.len();
            if !may_have_more {
                return Ok(());
            }
            let claims = extract::items_so_far(&reply.text);
            if shown.replace(claims.len()) == Some(claims.len()) {
                return Ok(());
            }
            self.tell(RunEvent::Stream(if let Work::Read { source, .. } = work {
                source.items(&claims)
            } else {
                Vec::new()
            }))
        };
        client.complete(path, body, show).await
    }

    /// What to tell the model. A bad call is answered with what would have been right.
    fn use_tool(&self, call: &Call, model: &Model, seen: &mut Vec<RecordId>) -> Result<String> {
        let caller = self.caller(model);
        let tool = Tool::named(&self.vault.borrow(), &caller, &call.name);
        // A name that the model made up is its own text, and goes in no event.
        let name = tool.as_ref().map_or("unknown", |&tool| tool.into());
        let say = |status| self.tell(RunEvent::Tool(ToolUse { name: name.into(), status }));
        say(ToolStatus::Running)?;
        self.vault.borrow_mut().note(Event::ToolCalled, self.run.id, name)?;
        let arguments = serde_json::from_str(&call.arguments).unwrap_or(json!({}));
        let gave =
            tool.and_then(|tool| tool.call(&mut self.vault.borrow_mut(), self.here, &caller, &arguments));
        say(if gave.is_ok() { ToolStatus::Done } else { ToolStatus::Failed })?;

        let gave = gave.unwrap_or_else(|error| json!({ "error": error.to_string() }));
        for record in gave["records"].as_array().into_iter().flatten() {
            let id = serde_json::from_value(record["id"].clone()).ok().filter(|id| !seen.contains(id));
            seen.extend(id);
        }
        Ok(gave.to_string())
    }

    /// A model can word the questions that the capture is asked anyway. It cannot add one.
    fn reword(&self, reply: &Value) -> Result<()> {
        let Some(capture) = self.run.task.capture() else { return Ok(()) };
        let mut vault = self.vault.borrow_mut();
        let Some(draft) = vault.filed(capture)?.draft.filter(|draft| draft.folds_at().is_none()) else {
            return Ok(());
        };
        for (kind, wording) in reading::questions(reply).filter(|(_, wording)| wording.ends_with('?')) {
            // With two of one type, there is no telling which was meant.
            let open = draft.questions().into_iter().filter(|question| question.kind == kind);
            if let [Some(item)] = open.map(|question| question.item).collect::<Vec<_>>()[..] {
                vault.reword(draft.id, item, kind, wording)?;
            }
        }
        Ok(())
    }
}

/// The conversation with its lookups as plain text, since some servers refuse calls in a request with no tools.
fn retold(mut turns: Vec<Turn>) -> Vec<Turn> {
    let mut lookups = String::new();
    for turn in turns.drain(1..) {
        let Turn::Tools(reply, results) = turn else { continue };
        for ((_, call), gave) in reply.calls.iter().zip(results) {
            lookups += &format!("{} {}: {gave}\n", call.name, call.arguments);
        }
    }
    if !lookups.is_empty() {
        turns.push(Turn::Assistant("I will look some things up first.".into()));
        turns.push(Turn::User(format!(
            "The tools gave:\n{lookups}Now reply to my first message, with the JSON object."
        )));
    }
    turns
}
