use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

/// The summary without its figures.
fn pattern(input: &str, examples: &[&str]) -> String {
    let inferred = infer(input, examples);
    assert!(inferred.is_typed, "{}", inferred.summary);
    let like = |line: &str| {
        let (_, pattern) = line.split_once("like `").unwrap_or(("", line));
        pattern.split("`, with").next().unwrap().trim_end_matches('`').to_owned()
    };
    inferred.summary.lines().map(like).collect::<Vec<_>>().join(" & ")
}

fn input_type(input: &str) -> String {
    let parser = infer(input, &[]).parser;
    parser.lines().next().unwrap().replace("pub type Input = ", "").replace(';', "")
}

#[test]
fn lines_share_their_fixed_text() {
    for (input, expected) in [
        ("3-14,7-9\n10-22,1-5", "N-N,N-N"),
        ("at -3,-4\nat 5,-60", "at N,N"),
        ("pier-3 +4\npier-12 -6", "pier-N N"),
        ("Q7\nZ120\nQ33", "CN"),
        ("ox: 1 2 3 | ab\nelk: 4 | cde", "WORD: N … | WORD"),
        (
            "Tray 1: 2 figs, 3 nuts; 4 figs\nTray 2: 9 pies; 1 tart, 2 buns, 3 pies; 5 nuts\nTray 3: 1 bun",
            "Tray N: N WORD, …; …",
        ),
        ("ab-cd-7[e1]\nf-ghi-jk-120[lm]", "WORD-…-N[WORD]"),
        ("at <  3, 40>\nat <-12,  5>", "at <N, N>"),
        ("1 gnome in 2 sheds\n3 gnomes in 1 shed", "N gnome(s) in N shed(s)"),
        ("[1,[2,[]]]\n[[30],4]", "[N,[…]]"),
        ("hop 1\nnap\nhop -22\nspin 1 b\nspin a c\nnap", "(nap|hop N|spin (N|C) C)"),
        ("1,20\n300,4\n\nbend x=7\nbend y=12", "N,N & bend C=N"),
        ("1\t20\t3\t4\n5\t6\t70\t8\t9", "N …"),
        ("1,-2,3,-4,5,", "N"),
        (
            "Pen 1: ox: 1, elk: 2, yak: 3\nPen 2: elk: 40, gnu: 5, ox: 6\nPen 3: cat: 1, gnu: 2, yak: 9",
            "Pen N: WORD: N, …",
        ),
        ("top shelf: 1-2\nbin: 30-40\nlow shelf: 5-6\nattic: 7-8", "TEXT: N-N"),
    ] {
        assert_eq!(pattern(input, &[]), expected, "{input}");
    }
}

#[test]
fn digits_are_cells_in_a_grid_and_numbers_elsewhere() {
    assert_eq!(input_type("1234\n5678\n9123\n4567"), "Vec<Vec<u32>>");
    assert_eq!(input_type("0110\n1011"), "Vec<Vec<u32>>");
    assert_eq!(input_type("12.#\n.345\n6*7."), "Vec<Vec<char>>");
    assert_eq!(input_type("1234\n5678\n9123\n4567\n8912\n3456"), "Vec<i64>");
    assert_eq!(input_type("[1,[]]\n[[20]]"), "Vec<Nested>");
    assert_eq!(input_type("12\n3\n\n456"), "Vec<Vec<i64>>");
    assert_eq!(input_type(&"1234567890".repeat(4)), "Vec<u32>");
}

#[test]
fn numbers_are_as_wide_as_their_sum_needs() {
    assert_eq!(input_type("4000000000000000000\n5000000000000000000"), "Vec<i64>");
    assert_eq!(input_type("5000000000000000000\n5000000000000000001"), "Vec<i128>");
}

#[test]
fn the_summary_counts_lines_and_cells() {
    let pairs: String = (0..1000).map(|n| format!("{}-99,1-{}\n", n % 9 + 1, n % 90 + 2)).collect();
    assert_eq!(infer(&pairs, &[]).summary, "1,000 lines like `N-N,N-N`, with numbers from 1 to 99");
    assert_eq!(infer("S.#\n..#\n", &[]).summary, "2 lines of 3: `.` 3, `#` 2, `S` 1");
    assert!(!infer("\x1b[2J 1\n\x1b[2J 22\n", &[]).summary.contains('\x1b'));
}

#[test]
fn the_shape_fits_the_examples_too() {
    assert_eq!(pattern("1,20,3\n4,5,6", &[]), "N,N,N");
    assert_eq!(pattern("1,20,3\n4,5,6", &["7,8"]), "N,…");
    assert_eq!(pattern("ox has 1\nox has 22", &["elk has 3"]), "WORD has N");
    let inferred = infer("1,20,3\n4,5,6", &["Nothing (like it) at all"]);
    assert!(!inferred.is_typed && inferred.summary.contains("both the input and its examples"));
    assert!(inferred.parser.contains("Vec<String>") && inferred.parser.contains("only splits"));
}

#[test]
fn one_odd_line_among_thousands_is_seen() {
    let mut lines: Vec<_> = (0..3000).map(|n| format!("ox has {n}")).collect();
    lines[1234] = "elk has 5".into();
    assert_eq!(pattern(&lines.join("\n"), &[]), "WORD has N");
}

#[test]
fn fields_are_named_from_the_fixed_text() {
    for (input, expected) in [
        ("Sled 1: speed=3, at 4,5\nSled 2: speed=10, at -1,0", "id speed x y"),
        ("#1 @ 3,4: 5x6\n#2 @ 30,4: 7x8", "id x y width height"),
        ("Ayr to Bude = 3\nCork to Ely = 12", "from to number"),
        ("ab OR cd -> ef\nxy NAND zw -> uv", "left op right to"),
        ("Max speed: 3\nType: 12", "max_speed type_value"),
        ("Ann ran 3 miles from 4 to 5\nBo ran 12 miles from 6 to 7", "name miles from to"),
        ("Lamp at x=1: wick at x=2\nLamp at x=30: wick at x=4", "lamp_x wick_x"),
    ] {
        let parser = infer(input, &[]).parser;
        let fields =
            parser.lines().filter_map(|line| line.strip_prefix("    pub ")?.split(':').next());
        assert_eq!(fields.collect::<Vec<_>>().join(" "), expected, "{parser}");
    }
}

#[test]
fn no_value_is_copied_into_the_source() {
    for input in [
        "qzjx",
        "key: qzjx",
        "qzjx vkw plm",
        "qzjx=1,vkw=2,plm=3,rt=4,uv=5,wy=6",
        "Crate 4711 holds 1\nCrate 4711 holds 2",
        "owner=qzjx size=1\nowner=qzjx size=22",
        "start: #..##.#",
    ] {
        let parser = infer(input, &[]).parser;
        assert!(["qzjx", "4711", "#..#"].iter().all(|value| !parser.contains(value)), "{parser}");
    }
}

#[test]
fn a_file_gives_one_parser_however_it_was_saved() {
    let clean = "Sack 1:\n3,40\n5,6\n\nSack 2:\n7,8\n";
    for saved in [clean.replace('\n', "\r\n"), clean.trim_end().into(), format!("{clean}\n\n")] {
        assert_eq!(infer(&saved, &[]).parser, infer(clean, &[]).parser);
    }
}

#[test]
fn past_the_limit_it_only_splits_lines() {
    let inferred = infer(&"123456,654321\n".repeat(SIZE_LIMIT / 14 + 2), &[]);
    assert!(!inferred.is_typed && inferred.summary.contains("larger than 1 MiB"));
    assert!(
        !infer(&format!("{}{}", "[".repeat(9000), "]".repeat(9000)), &[]).parser.contains("Nested")
    );
}

/// What a gap holds in each line: numbers or words, and between several of them a separator.
fn column(lines: usize) -> impl Strategy<Value = Vec<(String, Vec<Value>)>> {
    let number = (-9999..99_999i128).prop_map(|n| (n.to_string(), Value::Number(n))).boxed();
    let word = "[A-Z][a-z]{3,6}".prop_map(|word| (word.clone(), Value::Text(word))).boxed();
    let separator = prop::sample::select(vec![None, None, Some(","), Some(", "), Some(" ")]);
    (prop::sample::select(vec![number, word]), separator).prop_flat_map(move |(item, separator)| {
        let items = prop::collection::vec(item, if separator.is_some() { 1..7 } else { 1..2 });
        let join = move |items: Vec<(String, Value)>| {
            let (texts, values): (Vec<_>, _) = items.into_iter().unzip();
            (texts.join(separator.unwrap_or_default()), values)
        };
        prop::collection::vec(items.prop_map(join), lines)
    })
}

fn leaves(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) | Value::Text(_) => vec![value.clone()],
        _ => value.children().iter().flat_map(leaves).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_random_shape_reads_back_its_values(
        columns in prop::collection::vec(column(24), 2..5),
        between in Just(vec![": ", " -> ", " | ", " weighs ", "; size=", " @ ", " near "]).prop_shuffle(),
        prefix in prop::sample::select(vec!["", "Box ", "#"]),
        lines_per_section in prop::sample::select(vec![4, 24]),
    ) {
        let (mut input, mut expected) = (String::new(), Vec::new());
        for line in 0..24 {
            for (index, column) in columns.iter().enumerate() {
                input += if index == 0 { prefix } else { between[index] };
                input += &column[line].0;
                expected.extend(column[line].1.clone());
            }
            input += if (line + 1) % lines_per_section == 0 { "\n\n" } else { "\n" };
        }
        let (_, values) = checked(&[input.trim_end()]).expect(&input);
        prop_assert_eq!(leaves(&values[0]), expected);
    }

    #[test]
    fn any_text_gets_a_parser(input in "([ab0-2é ,:=#\\[\\]\"-]{0,9}\n{1,2}){0,6}", example in "[a1 ,\n]{0,9}") {
        let parser = infer(&input, &[&example]).parser;
        prop_assert!(parser.is_ascii() && parser.contains("pub fn parse(input: &str) -> Input"));
    }
}
