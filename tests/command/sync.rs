//! `qilife sync`, through a real folder.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Home, THREE_THINGS, parsed};

fn path(folder: &TempDir) -> String {
    folder.path().join("QiLife").display().to_string()
}

#[test]
fn two_vaults_come_to_agree_and_an_unmounted_folder_is_only_offline() {
    let (a, b, drive) = (Home::new(), Home::new(), TempDir::new().expect("a folder"));
    let folder = path(&drive);
    a.record(&[THREE_THINGS]);
    b.record(&["I owe Raj 3"]);
    assert_eq!(a.synced(&[])["error"]["code"], "no_sync");
    assert_eq!(a.synced(&["init", &folder])["received"], 0);

    let wrong = b.sync(&["join", &folder]).env("QILIFE_SYNC_PASSPHRASE", "wrong").output().expect("it runs");
    assert_eq!(
        (parsed(&wrong)["error"]["code"].take(), wrong.status.code()),
        (json!("wrong_passphrase"), Some(1))
    );
    assert_eq!(b.synced(&["join", &folder]), json!({ "sent": 4, "received": 6, "notices": [] }));
    assert_eq!(parsed(&a.piped(&["--json", "sync"], b""))["error"]["code"], "passphrase_needed");

    fs::rename(&folder, drive.path().join("away")).expect("it is moved");
    a.capture("made offline");
    assert_eq!(a.synced(&[])["error"]["code"], "offline");
    let status = a.json(&["sync", "status"]);
    assert_eq!(
        (&status["state"], &status["pending"], fs::exists(&folder).ok()),
        (&json!("offline"), &json!(2), Some(false))
    );

    fs::rename(drive.path().join("away"), &folder).expect("it is back");
    assert_eq!((a.synced(&[])["sent"].take(), b.synced(&[])["received"].take()), (json!(2), json!(2)));
    assert_eq!(
        (a.json(&["balances"]), a.json(&["check"])),
        (b.json(&["balances"]), json!({ "problems": [] }))
    );
}

#[test]
fn a_password_for_this_machine_never_goes_to_a_proxy() {
    let [proxy, server] = [(); 2].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let [proxy_at, server_at] = [&proxy, &server].map(|listener| listener.local_addr().unwrap());
    let home = Home::new();
    let mut init = home.sync(&["init", &format!("http://me:word@{server_at}/dav")]);
    let mut init = init.env("HTTP_PROXY", format!("http://{proxy_at}")).spawn().unwrap();
    let (tell, first) = std::sync::mpsc::channel();
    for (name, listener, tell) in [("proxy", proxy, tell.clone()), ("server", server, tell)] {
        std::thread::spawn(move || listener.accept().map(|_| tell.send(name)));
    }
    let first = first.recv_timeout(std::time::Duration::from_secs(30));
    init.kill().and_then(|()| init.wait()).unwrap();
    assert_eq!(first, Ok("server"));
}
