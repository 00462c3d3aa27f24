//! `xtask-bindgen MODULE.wasm FOLDER` writes `ps2cheat.js` and `ps2cheat_bg.wasm` into the folder.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        bail!("give a module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("ps2cheat").remove_name_section(true);
    bindgen.web(true)?.generate(folder)
}
