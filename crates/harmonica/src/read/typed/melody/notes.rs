//! Making notes from digits, with the accidentals before them and the holds and ties after them.

use super::super::{
    doubts,
    token::{Kind, Number, Token},
};
use crate::{
    Format, Remedy,
    message::{Message, words},
    pitch::Degree,
    song::{Beats, Builder, Sound, Span},
};

/// How many tokens from a tie its notes are looked for. The limit keeps a line of ties from taking quadratic time.
const TIE_REACH: usize = 64;

#[derive(Clone, Copy)]
struct Accidental {
    alter: i8,
    span: Span,
}

#[derive(Default)]
pub(super) struct Notes {
    /// The last note, which holds may still lengthen.
    pending: Option<Sound>,
    /// An accidental that waits for its note.
    accidental: Option<Accidental>,
    /// What the open brackets add.
    octave: i8,
    /// Whether the next note starts a phrase, in a song with no rhythm.
    has_gap: bool,
}

impl Notes {
    pub fn flush(&mut self, builder: &mut Builder) -> Result<(), Message> {
        if let Some(sound) = self.pending.take() {
            builder.push(sound)?;
        }
        Ok(())
    }

    /// How long the last note has lasted, if a dash may still lengthen it.
    pub fn elapsed(&self) -> Beats {
        self.pending.map_or(Beats::ZERO, |sound| sound.tuplet.scale(sound.written))
    }

    pub fn leave_gap(&mut self) {
        self.has_gap = true;
    }

    pub fn shift(&mut self, octaves: i8) {
        self.octave += octaves;
    }

    pub fn number(
        &mut self,
        number: Number,
        tokens: &[Token],
        index: usize,
        builder: &mut Builder,
    ) -> Result<(), Message> {
        let digit = number.digit;
        let digit_span = tokens[index].span;
        if number.is_impossible() {
            let hint = words!(
                "notes are 1 to 7 and 0 is a rest; write a high 1 as 1'",
                "音符是 1 到 7，0 是休止符；高音 1 写作 1'"
            );
            return Err(builder.error(
                "bad-note",
                digit_span,
                words!("{digit} is not a note", "{digit} 不是音符"),
                hint,
            ));
        }
        let accidental = self.accidental.take().unwrap_or(Accidental { alter: 0, span: digit_span });
        let span = accidental.span.through(digit_span);
        let degree = Degree { digit, alter: accidental.alter, octave: number.octave.saturating_add(self.octave) };
        let pitch = (!number.is_rest()).then(|| degree.pitch(builder.current_key().one()));
        if builder.has_rhythm() {
            let Number { tuplet, starts_tuplet, .. } = number;
            self.pending = Some(Sound { pitch, written: number.held(), tuplet, starts_tuplet, span });
            return Ok(());
        }
        builder.push(Sound::new(pitch, Beats::ONE, span))?;
        if self.has_gap || follows_a_run(tokens, index) {
            builder.start_phrase();
        }
        self.has_gap = number.dashes > 0;
        Ok(())
    }

    pub fn accidental(&mut self, alter: i8, tokens: &[Token], index: usize, builder: &mut Builder) {
        let token = tokens[index];
        let touches_last_note = token.touches() && tokens[..index].last().is_some_and(Token::is_number);
        let touches_next = tokens.get(index + 1).is_some_and(Token::touches);
        if touches_last_note && !touches_next {
            builder.warn("guessed-accidental", token.span, || {
                (
                    words!("this accidental was given to the note after it", "这个升降号已用于它后面的音"),
                    words!("write an accidental just before its note: #4, b7", "升降号要写在音符前面：#4、b7"),
                )
            });
        }
        let waiting = self.accidental.get_or_insert(Accidental { alter: 0, span: token.span });
        waiting.alter = waiting.alter.saturating_add(alter);
    }

    pub fn hold(&mut self, tokens: &[Token], index: usize, builder: &mut Builder) {
        let token = tokens[index];
        self.has_gap = true;
        if !token.touches() && tokens.get(index + 1).is_some_and(Token::runs_on) {
            builder.warn("dash-before-note", token.span, || {
                (
                    words!(
                        "a dash before a note was read as a hold of the note before",
                        "音符前的横线已读作前一个音的延长"
                    ),
                    words!(
                        "a low note is written `5,`, but these numbers may be holes",
                        "低音应写作 `5,`，不过这些数字也可能是孔位"
                    )
                    .offering(Remedy::ReadAs(Format::Tab)),
                )
            });
        }
        if let Some(sound) = &mut self.pending {
            sound.written += Beats::ONE;
        } else if builder.count() > 0 && builder.has_rhythm() {
            // The note is held over a bar line.
            builder.tie();
            self.pending = Some(Sound::new(builder.last_pitch(), Beats::ONE, token.span));
        }
    }

    pub fn end_line(&mut self, builder: &mut Builder) -> Result<(), Message> {
        self.has_gap = false;
        let Some(unused) = self.accidental.take() else { return Ok(()) };
        doubts::report(Token { kind: Kind::Stray('#'), span: unused.span, spaces: 0 }, builder)
    }
}

/// Where digits run together, a single space already divides phrases.
fn follows_a_run(tokens: &[Token], index: usize) -> bool {
    let [.., one, two] = &tokens[..index] else { return false };
    one.is_number() && two.is_number() && two.touches() && !tokens[index].touches()
}

pub(super) fn tie(tokens: &[Token], index: usize, builder: &mut Builder) {
    builder.tie();
    let from = nearest_digit(tokens[..index].iter().rev());
    let to = nearest_digit(tokens[index..].iter());
    if from.zip(to).is_some_and(|(from, to)| from != to) {
        builder.warn("bad-tie", tokens[index].span, || {
            (
                words!(
                    "a tie cannot join two different notes, so both are played",
                    "延音线不能连接不同的音，两个音都会吹出"
                ),
                words!("write a slur as (3 5)", "连音线请写作 (3 5)"),
            )
        });
    }
}

/// The first digit, unless a repeat or a new key comes before it: across those, a tie may join different digits.
fn nearest_digit<'a>(tokens: impl Iterator<Item = &'a Token>) -> Option<u8> {
    let stops_search = |token: &&Token| {
        token.is_number() || matches!(token.kind, Kind::CloseRepeat | Kind::Ending(_) | Kind::Key { .. })
    };
    Some(tokens.take(TIE_REACH).find(stops_search)?.number()?.digit)
}
