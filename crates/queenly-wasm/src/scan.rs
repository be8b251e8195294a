//! A pasted picture, which the browser has decoded.

use queenly::Error;
use queenly::read::Scan;
use serde_json::{Value, json};

use crate::failure::{Message, Result};
use crate::wire::At;

pub(crate) fn scan(pixels: &[u8], width: u32, height: u32) -> Result<Value> {
    let (scan, fault) = match Scan::of_pixels(pixels, width, height) {
        Ok(mut scan) => {
            let fault = scan.fault.take();
            (Some(scan), fault)
        }
        Err(Error::Unreadable { cause, .. }) => (None, Some(cause)),
        Err(error) => return Err(error.into()),
    };
    Ok(json!({
        "regions": scan.as_ref().map(|scan| &scan.rows),
        "colours": scan.as_ref().map(|scan| &scan.colours),
        "marked": scan.iter().flat_map(|scan| &scan.marked).map(|&square| At::from(square)).collect::<Vec<_>>(),
        "fault": fault.map(Message::from),
        "notes": scan.iter().flat_map(Scan::notes).map(Message::from).collect::<Vec<_>>(),
    }))
}
