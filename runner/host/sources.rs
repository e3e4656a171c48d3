//! The host's files, as the runner carries them. This file is part of the runner, not of the host.

/// Each file's path below this folder, and its text.
pub const SOURCES: &[(&str, &str)] = &[
    ("lib.rs", include_str!("lib.rs")),
    ("call.rs", include_str!("call.rs")),
    ("events.rs", include_str!("events.rs")),
    ("glue.rs", include_str!("glue.rs")),
    ("logger.rs", include_str!("logger.rs")),
    ("measure/heap.rs", include_str!("measure/heap.rs")),
    ("measure/mod.rs", include_str!("measure/mod.rs")),
    ("measure/os.rs", include_str!("measure/os.rs")),
    ("measure/stacks.rs", include_str!("measure/stacks.rs")),
    ("measure/time.rs", include_str!("measure/time.rs")),
    ("os.rs", include_str!("os.rs")),
    ("run.rs", include_str!("run.rs")),
    ("solver.rs", include_str!("solver.rs")),
];
