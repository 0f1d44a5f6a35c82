//! No chip that we know, only frames of bytes between pauses, as an appliance sends them to its front panel.

use std::collections::BTreeMap;

use super::{
    chip::{Chip, Context, Module, Options, Token},
    faults::{Fault, Kind},
};
use crate::{FrameWiring, language::Phrase};

const OTHER_FRAME: Fault = Fault::Other {
    code: "other-frames",
    text: Phrase::new("a frame with another length or header is left out", "有长度或帧头不同的帧，已略去"),
    kind: Kind::PassedOver,
};
const BAD_CHECKSUM: Fault = Fault::broken(
    "wrong-checksum",
    Phrase::new("a frame with the wrong checksum is left out", "有校验不对的帧，已略去"),
);

#[derive(Clone, Default)]
pub(super) struct Frames {
    options: Options,
    header: Vec<u8>,
    /// How often a frame had each length.
    lengths: BTreeMap<usize, u64>,
    /// That of the frames which hold the digits, once it is known.
    length: Option<usize>,
    /// Whether frames come with no pause between them, so that only their header shows where one starts.
    is_unbroken: bool,
    bytes: Vec<u8>,
    is_spoilt: bool,
    last_byte: u64,
}

impl Frames {
    pub fn new(options: &Options) -> Self {
        let header = options.frame.as_ref().map(FrameWiring::header).unwrap_or_default();
        Self { options: options.clone(), header, ..Self::default() }
    }

    fn end_frame(&mut self, context: &mut Context) {
        let frame = std::mem::take(&mut self.bytes);
        if std::mem::take(&mut self.is_spoilt) || frame.is_empty() {
            return;
        }
        *self.lengths.entry(frame.len()).or_default() += 1;
        let is_ours = Some(frame.len()) == self.length && frame.starts_with(&self.header);
        if !is_ours && !self.options.is_raw {
            return context.fault(OTHER_FRAME);
        }
        if self.options.frame.as_ref().is_some_and(|wiring| wiring.mismatch(&frame).is_some()) && !self.options.is_raw {
            return context.fault(BAD_CHECKSUM);
        }
        // One byte, over and over, is what any line that merely pulses would give.
        if frame.iter().any(|&byte| byte != frame[0]) {
            frame.iter().for_each(|&byte| context.recognise(byte));
        }
        context.publish(self.last_byte, vec![Module::bare(&frame)]);
    }
}

impl Chip for Frames {
    fn take(&mut self, token: Token, context: &mut Context) {
        match token {
            Token::Byte(byte) => {
                self.bytes.push(byte);
                self.last_byte = context.time;
                while self.is_unbroken && self.bytes.iter().zip(&self.header).any(|(byte, due)| byte != due) {
                    self.bytes.remove(0);
                }
                if self.is_unbroken && Some(self.bytes.len()) == self.length
                    || self.bytes.len() > FrameWiring::MAX_BYTES
                {
                    self.end_frame(context);
                }
            }
            Token::Broken(Fault::Unlike) => {}
            Token::Broken(_) if self.is_unbroken => self.bytes.clear(),
            Token::Broken(_) => self.is_spoilt = true,
            _ => self.end_frame(context),
        }
    }

    /// Each frame is published whole, and nothing is held between them.
    fn modules(&self) -> Vec<Module> {
        Vec::new()
    }

    fn restarted(&self) -> Box<dyn Chip> {
        // By their bytes, so that many short answers do not outvote the frames with the digits.
        let whole = self.lengths.iter().filter(|&(&length, _)| length <= FrameWiring::MAX_BYTES);
        let usual = whole.max_by_key(|&(&length, &count)| length as u64 * count).map(|(&length, _)| length);
        let length = self.options.frame_length.or(usual);
        let is_unbroken =
            !self.header.is_empty() && length != usual && usual.is_none_or(|usual| Some(usual / 2) >= length);
        Box::new(Self { length, is_unbroken, ..Self::new(&self.options) })
    }
}
