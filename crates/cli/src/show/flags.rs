use qilife_app::commands::FlagView;

use super::{list, record, short};

pub(crate) fn flags(flags: &[FlagView]) -> String {
    if flags.is_empty() { "No flags.".into() } else { list(flags, flag) }
}

pub(super) fn flag(flag: &FlagView) -> String {
    let fixes: Vec<_> =
        (1..).zip(&flag.fixes).map(|(number, fix)| format!("{number}. {}", fix.label)).collect();
    let mut lines = vec![format!("! {}  {}", short(flag.id.0), flag.message)];
    lines.extend(flag.loops.iter().map(|one| format!("  {}", self::flag(one).replace('\n', "\n  "))));
    if flag.loops.is_empty() {
        lines.extend(flag.records.iter().map(|found| format!("    {}", record(found))));
        lines.extend(
            (!fixes.is_empty())
                .then(|| format!("    qilife flags fix {} …  {}", short(flag.id.0), fixes.join("  "))),
        );
    }
    lines.join("\n")
}
