//! Receipts, invoices and email, from the file to the draft.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::support::{Home, parsed};

const RECEIPT: [&str; 7] = [
    "OAK STREET DELI",
    "March 8, 2026",
    "Tomato soup 6.50",
    "Rye bread 3.50",
    "TOTAL $10.00",
    "CASH 20.00",
    "CHANGE 10.00",
];

fn pdf(lines: &[&str]) -> Vec<u8> {
    let text: String = lines.iter().map(|line| format!("({line}) Tj 0 -20 Td ")).collect();
    page_of(&format!("BT /F 12 Tf 50 700 Td {text}ET"))
}

fn page_of(content: &str) -> Vec<u8> {
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
        &format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ];
    let (mut file, mut places) = ("%PDF-1.4\n".to_owned(), String::new());
    for (number, object) in (1..).zip(objects) {
        places += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}xref\n0 6\n0000000000 65535 f \n{places}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).into()
}

/// Draws the receipt with ImageMagick, and then applies `changes`.
fn photograph(home: &Home, name: &str, changes: &[&str]) {
    let label = format!("label:{}", RECEIPT.join("\n"));
    let drawing = [
        "-font",
        "DejaVu-Sans-Mono",
        "-pointsize",
        "26",
        "-interline-spacing",
        "10",
        &label,
        "-bordercolor",
        "white",
        "-border",
        "30",
    ];
    assert!(
        home.program("convert").args(drawing).args(changes).arg(name).status().expect("it runs").success()
    );
}

/// `scripts/test` fills that folder.
fn with_models(home: &Home, args: &[&str]) -> Value {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/picture-models");
    assert!(models.is_dir(), "run scripts/picture-models target/picture-models");
    parsed(
        &home
            .command(&[&["--json"], args].concat())
            .env("QILIFE_MODELS", models)
            .output()
            .expect("qilife runs"),
    )
}

fn gist(capture: &Value) -> String {
    let item = &capture["draft"]["items"][0];
    let values = [&capture["draft"]["state"], &item["kind"], &item["title"], &item["amount"], &item["date"]];
    values.iter().filter_map(|own| own.as_str()).collect::<Vec<_>>().join(" ")
}

fn write(home: &Home, name: &str, bytes: impl AsRef<[u8]>) {
    fs::write(home.dir.path().join(name), bytes).expect("a file");
}

const READ: &str = "COMPLETE transaction OAK STREET DELI 10.00 2026-03-08";

#[test]
fn a_photo_is_read_whichever_way_up_it_is() {
    let home = Home::new();
    for turn in ["0", "7", "90", "175", "270"] {
        photograph(&home, "photo.jpg", &["-background", "gray", "-rotate", turn]);
        assert_eq!(gist(&with_models(&home, &["capture", "--attach", "photo.jpg"])), READ, "{turn}");
    }
}

#[test]
fn without_the_models_a_photo_is_no_sure_note_and_is_read_later() {
    let home = Home::new();
    photograph(&home, "photo.png", &[]);
    let capture = home.json(&["capture", "--attach", "photo.png"]);
    assert_eq!(gist(&capture), "INCOMPLETE note photo.png");
    assert_eq!(gist(&with_models(&home, &["reread", capture["id"].as_str().expect("an id")])), READ);
}

#[test]
fn a_pdfs_words_are_searched_synced_and_erased_with_their_capture() {
    let (home, other) = (Home::new(), Home::new());
    write(&home, "deli.pdf", pdf(&RECEIPT));
    let capture = home.json(&["capture", "--attach", "deli.pdf"]);
    assert_eq!((gist(&capture), home.listed("transactions", "id")), (READ.into(), json!([])));
    let store = other.dir.path().join("store").display().to_string();
    home.synced(&["init", &store]);
    other.synced(&["join", &store]);
    assert_eq!(other.json(&["search", "tomato"])[0]["id"], capture["id"]);

    home.json(&["erase", capture["id"].as_str().expect("an id"), "--yes"]);
    let vault = fs::read(home.vault().join("qilife.db")).expect("the vault");
    assert!(!vault.windows(6).any(|word| word.eq_ignore_ascii_case(b"tomato")));
    assert_eq!(home.json(&["check"])["problems"], json!([]));
}

#[test]
fn a_file_that_cannot_be_read_is_kept_and_its_fault_is_named() {
    let home = Home::new();
    let enormous = [
        b"GIF89a".as_slice(),
        &[0xff; 4],
        &[0x80, 0, 0],
        &[0; 6],
        b",\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;",
    ]
    .concat();
    for (name, bytes, says) in [
        ("cut.pdf", pdf(&RECEIPT)[..200].to_vec(), "cut short"),
        ("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec(), "HEIC"),
        ("enormous.gif", enormous, "million pixels"),
    ] {
        write(&home, name, bytes);
        let capture = home.json(&["capture", "--attach", name]);
        assert_eq!(gist(&capture), format!("INCOMPLETE note {name}"));
        assert!(capture["attachments"][0]["read"]["failed"].to_string().contains(says), "{capture}");
    }
    let too_many =
        home.command(&["capture"]).args(["--attach=missing.pdf"; 21]).output().expect("qilife runs");
    assert!(String::from_utf8_lossy(&too_many.stderr).contains("20"), "{too_many:?}");
}

#[test]
fn a_locked_pdf_is_named_and_one_with_an_empty_password_or_a_lossless_scan_is_read() {
    let home = Home::new();
    write(&home, "deli.pdf", pdf(&RECEIPT));
    let capture = |changes: &[&str]| {
        let changed = home.program("qpdf").args(changes).args(["deli.pdf", "changed.pdf"]).status();
        assert!(changed.expect("qpdf runs").success());
        with_models(&home, &["capture", "--attach", "changed.pdf"])
    };
    let locked = capture(&["--encrypt", "secret", "owner", "256", "--"]);
    assert!(locked["attachments"][0]["read"]["failed"].to_string().contains("password"), "{locked}");
    assert_eq!(gist(&capture(&["--encrypt", "", "owner", "256", "--"])), READ);
    assert_eq!(gist(&capture(&["--rotate=90"])), READ);

    photograph(&home, "scan.gray", &["-resize", "420x420!", "-depth", "8"]);
    let pixels = fs::read(home.dir.path().join("scan.gray")).expect("its pixels");
    let pixels: String = pixels.iter().map(|pixel| format!("{pixel:02x}")).collect();
    let scan = format!("420 0 0 420 50 300 cm BI /W 420 /H 420 /BPC 8 /CS /G /F /AHx ID {pixels}> EI");
    write(&home, "scan.pdf", page_of(&scan));
    assert_eq!(gist(&with_models(&home, &["capture", "--attach", "scan.pdf"])), READ);
}

#[test]
fn a_receipt_and_the_expense_that_was_typed_count_once_in_either_order() {
    let paper = ["OAK STREET DELI", "March 8, 2026", "Tomato soup 36.50", "TOTAL $36.50", "VISA 36.50"];
    // With when it was typed, and whether accepting is enough to join them.
    for (at, is_sure) in [("2026-03-08T13:00", true), ("2026-03-09T13:00", false)] {
        for is_paper_first in [true, false] {
            let home = Home::new();
            write(&home, "deli.pdf", pdf(&paper));
            let mut both = [
                ["capture", "lunch 36.50", "--at", at].to_vec(),
                ["capture", "--attach", "deli.pdf", "--at", at].to_vec(),
            ];
            both.rotate_left(usize::from(is_paper_first));
            for capture in both {
                home.json(&["accept", home.json(&capture)["id"].as_str().expect("an id")]);
            }
            let flags = home.json(&["flags"]);
            assert_eq!(flags.as_array().map(Vec::len), Some(usize::from(!is_sure)), "{flags}");
            if let Some(flag) = flags[0]["id"].as_str() {
                home.json(&["flags", "fix", flag, "1"]);
            }
            let ids = home.listed("transactions", "id");
            assert_eq!(home.listed("transactions", "amount"), json!(["36.50"]));
            assert!(home.json(&["why", ids[0].as_str().expect("an id")]).to_string().contains("sha256"));
            assert_eq!(home.json(&["check"])["problems"], json!([]));
        }
    }
}

#[test]
fn a_receipt_is_asked_about_beside_a_bill_or_a_banks_row_and_never_joins_another_purchase_unasked() {
    let paper = ["OAK STREET DELI", "March 8, 2026", "Tomato soup 36.50", "TOTAL $36.50", "VISA 36.50"];
    // With the receipt's own words, whether the bank has told of it, and the first fix of the flag.
    for (typed, words, is_booked, fix) in [
        ("Ana paid 36.50 for lunch, split with me", "", false, "Keep"),
        ("lunch 36.50 split with Raj", "split with Ana", false, "Keep"),
        ("gas 36.50", "", false, "Join"),
        ("supper 36.50 split with Ana", "", true, "Join"),
    ] {
        let home = Home::new();
        write(&home, "deli.pdf", pdf(&paper));
        write(
            &home,
            "bank.csv",
            "Date,Description,Amount\n2026-03-10,OAK STREET DELI,-36.50\n2026-03-10,PAYROLL,900.00\n",
        );
        let accept =
            |args: &[&str]| home.json(&["accept", home.json(args)["id"].as_str().expect("an id"), "--as-is"]);
        accept(&["capture", "--attach", "deli.pdf", words, "--at", "2026-03-08T13:00"]);
        is_booked.then(|| accept(&["import", "bank.csv"]));
        accept(&["capture", typed, "--at", if is_booked { "2026-03-09T13:00" } else { "2026-03-08T14:00" }]);
        let flags = home.json(&["flags"]);
        assert!(
            flags[0]["fixes"][0]["label"].as_str().is_some_and(|label| label.starts_with(fix)),
            "{typed}: {flags}"
        );
    }
}

fn email(subject: &str, parts: &[(&str, &str)]) -> String {
    let part = |(kind, body): &(&str, &str)| format!("--b\nContent-Type: {kind}\n\n{body}\n");
    format!(
        "From: Ana Ruiz <ana@example.org>\nTo: me@example.org\nDate: Tue, 10 Mar 2026 10:00:00 -0500\nSubject: {subject}\n\
         Content-Type: multipart/mixed; boundary=b\n\n{}--b--\n",
        parts.iter().map(part).collect::<String>()
    )
}

#[test]
fn an_email_keeps_what_was_forwarded_its_postscript_and_its_exact_values() {
    let headings = "From: Oak Dental <desk@oak.example>\nDate: Mon, 2 Mar 2026 at 09:00\nSubject: Your visit\n\nYour check-up is next Friday at 3pm.";
    let gmail = format!("---------- Forwarded message ---------\n{headings}");
    let apple = format!("Begin forwarded message:\n\n> {}", headings.replace('\n', "\n> "));
    let invitation = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Review\nDTSTART:20260320T170000Z\nEND:VEVENT\nEND:VCALENDAR";
    let bill = r#"<script type="application/ld+json">{"@type": "Invoice", "provider": {"name": "Bay Water"},
        "paymentDueDate": "2026-04-02", "totalPaymentDue": {"price": 80.5, "priceCurrency": "USD"}}</script><p>Hello</p>"#;
    for (subject, parts, wanted) in [
        ("Fwd: Your visit", vec![("text/plain", gmail.as_str())], "action 2026-03-13 15:00"),
        ("Fwd: Your visit", vec![("text/plain", &apple)], "action 2026-03-13 15:00"),
        ("FW: Your visit", vec![("text/plain", headings)], "action 2026-03-13 15:00"),
        (
            "Saturday",
            vec![("text/plain", "Good to see you.\n\nThanks,\nAna\n\nP.S. You owe me $40.")],
            "obligation 40.00",
        ),
        (
            "Review",
            vec![("text/plain", "Review on March 20 at noon."), ("text/calendar", invitation)],
            "action 2026-03-20 12:00",
        ),
        ("Your bill", vec![("text/html", bill)], "action 80.50 2026-04-02"),
    ] {
        let home = Home::new();
        write(&home, "mail.eml", email(subject, &parts));
        let items = home.json(&["import", "mail.eml", "--dry-run"])["items"].take();
        let values = items
            .as_array()
            .into_iter()
            .flatten()
            .flat_map(|item| ["kind", "amount", "date", "time"].map(|key| item[key].as_str()));
        assert_eq!(values.flatten().collect::<Vec<_>>().join(" "), wanted, "{parts:?}");
    }
}

#[test]
fn an_emails_attachment_is_read_once() {
    let (home, bytes) = (Home::new(), BASE64_STANDARD.encode(pdf(&RECEIPT)));
    let kind = "application/pdf; name=deli.pdf\nContent-Transfer-Encoding: base64";
    write(&home, "mail.eml", email("Lunch", &[("text/plain", "Here it is."), (kind, &bytes)]));
    for _ in 0..2 {
        home.json(&["import", "mail.eml"]);
    }
    let all: Vec<_> = home.json(&["inbox"]).as_array().into_iter().flatten().map(gist).collect();
    assert_eq!((all.len(), all.contains(&READ.to_owned())), (2, true), "{all:?}");
}
