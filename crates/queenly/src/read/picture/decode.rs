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
    Ok(Image::new(&bytes[..frame.buffer_size()], checked_shape(frame.width, frame.height)?))
}

fn jpeg(file: &[u8]) -> Result<Image> {
    // Otherwise the missing part of a file is filled with grey.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let shape = checked_shape(width as u32, height as u32)?;
    Ok(Image::new(&decoder.decode().map_err(damaged)?, shape))
}

fn webp(file: &[u8]) -> Result<Image> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let shape = checked_shape(width, height)?;
    let mut bytes = vec![0; decoder.output_buffer_size().ok_or(Error::OutOfMemory)?];
    decoder.read_image(&mut bytes).map_err(damaged)?;
    Ok(Image::new(&bytes, shape))
}
