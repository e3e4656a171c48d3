//! A made-up user, so that no test reads or changes the developer's token, settings or cache.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// Below the home folder.
pub const CONFIG: &str = by_system(".config", "Library/Application Support", "AppData/Roaming");
pub const CACHE: &str = by_system(".cache", "Library/Caches", "AppData/Local");
/// Below [`CONFIG`].
pub const CARGO_AOC: &str =
    by_system("cargo-aoc", "com.github.gobanos.cargo-aoc", "gobanos/cargo-aoc/config");

const fn by_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => windows,
        (_, true) => macos,
        _ => linux,
    }
}

/// With these, a small project builds in a third of the time.
pub const QUICK_BUILDS: [(&str, &str); 2] =
    [("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1")];

/// The developer's variables that would steer the tool, cargo or git.
const STEERING_PREFIXES: &[&str] = &[
    "ADVENT_",
    "ALL_PROXY",
    "AOC",
    "CARGO_BUILD_",
    "CARGO_INCREMENTAL",
    "CARGO_PROFILE_",
    "CARGO_TERM_",
    "CLICOLOR",
    "GIT_",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_COLOR",
    "RUST_BACKTRACE",
    "RUST_LOG",
    "RUSTC_W",
    "XDG_",
];

pub fn forget_the_developer(command: &mut Command) {
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy().to_uppercase();
        if text == "CI" || STEERING_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            command.env_remove(name);
        }
    }
}

/// Only the toolchain and its downloaded crates are the developer's.
pub fn environment(home: &Path, target: &Path) -> BTreeMap<&'static str, OsString> {
    let real_home = env::home_dir().unwrap();
    let native = |below: &str| home.join(below.replace('/', path::MAIN_SEPARATOR_STR));
    let tool = |name, default: PathBuf| (name, env::var_os(name).unwrap_or(default.into()));
    let user = [
        ("HOME", home.into()),
        ("USERPROFILE", home.into()),
        ("APPDATA", native(CONFIG).into()),
        ("LOCALAPPDATA", native(CACHE).into()),
        tool("CARGO_HOME", real_home.join(".cargo")),
        tool("RUSTUP_HOME", real_home.join(".rustup")),
        // Under Wine, it is not the cargo that built the tests.
        tool("CARGO", env!("CARGO").into()),
        ("CARGO_TARGET_DIR", target.into()),
        ("CARGO_NET_OFFLINE", "true".into()),
        // Cargo would spend a third of a short call on reading the system's certificates.
        ("SSL_CERT_FILE", "/dev/null".into()),
        // A rustc that is over so soon need not hand memory back on the way.
        ("MALLOC_CONF", "dirty_decay_ms:-1,narenas:1".into()),
        ("GIT_CONFIG_NOSYSTEM", "1".into()),
        ("PAGER", "cat".into()),
        ("BROWSER", home.join("no-browser").into()),
        // Nothing listens here, so no test can reach the real site.
        ("AOC_BASE_URL", "http://127.0.0.1:1".into()),
    ];
    user.into_iter().chain(QUICK_BUILDS.map(|(name, value)| (name, value.into()))).collect()
}

/// The temporary folder is behind a link on macOS, and can have a shortened name on Windows.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap().to_str().unwrap().trim_start_matches(r"\\?\").into()
}

/// A path as the tool prints it, with `/` on every system. TOML takes it between single quotes.
pub fn shown(path: &Path) -> String {
    path.to_str().unwrap().replace(path::MAIN_SEPARATOR, "/")
}
