//! The system's fonts, for the characters that the built-in one lacks.

use std::path::PathBuf;

use fontdb::{Database, FaceInfo, Style};
use reedout_harmonica::Fonts;
use skrifa::{FontRef, MetadataProvider};

use crate::{
    console::Console,
    input::{Input, MIB},
    report::Report,
};

/// Faces that suit the built-in one, with simplified Chinese forms, on Linux, macOS and Windows.
const PREFERRED: [&str; 8] = [
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "WenQuanYi Micro Hei",
    "Noto Sans",
];

/// The built-in font, then `files`, then, if asked for, the system's.
pub fn load(files: &[PathBuf], system: bool, console: &mut Console) -> Result<Fonts, Report> {
    let mut fonts = Fonts::default();
    for input in files.iter().map(|file| Input::new(Some(file))) {
        fonts.add(input.bytes(256 * MIB, console)?, 0).map_err(|error| console.about(&input.label(), &error))?;
    }
    if system {
        // Most sheets in English need no other font, so the system is searched only when one does.
        let mut installed = None;
        fonts.find_with(move |character| installed.get_or_insert_with(Installed::new).find(character));
    }
    Ok(fonts)
}

struct Installed {
    database: Database,
    best_first: Vec<fontdb::ID>,
    /// How many more searches may fail, since each of those opens every font.
    patience: usize,
}

impl Installed {
    fn new() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let rank = |face: &&FaceInfo| {
            let preferred =
                PREFERRED.iter().position(|name| face.families.iter().any(|(family, _)| family.starts_with(name)));
            (
                face.style != Style::Normal,
                face.weight.0.abs_diff(400),
                preferred.unwrap_or(usize::MAX),
                face.monospaced,
                face.post_script_name.clone(),
            )
        };
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_cached_key(rank);
        let best_first = faces.into_iter().map(|face| face.id).collect();
        Self { database, best_first, patience: 50 }
    }

    fn find(&mut self, character: char) -> Option<(Vec<u8>, u32)> {
        let with_character = |file: &[u8], index| {
            let font = FontRef::from_index(file, index).ok()?;
            font.outline_glyphs()
                .get(font.charmap().map(character).filter(|glyph| glyph.to_u32() != 0)?)
                .map(|_| (file.to_vec(), index))
        };
        let found = self
            .best_first
            .iter()
            .filter(|_| self.patience > 0)
            .find_map(|&face| self.database.with_face_data(face, with_character)?);
        self.patience = self.patience.saturating_sub(found.is_none().into());
        found
    }
}
