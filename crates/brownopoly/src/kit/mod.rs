//! A game to put on the table: a PDF to print and cut out, or the files for Tabletop Simulator.
//!
//! Every piece is one `Drawing`, which both are made from.

mod bank;
mod board;
mod booklet;
mod cards;
mod dice;
mod drawing;
mod fonts;
mod icons;
mod links;
mod motif;
mod options;
mod pages;
mod pdf;
mod pieces;
mod raster;
mod rule_sheet;
mod square;
mod tabletop;
mod typeset;
mod unit;
mod workshop;

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::Arc;

use derive_setters::Setters;

pub use self::bank::KitNote;
use self::booklet::Booklet;
pub use self::booklet::{Kit, KitPart};
use self::fonts::FontData;
pub use self::options::{Paper, Part};
pub use self::tabletop::Tabletop;
use self::workshop::Workshop;
use crate::encoding::read_at_most;
use crate::error::Result;
use crate::limits;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::Rules;

/// Makes a kit from rules. Their pictures are read from the disk, unless they
/// [have been read](Rules::with_pictures_from) already.
///
/// ```
/// use brownopoly::{Paper, Printer, Rules};
///
/// let kit = Printer::new(&Rules::preset("ludo")?).paper(Paper::A3).board_cm(40.0).kit()?;
/// assert!(kit.pdf.starts_with(b"%PDF"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Setters)]
#[must_use]
pub struct Printer<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// The size of the pages. The default is A4.
    paper: Paper,
    /// The board's width in centimetres. The default is 50.
    board_cm: f64,
    /// The parts to print. The default is all that the game has.
    parts: &'a [Part],
    /// Whether the colour of cards and deeds runs 3 mm past their edges, for a print shop.
    bleed: bool,
    /// Whether the kit also has a picture of each page.
    previews: bool,
    #[setters(skip)]
    fonts: Vec<(String, FontData)>,
}

impl<'a> Printer<'a> {
    /// With the defaults.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            paper: Paper::A4,
            board_cm: 50.0,
            parts: &Part::ALL,
            bleed: false,
            previews: false,
            fonts: Vec::new(),
        }
    }

    /// Adds a TrueType or OpenType font for letters that the earlier ones lack. Messages call it `name`.
    pub fn font(mut self, name: &str, input: impl Read) -> Result<Self> {
        self.fonts
            .push((name.to_owned(), Arc::new(read_at_most(limits::FONT_BYTES, name, input)?)));
        Ok(self)
    }

    /// The kit to print. The same rules always give the same file.
    pub fn kit(&self) -> Result<Kit> {
        self.kit_watched(carry_on)
    }

    /// Makes the kit, with `watch` as for [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn kit_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Kit> {
        let mut workshop = Workshop::new(self.rules, &self.fonts)?;
        monitored(watch, |monitor| {
            self.booklet(&mut workshop, monitor).kit(self.parts, self.previews)
        })
    }

    /// The files for Tabletop Simulator. The saved object finds each of the others by its name after
    /// `address`, such as `file:///C:/games/`.
    pub fn tabletop(
        &self,
        address: &str,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tabletop> {
        let mut workshop = Workshop::new(self.rules, &self.fonts)?;
        monitored(watch, |monitor| {
            let board = workshop.board(self.board_cm)?;
            let rule_sheet = self.booklet(&mut workshop, monitor).rule_sheet()?;
            let files =
                tabletop::Table::files(&mut workshop, (&board, rule_sheet), address, monitor)?;
            Ok(Tabletop { files, notes: workshop.notes })
        })
    }

    fn booklet<'w>(&self, workshop: &'w mut Workshop, monitor: Monitor<'w>) -> Booklet<'w> {
        Booklet {
            workshop,
            paper: self.paper,
            board_cm: self.board_cm,
            has_bleed: self.bleed,
            monitor,
        }
    }
}
