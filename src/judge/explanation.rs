//! A witness in a form that can be printed as words, as JSON or as a picture.

use crate::Cell;
use serde_json::Value;

/// Why a case has its answer. Words count rows, columns and piles from 1; data counts from 0.
pub struct Explanation<'a> {
    /// The reason in a sentence.
    pub summary: String,
    /// The same as a JSON object.
    pub facts: Value,
    /// The moves or regions, if there may be many.
    pub list: Option<List<'a>>,
    /// The board with the witness marked.
    pub picture: Option<Picture<'a>>,
}

impl<'a> Explanation<'a> {
    pub(super) fn new(summary: impl Into<String>, facts: Value) -> Self {
        Self { summary: summary.into(), facts, list: None, picture: None }
    }

    pub(super) fn listing<T>(
        self,
        key: &'static str,
        mut items: impl Iterator<Item = T> + 'a,
        words: impl Fn(T) -> String + 'a,
        data: impl Fn(T) -> Value + 'a,
    ) -> Self {
        let next = move |form| {
            items
                .next()
                .map(|item| if form == Form::Words { words(item) } else { data(item).to_string() })
        };
        Self { list: Some(List { key, next: Box::new(next) }), ..self }
    }

    pub(super) fn showing(
        self,
        (rows, columns): (usize, usize),
        paint: impl Fn(Cell) -> Paint + 'a,
    ) -> Self {
        Self { picture: Some(Picture { rows, columns, paint: Box::new(paint) }), ..self }
    }
}

/// How to write an item of a [`List`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// For people.
    Words,
    /// As a JSON value.
    Json,
}

/// Items that are worked out as they are asked for.
pub struct List<'a> {
    /// What the items are, and their key in JSON.
    pub key: &'static str,
    /// Gives the next item.
    pub next: Box<dyn FnMut(Form) -> Option<String> + 'a>,
}

/// A board.
pub struct Picture<'a> {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// How a cell of the board looks.
    pub paint: Box<dyn Fn(Cell) -> Paint + 'a>,
}

/// How one cell looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paint {
    /// Its label. Its characters are letters, digits or signs such as `#`.
    pub text: String,
    /// Its colour.
    pub fill: Fill,
    /// Neighbouring cells of one group have no border between them.
    pub group: u64,
}

/// A cell's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// A cell that the witness leaves alone.
    White,
    /// A cell that was black to begin with.
    Black,
    /// A red region, or a cell that the witness picks.
    Red,
    /// A blue region.
    Blue,
}
