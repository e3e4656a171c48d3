use super::drawings::PageBlock;
use super::*;

const STEPS: [&str; 3] = ["o..\n...\n###\n", "...\no..\n###\n", "...\n.o.\n###\n"];

fn record(output: &str, page: &[(&str, bool)]) -> Recording {
    let block = |&(text, is_of_own_part): &(&str, _)| PageBlock {
        text: text.into(),
        is_of_own_part,
        is_input: false,
    };
    let mut recorder = Recorder::default();
    recorder.read(false, output.as_bytes());
    recorder.finish("part 1".into(), &page.iter().map(block).collect::<Vec<_>>())
}

#[test]
fn the_lines_of_the_two_streams_do_not_mix() {
    let mut recorder = Recorder::default();
    for row in STEPS[0].split_inclusive('\n') {
        recorder.read(false, row.as_bytes());
        recorder.read(true, b"#####\n");
    }
    assert_eq!(recorder.finish(String::new(), &[]).count(), 2);
}

#[test]
fn the_first_drawing_that_no_frame_equals_is_set_beside_the_nearest() {
    let output =
        format!("{}\n\x1b[33m{}\x1b[0m\n...\noo.\n##.\n\n.oo\n.o.\n###\n", STEPS[0], STEPS[1]);
    let steps = format!("After 1:\n{}\nAfter 2:\n{}", STEPS[1], STEPS[2]);
    let page =
        [("1,2 -> 3,4\n", true), ("....\n....\n....\n", true), (STEPS[0], true), (&steps, true)];
    let recording = record(&output, &page);
    let equal: Vec<_> = recording.drawings.iter().map(|drawing| &drawing.equal[..]).collect();
    assert_eq!(equal, [&[0][..], &[1], &[]]);
    assert_eq!(
        recording.remark().unwrap(),
        "part 1: no frame equals the puzzle's drawing 3; frame 1 differs from it in 2 cells"
    );
    assert_eq!(record(&STEPS.join("\n"), &page).remark(), None);
}

#[test]
fn the_other_part_s_drawings_count_only_for_want_of_others() {
    assert_eq!(record(STEPS[0], &[(STEPS[1], false), (STEPS[0], true)]).first_missed(), None);
    assert_eq!(record(STEPS[0], &[(STEPS[0], false), (STEPS[1], false)]).first_missed(), Some(1));
}

#[test]
fn what_was_printed_cannot_become_markup() {
    let attack = "</script><!-- <img src=x> and so on";
    let mut recording = record(&format!("{attack}\n<b>\n<i>\n<u>\n"), &[("<b>\n<i>\n<s>\n", true)]);
    recording.title = attack.into();
    let page = html(attack, &[recording]);
    assert_eq!(page.matches("</script>").count(), 3);
    assert!(!["<img", "<!--", "<b>", "<s>"].iter().any(|markup| page.contains(markup)));
    assert!(page.contains(r"\u003c/script>\u003c!-- \u003cimg src=x> and so on"));
}

/// The size, and the colours of each image's pixels.
fn decoded(recordings: &[Recording]) -> ((u16, u16), Vec<Vec<[u8; 3]>>) {
    let bytes = gif(recordings).unwrap();
    let mut decoder = ::gif::Decoder::new(&bytes[..]).unwrap();
    let (size, mut images) = ((decoder.width(), decoder.height()), Vec::new());
    while let Some(image) = decoder.read_next_frame().unwrap() {
        let palette = image.palette.as_ref().unwrap().as_chunks::<3>().0;
        images.push(image.buffer.iter().map(|&index| palette[usize::from(index)]).collect());
    }
    (size, images)
}

#[test]
fn a_gif_has_each_run_s_frames_on_one_canvas() {
    let (size, images) =
        decoded(&[record(&STEPS.join("\n"), &[]), record(&"####\n".repeat(3), &[])]);
    assert_eq!((size, images.len()), ((4 * 24, 3 * 24), 4));
    let cell = |image: usize, row: usize, column: usize| images[image][24 * (row * 96 + column)];
    let (sand, air, rock, beyond) = (cell(0, 0, 0), cell(0, 0, 1), cell(0, 2, 0), cell(0, 0, 3));
    assert_eq!(std::collections::BTreeSet::from([sand, air, rock, beyond]).len(), 4);
    assert_eq!(
        [cell(1, 0, 0), cell(1, 1, 0), cell(2, 1, 1), cell(3, 0, 3)],
        [air, sand, sand, rock]
    );
}

#[test]
fn a_long_gif_drops_frames_but_not_the_last() {
    let output = format!("{}\n", STEPS[0]).repeat(700) + STEPS[2];
    let (_, images) = decoded(&[record(&output, &[])]);
    assert_eq!(images.len(), 300);
    assert!(images[0] == images[298] && images[298] != images[299]);
}
