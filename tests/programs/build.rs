//! Gives each program in `src/bin` its place in memory.

#[expect(dead_code, reason = "only some of the addresses are places of programs")]
#[path = "src/mailbox.rs"]
mod mailbox;

/// A program's address, and the bottom of its stack; -1 is the top of RAM.
fn place(name: &str) -> (u32, u32) {
    match name {
        "loader_core" => (mailbox::loader::CORE_START, mailbox::loader::CORE_STACK),
        "low" => (mailbox::LOW_GAME, u32::MAX),
        "unpacker" => (mailbox::packed::UNPACKER, u32::MAX),
        "other" => (0x18_0000, u32::MAX),
        "rig" => (mailbox::rig::BASE, mailbox::rig::BASE + 0x1_0000),
        _ => (0x10_0000, u32::MAX),
    }
}

fn main() {
    let scripts = std::env::var("LDSCRIPTS").expect("`cargo xtask` names the linker scripts");
    println!("cargo::rerun-if-env-changed=LDSCRIPTS");
    println!("cargo::rerun-if-changed={scripts}");
    println!("cargo::rerun-if-changed=src/bin");
    println!("cargo::rustc-link-search={scripts}");
    for entry in std::fs::read_dir("src/bin").expect("there are programs") {
        let path = entry.expect("the folder is readable").path();
        let name = path.file_stem().expect("a program has a name").to_string_lossy();
        let (base, stack) = place(&name);
        for (symbol, value) in [("_base", base), ("_stack", stack), ("_stack_size", 0x8000)] {
            println!("cargo::rustc-link-arg-bin={name}=--defsym={symbol}={value}");
        }
        println!("cargo::rustc-link-arg-bin={name}=-Tprogram.ld");
    }
}
