//! Rows whose cells are longer than one character: `12  7 103`, or `[12, 7, 103]`.

/// The cells of a row of numbers, among which single signs such as `#` may stand.
pub fn of(line: &str) -> Option<Vec<&str>> {
    let is_cell = |field: &str| field.len() == 1 || !field.contains(char::is_alphabetic);
    of_list(line)
        .or_else(|| line.split_whitespace().map(|field| is_cell(field).then_some(field)).collect())
}

/// The items of a `Vec` of numbers, characters or booleans, as `{:?}` prints it.
pub fn of_list(line: &str) -> Option<Vec<&str>> {
    let items = line.strip_prefix('[')?.strip_suffix(']')?.split(", ");
    let cell = |item| match item {
        "true" | "false" => Some(item),
        _ if is_number(item) => Some(item),
        _ => item.strip_prefix('\'')?.strip_suffix('\''),
    };
    items.map(cell).collect()
}

/// How many cells `line` has, if it is surely a row of a table, however wide its cells are.
pub fn count(line: &str) -> Option<usize> {
    let numbers =
        || line.split_whitespace().try_fold(0, |sum, field| is_number(field).then_some(sum + 1));
    of_list(line).map(|items| items.len()).or_else(numbers)
}

pub fn is_number(text: &str) -> bool {
    text.parse::<i128>().is_ok()
}
