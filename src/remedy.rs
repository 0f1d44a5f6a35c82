//! A message's remedy, worded as the options of the command line.

use reedout_harmonica::{Allow, Fit, Lang, Message, Named, Remedy};

/// The message's hint, with the option or command that follows it.
pub fn hint(message: &Message, lang: Lang) -> Option<String> {
    let hint = message.hint(lang)?;
    let first = message.remedy().map_or_else(|| hint.to_owned(), |remedy| worded(hint, remedy, lang));
    let Some(Remedy::Refit { harp, allow, fit, .. }) = message.other_remedy() else { return Some(first) };
    let options = refit_options(harp, allow, fit);
    Some(match lang {
        Lang::Chinese => format!("{first}；用 {options} 可以改编成这把口琴能吹的"),
        _ => format!("{first}; {options} arranges the song for this harmonica"),
    })
}

fn worded(hint: &str, remedy: Remedy, lang: Lang) -> String {
    let pick = |english: String, chinese: String| if lang == Lang::Chinese { chinese } else { english };
    let if_so =
        |option: String| pick(format!("{hint}; if so, give {option}"), format!("{hint}；如果是这样，请加 {option}"));
    let with = |option: &str| pick(format!("with {option}, {hint}"), format!("请用 {option} {hint}"));
    let or = |english: &str, chinese: &str| pick(format!("{hint}, or {english}"), format!("{hint}，或{chinese}"));
    match remedy {
        Remedy::ReadAs(format) => if_so(format!("--from {format}")),
        Remedy::ReadDashAs(dash) => if_so(format!("--dash {}", dash.name())),
        Remedy::Refit { harp, allow, fit, .. } => {
            let options = refit_options(harp, allow, fit);
            pick(format!("{options} plays every note"), format!("使用 {options} 可以吹出全部的音"))
        }
        Remedy::UseKey(key) => pick(format!("try --key {key}"), format!("请试试 --key {key}")),
        Remedy::IgnoreRepeats => or("give --no-repeats", "使用 --no-repeats"),
        Remedy::ChooseFormat => {
            pick(format!("{hint}; for another notation, give --from"), format!("{hint}；其他记谱法请用 --from 指定"))
        }
        Remedy::ChooseEncoding => or("name its encoding with --encoding", "用 --encoding 指定编码"),
        Remedy::ChooseTune => with("--tune"),
        Remedy::ChoosePart => with("--part"),
        Remedy::ChooseHarp => with(&pick("--harp and --key".to_owned(), "--harp 和 --key".to_owned())),
        Remedy::NameTabHarp => or("give --from-harp and --from-key", "用 --from-harp 和 --from-key 指定"),
        Remedy::ChooseShift => or("give --transpose", "使用 --transpose"),
        Remedy::ChooseFont => or("name a font file with --font", "用 --font 指定字体文件"),
        Remedy::LoadHarp => or("give --harp an instrument file", "用 --harp 指定乐器文件"),
        Remedy::CompareHarps => pick(
            "`reedout fit` lists the instruments that come closest".to_owned(),
            "`reedout fit` 会列出最合适的口琴".to_owned(),
        ),
        Remedy::Listen => pick(
            "`reedout listen` writes a recording down as tab".to_owned(),
            "`reedout listen` 可以把录音记成谱".to_owned(),
        ),
        _ => hint.to_owned(),
    }
}

fn refit_options(harp: Option<&str>, allow: Option<Allow>, fit: Option<Fit>) -> String {
    let options = [
        harp.map(|id| format!("--harp {id}")),
        allow.map(|allow| format!("--allow {}", allow.name())),
        fit.map(|fit| format!("--fit {}", fit.name())),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
