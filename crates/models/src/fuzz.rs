//! The way in for the fuzzer, built only for it.

use chrono::DateTime;
use qilife_domain::{Capture, CaptureText, Known, Locale, Provider};

use crate::reading::{self, Source, extract};
use crate::wire::Reply;

const CAPTURE: &str = "paid Zoë 20.50 for the café, split with Sam; dentist fri 3pm every month #trip";

/// Takes `text` as a stream of events, one a line, and as what the model said.
pub fn reply(text: &str) {
    let Ok(words) = CaptureText::new(CAPTURE.into()) else { return };
    let at = DateTime::UNIX_EPOCH.with_timezone(&chrono_tz::UTC);
    let capture = Capture::new(words, at, Locale::default(), qilife_domain::Source::Window);
    let source = Source::against(Known::default(), capture);
    for provider in [Provider::OpenAi, Provider::Anthropic] {
        let mut reply = Reply::default();
        for event in text.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            let _ = reply.absorb(provider, &event);
        }
        reply.text.push_str(text);
        source.items(&extract::items_so_far(&reply.text));
        if let Ok(object) = extract::whole(&reply, "items") {
            reading::questions(&object).for_each(drop);
            reading::remark(&object["remark"], CAPTURE);
        }
    }
}
