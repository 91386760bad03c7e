use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn a_job_from_new_to_released_with_a_file_as_proof() {
    let home = Home::new();
    let mut job = home.json(&["job", "new", "assemble the wardrobe", "--price", "80"]);
    let id = job["id"].as_str().unwrap().to_owned();
    for answer in ["12 Oak St", "next tues"] {
        job = home.json(&["answer", &job["questions"][0]["id"].as_str().unwrap()[..8], answer]);
    }
    assert_eq!(
        [&job["state"], &job["questions"], &job["escrow"]],
        [&json!("COMPLETE"), &json!([]), &json!(null)]
    );
    assert_eq!(home.json(&["job", "fund", &id])["escrow"], "FUNDED");

    let photo: Vec<u8> = (0..=255).collect();
    fs::write(home.dir.path().join("done.jpg"), &photo).unwrap();
    let proved = home.json(&["job", "prove", &id, "it stands", "--attach", "done.jpg", "--accept"]);
    let hash = proved["proofs"][0]["attachments"][0]["sha256"].as_str().unwrap();
    assert_eq!(hash, "40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880");
    assert_eq!(home.piped(&["attachment", &hash[..8]], b"").stdout, photo);
    assert_eq!(home.json(&["job", "release", &id])["escrow"], "RELEASED");
    assert_eq!(home.listed("transactions", "amount"), json!(["80.00"]));

    let db = rusqlite::Connection::open(home.vault().join("qilife.db")).unwrap();
    db.execute("UPDATE blobs SET bytes = x'00'", []).unwrap();
    assert_eq!(parsed(&home.piped(&["--json", "check"], b""))["problems"][0]["kind"], "integrity");
}

#[test]
fn refusals_list_every_reason() {
    let home = Home::new();
    let error = |args: &[&str]| parsed(&home.piped(&[&["--json"], args].concat(), b""))["error"].clone();
    assert_eq!(error(&["job", "new", "mow the lawn", "--price", "-5"])["code"], "invalid_value");

    let job = home.json(&["job", "new", "mow the lawn", "--price", "10"]);
    let live = [
        "job",
        "live",
        job["id"].as_str().unwrap(),
        "--respond",
        "no",
        "--accessible",
        "yes",
        "--price-final",
        "no",
    ];
    let reasons = [
        "You cannot respond within 30 minutes.",
        "The price is not final.",
        "The price is under the floor of 15.00 USD.",
    ];
    assert_eq!(error(&live)["reasons"], json!(reasons));
}

#[test]
fn a_capture_carries_files_of_up_to_25_megabytes() {
    let home = Home::new();
    let file = fs::File::create(home.dir.path().join("scan.pdf")).unwrap();
    let capture = || parsed(&home.piped(&["--json", "capture", "the lease", "--attach", "scan.pdf"], b""));
    file.set_len(25 * 1024 * 1024 + 1).unwrap();
    assert_eq!(
        (&capture()["error"]["code"], home.listed("captures", "id")),
        (&json!("file_too_large"), json!([]))
    );
    file.set_len(25 * 1024 * 1024).unwrap();
    assert_eq!(capture()["attachments"][0]["name"], "scan.pdf");
}

#[test]
fn a_job_that_is_reopened_is_not_paid_for_again() {
    let home = Home::new();
    let id = home.json(&["job", "new", "mow the lawn", "--price", "80"])["id"].as_str().unwrap().to_owned();
    home.json(&["job", "done", &id, "--paid", "80"]);
    home.json(&["edit", &id, "done=no"]);
    assert!(!home.piped(&["job", "done", &id, "--paid", "5"], b"").status.success());
    assert_eq!(home.listed("transactions", "amount"), json!(["80.00"]));
}
