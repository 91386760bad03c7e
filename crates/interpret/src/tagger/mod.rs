//! The learned stage: says where each item begins and ends, what kind it is, and what role each word
//! has. It gives no values. `training/` has its examples, and makes the network in `model/`.

mod decode;
mod dismissed;
mod input;
mod labels;
mod markup;
mod network;
mod prices;
mod weights;

pub use decode::Tagging;
pub use dismissed::with_dismissed_days;
pub use labels::{Kind, Role, Tag};
pub use markup::{BadMarkup, Example};
pub use weights::{give_weights, weights};

use crate::Ledger;
use crate::mention::Found;
use crate::token::Token;

pub fn tag(tokens: &[Token], found: &[Found], ledger: &Ledger) -> Tagging {
    let (mut places, mut chances) = (Vec::new(), Vec::with_capacity(tokens.len()));
    for window in input::windows(tokens, found, ledger) {
        places.extend(window.tokens.iter().map(|&(token, _)| token));
        let mut own = network::chances(&window);
        if window.is_entry {
            prices::set_apart(&mut own);
        }
        chances.extend(own);
    }
    decode::decode(tokens.len(), &places, &chances)
}
