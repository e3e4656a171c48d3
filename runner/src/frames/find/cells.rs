//! Splits the lines of a frame into cells, each of which becomes one character.

use super::fields;
use super::line::Line;
use crate::frames::Symbols;
use unicode_width::UnicodeWidthStr;

/// What a reader sees as one character.
#[derive(Clone, Copy)]
struct Glyph<'a> {
    text: &'a str,
    /// Of its first character in the line.
    index: usize,
    is_wide: bool,
}

/// How many glyphs `line` has, and how many columns they fill.
pub fn measure(line: &Line) -> (usize, usize) {
    if line.is_narrow() {
        return (line.length, line.length);
    }
    let glyphs = glyphs(line);
    (glyphs.len(), columns(&glyphs))
}

/// The rows may differ in length.
pub fn split(lines: Vec<Line>, symbols: &mut Symbols) -> Vec<String> {
    let rows: Vec<_> = if !lines.iter().all(Line::is_narrow) {
        of_wide_lines(&lines, symbols)
    } else if let Some(table) = table(&lines) {
        let row = |(line, fields): (&Line, Vec<&str>)| {
            let cell = |field: &str| {
                let offset = field.as_ptr().addr() - line.text.as_ptr().addr();
                symbols.cell(field, line.pen_at(line.text[..offset].chars().count()))
            };
            fields.into_iter().map(cell).collect()
        };
        return lines.iter().zip(table).map(row).collect();
    } else {
        lines.into_iter().map(|line| of_narrow_line(line, symbols)).collect()
    };
    without_gaps(&rows, 0).or_else(|| without_gaps(&rows, 1)).unwrap_or(rows)
}

fn of_narrow_line(line: Line, symbols: &mut Symbols) -> String {
    if line.pens.is_empty() {
        return line.text;
    }
    let cell = |(index, letter): (usize, char)| symbols.coloured(letter, line.pen_at(index));
    line.text.chars().enumerate().map(cell).collect()
}

/// The fields of each line, if all have as many, and it takes more than dropping every other column.
fn table(lines: &[Line]) -> Option<Vec<Vec<&str>>> {
    let first = fields::of(&lines[0].text).filter(|_| lines[0].text.contains(' '))?;
    let (width, has_long) = (first.len(), first.iter().any(|field| field.len() > 1));
    let is_spaced = |line: &Line| line.length / 2 <= width && line.length == lines[0].length;
    if width < 2 || (!has_long && lines.iter().all(is_spaced)) {
        return None;
    }
    let row = |line| fields::of(line).filter(|fields| fields.len() == width);
    let table: Vec<_> = lines.iter().map(|line| row(&line.text)).collect::<Option<_>>()?;
    let has_numbers = table.iter().flatten().any(|field| fields::is_number(field));
    (has_numbers || fields::of_list(&lines[0].text).is_some()).then_some(table)
}

/// Keeps every other column from `first` on, if the others are empty and that is no accident.
fn without_gaps(rows: &[String], first: usize) -> Option<Vec<String>> {
    let close_up = |row: &String| {
        let (mut kept, mut length) = (vec![0; row.len()], 0);
        let (mut rest, mut is_cell, slots) = (row.as_bytes(), first == 1, kept.as_mut_slice());
        while let [byte, tail @ ..] = rest {
            is_cell ^= !matches!(byte, 0x80..=0xbf);
            if is_cell {
                slots[length] = *byte;
                length += 1;
            } else if *byte != b' ' {
                return None;
            }
            rest = tail;
        }
        kept.truncate(length);
        String::from_utf8(kept).ok()
    };
    let rows: Vec<_> = rows.iter().map(close_up).collect::<Option<_>>()?;
    let has_neighbours = |row: &String| row.split(' ').any(|run| run.chars().count() >= 3);
    rows.iter().any(has_neighbours).then_some(rows)
}

fn of_wide_lines(lines: &[Line], symbols: &mut Symbols) -> Vec<String> {
    let mut rows: Vec<_> = lines.iter().map(glyphs).collect();
    let has_wide = rows.iter().flatten().any(|glyph| glyph.is_wide);
    let pairs = lines.iter().zip(&rows).map(|(line, row)| in_pairs(line, row));
    if let Some(pairs) = pairs.collect::<Option<Vec<_>>>()
        && has_wide
        && pairs.iter().all(|row| row.len() == pairs[0].len())
    {
        rows = pairs;
    } else if rows.iter().any(|row| row.len() != rows[0].len()) {
        // Only the columns line up, so a wide glyph is two cells.
        let fill = |&glyph: &_| std::iter::repeat_n(glyph, columns(&[glyph]));
        rows = rows.iter().map(|row| row.iter().flat_map(fill).collect()).collect();
    }
    let cells = |(line, row): (&Line, Vec<Glyph>)| {
        row.iter().map(|glyph| symbols.cell(glyph.text, line.pen_at(glyph.index))).collect()
    };
    lines.iter().zip(rows).map(cells).collect()
}

/// Cells of two columns: a wide glyph, or two narrow ones such as `..`.
fn in_pairs<'a>(line: &'a Line, row: &[Glyph<'a>]) -> Option<Vec<Glyph<'a>>> {
    let (mut rest, mut offset, mut cells) = (row.iter(), 0, Vec::new());
    while let Some(&first) = rest.next() {
        let second =
            if first.is_wide { "" } else { rest.next().filter(|next| !next.is_wide)?.text };
        let both = &line.text[offset..][..first.text.len() + second.len()];
        offset += both.len();
        cells
            .push(Glyph { text: if first.text == second { second } else { both.trim() }, ..first });
    }
    Some(cells)
}

fn glyphs(line: &Line) -> Vec<Glyph<'_>> {
    const JOINER: char = '\u{200d}';
    let (mut glyphs, mut start) = (Vec::<Glyph>::new(), 0);
    for (index, (offset, letter)) in line.text.char_indices().enumerate() {
        let end = offset + letter.len_utf8();
        let text = &line.text[offset..end];
        let width = if letter.is_ascii() { 1 } else { text.width() };
        let is_skin_tone = matches!(letter, '\u{1f3fb}'..='\u{1f3ff}');
        match glyphs.last_mut() {
            Some(last) if width == 0 || is_skin_tone || last.text.ends_with(JOINER) => {
                last.text = &line.text[start..end];
                last.is_wide = last.text.width() > 1;
            }
            _ => {
                start = offset;
                glyphs.push(Glyph { text, index, is_wide: width > 1 });
            }
        }
    }
    glyphs
}

fn columns(glyphs: &[Glyph]) -> usize {
    glyphs.len() + glyphs.iter().filter(|glyph| glyph.is_wide).count()
}
