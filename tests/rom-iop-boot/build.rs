//! Names the memory layout.

fn main() {
    let scripts = std::env::var("LDSCRIPTS").expect("`cargo xtask` names the linker scripts");
    println!("cargo::rerun-if-env-changed=LDSCRIPTS");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rustc-link-search={scripts}");
    println!("cargo::rustc-link-arg=-Trom-iop-boot.ld");
}
