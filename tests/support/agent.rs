//! The official SDK's client, talking to `qilife mcp`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Home, binary};

pub struct Client(Child, Lines<BufReader<ChildStdout>>);

impl Client {
    pub fn connect(home: &Home) -> Self {
        let mut node = home.program("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/tools/mcp-client.mjs"));
        node.arg(binary("qilife", env!("CARGO_BIN_EXE_qilife"))).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = node.spawn().expect("node starts");
        let replies = BufReader::new(child.stdout.take().expect("a pipe")).lines();
        Self(child, replies)
    }

    fn send(&mut self, line: Value) -> Value {
        writeln!(self.0.stdin.as_mut().expect("a pipe"), "{line}").expect("the client listens");
        serde_json::from_str(&self.1.next().and_then(Result::ok).expect("the client answers")).expect("JSON")
    }

    pub fn tools(&mut self, key: &str) -> Vec<String> {
        let listed = self.send(Value::Null);
        listed["tools"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|tool| tool[key].as_str().map(Into::into))
            .collect()
    }

    /// What the tool gave, or its error's text.
    pub fn call(&mut self, name: &str, arguments: Value) -> Result<Value, String> {
        let mut result = self.send(json!({ "name": name, "arguments": arguments }));
        if result["isError"] == true {
            Err(result["content"][0]["text"].to_string())
        } else {
            Ok(result["structuredContent"].take())
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}
