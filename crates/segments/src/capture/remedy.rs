//! What the user can do about a remark by changing how the capture is read.

use crate::words::{AND, Words, words};

/// A change to the [`Capture`](crate::Capture) that may help, for a front end to word in terms of its own controls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give `segments` and `digits`, or `bus` and `pins`, or `shows`.
    IdentifyDisplay,
    /// Give only the display's own lines as `segments` and `digits`.
    NameFewerLines,
    /// Give no more than eight `segments`.
    NameOneSetOfSegments,
    /// Give `bus`.
    NameChip,
    /// Give `pins`, with a channel for each of these.
    NamePins(Vec<&'static str>),
    /// Call the `pins` by these names.
    RenamePins(Vec<&'static str>),
    /// Put `digits` in order, and leave the order of digits out of `wiring`.
    OrderSelects,
    /// Check `digits` and `digits_high`.
    CheckSelects,
    /// Give `digits_high`.
    GiveSelectLevel,
    /// Correct `shows`, or give `bus` and `pins`.
    CorrectFirstReading,
    /// Capture a first reading whose digits all differ, or correct `digits`.
    SettleDigitOrder,
    /// Find the `wiring` from several readings, with [`Solution`](crate::Solution).
    SolveWiring,
    /// Give `encoding`, or export the capture in a format that is read.
    NameEncoding,
    /// Give `shows`, or read the bytes with `raw` and find a wiring with [`FrameSolution`](crate::FrameSolution).
    SolveFrames,
    /// Leave `bus` out.
    LeaveChipOut,
    /// Give `digits`.
    NameSelects,
}

impl Remedy {
    /// The remedy for someone who has no particular front end.
    pub(super) fn hint(&self) -> Words {
        match self {
            Self::IdentifyDisplay => words!(
                "name the segments' and the selects' channels, or a chip and its pins, or give the first reading",
                "请指定段线和位选线的通道，或者指定芯片及其引脚，或者给出第一个读数"
            ),
            Self::NameFewerLines => words!("name only the display's lines", "请只指定数码管用到的线"),
            Self::NameOneSetOfSegments => words!("name up to eight lines as segments", "段线最多指定八根"),
            Self::NameChip => words!("name the chip", "请指定芯片"),
            Self::NamePins(pins) => {
                let pins = Words::list(pins, AND);
                words!("name the channels of {}", "请指定 {} 所在的通道", pins)
            }
            Self::RenamePins(pins) => {
                let pins = Words::list(pins, AND);
                words!("its pins are {}", "它的引脚是 {}", pins)
            }
            Self::OrderSelects => words!(
                "list the selects from left to right, and leave digits= out of the wiring",
                "请从左到右列出位选线，并去掉接线里的 digits="
            ),
            Self::CheckSelects => words!(
                "if it did not, check the selects and the level that selects a digit",
                "如果实际并非如此，请检查位选线及其有效电平"
            ),
            Self::GiveSelectLevel => words!("say which level selects a digit", "请指明位选线是高电平还是低电平有效"),
            Self::CorrectFirstReading => words!(
                "give the very first reading, with its point and a space for each dark digit; for a driver chip, name it and its pins",
                "请给出最开始的那个读数，带上小数点，不亮的位写成空格；如果用的是驱动芯片，请指定芯片及其引脚"
            ),
            Self::SettleDigitOrder => words!(
                "start with a reading whose digits all differ, or correct the order of the selects",
                "请从各位都不相同的读数开始采集，或者改正位选线的顺序"
            ),
            Self::SolveWiring => words!("the solver can take several readings", "求解接线时可以给出多个读数"),
            Self::SolveFrames => words!(
                "give the first reading, or read the raw bytes and solve a wiring from them",
                "请给出第一个读数，或者读出原始字节，再用它们求解接线"
            ),
            Self::LeaveChipOut => {
                words!("name no chip, and it is found from the traffic", "不指定芯片，就会根据数据自动判断")
            }
            Self::NameSelects => words!("name the selects, from left to right", "请从左到右指定位选线"),
            Self::NameEncoding => words!(
                "export the capture as VCD, as a sigrok session (.sr), or as CSV with one column a channel; if it is text in UTF-16, name its encoding",
                "请把波形导出为 VCD、sigrok 会话（.sr）或每个通道一列的 CSV；如果它是 UTF-16 文本，请指定编码"
            ),
        }
    }
}
