//! What was read in each photo, as lines, JSON or CSV.

use std::io::{self, Write};

use reedout_scan::{Doubt, Readout};
use serde::Serialize;

use crate::{
    console::Console,
    input::Input,
    json,
    report::{Report, Severity, printable},
};

pub struct Entry<'a> {
    pub input: Input<'a>,
    pub readouts: Vec<Readout>,
    /// Why there are no readouts, or what they lack.
    pub error: Option<Report>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Lines,
    /// Each starts with the name of its file.
    NamedLines,
    Json,
    Csv,
}

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    warnings: &'a [Report],
    displays: Vec<Display>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Report>,
}

#[derive(Serialize)]
struct Display {
    text: String,
    r#box: [u32; 4],
    sure: bool,
}

impl<'a> Entry<'a> {
    pub fn failed(input: Input<'a>, error: Report) -> Self {
        Self { input, readouts: Vec::new(), error: Some(error) }
    }

    fn displays(&self) -> Vec<Display> {
        let display =
            |readout: &Readout| Display { text: readout.to_string(), r#box: readout.bounds(), sure: readout.is_sure() };
        self.readouts.iter().map(display).collect()
    }

    fn warnings(&self, console: &Console) -> Vec<Report> {
        let warning = |readout: &Readout| {
            let text = console.pick(format!("unsure of the reading \"{readout}\""), format!("读数“{readout}”没有把握"));
            let hint = advice(readout.doubt()?, console)?;
            Some(Report::new(text).code("unsure").file(self.input.label()).hint(hint))
        };
        self.readouts.iter().filter_map(warning).collect()
    }
}

/// There is none for a reading that was not as expected, since that is an error already.
fn advice(doubt: Doubt, console: &Console) -> Option<String> {
    let say = |english: &str, chinese: &str| Some(console.pick(english, chinese).to_owned());
    match doubt {
        Doubt::Rejected => None,
        Doubt::Cut => say(
            "the photo's edge may go through a digit; leave some room round the display",
            "照片的边缘可能切到了数字；请在数码管周围留一些空白",
        ),
        Doubt::Turned => say(
            "it would be a number upside down or in a mirror; if the photo is so, give --turn 180 or --mirror",
            "倒过来或镜像以后它才是一个数；如果照片确实如此，请加上 --turn 180 或 --mirror",
        ),
        Doubt::Digits(count) => say(
            &format!("it has {count} digits, and --digits gives another number"),
            &format!("读到了 {count} 位，与 --digits 不符"),
        ),
        _ => say(
            "check it against the photo; one that is closer, sharper and free of glare reads better",
            "请对照照片核对；拍得更近、更清楚、没有反光，会读得更准",
        ),
    }
}

impl Form {
    pub fn begin(self, console: &mut Console) -> io::Result<()> {
        if self == Self::Csv { writeln!(console.out, "file,display,text,sure,x,y,width,height") } else { Ok(()) }
    }

    pub fn write(self, entry: Entry, console: &mut Console) -> io::Result<()> {
        let file = entry.input.name();
        let displays = entry.displays();
        let warnings = entry.warnings(console);
        let out = &mut console.out;
        match self {
            Self::Lines => displays.iter().try_for_each(|display| writeln!(out, "{}", display.text))?,
            Self::NamedLines => {
                displays.iter().try_for_each(|display| writeln!(out, "{}: {}", printable(&file), display.text))?
            }
            Self::Json => {
                json::write_line(out, &Line { file, warnings: &warnings, displays, error: entry.error.as_ref() })?
            }
            Self::Csv => write_rows(&file, &displays, out)?,
        }
        out.flush()?;
        for warning in &warnings {
            if self == Self::Json {
                console.count(Severity::Warning)
            } else {
                console.report(Severity::Warning, warning)
            }
        }
        if let Some(error) = entry.error {
            console.report(Severity::Error, &error.file(entry.input.label()));
        }
        Ok(())
    }
}

/// A photo with no reading has a row too, so that a log has no silent gaps.
fn write_rows(file: &str, displays: &[Display], out: &mut impl Write) -> io::Result<()> {
    let file = field(file);
    if displays.is_empty() {
        return writeln!(out, "{file},,,false,,,,");
    }
    for (number, Display { text, r#box: [x, y, width, height], sure }) in (1..).zip(displays) {
        writeln!(out, "{file},{number},{},{sure},{x},{y},{width},{height}", field(text))?;
    }
    Ok(())
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front. A negative number stays a number.
fn field(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" && text.parse::<f64>().is_err();
    let text = format!("{}{}", if is_formula { "'" } else { "" }, printable(text));
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_field_is_never_a_formula_or_two_fields() {
        let fields = ["-12.5", "-E-", "=1+1.jpg", "a,\"b\".jpg", "x\ny"].map(super::field);
        assert_eq!(fields, ["-12.5", "'-E-", "'=1+1.jpg", "\"a,\"\"b\"\".jpg\"", "x\u{FFFD}y"]);
    }
}
