//! Standard MIDI files. They hold a performance, so the melody, the beat and the key all have to be found.

mod channel;
mod chunks;
mod events;
mod file;
mod grid;
mod handover;
mod key;
mod melody;
mod metre;
mod quantise;
mod report;
mod texts;
mod top_line;
mod track;
mod wheel;

use file::File;
use grid::Grid;
use handover::Tune;
use quantise::Quantised;

use super::parts;
use crate::{
    ReadOptions, Song,
    message::{Message, Words},
    pitch::{Key, Pitch},
    song::{Beats, Builder, Metre, Sound, Span},
};

/// Something that takes effect at a time.
enum Change {
    Metre(Metre),
    Key(Key, usize),
    Tempo(f64),
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions, mut builder: Builder) -> Result<Song, Message> {
    let file = events::read(bytes, options, &mut builder)?;
    let names: Vec<Words> = file.lines.iter().map(file::Line::describe).collect();
    let ranking = melody::ranking(&file);
    let chosen = parts::choose_and_tell(options.part, &names, ranking[0], &mut builder)?;
    let line = &file.lines[chosen];
    let tune = if options.part.is_some() { Tune::of(line) } else { Tune::follow(&file, &ranking) };
    let grid = Grid::find(&file);
    let bars = metre::find(&file, &grid);
    let origin = bars.metres[0].0;
    let notes = quantise::quantise(&tune.notes, &grid, origin, file.notated);
    let keys = key::find(&file, if tune.joined.is_empty() { &line.notes } else { &tune.notes });
    report::damage(&file, &mut builder);
    report::tune(&file, chosen, &tune, &mut builder);
    let inferred_metre = bars.inferred.then(|| bars.metres[0].1);
    report::time_and_key(&grid, inferred_metre, keys.inferred.then(|| keys.keys[0].1), &mut builder);

    let on_grid = |time: f64| Beats::new((grid.beats(time.clamp(-1e8, 1e8)) * 4.0).round() as i64, 4) - origin;
    let mut changes: Vec<(Beats, Change)> =
        bars.metres.iter().map(|&(at, metre)| (at - origin, Change::Metre(metre))).collect();
    changes[0].0 = on_grid(f64::MIN);
    changes.extend(keys.keys.iter().map(|&(at, key, tonic)| (on_grid(at), Change::Key(key, tonic))));
    changes
        .extend(file.steady_tempos().into_iter().map(|(at, tempo)| (on_grid(at), Change::Tempo(tempo * grid.scale()))));
    changes.sort_by_key(|(at, _)| *at);

    // Bars of silence before the tune are left out, and so are the whole beats before a pickup.
    let first = notes.first().map_or(Beats::ZERO, |note| note.start);
    let start = if file.notated { Beats::ZERO - origin } else { first - first % Beats::ONE };
    let into_bar = start + origin - bars.line_before(start + origin);
    write(&file, &notes, (start, into_bar), &changes, builder)
}

/// `start` is the time of the first thing printed, and how much of its bar is before it.
fn write(
    file: &File,
    notes: &[Quantised],
    start: (Beats, Beats),
    changes: &[(Beats, Change)],
    mut builder: Builder,
) -> Result<Song, Message> {
    builder.bar_by_metre();
    let mut now = start.0;
    let mut changes = changes.iter().peekable();
    let mut lyrics = file.lyrics.iter().peekable();
    let mut apply_changes = |now: Beats, builder: &mut Builder| {
        while let Some((_, change)) = changes.next_if(|(at, _)| *at <= now) {
            match *change {
                Change::Metre(metre) => builder.metre(metre),
                Change::Key(key, tonic) => builder.key(key, tonic),
                Change::Tempo(tempo) => builder.tempo(tempo),
            }
        }
        changes.clone().take(16).find(|(_, change)| matches!(change, Change::Metre(_))).map(|(at, _)| *at)
    };
    apply_changes(now, &mut builder);
    let bar = builder.current_metre().unwrap_or(Metre::COMMON).length();
    builder.pickup(bar - start.1);
    for (index, note) in notes.iter().enumerate() {
        for (midi, end) in [(None, note.start), (Some(note.midi), note.end)] {
            let mut first = None;
            while now < end {
                let until = apply_changes(now, &mut builder).map_or(end, |next| next.min(end));
                let length = quantise::printable_part(now, until - now);
                if first.is_some() {
                    builder.tie();
                }
                let pitch = midi.map(|midi| Pitch::from_midi(midi, builder.current_key()));
                first.get_or_insert(builder.push(Sound::new(pitch, length, Span::default()))?);
                now += length;
            }
            // A syllable goes to the nearest note.
            let reach = notes.get(index + 1).map_or(f64::MAX, |next| (note.played + next.played) / 2.0);
            let mut text = String::new();
            let mut joined = false;
            while let Some((_, sung)) = lyrics.next_if(|(at, _)| midi.is_some() && *at <= reach) {
                text.extend([if joined || text.is_empty() || !sung.text.is_ascii() { "" } else { " " }, &sung.text]);
                joined = sung.joined;
            }
            if let Some(first) = first {
                builder.sing(first, 0, &text, joined);
            }
        }
    }
    builder.finish()
}
