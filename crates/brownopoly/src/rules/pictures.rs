//! The designer's own pictures. No engine reads them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Rules;
use crate::ids::{DeckId, SquareId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Pictures {
    pub(crate) all: BTreeMap<Pictured, Picture>,
    /// The folder of the rules file, if the rules came from one.
    pub(crate) folder: Option<PathBuf>,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pictured {
    Board,
    Square(SquareId),
    Card(DeckId, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// From the folder of the rules.
    pub(crate) path: String,

    /// It is there once the file has been read.
    pub(crate) image: Option<Arc<Image>>,
}

/// A picture's pixels, upright and no finer than print needs. Nothing else of its file is kept.
#[derive(Debug)]
pub(crate) struct Image {
    pub(crate) file: PathBuf,
    /// JPEG if the file was, and otherwise PNG.
    pub(crate) bytes: Arc<Vec<u8>>,
    pub(crate) is_jpeg: bool,
    pub(crate) pixels: [u32; 2],
    /// A copy for the screen, as a `data:` address.
    pub(crate) small: String,
}

impl Rules {
    pub(crate) fn image(&self, of: Pictured) -> Option<&Arc<Image>> {
        self.source.pictures.all.get(&of)?.image.as_ref()
    }

    /// The files of the pictures that have been read, each once.
    pub fn picture_files(&self) -> Vec<PathBuf> {
        let images = self.source.pictures.all.values().filter_map(|it| it.image.as_ref());
        let mut files = Vec::from_iter(images.map(|image| image.file.clone()));
        files.sort();
        files.dedup();
        files
    }
}
