//! The two protocols, as one request and one reply.

mod anthropic;
mod errors;
mod openai;

use qilife_domain::{Fault, Model, Provider};
use serde_json::Value;

pub(crate) use errors::from_status;

use crate::ToolSpec;

/// Far above twenty items. For Anthropic it includes thinking.
const MOST_TOKENS: u32 = 4096;
/// In one reply.
const MOST_CALLS: usize = 16;
/// In one reply, of text, thinking and calls together.
const MOST_BLOCKS: usize = 256;

pub(crate) struct Request<'a> {
    pub system: &'a str,
    pub turns: &'a [Turn],
    pub mode: Mode<'a>,
}

/// Never both: llama.cpp, LM Studio and Ollama turn the tools off when a request also has a schema.
#[derive(Clone, Copy)]
pub(crate) enum Mode<'a> {
    Tools(&'a [ToolSpec]),
    Schema(&'a Value),
}

pub(crate) enum Turn {
    User(String),
    Assistant(String),
    /// A reply that called tools, and what each of its calls gave.
    Tools(Reply, Vec<String>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Call {
    pub id: String,
    pub name: String,
    /// JSON, which arrives in pieces.
    pub arguments: String,
    /// Gemini signs its thinking here, and wants it back.
    extra_content: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Finished,
    OutOfTokens,
    Declined,
}

/// A reply as far as it has come.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    pub text: String,
    /// Some servers put the answer here.
    pub reasoning: String,
    /// Each under the index that the server gave it.
    pub calls: Vec<(u64, Call)>,
    pub end: Option<End>,
    /// The field that `reasoning` came in, which is the one that it goes back in.
    reasoning_field: Option<&'static str>,
    /// What must go back unchanged in a tool loop, under the server's indexes: Anthropic's blocks, or
    /// OpenRouter's `reasoning_details`.
    blocks: Vec<(u64, Value)>,
}

impl Request<'_> {
    /// The path to post it to, and its body.
    pub fn encode(&self, model: &Model) -> (&'static str, Value) {
        match model.provider {
            Provider::OpenAi => ("chat/completions", openai::body(self, model)),
            Provider::Anthropic => ("messages", anthropic::body(self, model)),
        }
    }
}

impl Reply {
    /// Takes in one event of a stream, or the whole of a reply that was not streamed.
    pub fn absorb(&mut self, provider: Provider, event: &Value) -> Result<(), Fault> {
        if let Some(fault) = errors::in_event(event) {
            return Err(fault);
        }
        match provider {
            Provider::OpenAi => openai::absorb(self, event),
            Provider::Anthropic => anthropic::absorb(self, event),
        }
        Ok(())
    }

    fn call(&mut self, index: u64) -> Option<&mut Call> {
        if self.calls.len() < MOST_CALLS && self.calls.iter().all(|(own, _)| *own != index) {
            self.calls.push((index, Call { id: format!("call_{index}"), ..Call::default() }));
        }
        self.calls.iter_mut().find(|(own, _)| *own == index).map(|(_, call)| call)
    }

    fn add_block(&mut self, index: u64, block: Value) {
        if self.blocks.len() < MOST_BLOCKS && block.is_object() {
            self.blocks.push((index, block));
        }
    }

    fn finish(&mut self, end: End) {
        // A refusal is followed by an ordinary stop.
        self.end = self.end.filter(|&earlier| earlier == End::Declined).or(Some(end));
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Adds a streamed piece to a text field of an object.
fn append(block: &mut Value, field: &str, more: &str) {
    match &mut block[field] {
        Value::String(so_far) => so_far.push_str(more),
        unset => *unset = more.into(),
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
