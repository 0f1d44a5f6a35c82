//! What a frame's wiring means, in sentences.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Bit, Checksum, FrameWiring, Led, Method};
use crate::{
    Language,
    words::{AND, Words, words},
};

impl Led {
    /// `2a`, as in a wiring string.
    pub(crate) fn name(self) -> String {
        format!("{}{}", self.digit + 1, self.segment.letter())
    }
}

/// `bytes 1 and 2`, from their indexes.
fn bytes(indexes: impl IntoIterator<Item = usize>) -> Words {
    let numbers: BTreeSet<usize> = indexes.into_iter().map(|index| index + 1).collect();
    let noun = if numbers.len() == 1 { "byte" } else { "bytes" };
    words!("{noun} {}", "第 {} 个字节", Words::list(&numbers, AND))
}

impl FrameWiring {
    /// Where the digits are, and which bits are fixed, a checksum or unexplained, in sentences.
    pub fn describe_in(&self, language: Language) -> Vec<String> {
        let mut sentences = Vec::new();
        for digit in 0..self.digit_count() {
            let places: Vec<usize> =
                self.leds().filter(|(_, led)| led.digit == digit).map(|(bit, _)| bit / 8).collect();
            let number = digit + 1;
            if !places.is_empty() {
                let places = bytes(places);
                sentences.push(words!("Digit {number} is in {}.", "第 {number} 位在{}里。", places));
            }
        }
        let lighting_bit = u8::from(!self.invert);
        sentences.push(words!("A {lighting_bit} lights a segment.", "比特为 {lighting_bit} 时该段点亮。"));
        if !self.always_lit.is_empty() {
            let leds = Words::list(self.always_lit.iter().map(|led| led.name()), AND);
            sentences.push(words!("Always lit, with no bit: {}.", "常亮且没有对应比特的段：{}。", leds));
        }
        let fixed = self.bits_that(|bit| matches!(bit, Bit::Fixed(_)));
        sentences.extend(fixed.map(|bits| words!("Fixed: {}.", "固定不变：{}。", bits)));
        sentences.extend(self.checksum.map(checksum));
        sentences.extend(
            self.bits_that(|bit| *bit == Bit::Other)
                .map(|bits| words!("Unexplained, and passed over: {}.", "含义不明，解码时略过：{}。", bits)),
        );
        sentences.iter().map(|sentence| sentence.get(language).into()).collect()
    }

    /// `bytes 1 and 2; bit 7 of byte 3`. `None` if there are none.
    fn bits_that(&self, is_wanted: impl Fn(&Bit) -> bool) -> Option<Words> {
        let mut whole = Vec::new();
        let mut parts = Vec::new();
        for byte in (0..self.byte_count()).filter(|&byte| self.checksum.is_none_or(|checksum| checksum.byte != byte)) {
            let bits: Vec<usize> = (0..8).filter(|&bit| is_wanted(&self.byte_bits(byte)[bit])).collect();
            let noun = if bits.len() == 1 { "bit" } else { "bits" };
            let number = byte + 1;
            match bits.len() {
                0 => {}
                8 => whole.push(byte),
                _ => parts.push(words!(
                    "{noun} {} of byte {number}",
                    "第 {number} 个字节的比特 {}",
                    Words::list(&bits, AND)
                )),
            }
        }
        let all = (!whole.is_empty()).then(|| bytes(whole)).into_iter().chain(parts);
        all.reduce(|before, next| words!("{}; {}", "{}；{}", before, next))
    }
}

fn checksum(Checksum { byte, method, constant }: Checksum) -> Words {
    let number = (byte + 1).to_string();
    let rule = match method {
        Method::Sum => words!("the sum of the bytes before it", "前面各字节之和"),
        Method::NegatedSum => words!("the negated sum of the bytes before it", "前面各字节之和的相反数"),
        Method::Xor => words!("the exclusive or of the bytes before it", "前面各字节的异或"),
        Method::Crc(polynomial) => {
            words!(
                "a CRC of the bytes before it, with polynomial {polynomial:02X}",
                "前面各字节的 CRC，多项式为 {polynomial:02X}"
            )
        }
        Method::ReflectedCrc(polynomial) => words!(
            "a CRC of the bytes before it, low bit first with polynomial {polynomial:02X}",
            "前面各字节的 CRC，低位在前，多项式为 {polynomial:02X}"
        ),
    };
    let constant = match (constant, method) {
        (0, _) => words!("", ""),
        (_, Method::Sum | Method::NegatedSum) => words!(", plus {constant:02X}", "，再加上 {constant:02X}"),
        _ => words!(", and exclusive or with {constant:02X}", "，再与 {constant:02X} 异或"),
    };
    words!("Byte {number} is a checksum: {}{}.", "第 {number} 个字节是校验：{}{}。", rule, constant)
}
