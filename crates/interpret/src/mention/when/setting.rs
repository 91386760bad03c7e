use qilife_domain::Locale;

/// What a rule must know besides the words in front of it.
#[derive(Debug, Clone, Copy)]
pub struct Setting {
    pub day_first: bool,
    pub is_american: bool,
    /// Where `14.10.` is how a date is written.
    pub has_dotted_dates: bool,
    /// The words are known to be a day or a time, as in a form's field. So `3.30` is no price.
    pub is_expected: bool,
}

impl Setting {
    pub fn new(locale: &Locale) -> Self {
        let is_american = locale.region().is_none_or(|region| region == "US");
        Self {
            day_first: locale.day_first(),
            is_american,
            has_dotted_dates: locale.decimal_comma(),
            is_expected: false,
        }
    }

    pub fn expected(locale: &Locale) -> Self {
        Self { is_expected: true, ..Self::new(locale) }
    }
}
