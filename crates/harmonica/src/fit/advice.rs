//! The warning about notes with no hole, and what would play them.

use super::{
    Arrangement,
    shift::{Pitches, Reach, Reason},
};
use crate::{
    Allow, Fit, Harp, Lang, Remedy,
    message::{Hint, Message, counted, words},
};

/// A warning that counts the notes with no hole, and offers a way to play them.
///
/// A fit that the song chose and the player did not, `is_songs_fit`, is the first thing to give up.
pub(super) fn left_out(fitted: &Arrangement, pitches: &Pitches, is_songs_fit: bool) -> Option<Message> {
    const NAMED: usize = 6;
    let mut lacking = fitted.played.iter().filter(|note| fitted.holes[note.note as usize].is_none()).peekable();
    let first = **lacking.peek()?;
    let mut degrees = Vec::new();
    for degree in lacking.map(|note| fitted.degree(note.note as usize, note.pitch)) {
        if degrees.len() <= NAMED && !degrees.contains(&degree) {
            degrees.push(degree);
        }
    }
    let names =
        degrees.iter().enumerate().map(|(index, degree)| if index < NAMED { degree.to_string() } else { "…".into() });
    let names = names.collect::<Vec<_>>().join(" ");
    let count = fitted.unplayable;
    let harp = fitted.harp.describe();
    let notes = counted(count, "note");
    let english = harp.get(Lang::English);
    let chinese = harp.get(Lang::Chinese);
    let problem =
        words!("no hole on the {english} for {notes}: {names}", "有 {count} 个音在{chinese}上吹不出：{names}");
    let hint = way_to_play_all(fitted, pitches, is_songs_fit).unwrap_or_else(|| {
        words!("another harmonica or key may come closer", "换一种口琴或换一个调可能更合适")
            .offering(Remedy::CompareHarps)
    });
    Some(
        Message::new("no-hole", problem)
            .with_hint(hint)
            .or_else(Remedy::Refit { harp: None, allow: None, fit: Some(Fit::Easy) })
            .at(fitted.song.place(fitted.song.notes[first.note as usize].span)),
    )
}

/// The smallest change that leaves nothing out.
fn way_to_play_all(fitted: &Arrangement, pitches: &Pitches, is_songs_fit: bool) -> Option<Hint> {
    let fit = || another_fit(fitted, pitches);
    let technique = || another_technique(fitted, pitches);
    let on_this_harp = if is_songs_fit { fit().or_else(technique) } else { technique().or_else(fit) };
    on_this_harp.or_else(|| another_harp(fitted, pitches))
}

fn plays_all(pitches: &Pitches, harp: &Harp, allow: Allow, shift: i32) -> bool {
    let (missing, _) = pitches.cost(&Reach::of(harp, allow), shift);
    missing == 0
}

fn best_fit_plays_all(pitches: &Pitches, harp: &Harp, allow: Allow) -> bool {
    let (shift, _) = pitches.choose(harp, allow, Fit::Best);
    plays_all(pitches, harp, allow, shift)
}

fn another_fit(fitted: &Arrangement, pitches: &Pitches) -> Option<Hint> {
    best_fit_plays_all(pitches, &fitted.harp, fitted.allow).then(|| {
        words!("moving the song would give every note a hole", "移调后每个音都能吹出").offering(Remedy::Refit {
            harp: None,
            allow: None,
            fit: Some(Fit::Best),
        })
    })
}

fn another_technique(fitted: &Arrangement, pitches: &Pitches) -> Option<Hint> {
    let suffices = |&allow: &Allow| plays_all(pitches, &fitted.harp, allow, fitted.transpose());
    let allow = [Allow::Bends, Allow::All].into_iter().find(suffices)?;
    let words = match allow {
        Allow::Bends => words!("bends would play every note", "用压音可以吹出全部的音"),
        _ => words!("bends and overbends would play every note", "用压音和超吹可以吹出全部的音"),
    };
    Some(words.offering(Remedy::Refit { harp: None, allow: Some(allow), fit: None }))
}

fn another_harp(fitted: &Arrangement, pitches: &Pitches) -> Option<Hint> {
    // A second tremolo is the smallest step only for someone who has the first.
    let pair = fitted.harp.is_tremolo().then_some("tremolo-24-pair");
    let is_shift_fixed = matches!(fitted.reason, Reason::Pitch | Reason::Position(_) | Reason::Asked);
    // Whoever has a tab may well have the instrument that it was written for, but only its numbers are sure to fit.
    let tabbed = fitted.song.written_for.filter(|_| !is_shift_fixed);
    tabbed.into_iter().chain(pair).chain(["chromatic-12", "chromatic-16"]).find_map(|id| {
        let harp = Harp::named(id).ok()?.in_key(fitted.harp.key());
        let fit = if plays_all(pitches, &harp, fitted.allow, fitted.transpose()) {
            None
        } else if best_fit_plays_all(pitches, &harp, fitted.allow) {
            is_shift_fixed.then_some(Fit::Best)
        } else {
            return None;
        };
        let english = harp.name(Lang::English);
        let chinese = harp.name(Lang::Chinese);
        let words = words!("a {english} would play every note", "用{chinese}可以吹出全部的音");
        Some(words.offering(Remedy::Refit { harp: Some(id), allow: None, fit }))
    })
}
