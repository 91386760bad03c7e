//! The way in for the fuzzer, built only for it.

use crate::lock::KeyFile;
use crate::name::Name;
use crate::storage::Address;
use crate::storage::multistatus;
use crate::{Key, pack};

/// Takes `bytes` as a file's name, a storage's address, a key file, the inside of a pack and a WebDAV listing.
pub fn file(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    Name::parse(&text);
    drop(Address::parse(&text));
    drop(serde_json::from_slice::<KeyFile>(bytes).map(|lock| lock.is_of(&Key([0; 32]))));
    pack::unframe(bytes);
    multistatus::files(bytes);
}
