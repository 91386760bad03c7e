use super::*;
use crate::{ItemKind, Provider};

const NOW: DateTime<Utc> = DateTime::UNIX_EPOCH;

fn started() -> Run {
    let queued = Run::new(RunId::random(), Task::Read { capture: CaptureId::random() }, "triage", None, NOW);
    queued.after(RunEvent::Start, NOW).unwrap()
}

/// How often it fails in this way before it stops trying, up to a hundred times.
fn tries(code: FaultCode) -> (usize, Run) {
    let mut run = started();
    for tried in 1..=100 {
        run = run.after(RunEvent::Fail(code.into(), 0.0), NOW).unwrap();
        match run.after(RunEvent::Start, NOW) {
            Some(again) if tried < 100 => run = again,
            _ => return (tried, run),
        }
    }
    unreachable!()
}

#[test]
fn every_retry_loop_has_a_limit_and_being_offline_uses_none_of_it() {
    for (code, times, state) in [
        (FaultCode::ServerFailed, 4, RunState::ProviderError),
        (FaultCode::RateLimited, 4, RunState::ProviderError),
        (FaultCode::Interrupted, 4, RunState::ProviderError),
        (FaultCode::ConnectionLost, 7, RunState::ProviderError),
        (FaultCode::QuotaSpent, 1, RunState::ProviderError),
        (FaultCode::KeyNeeded, 1, RunState::NeedsInput),
        (FaultCode::Declined, 1, RunState::SafetyBlocked),
        (FaultCode::Unreachable, 100, RunState::Offline),
    ] {
        let (tried, run) = tries(code);
        assert_eq!((tried, run.state), (times, state), "{code:?}");
    }
    assert_eq!(tries(FaultCode::Unreachable).1.failures, 0);
}

#[test]
fn the_servers_wait_is_the_least_and_jitter_only_adds_to_it() {
    let limited = Fault { retry_after: Some(40), ..FaultCode::RateLimited.into() };
    let waits = [0.0, 1.0].map(|jitter| {
        started().after(RunEvent::Fail(limited, jitter), NOW).unwrap().due_at.unwrap().timestamp()
    });
    assert_eq!(waits, [40, 50]);
}

#[test]
fn every_active_state_can_fail_or_be_cancelled_and_a_cancelled_run_takes_no_more_news() {
    let model = Model::new(Provider::OpenAi, "http://localhost/v1", "m", false).unwrap();
    let tool = ToolUse { name: "find_people".into(), status: ToolStatus::Running };
    let news = [
        RunEvent::Generate(model),
        RunEvent::Stream(vec![Item::new(ItemKind::Action, "a")]),
        RunEvent::Tool(tool),
    ];
    for run in news.iter().filter_map(|event| started().after(event.clone(), NOW)).chain([started()]) {
        assert!(
            run.after(RunEvent::Fail(FaultCode::Unreadable.into(), 0.0), NOW)
                .is_some_and(|run| !run.is_under_way())
        );
        let idle = run.after(RunEvent::Cancel, NOW).unwrap();
        assert_eq!((idle.state, &idle.task, idle.has_result()), (RunState::Idle, &run.task, false));
        assert!(news.iter().cloned().chain([RunEvent::Start]).all(|event| idle.after(event, NOW).is_none()));
    }
}
