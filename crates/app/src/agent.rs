//! What an MCP client is given: the tools, on the handle that cannot commit.

use qilife_models::{Caller, Tool, ToolSpec};
use qilife_vault::Vault;
use serde_json::Value;

use crate::preferences::Home;
use crate::{Options, Result};

/// It opens the vault for each call, since it outlasts a restore or a move to another folder.
pub struct Agent(Options);

impl Agent {
    pub fn open(options: &Options) -> Result<Self> {
        let agent = Self(options.clone());
        agent.vault().map(|_| agent)
    }

    pub fn tools(&self, client: &str) -> Result<Vec<ToolSpec>> {
        Ok(Tool::specs(&self.vault()?, &Caller::Client(client.into()))?)
    }

    pub fn call(&self, client: &str, tool: &str, arguments: &Value) -> Result<Value> {
        let (mut vault, caller) = (self.vault()?, Caller::Client(client.into()));
        let here = Home::of(&vault, &self.0)?.at(self.0.now()?);
        Ok(Tool::named(&vault, &caller, tool)?.call(&mut vault, &here, &caller, arguments)?)
    }

    fn vault(&self) -> Result<Vault> {
        Ok(Vault::open(&self.0.folder()?)?)
    }
}
