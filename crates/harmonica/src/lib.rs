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

mod choices;
mod contest;
mod fit;
mod harp;
mod listen;
mod lyrics;
mod marks;
mod message;
mod pitch;
mod read;
mod sheet;
mod song;
mod sound;
mod source;
mod statistics;
mod tab;
mod text;
mod write;

pub use choices::{Allow, Dash, Fit, Format, Lang, Named};
pub use contest::breaths;
pub use fit::{Arrangement, Candidate, PlayedNote};
pub use harp::{Breath, FitOptions, Harp, Hole, Style, Technique};
pub use listen::{Heard, HeardNote, Listener, PitchFrame};
pub use marks::{Attempt, Coach, Mark, Marks, Verdict};
pub use message::{Message, Place, Remedy};
pub use pitch::HarpKey;
pub use read::{Book, ReadOptions};
pub use sheet::{Fonts, Geometry, GlyphOutline, HoleRow, NoteBox, PageGeometry, Paper, Sheet, SheetOptions};
pub use song::{Size, Song};
pub use sound::{Sound, SoundOptions, Timing};
pub use source::{Encoding, Source};
pub use tab::TabOptions;
pub use text::fold;
