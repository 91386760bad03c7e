//! One try at one run: the conversation with the model, from the first request to its end state.

use std::cell::RefCell;
use std::time::Duration;

use qilife_domain::{Fault, FaultCode, Model, Output, Profile, RecordId, Run, RunEvent, ToolStatus, ToolUse};
use qilife_vault::{Event, Vault};
use serde_json::{Value, json};

use crate::client::Client;
use crate::reading::{self, extract};
use crate::wire::{Call, End, Reply, Request, Turn};
use crate::work::Work;
use crate::{Caller, Here, Limits, ModelError, Result, Tool, keys};

const MOST_ROUNDS: usize = 6;
/// The owner may cancel from another process, so the vault is looked at this often while a run lasts.
const LOOK_FOR_CANCEL: Duration = Duration::from_millis(150);

pub(crate) struct Attempt<'a> {
    vault: RefCell<&'a mut Vault>,
    here: &'a Here,
    run: Run,
    limits: Limits,
}

impl<'a> Attempt<'a> {
    pub fn new(vault: &'a mut Vault, here: &'a Here, run: Run, limits: Limits) -> Self {
        Self { vault: RefCell::new(vault), here, run, limits }
    }

    /// Ends in a named state, whatever the server does. Only the vault's own failure is an error.
    pub async fn make(self) -> Result<()> {
        let outcome = tokio::select! {
            outcome = self.converse() => outcome,
            cancelled = self.cancellation() => return cancelled,
        };
        let event = match outcome {
            Ok(Some(output)) => RunEvent::Finish(output),
            Ok(None) => RunEvent::Drop,
            Err(ModelError::Provider(fault)) => RunEvent::Fail(fault, fastrand::f32()),
            Err(other) => return Err(other),
        };
        self.vault.borrow_mut().advance(self.run.id, Some(self.run.ticket), event)?;
        Ok(())
    }

    async fn cancellation(&self) -> Result<()> {
        loop {
            tokio::time::sleep(LOOK_FOR_CANCEL).await;
            let now = self.vault.borrow().run(&self.run.id.0.to_string())?;
            if !now.state.is_active() || now.ticket != self.run.ticket {
                return Ok(());
            }
        }
    }

    /// Fails once the run has been cancelled, so that nothing more is sent or done.
    fn tell(&self, event: RunEvent) -> Result<()> {
        let told = self.vault.borrow_mut().advance(self.run.id, Some(self.run.ticket), event)?;
        told.map(drop).ok_or(FaultCode::Interrupted.into())
    }

    async fn converse(&self) -> Result<Option<Output>> {
        let Some((work, mut request, client)) = self.prepare()? else { return Ok(None) };
        self.tell(RunEvent::Generate(client.model.clone()))?;
        let mut seen = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let reply = match self.exchange(&client, &request, &work).await {
                // Many small models have no tools, and some servers say so by refusing.
                Err(ModelError::Provider(Fault { code: FaultCode::RequestRefused, .. }))
                    if request.turns.len() == 1 && !request.tools.is_empty() =>
                {
                    request.tools.clear();
                    continue;
                }
                reply => reply?,
            };
            if reply.calls.is_empty() || reply.end != Some(End::Finished) {
                let object = extract::whole(&reply, work.key())?;
                self.reword(&object)?;
                return work.output(&object, &seen).map(Some);
            }
            let answered = reply
                .calls
                .into_iter()
                .map(|(_, call)| Ok((call.clone(), self.use_tool(&call, &client.model, &mut seen)?)));
            request.turns.push(Turn::Tools(reply.text, answered.collect::<Result<_>>()?));
        }
        Err(FaultCode::TooManyTools.into())
    }

    fn prepare(&self) -> Result<Option<(Work, Request, Client)>> {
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
        let request = work.request(&vault, &profile, self.here, tools)?;
        Ok(Some((work, request, Client::new(&model, keys::find(&vault, &model)?, self.limits)?)))
    }

    fn caller(&self, model: &Model) -> Caller {
        Caller::Model { name: model.model.clone(), run: self.run.clone().into() }
    }

    async fn exchange(&self, client: &Client, request: &Request, work: &Work) -> Result<Reply> {
        let (path, body) = request.encode(&client.model);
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
