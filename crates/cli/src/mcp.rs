//! `qilife mcp`: the tools, served on standard input and output.

use std::process::ExitCode;

use qilife_app::{Failure, Options};
use qilife_domain::ErrorCode;
use qilife_host::Agent;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

const INSTRUCTIONS: &str =
    "QiLife is one person's ledger. What you send waits in their inbox, and only they can accept it.";

struct Server(Agent);

pub(crate) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let failed = |error: &dyn std::fmt::Display| {
        Failure::new(ErrorCode::InvalidInput, format!("The MCP connection failed: {error}."))
    };
    let server = Server(Agent::open(options)?);
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| failed(&error))?;
    let outcome = runtime.block_on(async {
        let serving = server.serve(rmcp::transport::stdio()).await.map_err(|error| failed(&error))?;
        serving.waiting().await.map(|_| ExitCode::SUCCESS).map_err(|error| failed(&error))
    });
    // Or it would wait for a read of standard input that may never end.
    runtime.shutdown_background();
    outcome
}

/// The name that the client gives itself. Nothing proves it.
fn client(context: &RequestContext<RoleServer>) -> String {
    context
        .client_info()
        .map(|client| client.name)
        .filter(|name| !name.trim().is_empty())
        .unwrap_or("an MCP client".into())
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let about = Implementation::new("qilife", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(about)
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let specs = self
            .0
            .tools(&client(&context))
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        let tools = specs.into_iter().map(|spec| {
            let hints = ToolAnnotations::new().read_only(spec.only_reads).destructive(false);
            Tool::new(spec.name, spec.description, rmcp::model::object(spec.schema)).annotate(hints)
        });
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = request.arguments.unwrap_or_default().into();
        let result = match self.0.call(&client(&context), &request.name, &arguments) {
            Ok(reply) => CallToolResult::structured(reply),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
        };
        Ok(result.into())
    }
}
