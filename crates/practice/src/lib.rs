//! All that reedout's practice page knows: requests go in, and views, files and marks come out.
//!
//! ```
//! use reedout_harmonica::Fonts;
//! use reedout_practice::{Engine, SongRequest};
//!
//! let mut request = SongRequest::default();
//! request.text = "1 2 3 1 |".to_owned();
//! let view = Engine::default().view(&request, &mut Fonts::default())?;
//! assert_eq!(view.notes[1].way.label.as_deref(), Some("↓10"));
//! # Ok::<(), reedout_practice::Report>(())
//! ```
//!
//! The engine has no I/O, clock or threads, so it runs the same behind a server and as WebAssembly. A host turns JSON
//! into the requests and the answers into JSON. Their fields are only ever added to.

mod contents;
mod course;
mod displays;
mod drill;
mod engine;
mod export;
mod grade;
mod limits;
mod live;
mod offer;
mod open;
mod picture;
mod player;
mod report;
mod request;
mod start;
mod tunes;
mod view;
mod way;

pub use contents::{Contents, Entry};
pub use course::Course;
pub use displays::DisplayRequest;
pub use drill::DrillRequest;
pub use engine::Engine;
pub use live::{Live, News, Order, RoundOrder};
pub use offer::{Control, Offer, Settings};
pub use open::{OpenRequest, Opened};
pub use picture::{MendRequest, Mended, ScanRequest, Scanned};
pub use player::{PlayRequest, Player, Timing};
pub use report::Report;
pub use request::{Repeats, SongRequest};
pub use start::Start;
pub use view::{Bar, Drawing, Note, Parts, View};
pub use way::Way;
