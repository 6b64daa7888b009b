//! Finds a square by what a user calls it, and names it in messages.

use super::Rules;
use crate::error::{Error, Result};
use crate::ids::SquareId;
use crate::text::{choices, folded, listed, nearest, printable, quoted};

impl Rules {
    /// The index of the square with this index, or else with this name in any letter case. Some words of
    /// a name will do, such as `Baltic`, if no other name has them.
    pub fn find_square(&self, name: &str) -> Result<usize> {
        let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let names = self.squares.iter().map(|square| square.name.as_str()).enumerate();
            names.filter(|(_, name)| !name.is_empty() && is_it(name)).map(|(at, _)| at).collect()
        };
        if let Some(index) = name.trim().parse().ok().filter(|&index| index < self.size()) {
            return Ok(index);
        }
        let mut found = named(&|other| other == name);
        if found.is_empty() {
            let wanted = folded(name.trim());
            found = named(&|other| folded(other) == wanted);
        }
        if found.is_empty() {
            // With a space at each end, so that only whole words match.
            let spaced = |text: &str| {
                let text = folded(text).replace(['.', '\'', '’'], "").replace('&', " & ");
                format!(" {} ", Vec::from_iter(text.split_whitespace()).join(" "))
            };
            let wanted = spaced(name);
            found = named(&|other| spaced(other).contains(&wanted));
            if found.len() > 1 {
                let labels = found.iter().map(|&at| self.label(SquareId::new(at)));
                return Err(Error::input(format!("{} could be {}", quoted(name), choices(labels))));
            }
        }
        match found[..] {
            [only] => Ok(only),
            [] => {
                let names = self.squares.iter().map(|square| square.name.as_str());
                let help = match nearest(name, names.filter(|name| !name.is_empty())) {
                    Some(near) => format!("Did you mean {}?", quoted(near)),
                    None => format!("Give a name, or an index from 0 to {}", self.size() - 1),
                };
                Err(Error::input(format!("there is no square {}. {help}", quoted(name))))
            }
            _ => Err(Error::input(format!(
                "{} is the name of squares {}. Give one of these indices",
                quoted(name),
                listed(&found)
            ))),
        }
    }

    /// An index that a caller gave, if the board has it.
    pub(crate) fn checked_square(&self, index: usize) -> Result<SquareId> {
        if index < self.size() {
            return Ok(SquareId::new(index));
        }
        let last = self.track.last();
        Err(Error::input(format!("{} has no square {index}: its last is {last}", self.name)))
    }

    /// "Jail (10)", or "square 10" if it has no name.
    pub(crate) fn label(&self, square: SquareId) -> String {
        label(square.index(), &self.squares[square].name)
    }
}

/// "Jail (10)", or "square 10" if the name is empty.
pub(crate) fn label(index: usize, name: &str) -> String {
    match name {
        "" => format!("square {index}"),
        _ => format!("{} ({index})", printable(name)),
    }
}
