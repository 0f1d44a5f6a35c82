//! A frame that is damaged, or is another kind of message.

use core::fmt;

use crate::{Diagnostic, Language, words::words};

/// A byte of a frame's header, or its checksum, that is not what the wiring says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub(super) byte: usize,
    pub(super) found: u8,
    pub(super) due: u8,
    pub(super) is_checksum: bool,
}

impl Diagnostic for Mismatch {
    fn code(&self) -> &'static str {
        if self.is_checksum { "wrong-checksum" } else { "wrong-header" }
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        let Self { found, due, .. } = self;
        let number = self.byte + 1;
        let part =
            if self.is_checksum { words!("the checksum", "校验字节") } else { words!("the header", "帧头") };
        let text = words!(
            "byte {number}, in {}, is {found:02X} and should be {due:02X}",
            "第 {number} 个字节（{}）是 {found:02X}，应当是 {due:02X}",
            part
        );
        language.pick(text.english, text.chinese)
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(language.pick(
            "the frame is damaged or of another kind; if that byte may change, write xx for it in the wiring",
            "这一帧已损坏，或者是另一种帧；如果这个字节本来就会变，请在接线里把它写成 xx",
        ))
    }
}
