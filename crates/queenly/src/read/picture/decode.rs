//! The files of pictures. Each states its size first, so one that is too large is refused before it is decoded.

use std::fmt::Display;
use std::io::{Cursor, Read};

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::image::Image;
use super::{Scan, checked_shape};
use crate::error::check_size;
use crate::read::Cause;
use crate::{Error, Result, printable};

const MAX_BYTES: u64 = 100_000_000;

/// `format` is what [`picture_format`](super::picture_format) calls it.
pub(in crate::read) fn scan(format: &'static str, source: impl Read) -> Result<Scan> {
    let decode = match format {
        "PNG" => png,
        "JPEG" => jpeg,
        "WebP" => webp,
        _ => return Err(Cause::PictureFormat { format }.in_picture()),
    };
    let mut file = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut file)?;
    check_size("the number of bytes in a picture", file.len() as u64, MAX_BYTES)?;
    Scan::of_image(&decode(&file)?)
}

fn damaged(error: impl Display) -> Error {
    Cause::DamagedPicture { detail: printable(error.to_string().trim()) }.in_picture()
}

fn png(file: &[u8]) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    checked_shape(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(Error::OutOfMemory)?];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let image = Image::new(&bytes[..frame.buffer_size()], checked_shape(frame.width, frame.height)?);
    Ok(upright(image, reader.info().exif_metadata.as_deref()))
}

fn jpeg(file: &[u8]) -> Result<Image> {
    // Otherwise the missing part of a file is filled with grey.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let shape = checked_shape(width as u32, height as u32)?;
    let image = Image::new(&decoder.decode().map_err(damaged)?, shape);
    Ok(upright(image, decoder.exif().map(Vec::as_slice)))
}

fn webp(file: &[u8]) -> Result<Image> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let shape = checked_shape(width, height)?;
    let mut bytes = vec![0; decoder.output_buffer_size().ok_or(Error::OutOfMemory)?];
    decoder.read_image(&mut bytes).map_err(damaged)?;
    decoder.set_memory_limit(file.len());
    Ok(upright(Image::new(&bytes, shape), decoder.exif_metadata().map_err(damaged)?.as_deref()))
}

/// The picture as a viewer shows it.
fn upright(image: Image, exif: Option<&[u8]>) -> Image {
    let Some(code @ 2..=8) = exif.and_then(orientation) else { return image };
    let [width, height] = image.shape;
    Image::painted(if code < 5 { [width, height] } else { [height, width] }, |[x, y]| {
        let [x, y] = if code < 5 { [x, y] } else { [y, x] };
        let x = if matches!(code, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(code, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        image.at([x as f32, y as f32])
    })
}

/// Exif is a TIFF header and a directory, whose entries of 12 bytes have a tag first and a value at byte 8.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let number = |at: usize, length: usize| {
        let (bytes, push) =
            (tiff.get(at..)?.get(..length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if tiff.starts_with(b"II") { bytes.rfold(0, push) } else { bytes.fold(0, push) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + 12 * entry);
    number(entries.find(|&at| number(at, 2) == Some(TAG))? + 8, 2)
}
