//! Gives each program its place in memory.

/// A program's name, its address, and the bottom of its stack; -1 is the top of RAM.
const PROGRAMS: [(&str, u32, u32); 2] =
    [("eeload", 0x8_2000, 0xA_0000), ("game", 0x10_0000, u32::MAX)];

fn main() {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ldscripts");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    for (name, base, stack) in PROGRAMS {
        for symbol in
            [format!("_base={base}"), format!("_stack={stack}"), "_stack_size=0x8000".into()]
        {
            println!("cargo::rustc-link-arg-bin={name}=--defsym={symbol}");
        }
        println!("cargo::rustc-link-arg-bin={name}=-Tprogram.ld");
    }
}
