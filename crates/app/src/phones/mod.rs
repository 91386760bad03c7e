//! Serving the phone's page, and which phones may use the store. The server itself is in `host`.

mod pairing;
mod serving;

pub use pairing::{NewPairingCode, PairingCode, PhoneView, RevokePhone};
pub use serving::{PhoneServer, Phones, ServePhones, ShowPhones, StopServingPhones};
