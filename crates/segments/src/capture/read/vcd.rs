//! Value change dumps, as IEEE 1364 has them and as analysers bend them.

use std::collections::HashMap;

use super::{
    faults::{cut_off, time_goes_backwards},
    pieces::Pieces,
    quantity::quantity,
};
use crate::{
    capture::{
        levels::Levels,
        rate::Rate,
        remark::Remark,
        session::{Session, Stop},
        signals::{Header, Signal},
    },
    language::Phrase,
    words::words,
};

/// A simulator's dump of a whole design can have far more, and would not fit in memory.
const MAX_HEADER_BYTES: usize = 64 << 20;

const NOT_A_TIME: Phrase = Phrase::new("this is not a time", "这不是时间");
const NOT_A_VALUE: Phrase = Phrase::new("this is not a value", "这不是信号值");
const NOT_A_CHANGE: Phrase = Phrase::new("this is neither a time nor a value", "这既不是时间，也不是信号值");
const UNDECLARED: Phrase = Phrase::new("no $var declares this signal", "没有哪条 $var 声明过这个信号");
const NOT_A_COMMAND: Phrase = Phrase::new("this is not a command", "这不是命令");
const NOT_A_TIMESCALE: Phrase = Phrase::new("this time scale is not like `1 us`", "时间单位应当写成 `1 us` 这样");
const NO_WIDTH: Phrase = Phrase::new("this $var has no width", "这条 $var 没有位宽");
const SHORT_VAR: Phrase =
    Phrase::new("this $var lacks a type, a width, a code or a name", "这条 $var 缺少类型、位宽、标识符或名称");

const EXPORT_AGAIN: Phrase =
    Phrase::new("the file is damaged or was edited; export it again", "文件已损坏或被改动过，请重新导出");
const RETYPED: Phrase = Phrase::new(
    "this line has a character beyond ASCII, such as a no-break space or a curly quote; use the file as it was exported",
    "这一行里有 ASCII 以外的字符，比如不换行空格或弯引号；请使用导出时的原文件",
);

/// The file, a word at a time.
struct Reader<'a>(Pieces<'a>);

impl Reader<'_> {
    #[inline]
    fn advance(&mut self) -> Result<bool, Stop> {
        self.0.advance(|byte| byte <= b' ')
    }

    #[inline]
    fn word(&self) -> &[u8] {
        self.0.piece()
    }

    /// The words up to `$end`.
    fn rest_of_command(&mut self) -> Result<Vec<String>, Stop> {
        let mut words = Vec::new();
        while self.advance()? && self.word() != b"$end" {
            words.extend((words.len() < 64).then(|| String::from_utf8_lossy(self.word()).into_owned()));
        }
        Ok(words)
    }

    /// The word is not what VCD has in its place.
    #[cold]
    fn malformed(&self, problem: Phrase) -> Stop {
        self.fault(Remark::new("bad-vcd", problem.into()))
    }

    #[cold]
    fn fault(&self, remark: Remark) -> Stop {
        let hint = if self.0.is_retyped() { RETYPED } else { EXPORT_AGAIN };
        self.0.fault(remark.with_hint(hint), 0..self.word().len())
    }
}

/// The number of each identifier code. Most are one character, and are found without hashing.
struct Codes {
    short: [Option<usize>; 256],
    all: HashMap<Vec<u8>, usize>,
}

impl Codes {
    fn declare(&mut self, code: &[u8]) -> usize {
        let next = self.all.len();
        let number = *self.all.entry(code.to_vec()).or_insert(next);
        if let [only] = code {
            self.short[usize::from(*only)] = Some(number);
        }
        number
    }

    #[inline]
    fn find(&self, code: &[u8]) -> Option<usize> {
        if let [only] = code { self.short[usize::from(*only)] } else { self.all.get(code).copied() }
    }
}

/// A line that is wanted of a signal: its bit of the value, and its mask among the levels.
#[derive(Clone, Copy)]
struct Wanted {
    bit: usize,
    mask: u64,
}

/// The lines of a signal whose code is one character.
#[derive(Clone, Copy, Default)]
struct Masks {
    all: u64,
    /// Those that a value of 1 raises.
    lowest: u64,
}

impl Masks {
    #[inline]
    fn set(self, levels: &mut Levels, is_one: bool) {
        let high = if is_one { self.lowest } else { 0 };
        levels.high = levels.high & !self.all | high;
        levels.low = (levels.low | self.all) & !high;
        levels.unknown &= !self.all;
    }
}

/// The part of the file after its header.
struct Body<'a> {
    reader: Reader<'a>,
    codes: Codes,
    /// For each code.
    wanted: Vec<Vec<Wanted>>,
    time: Option<u64>,
    levels: Levels,
    /// The levels before that time, once there has been an earlier one.
    earlier: Option<Levels>,
}

pub(super) fn read(pieces: Pieces, session: &mut Session) -> Result<(), Stop> {
    let mut reader = Reader(pieces);
    let mut codes = Codes { short: [None; 256], all: HashMap::new() };
    let header = header(&mut reader, &mut codes, session)?;
    let sources: Vec<usize> = header.signals.iter().map(|signal| signal.source).collect();
    let mut wanted = vec![Vec::new(); codes.all.len()];
    for (place, line) in session.begin(header)?.into_iter().enumerate() {
        wanted[sources[line.signal]].push(Wanted { bit: line.bit as usize, mask: 1 << place });
    }
    let mut body = Body { reader, codes, wanted, time: None, levels: Levels::default(), earlier: None };
    let outcome = body.read(session);
    // Only some of the changes at the last time may be there, and those would make a pattern that was never shown.
    let last_levels = match outcome {
        Ok(()) => Some(body.levels),
        Err(Stop::CutOff(_)) => body.earlier,
        Err(_) => None,
    };
    body.time.zip(last_levels).map_or(Ok(()), |(time, levels)| session.levels(time, levels))?;
    outcome
}

impl Body<'_> {
    fn read(&mut self, session: &mut Session) -> Result<(), Stop> {
        let add = |masks: Masks, &Wanted { bit, mask }| Masks {
            all: masks.all | mask,
            lowest: if bit == 0 { masks.lowest | mask } else { masks.lowest },
        };
        let masks =
            self.codes.short.map(|source| source.map(|source| self.wanted[source].iter().fold(Masks::default(), add)));
        let mut value = Vec::new();
        while self.reader.advance()? {
            match self.reader.word() {
                [b'#', ..] => self.next_time(session)?,
                b"$comment" => drop(self.reader.rest_of_command()?),
                b"$dumpoff" => self.levels = Levels::UNKNOWN,
                [b'$', ..] => {}
                _ => self.change(&mut value)?,
            }
            self.usual_words(&masks, session)?;
        }
        let is_line_ended = [&b"\n"[..], b"\r", b"$end"].iter().any(|ending| self.reader.0.ends_with(ending));
        let is_in_mid_change = self.earlier.is_some_and(|earlier| earlier != self.levels) && !is_line_ended;
        if is_in_mid_change { Err(Stop::CutOff(cut_off())) } else { Ok(()) }
    }

    /// Takes the run of words ahead that are a time, or one level and a code of one character. Nearly all of an
    /// analyser's words are, and this is twice as fast as word by word. It stops short of any fault.
    fn usual_words(&mut self, masks: &[Option<Masks>; 256], session: &mut Session) -> Result<(), Stop> {
        let Some(mut time) = self.time else { return Ok(()) };
        let ahead = self.reader.0.ahead();
        let mut rest = ahead;
        let mut levels = self.levels;
        loop {
            // Windows ends a line with two bytes.
            let line = rest.strip_prefix(b"\r").unwrap_or(rest);
            match *line {
                [0..=b' ', level @ (b'0' | b'1'), code, 0..=b' ', ..] => {
                    let Some(masks) = masks[usize::from(code)] else { break };
                    masks.set(&mut levels, level == b'1');
                    rest = &line[3..];
                }
                [0..=b' ', b'#', ref digits @ ..] => {
                    let Some((next, after @ [0..=b' ', ..])) = leading_number(digits) else { break };
                    if next < time {
                        break;
                    }
                    session.levels(time, levels)?;
                    self.earlier = Some(levels);
                    time = next;
                    rest = after;
                }
                _ => break,
            }
        }
        self.time = Some(time);
        self.levels = levels;
        self.reader.0.skip(ahead.len() - rest.len());
        Ok(())
    }

    fn next_time(&mut self, session: &mut Session) -> Result<(), Stop> {
        let next = number(&self.reader.word()[1..]);
        if let Some(time) = self.time {
            session.levels(time, self.levels)?;
            self.earlier = Some(self.levels);
        }
        match next {
            None => return Err(self.reader.malformed(NOT_A_TIME)),
            next if next < self.time => return Err(self.reader.fault(time_goes_backwards())),
            next => self.time = next,
        }
        Ok(())
    }

    /// `value` is room for the value of a vector, whose code is the next word.
    fn change(&mut self, value: &mut Vec<u8>) -> Result<(), Stop> {
        let reader = &mut self.reader;
        let word = reader.word();
        let (code, digits) = match word[0] {
            b'b' | b'B' | b'r' | b'R' | b's' | b'S' => {
                let is_bits = word[0].eq_ignore_ascii_case(&b'b');
                if is_bits && !word[1..].iter().all(is_level) {
                    return Err(reader.malformed(NOT_A_VALUE));
                }
                value.clear();
                value.extend_from_slice(if is_bits { &word[1..] } else { b"x" });
                if !reader.advance()? {
                    return Err(Stop::CutOff(cut_off()));
                }
                (reader.word(), &value[..])
            }
            level if is_level(&level) && word.len() > 1 => (&word[1..], &word[..1]),
            _ => return Err(reader.malformed(NOT_A_CHANGE)),
        };
        let source = self.codes.find(code).ok_or_else(|| reader.malformed(UNDECLARED))?;
        for &Wanted { bit, mask } in &self.wanted[source] {
            set(&mut self.levels, mask, digits, bit);
        }
        self.time = self.time.or(Some(0));
        Ok(())
    }
}

/// Verilog's four, and those that VHDL adds.
fn is_level(digit: &u8) -> bool {
    matches!(digit | 0x20, b'0' | b'1' | b'x' | b'z' | b'u' | b'w' | b'l' | b'h' | b'-')
}

#[inline]
fn set(levels: &mut Levels, mask: u64, digits: &[u8], bit: usize) {
    // A value that is too short goes on with zeros, unless it starts with an unknown.
    let fill = || digits.first().filter(|&&first| first != b'1').copied().unwrap_or(b'0');
    let digit = digits.len().checked_sub(bit + 1).map_or_else(fill, |at| digits[at]) | 0x20;
    levels.high = levels.high & !mask | if matches!(digit, b'1' | b'h') { mask } else { 0 };
    levels.low = levels.low & !mask | if matches!(digit, b'0' | b'l') { mask } else { 0 };
    levels.unknown = levels.unknown & !mask | if matches!(digit, b'x' | b'u' | b'w' | b'-') { mask } else { 0 };
}

fn number(digits: &[u8]) -> Option<u64> {
    leading_number(digits).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
}

/// The number that a text starts with, and the rest of it.
#[inline]
fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    /// So many cannot overflow.
    const MOST_DIGITS: usize = 19;
    let mut number = 0u64;
    let mut rest = text;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        number = number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        rest = after;
    }
    (1..=MOST_DIGITS).contains(&(text.len() - rest.len())).then_some((number, rest))
}

fn header(reader: &mut Reader, codes: &mut Codes, session: &mut Session) -> Result<Header, Stop> {
    let mut signals = Vec::new();
    let mut rate = None;
    let mut size = 0;
    let mut scope = String::new();
    let mut scope_lengths = Vec::new();
    while reader.advance()? {
        let command = String::from_utf8_lossy(reader.word()).into_owned();
        if !command.starts_with('$') || command == "$end" {
            continue;
        }
        if !command[1..].bytes().all(|letter| letter.is_ascii_alphabetic() || letter == b'_') {
            return Err(reader.malformed(NOT_A_COMMAND));
        }
        match (command.as_str(), &reader.rest_of_command()?[..]) {
            ("$enddefinitions", _) => {
                if rate.is_none() {
                    let text = words!(
                        "the file has no $timescale, so times are taken to be in nanoseconds",
                        "文件里没有 $timescale，时间按纳秒处理"
                    );
                    session.remark(Remark::warning("rate-assumed", text))?;
                }
                return Ok(Header { signals, rate: rate.unwrap_or(Rate(1e9)) });
            }
            ("$timescale", parts) => {
                let tick = quantity(&parts.concat(), "s").ok_or_else(|| reader.malformed(NOT_A_TIMESCALE))?;
                rate = Some(Rate(tick.denominator / tick.numerator));
            }
            ("$scope", parts) => {
                scope_lengths.push(scope.len());
                scope.extend([&parts.get(1..).unwrap_or_default().join(" "), "."]);
                size += 64 + parts.concat().len();
            }
            ("$upscope", _) => scope.truncate(scope_lengths.pop().unwrap_or_default()),
            ("$var", [kind, width, code, name @ ..]) if !name.is_empty() => {
                let width: u32 = width.parse().map_err(|_| reader.malformed(NO_WIDTH))?;
                let width = if matches!(kind.as_str(), "real" | "string" | "event") { 0 } else { width };
                signals.push(Signal {
                    scope: scope.clone(),
                    ..Signal::new(&name.join(" "), width, codes.declare(code.as_bytes()))
                });
                size += 200 + scope.len() + code.len() + name.concat().len();
            }
            ("$var", _) => return Err(reader.malformed(SHORT_VAR)),
            _ => {}
        }
        if size > MAX_HEADER_BYTES {
            let text = words!("the file declares too many signals", "文件里声明的信号太多了");
            let hint = words!("dump only the module with the display's pins", "请只导出数码管引脚所在的模块");
            return Err(Remark::new("too-big", text).with_hint(hint).into());
        }
    }
    let text = words!("the file ends before $enddefinitions", "文件在 $enddefinitions 之前就结束了");
    Err(Remark::new("bad-vcd", text).with_hint(EXPORT_AGAIN).into())
}
