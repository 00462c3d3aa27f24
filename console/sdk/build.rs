//! Runs bindgen over the headers in `PS2SDK`, if that is set.

use std::path::PathBuf;
use std::{env, fs};

const HEADERS: [&str; 11] = [
    "errno.h",
    "syscallnr.h",
    "kernel.h",
    "sifdma.h",
    "sifcmd.h",
    "sifrpc.h",
    "loadfile-common.h",
    "fileio-common.h",
    "io_common.h",
    "libcdvd-common.h",
    "libpad.h",
];

/// Where an installed SDK, and its source tree, keep them.
const FOLDERS: [&str; 4] =
    ["common/include", "ee/include", "ee/kernel/include", "ee/rpc/pad/include"];

fn main() {
    println!("cargo::rerun-if-env-changed=PS2SDK");
    println!("cargo::rustc-check-cfg=cfg(ps2sdk)");
    let Some(sdk) = env::var_os("PS2SDK").map(PathBuf::from) else {
        return;
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // The C library is no part of the SDK, and nothing that we check comes from it.
    fs::create_dir_all(out.join("sys")).expect("OUT_DIR is writable");
    for header in ["sys/fcntl.h", "sys/unistd.h"] {
        fs::write(out.join(header), "").expect("OUT_DIR is writable");
    }
    bindgen::builder()
        .clang_arg(format!("-I{}", out.display()))
        .header_contents("all.h", &HEADERS.map(|name| format!("#include <{name}>\n")).concat())
        .clang_args([
            "--target=mipsel-unknown-none",
            "-march=mips2",
            "-D_EE",
            "-DNEWLIB_PORT_AWARE",
        ])
        .clang_args(["-ffreestanding", "-nostdlibinc"])
        .clang_args(FOLDERS.map(|folder| format!("-I{}", sdk.join(folder).display())))
        .use_core()
        .ignore_functions()
        .prepend_enum_name(false)
        .generate_comments(false)
        .layout_tests(false)
        .generate()
        .expect("PS2SDK does not hold ps2sdk's headers")
        .write_to_file(out.join("sdk.rs"))
        .expect("OUT_DIR is writable");
    println!("cargo::rustc-cfg=ps2sdk");
}
