//! The pages here are invented.

use super::*;
use crate::site::html;
use proptest::prelude::*;

const NUMBERS: &str = "1045\n77\n3982\n610\n28\n";
const QUESTION: &str = "<p><em>What is the total weight of the crates?</em></p>";

fn read(markup: &str) -> Article {
    Article::read(html::parse(markup.as_bytes()).root_element())
}

/// In `parts`, `[[x]]` is a block, `{{x}}` is emphasised code and `((x))` is plain code.
fn found(real_input: &str, parts: &[&str]) -> Vec<String> {
    let expand = |part: &&str| {
        let pairs = [
            ("[[", "<pre><code>"),
            ("]]", "</code></pre>"),
            ("{{", "<code><em>"),
            ("}}", "</em></code>"),
            ("((", "<code>"),
            ("))", "</code>"),
        ];
        let markup =
            pairs.iter().fold(part.to_string(), |markup, (old, new)| markup.replace(old, new));
        read(&if markup.contains('?') { markup } else { markup + QUESTION })
    };
    let articles: Vec<_> = parts.iter().map(expand).collect();
    let describe = |finding: Finding| {
        format!(
            "{}: {} = {}",
            finding.part,
            finding.input.trim_end().replace('\n', "/"),
            finding.answer
        )
    };
    find(&articles, Some(real_input)).into_iter().map(describe).collect()
}

#[test]
fn drawings_and_traces_are_told_from_inputs_by_their_shape() {
    let first = "<p>For example, a crate:</p>[[+--+\n|  |\n]]<p>Suppose these arrive:</p>[[4\n5\n]]
        <p>For example, stack them:</p>[[4 -> 4\n5 -> 9\n]]<p>They weigh {{9}}, not ((8)).</p>";
    let second = "<p>Multiplied, they give <em><code>20</code></em>.</p>";
    assert_eq!(found(NUMBERS, &[first, second]), ["1: 4/5 = 9", "2: 4/5 = 20"]);
}

#[test]
fn each_answer_goes_with_its_own_block() {
    let first = "<p>For example:</p>[[4\n5\n]]<p>The total weight is {{9}}.</p>
        <p>This larger example has a total weight of {{60}}:</p>[[10\n20\n30\n]]";
    let second = "<p>Here is another example:</p>[[7\n1\n]]<p>Its total weight is {{6}}.</p>
        <p>The first example now has a total weight of {{1}}.</p>";
    let expected = ["1: 10/20/30 = 60", "1: 4/5 = 9", "2: 4/5 = 1", "2: 7/1 = 6"];
    assert_eq!(found(NUMBERS, &[first, second]), expected);
}

#[test]
fn a_trace_leads_back_to_the_example_that_it_works_through() {
    let first = "<p>For example:</p>[[11\n12\n13\n14\n]]<p>That is {{50}}.</p>";
    let second = "<p>Consider a pair that jams:</p>[[3\n3\n]]<p>All of the unloading:</p>
        [[take 11, 12\ntake 13, 14\n]]<p>That leaves {{2}}.</p>";
    assert_eq!(found(NUMBERS, &[first, second])[1..], ["2: 11/12/13/14 = 2"]);
}

#[test]
fn a_map_with_a_path_drawn_in_is_no_new_example() {
    let page = "<p>For example:</p>[[#..\n.#.\n...\n..#\n]]<p>For example, one route:</p>
        [[#x.\n.#.\n.x.\n..#\n]]<p>It takes {{2}} steps.</p><p>How many steps?</p>";
    assert_eq!(found("#...#\n.#...\n...#.\n#.#..\n", &[page]), ["1: #../.#./.../..# = 2"]);
}

#[test]
fn a_list_has_an_example_in_each_item() {
    let page = "<p>For example:</p><ul><li>((uud)) ends on shelf ((1)).</li>
        <li>((dd)) ends on shelf ((0 - 2 = -2)), because ((2)) steps go down.</li>
        <li>((du)) passes ((-1)) and ((0)).</li></ul><p>Which shelf?</p>";
    assert_eq!(found("uuddudududdduuud", &[page]), ["1: uud = 1", "1: dd = -2"]);
}

#[test]
fn a_list_with_a_total_is_one_example() {
    let page = "<p>For example:</p><ul><li>((12)) is light.</li><li>((340)) is not.</li>
        <li>((5)) is.</li></ul><p>Of those above, the total weight is ((17)).</p>";
    assert_eq!(found(NUMBERS, &[page]), ["1: 12/340/5 = 17"]);
}

#[test]
fn a_short_input_may_stand_in_a_sentence() {
    let page = "<p>For example, with the word ((sled)), the code is ((52)).</p><p>Which code?</p>";
    assert_eq!(found("reindeer", &[page]), ["1: sled = 52"]);
}

#[test]
fn emphasis_on_a_piece_of_code_is_no_answer() {
    let page =
        "<p>For example:</p>[[98765\n11\n]]<p>That makes <code>98 + 11 = <em>109</em></code>,
        of <code><em>98</em>765</code> and <code>4<em>11</em></code>.</p>";
    assert_eq!(found(NUMBERS, &[page]), ["1: 98765/11 = 109"]);
}

#[test]
fn lines_that_were_wrapped_are_joined() {
    let page = "<p>For example, wrapped to fit:</p>[[1,2,\n3\n]]<p>That is {{6}}.</p>";
    assert_eq!(found("10,20,35,4,96", &[page]), ["1: 1,2,3 = 6"]);
}

#[test]
fn nothing_is_found_where_the_page_leaves_doubt() {
    for page in [
        "<p>For example:</p>[[4\n5\n]]<p>There are {{1}} light and {{1}} heavy.</p>
         <p>What is the one count multiplied by the other?</p>",
        "<p>For example:</p>[[4\n5\n]]<p>A larger example:</p>[[A B\nC D\n]]<p>That is {{9}}.</p>",
        "<p>For example:</p>[[4\n5\n]]<p>Do {{500}} rounds.</p><p>What is left after ((500))?</p>",
        "<p>For example:</p>[[4\n5\n]]<p>Mark it {{X}}.</p><p>How many are marked?</p>",
        "<p>They weigh {{9}}.</p>",
    ] {
        assert_eq!(found(NUMBERS, &[page]), [""; 0], "{page}");
    }
}

#[test]
fn a_block_keeps_its_text_and_a_finding_its_sentence() {
    let page = "<p>For <em>example</em>:</p><pre><code>\n  at=<10, -3><br/><em>b</em> &gt; &#99;\n</code></pre>
        <p>Wait. So <span title=\"x\">it</span> is <code><em>3</em></code> (or so). Go.</p><p>Well?</p>";
    let [finding] = &find(&[read(page)], None)[..] else { panic!("not one finding") };
    assert_eq!(finding.input, "  at=<10, -3>\nb > c\n");
    assert_eq!(finding.sentence, "So it is 3 (or so).");
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn tag_soup_gives_no_panic_and_no_escape_code(
        soup in "(</?(p|em|code|pre|ul|li)>|<pre>1\n2</pre>|<code><em>7</em></code>|For example|the larger example|wrapped|[.:?é1 \n]|&#27;){0,40}",
        input in "[1é ,#\n]{0,20}",
    ) {
        for finding in find(&[read(&soup), read(&soup)], Some(&input)) {
            let all = [finding.input, finding.answer, finding.sentence].concat();
            prop_assert!(!all.contains(|c: char| c.is_control() && c != '\n'), "{all:?}");
        }
    }

    #[test]
    fn an_escaped_block_comes_back(block in "[ <>&a#]{0,6}[<>&a#](\n[ <>&a#]{1,6}){0,3}\n") {
        let escaped = block.replace('&', "&amp;").replace('<', "&lt;");
        let article = read(&format!("<pre><code>{escaped}</code></pre>"));
        prop_assert_eq!(Vec::from_iter(article.blocks()), [block.as_str()]);
    }
}
