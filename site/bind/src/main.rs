//! `reedout-bind MODULE FOLDER` does what the `wasm-bindgen` program would, with no need to install it at the very
//! version that `Cargo.lock` has.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: reedout-bind MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}
