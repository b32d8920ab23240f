//! `bindgen glue <wasm> <folder>` writes the module with its JavaScript glue and its TypeScript types.
//! `bindgen xz <wasm> <file>` compresses it.

use std::error::Error;
use std::fs::File;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<String>>()[..] {
        [job, wasm, folder] if job == "glue" => {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true);
            Ok(bindgen.out_name("bindings").generate(folder)?)
        }
        [job, wasm, file] if job == "xz" => {
            let mut options = XzOptions::with_preset(9);
            // A checksum would delay every start, to guard one part of a script that has none itself.
            options.set_check_sum_type(CheckType::None);
            // The reader sets aside the whole dictionary, and wasm has no alignment to exploit.
            (options.lzma_options.dict_size, options.lzma_options.pb) = (1 << 21, 0);
            (options.lzma_options.lc, options.lzma_options.nice_len) = (4, 273);
            let mut writer = XzWriter::new(File::create(file)?, options)?;
            std::io::copy(&mut File::open(wasm)?, &mut writer)?;
            Ok(writer.finish().map(drop)?)
        }
        _ => Err("give glue or xz, and two paths".into()),
    }
}
