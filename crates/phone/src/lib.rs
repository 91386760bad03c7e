//! The engine as a browser's worker runs it. `ui/src/phone/engine/worker.ts` is the other side.
//!
//! Requests, replies and failures cross as JSON text.

mod browser;
mod device;
mod secrets;
mod transport;

use qilife_app::commands::{self, Handler};
use qilife_app::{Engine, Failure, Options, SyncSteps};
use qilife_domain::{ErrorCode, Reading, Source};
use qilife_interpret::Context;
use wasm_bindgen::prelude::*;

use crate::browser::{Browser, only_on_a_computer};

#[wasm_bindgen]
pub struct Phone {
    engine: Engine,
    sync: Option<SyncSteps>,
}

fn told(failure: impl Into<Failure>) -> String {
    serde_json::json!(failure.into()).to_string()
}

fn unreadable(error: impl ToString) -> String {
    told(Failure::new(ErrorCode::InvalidInput, error))
}

/// A panic ends the whole worker here, and the next worker must not meet the same words again.
fn interpret(text: &str, context: &Context) -> Reading {
    let reading = if device::begin_reading(text) {
        qilife_interpret::interpret(text, context)
    } else {
        Reading::default()
    };
    device::end_reading();
    reading
}

#[wasm_bindgen]
impl Phone {
    pub async fn open() -> Result<Self, String> {
        #[cfg(target_arch = "wasm32")]
        sqlite_wasm_vfs::sahpool::install::<sqlite_wasm_rs::WasmOsCallback>(&Default::default(), true)
            .await
            .map_err(|error| {
                told(Failure::new(
                    ErrorCode::Busy,
                    format!("The browser’s storage cannot be opened: {error}."),
                ))
            })?;
        let options =
            Options { vault: None, locale: None, source: Source::Window, clock: None, platform: &Browser };
        Ok(Self { engine: Engine::with_interpreter(&options, interpret).map_err(told)?, sync: None })
    }

    pub fn give_weights(bytes: Vec<u8>) {
        qilife_interpret::give_weights(bytes);
    }

    pub fn call(&mut self, name: &str, request: &str) -> Result<String, String> {
        let (Handler::Quick(run) | Handler::Waits(run)) = commands::find(name).map_err(told)? else {
            return Err(told(only_on_a_computer()));
        };
        let request = serde_json::from_str(request).map_err(unreadable)?;
        run(&mut self.engine, request).map(|reply| reply.to_string()).map_err(told)
    }

    /// In milliseconds since 1970. Nothing while this phone is not paired.
    pub fn next_sync_at(&self) -> Result<Option<f64>, String> {
        Ok(self.engine.next_sync_at().map_err(told)?.map(|at| at.timestamp_millis() as f64))
    }

    /// Returns whether there are more steps. After the last, the command `sync` ends it.
    pub fn step_sync(&mut self) -> Result<bool, String> {
        let steps = match &mut self.sync {
            Some(steps) => steps,
            unbegun => unbegun.insert(self.engine.begin_sync().map_err(told)?),
        };
        let has_more = self.engine.step_sync(steps).map_err(told)?;
        self.sync.take_if(|_| !has_more);
        Ok(has_more)
    }

    pub fn give_up_sync(&mut self, code: &str, message: String) -> Result<(), String> {
        self.sync = None;
        let code = serde_json::from_value(code.into()).map_err(unreadable)?;
        self.engine.give_up_sync(code, message).map_err(told)
    }

    pub fn fetch_file(&mut self, sha256: &str) -> Result<(), String> {
        self.engine.fetch_file(sha256).map_err(told)
    }
}
