//! Names the memory layout.

use ps2cheat_abi::map;

fn main() {
    let scripts = std::env::var("LDSCRIPTS").expect("`cargo xtask` names the linker scripts");
    println!("cargo::rerun-if-env-changed=LDSCRIPTS");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    let symbols = [
        ("_stubs", map::STUBS),
        ("_stubs_copy", map::STUBS_COPY),
        ("_hooks", map::HOOKS),
        ("_anchor", map::ANCHOR),
        ("_core", map::CORE),
        ("_core_variables", map::CORE_VARIABLES),
        ("_core_stack", map::CORE_STACK),
    ];
    for (symbol, value) in symbols {
        println!("cargo::rustc-link-arg=--defsym={symbol}={value}");
    }
    println!("cargo::rustc-link-arg=-Tresident.ld");
}
