//! Running one of the engine's commands, and printing its reply.

use std::process::ExitCode;

use qilife_app::commands::Done;
use qilife_app::{Command, Engine, Failure, Options};
use serde::Serialize;

use crate::output::Output;

pub(crate) struct Shell {
    pub options: Options,
    pub output: Output,
}

impl Shell {
    pub fn engine(&self) -> Result<Engine, Failure> {
        Ok(Engine::open(&self.options)?)
    }

    pub fn reply<C: Command>(&self, command: C) -> Result<C::Reply, Failure> {
        Ok(match C::ON_FOLDER {
            Some(run) => run(command, &self.options, &self.options.folder()?)?,
            None => self.engine()?.run(command)?,
        })
    }

    pub fn run<C: Command>(
        &self,
        command: C,
        text: impl FnOnce(&C::Reply) -> String,
    ) -> Result<ExitCode, Failure> {
        self.output.reply(&self.reply(command)?, text)
    }

    pub fn show<T: Serialize>(
        &self,
        value: &T,
        text: impl FnOnce(&T) -> String,
    ) -> Result<ExitCode, Failure> {
        self.output.reply(value, text)
    }

    pub fn step(&self, command: impl Command<Reply = Done>) -> Result<ExitCode, Failure> {
        self.run(command, |done| done.step.clone())
    }
}
