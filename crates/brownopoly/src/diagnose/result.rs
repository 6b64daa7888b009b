//! The result of a diagnosis.

use serde::Serialize;

/// Whether a simulator's output fits the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The output fits the rules.
    #[default]
    Consistent,
    /// The output does not fit, and the mistakes that are named account for that.
    Explained,
    /// The output does not fit, and no known mistake accounts for that.
    Unexplained,
    /// The output does not fit. Some mistakes are named, but there must be more.
    PartlyExplained,
}

/// What is wrong with a simulator, if anything.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnosis {
    /// The title of the rules.
    pub name: String,
    /// Whether the output fits the rules.
    pub verdict: Verdict,
    /// The chance that a correct program does this badly. For a trace, an exact table or an answer
    /// it is 0 or 1.
    pub p_value: f64,
    /// Whether the output was checked as an exact solver's, to the digits that it gives.
    pub exact: bool,
    /// The joined numbers of the likeliest squares, if they are all that was checked.
    pub answer: Option<String>,
    /// The size of the sample, which is 0 for an exact table.
    pub rolls: u64,
    /// What the program seems to do wrong.
    pub mistakes: Vec<Finding>,
    /// Mistakes that would help, but that the evidence does not establish. Several together can
    /// mimic a bug that is not known.
    pub leads: Vec<Finding>,
    /// For counts, how far they are from the rules.
    pub misfit: Option<Misfit>,
    /// For counts, every square in board order.
    pub squares: Vec<SquareFit>,
    /// For consistent counts, the usual mistakes that this sample would not reveal.
    pub blind_spots: Vec<BlindSpot>,
    /// For a trace, the first roll that the rules cannot produce.
    pub impossible_roll: Option<ImpossibleRoll>,
    /// How the file was understood, where that was a choice.
    pub notes: Vec<String>,
    /// What the diagnosis takes for granted, in phrases.
    pub assumptions: Vec<String>,
}

/// The diagnoses of several files, such as those of a class.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diagnoses {
    /// Each file's outcome, in the order given.
    pub files: Vec<FileDiagnosis>,
}

/// One file's diagnosis, or why it has none.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileDiagnosis {
    /// The file's name.
    pub file: String,
    /// The file's diagnosis, if it could be read.
    #[serde(flatten)]
    pub diagnosis: Option<Diagnosis>,
    /// Why the file could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Diagnoses {
    /// Adds a file's diagnosis, or the message of its error.
    pub fn push(&mut self, file: &str, outcome: Result<Diagnosis, String>) {
        let error = outcome.as_ref().err().cloned();
        self.files.push(FileDiagnosis { file: file.to_owned(), diagnosis: outcome.ok(), error });
    }
}

/// One mistake.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// The kind of mistake, such as `dice-sides`.
    pub id: String,
    /// What the program seems to do, and what the rules say.
    pub text: String,
    /// The squares that show the mistake most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub squares: Vec<usize>,
    /// Other mistakes that would give much the same output.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Finding>,
}

impl Finding {
    pub(crate) fn new(id: &str, text: String) -> Self {
        Self { id: id.to_owned(), text, squares: Vec::new(), rivals: Vec::new() }
    }
}

/// Chi-squares that allow for the dependence between rolls.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Misfit {
    /// The chi-square against the rules.
    pub chi_square: f64,
    /// The chi-square against the rules with the mistakes that are named, and without the leads.
    pub left: f64,
    /// What chance alone gives on average.
    pub degrees_of_freedom: usize,
}

/// One square's count against the rules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SquareFit {
    /// The square's place on the board, from 0.
    pub index: usize,
    /// The square's name, which is empty if it has none.
    pub name: String,
    /// The square's share of the counts.
    pub observed: f64,
    /// The square's share by the rules.
    pub expected: f64,
    /// The difference in standard errors.
    pub z: f64,
}

/// A usual mistake that a sample is too small or too rounded to reveal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BlindSpot {
    /// The kind of mistake.
    pub id: String,
    /// The rolls whose exact counts would reveal it nine times in ten.
    pub rolls: u64,
}

/// A roll of a trace that the rules cannot produce.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ImpossibleRoll {
    /// The roll's line in the file.
    pub line: usize,
    /// The roll's number, from 1.
    pub roll: u64,
    /// The squares where the rules let the roll end.
    pub allowed: Vec<usize>,
    /// What is wrong with the roll, in words.
    pub text: String,
}
