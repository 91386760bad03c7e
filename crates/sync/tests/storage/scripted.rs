//! Answers that the real servers here cannot be made to give.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use qilife_domain::ErrorCode;
use qilife_sync::storage::{Address, Storage};

use super::open;

/// Gives every request the same reply, in chunks. Returns its port, and the head of each request.
fn serving(status: &str, headers: &str, body: &str) -> (u16, Receiver<String>) {
    let chunks: String =
        body.split_inclusive('>').map(|chunk| format!("{:x}\r\n{chunk}\r\n", chunk.len())).collect();
    let reply = format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\ntransfer-encoding: chunked\r\n{headers}\r\n{chunks}0\r\n\r\n"
    );
    let (listener, (note, heads)) = (TcpListener::bind("127.0.0.1:0").expect("a free port"), channel());
    let port = listener.local_addr().expect("an address").port();
    std::thread::spawn(move || {
        for mut connection in listener.incoming().flatten() {
            let (mut reader, mut head) = (BufReader::new(&connection), String::new());
            while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head).expect("a request") > 0 {}
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            reader.read_exact(&mut vec![0; length.unwrap_or(0)]).expect("its body");
            note.send(head).unwrap_or_default();
            connection.write_all(reply.as_bytes()).expect("a reply");
        }
    });
    (port, heads)
}

fn web_dav(port: u16) -> String {
    format!("http://me:secret@127.0.0.1:{port}/dav")
}

fn s3(port: u16) -> String {
    format!("s3://id:secret@vaults/mine?endpoint=http://127.0.0.1:{port}")
}

#[track_caller]
fn complaint(storage: &dyn Storage) -> (ErrorCode, String) {
    let error = storage.list().expect_err("a failure");
    (error.code(), error.to_string())
}

#[test]
fn a_file_that_comes_in_chunks_with_no_length_is_read() {
    let (port, _) = serving("200 OK", "", "one>two>three");
    for address in [web_dav(port), s3(port)] {
        assert_eq!(open(&address).get("a.pack").expect("a get"), Some(b"one>two>three".into()));
    }
}

#[test]
fn a_listing_may_have_several_propstats_in_any_order_and_any_prefix() {
    let group = |status, prop| {
        format!("<d:propstat><d:prop>{prop}</d:prop><d:status>HTTP/1.1 {status}</d:status></d:propstat>")
    };
    let found = |prop| group("200 OK", prop);
    let lacks = |prop| group("404 Not Found", prop);
    let resources = [
        ("/dav", found("<d:resourcetype><d:collection/></d:resourcetype>") + &lacks("<d:getcontentlength/>")),
        (
            "/dav/a.pack",
            found("<d:resourcetype/><d:getcontentlength>3</d:getcontentlength>") + &lacks("<x:tag/>"),
        ),
        (
            "http://nas.invalid/dav/b%20c.pack",
            lacks("<d:resourcetype/>") + &found("<x:getcontentlength> 7 </x:getcontentlength>"),
        ),
        ("/dav/unsized.pack", found("<d:resourcetype/>") + &lacks("<d:getcontentlength/>")),
        ("/dav/gone.pack", "<d:status>HTTP/1.1 404 Not Found</d:status>".into()),
    ];
    let resources =
        resources.map(|(href, rest)| format!("<d:response><d:href>{href}</d:href>{rest}</d:response>\n"));
    let listing = format!(
        r#"<?xml version="1.0"?><d:multistatus xmlns:d="DAV:" xmlns:x="DAV:">{}</d:multistatus>"#,
        resources.concat()
    );
    assert_eq!(
        open(&web_dav(serving("207 Multi-Status", "", &listing).0)).list().expect("a listing"),
        [("a.pack".into(), 3), ("b c.pack".into(), 7), ("unsized.pack".into(), 0)]
    );

    // Neither may pass for an empty folder.
    for body in ["<html><body>Sign in</body></html>", &listing[..listing.len() - 16]] {
        let (_, message) = complaint(&*open(&web_dav(serving("200 OK", "", body).0)));
        assert!(message.contains("did not answer as a WebDAV folder does"), "{message}");
    }
}

#[test]
fn a_kind_of_login_that_is_not_supported_is_named() {
    let (port, _) =
        serving("401 Unauthorized", "www-authenticate: Negotiate\r\nwww-authenticate: NTLM\r\n", "");
    let (code, message) = complaint(&*open(&web_dav(port)));
    assert!(code == ErrorCode::Storage && message.contains("Negotiate"), "{message}");
}

#[test]
fn a_redirect_to_another_server_is_followed_without_the_login() {
    let (other, heads) = serving("200 OK", "", "one");
    let (port, _) =
        serving("307 Temporary Redirect", &format!("location: http://127.0.0.1:{other}/a\r\n"), "");
    assert_eq!(open(&web_dav(port)).get("a.pack").expect("a get"), Some(b"one".into()));
    assert!(!heads.recv().expect("a request").contains("authorization"));
}

#[test]
fn a_server_that_never_answers_is_given_up_on_and_called_offline() {
    // The system accepts its connections, and nothing reads them.
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let port = listener.local_addr().expect("an address").port();
    for address in [web_dav(port), s3(port)] {
        let (address, login) = Address::parse(&address).expect("an address");
        let storage = address.open_with_timeout(login, Duration::from_millis(100)).expect("a storage");
        for failure in
            [storage.list().map(drop), storage.get("a").map(drop), storage.put("a", vec![0; 20 << 20])]
        {
            let error = failure.expect_err("a failure");
            assert!(
                error.code() == ErrorCode::Offline && error.to_string().contains("did not answer"),
                "{error}"
            );
        }
    }
}

#[test]
fn each_refusal_by_s3_is_told_by_its_cause() {
    for (status, cause, code, words) in [
        ("403 Forbidden", "SignatureDoesNotMatch", ErrorCode::StorageRefused, "name and password"),
        ("403 Forbidden", "InvalidAccessKeyId", ErrorCode::StorageRefused, "name and password"),
        ("403 Forbidden", "RequestTimeTooSkewed", ErrorCode::Storage, "clock"),
        ("403 Forbidden", "AccessDenied", ErrorCode::Storage, "does not allow this key to list"),
        (
            "403 Forbidden",
            "QuotaExceeded",
            ErrorCode::Storage,
            "QuotaExceeded when asked to list the folder: Its words",
        ),
        ("404 Not Found", "NoSuchBucket", ErrorCode::Storage, "no such bucket"),
        ("301 Moved Permanently", "PermanentRedirect", ErrorCode::Storage, "region"),
    ] {
        let body =
            format!("<Error><Code>{cause}</Code><Message>Its words.</Message><HostId>1</HostId></Error>");
        let (given, message) = complaint(&*open(&s3(serving(status, "", &body).0)));
        assert!(given == code && message.contains(words), "{cause}: {message}");
    }
}

#[test]
fn s3_is_asked_to_delete_one_file_and_not_a_batch() {
    let (port, heads) = serving("200 OK", "", "");
    open(&s3(port)).delete("a.pack").expect("a delete");
    assert!(heads.recv().expect("a request").starts_with("DELETE /vaults/mine/a.pack?"));
}
