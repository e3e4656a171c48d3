//! `seal` and `unseal`

use super::key_of;
use crate::support::Project;
use std::fs;

const EXAMPLE: &str = "input/2022/examples/day1.txt";
const NOTES: &str = "input/2022/day2.md";
const ANSWERS: &str = "input/2022/answers.toml";

fn sealed_project() -> Project {
    let project = Project::with_lib("");
    project
        .write(".env", "# mine\r\nAOC_CONTACT=me")
        .write(EXAMPLE, "one\n")
        .write(ANSWERS, "version = 1\n\n[day1.k.part1]\nright = \"3\" # at last\n");
    project.aoc("seal").exits(0).prints("6 files sealed").never_says(&key_of(&project));
    project
}

/// Another machine, with the same key and the same sealed files.
fn twin_of(project: &Project) -> Project {
    let twin = Project::with_lib("").without_inputs();
    copy_sealed(project, twin.write(".env", project.read(".env")));
    twin
}

fn copy_sealed(from: &Project, to: &Project) {
    for (path, content) in from.files("sealed") {
        to.write(path.strip_prefix(&from.root).unwrap().to_str().unwrap(), content);
    }
}

#[test]
fn the_layout_is_pinned_and_everything_comes_back() {
    let project = sealed_project();
    assert!(
        project.read(".env").starts_with("# mine\r\nAOC_CONTACT=me\r\nAOC_KEY=AGE-SECRET-KEY-1")
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(project.path(".env").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    let (input, sealed) = (project.files("input"), project.files("sealed"));
    let names =
        ["answers.day1.toml", "day1.txt", "day2.txt", "day3.txt", "day4.txt", "examples/day1.txt"];
    assert!(sealed.keys().eq(&names.map(|name| project.path(&format!("sealed/2022/{name}.age")))));
    assert!(
        sealed.values().all(|content| content.starts_with(b"age-encryption.org/v1\n-> X25519 "))
    );

    fs::remove_dir_all(project.path("input")).unwrap();
    project.aoc("seal").exits(4).says("nothing to seal");
    assert_eq!(project.aoc("unseal --json").exits(0).column("action"), ["written"; 6]);
    assert_eq!(project.stored("input"), input);
    project.write(EXAMPLE, "one\r\n").write("input/2022/day1.txt", "");
    project.aoc("seal").exits(0).prints("0 files sealed").says("day1.txt is empty");
    assert_eq!(project.files("sealed"), sealed);
}

#[test]
fn answers_are_merged_and_no_side_s_edit_is_lost() {
    let first = sealed_project();
    let second = twin_of(&first);
    second.aoc("unseal").exits(0);
    first.write(EXAMPLE, "two\n").append(ANSWERS, "wrong = [\"a\"]\n");
    first.aoc("unseal").exits(0).says("newer than the sealed one");
    first.aoc("seal").exits(0).prints("2 files sealed");
    copy_sealed(&first, second.append(ANSWERS, "wrong = [\"b\"]\n"));

    second
        .write(NOTES, "mine\n")
        .aoc("seal")
        .exits(0)
        .prints("2 files sealed")
        .says("newer than yours");
    second.write(NOTES, "mine, and more\n").aoc("unseal").exits(0).never_says("--force");
    assert_eq!([second.read(EXAMPLE), second.read(NOTES)], ["two\n", "mine, and more\n"]);
    assert!(second.read(ANSWERS).ends_with("# at last\nwrong = [\"b\", \"a\"]\n"));

    let correct = || second.write(ANSWERS, second.read(ANSWERS).replace("\"3\"", "\"4\""));
    correct().aoc("unseal").exits(0).says("it has 4 for day 1 part 1, and the other side 3");
    second.aoc("unseal --force").exits(0).says("3 replaces 4").says("day2.md.replaced");
    assert!(second.read(&format!("{ANSWERS}.replaced")).contains("right = \"4\""));
    assert_eq!(second.read(&format!("{NOTES}.replaced")), "mine, and more\n");

    correct().aoc("seal").exits(0).prints("1 file sealed").says("4 replaces 3");
    copy_sealed(&second, &first);
    first.aoc("unseal").exits(0).says("4 replaces 3").never_says("Kept");
}

#[test]
fn a_conflict_is_named_and_force_keeps_what_it_replaces() {
    const MINE: &str = "input/2022/examples/day1-mine.txt";
    let first = sealed_project();
    let second = twin_of(&first);
    first.write(MINE, "first\n").aoc("seal").exits(0);
    second.write(MINE, "second\n").aoc("seal").exits(0);
    // As `git checkout --theirs sealed` does.
    copy_sealed(&first, &second);
    for line in ["unseal", "seal"] {
        second.aoc(line).exits(0).says("both sides have changed it");
    }
    assert_eq!(second.read(MINE), "second\n");
    second.aoc("unseal --force").exits(0);
    second.git("init -q");
    assert_eq!(second.git("ls-files --others --exclude-standard input .env"), "");
    assert_eq!(
        [second.read(MINE), second.read(&format!("{MINE}.replaced"))],
        ["first\n", "second\n"]
    );

    second.write(MINE, "third\n").aoc("seal").exits(0).prints("1 file sealed");
    copy_sealed(&second, first.write(MINE, "fourth\n").write(&format!("{MINE}.replaced"), "older"));
    first.aoc("seal --force").exits(0).prints("1 file sealed");
    assert_eq!(first.read(&format!("{MINE}.2.replaced")), "third\n");
    copy_sealed(&first, &second);
    second.aoc("unseal").exits(0).never_says("Kept");
    assert_eq!(second.read(MINE), "fourth\n");
}

#[test]
fn pinned_files_open_but_not_under_another_name() {
    use base64::Engine;
    const KEY: &str = "age-secret-key-1zrqazjzkg6fqsergwpg6kl2l9rram2yd6y99ca775lkcc5h9pt2smtl7s2";
    const INPUT: &str = "\
        YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBrWUwrN1dZRUNMUC82ZGNRQjg4eExJVno2a0gxdVhXc0dY\
        U0lCVCttOHdRCk9KM0FEZ2xSUjdYZGdTY2RZVU9mRnkzaU1jcitpbDBJMDJodFNPMXNsZ00KLS0tIEphR01ua1Bo\
        bzFlclJCcnREaE9keVByNzRsOGJiWTlGRGhXMkdnRFQwTTgKMAqFqwxrPaQDg05yulHTPEizczMkPC4AXos55qZL\
        lqdZcplN";
    const DAY: &str = "\
        YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBQSEQvN0FRbEtUck8xSE03Vk14SHVtMW8vM0JRVkt1RS9w\
        aWFnZWV0MGk0Cld1Vmh6K1Yzc2JBd3hUcEREWjkvNVBtZnNVak54NTdoSXpCZVRacHl4bU0KLS0tIFNUbnQ2NUtk\
        RGtaRzFwWjAzUS9qd1Jsb1lRcExJWlhNaHF4RVRBZk1iaTAKhyJE5Um85Y5fsgAvXf1WKjPjvF94uGIE5vcemg04\
        6Gh/YxEqcfcO6tzbx0N90lvuLCP9Sagf5lsH0/uC4EMwR5CJAo0VVZcd";
    let [input, day] = [INPUT, DAY].map(|it| base64::prelude::BASE64_STANDARD.decode(it).unwrap());
    let mut project = Project::with_lib("").without_inputs();
    project
        .write("sealed/2022/day1.txt.age", &input)
        .write("sealed/2022/answers.day1.toml.age", day);
    project.set("AOC_KEY", KEY).aoc("unseal").exits(0);
    assert_eq!(project.read("input/2022/day1.txt"), "abc\n");
    assert_eq!(project.read(ANSWERS), "version = 1\n\n[day1.k.part1]\nright = \"3\"\n");

    let sealed = project.files("sealed");
    fs::remove_dir_all(project.path("sealed")).unwrap();
    project.aoc("seal").exits(0);
    assert_eq!(project.files("sealed"), sealed);

    project.write("sealed/2022/day2.txt.age", input);
    project.aoc("unseal --force").exits(4).says("day2.txt.age was sealed under another name");
    assert!(!project.path("input/2022/day2.txt").exists());
}

#[test]
fn a_wrong_key_or_a_damaged_file_costs_nothing() {
    let mut project = sealed_project();
    let before = project.stored("");
    project.set("AOC_KEY", key_of(&sealed_project()));
    for line in ["seal", "seal --force", "unseal --force"] {
        project.aoc(line).exits(4).says("wrong key").never_says("AGE-SECRET");
    }
    project.set("AOC_KEY", "hunter2").aoc("seal").exits(4).says("no age key").never_says("hunter2");
    assert_eq!(project.stored(""), before);
    project.environment.remove("AOC_KEY");

    let twin = twin_of(&project);
    twin.write("input/2022/day9.txt", "x")
        .write(".env", "")
        .aoc("seal")
        .exits(4)
        .says("no AOC_KEY");
    assert_eq!(twin.read(".env"), "");

    let damaged = "sealed/2022/day2.txt.age";
    project.write(damaged, &before[&project.path(damaged)][..190]);
    fs::remove_file(project.path(EXAMPLE)).unwrap();
    project.aoc("unseal --force").exits(4).says("day2.txt.age is damaged");
    assert_eq!([project.read("input/2022/day2.txt"), project.read(EXAMPLE)], ["abc\n", "one\n"]);
    project.aoc("seal").exits(4).says("seal --force");
    project.aoc("seal --force").exits(0).says("kept in input/2022/day2.txt.age.replaced");
    fs::remove_file(project.path("input/2022/day2.txt.age.replaced")).unwrap();
    assert_eq!(project.stored(""), before);
}

#[test]
fn a_removed_example_is_not_brought_back() {
    let project = sealed_project();
    project.aoc("example remove -d 1").exits(0);
    project.aoc("seal").exits(0);
    let twin = twin_of(&project);
    for machine in [&project, &twin] {
        machine.aoc("unseal").exits(0);
        assert!(!machine.path(EXAMPLE).exists());
    }
}

#[cfg(unix)]
#[test]
fn no_name_or_link_leads_outside() {
    use std::os::unix::fs::symlink;
    let project = sealed_project();
    let content = fs::read(project.path("sealed/2022/day1.txt.age")).unwrap();
    project
        .write("sealed/...age", &content)
        .write("sealed/..\\x.age", &content)
        .write("outside/kept", "mine");
    symlink("me@laptop.123", project.path("input/2022/.#day1.md")).unwrap();
    project.aoc("seal").exits(4).never_says("day1.md");
    symlink("../outside", project.path("sealed/linked")).unwrap();
    fs::remove_dir_all(project.path("input/2022/examples")).unwrap();
    symlink("../../outside", project.path("input/2022/examples")).unwrap();
    let before = project.files("");
    for line in ["unseal --force", "seal --force"] {
        project
            .aoc(line)
            .exits(4)
            .says("sealed/...age could point outside")
            .says("sealed/..\\x.age could point outside")
            .says("sealed/linked is a link")
            .says("input/2022/examples is a link");
    }
    assert_eq!(project.files(""), before);
}
