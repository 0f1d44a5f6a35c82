//! The library's remarks, worded in terms of this command's options.

use reedout_segments::{Diagnostic, Finding, Language, Remark, Remedy, Role};

use crate::{
    parsers::{Choices, name_of},
    report::Report,
};

/// Whether each is high.
pub const LEVELS: Choices<bool> = &[("high", true), ("low", false)];

/// What has no wording here keeps the library's, which names no option.
pub fn report(remark: &Remark, language: Language) -> Report {
    let text = remark.finding().and_then(|finding| text(finding, language));
    let mut report = Report::new(text.unwrap_or_else(|| remark.text_in(language).to_string())).code(remark.code());
    let hint = remark.remedy().and_then(|remedy| hint(remedy, language));
    if let Some(hint) = hint.as_deref().or(remark.hint_in(language)) {
        report = report.hint(hint);
    }
    if let Some((number, line, mark)) = remark.place() {
        report = report.in_line(number, line, mark);
    }
    report
}

fn text(finding: &Finding, language: Language) -> Option<String> {
    let reading_with = |options| language.pick(format!("reading with {options}"), format!("读取时采用 {options}"));
    Some(match finding {
        Finding::Lines { segments, segments_high, digits, digits_high, .. } => {
            let level = name_of(LEVELS, *segments_high);
            let mut options = format!("--segments {} --segments-active {level}", shell_list(segments));
            if !digits.is_empty() {
                let level = name_of(LEVELS, *digits_high);
                options += &format!(" --digits {} --digits-active {level}", shell_list(digits));
            }
            reading_with(options)
        }
        Finding::Chip { bus, pins, chips, wiring, frame, baud, .. } => {
            let pins: Vec<String> = pins.iter().map(|(pin, channel)| format!("{pin}={channel}")).collect();
            let mut options = format!("--bus {bus} --pins {}", shell_list(&pins));
            options.extend(chips.map(|chips| format!(" --chips {chips}")));
            options.extend(baud.map(|baud| format!(" --baud {baud}")));
            options.extend(wiring.map(|wiring| format!(" --wiring {wiring}")));
            options.extend(frame.as_ref().map(|wiring| format!(" --wiring {wiring}")));
            reading_with(options)
        }
        Finding::NoSuchChannel { role, name, .. } => {
            let option = match role {
                Role::Segment => "--segments",
                Role::Select => "--digits",
                Role::Pin => "--pins",
                _ => return None,
            };
            language.pick(
                format!("{option} names `{name}`, but no channel is called that"),
                format!("{option} 里写了 `{name}`，但没有这个名字的通道"),
            )
        }
        Finding::SegmentCount(count) => {
            language.pick(format!("--segments names {count} lines"), format!("--segments 指定了 {count} 根线"))
        }
        Finding::MisplacedSelects => language
            .pick(
                "--digits needs one set of segments, on other lines",
                "使用 --digits 时只能有一组段线，而且两者不能用同一根线",
            )
            .to_owned(),
        Finding::UnknownCommands { count, first, .. } => {
            let when = match count {
                1 => language.pick(format!("at {first}"), format!("在 {first} 处")),
                _ => language
                    .pick(format!("{count} times, first at {first}"), format!("共 {count} 次，第一次在 {first} 处")),
            };
            language.pick(
                format!("a write starts with no known command; check --pins and --bus ({when})"),
                format!("写入的开头不是已知的命令；请检查 --pins 和 --bus（{when}）"),
            )
        }
        _ => return None,
    })
}

fn hint(remedy: &Remedy, language: Language) -> Option<String> {
    let say = |english: &str, chinese: &str| Some(language.pick(english, chinese).to_owned());
    match remedy {
        Remedy::IdentifyDisplay => say(
            "name the lines with --segments and --digits, or a chip with --bus and --pins, or give the first reading with --shows",
            "请用 --segments 和 --digits 指定各条线，或者用 --bus 和 --pins 指定芯片，或者用 --shows 给出第一个读数",
        ),
        Remedy::NameFewerLines => say(
            "name only the display's lines, with --segments and --digits",
            "请用 --segments 和 --digits 只指定数码管用到的线",
        ),
        Remedy::NameOneSetOfSegments => say("name up to eight lines in --segments", "--segments 里最多写八根线"),
        Remedy::NameChip => say("name it with --bus", "请用 --bus 指定芯片"),
        Remedy::NamePins(pins) => {
            let form = pins_form(pins);
            say(&format!("name the pins with --pins {form}"), &format!("请用 --pins {form} 指定引脚"))
        }
        Remedy::RenamePins(pins) => {
            let form = pins_form(pins);
            say(&format!("write --pins {form}"), &format!("请写成 --pins {form}"))
        }
        Remedy::OrderSelects => say(
            "list the lines from left to right in --digits, and leave digits= out of --wiring",
            "请在 --digits 里从左到右列出位选线，并去掉 --wiring 里的 digits=",
        ),
        Remedy::CheckSelects => say(
            "if it did not, check --digits and --digits-active",
            "如果实际并非如此，请检查 --digits 和 --digits-active",
        ),
        Remedy::GiveSelectLevel => say(
            "say which level selects a digit, with --digits-active high or --digits-active low",
            "请用 --digits-active high 或 --digits-active low 指明位选线的有效电平",
        ),
        Remedy::CorrectFirstReading => say(
            "give the very first reading, with its point and a space for each dark digit; for a driver chip, give --bus and --pins",
            "请给出最开始的那个读数，带上小数点，不亮的位写成空格；如果用的是驱动芯片，请给出 --bus 和 --pins",
        ),
        Remedy::SettleDigitOrder => say(
            "start with a reading whose digits all differ, or correct --digits",
            "请从各位都不相同的读数开始采集，或者改正 --digits",
        ),
        Remedy::SolveWiring => {
            say("`reedout seg solve` can take several readings", "`reedout seg solve` 可以根据多个读数求解")
        }
        Remedy::SolveFrames => say(
            "give the first reading with --shows, or print the bytes with --raw and give them to `reedout seg solve`",
            "请用 --shows 给出第一个读数，或者用 --raw 输出字节，再交给 `reedout seg solve` 求解",
        ),
        Remedy::LeaveChipOut => {
            say("leave out --bus, and the chip is found from its traffic", "去掉 --bus，就会根据数据自动判断芯片")
        }
        Remedy::NameSelects => say("name them from left to right with --digits", "请用 --digits 从左到右指定位选线"),
        Remedy::NameEncoding => say(
            "export the capture as VCD, as a sigrok session (.sr), or as CSV with one column a channel; if it is text in UTF-16, give --encoding utf-16le or --encoding utf-16be",
            "请把波形导出为 VCD、sigrok 会话（.sr）或每个通道一列的 CSV；如果它是 UTF-16 文本，请加上 --encoding utf-16le 或 --encoding utf-16be",
        ),
        _ => None,
    }
}

/// `clk=NAME,dio=NAME`.
fn pins_form(pins: &[&str]) -> String {
    pins.iter().map(|pin| format!("{pin}=NAME")).collect::<Vec<_>>().join(",")
}

/// Names with commas between them, quoted if a shell needs that.
fn shell_list(names: &[String]) -> String {
    let list = names.join(",");
    let is_plain = list.chars().all(|any| any.is_alphanumeric() || "_-,.=#".contains(any));
    if is_plain { list } else { format!("'{}'", list.replace('\'', r"'\''")) }
}
