//! One suite for every storage: a folder, and real WebDAV and S3 servers on loopback.

mod scripted;

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use qilife_domain::ErrorCode;
use qilife_sync::storage::{Address, Login, Storage};
use qilife_sync::{Link, sync};
use qilife_vault::Merger;
use tempfile::TempDir;

fn open(typed: &str) -> Box<dyn Storage> {
    let (address, login) = Address::parse(typed).expect("an address");
    address.make().expect("a folder");
    address.open(login).expect("a storage")
}

fn failure(storage: &dyn Storage) -> ErrorCode {
    storage.list().expect_err("a failure").code()
}

/// `at` gives the address of a folder that does not exist yet.
fn conforms(at: impl Fn(&str) -> String) {
    let (storage, beside) = (open(&at("my files/é")), open(&at("my files/é2")));
    let listed = || {
        let mut files = storage.list().expect("a listing");
        files.sort();
        files
    };
    assert_eq!((listed(), storage.get("a.pack").expect("a get")), (vec![], None));
    storage.delete("a.pack").expect("deleting nothing");

    let large: Vec<u8> = (0..6_000_000_u32).map(|at| (at % 251) as u8).collect();
    storage.put("a.pack", b"one".into()).expect("a put");
    storage.put("a.pack", b"one".into()).expect("the same put again");
    storage.put("b.pack", large.clone()).expect("a large put");
    beside.put("c.pack", b"other".into()).expect("a put beside it");
    assert_eq!(listed(), [("a.pack".into(), 3), ("b.pack".into(), 6_000_000)]);
    assert!(storage.get("b.pack").expect("a get") == Some(large));
    storage.delete("b.pack").expect("a delete");
    assert_eq!((listed(), storage.get("b.pack").expect("a get")), (vec![("a.pack".into(), 3)], None));

    let (address, folders) = (
        Address::parse(&at("my files/é")).expect("an address").0,
        [(); 2].map(|()| TempDir::new().expect("a folder")),
    );
    let [mut first, mut second] =
        [0, 1].map(|at| Merger::open(folders[at].path(), qilife_authority::OWNER).expect("a vault"));
    let (mut link, key) =
        Link::init(&mut first, address.clone(), &*storage, "four plain words").expect("a start");
    assert_eq!(sync(&mut first, &mut link, &*storage, &key, &mut |_| ()).expect("a sync").sent, 9);
    let (mut link, key) = Link::join(&mut second, address, &*storage, "four plain words").expect("a join");
    assert_eq!(sync(&mut second, &mut link, &*storage, &key, &mut |_| ()).expect("a sync").sent, 0);
}

struct Server(Child);

impl Server {
    fn start(command: &mut Command, port: u16) -> Self {
        let started = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let server = Self(started.unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program())));
        eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn eventually(is_so: impl Fn() -> bool) {
    let wait = |_: &u32| {
        !is_so() && {
            std::thread::sleep(Duration::from_millis(100));
            true
        }
    };
    assert!((0..900).take_while(wait).count() < 900, "the server never came up");
}

fn free_ports<const N: usize>() -> [u16; N] {
    let listeners = [(); N].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listeners.each_ref().map(|listener| listener.local_addr().expect("an address").port())
}

#[test]
fn a_folder() {
    let root = TempDir::new().expect("a folder");
    conforms(|folder| format!("{}/{folder}", root.path().display()));
    let storage = open(&root.path().display().to_string());
    drop(root);
    assert_eq!(failure(&*storage), ErrorCode::Offline);
}

#[test]
fn a_web_dav_server() {
    let (root, [port]) = (TempDir::new().expect("a folder"), free_ports());
    let mut rclone = Command::new("rclone");
    rclone.args(["serve", "webdav", "--user", "me", "--pass", "p@ss", "--config", "", "--addr"]);
    let server = Server::start(rclone.arg(format!("127.0.0.1:{port}")).arg(root.path()), port);
    conforms(|folder| format!("http://me:p%40ss@127.0.0.1:{port}/{folder}"));
    assert_eq!(failure(&*open(&format!("http://me:wrong@127.0.0.1:{port}/"))), ErrorCode::StorageRefused);
    drop(server);
    assert_eq!(failure(&*open(&format!("http://127.0.0.1:{port}/"))), ErrorCode::Offline);
}

/// Apache lists a folder with a second `propstat`, and makes no folder by itself.
#[test]
fn apache_with_a_digest_login() {
    let (root, [port]) = (TempDir::new().expect("a folder"), free_ports());
    let modules =
        ["mpm_event", "authn_core", "authn_file", "authz_core", "authz_user", "auth_digest", "dav", "dav_fs"]
            .map(|name| format!("LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n"));
    let settings = format!(
        "ServerName localhost\nListen 127.0.0.1:{port}\nPidFile pid\nErrorLog log\nDocumentRoot files\nDavLockDB locks
         DefaultRuntimeDir .\nUser nobody\nGroup nogroup
         <Location />\nDav On\nAuthType Digest\nAuthName vaults\nAuthUserFile users\nRequire valid-user\n</Location>
         <Location /shared>\n<Limit PUT MKCOL>\nRequire all denied\n</Limit>\nAuthMerging And\n</Location>\n"
    );
    std::fs::write(root.path().join("conf"), modules.concat() + &settings).expect("its settings");
    // The MD5 of `me:vaults:p@ss`.
    std::fs::write(root.path().join("users"), "me:vaults:fad8285409110c16cb435ed1466e2586\n")
        .expect("its users");
    std::fs::create_dir(root.path().join("files")).expect("its folder");
    // When it is started by root, it serves as `nobody`.
    assert!(
        Command::new("chmod").args(["-R", "a+rwX"]).arg(root.path()).status().is_ok_and(|it| it.success())
    );
    let _server = Server::start(
        Command::new("/usr/sbin/apache2").args(["-X", "-f", "conf", "-d"]).arg(root.path()),
        port,
    );

    conforms(|folder| format!("http://me:p%40ss@127.0.0.1:{port}/{folder}"));
    assert_eq!(failure(&*open(&format!("http://me:wrong@127.0.0.1:{port}/"))), ErrorCode::StorageRefused);
    let denied = open(&format!("http://me:p%40ss@127.0.0.1:{port}/shared")).put("a.pack", b"one".into());
    assert!(denied.expect_err("a refusal").to_string().contains("does not allow this user"));
}

#[test]
#[ignore = "needs SeaweedFS, which `.ci/full s3` installs"]
fn an_s3_server() {
    let (root, ports) = (TempDir::new().expect("a folder"), free_ports::<8>());
    let keys = r#"{"identities": [
        {"name": "me", "credentials": [{"accessKey": "id", "secretKey": "secret"}], "actions": ["Admin"]},
        {"name": "reader", "credentials": [{"accessKey": "reader", "secretKey": "secret"}], "actions": ["Read", "List"]}
    ]}"#;
    std::fs::write(root.path().join("s3.json"), keys).expect("its keys");
    let mut weed = Command::new("weed");
    weed.args([
        "server",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        "-dir=.",
        "-s3",
        "-s3.config=s3.json",
        "-master.volumeSizeLimitMB=64",
    ]);
    weed.args(["-master.telemetry=false", "-s3.port.iceberg=0"]);
    let flags = ["s3", "master", "volume", "filer"]
        .into_iter()
        .flat_map(|part| [format!("{part}.port"), format!("{part}.port.grpc")]);
    let _server = Server::start(
        weed.args(flags.zip(ports).map(|(flag, port)| format!("-{flag}={port}"))).current_dir(&root),
        ports[0],
    );

    let at = |login: &str, folder: &str| {
        format!("s3://{login}@vaults/{folder}?endpoint=http://127.0.0.1:{}", ports[0])
    };
    // The first put by an administrator makes the bucket.
    eventually(|| open(&at("id:secret", "")).put("ready", b"yes".into()).is_ok());
    conforms(|folder| at("id:secret", folder));
    assert_eq!(failure(&*open(&at("id:wrong", ""))), ErrorCode::StorageRefused);
    let denied = open(&at("reader:secret", "")).put("a.pack", b"one".into()).expect_err("a refusal");
    assert!(denied.to_string().contains("does not allow this key to write a file"), "{denied}");
}

#[test]
fn a_password_is_never_kept_in_an_address_or_sent_in_the_clear() {
    let (address, login) = Address::parse("http://me:secret@nas.invalid/files").expect("an address");
    assert_eq!(address.to_string(), "http://me@nas.invalid/files");
    assert!(address.open(login).is_err_and(|error| error.to_string().contains("Use HTTPS")));
    assert!(address.open(Login::default()).is_ok() && Address::parse("ftp://nas.invalid").is_err());
}

#[cfg(unix)]
#[test]
fn files_in_a_folder_get_the_same_mode_as_any_new_file_there() {
    let root = TempDir::new().expect("a folder");
    open(&root.path().display().to_string()).put("a.pack", b"one".into()).expect("a put");
    std::fs::write(root.path().join("plain"), "two").expect("a file");
    let mode = |name| root.path().join(name).metadata().expect("a file").permissions();
    assert_eq!(mode("a.pack"), mode("plain"));
}
