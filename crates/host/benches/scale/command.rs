//! The whole process, from start to exit.

use std::process::Command;

use serde_json::json;

use crate::report::{Report, medians, timed};
use crate::{Bench, host, run};

const SIZE: usize = 10_000;
/// The least that any process can do to capture durably.
const ONE_ROW: &str = "PRAGMA synchronous = FULL; INSERT INTO events (at, name) VALUES ('', '')";

/// Taskwarrior gets the same captures as tasks, of which a tenth are pending.
pub fn against_taskwarrior(bench: &Bench, report: &mut Report) {
    let (vault, tasks) = (bench.life(SIZE), bench.scratch());
    let task = |args: &[&str]| {
        let mut task = Command::new("task");
        task.env("TASKDATA", tasks.path()).env("TASKRC", tasks.path().join("rc")).args(args);
        task
    };
    let captures = host(vault.path()).call("captures", json!({})).expect("the captures");
    let as_task = |(number, capture): (usize, &serde_json::Value)| {
        let status = if number < SIZE / 10 { "pending" } else { "completed" };
        json!({ "description": capture["text"], "status": status }).to_string() + "\n"
    };
    let lines: String = captures.as_array().into_iter().flatten().enumerate().map(as_task).collect();
    for (name, text) in [("rc", ""), ("tasks.json", &lines)] {
        std::fs::write(tasks.path().join(name), text).expect(name);
    }
    run(task(&["import"]).arg(tasks.path().join("tasks.json")));

    for (most, ours, theirs) in [
        (0.125, &["search", "dentist"][..], &["/dentist/", "all"][..]),
        (0.125, &["today"], &["next"]),
        (0.5, &["capture", "paid Sam back 20, dentist fri 3pm"], &["add", "dentist", "due:fri"]),
    ] {
        let mut commands = [bench.qilife(vault.path(), ours), task(theirs)];
        let [us, them] = medians(41, |which, _| timed(|| run(&mut commands[which])).1);
        report.at_most(most, &format!("qilife {} to task {}", ours[0], theirs.join(" ")), us, them, "ms");
    }

    let mut floor = Command::new("sqlite3");
    floor.arg(vault.path().join("qilife.db")).arg(ONE_ROW);
    let mut commands = [floor, task(&["add", "dentist", "due:fri"])];
    let [floor, them] = medians(41, |which, _| timed(|| run(&mut commands[which])).1);
    println!(
        "{:7.3} sqlite3 writing one row in that vault, to task add: {floor:.2} to {them:.2} ms",
        floor / them
    );
}
