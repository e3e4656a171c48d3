//! What a benchmark ran on, and was built with.

use serde::{Deserialize, Serialize};

/// Times are comparable only where all of this is equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub cpu: String,
    pub compiler: String,
    pub profile: String,
    pub features: String,
}

/// The processor's model, or at least its architecture.
pub fn cpu() -> String {
    let on_linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(
            info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned(),
        )
    };
    let on_windows = || std::env::var("PROCESSOR_IDENTIFIER").ok();
    let on_macos = || {
        let mut sysctl = crate::os::process::untrusted("sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    let model = on_linux().or_else(on_windows).or_else(on_macos);
    model.as_deref().unwrap_or(std::env::consts::ARCH).trim().to_owned()
}

/// Such as "linux, x86_64, 2 cores".
pub fn system() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let plural = if cores == 1 { "" } else { "s" };
    format!("{}, {}, {cores} core{plural}", std::env::consts::OS, std::env::consts::ARCH)
}
