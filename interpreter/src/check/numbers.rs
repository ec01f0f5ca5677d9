//! Making up the numbers of one input.

use fastrand::Rng;
use ir_core::ir::{Float, FloatKind, Int, Sign};

use super::boundaries::Boundaries;
use super::constants::Constants;

/// What all numbers of one input have in common. A fault often needs several of them to be special
/// at once, and a loop or an access needs all of them to be tame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Fit to be indices, bounds and steps.
    Small,
    /// Zero, one, minus one and the ends of the type.
    Corners,
    /// Small, but for one in four.
    MostlySmall,
    /// Of every kind.
    Mixed,
    /// Mostly where a comparison or a rounding tips over.
    Aimed,
    /// Small integers, and floats near one that are not round. Rounding rarely matters on those.
    Gentle,
}

impl Style {
    /// How many styles take turns from the first input on.
    pub(super) const COUNT: usize = 4;

    pub(super) fn of_input(index: usize) -> Self {
        if index > Self::COUNT * Self::COUNT && index.is_multiple_of(5) {
            return Self::Aimed;
        }
        [Self::Small, Self::Mixed, Self::Corners, Self::MostlySmall][index % Self::COUNT]
    }
}

#[derive(Clone)]
pub(super) struct Numbers<'a> {
    pub(super) rng: Rng,
    /// The parameter that the next number is for, if that is a single integer.
    pub(super) parameter: Option<usize>,
    constants: &'a Constants,
    boundaries: &'a Boundaries,
    style: Style,
    /// The size of most dynamic dimensions, since ops need theirs to match.
    usual_size: i64,
    has_odd_sizes: bool,
    /// The last integer, which the next may have to equal or just miss.
    previous: Option<Int>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(
        mut rng: Rng,
        constants: &'a Constants,
        boundaries: &'a Boundaries,
        style: Style,
    ) -> Self {
        let mentioned = rng.choice(&constants.sizes).copied().filter(|_| rng.bool());
        let usual_size = mentioned.unwrap_or_else(|| rng.i64(1..=9));
        let has_odd_sizes = rng.u8(..3) == 0;
        Self {
            rng,
            parameter: None,
            constants,
            boundaries,
            style,
            usual_size,
            has_odd_sizes,
            previous: None,
        }
    }

    /// Numbers of the same style that depend only on `key`, and not on what has been drawn.
    pub(super) fn fork(&self, key: u64) -> Self {
        let seed = self.rng.get_seed() ^ key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self { rng: Rng::with_seed(seed), ..self.clone() }
    }

    /// The size of a dynamic dimension.
    pub(super) fn size(&mut self) -> i64 {
        if self.has_odd_sizes && self.rng.bool() { self.rng.i64(0..=6) } else { self.usual_size }
    }

    pub(super) fn integer(&mut self, width: u32) -> Int {
        let value = match self.kind() {
            Kind::Small => Int::from_i64(width, self.small()),
            Kind::Corner => self.corner(width),
            Kind::Edge => {
                let bit = match self.rng.bool() {
                    true => self.pick(&[7, 8, 15, 16, 31, 32, 63]),
                    false => self.rng.u32(..width.max(1)),
                };
                let power = Int::from_i64(width, self.pick(&[1, 1, -1]));
                self.near(power.shift_left(bit.min(width.saturating_sub(1))))
            }
            Kind::Boundary
                if let Some(it) = self.boundaries.pick(&mut self.rng, self.parameter) =>
            {
                self.near(it.resize(width, Sign::Signed))
            }
            Kind::Tie if let Some(precision) = self.precision_below(width.saturating_sub(2)) => {
                let top =
                    if self.rng.bool() { width - 2 } else { self.rng.u32(precision..width - 1) };
                let tie = Int::from_i64(width, 1).shift_left(precision);
                let one = Int::from_i64(width, 1);
                tie.wrapping_add(&one).shift_left(top - precision).wrapping_add(&one)
            }
            Kind::Constant | Kind::Boundary | Kind::Tie => {
                let constant = self.related_to_constant(width);
                self.near(constant)
            }
            Kind::Repeated => {
                let previous = self.previous.take().map(|it| it.resize(width, Sign::Signed));
                let previous = previous.unwrap_or_else(|| self.corner(width));
                self.near(previous)
            }
            Kind::Random => self.random(width),
        };
        self.previous = Some(value.clone());
        value
    }

    pub(super) fn float(&mut self, kind: FloatKind) -> Float {
        const CORNERS: [f64; 7] = [0.0, -0.0, 1.0, -1.0, f64::INFINITY, -f64::INFINITY, f64::NAN];
        let choice = self.kind();
        let value = match choice {
            Kind::Small if self.style == Style::Gentle => 0.25 + 1.75 * self.rng.f64(),
            Kind::Small => f64::from(self.rng.i8(-8..=16)) / self.pick(&[1.0, 2.0]),
            Kind::Corner | Kind::Edge => self.pick(&CORNERS),
            Kind::Tie if let Some(precision) = self.precision_below(kind.precision()) => {
                1.0 + 0.5_f64.powi(precision as i32)
            }
            Kind::Constant | Kind::Boundary | Kind::Tie => {
                let constant = self.rng.choice(&self.constants.floats).copied();
                constant.unwrap_or(0.5) * self.pick(&[1.0, 1.0, -1.0])
            }
            Kind::Repeated => (self.rng.f64() - 0.5) * 16.0,
            Kind::Random => {
                let range = self.pick(&[12, 70, 140, 1000]);
                (self.rng.f64() - 0.5) * 2_f64.powi(self.rng.i32(-range..=range))
            }
        };
        let exact = Float::from_f64(kind, value);
        let steps = match choice {
            Kind::Edge => self.pick(&[-1, 1]),
            Kind::Constant | Kind::Boundary => self.pick(&[-1, 0, 0, 1]),
            Kind::Tie => 1,
            _ => 0,
        };
        // Next to zero is the least number, and next to infinity the greatest.
        let bits = exact.bits().checked_add_signed(steps).filter(|_| kind.width() <= 64);
        let neighbour = bits.filter(|bits| bits >> kind.width() == 0);
        neighbour
            .map(|bits| Float::from_bits(kind, bits))
            .filter(|it| !it.is_nan())
            .unwrap_or(exact)
    }

    fn kind(&mut self) -> Kind {
        use Kind::*;
        match self.style {
            Style::Small | Style::Gentle => Small,
            Style::Aimed => self.pick(&[Boundary, Boundary, Tie, Small]),
            Style::Corners => Corner,
            Style::MostlySmall if self.rng.u8(..4) > 0 => Small,
            _ => self.pick(&[Small, Corner, Edge, Constant, Constant, Repeated, Random]),
        }
    }

    fn small(&mut self) -> i64 {
        match self.rng.u8(..8) {
            0 if !matches!(self.style, Style::Small | Style::Gentle) => self.rng.i64(-9..0),
            0 | 1 => self.usual_size,
            2 => self.rng.i64(0..20),
            3..6 => self.rng.i64(0..self.usual_size.max(1)),
            _ => self.rng.i64(0..3),
        }
    }

    fn corner(&mut self, width: u32) -> Int {
        match self.rng.i64(-1..=3) {
            2 => Int::lowest(width, Sign::Signed),
            3 => Int::highest(width, Sign::Signed),
            small => Int::from_i64(width, small),
        }
    }

    /// A constant, or a number that makes a sum or a product with it just overflow.
    fn related_to_constant(&mut self, width: u32) -> Int {
        let constant = self.rng.choice(&self.constants.integers).copied().unwrap_or(2);
        let highest = Int::highest(width, Sign::Signed);
        let value = Int::from_i64(width, constant);
        match self.rng.u8(..10) {
            0 | 1 => Int::from_i64(width, constant.wrapping_neg()),
            2 => highest.wrapping_sub(&value),
            3 => highest.wrapping_add(&value),
            4 => Int::from_i64(width, constant.wrapping_mul(self.rng.i64(-3..=3))),
            5 => match highest.to_i64().and_then(|it| it.checked_div(constant)) {
                Some(quotient) => Int::from_i64(width, quotient),
                None => value,
            },
            _ => value,
        }
    }

    /// That of one of the function's float types.
    fn precision_below(&mut self, bits: u32) -> Option<u32> {
        let all = &self.constants.precisions;
        let fewer = &all[..all.partition_point(|&it| it < bits.into())];
        self.rng.choice(fewer).map(|&it| it as u32)
    }

    fn near(&mut self, value: Int) -> Int {
        value.wrapping_add(&Int::from_i64(value.width(), self.pick(&[-1, 0, 0, 1])))
    }

    /// Half of these have fewer bits than the type.
    fn random(&mut self, width: u32) -> Int {
        let unused = if self.rng.bool() { 0 } else { self.rng.u32(..64) };
        let mut value = Int::from_i64(width, self.rng.i64(..) >> unused);
        if width > 64 && unused == 0 {
            let high = Int::from_i64(width, self.rng.i64(..)).shift_left(width - 64);
            value = value.wrapping_add(&high);
        }
        value
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }
}

/// Where one number comes from.
#[derive(Clone, Copy)]
enum Kind {
    Small,
    Corner,
    /// Near a power of two, or for a float next to a corner.
    Edge,
    Constant,
    /// Where a comparison changes its answer.
    Boundary,
    /// Just past halfway between two floats of a narrower type, where rounding twice goes wrong.
    Tie,
    /// Near the last integer, or for a float any of modest size.
    Repeated,
    Random,
}
