//! A code that works once gives a phone its token for the store. Only the hashes of both are kept.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{excerpt, one_line};
use qilife_vault::Setting;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;
use uuid::Uuid;

use crate::{AppError, Command, Done, Engine, Result};

const CODE_LASTS: TimeDelta = TimeDelta::minutes(10);
/// Crockford's, which has no two letters that look alike. Ten of them are 50 bits.
const CODE_LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 10;

#[derive(Default, Serialize, Deserialize)]
struct Paired {
    /// Each with its token's hash.
    phones: Vec<(PhoneView, String)>,
    /// Its hash, and when it expires.
    code: Option<(String, DateTime<Utc>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PhoneView {
    pub id: Uuid,
    pub name: String,
    pub paired_at: DateTime<Utc>,
}

fn hash(secret: &str) -> String {
    Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// In any letter case, with or without its dash, and with `O` for a zero.
fn as_issued(typed: &str) -> String {
    let letters = typed.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase());
    letters.collect::<String>().replace('O', "0").replace(['I', 'L'], "1")
}

impl Engine {
    fn paired(&self) -> Result<Paired> {
        self.json_setting(Setting::PairedPhones)
    }

    pub(super) fn phones(&self) -> Result<Vec<PhoneView>> {
        Ok(self.paired()?.phones.into_iter().map(|(phone, _)| phone).collect())
    }

    /// Uses the code up, and returns the phone's token. Nothing when the code is wrong, used or too old.
    pub fn pair_phone(&mut self, code: &str, name: &str) -> Result<Option<String>> {
        let (mut paired, paired_at) = (self.paired()?, self.vault.now());
        if paired
            .code
            .take()
            .is_none_or(|(own, expires)| own != hash(&as_issued(code)) || expires < paired_at)
        {
            return Ok(None);
        }
        let token = format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        paired.phones.push((
            PhoneView { id: Uuid::new_v4(), name: excerpt(&one_line(name)), paired_at },
            hash(&token),
        ));
        self.set_json_setting(Setting::PairedPhones, &paired).map(|()| Some(token))
    }

    pub fn is_paired(&self, token: &str) -> Result<bool> {
        let given = hash(token);
        Ok(self.paired()?.phones.iter().any(|(_, own)| *own == given))
    }
}

/// It replaces any earlier code.
#[derive(Debug, Deserialize, TS)]
pub struct NewPairingCode {}

#[derive(Serialize, TS)]
pub struct PairingCode {
    pub code: String,
    pub expires_at: DateTime<Utc>,
}

impl Command for NewPairingCode {
    const NAME: &'static str = "new_pairing_code";
    type Reply = PairingCode;

    fn run(self, engine: &mut Engine) -> Result<PairingCode> {
        engine.link()?;
        // A UUID's last 62 bits are all random.
        let (bits, expires_at) = (Uuid::new_v4().as_u64_pair().1, engine.vault.now() + CODE_LASTS);
        let mut code: String =
            (0..CODE_LENGTH).map(|at| char::from(CODE_LETTERS[(bits >> (5 * at)) as usize % 32])).collect();
        engine.set_json_setting(
            Setting::PairedPhones,
            &Paired { code: Some((hash(&code), expires_at)), ..engine.paired()? },
        )?;
        code.insert(CODE_LENGTH / 2, '-');
        Ok(PairingCode { code, expires_at })
    }
}

/// The phone can no longer sync. It keeps the vault and the key that it has.
#[derive(Debug, Deserialize, TS)]
pub struct RevokePhone {
    /// The start of its id.
    pub id: String,
}

impl Command for RevokePhone {
    const NAME: &'static str = "revoke_phone";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let mut paired = engine.paired()?;
        let is_it = |(phone, _): &mut (PhoneView, String)| phone.id.to_string().starts_with(self.id.trim());
        let [(phone, _)] = &paired.phones.extract_if(.., is_it).collect::<Vec<_>>()[..] else {
            return Err(AppError::NotCalled { kind: "single phone", name: excerpt(&self.id) });
        };
        engine.set_json_setting(Setting::PairedPhones, &paired)?;
        Ok(Done {
            step: format!(
                "Revoked “{}”. It no longer syncs, and still holds the vault and its key",
                phone.name
            ),
        })
    }
}
