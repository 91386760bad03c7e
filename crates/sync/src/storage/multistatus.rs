//! A WebDAV folder's listing (RFC 4918, section 9.1).

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub(super) const QUERY: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/></prop></propfind>"#;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Root {
    Multistatus {
        #[serde(default)]
        response: Vec<Resource>,
    },
}

#[derive(Deserialize)]
struct Resource {
    href: String,
    /// One for the properties that it has, and often another for those that it lacks, in any order.
    #[serde(default)]
    propstat: Vec<PropertyGroup>,
}

#[derive(Deserialize)]
struct PropertyGroup {
    prop: Properties,
}

#[derive(Deserialize)]
struct Properties {
    resourcetype: Option<ResourceType>,
    getcontentlength: Option<String>,
}

#[derive(Deserialize)]
struct ResourceType {
    collection: Option<IgnoredAny>,
}

/// Each file's name and size, which is 0 when the server does not tell it. Nothing when this is no listing.
pub(crate) fn files(xml: &[u8]) -> Option<Vec<(String, u64)>> {
    let Root::Multistatus { response } = quick_xml::de::from_str(&String::from_utf8_lossy(xml)).ok()?;
    Some(response.iter().filter_map(Resource::as_file).collect())
}

impl Resource {
    fn as_file(&self) -> Option<(String, u64)> {
        let properties = || self.propstat.iter().map(|group| &group.prop);
        let is_folder =
            properties().filter_map(|own| own.resourcetype.as_ref()).any(|own| own.collection.is_some());
        let size = properties().find_map(|own| own.getcontentlength.as_ref()?.trim().parse().ok());
        let name = percent_decode_str(self.href.trim().rsplit('/').next()?).decode_utf8().ok()?;
        (!is_folder && !name.is_empty() && !self.propstat.is_empty())
            .then(|| (name.into(), size.unwrap_or(0)))
    }
}
