//! Which channel is which pin: as the user said, or by the usual names.

use super::{
    Bus, Capture, Remark,
    signals::{Header, Line, MAX_LINES, Signal},
};

const SEGMENT_PREFIXES: [&str; 6] = ["", "seg", "segment", "s", "c", "led"];
const POINTS: &[&str] = &["dp", "p", "dot", "point", "segdp", "h", "segh", "segp", "sdp", "cdp"];
const SEGMENT_VECTORS: &[&str] =
    &["seg", "segs", "segment", "segments", "sseg", "ssd", "seg7", "sevenseg", "cathode", "cathodes"];
const DIGIT_VECTORS: &[&str] = &[
    "an", "anode", "anodes", "dig", "digs", "digit", "digits", "sel", "select", "com", "digsel", "cathode", "cathodes",
];
/// With whether the lowest number is the leftmost, which on FPGA boards it is not.
const DIGIT_PREFIXES: [(&str, bool); 8] = [
    ("dig", true),
    ("digit", true),
    ("d", true),
    ("com", true),
    ("cc", true),
    ("ca", true),
    ("sel", true),
    ("an", false),
];

/// The lines to follow. Everything else names a line by its place in this list.
#[derive(Default)]
pub(super) struct Plan {
    pub lines: Vec<Line>,
    pub bus: Option<(Bus, Vec<usize>)>,
    pub layout: Option<Layout>,
}

/// A display's own lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    /// One set, or one for each digit from the left if there are no selects.
    pub segments: Vec<[Option<usize>; 8]>,
    pub digits: Vec<usize>,
}

impl Plan {
    pub fn new(capture: &Capture, header: &Header) -> Result<Self, Remark> {
        let mut plan = Self::default();
        let wants_bus = capture.bus.is_some() || !capture.pins.is_empty() || capture.chips.is_some();
        let segments = if wants_bus { Vec::new() } else { segments(capture, header)? };
        if !segments.is_empty() {
            let digits = digits(capture, header, &segments)?;
            let segments = segments.iter().map(|set| set.map(|line| line.map(|line| plan.place(line)))).collect();
            plan.layout = Some(Layout { segments, digits: digits.into_iter().map(|line| plan.place(line)).collect() });
        } else if let Some((bus, lines)) = bus(capture, header, wants_bus)? {
            plan.bus = Some((bus, lines.into_iter().map(|line| plan.place(line)).collect()));
        } else if capture.shows.is_none() {
            let ways = "name the lines with --segments and --digits, or a chip with --bus and --pins, or give the first reading with --shows";
            return Err(
                Remark::new(format!("no display's pins were found by name; {}", header.listing())).with_hint(ways)
            );
        }
        let can_see_all = header.lines().nth(MAX_LINES).is_none();
        if capture.shows.is_some() && plan.bus.is_none() && (plan.layout.is_none() || can_see_all) {
            let source = |line: Line| (header.signals[line.signal].source, line.bit);
            let known: Vec<_> = plan.lines.iter().copied().map(source).collect();
            plan.lines.extend(header.lines().filter(|&line| !known.contains(&source(line))).take(MAX_LINES + 1));
        }
        if plan.lines.len() > MAX_LINES {
            return Err(Remark::new(format!("that is over the limit of {MAX_LINES} lines"))
                .with_hint("name only the display's lines, with --segments and --digits"));
        }
        Ok(plan)
    }

    fn place(&mut self, line: Line) -> usize {
        self.lines.iter().position(|&known| known == line).unwrap_or_else(|| {
            self.lines.push(line);
            self.lines.len() - 1
        })
    }
}

/// The lines of the first of `names` that a channel has, whatever its case and trimmings: `o_SEG_n`, `CS#`, `spi_clk`.
fn usual(header: &Header, names: &[impl AsRef<str>], widths: std::ops::RangeInclusive<usize>) -> Option<Vec<Line>> {
    let is_called = |signal: &Signal, wanted: &str, loosely: bool| {
        let name = signal.name.to_ascii_lowercase();
        let all = name.split(|any: char| !any.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<&str> = all.filter(|word| !["o", "i", "n", "io", "out", "pin"].contains(word)).collect();
        words.concat() == wanted || (loosely && wanted.len() > 1 && words.contains(&wanted))
    };
    let attempts = [false, true].into_iter().flat_map(|loosely| names.iter().map(move |name| (name.as_ref(), loosely)));
    attempts
        .map(|(name, loosely)| header.find(|signal| is_called(signal, name, loosely)))
        .find(|lines| widths.contains(&lines.len()))
}

fn single(header: &Header, names: &[impl AsRef<str>]) -> Option<Line> {
    usual(header, names, 1..=1).map(|lines| lines[0])
}

/// `prefix0` or `prefix1`, and those that follow.
fn numbered(header: &Header, prefix: &str, widths: std::ops::RangeInclusive<usize>) -> Vec<Vec<Line>> {
    let each = (0..=MAX_LINES).map(|number| usual(header, &[format!("{prefix}{number}")], widths.clone()));
    each.enumerate()
        .skip_while(|(number, found)| *number == 0 && found.is_none())
        .map_while(|(_, found)| found)
        .collect()
}

fn segments(capture: &Capture, header: &Header) -> Result<Vec<[Option<Line>; 8]>, Remark> {
    let set = |lines: &[Option<Line>]| std::array::from_fn(|bit| lines.get(bit).copied().flatten());
    let probed = |lines: Vec<Line>| lines.into_iter().map(Some).collect::<Vec<_>>();
    let named = |name: &String| if name == "-" { Ok(vec![None]) } else { header.named(name, "--segments").map(probed) };
    let mut items: Vec<Vec<Option<Line>>> =
        header.spelt_out(&capture.segments).iter().map(named).collect::<Result<_, _>>()?;
    if items.is_empty() {
        let lettered =
            |prefix: &&str| "abcdefg".chars().map(|letter| single(header, &[format!("{prefix}{letter}")])).collect();
        let counted = || Some(numbered(header, "seg", 1..=1).concat()).filter(|lines| matches!(lines.len(), 7 | 8));
        let one: Option<Vec<Line>> = SEGMENT_PREFIXES
            .iter()
            .find_map(lettered)
            .or_else(|| usual(header, SEGMENT_VECTORS, 7..=8))
            .or_else(counted);
        let with_point = |lines: Vec<Line>| [probed(lines), vec![single(header, POINTS)]].concat();
        let several =
            || ["hex", "seg"].iter().flat_map(|prefix| numbered(header, prefix, 7..=8)).rev().map(probed).collect();
        return Ok(one.map_or_else(several, |lines| vec![with_point(lines)]).iter().map(|lines| set(lines)).collect());
    }
    let count = items.concat().len();
    if count > 8 && !items.iter().all(|item| matches!(item.len(), 7 | 8)) {
        let size = [8, 7].into_iter().find(|size| count % size == 0).ok_or_else(|| {
            Remark::new(format!("--segments names {count} lines"))
                .with_hint("name seven or eight for each digit; seg[6:0] is part of a vector")
        })?;
        let is_one_vector = items.len() == 1;
        items = items.concat().chunks(size).map(<[_]>::to_vec).collect();
        if is_one_vector {
            items.reverse();
        }
    }
    Ok(if count <= 8 { vec![set(&items.concat())] } else { items.iter().map(|lines| set(lines)).collect() })
}

fn digits(capture: &Capture, header: &Header, segments: &[[Option<Line>; 8]]) -> Result<Vec<Line>, Remark> {
    let mut lines = Vec::new();
    for name in &header.spelt_out(&capture.digits) {
        lines.extend(header.named(name, "--digits")?.into_iter().rev());
    }
    let is_free = |lines: &Vec<Line>| !lines.is_empty() && lines.iter().all(|line| !segments[0].contains(&Some(*line)));
    if !lines.is_empty() && (segments.len() > 1 || !is_free(&lines)) {
        return Err(Remark::new("--digits needs one set of segments, on other lines")
            .with_hint("name up to eight lines in --segments"));
    }
    if lines.is_empty() && segments.len() == 1 {
        let ordered =
            |lines: Vec<Line>, forwards: bool| if forwards { lines } else { lines.into_iter().rev().collect() };
        let scalars = DIGIT_PREFIXES
            .iter()
            .map(|&(prefix, forwards)| ordered(numbered(header, prefix, 1..=1).concat(), forwards));
        let vectors = DIGIT_VECTORS.iter().filter_map(|name| Some(ordered(usual(header, &[name], 2..=32)?, false)));
        lines = scalars.chain(vectors).find(is_free).unwrap_or_default();
    }
    Ok(lines)
}

/// The chip and its lines. `None` if none is `wanted` and none is evident.
fn bus(capture: &Capture, header: &Header, wanted: bool) -> Result<Option<(Bus, Vec<Line>)>, Remark> {
    let given =
        |names: &[&str]| capture.pins.iter().find(|(pin, _)| names.iter().any(|name| name.eq_ignore_ascii_case(pin)));
    let has = |names: &&[&str]| given(names).is_some() || single(header, names).is_some();
    let evident = || Bus::ALL.into_iter().find(|bus| bus.telltales().iter().all(has) && bus.pins().iter().all(has));
    let Some(bus) = capture.bus.or(capture.chips.map(|_| Bus::Max7219)).or_else(evident) else {
        let which = Remark::new("the pins do not tell which chip this is").with_hint("name it with --bus");
        return if wanted { Err(which) } else { Ok(None) };
    };
    let form = bus.pins().iter().map(|names| format!("{}=NAME", names[0])).collect::<Vec<_>>().join(",");
    if let Some((pin, _)) =
        capture.pins.iter().find(|(pin, _)| !bus.pins().concat().contains(&pin.to_ascii_lowercase().as_str()))
    {
        return Err(Remark::new(format!("a {bus} has no pin `{pin}`")).with_hint(format!("write --pins {form}")));
    }
    let line = |names: &&[&str]| {
        let found = given(names).map(|(_, channel)| header.named(channel, "--pins")).transpose()?;
        found.map_or_else(|| single(header, names), |lines| (lines.len() == 1).then(|| lines[0])).ok_or_else(|| {
            let problem = format!("no single line was found for the pin {}; {}", names[0], header.listing());
            Remark::new(problem).with_hint(format!("name the pins with --pins {form}"))
        })
    };
    Ok(Some((bus, bus.pins().iter().map(line).collect::<Result<_, _>>()?)))
}
