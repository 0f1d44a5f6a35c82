//! Reads a picture of a jianpu score as plain notation, with the place of each note and whether it is in doubt.
//!
//! ```
//! use reedout_harmonica::{Book, FitOptions, Fonts, ReadOptions, Sheet, SheetOptions};
//! use reedout_scan::Scanner;
//!
//! let song = Book::open("1=G 4/4\n1 2 3 1 | 3 4 5 - | 5_ 6_ 5_ 4_ 3 1 ||", &ReadOptions::default())?.song(1)?;
//! let mut fonts = Fonts::default();
//! let sheet = Sheet::new(&[song.fit(&FitOptions::default())?], &SheetOptions::default(), &mut fonts);
//! let picture = sheet.pdf()?;
//!
//! let mut scanner = Scanner::default();
//! scanner.read(&picture, |_| ())?;
//! assert!(scanner.finish()?.text.contains("1 2 3 1 | 3 4 5 - |"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Stage | Module | What it does |
//! |---|---|---|
//! | 1 | `picture` | It turns a file into pages of pixels, and those into ink. |
//! | 2 | `rows` | One network finds the rows of notes, and another reads each, straightened. |
//! | 3 | `page` | It tries other sizes, ways up and light on dark until a page reads well. |
//! | 4 | `score` | It makes bars add up, decides what is doubtful, and writes plain notation. |
//! | 5 | `upright`, `holes` | They straighten the user's own page, and let a row of holes in under each row of notes. |
//!
//! A [`Photo`] of a seven-segment display is read by two more networks, whose stages the module `display` lists.

mod display;
mod holes;
mod layout;
mod network;
mod page;
mod pdf;
mod picture;
mod remark;
mod rows;
mod scanner;
mod score;
mod spelling;
mod stages;
mod upright;

pub use display::{Doubt, Framing, Photo, Readout};
pub use holes::PagesWithHoles;
pub use layout::{Layout, Mend, Piece, PieceNote};
pub use picture::{MAX_BYTES, is_picture};
pub use remark::Remark;
pub use scanner::{Note, Progress, Scan, Scanner};
pub use spelling::Spelling;
pub use stages::Stage;
