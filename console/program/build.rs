//! Names the memory layout.

use ps2cheat_abi::map;

/// The stack address that leaves the choice to the kernel.
const TOP_OF_RAM: u32 = u32::MAX;

fn main() {
    let scripts = std::env::var("LDSCRIPTS").expect("`cargo xtask` names the linker scripts");
    println!("cargo::rerun-if-env-changed=LDSCRIPTS");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    let symbols =
        [("_base", map::MENU), ("_stack", TOP_OF_RAM), ("_stack_size", map::MENU_STACK_SIZE)];
    for (symbol, value) in symbols {
        println!("cargo::rustc-link-arg=--defsym={symbol}={value}");
    }
    println!("cargo::rustc-link-arg=-Tprogram.ld");
}
