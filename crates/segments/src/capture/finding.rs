//! The facts of those remarks that speak of how the capture is read.

use super::chips::Bus;
use crate::{
    FrameWiring, Wiring,
    words::{Words, words},
};

/// What a remark says, for a front end to word in terms of its own controls.
///
/// Fields that are named like those of [`Capture`](crate::Capture) may be copied into one, to read the same way again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The capture is read as a display's own lines.
    #[non_exhaustive]
    Lines {
        /// The segments' channels, from bit 0 up.
        segments: Vec<String>,
        /// Whether a high level lights a segment.
        segments_high: bool,
        /// The selects' channels from left to right, if there are any.
        digits: Vec<String>,
        /// Whether a high level selects a digit.
        digits_high: bool,
    },
    /// The capture is read as a chip's bus.
    #[non_exhaustive]
    Chip {
        /// The chip.
        bus: Bus,
        /// Each pin and its channel.
        pins: Vec<(String, String)>,
        /// How many chips are chained, if there are several.
        chips: Option<usize>,
        /// The wiring, if it was worked out from the first reading or from the bytes.
        wiring: Option<Wiring>,
        /// The same, if it is a frame's.
        frame: Option<FrameWiring>,
        /// Bits a second, on a serial line.
        baud: Option<u32>,
    },
    /// No channel has a name that was given.
    #[non_exhaustive]
    NoSuchChannel {
        /// What it was named as.
        role: Role,
        /// The name.
        name: String,
    },
    /// This many lines were named as segments, which is not seven or eight for each digit.
    SegmentCount(usize),
    /// Selects were named along with several sets of segments, or on the segments' own lines.
    MisplacedSelects,
    /// Writes start with no command that the chip has, so the chip or its pins may be wrong.
    #[non_exhaustive]
    UnknownCommands {
        /// How many do.
        count: u64,
        /// When the first was, such as `1.25 ms`.
        first: String,
    },
}

/// What a channel is named as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// One of `segments`.
    Segment,
    /// One of `digits`.
    Select,
    /// One of `pins`.
    Pin,
}

impl Finding {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Lines { .. } => "chosen-lines",
            Self::Chip { .. } => "chosen-chip",
            Self::NoSuchChannel { .. } => "no-such-channel",
            Self::SegmentCount(_) => "segment-count",
            Self::MisplacedSelects => "misplaced-selects",
            Self::UnknownCommands { .. } => "unknown-command",
        }
    }

    /// The finding for someone who has no particular front end.
    pub(super) fn text(&self) -> Words {
        match self {
            Self::Lines { segments, segments_high, digits, digits_high } => {
                let level = |is_high: bool| if is_high { words!("high", "高") } else { words!("low", "低") };
                let segments = segments.join(",");
                let mut text = words!(
                    "reading with the segments on {segments}, active {}",
                    "读取方式：段线为 {segments}，{}电平有效",
                    level(*segments_high)
                );
                if !digits.is_empty() {
                    let digits = digits.join(",");
                    text = words!(
                        "{}, and the selects on {digits}, active {}",
                        "{}；位选线为 {digits}，{}电平有效",
                        text,
                        level(*digits_high)
                    );
                }
                text
            }
            Self::Chip { bus, pins, chips, wiring, frame, baud } => {
                let pins: Vec<String> = pins.iter().map(|(pin, channel)| format!("{pin}={channel}")).collect();
                let pins = pins.join(",");
                let mut text =
                    words!("reading with the chip {bus} on the pins {pins}", "读取方式：芯片为 {bus}，引脚为 {pins}");
                if let Some(chips) = chips {
                    text = words!("{}, {chips} in a chain", "{}，{chips} 片级联", text);
                }
                if let Some(baud) = baud {
                    text = words!("{}, at {baud} baud", "{}，波特率为 {baud}", text);
                }
                if let Some(wiring) =
                    wiring.map(|wiring| wiring.to_string()).or(frame.as_ref().map(FrameWiring::to_string))
                {
                    text = words!("{}, wired as {wiring}", "{}，接线为 {wiring}", text);
                }
                text
            }
            Self::NoSuchChannel { role, name } => {
                let role = match role {
                    Role::Segment => words!("a segment", "段线"),
                    Role::Select => words!("a select", "位选线"),
                    Role::Pin => words!("a pin", "引脚"),
                };
                words!(
                    "`{name}` is named as {}, but no channel is called that",
                    "`{name}` 被指定为{}，但没有这个名字的通道",
                    role
                )
            }
            Self::SegmentCount(count) => words!("{count} lines are named as segments", "指定了 {count} 根段线"),
            Self::MisplacedSelects => words!(
                "selects need one set of segments, on other lines",
                "有位选线时只能有一组段线，而且两者不能用同一根线"
            ),
            Self::UnknownCommands { count, first } => {
                repeated(&words!("a write starts with no known command", "写入的开头不是已知的命令"), *count, first)
            }
        }
    }
}

/// `what`, with how often it happened and when it first did.
pub(super) fn repeated(what: &Words, count: u64, first: &str) -> Words {
    match count {
        1 => words!("{} (at {first})", "{}（在 {first} 处）", what),
        _ => words!("{} ({count} times, first at {first})", "{}（共 {count} 次，第一次在 {first} 处）", what),
    }
}
