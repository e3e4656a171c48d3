//! Times, sizes and counts as people read them.

use std::time::Duration;

const TIME_UNITS: [(f64, &str); 3] = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];

/// Three significant digits, down to fractions of a nanosecond.
pub fn nanos(time: f64) -> String {
    three_digits(time, TIME_UNITS, "ns")
}

/// The time that [`nanos`] wrote.
pub fn read_nanos(text: &str) -> Option<f64> {
    let (amount, unit) = text.split_once(' ')?;
    let (scale, _) = TIME_UNITS.into_iter().chain([(1.0, "ns")]).find(|&(_, name)| name == unit)?;
    Some(amount.parse::<f64>().ok()? * scale)
}

/// Exact below a kilobyte, which is a thousand bytes.
pub fn bytes(size: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    if size < 1000 { format!("{size} B") } else { three_digits(size as f64, units, "B") }
}

/// Exact, with commas between the thousands.
pub fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

fn three_digits(value: f64, units: [(f64, &str); 3], smallest: &str) -> String {
    // From 999.5 on, three digits round up into the next unit.
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| value >= scale * 0.9995).unwrap_or((1.0, smallest));
    let amount = value / scale;
    let decimals = [99.95, 9.995].iter().filter(|&&bound| amount < bound).count();
    format!("{amount:.decimals$} {unit}")
}

pub fn duration(time: Duration) -> String {
    nanos(time.as_nanos() as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn three_digits_are_kept() {
        let times = [0.25, 12.34, 581.0, 999.6, 9_996.0, 1_234_567.0, 7.2e12].map(super::nanos);
        assert_eq!(
            times,
            ["0.25 ns", "12.3 ns", "581 ns", "1.00 µs", "10.0 µs", "1.23 ms", "7200 s"]
        );
        let sizes = [0, 999, 1000, 999_600, 12_345_678_901].map(super::bytes);
        assert_eq!(sizes, ["0 B", "999 B", "1.00 kB", "1.00 MB", "12.3 GB"]);
    }

    #[test]
    fn counts_are_exact() {
        assert_eq!(
            [0, 999, 1000, 12_005_678].map(super::count),
            ["0", "999", "1,000", "12,005,678"]
        );
    }
}
