//! From a file's bytes to pages of pixels.

pub(crate) mod edges;
pub(crate) mod ink;

use std::io::Cursor;

use hayro::{
    PixmapSettings, RenderCache, RenderSettings,
    hayro_syntax::{LoadPdfError, Pdf, page::Page},
    vello_cpu::color::palette::css::WHITE,
};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};

use crate::remark::{MAX_MEGAPIXELS, MAX_MIB, Remark};

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = MAX_MIB << 20;
/// Pixels in a page of a PDF. That is 200 to the inch on A4, at which small print has digits of 14 pixels.
const PDF_PIXELS: f32 = 3.9e6;
/// Pixels along a side, which only a page as thin as a ribbon would exceed.
const LONGEST_PDF_SIDE: f32 = 16_000.0;
/// A decoder's memory for each pixel that is allowed: four channels of 16 bits.
const BYTES_A_PIXEL: u64 = 8;

enum Format {
    Pixels(ImageFormat),
    Pdf,
    /// A kind of picture for which there is no decoder here, by name.
    Other(&'static str),
}

fn format(bytes: &[u8]) -> Option<Format> {
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    if has(0, b"%PDF-") {
        return Some(Format::Pdf);
    }
    if [b"ftypheic", b"ftypheix", b"ftypmif1"].iter().any(|brand| has(4, *brand)) {
        return Some(Format::Other("HEIC"));
    }
    match image::guess_format(bytes).ok()? {
        // A text may start with BM too, but has no zeros in it.
        ImageFormat::Bmp if !has(6, &[0; 4]) => None,
        known @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP | ImageFormat::Bmp) => {
            Some(Format::Pixels(known))
        }
        ImageFormat::Tiff => Some(Format::Other("TIFF")),
        ImageFormat::Avif => Some(Format::Other("AVIF")),
        _ => None,
    }
}

/// Whether a file starts as a picture or a PDF does.
pub fn is_picture(bytes: &[u8]) -> bool {
    format(bytes).is_some()
}

/// A file that has been opened. Its pages are decoded one at a time.
pub(crate) enum File<'a> {
    Pixels(&'a [u8], ImageFormat),
    Pdf(Box<Pdf>),
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Remark> {
        if bytes.len() > MAX_BYTES {
            return Err(Remark::TooManyBytes);
        }
        match format(bytes).ok_or(Remark::NotAPicture)? {
            Format::Pixels(format) => Ok(Self::Pixels(bytes, format)),
            Format::Other(name) => Err(Remark::UnknownFormat(name)),
            Format::Pdf => match Pdf::new(bytes.to_vec()) {
                Ok(pdf) if !pdf.pages().is_empty() => Ok(Self::Pdf(Box::new(pdf))),
                Err(LoadPdfError::Decryption(_)) => Err(Remark::Locked),
                _ => Err(Remark::Damaged),
            },
        }
    }

    pub fn pages(&self) -> usize {
        match self {
            Self::Pixels(..) => 1,
            Self::Pdf(pdf) => pdf.pages().len(),
        }
    }

    pub fn page(&self, index: usize) -> Result<RgbImage, Remark> {
        match self {
            Self::Pixels(bytes, format) => decoded(bytes, *format),
            Self::Pdf(pdf) => pdf.pages().get(index).and_then(drawn).ok_or(Remark::Damaged),
        }
    }
}

fn decoded(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, Remark> {
    let refusal = |error| if matches!(error, ImageError::Limits(_)) { Remark::TooManyPixels } else { Remark::Damaged };
    let most_pixels = MAX_MEGAPIXELS * 1_000_000;
    let mut limits = Limits::default();
    limits.max_alloc = Some(most_pixels * BYTES_A_PIXEL);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > most_pixels {
        return Err(Remark::TooManyPixels);
    }
    if width == 0 || height == 0 {
        return Err(Remark::Damaged);
    }
    let orientation = decoder.orientation().ok();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    if format == ImageFormat::Jpeg && is_cut_short(bytes, &picture) {
        return Err(Remark::Damaged);
    }
    if let Some(orientation) = orientation {
        picture.apply_orientation(orientation);
    }
    Ok(if picture.has_alpha() { opaque(&picture.into_rgba8()) } else { picture.into_rgb8() })
}

/// The decoder paints the rest of a JPEG that stops early in one colour. Some whole ones lack their end marker too.
fn is_cut_short(jpeg: &[u8], picture: &DynamicImage) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xFF, 0xDA];
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let last_marker = jpeg.array_windows().rfind(|pair| [START_OF_SCAN, END_OF_IMAGE].contains(pair));
    let last_line = picture.crop_imm(0, picture.height() - 1, picture.width(), 1).into_luma8();
    last_marker != Some(&END_OF_IMAGE)
        && last_line.iter().all(|&value| value == last_line.as_raw()[0] && value < u8::MAX)
}

/// Lays a picture on white, or on black if all that it shows is a little light ink.
fn opaque(picture: &RgbaImage) -> RgbImage {
    let shown = || picture.pixels().filter(|pixel| pixel[3] > u8::MAX / 2);
    let light = shown().filter(|pixel| pixel[1] > u8::MAX / 2).count();
    let shown = shown().count();
    let is_light_ink = 2 * light > shown && 4 * shown < picture.pixels().len();
    let ground = if is_light_ink { 0 } else { 255 };
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        [red, green, blue].map(|value| ((value * alpha + ground * (255 - alpha)) / 255) as u8).into()
    })
}

fn drawn(page: &Page) -> Option<RgbImage> {
    let (width, height) = page.render_dimensions();
    let scale = (PDF_PIXELS / (width * height)).sqrt().min(LONGEST_PDF_SIDE / width.max(height));
    if !(scale.is_finite() && width.min(height) * scale >= 1.0) {
        return None;
    }
    let canvas = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixels = hayro::render(page, &RenderCache::new(), &Default::default(), &RenderSettings::default(), &canvas);
    let colours = pixels.data_as_u8_slice().as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    RgbImage::from_raw(pixels.width().into(), pixels.height().into(), colours.collect())
}

/// Writing to memory fails only for a side of over 65,535 pixels, which no page of ours has.
pub(crate) fn jpeg(picture: &RgbImage) -> Vec<u8> {
    /// High enough that dots and underlines keep their edges.
    const QUALITY: u8 = 85;
    let mut file = Vec::new();
    let _ = picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, QUALITY));
    file
}

pub(crate) fn png(picture: &RgbImage) -> Vec<u8> {
    let mut file = Vec::new();
    let _ = picture.write_with_encoder(PngEncoder::new(&mut file));
    file
}
