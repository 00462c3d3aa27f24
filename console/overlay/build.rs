//! Names the memory layout.

use ps2cheat_abi::map;

fn main() {
    let scripts = std::env::var("LDSCRIPTS").expect("`cargo xtask` names the linker scripts");
    println!("cargo::rerun-if-env-changed=LDSCRIPTS");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    for (symbol, value) in [
        ("_code", map::OVERLAY),
        ("_variables", map::OVERLAY_VARIABLES),
        ("_variables_end", map::PLAN_END),
    ] {
        println!("cargo::rustc-link-arg=--defsym={symbol}={value}");
    }
    println!("cargo::rustc-link-arg=-Toverlay.ld");
}
