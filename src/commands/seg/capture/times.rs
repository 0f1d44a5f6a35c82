//! Times in the columns of a table. Formatting them as floats would take longer than all the decoding.

use reedout_segments::Reading;

/// The places before the point.
const WHOLE_PLACES: usize = 5;

/// The columns that a time fills.
pub fn width(decimals: usize) -> usize {
    WHOLE_PLACES + 1 + decimals
}

/// Microseconds are enough unless the reading is short and falls between them.
pub fn decimals_for(reading: &Reading) -> usize {
    let micros = 1e6 * (reading.end() - reading.start());
    if micros < 100.0 && (micros - micros.round()).abs() > 1e-3 { 9 } else { 6 }
}

/// `000` to `999`.
static TRIPLES: [[u8; 3]; 1000] = {
    let mut triples = [[0; 3]; 1000];
    let mut number = 0;
    while number < 1000 {
        triples[number] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
        number += 1;
    }
    triples
};

/// With six or nine decimals, right-aligned, and with two spaces after.
#[inline(always)]
pub fn push_fixed(line: &mut Vec<u8>, seconds: f64, decimals: usize) {
    // Most captures are shorter, and their times fit a form that needs only its digits put in.
    if decimals != 6 || !(0.0..9.9).contains(&seconds) {
        return push_any(line, seconds, decimals);
    }
    let micros = (seconds * 1e6 + 0.5) as u32;
    line.extend_from_slice(b"    0.000000  ");
    if let [.., whole, _, a, b, c, d, e, f, _, _] = &mut line[..] {
        *whole += (micros / 1_000_000) as u8;
        [*a, *b, *c] = TRIPLES[(micros / 1000 % 1000) as usize];
        [*d, *e, *f] = TRIPLES[(micros % 1000) as usize];
    }
}

fn push_any(line: &mut Vec<u8>, seconds: f64, decimals: usize) {
    let ticks = (seconds * if decimals == 9 { 1e9 } else { 1e6 } + 0.5) as u64;
    let (micros, nanos) = if decimals == 9 { (ticks / 1000, Some(ticks % 1000)) } else { (ticks, None) };
    let mut buffer = itoa::Buffer::new();
    let whole = buffer.format(micros / 1_000_000).as_bytes();
    line.resize(line.len() + WHOLE_PLACES.saturating_sub(whole.len()), b' ');
    line.extend_from_slice(whole);
    line.push(b'.');
    for triple in [micros / 1000 % 1000, micros % 1000].into_iter().chain(nanos) {
        line.extend_from_slice(&TRIPLES[triple as usize]);
    }
    line.extend_from_slice(b"  ");
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_are_printed_as_the_standard_library_would() {
        for seconds in [
            0.0,
            0.000_012_345,
            0.999_999_9,
            7.25,
            9.899_999_9,
            9.999_999_9,
            10.0,
            123.456_789_012,
            99_999.5,
            1_234_567.0,
        ] {
            for decimals in [6, 9] {
                let mut line = Vec::new();
                let width = decimals + 6;
                super::push_fixed(&mut line, seconds, decimals);
                assert_eq!(String::from_utf8_lossy(&line), format!("{seconds:width$.decimals$}  "));
            }
        }
    }
}
