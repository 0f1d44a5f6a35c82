//! A photo in the place of an observation's text.

use std::path::Path;

use reedout_scan::Framing;

use crate::{
    commands::seg::read::{displays, open},
    console::Console,
    input::Input,
    report::{Report, Severity},
};

const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "bmp"];

/// `PHOTO=BYTES` as `TEXT=BYTES`. Any other observation stays as it is.
pub fn with_photo_read(observation: &str, console: &mut Console) -> Result<String, Report> {
    let Some((name, bytes)) = observation.split_once('=') else { return Ok(observation.to_owned()) };
    let path = Path::new(name.trim());
    let extension = path.extension().unwrap_or_default();
    if !EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Ok(observation.to_owned());
    }
    let input = Input::new(Some(path));
    let readouts = open(input, console)
        .and_then(|photo| displays(&photo, &Framing::default(), console))
        .map_err(|error| error.file(input.label()))?;
    let [readout] = &readouts[..] else {
        let problem = console.pick("the photo has several displays", "照片里有好几个数码管");
        let hint =
            console.pick("crop it to the one that was sent these bytes", "请把照片裁剪到只剩收到这些字节的那一个");
        return Err(Report::new(problem).code("several-displays").hint(hint).file(input.label()));
    };
    let text = console.pick(format!("the photo shows \"{readout}\""), format!("照片上显示的是“{readout}”"));
    let report = Report::new(text).code("photo-read").file(input.label());
    if readout.is_sure() {
        console.report(Severity::Notice, &report);
    } else {
        let hint = console.pick(
            "that is not sure; if it is wrong, type the text instead",
            "这个读数没有把握；如果不对，请直接输入显示的内容",
        );
        console.report(Severity::Warning, &report.hint(hint));
    }
    Ok(format!("{readout}={bytes}"))
}
