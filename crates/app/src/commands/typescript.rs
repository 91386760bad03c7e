//! Generates the window's types from the command list, and fails when the committed copy differs.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Command, Visitor, each};

struct Collector {
    config: Config,
    declarations: BTreeMap<String, String>,
    commands: Vec<String>,
}

impl TypeVisitor for Collector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("export {}\n", T::decl(&self.config));
            if let Some(other) = self.declarations.insert(T::ident(&self.config), declaration.clone()) {
                return assert_eq!(other, declaration, "two types share a name");
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

impl Visitor for Collector {
    fn visit<C: Command>(&mut self) {
        let (request, reply) = (C::inline(&self.config), C::Reply::name(&self.config));
        self.commands.push(format!("  {}: {{ request: {request}; reply: {reply} }};\n", C::NAME));
        C::visit_dependencies(self);
        TypeVisitor::visit::<C::Reply>(self);
    }
}

/// Without the doc comments, which are written for readers of the Rust.
fn compact(source: &str) -> String {
    let mut pieces = source.split("\n/**");
    let first = pieces.next().unwrap_or_default();
    pieces
        .fold(first.to_owned(), |kept, piece| kept + piece.split_once("*/\n").map_or(piece, |(_, rest)| rest))
}

#[test]
fn the_windows_types_match_the_commands() {
    let config = Config::new().with_large_int("number");
    let mut collector = Collector { config, declarations: BTreeMap::new(), commands: Vec::new() };
    each(&mut collector);
    TypeVisitor::visit::<crate::Failure>(&mut collector);
    let generated = compact(&format!(
        "// Generated from crates/app/src/commands. To update: UPDATE_TYPES=1 cargo test -p qilife-app --lib\n\n\
         export type Commands = {{\n{}}};\n\n{}",
        collector.commands.concat(),
        collector.declarations.into_values().collect::<String>(),
    ));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/api/generated.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap().lines().eq(generated.lines());
    assert!(is_current, "run: UPDATE_TYPES=1 cargo test -p qilife-app --lib");
}
