//! Names the memory layout.

fn main() {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ldscripts");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    for symbol in ["_base=0x100000", "_stack=0xFFFFFFFF", "_stack_size=0x20000"] {
        println!("cargo::rustc-link-arg=--defsym={symbol}");
    }
    println!("cargo::rustc-link-arg=-Tprogram.ld");
}
