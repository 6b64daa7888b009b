//! Writes refereed games one by one, so that a log of any length needs little memory.

use std::io::{self, Write};

use super::Format;
use super::page::markdown;
use crate::replay::{ReplayedGame, ReplayedPlayer};

/// Writes the games of a replay as they come. [`Format::Table`] is the contest's output.
///
/// ```
/// use brownopoly::{Format, GameWriter, Referee, Rules};
///
/// let rules = Rules::preset("brownopoly")?;
/// let mut writer = GameWriter::new(Format::Table, Vec::new());
/// for game in Referee::new(&rules).read("log", "1  1  6 6".as_bytes())? {
///     writer.game(&game?)?;
/// }
/// assert_eq!(writer.finish()?, b"Player 1: $1458\nPlayer 2: $1500\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct GameWriter<W> {
    out: W,
    format: Format,
    winners: bool,
    currency: String,
    games: u64,
    /// The rolls told so far of a game whose result is still to come.
    told: u64,
    /// JSON holds a game's trace back, so that a log cut short still gives a whole document.
    trace: Vec<String>,
}

impl<W: Write> GameWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(format: Format, out: W) -> Self {
        Self {
            out,
            format,
            winners: false,
            currency: "$".to_owned(),
            games: 0,
            told: 0,
            trace: Vec::new(),
        }
    }

    /// Whether the contest's lines also give each player's square and mark the winner.
    #[must_use]
    pub fn winners(self, winners: bool) -> Self {
        Self { winners, ..self }
    }

    /// The [sign](crate::Rules::currency) before cash in those lines, in place of `$`.
    #[must_use]
    pub fn currency(self, sign: &str) -> Self {
        Self { currency: sign.to_owned(), ..self }
    }

    /// Tells one roll of the game that comes next. CSV has no place for it.
    pub fn roll(&mut self, sentence: &str) -> io::Result<()> {
        self.begin_game()?;
        self.told += 1;
        match self.format {
            Format::Table => writeln!(self.out, "{sentence}"),
            Format::Markdown => writeln!(self.out, "- {}", markdown(sentence)),
            Format::Json => {
                self.trace.push(sentence.to_owned());
                Ok(())
            }
            Format::Csv => Ok(()),
        }
    }

    /// Writes a game's result.
    pub fn game(&mut self, game: &ReplayedGame) -> io::Result<()> {
        self.begin_game()?;
        match self.format {
            Format::Json => self.json(game)?,
            Format::Markdown => {
                let gap = if self.told > 0 { "\n" } else { "" };
                writeln!(self.out, "{gap}| Player | Cash | Square | In jail |")?;
                writeln!(self.out, "| ---: | ---: | ---: | --- |")?;
            }
            Format::Csv if self.games == 0 => self.csv_header()?,
            Format::Csv | Format::Table => {}
        }
        for (seat, player) in game.players.iter().enumerate() {
            let ReplayedPlayer { cash, square, in_jail, .. } = *player;
            let (number, sign) = (seat + 1, &self.currency);
            match self.format {
                Format::Table if self.winners => {
                    let won = if game.winner == Some(seat) { ", the winner" } else { "" };
                    let counted =
                        game.counters.iter().map(|(name, all)| format!(", {name} {}", all[seat]));
                    let counted = String::from_iter(counted);
                    writeln!(
                        self.out,
                        "Player {number}: {sign}{cash}{counted}, on square {square}{won}"
                    )?;
                }
                Format::Table => writeln!(self.out, "Player {number}: {sign}{cash}")?,
                Format::Csv => {
                    writeln!(self.out, "{},{number},{cash},{square},{in_jail}", game.game)?
                }
                Format::Markdown => {
                    let jailed = if in_jail { "yes" } else { "no" };
                    writeln!(self.out, "| {number} | {cash} | {square} | {jailed} |")?;
                }
                Format::Json => {}
            }
        }
        self.games += 1;
        self.told = 0;
        Ok(())
    }

    /// Completes the output, which is needed also after an error in the log.
    pub fn finish(mut self) -> io::Result<W> {
        match (self.format, self.games) {
            (Format::Json, 0) => writeln!(self.out, "{{\"games\": []}}")?,
            (Format::Json, _) => writeln!(self.out, "\n]}}")?,
            (Format::Csv, 0) => self.csv_header()?,
            _ => {}
        }
        self.out.flush()?;
        Ok(self.out)
    }

    fn begin_game(&mut self) -> io::Result<()> {
        let gap = if self.games > 0 { "\n" } else { "" };
        match self.format {
            _ if self.told > 0 => Ok(()),
            Format::Table => self.out.write_all(gap.as_bytes()),
            Format::Markdown => writeln!(self.out, "{gap}## Game {}\n", self.games + 1),
            Format::Json | Format::Csv => Ok(()),
        }
    }

    fn csv_header(&mut self) -> io::Result<()> {
        writeln!(self.out, "game,player,cash,square,in_jail")
    }

    fn json(&mut self, game: &ReplayedGame) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Traced<'a> {
            #[serde(flatten)]
            game: &'a ReplayedGame,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            trace: Vec<String>,
        }
        self.out.write_all(if self.games == 0 { b"{\"games\": [\n  " } else { b",\n  " })?;
        let traced = Traced { game, trace: std::mem::take(&mut self.trace) };
        Ok(serde_json::to_writer(&mut self.out, &traced)?)
    }
}
