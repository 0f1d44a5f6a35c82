//! What the solver found, and what to do next, in sentences.

use reedout_segments::{Font, FrameSolution, Language, Solution, Text, Wiring};

use crate::commands::seg::options::hex;

const SEGMENT_CHART: &str = "   aaa
  f   b
   ggg
  e   c
   ddd  .";

/// `wiring` is the one of the solution's to put forward.
pub fn answer(solution: &Solution, wiring: &Wiring, language: Language) -> String {
    let found = format!("--wiring {wiring}\n{}", indented(&wiring.describe_in(language)));
    if solution.count() == 1 {
        let verdict = language.pick("No other wiring fits.", "没有别的接线符合。");
        let check = cross_check(wiring, solution.width(), language).unwrap_or_default();
        return format!("{found}\n{verdict}{check}\n");
    }
    let count = grouped(solution.count());
    let verdict = language.pick(
        format!("That is the likeliest of {count} wirings that fit. Still open:"),
        format!("共有 {count} 种接线符合，这是其中最可能的一种。尚未确定的是："),
    );
    let open = indented(&solution.open_in(language));
    let next = language.pick(
        "To settle it, send these bytes and add what you see:",
        "要确定下来，请发送这些字节，再把看到的内容加进观测：",
    );
    let predictions: Vec<String> = solution.probes().iter().map(|probe| prediction(probe, wiring, language)).collect();
    format!("{found}\n{verdict}\n{open}\n{next}\n{}", indented(&predictions))
}

pub fn frame_answer(solution: &FrameSolution, language: Language) -> String {
    let wiring = solution.wiring();
    let mut text = format!("--wiring {wiring}\n{}", indented(&wiring.describe_in(language)));
    let open = solution.open_in(language);
    if open.is_empty() {
        return format!("{text}\n{}\n", language.pick("Every segment is settled.", "每一段都已确定。"));
    }
    let still_open =
        language.pick("Still open, where 2a is segment a of digit 2:", "尚未确定的是（2a 表示第 2 位的 a 段）：");
    text += &format!("\n{still_open}\n{}", indented(&open));
    let readings: Vec<String> = solution.to_observe().iter().map(|cells| Text(cells).to_string()).collect();
    if !readings.is_empty() {
        let next = language.pick(
            "To settle it, add the frames for these readings, or for others with those digits in those places:",
            "要确定下来，请补上显示这些读数时的帧；只要这些数字出现在相应的位置，别的读数也可以：",
        );
        text += &format!("\n{next}\n{}", indented(&readings));
    }
    text
}

/// For a display that has not been observed yet.
pub fn first_steps(probes: &[Vec<u8>], language: Language) -> String {
    let send = language.pick(
        "Send each line of bytes to the display, one byte for each digit (--width sets how many):",
        "请把下面每一行字节依次发送给数码管，每一位一个字节（位数用 --width 指定）：",
    );
    let lines: Vec<String> = probes.iter().map(|probe| hex(probe)).collect();
    let write_down = language.pick(
        "Write down what you see, from the left. Give a digit as its character, or as its lit\n\
        segments in brackets: [abg]. A dark digit is [], a 1 on the left side is I, and a lit\n\
        point is a dot after its digit.",
        "从左到右记下看到的内容。每一位可以写成对应的字符，也可以把点亮的段写在\n\
        方括号里，如 [abg]。不亮的位写 []，靠左的 1 写 I，小数点亮着就在该位\n\
        后面加一个点。",
    );
    let then = language.pick("Then put that in place of SEEN:", "然后用记下的内容替换 SEEN：");
    let arguments: String = lines.iter().map(|line| format!(" \"SEEN={line}\"")).collect();
    format!("{send}\n{}\n{write_down}\n\n{SEGMENT_CHART}\n\n{then}\n  reedout seg solve{arguments}\n", indented(&lines))
}

/// A segment that was misread can fit a wrong wiring just as well, so the user is given digits to try it on.
fn cross_check(wiring: &Wiring, width: usize, language: Language) -> Option<String> {
    let cells: Vec<_> = "2473569".chars().cycle().filter_map(|digit| Font::STANDARD.glyph(digit)).take(width).collect();
    let bytes = hex(&wiring.encode(&cells).ok()?.collect::<Vec<_>>());
    let shown = Text(&cells);
    Some(language.pick(
        format!(" To be sure, send {bytes}, which should show {shown}."),
        format!("为保险起见，可以发送 {bytes}，应当显示 {shown}。"),
    ))
}

fn prediction(probe: &[u8], wiring: &Wiring, language: Language) -> String {
    let cells: Vec<_> = wiring.decode(probe).into_iter().flatten().collect();
    let bytes = hex(probe);
    let shown = Text(&cells);
    language.pick(
        format!("{bytes}    (\"{shown}\" if the likeliest is right)"),
        format!("{bytes}    （如果上面的接线正确，会显示“{shown}”）"),
    )
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// `40,320`.
fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
