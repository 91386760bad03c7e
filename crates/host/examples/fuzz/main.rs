//! No input may panic a parser. `measure/fuzz` runs this once for each, named by `PARSER`.

#![no_main]

mod capture;

use std::sync::LazyLock;

use chrono::{DateTime, TimeZone};
use chrono_tz::America::Chicago;
use chrono_tz::Tz;
use qilife_app::{Engine, Options};
use qilife_domain::{Item, Known, Locale, Source};
use qilife_exchange::{File, ImportOptions, Naming};
use qilife_host::Host;
use serde_json::json;

const A_TUESDAY: i64 = 1_773_151_200;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER is set"));

static HOST: LazyLock<Host> = LazyLock::new(|| {
    let vault = std::env::var_os("QILIFE_VAULT").map(Into::into);
    let options = Options {
        vault,
        locale: "en-US".parse().ok(),
        source: Source::Window,
        clock: Some(now()),
        platform: &qilife_host::Computer,
    };
    Engine::open(&options)
        .and_then(|mut engine| engine.demo(30, drop))
        .expect("QILIFE_VAULT is an empty folder");
    Host::new(options)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let locale: Locale = ["en-US", "en-GB", "de-DE"][bytes.len() % 3].parse().unwrap_or_default();
    let text = String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "capture" => capture::read(&text, &locale),
        "paper" => capture::read_paper(&text, &locale),
        "import" => import(bytes, &locale),
        "typed" => typed(&text),
        "filter" => filter(&text),
        "reply" => qilife_models::fuzz::reply(&text),
        "storage" => qilife_sync::fuzz::file(bytes),
        other => panic!("there is no parser “{other}”"),
    }
});

fn now() -> DateTime<Tz> {
    Chicago.timestamp_nanos(A_TUESDAY * 1_000_000_000)
}

fn import(bytes: &[u8], locale: &Locale) {
    let options = ImportOptions {
        name: "Garden.csv",
        me: Some("Robin"),
        ..ImportOptions::new(now(), locale, locale.currency(), &capture::LEDGER)
    };
    let check = |text: &str, items: &[Item]| {
        assert!(
            items.iter().filter_map(|item| item.span).all(|span| text.get(span.start..span.end).is_some()),
            "{text}"
        );
    };
    match qilife_exchange::read(bytes.into(), &options) {
        Ok(File::Rows(found)) => found.rows.iter().for_each(|row| check(&row.text, &row.items)),
        Ok(File::Bank(file)) => {
            let known = Known::default();
            let mut naming = Naming::new(&options, &known, None, None);
            file.lines().flatten().for_each(|line| check(line.text(), &naming.items(&line)));
        }
        Err(error) => drop(error.to_string()),
    }
}

/// What is typed into Ask, search and snooze or, as `field=value`, into a form.
fn typed(text: &str) {
    let requests = match text.split_once('=') {
        Some((field, value)) => ["action", "obligation"]
            .map(|kind| {
                ("try_fields", json!({ "kind": kind, "fields": [{ "field": field, "value": value }] }))
            })
            .to_vec(),
        None => vec![("ask", json!({ "question": text })), ("try_snooze", json!({ "until": text }))],
    };
    requests.into_iter().for_each(|(name, request)| drop(HOST.call(name, request)));
    HOST.call("search", json!({ "words": text, "limit": 3 })).expect("any words can be searched for");
}

/// A filter is either refused by its word, or finds what its chips find.
fn filter(text: &str) {
    let explained =
        HOST.call("explain_filter", json!({ "filter": text })).expect("any filter can be explained");
    let found = |filter: &str| {
        HOST.call("find_totals", json!({ "filter": filter })).map_err(|failure| failure.message)
    };
    match explained["chips"].as_array().filter(|_| explained["mistake"].is_null()) {
        Some(chips) => {
            let texts: Vec<_> = chips.iter().filter_map(|chip| chip["text"].as_str()).collect();
            assert!(found(text).is_ok() && texts.iter().all(|chip| found(chip).is_ok()), "{text}");
        }
        None => assert_eq!(found(text).err().as_deref(), explained["mistake"]["message"].as_str()),
    }
}
