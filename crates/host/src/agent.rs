//! What an MCP client is given: the tools, on the handle that cannot commit.

use qilife_app::{Options, Result};
use qilife_models::{Caller, Tool, ToolSpec};
use qilife_vault::Vault;
use serde_json::Value;

use crate::computer::from_model;

/// It opens the vault for each call, since it outlasts a restore or a move to another folder.
pub struct Agent(Options);

impl Agent {
    pub fn open(options: &Options) -> Result<Self> {
        let agent = Self(options.clone());
        agent.vault().map(|_| agent)
    }

    pub fn tools(&self, client: &str) -> Result<Vec<ToolSpec>> {
        Tool::specs(&self.vault()?, &Caller::Client(client.into())).map_err(from_model)
    }

    pub fn call(&self, client: &str, tool: &str, arguments: &Value) -> Result<Value> {
        let (mut vault, caller) = (self.vault()?, Caller::Client(client.into()));
        let here = self.0.here(&vault)?;
        let tool = Tool::named(&vault, &caller, tool).map_err(from_model)?;
        tool.call(&mut vault, &here, &caller, arguments).map_err(from_model)
    }

    fn vault(&self) -> Result<Vault> {
        Ok(Vault::open(&self.0.folder()?)?)
    }
}
