//! Songs for the harmonica: read them, fit them to an instrument, and say which hole to blow or draw.
//!
//! ```
//! use reedout_harmonica::{Book, FitOptions, ReadOptions, Style};
//!
//! let song = Book::open("1=G 4/4\n1 2 3 1 | 3 4 5 - |", &ReadOptions::default())?.song(1)?;
//! let fitted = song.fit(&FitOptions::default())?;
//! let holes: Vec<String> = fitted.notes().filter_map(|note| Some(note.hole()?.label(Style::Arrows))).collect();
//! assert_eq!(holes, ["↑9", "↓10", "↑11", "↑9", "↑11", "↓12", "↑13"]);
//! # Ok::<(), reedout_harmonica::Message>(())
//! ```
//!
//! The library takes bytes, readers and writers. It does not print or exit, and every complaint is a [`Message`].

mod contest;
mod fit;
mod harp;
mod listen;
mod marks;
mod message;
mod read;
mod sheet;
mod song;
mod sound;
mod source;
mod tab;
mod write;

pub use contest::breaths;
pub use fit::{Arrangement, Candidate, Fit, FitOptions, PlayedNote};
pub use harp::{Allow, Breath, Harp, HarpKey, Hole, Style, Technique};
pub use listen::{Heard, HeardNote, Listener};
pub use marks::{Coach, Mark, Marks, Verdict};
pub use message::{Lang, Message};
pub use read::{Book, Dash, Format, ReadOptions};
pub use sheet::{Fonts, Paper, Sheet, SheetOptions};
pub use song::Song;
pub use sound::SoundOptions;
pub use source::{Encoding, Place, Source, fold};
pub use tab::TabOptions;
