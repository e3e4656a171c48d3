//! Tells the crate what the compiler at hand can do.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo:rerun-if-env-changed=RUSTC");
    // A version that cannot be read is taken for a recent one.
    let minor = minor_version().unwrap_or(u32::MAX);
    for (name, since) in [("private_types_may_leak", 74), ("custom_errors", 85)] {
        if minor >= 80 {
            println!("cargo:rustc-check-cfg=cfg({name})");
        }
        if minor >= since {
            println!("cargo:rustc-cfg={name}");
        }
    }
    // Until then, Apple's linker could drop a library's constructors, and its solvers with them.
    let is_apple = env::var("CARGO_CFG_TARGET_VENDOR").map_or(false, |vendor| vendor == "apple");
    assert!(
        !is_apple || minor >= 87,
        "on macOS, Sleigh's macros need Rust 1.87: run `rustup update`, or go back with \
         `cargo aoc macros aoc-runner`"
    );
}

fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8(output.stdout).ok()?.split('.').nth(1)?.parse().ok()
}
