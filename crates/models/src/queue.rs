//! Working through the queue. One process does so at a time, which is how each run is made once.

use qilife_domain::{FaultCode, Here, Run, RunEvent, RunId, RunState};
use qilife_vault::Vault;

use crate::attempt::Attempt;
use crate::{Limits, Result, client};

const LOCK: &str = "qilife.runs.lock";

/// Which runs are to have a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Due,
    /// And those that are offline, since someone thinks that the network may be back.
    DueOrOffline,
    Only(RunId),
}

/// Gives each one turn, oldest first, and returns them as they then stand. Sub-tasks made meanwhile have theirs too.
pub fn process(vault: &mut Vault, here: &Here, turn: Turn, limits: Limits) -> Result<Vec<Run>> {
    if vault.next_run_at()?.is_none() {
        return Ok(Vec::new());
    }
    let _lock = vault.take_turn(LOCK)?;
    // With the lock held, one that looks active was left so by a process that has ended.
    for run in vault.runs_under_way()?.into_iter().filter(|run| run.state.is_active()) {
        vault.advance(run.id, None, RunEvent::Fail(FaultCode::Interrupted.into(), 0.0))?;
    }

    let (runtime, mut done) = (client::runtime()?, Vec::<Run>::new());
    loop {
        let now = vault.now();
        let has_turn = |run: &Run| match turn {
            Turn::Only(id) => run.id == id,
            Turn::DueOrOffline if run.state == RunState::Offline => true,
            _ => run.due_at.is_some_and(|due| due <= now),
        };
        let mut next = vault.runs_under_way()?;
        next.retain(|run| has_turn(run) && done.iter().all(|tried| tried.id != run.id));
        if next.is_empty() {
            return Ok(done);
        }
        for waiting in next {
            if let Some(run) = vault.advance(waiting.id, Some(waiting.ticket), RunEvent::Start)? {
                let made = runtime.block_on(Attempt::new(vault, here, run, limits).make());
                // Erasing a capture takes its run too, wherever that had got to.
                made.or_else(|error| if vault.has_run(waiting.id)? { Err(error) } else { Ok(()) })?;
            }
            if vault.has_run(waiting.id)? {
                done.push(vault.run(&waiting.id.0.to_string())?);
            }
        }
    }
}
