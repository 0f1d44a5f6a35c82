//! Writes a score as plain notation, with a line for each row of the page.

use super::{
    sums::Metre,
    tokens::{ReadNote, Token},
};
use crate::rows::BarKind;

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    words: Vec<String>,
    /// How many notes of a triplet have been written.
    in_triplet: usize,
    is_in_brackets: bool,
    /// The last word is a bar line, or there are none yet.
    is_at_bar: bool,
    has_notes: bool,
    has_coda: bool,
    /// Dashes that are still to come before the last note's tie.
    dashes_to_tie: u8,
}

impl Writer {
    fn note(&mut self, note: &ReadNote) {
        if !note.passes.is_empty() {
            let passes: Vec<String> = note.passes.clone().map(|pass| pass.to_string()).collect();
            let number = format!("\"{}\"", passes.join(","));
            match self.words.last_mut().filter(|last| last.ends_with('|')) {
                Some(line) => line.push_str(&number),
                None => self.words.push(format!("|{number}")),
            }
        }
        let mut word = String::new();
        word.extend((note.is_triplet && self.in_triplet == 0).then_some("3{"));
        word.extend(note.starts_slur.then_some('('));
        word.push_str(&note.spelling.to_string());
        word.extend(note.ends_slur.then_some(')'));
        if note.is_triplet {
            self.in_triplet = (self.in_triplet + 1) % 3;
            word.extend((self.in_triplet == 0).then_some('}'));
        }
        self.words.push(word);
        self.words.extend((note.is_tied && note.later_dashes == 0).then(|| "~".to_owned()));
        self.dashes_to_tie = if note.is_tied { note.later_dashes } else { 0 };
        self.is_at_bar = false;
        self.has_notes = true;
    }

    fn dash(&mut self) {
        self.word(if self.dashes_to_tie == 1 { "- ~" } else { "-" });
        self.dashes_to_tie = self.dashes_to_tie.saturating_sub(1);
        self.is_at_bar = false;
    }

    fn bar(&mut self, kind: BarKind) {
        if kind == BarKind::Single && self.is_at_bar {
            return;
        }
        self.word(match kind {
            BarKind::Single => "|",
            BarKind::Double => "||",
            BarKind::RepeatStart => "|:",
            BarKind::RepeatEnd => ":|",
            BarKind::RepeatBoth => ":|:",
        });
        self.is_at_bar = true;
    }

    fn sign(&mut self, sign: &str, codas: usize) {
        let is_first_of_two = sign == "Coda" && codas > 1 && !std::mem::replace(&mut self.has_coda, true);
        self.word(if is_first_of_two { "ToCoda" } else { sign });
    }

    fn word(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }
}

pub(super) fn write(tokens: &[Token], metre: Option<Metre>, is_sequel: bool) -> String {
    let count = |is_wanted: &dyn Fn(&Token) -> bool| tokens.iter().filter(|token| is_wanted(token)).count();
    // The other signs mean nothing without one of these.
    let has_jumps = count(&|token| matches!(token, Token::Sign("D.C." | "D.S."))) > 0;
    let codas = count(&|token| matches!(token, Token::Sign("Coda")));
    let mut key = None;
    let mut writer = Writer { is_at_bar: true, ..Writer::default() };
    for (at, token) in tokens.iter().enumerate() {
        let next_bracket = || tokens[at + 1..].iter().find(|token| matches!(token, Token::Open | Token::Close));
        match token {
            Token::Note(note) => writer.note(note),
            Token::Dash => writer.dash(),
            Token::Bar(kind) => writer.bar(*kind),
            Token::Sign(sign) if has_jumps => writer.sign(sign, codas),
            Token::Open if matches!(next_bracket(), Some(Token::Close)) => {
                writer.word("!(!");
                writer.is_in_brackets = true;
            }
            Token::Close if std::mem::take(&mut writer.is_in_brackets) => writer.word("!)!"),
            Token::Key(name) if writer.has_notes => writer.word(&format!("1={name}")),
            Token::Key(name) => key = Some(name),
            Token::Metre(Metre { beats, unit }) if writer.has_notes => writer.word(&format!("{beats}/{unit}")),
            Token::EndOfRow => writer.lines.push(std::mem::take(&mut writer.words).join(" ")),
            _ => {}
        }
    }
    let music = writer.lines.join("\n");
    let metre = metre.map(|Metre { beats, unit }| format!("{beats}/{unit}"));
    if is_sequel {
        // Only what is printed on these pages may change what the earlier ones said.
        let printed = metre.filter(|_| count(&|token| matches!(token, Token::Metre(_))) > 0);
        let words: Vec<String> =
            [key.map(|key| format!("1={key}")), printed, Some(music)].into_iter().flatten().collect();
        return words.join(" ") + "\n";
    }
    let metre = metre.map(|metre| format!(" {metre}")).unwrap_or_default();
    format!("1={}{metre}\nnotation: plain\n{music}\n", key.unwrap_or(&"C"))
}
