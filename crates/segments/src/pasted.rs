//! Bytes as people paste them from code, a serial monitor or an analyser.

use alloc::{string::String, vec::Vec};
use core::{fmt::Display, ops::Range};

use crate::{Diagnostic, Language};

/// Text that is not bytes.
#[derive(Clone, Debug)]
pub struct BytesError {
    span: Range<usize>,
    fault: Fault,
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    NoBytes,
    Expression,
    NotANumber,
    /// A bare number with digits that the given radix lacks.
    NotInRadix,
    TooBig,
    /// Too big as hex, and of zeros and ones only.
    MaybeBinary,
    /// Too big as hex, but not as decimal.
    MaybeDecimal,
}

impl BytesError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The radix in which the number would be a byte, if that is likely to be the cause.
    pub fn likelier_radix(&self) -> Option<u32> {
        match self.fault {
            Fault::NotInRadix => Some(16),
            Fault::MaybeBinary => Some(2),
            Fault::MaybeDecimal => Some(10),
            _ => None,
        }
    }
}

impl Diagnostic for BytesError {
    fn code(&self) -> &'static str {
        "bad-byte"
    }

    fn text_in(&self, language: Language) -> impl Display {
        match self.fault {
            Fault::NoBytes => language.pick("there are no bytes here", "这里没有字节"),
            Fault::Expression => language.pick("expressions are not worked out", "不支持计算表达式"),
            Fault::NotANumber | Fault::NotInRadix => language.pick("this is not a byte", "这不是一个字节"),
            Fault::TooBig | Fault::MaybeBinary | Fault::MaybeDecimal => {
                language.pick("this is too big for a byte", "这个数太大，一个字节放不下")
            }
        }
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(match self.fault {
            Fault::NoBytes | Fault::NotANumber => language.pick(
                "write bytes as 3F, 0x3F, 0b00111111 or 8'h3f, with spaces or commas between them",
                "字节可以写成 3F、0x3F、0b00111111 或 8'h3f，用空格或逗号隔开",
            ),
            Fault::Expression => language.pick("give the value as one byte", "请直接写出这个字节的值"),
            Fault::NotInRadix => language.pick("the numbers may be hex", "这些数可能是十六进制的"),
            Fault::TooBig => language.pick(
                "a byte is from 00 to FF, or 0 to 255; write a 16-bit word as four hex digits with no 0x",
                "一个字节的范围是 00 到 FF，即 0 到 255；16 位的字请写成四位十六进制数，不要加 0x",
            ),
            Fault::MaybeBinary => language.pick("the numbers may be binary or decimal", "这些数可能是二进制或十进制的"),
            Fault::MaybeDecimal => language.pick("the numbers may be decimal", "这些数可能是十进制的"),
        })
    }
}

/// The bytes in text from code, a serial monitor or an analyser. A bare number is in `radix`, which is 2, 10 or 16; with
/// any other, it is hex unless it is seven or eight bits.
///
/// ```
/// let bytes = reedout_segments::pasted_bytes("font[] = {0x3F, /* one */ 0b110, 5B};", None);
/// assert_eq!(bytes.ok(), Some(vec![0x3F, 0x06, 0x5B]));
/// ```
///
/// # Errors
/// If there are none, or a word is no byte.
pub fn pasted_bytes(text: &str, radix: Option<u32>) -> Result<Vec<u8>, BytesError> {
    let radix = radix.filter(|radix| [2, 10, 16].contains(radix));
    let mut bytes = Vec::new();
    let mut start = 0;
    for statement in without_comments(text).split(['\n', ',', ';']) {
        if let Some(at) = operator(statement) {
            return Err(BytesError { span: start + at..start + at + 1, fault: Fault::Expression });
        }
        for word in words(statement, label_length(statement)) {
            push_number(&statement[word.clone()], radix, &mut bytes)
                .map_err(|fault| BytesError { span: start + word.start..start + word.end, fault })?;
        }
        start += statement.len() + 1;
    }
    if bytes.is_empty() { Err(BytesError { span: 0..text.len(), fault: Fault::NoBytes }) } else { Ok(bytes) }
}

/// Where a `|` or `&` stands between two numbers of code. In the row of a table, it would stand at the start too.
fn operator(statement: &str) -> Option<usize> {
    let at = statement.find(['|', '&'])?;
    let before = statement[..at].trim_end().rsplit(|any: char| !any.is_ascii_alphanumeric()).next()?;
    (is_literal(before) && is_literal(statement[at + 1..].trim_start())).then_some(at)
}

fn is_literal(text: &str) -> bool {
    ["0x", "0X", "0b", "0B"].iter().any(|prefix| text.starts_with(prefix))
        && text.as_bytes().get(2).is_some_and(u8::is_ascii_hexdigit)
}

/// With spaces in their place, so that places stay put.
fn without_comments(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let comment = [("//", "\n"), ("# ", "\n"), ("#include", "\n"), ("-- ", "\n"), ("/*", "*/")]
            .into_iter()
            .find(|(opening, _)| rest.starts_with(opening));
        let length = match comment {
            Some((_, closing)) => rest.find(closing).map_or(rest.len(), |at| at + closing.trim().len()),
            None => first.len_utf8(),
        };
        if comment.is_some() {
            code.extend(core::iter::repeat_n(' ', length))
        } else {
            code.push(first)
        }
        rest = &rest[length..];
    }
    code
}

/// How much of a statement is a declaration, a time stamp or an analyser's label: `x[] =`, `12:00 ->`, `spi-1:`.
fn label_length(statement: &str) -> usize {
    const LONGEST: usize = 200;
    let head = &statement[..statement.floor_char_boundary(LONGEST)];
    let marker_end = |at: usize| {
        ["=", "->", ": "].iter().find(|marker| head[at..].starts_with(**marker)).map(|marker| at + marker.len())
    };
    let starts_bytes = |&end: &usize| {
        words(statement, end).next().is_none_or(|word| {
            !statement[word.end..].trim_start().starts_with(['=', '<'])
                && !statement[word.end..].starts_with(": ")
                && statement[word.clone()].starts_with(|first: char| first.is_ascii_hexdigit() || "$#x".contains(first))
                && (statement[word.clone()].contains(|any: char| any.is_ascii_digit()) || word.len() == 2)
        })
    };
    let declares = statement.rfind('=').is_none() && statement.contains(": [");
    let opens_list = |&end: &usize| statement[end..].trim_start().starts_with(['{', '[']);
    let markers = || head.char_indices().filter_map(|(at, _)| marker_end(at));
    // Words before a number of code, as in `#define ZERO 0x3F` and `Sending 0x3F`.
    let is_name = |word: &Range<usize>| {
        statement[word.start..].starts_with(|first: char| first.is_alphabetic() || first == '#')
            && push_number(&statement[word.clone()], None, &mut Vec::new()).is_err()
    };
    let after_names = || {
        words(head, 0)
            .find(|word| !is_name(word))
            .map(|word| word.start)
            .filter(|&at| is_literal(&statement[at..]) && !statement[..at].contains(['|', '&', '(']))
    };
    if declares {
        statement.len()
    } else {
        markers().find(starts_bytes).or_else(|| markers().find(opens_list)).or_else(after_names).unwrap_or(0)
    }
}

/// Words from byte `from` on, without the brackets, quotes and wrappers of a list.
fn words(statement: &str, from: usize) -> impl Iterator<Item = Range<usize>> {
    let is_between = |any: char| any.is_ascii_whitespace() || "{}[]()\":|\\&".contains(any);
    let spans = statement[from..].split(is_between).scan(from, |start, word| {
        let at = core::mem::replace(start, *start + word.len() + 1);
        let trimmed = word.trim_end_matches('\'');
        let is_wrapper = matches!(trimmed, "bytes" | "bytearray" | "vec!")
            || (trimmed == "b" && statement[at + 1..].starts_with(['"', '\'']));
        let is_label =
            word.starts_with(char::is_alphabetic) && word.len() == 1 && statement[at + 1..].starts_with(": ");
        Some(at..at + if is_wrapper || is_label { 0 } else { trimmed.len() })
    });
    spans.filter(|span| !span.is_empty())
}

fn push_number(word: &str, radix: Option<u32>, bytes: &mut Vec<u8>) -> Result<(), Fault> {
    let lower = word.to_ascii_lowercase().replace('_', "");
    let text = ["u8", "u", "ul"].iter().find_map(|suffix| lower.strip_suffix(suffix)).unwrap_or(&lower);
    let is_bits = |digits: &str| digits.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    let sized = text.split_once('\'').filter(|(size, _)| size.bytes().all(|digit| digit.is_ascii_digit()));
    let (digits, base) = match (sized.and_then(|(_, rest)| rest.split_at_checked(1)), text.as_bytes()) {
        (Some(("h", digits)), _) => (digits, Some(16)),
        (Some(("b", digits)), _) => (digits, Some(2)),
        (Some(("d", digits)), _) => (digits, Some(10)),
        (_, [b'0', b'x', ..]) => (&text[2..], Some(16)),
        (_, [b'0', b'b', _, ..]) if is_bits(&text[2..]) => (&text[2..], Some(2)),
        (_, [b'b', _, _, ..]) if is_bits(&text[1..]) => (&text[1..], Some(2)),
        (_, [b'$' | b'#' | b'x', ..]) => (&text[1..], Some(16)),
        (_, [.., b'h']) => (&text[..text.len() - 1], Some(16)),
        _ if radix.is_none() && matches!(text.len(), 7 | 8) && is_bits(text) => (text, Some(2)),
        _ => (text, None),
    };
    let is_bare = base.is_none();
    let base = base.or(radix).unwrap_or(16);
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(base)) {
        return Err(if is_bare && base != 16 { Fault::NotInRadix } else { Fault::NotANumber });
    }
    let is_bare_hex = is_bare && base == 16;
    let too_big = |_| {
        if is_bare_hex && is_bits(digits) {
            Fault::MaybeBinary
        } else if is_bare_hex && digits.parse::<u8>().is_ok() {
            Fault::MaybeDecimal
        } else {
            Fault::TooBig
        }
    };
    let run = if is_bare_hex && digits.len().is_multiple_of(2) { 2 } else { digits.len() };
    for start in (0..digits.len()).step_by(run) {
        bytes.push(u8::from_str_radix(&digits[start..start + run], base).map_err(too_big)?);
    }
    Ok(())
}
