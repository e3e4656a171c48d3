//! What the host needs of the system.

/// Ends the process over a trouble that is not the solver's.
pub fn give_up(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(2)
}

/// Changes when the runner dies. On Windows the system ends us then.
pub fn parent() -> u32 {
    #[cfg(unix)]
    return std::os::unix::process::parent_id();
    #[cfg(not(unix))]
    return 0;
}

/// Whether standard error is a terminal that is sure to understand escape codes.
#[cfg(any(feature = "log", test))]
pub fn errors_can_have_colour() -> bool {
    cfg!(unix) && std::io::IsTerminal::is_terminal(&std::io::stderr())
}
