//! Where the token comes from, and how it is stored.

use crate::support::mock::Mock;
use crate::support::{Project, TOKEN};

#[test]
fn the_first_source_that_is_set_wins() {
    let mut project = Project::with_lib("");
    let token = |n: u8| format!("{}000{n}", "a".repeat(32));
    let in_use = |project: &Project, n: u8, source: &str| {
        project
            .aoc("credentials")
            .exits(0)
            .prints(&format!("*000{n} from"))
            .prints(source)
            .never_says("aaaa");
    };
    project.aoc("credentials").exits(4).says("no session token");
    in_use(
        project.write("../home/.config/aocd/token", format!("{} and more", token(1))),
        1,
        "aocd",
    );
    in_use(
        project.write(&project.config("adventofcode.session"), token(2)),
        2,
        "/adventofcode.session",
    );
    in_use(project.write("../home/.adventofcode.session", token(3)), 3, "/.adventofcode.session");
    in_use(
        project.write(&project.credentials(), format!("session = \"{}\"", token(4))),
        4,
        "credentials.toml",
    );
    in_use(project.set("ADVENT_OF_CODE_SESSION", token(5)), 5, "ADVENT_OF_CODE_SESSION");
    in_use(project.write(".env", "AOC_SESSION=\n"), 5, "ADVENT_OF_CODE_SESSION");
    in_use(project.write(".env", format!("AOC_SESSION={}", token(6))), 6, ".env");
    in_use(project.set("AOC_SESSION", ""), 6, ".env");
    in_use(project.set("AOC_SESSION", token(7)), 7, "variable AOC_SESSION");
}

#[test]
fn dot_env_is_read_as_editors_and_shells_save_it() {
    let project = Project::with_lib("");
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for content in [
        format!("\u{feff}AOC_SESSION={TOKEN}\r\n").into_bytes(),
        format!("My settings\rexport aoc_session = 'session={TOKEN}' \r").into_bytes(),
        format!("\"AOC_SESSION={TOKEN}\" \r\n").into_bytes(),
        format!("AOC_SESSION=“{TOKEN}”").into_bytes(),
        [b"# caf\xe9\nAOC_SESSION=", TOKEN.as_bytes()].concat(),
        utf16(format!("\u{feff}AOC_SESSION=\"{TOKEN}\"\r\n")),
        [b"A=b\n".to_vec(), utf16(format!("AOC_SESSION={TOKEN}\r\n"))].concat(),
    ] {
        project.write(".env", &content).aoc("credentials").exits(0).prints("*0123 from");
    }
    project
        .write(".env", format!("\nAOC_SESSION: {TOKEN}"))
        .aoc("credentials")
        .exits(4)
        .says("line 2 of")
        .never_says(TOKEN);
}

#[test]
fn a_token_is_stored_privately_where_cargo_aoc_keeps_it() {
    let project = Project::empty();
    project.write(&project.credentials(), "# mine\nother = 1\n");
    let [first, second] = ["1a", "2b"].map(|digits| digits.repeat(64));
    project.aoc(&format!("credentials {first}")).exits(0).never_says(&first);
    project.aoc(&format!("credentials -s {second}")).exits(0);
    for word in ["verify", "2022", "add", "paste_your_session_cookie_in_here", "verify --force"] {
        project.aoc(&format!("credentials {word}")).exits(4).says("is no token").says("--verify");
    }
    let stored = project.read(&project.credentials());
    assert_eq!(stored, format!("# mine\nother = 1\nsession = \"{second}\"\n"));
    project
        .aoc_with_stdin("credentials -", format!("session={TOKEN}\r\n").as_bytes())
        .exits(0)
        .never_says(TOKEN);
    project.aoc_with_stdin("credentials -", b"\n").exits(4).says("empty");
    assert!(project.read(&project.credentials()).contains(TOKEN));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            project.path(&project.credentials()).metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    project.write(&project.credentials(), format!("session = {TOKEN}"));
    project.aoc("credentials").exits(4).says("damaged").never_says(TOKEN);
    project.aoc(&format!("credentials {first}")).exits(4).says("--force");
    project.aoc(&format!("credentials {first} --force")).exits(0).says("toml.replaced");
    assert_eq!(project.read(&(project.credentials() + ".replaced")), format!("session = {TOKEN}"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_prompt_hides_the_token() {
    let project = Project::empty();
    let mut command = project.on_terminal("credentials -");
    command.stdin(std::process::Stdio::piped());
    let mut terminal = project.start_command(command);
    terminal.wait_for("Paste");
    // The prompt is printed a moment before the echo is turned off.
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::io::Write::write_all(
        terminal.child.stdin.as_mut().unwrap(),
        format!("{TOKEN}\n").as_bytes(),
    )
    .unwrap();
    terminal.wait_for("stored in");
    assert!(
        !terminal.printed().contains(TOKEN) && project.read(&project.credentials()).contains(TOKEN)
    );
}

#[test]
fn only_a_token_that_works_is_stored_when_verifying() {
    let mock = Mock::start();
    let mut project = Project::empty();
    project.set("AOC_BASE_URL", &mock.address);
    project.aoc("credentials expired --verify").exits(4).says("wrong or expired");
    project.aoc("credentials").exits(4);
    project.aoc(&format!("credentials {TOKEN} --verify")).exits(0).prints("logged in as tester");
    project.aoc("credentials --verify").exits(0).prints("logged in as tester");
}
