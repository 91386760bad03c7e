//! Whole lives on the move: sync and import.

use std::path::Path;
use std::process::Command;

use chrono::{Days, NaiveDate};
use serde_json::json;

use crate::report::{Report, medians, timed};
use crate::{Bench, PASSPHRASE, host, run};

const MOST_MIB: f64 = 300.0;

pub fn sync(bench: &Bench, report: &mut Report) {
    let devices = [1_000, 10_000, 100_000].map(|captures| {
        let (first, second, storage) = (bench.life(captures), bench.scratch(), bench.scratch());
        let (sender, address) = (host(first.path()), storage.path().display().to_string());
        let link = |how| json!({ "how": how, "address": address, "passphrase": PASSPHRASE });
        sender
            .call("link_sync", link("init"))
            .and_then(|_| sender.call("sync", json!({})))
            .expect("it is sent");
        let joining = cost(bench, bench.qilife(second.path(), &["sync", "join", &address]));
        ([sender, host(second.path())], joining, [first, second, storage])
    });
    let [(_, (small, _), _), (_, (large, memory), _)] = [&devices[1], &devices[2]];
    report.at_most(12.0, "a new device joins, 100,000 to 10,000", *large, *small, "s");
    report.at_most(1.0, "its memory to the limit", *memory, MOST_MIB, "MiB");

    let [small, large] = medians(21, |which, _| {
        let ([sender, receiver], ..) = &devices[2 * which];
        sender.call("capture", json!({ "text": "buy stamps" })).expect("a capture");
        let (replies, time) =
            timed(|| [sender, receiver].map(|end| end.call("sync", json!({})).expect("a sync")));
        assert_eq!(replies[1]["received"], 2, "the capture and its draft");
        time
    });
    report.at_most(2.0, "one change sent and received, 100,000 to 1,000", large, small, "ms");
}

pub fn import(bench: &Bench, report: &mut Report) {
    let [small, large] = [5_000, 50_000].map(|rows| {
        let (vault, files) = (bench.scratch(), bench.scratch());
        let file = files.path().join("statement.csv");
        write_statement(&file, rows);
        let importing = cost(bench, bench.qilife(vault.path(), &["import", &file.display().to_string()]));
        let batch = host(vault.path()).call("batches", json!({})).expect("the batch")[0].take();
        assert_eq!(batch["rows"], rows);
        let id = batch["id"].as_str().expect("an id");
        [importing, cost(bench, bench.qilife(vault.path(), &["accept", id]))]
    });
    for (at, verb) in ["import", "accept"].into_iter().enumerate() {
        report.at_most(12.0, &format!("{verb} 50,000 bank rows to 5,000"), large[at].0, small[at].0, "s");
        report.at_most(1.0, "its memory to the limit", large[at].1, MOST_MIB, "MiB");
    }
    let [tenth, whole] = [198_000, 1_980_000].map(|rows| {
        let (vault, files) = (bench.scratch(), bench.scratch());
        let file = files.path().join("statement.csv");
        write_statement(&file, rows);
        cost(
            bench,
            bench.qilife(vault.path(), &["--json", "import", "--dry-run", &file.display().to_string()]),
        )
    });
    report.at_most(12.0, "dry run of 100 MB to 10 MB", whole.0, tenth.0, "s");
    report.at_most(1.0, "its memory to 300 MiB", whole.1, 300.0, "MiB");
}

/// Fourteen payments a day for ten years, and round again, among 500 shops. A row has about 50 bytes.
fn write_statement(file: &Path, rows: u64) {
    let (first, mut random) =
        (NaiveDate::from_ymd_opt(2016, 1, 1).expect("a day"), fastrand::Rng::with_seed(1));
    let row = |number| {
        let (day, shop, cents) =
            (first + Days::new(number / 14 % 3_650), random.u32(..500), random.u32(100..20_000));
        format!("{day},CARD PAYMENT SHOP {shop} NEWTON MA,-{}.{:02}\n", cents / 100, cents % 100)
    };
    let rows: String = (0..rows).map(row).collect();
    std::fs::write(file, format!("Date,Description,Amount\n{rows}")).expect("it is written");
}

/// A process's seconds and its peak MiB, by GNU time.
fn cost(bench: &Bench, command: Command) -> (f64, f64) {
    let scratch = bench.scratch();
    let mut measured = Command::new("time");
    measured.args(["--format=%M", "--output"]).arg(scratch.path().join("peak"));
    measured.arg(command.get_program()).args(command.get_args()).env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE);
    let ((), time) = timed(|| run(&mut measured));
    let peak = std::fs::read_to_string(scratch.path().join("peak")).expect("its peak");
    (time / 1e3, peak.trim().parse::<f64>().expect("KiB") / 1024.0)
}
