use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// One of an enum's names, which help and completions then list.
pub(crate) fn variant<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + strum::VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
