//! Decides what each pass of the watch runs.
