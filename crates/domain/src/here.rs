use chrono::DateTime;
use chrono_tz::Tz;

use crate::{Capture, CaptureText, Currency, Locale, Source};

/// The owner's time, locale and home currency, which a new capture is written in.
#[derive(Debug, Clone, PartialEq)]
pub struct Here {
    pub now: DateTime<Tz>,
    pub locale: Locale,
    pub currency: Currency,
}

impl Here {
    pub fn capture(&self, text: CaptureText, source: Source) -> Capture {
        let currency = Some(self.currency).filter(|&currency| currency != self.locale.currency());
        Capture { currency, ..Capture::new(text, self.now, self.locale.clone(), source) }
    }
}
