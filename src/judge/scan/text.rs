//! Text that is kept so that a fault found later can be given its place.

use super::plain::{self, Dialect, Mark};
use crate::judge::Place;
use crate::judge::fault::quoted;
use std::sync::Arc;

/// One chunk of the input.
pub(super) struct Text {
    pub(super) bytes: Vec<u8>,
    pub(super) marks: Vec<Mark>,
    pub(super) origin: Place,
    /// How many numbers the file has before this chunk.
    pub(super) first_number: u64,
}

impl Text {
    pub(super) fn place(&self, offset: usize) -> Place {
        self.origin.after(&self.bytes[..offset])
    }
}

/// The place and the quoted spelling of the file's number `index`, which `texts` must hold.
pub(super) fn locate(texts: &[Arc<Text>], index: u64, dialect: Dialect) -> (Place, String) {
    let found = texts.iter().rfind(|text| text.first_number <= index).and_then(|text| {
        let token =
            plain::tokens(&text.bytes, dialect).nth((index - text.first_number) as usize)?;
        Some((text.place(token.start), quoted(&text.bytes[token])))
    });
    found.unwrap_or((Place::START, "a number".to_owned()))
}
