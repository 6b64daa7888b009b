//! Streams the numbers of a dice log, whatever separates them, and skips the remarks.

use std::io::{self, Read};

use crate::encoding::NOT_TEXT;
use crate::sheet::{Cell, Notation};
use crate::text::quoted;

const BUFFER: usize = 1 << 16;
/// Enough to see the whole of any number and what follows it.
const LOOKAHEAD: usize = 64;

pub(super) struct Numbers<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Box<[u8; BUFFER]>,
    next: usize,
    end: usize,
    /// The line at `next`, from 1.
    line: u64,
    /// The line of the last number, or of the last word that was wrongly taken for one.
    pub(super) last_line: u64,
    /// The last thing that may have been meant otherwise, to explain a later fault.
    pub(super) doubt: Option<String>,
    allows_negatives: bool,
}

pub(super) enum Problem {
    Unreadable(io::Error),
    Malformed(String),
}

impl<'a> Numbers<'a> {
    pub(super) fn new(input: Box<dyn Read + 'a>, allows_negatives: bool) -> Self {
        Self {
            input,
            buffer: Box::new([0; BUFFER]),
            next: 0,
            end: 0,
            line: 1,
            last_line: 0,
            doubt: None,
            allows_negatives,
        }
    }

    /// Fills `faces` if plain numbers come next that `accept` takes, each with its place.
    /// Otherwise it reads nothing, and [`next`](Self::next) will find out why.
    #[inline(always)]
    pub(super) fn plain_roll(
        &mut self,
        faces: &mut [i32],
        accept: impl Fn(usize, i32) -> bool,
    ) -> bool {
        let mut rest = &self.buffer[self.next..self.end];
        let mut line = self.line;
        for (die, face) in faces.iter_mut().enumerate() {
            // Nearly all of a log is one separator and one digit.
            if let [before @ (b'\n' | b' '), digit @ b'0'..=b'9', b'\n' | b' ', ..] = rest {
                line += u64::from(*before == b'\n');
                *face = (digit - b'0').into();
                rest = &rest[2..];
            } else if let Some(found) = plain_number(rest, &mut line) {
                (*face, rest) = found;
            } else {
                return false;
            }
            if !accept(die, *face) {
                return false;
            }
        }
        self.next = self.end - rest.len();
        self.line = line;
        self.last_line = line;
        true
    }

    /// Fills `faces` if the commonest roll of all comes next: two digits that `is_face` has.
    #[inline(always)]
    pub(super) fn plain_pair(&mut self, faces: &mut [i32], is_face: &[[bool; 256]; 2]) -> bool {
        let (&[before, first, between, second, after, ..], [one, other]) =
            (&self.buffer[self.next..self.end], faces)
        else {
            return false;
        };
        let is_gap = |byte| matches!(byte, b'\n' | b' ');
        let are_faces = is_face[0][usize::from(first)] && is_face[1][usize::from(second)];
        if !(are_faces && is_gap(before) && is_gap(between) && is_gap(after)) {
            return false;
        }
        (*one, *other) = ((first - b'0').into(), (second - b'0').into());
        self.line += u64::from(before == b'\n') + u64::from(between == b'\n');
        self.last_line = self.line;
        self.next += 4;
        true
    }

    /// The next number, or `None` at the end of the log.
    pub(super) fn next(&mut self) -> Result<Option<i128>, Problem> {
        loop {
            // A token is judged only once a line end or the lookahead shows the whole of it.
            let is_whole = |seen: &[u8]| seen.len() >= LOOKAHEAD || seen.contains(&b'\n');
            while !is_whole(&self.buffer[self.next..self.end]) && self.refill()? {}
            let rest = &self.buffer[self.next..self.end];
            let separator = separator_length(rest);
            match rest {
                [] => return Ok(None),
                [b'\r', b'\n', ..] => self.next += 1,
                [b'\r' | b'\n', ..] => {
                    self.next += 1;
                    self.line += 1;
                }
                _ if separator > 0 => self.next += separator,
                // Unicode's minus sign, which would otherwise start a remark.
                [0xe2, 0x88, 0x92, b'0'..=b'9', ..] if self.allows_negatives => {
                    self.next += 2;
                    self.buffer[self.next] = b'-';
                }
                [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..] | [0, ..] => {
                    let rest = &rest[..rest.len().min(LOOKAHEAD)];
                    let ends = |at: &usize| {
                        matches!(rest[*at], b'\r' | b'\n' | b'#')
                            || separator_length(&rest[*at..]) > 0
                    };
                    let word = &rest[..(1..rest.len()).find(ends).unwrap_or(rest.len())];
                    let follows_a_number = self.last_line == self.line;
                    self.last_line = self.line;
                    // After a number, "1st" and "2d6" begin a remark. Alone they may be a typing mistake.
                    let number = whole_number(word, self.allows_negatives);
                    let is_word = word[0] != 0 && word.iter().any(u8::is_ascii_alphabetic);
                    if follows_a_number && number.is_err() && is_word {
                        self.skip_remark()?;
                        continue;
                    }
                    if let Some(length) = split_number(rest, word.len()) {
                        let text = quoted(&String::from_utf8_lossy(&rest[..length]));
                        let line = self.line;
                        self.doubt = Some(format!(
                            "{text} on line {line} is read as two numbers: if it is one, write it with digits alone"
                        ));
                    }
                    self.next += word.len();
                    return number.map(Some);
                }
                [b'(' | b'[', b'0'..=b'9', ..] => {
                    self.doubt = Some(format!(
                        "The bracket on line {} starts a remark: write dice without one",
                        self.line
                    ));
                    self.skip_remark()?;
                }
                _ => self.skip_remark()?,
            }
        }
    }

    /// Whether a word other than "game" comes next on the line, as in the title "40 squares".
    pub(super) fn is_followed_by_a_word(&self) -> bool {
        let rest = &self.buffer[self.next..self.end];
        matches!(rest, [b' ', letter, ..] if letter.is_ascii_alphabetic())
            && !rest.starts_with(b" game")
    }

    fn skip_remark(&mut self) -> Result<(), Problem> {
        loop {
            let rest = &self.buffer[self.next..self.end];
            let length = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n' | 0));
            self.next += length.unwrap_or(rest.len());
            if length.is_some() || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// Reads more, and says whether there was any.
    fn refill(&mut self) -> Result<bool, Problem> {
        self.buffer.copy_within(self.next..self.end, 0);
        self.end -= self.next;
        self.next = 0;
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(count) => {
                    self.end += count;
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Problem::Unreadable(error)),
            }
        }
    }
}

/// A short number between common separators, and what follows it.
#[inline(always)]
fn plain_number<'a>(mut rest: &'a [u8], line: &mut u64) -> Option<(i32, &'a [u8])> {
    loop {
        rest = match rest {
            [b'\r', b'\n', after @ ..] | [b'\n', after @ ..] => {
                *line += 1;
                after
            }
            [b' ' | b'\t' | b',' | b';', after @ ..] => after,
            _ => break,
        };
    }
    let mut number = 0;
    for (length, byte) in rest.iter().take(9).enumerate() {
        match byte {
            b'0'..=b'9' => number = number * 10 + i32::from(byte - b'0'),
            b'\r' | b'\n' | b' ' | b'\t' | b',' | b';' if length > 0 => {
                return Some((number, &rest[length..]));
            }
            _ => break,
        }
    }
    None
}

/// The length of the separator that `bytes` start with, or 0.
fn separator_length(bytes: &[u8]) -> usize {
    match bytes {
        // 0x1a is the Ctrl-Z that closes an old file, and 0xa0 Windows-1252's non-breaking space.
        [b' ' | b'\t' | b',' | b';' | b'"' | 0x0b | 0x0c | 0x1a | 0xa0, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        // Unicode's other spaces, and the byte-order mark of a file that was appended.
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// The length of `1,000`, `1 000` or `4,0`, if that is what `rest` starts with.
fn split_number(rest: &[u8], first: usize) -> Option<usize> {
    let start = first + separator_length(&rest[first..]);
    let digits = rest[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_decimal = rest[first..].starts_with(b",0");
    (first <= 3 && digits == 3 && !b"\t;\"".contains(&rest[first]) || is_decimal)
        .then_some(start + digits)
}

fn whole_number(word: &[u8], allows_negatives: bool) -> Result<i128, Problem> {
    let text = String::from_utf8_lossy(word);
    let whole = || Notation::default().whole(&Cell::of_text(&text));
    text.parse::<u64>().map(i128::from).or_else(|_| match whole() {
        _ if word.contains(&0) => Err(Problem::Malformed(NOT_TEXT.to_owned())),
        Ok(number) if number >= 0 || allows_negatives => Ok(number.into()),
        Ok(_) => {
            Err(Problem::Malformed(format!("{} is not a whole number of 0 or more", quoted(&text))))
        }
        Err(cause) => Err(Problem::Malformed(cause)),
    })
}
