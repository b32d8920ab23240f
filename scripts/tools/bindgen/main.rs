//! `bindgen <wasm> <folder>` writes the module with its JavaScript glue and its TypeScript types.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let (wasm, folder) =
        arguments.next().zip(arguments.next()).ok_or("give a file and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.out_name("bindings").generate(folder)?)
}
