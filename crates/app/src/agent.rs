//! What an MCP client is given: the tools, on the handle that cannot commit.

use qilife_models::{Caller, Tool, ToolSpec};
use qilife_vault::Vault;
use serde_json::Value;

use crate::preferences::Home;
use crate::{Options, Result};

pub struct Agent {
    vault: Vault,
    options: Options,
}

impl Agent {
    pub fn open(options: &Options) -> Result<Self> {
        Ok(Self { vault: Vault::open(&options.folder()?)?, options: options.clone() })
    }

    pub fn tools(&self, client: &str) -> Result<Vec<ToolSpec>> {
        Ok(Tool::specs(&self.vault, &Caller::Client(client.into()))?)
    }

    pub fn call(&mut self, client: &str, tool: &str, arguments: &Value) -> Result<Value> {
        let caller = Caller::Client(client.into());
        let here = Home::of(&self.vault, &self.options)?.at(self.options.now()?);
        Ok(Tool::named(&self.vault, &caller, tool)?.call(&mut self.vault, &here, &caller, arguments)?)
    }
}
