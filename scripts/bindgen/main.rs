//! Writes the JavaScript that loads the engine in a browser: `bindgen ENGINE.wasm FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, engine, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("name the engine and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.demangle(false).remove_name_section(true).generate(folder)?)
}
