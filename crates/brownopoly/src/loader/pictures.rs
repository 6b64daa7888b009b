//! Finds the pictures that rules name, and reads them.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::build::square_indices;
use crate::document::{Node, Value};
use crate::encoding::{read_at_most, unreadable};
use crate::error::{Error, Result};
use crate::files::{Disk, FileSource};
use crate::ids::{DeckId, SquareId};
use crate::limits;
use crate::rules::{Image, Picture, Pictured, Rules};
use crate::text::{grouped, printable, quoted};

/// The longer side in pixels, in print and on the screen.
const OF_BOARD: [u32; 2] = [3000, 640];
const OF_OTHERS: [u32; 2] = [800, 160];
const JPEG_QUALITY: u8 = 90;

/// Makes the paths of a document's pictures start outside the folder that it is in.
pub(super) fn move_into(node: &mut Node, folder: Option<&Path>) {
    let Some(folder) = folder.and_then(Path::to_str).filter(|it| !it.is_empty()) else { return };
    let moved = |holder: &mut Node| {
        if let Some(Node { value: Value::Text(path), .. }) = holder.get_mut("image") {
            *path = format!("{folder}/{path}");
        }
    };
    moved(node);
    node.get_mut("squares").into_iter().flat_map(Node::children_mut).for_each(moved);
    let decks = node.get_mut("decks").into_iter().flat_map(Node::children_mut);
    decks.filter_map(|deck| deck.get_mut("cards")).flat_map(Node::children_mut).for_each(moved);
}

/// The pictures that a document names.
pub(super) fn named(root: &Node) -> BTreeMap<Pictured, Picture> {
    let squares = root.get("squares").map_or(&[][..], Node::items);
    let of_squares = squares.iter().zip(square_indices(squares)).map(|(square, index)| {
        (Pictured::Square(SquareId::new(index.clamp(0, limits::SQUARES) as usize)), square)
    });
    let decks = root.get("decks").map_or(&[][..], Node::entries).iter().enumerate();
    let of_cards = decks.flat_map(|(deck, entry)| {
        let cards = entry.node.get("cards").map_or(&[][..], Node::items).iter();
        let cards = cards.filter(|card| card.integer("copies") != Some(0));
        (0..).zip(cards).map(move |(at, card)| (Pictured::Card(DeckId::new(deck), at), card))
    });
    let picture = |(of, holder): (Pictured, &Node)| {
        Some((of, Picture { path: holder.text("image")?.to_owned(), image: None }))
    };
    [(Pictured::Board, root)]
        .into_iter()
        .chain(of_squares)
        .chain(of_cards)
        .filter_map(picture)
        .collect()
}

impl Rules {
    /// These rules with the pictures that they name, which heat maps and kits then show.
    pub fn with_pictures(&self) -> Result<Self> {
        self.with_pictures_from(&Disk)
    }

    /// These rules with their pictures, which are taken from `source` in place of the disk.
    pub fn with_pictures_from(&self, source: &dyn FileSource) -> Result<Self> {
        let mut rules = self.clone();
        let (mut read, mut room) = (BTreeMap::new(), limits::ALL_PICTURE_PIXELS);
        let folder = self.source.pictures.folder.as_deref();
        let pictures = &mut Arc::make_mut(&mut rules.source.pictures).all;
        for (&of, picture) in pictures.iter_mut().filter(|it| it.1.image.is_none()) {
            let at = |error: Error| error.at(format!("the picture of {}", self.pictured(of)));
            let sizes = if of == Pictured::Board { OF_BOARD } else { OF_OTHERS };
            let key = (file_of(picture, folder, source).map_err(at)?, sizes);
            if !read.contains_key(&key) {
                if read.len() == limits::PICTURES {
                    let most = limits::PICTURES;
                    return Err(Error::too_large(format!("the limit is {most} pictures")));
                }
                let image = image(&quoted(&picture.path), &key.0, (sizes, &mut room), source)
                    .map_err(at)?;
                read.insert(key.clone(), Arc::new(image));
            }
            picture.image = read.get(&key).cloned();
        }
        Ok(rules)
    }

    fn pictured(&self, of: Pictured) -> String {
        match of {
            Pictured::Board => "the board".to_owned(),
            Pictured::Square(square) => self.label(square),
            Pictured::Card(deck, card) => {
                format!("card {} of {}", card + 1, printable(&self.decks[deck].name))
            }
        }
    }
}

/// A picture has to lie with its rules, so that a stranger's rules cannot reach the user's other files.
fn file_of(picture: &Picture, folder: Option<&Path>, source: &dyn FileSource) -> Result<PathBuf> {
    let name = quoted(&picture.path);
    let Some(folder) = folder else {
        return Err(Error::input(format!(
            "{name} has no folder to be found in, since these rules did not come from a file. Save them as one"
        )));
    };
    let path = PathBuf::from(picture.path.replace('\\', "/"));
    // A whole path is not even looked up, since on Windows that can call another computer.
    let is_relative =
        !matches!(path.components().next(), Some(Component::Prefix(_) | Component::RootDir));
    // The identity is where any links lead.
    let file = is_relative.then(|| source.identity(&folder.join(&path)));
    let is_plain = |part: Component<'_>| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    let is_inside = |file: &PathBuf| {
        file.strip_prefix(folder).is_ok_and(|rest| rest.components().all(is_plain))
    };
    file.filter(is_inside).ok_or_else(|| {
        Error::input(format!(
            "{name} is hidden, or is not given by a path within the folder of the rules file. Put it there, and name it as in \"art/harbour.png\""
        ))
    })
}

/// `room` is how many pixels may still be read.
fn image(
    name: &str,
    file: &Path,
    (sizes, room): ([u32; 2], &mut u64),
    source: &dyn FileSource,
) -> Result<Image> {
    if source.is_device(file) {
        return Err(Error::input(format!("{name} is no regular file")));
    }
    let input = source.open(file).map_err(|cause| unreadable(name, &cause))?;
    let bytes = read_at_most(limits::PICTURE_BYTES, name, input)?;
    let format = image::guess_format(&bytes).ok();
    let Some(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = format else {
        return Err(Error::input(format!("{name} is no PNG or JPEG picture. Save it as one")));
    };
    let damaged = |cause| Error::input(format!("{name} is damaged: {cause}"));
    let reader = ImageReader::with_format(Cursor::new(&bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::PICTURE_PIXELS {
        let most = grouped(limits::PICTURE_PIXELS);
        let message = format!("{name} has {width} by {height} pixels, and the limit is {most}");
        return Err(Error::too_large(message));
    }
    let most =
        || format!("all pictures together may have {} pixels", grouped(limits::ALL_PICTURE_PIXELS));
    *room = room
        .checked_sub(u64::from(width) * u64::from(height))
        .ok_or_else(|| Error::too_large(most()))?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut whole = within(DynamicImage::from_decoder(decoder).map_err(damaged)?, sizes[0]);
    whole.apply_orientation(orientation);
    let (is_jpeg, pixels) = (format == ImageFormat::Jpeg, [whole.width(), whole.height()]);
    let bytes = encoded(&whole, is_jpeg).map_err(damaged)?.into();
    let small = encoded(&within(whole, sizes[1]), is_jpeg).map_err(damaged)?;
    let small = format!("data:{};base64,{}", format.to_mime_type(), BASE64_STANDARD.encode(small));
    Ok(Image { file: file.to_owned(), bytes, is_jpeg, pixels, small })
}

fn within(image: DynamicImage, side: u32) -> DynamicImage {
    if image.width().max(image.height()) > side { image.thumbnail(side, side) } else { image }
}

fn encoded(image: &DynamicImage, is_jpeg: bool) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_jpeg {
        image
            .to_rgb8()
            .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    } else {
        image.to_rgba8().write_with_encoder(PngEncoder::new(&mut bytes))?;
    }
    Ok(bytes)
}
