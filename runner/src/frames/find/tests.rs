use super::*;
use crate::frames::pen::Pen;
use proptest::prelude::*;

/// Each frame as `caption: row/row`, with a long cell in brackets and a coloured one before a `*`.
fn shown(frames: &[Frame], symbols: &Symbols) -> Vec<String> {
    let cell = |cell| match symbols.get(cell) {
        Some(symbol) if symbol.colour.is_some() => format!("{}*", symbol.text),
        Some(symbol) => format!("({})", symbol.text),
        None => cell.to_string(),
    };
    let row = |row: &String| row.chars().map(cell).collect::<String>();
    let rows = |frame: &Frame| frame.rows.iter().map(row).collect::<Vec<_>>().join("/");
    frames.iter().map(|frame| format!("{}: {}", frame.caption, rows(frame))).collect()
}

fn found(output: &str) -> Vec<String> {
    let mut symbols = Symbols::default();
    shown(&Finder::find_all(output.as_bytes(), &mut symbols), &symbols)
}

#[test]
fn rectangles_are_frames_and_the_lines_before_them_captions() {
    assert_eq!(
        found("start\n\nStep 1\n#..\n.#.\n..#\n\nStep 2\r\n####\r\n#..#\r\n#..#\r\n####"),
        ["start\nStep 1: #../.#./..#", "Step 2: ####/#..#/#..#/####"]
    );
    assert_eq!(found("   \n # \n   \n\n   \n   \n   \n"), [":    / # /   "]);
    assert_eq!(found("abcd\nefgh\nijkl\n"), [": abcd/efgh/ijkl"]);
    assert_eq!(found("aaab c\nabbb  \n  cccd\n"), [": aaab c/abbb  /  cccd"]);
    assert_eq!(found("|.@|\n|##|\n+--+\n"), [": |.@|/|##|/+--+"]);
}

#[test]
fn a_caption_or_a_rule_as_wide_as_the_frames_still_parts_them() {
    let grid = "#.....\n.#....\n..#...\n";
    for between in ["Step 1", "t=1000", "t = 10", "TURN 7", "------", "======", "12, 13"] {
        let frames = found(&format!("{between}\n{grid}{between}\n{grid}"));
        assert_eq!(frames.len(), 2, "{between}");
        assert!(frames.iter().all(|frame| frame.ends_with(": #...../.#..../..#...")), "{frames:?}");
    }
    assert_eq!(found("---\n-#-\n---\n---\n---\n"), [": ---/-#-/---/---/---"]);
}

#[test]
fn a_log_has_no_frames() {
    let logs = [
        "step #: ok",
        "x = #",
        "i=# j=#",
        "(#, 2)",
        "#,#",
        "# -> 4",
        "[src/day1.rs:3:5] sum = #",
        "Point { x: #, y: 0 }",
        "visiting node #",
        "#",
        "\r#%\x1b[1A",
    ];
    for log in logs {
        let lines: String = (1..6).map(|n| log.replace('#', &n.to_string()) + "\n").collect();
        assert_eq!(found(&lines), [""; 0], "{log}");
    }
    assert_eq!(found("###\n...\n\n#\n##\n###\n####\n"), [""; 0]);
    assert_eq!(found("\x1b[2J\x1b[Hthe answer is 5\n"), [""; 0]);
}

#[test]
fn spaces_between_cells_are_dropped() {
    for grid in ["# . .\n. # .\n. . #\n", "# . . \n. # . \n. . # \n", " # . .\n . # .\n . . #\n"] {
        assert_eq!(found(grid), [": #../.#./..#"], "{grid:?}");
    }
    assert_eq!(found("#   #\n  #  \n#   #\n"), [": #   #/  #  /#   #"]);
    let numbers = [": 1(20)3/4(-5)(600)/789"];
    assert_eq!(found("  1  20   3\n  4  -5 600\n  7   8   9\n"), numbers);
    assert_eq!(found("1 20 3\n4 -5 600\n7 8 9\n"), numbers);
    assert_eq!(found("1\t20\t3\n4\t-5\t600\n7\t8\t9\n"), numbers);
    assert_eq!(found("[1, 20, 3]\n[4, -5, 600]\n[7, 8, 9]\n"), numbers);
    assert_eq!(found(&"['#', ' ', '.']\n".repeat(3)), [": # ./# ./# ."]);
    assert_eq!(found(" #  #  #\n # 10 11\n #  9  .\n"), [": ###/#(10)(11)/#9."]);
}

#[test]
fn a_wide_character_is_one_cell() {
    assert_eq!(found("█·█\n·█·\n███\n"), [": █·█/·█·/███"]);
    assert_eq!(found("🟥⬛⬛\n⬛🟥⬛\n⬛⬛❤️\n"), [": 🟥⬛⬛/⬛🟥⬛/⬛⬛(❤️)"]);
    assert_eq!(found("🤖....\n..🤖[]\n##  ##\n"), [": 🤖../.🤖([])/# #"]);
    assert_eq!(found("🤖..\n.🤖🤖\n...\n"), [": 🤖../.🤖🤖/..."]);
    assert_eq!(found("木 口 口\n口 木 口\n口 口 木\n"), [": 木口口/口木口/口口木"]);
    assert_eq!(found(".🤖..\n.....\n..🤖.\n"), [": .🤖🤖../...../..🤖🤖."]);
}

#[test]
fn colours_stay_with_their_cells() {
    let output =
        "\x1b[1mRound 1\x1b[0m\n\x1b[31m# \x1b[0m.\n.\x1b[44m \x1b[m.\n..\x1b[38;2;1;2;3m#\n";
    assert_eq!(found(output), ["Round 1: #* ./. *./..#*"]);
    let colour = |parameters| {
        let mut pen = Pen::default();
        pen.set(parameters);
        pen.colour_of(false)
    };
    assert_eq!(colour("1;38;2;1;2;3"), Some(0x010203));
    assert_eq!(colour("31;48;5;196"), Some(0xff0000));
    assert_eq!(colour("38;5;232"), Some(0x080808));
    assert_eq!([colour("31;39"), colour("31;0"), colour("38;2;1")], [None; 3]);
}

#[test]
fn a_screen_is_a_frame_whatever_its_shape() {
    for clear in ["\x1b[2J", "\x1b[2J\x1b[1;1H", "\x1b[H\x1b[2J\x1b[3J", "\x1bc", "\x1b[H", "\x0c"]
    {
        let output =
            format!("{clear}Step 1\n#\n\n###\nscore: 5\n{clear}Step 2\n.#\n{clear}all done\n");
        assert_eq!(found(&output), ["Step 1\nscore: 5: #  /   /###", "Step 2: .#"], "{clear:?}");
    }
    assert_eq!(found("\x1bcone line\n\x1bctwo lines\n"), [": one line", ": two lines"]);
    assert_eq!(found("\x1b[2J\x1b[2;3H#\x1b[1;2Ho\x1b[2;1H@\x1b[2J"), [":  o /@ #"]);
}

#[test]
fn a_screen_that_is_cleared_once_or_drawn_over_has_blocks() {
    let grid = "#..\n.#.\n..#\n";
    assert_eq!(found(&format!("\x1b[2J{grid}\n{grid}")).len(), 2);
    assert_eq!(found(&format!("{grid}\x1b[3A{grid}\x1b[3F{grid}")).len(), 3);
    let many = MOST_ROWS / 4 + 10;
    assert_eq!(found(&format!("\x1b[2J{}\x1b[2J", format!("{grid}\n").repeat(many))).len(), many);
}

#[test]
fn endless_output_stays_within_the_limits() {
    let sizes = |output: String| -> Vec<_> {
        Finder::find_all(output.as_bytes(), &mut Symbols::default())
            .iter()
            .map(Frame::size)
            .collect()
    };
    assert_eq!(sizes("#.#\n".repeat(MOST_ROWS + 3)), [(3, MOST_ROWS), (3, 3)]);
    assert_eq!(sizes(("█".repeat(20_000) + "\n").repeat(3)), [(line::LONGEST_LINE, 3)]);
    assert_eq!(sizes("\x1bc#\x1b[99999;99999H##\x1bc".into()), [(1, 401)]);
    let log: String = (0..50).map(|number| format!("line {number}\n")).collect();
    assert!(found(&(log + "###\n###\n###\n"))[0].starts_with("line 40\n"));
}

const NOISE: &str =
    "(\\PC|[#. \n\n\r\t1,]|\x1b|\x1b[]\\[(]|\x1b\\[[0-9;]{0,4}[mHJKABCDG]|🤖|\u{200d}){0,60}";

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn a_grid_is_found_after_any_noise_however_the_output_is_cut(
        noise in NOISE,
        rows in prop::collection::vec("[#.█é]{5}", 3..6),
        length in 1..9_usize,
    ) {
        let output = format!("{noise}\x07\x07\x1b[0m\x1bc#\x1bcStep 1\n{}\n", rows.join("\n"));
        let (mut finder, mut symbols, mut frames) = (Finder::default(), Symbols::default(), vec![]);
        for chunk in output.as_bytes().chunks(length) {
            frames.extend(finder.read(chunk, &mut symbols));
        }
        frames.extend(finder.finish(&mut symbols));
        prop_assert_eq!(shown(&frames, &symbols), found(&output));
        prop_assert_eq!(&frames.last().unwrap().rows, &rows);
        for frame in &frames {
            prop_assert!(frame.rows.iter().all(|row| row.chars().count() == frame.width));
        }
    }

    #[test]
    fn bytes_that_are_not_text_hide_no_frame(noise in prop::collection::vec(0x80..=0xff_u8, 0..20)) {
        let output = [&noise, &b"\n\n#..\n.#.\n..#\n"[..]].concat();
        prop_assert_eq!(Finder::find_all(&output, &mut Symbols::default()).len(), 1);
    }
}
