use qilife_domain::Known;

#[derive(Debug, Default)]
pub struct Ledger {}

impl Ledger {
    pub fn new(_known: Known) -> Self {
        Self {}
    }
}
