//! Colour scales in seven steps, adapted from Cynthia Brewer's colour-blind-safe ColorBrewer schemes.

pub(super) const STEPS: usize = 7;

/// It has no middle blue, on which neither black nor white reads well.
const SEQUENTIAL: [u32; STEPS] =
    [0xffffd9, 0xe3f4b2, 0xb4e1b6, 0x7fcdbb, 0x1a7aa8, 0x254a9e, 0x0c1f66];
const DIVERGING: [u32; STEPS] =
    [0x542788, 0xb2abd2, 0xd8daeb, 0xf7f7f7, 0xfee0b6, 0xf1a340, 0xb35806];
/// For squares that are never rested on.
pub(super) const NEVER: u32 = 0xdcdcdc;

pub(super) struct Scale {
    colours: [u32; STEPS],
    /// Where each step ends and the next begins.
    pub(super) cuts: [f64; STEPS - 1],
    /// Whether the values are shares, and not standard errors.
    pub(super) is_shares: bool,
    decimals: usize,
}

impl Scale {
    /// The steps span the ordinary squares, and the two ends are open. So one outlier such as jail
    /// takes the darkest colour without washing the others out.
    pub(super) fn of_shares(shares: &[f64]) -> Self {
        let mut sorted: Vec<f64> = shares.iter().copied().filter(|&share| share > 0.0).collect();
        sorted.sort_by(f64::total_cmp);
        let at = |part: f64| {
            sorted.get(((sorted.len().max(1) - 1) as f64 * part) as usize).copied().unwrap_or(1.0)
        };
        let low = at(0.1);
        let high = at(0.95);
        // Differences below a few percent of the odds are not worth a colour.
        let wanted = ((high - low) / 5.0).max(high / 200.0).max(1e-9);
        let power = wanted.log10().floor() as i32;
        let digit = (wanted / 10f64.powi(power)).round();
        let step = digit * 10f64.powi(power);
        let unit = 10f64.powi(power);
        let first = ((((low + high) / 2.0 - 2.5 * step) / unit).round() * unit).max(unit);
        // An even board would otherwise sit on a cut, and rounding errors would speckle it.
        let cuts = std::array::from_fn(|cut| (first + cut as f64 * step) * (1.0 - 1e-9));
        Self { colours: SEQUENTIAL, cuts, is_shares: true, decimals: (-2 - power).max(0) as usize }
    }

    pub(super) fn of_errors(errors: &[f64]) -> Self {
        let largest = errors.iter().fold(0.0f64, |most, error| most.max(error.abs()));
        let factor = (largest / 4.0).sqrt().round().clamp(2.0, 10.0);
        let [first, second, third] = [3.0, 3.0 * factor, 3.0 * factor * factor];
        Self {
            colours: DIVERGING,
            cuts: [-third, -second, -first, first, second, third],
            is_shares: false,
            decimals: 0,
        }
    }

    /// `None` for a square that is never rested on.
    pub(super) fn step(&self, value: f64) -> Option<usize> {
        (!self.is_shares || value > 0.0).then(|| self.cuts.partition_point(|&cut| cut <= value))
    }

    pub(super) fn colour(&self, step: Option<usize>) -> u32 {
        step.map_or(NEVER, |step| self.colours[step])
    }

    pub(super) fn cut_label(&self, cut: f64) -> String {
        if self.is_shares {
            format!("{:.*}%", self.decimals, cut * 100.0)
        } else {
            format!("{cut:+.0}")
        }
    }

    /// A value as a cell shows it.
    pub(super) fn label(&self, value: f64) -> String {
        match value.abs() {
            _ if !self.is_shares => format!("{value:+.*}", usize::from(value.abs() < 10.0)),
            0.0 => "0".to_owned(),
            share => format!(
                "{:.*}%",
                if share < 0.09995 { 2 } else { usize::from(share < 0.9995) },
                share * 100.0
            ),
        }
    }
}

/// Black or white, whichever reads better on a colour.
pub(crate) fn ink_on(colour: u32) -> u32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 299 * red + 587 * green + 114 * blue > 140_000 { 0x111111 } else { 0xffffff }
}

pub(super) fn hex(colour: u32) -> String {
    format!("#{colour:06x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the formula of the Web Content Accessibility Guidelines.
    fn contrast(colours: [u32; 2]) -> f64 {
        let [first, second] = colours.map(|colour| {
            let [_, red, green, blue] = colour
                .to_be_bytes()
                .map(|part| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        first.max(second) / first.min(second)
    }

    #[test]
    fn lettering_is_legible_on_every_colour() {
        for colour in SEQUENTIAL.into_iter().chain(DIVERGING).chain([NEVER]) {
            // Dark lettering on a middle tone passes the guidelines' 4.5, and still reads badly.
            let least = if ink_on(colour) == 0xffffff { 4.5 } else { 7.0 };
            assert!(contrast([colour, ink_on(colour)]) >= least, "{}", hex(colour));
        }
    }
}
