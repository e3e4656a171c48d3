//! `cargo aoc`

fn main() -> std::process::ExitCode {
    aoc_sleigh::main()
}
