//! What is wrong with a file is named, and no file causes a panic. `scripts/check-imports` has the good ones.

use chrono::TimeZone;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use qilife_domain::{CaptureId, ErrorCode, Item, Known, Locale};
use qilife_exchange::{Column, File, ImportOptions, Layout, Naming, Result, Skipped, read};

const SPLITWISE: &str =
    "Date,Description,Category,Cost,Currency,Ana Ruiz,Raj\n2026-02-06,Wood,General,10.00,USD,5.00,-5.00\n";

#[derive(Debug, Default)]
struct Found {
    rows: Vec<Row>,
    skipped: Vec<Skipped>,
    remarks: Vec<String>,
}

#[derive(Debug)]
struct Row {
    id: CaptureId,
    line: usize,
    text: String,
    items: Vec<Item>,
}

fn read_as(bytes: &[u8], locale: &str, encoding: Option<&str>, layout: &Layout) -> Result<Found> {
    let locale: Locale = locale.parse().expect("a locale");
    let now = chrono_tz::America::Chicago.with_ymd_and_hms(2026, 3, 10, 9, 0, 0).single().expect("a time");
    let (currency, ledger, layout) = (locale.currency(), &Default::default(), &|_: &[String]| layout.clone());
    let options = ImportOptions {
        name: "file",
        encoding,
        me: Some("ana"),
        layout,
        ..ImportOptions::new(now, &locale, currency, ledger)
    };
    Ok(match read(bytes.into(), &options)? {
        File::Rows(found) => Found {
            rows: found
                .rows
                .into_iter()
                .map(|row| Row { id: row.id, line: row.line, text: row.text, items: row.items })
                .collect(),
            skipped: found.skipped,
            remarks: found.remarks,
        },
        File::Bank(file) => {
            let (known, mut found) =
                (Known::default(), Found { remarks: file.summary.remarks.clone(), ..Found::default() });
            let mut naming = Naming::new(&options, &known, None, file.summary.accounts[0].account_type);
            for line in file.lines() {
                match line {
                    Ok(own) => found.rows.push(Row {
                        id: own.id(None),
                        line: own.line(),
                        text: own.text().into(),
                        items: naming.items(&own),
                    }),
                    Err(skipped) => found.skipped.push(skipped),
                }
            }
            found
        }
    })
}

fn plain(text: &str) -> Result<Found> {
    read_as(text.as_bytes(), "en-US", None, &Layout::default())
}

fn lines(found: &Found) -> Vec<String> {
    let line = |item: &qilife_domain::Item| {
        format!(
            "{} {:?} {} {}",
            item.date.unwrap_or_default(),
            item.direction.expect("a way"),
            item.money.expect("a sum"),
            item.title
        )
    };
    found.rows.iter().flat_map(|row| &row.items).map(line).collect()
}

#[test]
fn each_refusal_names_its_cause() {
    for (text, code, says) in [
        ("Dear diary, it rained.", ErrorCode::UnknownFormat, "Todoist or TickTick CSV, Taskwarrior"),
        ("name,colour\nfern,green\n", ErrorCode::UnknownFormat, "a table without a column of dates"),
        (" \n", ErrorCode::InvalidInput, "empty"),
        (
            "Date,Payee,Amount\n13/01/2026,a,-1\n01/13/2026,b,-1\n",
            ErrorCode::InvalidInput,
            "“13/01/2026” has its day first",
        ),
        ("[{\"description\":\"a\",\"status\":\"pending\"},\n{\"descr", ErrorCode::InvalidInput, "Line 2"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:a", ErrorCode::InvalidInput, "Line 2"),
        (
            "BEGIN:VCALENDAR\nBEGIN:VTODO\nBEGIN:VTODO\nEND:VTODO\nEND:VCALENDAR",
            ErrorCode::InvalidInput,
            "Line 2",
        ),
        ("BEGIN:VCALENDAR\nBEGIN;VTODO\nSUMMARY:a\nEND:VTODO", ErrorCode::InvalidInput, "Line 4"),
        (&SPLITWISE.replace("Ana", "Bo"), ErrorCode::MeNeeded, "Bo Ruiz, Raj"),
        (
            "Kun,Kenelle,Pois,Tulee\n2026-01-02,Kauppa,4.50,\n2026-01-03,Palkka,,9.00\n",
            ErrorCode::ColumnsNeeded,
            "Kun, Kenelle, Pois, Tulee",
        ),
    ] {
        let refusal = plain(text).expect_err(text);
        assert!(refusal.code() == code && refusal.to_string().contains(says), "{text}: {refusal}");
    }
}

#[test]
fn an_unknown_bank_is_read_as_the_owner_says() {
    let text = "Kun,Kenelle,Pois,Tulee\n2026-01-02,Kauppa,4.50,\n2026-01-03,Palkka,,9.00\n";
    let layout = Layout {
        columns: [(Column::Out, "pois".into()), (Column::In, "4".into())].into(),
        ..Layout::default()
    };
    let found = read_as(text.as_bytes(), "fi-FI", None, &layout).expect("its rows");
    assert_eq!(lines(&found), ["2026-01-02 Out 4.50 EUR Kauppa", "2026-01-03 In 9.00 EUR Palkka"]);
}

#[test]
fn dates_that_could_be_either_follow_the_locale_and_say_so() {
    for (locale, day) in [("en-US", "2026-03-04"), ("en-GB", "2026-04-03")] {
        let found = read_as(b"Date,Payee,Amount\n03/04/2026,Cafe,-4.50\n", locale, None, &Layout::default())
            .expect("its rows");
        assert!(lines(&found)[0].starts_with(day) && found.remarks[0].contains("By your locale"));
    }
    assert!(plain("Date,Payee,Amount\n03/14/2026,Cafe,-4.50\n").expect("its rows").remarks.is_empty());
}

#[test]
fn another_encoding_is_refused_until_it_is_named() {
    let bytes = b"Date;Payee;Amount\n2026-03-04;B\xe4cker;-4,50\n";
    let as_named = |encoding| read_as(bytes, "de-DE", encoding, &Layout::default());
    assert!(as_named(None).expect_err("a refusal").to_string().contains("--encoding"));
    assert_eq!(as_named(Some("klingon")).expect_err("a refusal").code(), ErrorCode::Encoding);
    assert_eq!(lines(&as_named(Some("Latin1")).expect("its rows")), ["2026-03-04 Out 4.50 EUR Bäcker"]);
}

#[test]
fn each_skipped_row_has_its_line_and_reason() {
    let text = "Date,Payee,Amount,Status\r\n\r\n2026-03-04,\"Two\r\nlines\",-1.00,\r\nsoon,b,-1.00,\r\n\r\n2026-03-04,c,lots,\r\n2026-03-04,d,-1.00,Pending\r\n";
    let skipped =
        plain(text).expect("its rows").skipped.into_iter().map(|row| format!("{} {}", row.line, row.reason));
    assert_eq!(
        skipped.collect::<Vec<_>>(),
        [
            "5 “soon” is not a date.",
            "7 “lots” is not an amount in USD.",
            "8 It is not booked: it is pending, or did not go through."
        ]
    );
}

#[test]
fn splitwise_totals_that_do_not_add_up_are_reported() {
    let remarks = |more: &str| plain(&format!("{SPLITWISE}{more}")).expect("its rows").remarks.join(" ");
    assert_eq!(
        remarks("2026-03-10,Total balance, , ,USD,5.00,-5.00"),
        "Each member’s net matches the file’s own total."
    );
    assert!(
        remarks("2026-03-10,Total balance, , ,USD,7.00,-7.00")
            .contains("7.00 USD where the rows come to 5.00 USD")
    );
    assert!(
        remarks("2026-02-07,Tea,General,4.00,USD,2.00,-3.00").contains("Line 3: its shares do not add up")
    );
}

fn samples() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../measure/imports"))
        .expect("the samples");
    let mut paths: Vec<_> = folder.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().flat_map(std::fs::read).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4 * ProptestConfig::default().cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_a_file_causes_a_panic(
        mut bytes in select(samples()),
        damage in prop::collection::vec((any::<Index>(), 0..12_usize, select(&["", "\"", "\n", ",", ";", "é", "📅", "::", "](", "[", "-", ".", "99999999999999999999", ":", "\\", "0", " "][..])), 1..12),
    ) {
        for (at, length, with) in damage {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), with.bytes());
        }
        let text = String::from_utf8_lossy(&bytes).replace("Dana", "Ana");
        for row in plain(&text).into_iter().flat_map(|found| found.rows) {
            prop_assert!(row.items.iter().all(|item| item.span.is_some_and(|span| row.text.get(span.start..span.end).is_some())));
        }
    }
}

#[test]
fn what_a_spreadsheet_does_to_a_file_changes_nothing() {
    let items = |text: &str| -> Vec<_> {
        let items = plain(text).expect(text).rows.into_iter().flat_map(|row| row.items);
        items.map(|item| (item.title, item.date, item.money, item.priority, item.steps.len())).collect()
    };
    let todoist = "TYPE,CONTENT,PRIORITY,INDENT,DATE\ntask,Crème,1,1,2026-02-06\ntask,Whisk it,4,2,\n";
    for (clean, saved) in [
        (SPLITWISE, SPLITWISE.replace("2026-02-06", "46059")),
        (SPLITWISE, SPLITWISE.replace("Raj", "Raj,Remarks").replace("-5.00", "-5.00,checked")),
        (SPLITWISE, SPLITWISE.replace(',', ";").replace("5.00", "5,00")),
        (todoist, todoist.replace(",1,1,", ",1.0,1.0,").replace(",2,", ",2.0,")),
        (todoist, todoist.replace('è', "e\u{300}").replace(' ', "\u{a0}")),
    ] {
        assert!(!items(clean).is_empty());
        assert_eq!(items(&saved), items(clean), "{saved}");
    }
    let spaced = plain("Date;Payee;Amount\n2026-02-06;Rent;-1 200,00\n2026-02-06;Fee;-1 49\n").unwrap();
    assert_eq!(
        (lines(&spaced), spaced.skipped[0].line),
        (vec!["2026-02-06 Out 1200.00 USD Rent".to_owned()], 3)
    );
}

#[test]
fn a_banks_signs_fees_and_currencies_are_not_guessed_at() {
    for (header, rows, expected) in [
        (
            "Debit,Credit",
            &["9.00,", "8.00,", "-10.00,", ",-50.00"][..],
            "Out 9.00 USD, Out 8.00 USD, In 10.00 USD, In 50.00 USD",
        ),
        ("Debit,Credit", &["-9.00,", ",5.00"], "Out 9.00 USD, In 5.00 USD"),
        ("Gross,Fee,Net", &["100.00,-3.00,97.00"], "In 100.00 USD, Out 3.00 USD"),
        ("Fee,Net", &["-3.00,97.00"], "In 97.00 USD"),
        ("Amount (all accounts)", &["-1.00"], "Out 1.00 USD"),
        ("Amount (eur)", &["-1.00"], "Out 1.00 EUR"),
        ("Amount", &["-936.1900000000001", "-0.2999999999999998"], "Out 936.19 USD, Out 0.30 USD"),
        ("Amount", &["-8950.000", "-612.450"], "Out 8950.00 USD, Out 612.45 USD"),
        (
            "Amount,Currency",
            &["-1.00,RMB", "-¥1000,", "-2.00,$", "S$12.00,SGD"],
            "Out 2.00 USD, In 12.00 SGD",
        ),
        ("Amount", &["-1.5k", "-1,234.50", "12.00 S"], "Out 12.00 USD"),
    ] {
        let text: String = rows.iter().map(|row| format!("2026-01-02,x,{row}\n")).collect();
        let found = plain(&format!("Date,Payee,{header}\n{text}")).expect(header);
        let sums =
            lines(&found).join(", ").replace("2026-01-02 ", "").replace(" Fee: x", "").replace(" x", "");
        assert_eq!(
            (sums.as_str(), found.rows.len() + found.skipped.len()),
            (expected, rows.len()),
            "{header}"
        );
    }
    let shops = plain("Date,Payee,Amount\n2026-01-02,Top Up Mobile,-15\n2026-01-02,Thank You Cards Ltd,20\n")
        .unwrap();
    assert!(shops.rows.iter().all(|row| row.items[0].nature.is_none()));
    let totals =
        plain("Date,Payee,Amount\n2026-01-02,TOTAL,-15\n2026-01-03,Bus,-2\n2026-01-31,Total,-17\n").unwrap();
    assert_eq!((totals.rows.len(), totals.skipped.len()), (2, 1));
    let unclosed = plain("Date,Payee,Amount\n2026-01-02,\"a,-1\n2026-01-03,b,-2\n").unwrap_err();
    assert!(unclosed.to_string().starts_with("Line 2 cannot be read"), "{unclosed}");
}

#[test]
fn a_wild_year_or_rule_is_not_taken_as_read() {
    let event = |lines: &str| {
        let found =
            plain(&format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:a\n{lines}\nEND:VEVENT\nEND:VCALENDAR"))
                .unwrap();
        (
            found.rows[0].items[0].date.map(|day| day.to_string()),
            found.rows[0].items[0].rrule.as_ref().map(ToString::to_string),
            found.remarks.len(),
        )
    };
    assert_eq!(event("DTSTART;TZID=America/Los_Angeles:+262142 1231T235959"), (None, None, 1));
    let in_tokyo = |time, rule| event(&format!("DTSTART;TZID=Asia/Tokyo:20260413T{time}\nRRULE:{rule}"));
    let (monthly, sunday) = ("FREQ=MONTHLY;BYDAY=2MO", Some("2026-04-12".to_owned()));
    // The rule stays in its own zone, where the day is a Monday.
    assert_eq!(in_tokyo("080000", monthly), (sunday.clone(), Some(monthly.into()), 0));
    assert_eq!(in_tokyo("080000", "FREQ=SECONDLY"), (sunday, None, 1));
    assert_eq!(in_tokyo("200000", monthly), (Some("2026-04-13".into()), Some(monthly.into()), 0));
    let task = plain(r#"[{"description":"a","status":"pending","due":"+262142 1231T235959Z"}]"#).unwrap();
    assert_eq!(task.rows[0].items[0].date, None);
}

#[test]
fn a_calendars_values_are_taken_as_written() {
    let text = "begin:vcalendar\n\nbegin: vevent\nsummary;encoding=q:C:\\Users\\, \\\n\n \\n=41\n\
                dtstart;value=date:20260316t103000\nrrule:FREQ=WEEKLY;BYDAY=MO;INTERVAL=2\nend:vevent\n\
                BEGIN:VTODO\nSUMMARY:b\nDUE:20260309T10:30:00\nEND:VTODO";
    let found = plain(text).unwrap();
    let (event, task) = (&found.rows[0], &found.rows[1]);
    assert_eq!((event.line, event.text.as_str(), task.line), (3, "C:\\Users, \\n=41", 10));
    // Another id would bring the row in a second time.
    assert_eq!(event.id, CaptureId::of_content("1 icalendar c:\\users, \\n=41 20260316t103000"));
    assert_eq!(event.items[0].rrule.as_ref().unwrap().to_string(), "FREQ=WEEKLY;BYDAY=MO;INTERVAL=2");
    assert_eq!((task.items[0].date, found.remarks.len()), (None, 1));
}

#[test]
fn a_calendar_may_nest_to_any_depth() {
    let nested = "BEGIN:VALARM\nSUMMARY:b\n".repeat(50_000) + &"END:VALARM\n".repeat(50_000);
    let found = plain(&format!("BEGIN:VCALENDAR\nBEGIN:VTODO\n{nested}SUMMARY:a\nEND:VTODO")).unwrap();
    assert_eq!(found.rows[0].text, "a");
}

#[test]
fn a_zone_is_known_by_its_windows_name() {
    for (name, zone) in [
        ("w. europe standard time", "Europe/Berlin"),
        ("India Standard Time", "Asia/Kolkata"),
        ("FLE Standard Time", "Europe/Kyiv"),
    ] {
        let text = format!(
            "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID={name}:20260309T100000\nSUMMARY:a\nEND:VEVENT"
        );
        let when = plain(&text).unwrap().rows[0].items[0].when(chrono_tz::UTC);
        assert_eq!(when.and_then(|when| when.pin).map(|pin| pin.zone.name()), Some(zone));
    }
}

#[test]
fn a_thank_you_in_mid_letter_does_not_end_an_email() {
    let mail = plain(
        "From: Ana <a@example.org>\nSubject: Two\n\nPlease book the hall.\nThank you.\nYou owe me $20 for lunch.\n\nThanks\nAna\n",
    );
    let row = &mail.unwrap().rows[0];
    assert_eq!((row.items.len(), row.text.ends_with("for lunch.")), (2, true));
}

fn zipped(name: &str, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).expect("a file");
    for part in parts {
        std::io::Write::write_all(&mut archive, part.as_ref()).expect("room");
    }
    archive.finish().expect("an archive").into_inner()
}

#[test]
fn a_refusal_says_what_the_file_seems_to_be() {
    let row = r#"<table:table-row table:number-rows-repeated="999999999"><table:table-cell table:number-columns-repeated="400" office:value-type="float" office:value="1"/></table:table-row>"#;
    let deep = format!("<OFX>{}</OFX>", "<A>".repeat(100_000));
    for (bytes, says) in [
        (b"<OFX><INVSTMTMSGSRSV1><INVSTMTTRNRS><INVSTMTRS></INVSTMTRS></INVSTMTTRNRS></INVSTMTMSGSRSV1></OFX>".to_vec(), "investment"),
        (b"!Type:Invst\nD3/2'26\nNBuy\nYAcme\nQ3\nT30\n^\n".to_vec(), "investment"),
        (b"Date,Action,Symbol,Quantity,Amount\n2026-03-02,Buy,ACME,3,-30\n".to_vec(), "investment"),
        (b"%PDF-1.7".to_vec(), "a PDF"),
(format!("Date,Amount{0}\n2026-03-02,-3{0}\n", ",x".repeat(499)).into_bytes(), "500 columns"),
        (b":20:1\n:25:2\n:60F:C260301EUR5,00\n".to_vec(), "MT940"),
        (b"<html><table></table></html>".to_vec(), "a web page"),
        (deep.into_bytes(), "OFX"),
        (zipped("a.csv", ["Date"]), "a zip archive"),
        (zipped("xl/workbook.xml", ["<workbook"]), "damaged"),
        (zipped("xl/workbook.xml", std::iter::repeat_n(vec![b' '; 1 << 20], 101)), "100 MB"),
        (zipped("content.xml", ["<office:spreadsheet><table:table>", row, "</table:table></office:spreadsheet>"]), "100 MB"),
    ] {
        let refusal = read_as(&bytes, "en-US", None, &Layout::default()).expect_err(says).to_string();
        assert!(refusal.contains(says), "{says}: {refusal}");
    }
}
