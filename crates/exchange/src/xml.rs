use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::Event;

/// What an event adds to the text of its element.
pub(crate) fn text_of<'a>(event: &Event<'a>) -> Cow<'a, str> {
    match event {
        Event::Text(text) => text.decode().unwrap_or_default(),
        Event::CData(text) => text.decode().unwrap_or_default(),
        Event::GeneralRef(name) => {
            let entity = format!("&{};", name.decode().unwrap_or_default());
            unescape(&entity).map_or(entity.clone(), Cow::into_owned).into()
        }
        _ => "".into(),
    }
}
