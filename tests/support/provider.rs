//! A model's server on loopback, which speaks either protocol and replays what it is told to, faults included.
#![allow(dead_code, reason = "each suite uses a part of it")]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use serde_json::{Value, json};

pub const PROTOCOLS: [&str; 2] = ["openai", "anthropic"];

/// One thing that the server does in answer to a request.
#[derive(Clone)]
pub enum Beat {
    /// A whole reply that is no stream: its status, further headers and body.
    Whole(u16, &'static str, String),
    Say(String),
    Call(&'static str, Value),
    /// Each protocol's word for why it ended.
    End(&'static str, &'static str),
    /// Put in the stream as it is.
    Raw(String),
    /// Waits for [`Provider::on_progress`].
    Hold,
    /// Drops the connection in mid-reply.
    HangUp,
    SayForEver(&'static str),
}

pub const DONE: Beat = Beat::End("stop", "end_turn");

pub fn says(reply: impl ToString) -> Vec<Beat> {
    vec![Beat::Say(reply.to_string()), DONE]
}

pub fn reads(items: &[Value]) -> Vec<Beat> {
    says(json!({ "items": items, "questions": [], "remark": "" }))
}

pub fn calls(tool: &'static str, arguments: Value) -> Vec<Beat> {
    vec![Beat::Call(tool, arguments), Beat::End("tool_calls", "tool_use")]
}

pub fn fails(status: u16, headers: &'static str, body: Value) -> Vec<Beat> {
    vec![Beat::Whole(status, headers, body.to_string())]
}

/// The start of a reading, as far as the end of its first item.
pub fn begins(item: &Value) -> Beat {
    Beat::Say(format!(r#"{{"items": [{item}"#))
}

#[derive(Clone)]
pub struct Request {
    /// The request line and the headers.
    pub head: String,
    pub body: Value,
}

#[derive(Default)]
struct Script {
    replies: VecDeque<Vec<Beat>>,
    requests: Vec<Request>,
    releases: u32,
}

#[derive(Default)]
struct Shared(Mutex<Script>, Condvar);

impl Shared {
    fn script(&self) -> MutexGuard<'_, Script> {
        self.0.lock().expect("no thread of the server panics")
    }
}

pub struct Provider {
    pub url: String,
    port: u16,
    shared: Arc<Shared>,
}

impl Provider {
    pub fn start() -> Self {
        let (provider, listener) = Self::bound();
        provider.serve(listener);
        provider
    }

    /// One whose port refuses connections until [`Provider::come_up`].
    pub fn down() -> Self {
        Self::bound().0
    }

    pub fn come_up(&self) {
        self.serve(TcpListener::bind(("127.0.0.1", self.port)).expect("the port is still free"));
    }

    /// Adds the answer to one more request.
    pub fn will(&self, reply: Vec<Beat>) -> &Self {
        self.shared.script().replies.push_back(reply);
        self
    }

    pub fn on_progress(&self) {
        self.shared.script().releases += 1;
        self.shared.1.notify_all();
    }

    pub fn requests(&self) -> Vec<Request> {
        self.shared.script().requests.clone()
    }

    fn bound() -> (Self, TcpListener) {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let port = listener.local_addr().expect("an address").port();
        (Self { url: format!("http://127.0.0.1:{port}/v1"), port, shared: Arc::default() }, listener)
    }

    fn serve(&self, listener: TcpListener) {
        let shared = self.shared.clone();
        std::thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let shared = shared.clone();
                // A client that has had enough hangs up, which is no failure of the server's.
                std::thread::spawn(move || answer(connection, &shared).is_ok());
            }
        });
    }
}

fn answer(mut connection: TcpStream, shared: &Shared) -> std::io::Result<()> {
    let request = receive(&connection)?;
    let is_anthropic = request.head.contains("/messages ");
    let beats = {
        let mut script = shared.script();
        script.requests.push(request);
        script.replies.pop_front().unwrap_or_else(|| fails(418, "", json!("a request too many")))
    };
    if let [Beat::Whole(status, headers, body)] = &beats[..] {
        let length = body.len();
        return write!(
            connection,
            "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n{body}"
        );
    }
    write!(
        connection,
        "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
    )?;
    let mut send = |text: &str| connection.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes());
    for beat in beats {
        match &beat {
            Beat::Hold => {
                shared
                    .1
                    .wait_while(shared.script(), |script| script.releases == 0)
                    .expect("a release")
                    .releases -= 1;
            }
            Beat::HangUp => return Ok(()),
            Beat::Raw(text) => send(text)?,
            Beat::SayForEver(text) => loop {
                send(&events(&Beat::Say(text.repeat(200)), is_anthropic))?;
            },
            _ => send(&events(&beat, is_anthropic))?,
        }
    }
    send("")
}

fn receive(connection: &TcpStream) -> std::io::Result<Request> {
    let (mut reader, mut head) = (BufReader::new(connection), String::new());
    while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head)? > 0 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(Request { head, body: serde_json::from_slice(&body).unwrap_or_default() })
}

fn events(beat: &Beat, is_anthropic: bool) -> String {
    let chunk =
        |delta: Value, end: Option<&str>| json!({ "choices": [{ "delta": delta, "finish_reason": end }] });
    let more =
        |index: u8, delta: Value| json!({ "type": "content_block_delta", "index": index, "delta": delta });
    let all = match (beat, is_anthropic) {
        (Beat::Say(text), false) => vec![chunk(json!({ "content": text }), None)],
        (Beat::Say(text), true) => vec![more(0, json!({ "type": "text_delta", "text": text }))],
        (Beat::Call(name, arguments), false) => vec![
            chunk(
                json!({ "tool_calls": [{ "index": 0, "id": "c1", "function": { "name": name, "arguments": "" } }] }),
                None,
            ),
            chunk(
                json!({ "tool_calls": [{ "index": 0, "function": { "arguments": arguments.to_string() } }] }),
                None,
            ),
        ],
        (Beat::Call(name, arguments), true) => vec![
            json!({ "type": "content_block_start", "index": 1, "content_block": { "type": "tool_use", "id": "c1", "name": name, "input": {} } }),
            more(1, json!({ "type": "input_json_delta", "partial_json": arguments.to_string() })),
        ],
        (Beat::End(why, _), false) => vec![chunk(json!({}), Some(why))],
        (Beat::End(_, why), true) => {
            vec![json!({ "type": "message_delta", "delta": { "stop_reason": why } })]
        }
        _ => Vec::new(),
    };
    let name =
        |event: &Value| event["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
    all.iter().map(|event| format!("{}data: {event}\n\n", name(event))).collect()
}
