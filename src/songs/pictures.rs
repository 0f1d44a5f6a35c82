//! Pictures as songs, and what the user is told about reading one.

use reedout_harmonica::Lang;
use reedout_scan::{Remark, Scan, Scanner};

use crate::{
    console::Console,
    report::{Report, Severity},
};

/// What messages call the notation that was read from a picture.
pub const TEXT: &str = "<scan>";
/// More doubtful notes than this are better seen on the page than listed.
const MOST_LISTED: usize = 12;

pub fn report(remark: &Remark, lang: Lang) -> Report {
    Report::new(remark.text(lang)).code(remark.code()).hint(remark.hint(lang))
}

/// Gives the warnings and notices, and says which notes to check. `files` has the name of each page's file.
pub fn tell(scan: &Scan, files: &[String], console: &mut Console) {
    let file = |page: Option<usize>| files.get(page.unwrap_or(1) - 1).or(files.first()).cloned().unwrap_or_default();
    for (severity, remarks) in [(Severity::Warning, &scan.warnings), (Severity::Notice, &scan.notices)] {
        for remark in remarks {
            console.report(severity, &report(remark, console.lang).file(file(remark.page())));
        }
    }
    let has_pages = scan.notes.iter().any(|note| note.page > 1);
    let mut places = Vec::new();
    for row in scan.notes.chunk_by(|one, next| one.page == next.page && one.row == next.row) {
        for (number, note) in (1..).zip(row).filter(|(_, note)| note.doubtful) {
            let page = console.pick(format!("page {} ", note.page), format!("第 {} 页", note.page));
            let page = if has_pages { page.as_str() } else { "" };
            places.push(console.pick(
                format!("{page}row {} note {number} ({})", note.row, note.jianpu),
                format!("{page}第 {} 行第 {number} 个音（{}）", note.row, note.jianpu),
            ));
        }
    }
    if places.is_empty() {
        return;
    }
    let count = places.len();
    let all = scan.notes.len();
    if count > MOST_LISTED {
        places.splice(MOST_LISTED.., ["…".to_owned()]);
    }
    let list = places.join(console.pick("; ", "；"));
    let text = console.pick(
        format!("unsure of {count} of the {all} notes: {list}"),
        format!("{all} 个音里有 {count} 个没有把握：{list}"),
    );
    let hint = console.pick(
        "they are yellow in a .png or .pdf from `reedout scan`, and in `reedout practice` a tap fixes one",
        "`reedout scan` 生成的 .png 或 .pdf 里它们是黄色的；在 `reedout practice` 里点一下就能修改",
    );
    console.report(Severity::Notice, &Report::new(text).code("doubtful-notes").file(file(None)).hint(hint));
}

/// The notation in a file, if that is a picture.
pub fn notation(file: &[u8], label: &str, console: &mut Console) -> Result<Option<String>, Report> {
    if !reedout_scan::is_picture(file) {
        return Ok(None);
    }
    let mut scanner = Scanner::default();
    let scan = scanner.read(file, |_| ()).and_then(|()| scanner.finish());
    let scan = scan.map_err(|error| report(&error, console.lang).file(label))?;
    tell(&scan, &[label.to_owned()], console);
    Ok(Some(scan.text))
}
