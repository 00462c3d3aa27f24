//! Gives each program its place in memory.

#[expect(dead_code, reason = "only the layouts matter here")]
#[path = "src/layout.rs"]
mod layout;

fn main() {
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("cargo names the crate's folder");
    println!("cargo::rerun-if-changed=retail.ld");
    println!("cargo::rustc-link-search={folder}");
    for program in [layout::USUAL, layout::SMALL, layout::SECOND] {
        let symbols = [
            ("_base", program.base),
            ("_habits", program.habits()),
            ("_send_command", program.send_command()),
            ("_send_packet", program.send_packet()),
            ("_ballast", program.ballast().start),
            ("_ballast_end", program.ballast().end),
            ("_variables", program.variables),
            ("_variables_end", program.own_variables().end),
        ];
        for (symbol, value) in symbols {
            println!("cargo::rustc-link-arg-bin={}=--defsym={symbol}={value}", program.binary);
        }
    }
    println!("cargo::rustc-link-arg-bins=-Tretail.ld");
}
