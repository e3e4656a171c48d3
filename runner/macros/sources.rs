//! The two crates, as the runner carries them. This file is part of the runner.
//!
//! A folder with a `Cargo.toml` would be left out of the runner's package, so here the manifests
//! have another name.

/// Each file's path in a project's copy, and its text.
pub const SOURCES: &[(&str, &str)] = &[
    ("README.md", include_str!("README.md")),
    ("rustfmt.toml", include_str!("rustfmt.toml.tpl")),
    ("derive/Cargo.toml", include_str!("derive/manifest.toml")),
    ("runtime/Cargo.toml", include_str!("runtime/manifest.toml")),
    ("derive/src/argument.rs", include_str!("derive/src/argument.rs")),
    ("derive/src/expand.rs", include_str!("derive/src/expand.rs")),
    ("derive/src/function.rs", include_str!("derive/src/function.rs")),
    ("derive/src/generics.rs", include_str!("derive/src/generics.rs")),
    ("derive/src/lib.rs", include_str!("derive/src/lib.rs")),
    ("derive/src/root.rs", include_str!("derive/src/root.rs")),
    ("derive/src/spelling.rs", include_str!("derive/src/spelling.rs")),
    ("derive/src/target.rs", include_str!("derive/src/target.rs")),
    ("derive/src/tokens.rs", include_str!("derive/src/tokens.rs")),
    ("runtime/src/argument.rs", include_str!("runtime/src/argument.rs")),
    ("runtime/src/factory/mod.rs", include_str!("runtime/src/factory/mod.rs")),
    ("runtime/src/factory/session.rs", include_str!("runtime/src/factory/session.rs")),
    ("runtime/src/factory/traits.rs", include_str!("runtime/src/factory/traits.rs")),
    ("runtime/src/failure.rs", include_str!("runtime/src/failure.rs")),
    ("runtime/src/lib.rs", include_str!("runtime/src/lib.rs")),
    ("runtime/src/os.rs", include_str!("runtime/src/os.rs")),
    ("runtime/src/outcome.rs", include_str!("runtime/src/outcome.rs")),
    ("runtime/src/pairing.rs", include_str!("runtime/src/pairing.rs")),
    ("runtime/src/parameter.rs", include_str!("runtime/src/parameter.rs")),
    ("runtime/src/plain.rs", include_str!("runtime/src/plain.rs")),
    ("runtime/src/prepared.rs", include_str!("runtime/src/prepared.rs")),
    ("runtime/src/program.rs", include_str!("runtime/src/program.rs")),
    ("runtime/src/registry.rs", include_str!("runtime/src/registry.rs")),
    ("runtime/src/text.rs", include_str!("runtime/src/text.rs")),
    ("runtime/src/variant.rs", include_str!("runtime/src/variant.rs")),
];
