//! What the reader of a MIDI file has to tell: what it chose, and what it doubts.

use super::{
    file::{File, Line},
    grid::Grid,
    handover::Tune,
    top_line::has_chords,
};
use crate::{
    Lang, Remedy,
    message::{Message, counted, words},
    pitch::Key,
    song::{Builder, Metre, Span},
    text::tidy,
};

/// Sixty-four bars of 4/4. No song rests for so long, but a damaged time does.
const LONG_SILENCE_BEATS: f64 = 256.0;

pub(super) fn damage(file: &File, builder: &mut Builder) {
    for damage in &file.damage {
        let hint = words!(
            "check that no notes are missing, or download or export the file again",
            "请检查是否少了音符，或重新下载、导出这个文件"
        );
        builder.warn("damaged", Span::default(), || (damage.describe(), hint));
    }
}

/// `chosen` is the index of the line that the tune starts from.
pub(super) fn tune(file: &File, chosen: usize, tune: &Tune, builder: &mut Builder) {
    let lines: Vec<&Line> = std::iter::once(&chosen).chain(&tune.joined).map(|&index| &file.lines[index]).collect();
    let played: usize = lines.iter().map(|line| line.notes.len()).sum();
    if tune.notes.len() < played {
        let problem = if lines.iter().any(|line| has_chords(&line.notes)) {
            words!("this part has chords; its top line is taken", "这个声部带有和弦，已取最高声部")
        } else {
            words!(
                "some notes of this part sound together; its top line is taken",
                "这个声部有同时发声的音，已取最高声部"
            )
        };
        builder.notice(Message::new("top-line", problem));
    }
    handover(file, tune, builder);
    notes(&lines, builder);
    let silences = tune.notes.windows(2).map(|pair| pair[1].start - pair[0].end);
    if let Some(beats) = silences.reduce(f64::max).filter(|&beats| beats > LONG_SILENCE_BEATS) {
        let problem = words!("the melody is silent for {beats:.0} beats", "旋律中间有 {beats:.0} 拍没有声音");
        let hint = words!(
            "if that is not meant, the file is damaged or holds more than one piece",
            "如果原曲不是这样，说明文件已损坏，或含有不止一首曲子"
        );
        builder.warn("long-silence", Span::default(), || (problem, hint));
    }
}

fn handover(file: &File, tune: &Tune, builder: &mut Builder) {
    let describe = |index: usize, lang| format!("{} ({})", index + 1, tidy(file.lines[index].describe().get(lang)));
    if !tune.joined.is_empty() {
        let list = |lang| tune.joined.iter().map(|&index| describe(index, lang)).collect::<Vec<_>>().join(", ");
        let parts = list(Lang::English);
        let parts_zh = list(Lang::Chinese);
        let notice =
            words!("the melody is followed where it passes to part {parts}", "旋律转到声部 {parts_zh} 时，已接着读取");
        builder.notice(Message::new("shared-melody", notice));
    }
    if let Some(rival) = tune.rival {
        let part = describe(rival, Lang::English);
        let part_zh = describe(rival, Lang::Chinese);
        let problem = words!(
            "the melody may pass to part {part}, which plays on while this part is silent",
            "这个声部休止时，声部 {part_zh} 仍在演奏，旋律可能转到了那里"
        );
        let hint = words!("look at that part too if some of the tune is missing", "查看那个声部，核对旋律是否完整");
        builder.warn("melody-elsewhere", Span::default(), || (problem, hint.offering(Remedy::ChoosePart)));
    }
}

fn notes(lines: &[&Line], builder: &mut Builder) {
    let stuck: usize = lines.iter().map(|line| line.stuck).sum();
    if stuck > 0 {
        let notes = counted(stuck, "note");
        let problem = words!(
            "the melody has {notes} with no end in the file, or one that comes far too late",
            "文件里有 {stuck} 个音迟迟没有结束"
        );
        let hint = words!("such a note is given one beat; check its length", "这样的音按一拍处理，请核对时值");
        builder.warn("stuck-note", Span::default(), || (problem, hint));
    }
    let bent: usize = lines.iter().map(|line| line.bent).sum();
    if bent > 0 {
        let notes = counted(bent, "note");
        let problem =
            words!("the pitch wheel bends {notes}, and is not followed", "有 {bent} 个音用了弯音，弯音没有读取");
        let hint =
            words!("such a note is shown unbent; compare it by ear", "这些音按弯音前的音高显示，请对照原曲听一听");
        builder.warn("pitch-bend", Span::default(), || (problem, hint));
    }
}

/// The metre and the key are given if they had to be worked out.
pub(super) fn time_and_key(grid: &Grid, metre: Option<Metre>, key: Option<Key>, builder: &mut Builder) {
    let found: Vec<String> =
        key.map(|key| format!("1={key}")).into_iter().chain(metre.map(|metre| metre.to_string())).collect();
    if !found.is_empty() {
        let english = found.join(" and ");
        let chinese = found.join(" 和 ");
        let notice = words!("worked out from the notes: {english}", "{chinese} 是根据音符推断的");
        builder.notice(Message::new("inferred", notice));
    }
    if !grid.is_steady() {
        let problem =
            words!("the file keeps no steady beat, so its rhythm is approximate", "文件没有稳定的节拍，节奏只是近似");
        let hint = words!("the notes and holes are not affected", "音高和孔位不受影响");
        builder.warn("free-time", Span::default(), || (problem, hint));
    }
}
