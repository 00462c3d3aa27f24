//! Names the memory layout.

fn main() {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ldscripts");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    println!("cargo::rustc-link-arg=-Trom-iop.ld");
}
