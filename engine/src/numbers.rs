//! Fixed-point arithmetic and a seeded generator, which give the same results on every processor.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Range, Sub, SubAssign};

/// A number with 16 bits before the point and 16 after it: about ±32,768 in steps of 1/65,536.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(i32);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 16);

    /// A whole number.
    pub const fn int(value: i32) -> Self {
        Self(value << 16)
    }

    /// `numerator / denominator`, rounded towards zero. Panics if `denominator` is 0.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self((((numerator as i64) << 16) / denominator as i64) as i32)
    }

    /// So many hundredths.
    pub const fn percent(hundredths: i32) -> Self {
        Self::ratio(hundredths, 100)
    }

    /// The number that is `bits` times 1/65,536.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// This number times 65,536, which loses nothing.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The greatest whole number that is not above this one.
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// This share of `whole`, rounded half up. The result may be beyond the range of a `Fixed`.
    pub const fn of(self, whole: i32) -> i32 {
        ((self.0 as i64 * whole as i64 + (1 << 15)) >> 16) as i32
    }

    /// This number without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The sine of this many full turns, to within 0.002.
    pub const fn sin(self) -> Self {
        // A parabola through each half turn, pulled 22.5% of the way towards its own square.
        let within_half = self.0 & 0x7fff;
        let parabola = Self((within_half * (0x8000 - within_half)) >> 12);
        let height = parabola.0 + (parabola.of(parabola.0) - parabola.0) * 9 / 40;
        Self(if self.0 & 0x8000 == 0 { height } else { -height })
    }

    /// The cosine of this many full turns.
    pub const fn cos(self) -> Self {
        Self(self.0.wrapping_add(0x4000)).sin()
    }

    /// The square root, rounded down. That of a negative number is 0.
    pub const fn sqrt(self) -> Self {
        Self(root((self.0 as i64) << 16))
    }

    /// The length of the vector (`x`, `y`), even where their squares are too large for a `Fixed`.
    pub const fn length(x: Self, y: Self) -> Self {
        Self(root((x.0 as i64 * x.0 as i64).saturating_add(y.0 as i64 * y.0 as i64)))
    }

    /// The turns, from 0 to just under 1, whose cosine and sine point along (`x`, `y`). They are
    /// right to within a tenth of a degree, and 0 for no direction at all.
    pub const fn angle(x: Self, y: Self) -> Self {
        let (across, up) = (x.0.saturating_abs(), y.0.saturating_abs());
        let turns = match (across, up) {
            (0, 0) => 0,
            _ if up <= across => Self::ratio(up, across).arctangent(),
            _ => 0x4000 - Self::ratio(across, up).arctangent(),
        };
        let turns = if x.0 < 0 { 0x8000 - turns } else { turns };
        Self(if y.0 < 0 { -turns } else { turns } & 0xffff)
    }

    /// Of a slope from 0 to 1, in 65,536ths of a turn: a straight line, and a cubic bulge above it.
    const fn arctangent(self) -> i32 {
        let bulge = Self(self.of(Self::ONE.0 - self.0));
        self.of(0x2000) + bulge.of(2552 + self.of(692))
    }
}

/// Newton's method from above. `isqrt` would bring a table of 512 bytes.
const fn root(square: i64) -> i32 {
    if square <= 0 {
        return 0;
    }
    let mut root = 2 << (square.ilog2() / 2);
    while square / root < root {
        root = (root + square / root) / 2;
    }
    if root > i32::MAX as i64 { i32::MAX } else { root as i32 }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.of(other.0))
    }
}

impl Div for Fixed {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::ratio(self.0, other.0)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self(self.0 / divisor)
    }
}

/// A seeded generator: a counter passed through a hash.
///
/// Neighbouring seeds give unrelated numbers, so `Rng::new(index)` can describe the index-th tree
/// of an endless forest without storing any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u32);

impl Rng {
    /// Any seed is good, 0 too.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mut bits = self.0;
        for factor in [0x85eb_ca6b, 0xc2b2_ae35] {
            bits = (bits ^ (bits >> 16)).wrapping_mul(factor);
        }
        bits ^ (bits >> 16)
    }

    /// A number within `range`, which must not be empty.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let span = range.end.abs_diff(range.start);
        range.start.wrapping_add(((u64::from(self.bits()) * u64::from(span)) >> 32) as i32)
    }

    /// True once in `times`, on average.
    pub fn one_in(&mut self, times: i32) -> bool {
        self.range(0..times) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_is_exact_on_binary_fractions() {
        let (half, three) = (Fixed::ratio(1, 2), Fixed::int(3));
        assert_eq!(three * half, Fixed::percent(150));
        assert_eq!(-three / half, Fixed::int(-6));
        assert_eq!(three / 2 - half * 3, Fixed::ZERO);
    }

    #[test]
    fn a_share_rounds_half_up_and_may_be_large() {
        let half = Fixed::percent(50);
        assert_eq!([half.of(3), half.of(-3), half.of(2_000_000)], [2, -1, 1_000_000]);
    }

    #[test]
    fn sine_is_as_close_as_documented() {
        for degrees in -720..720 {
            let error = f64::from(Fixed::ratio(degrees, 360).sin().of(1000)) / 1000.0
                - f64::from(degrees).to_radians().sin();
            assert!(error.abs() < 0.002, "off by {error} at {degrees}°");
        }
    }

    #[test]
    fn roots_are_those_of_the_standard_library() {
        let mut rng = Rng::new(3);
        for bits in (0..300).chain([i32::MAX]).chain((0..5000).map(|_| rng.range(0..i32::MAX))) {
            assert_eq!(i64::from(Fixed(bits).sqrt().0), (i64::from(bits) << 16).isqrt());
        }
        assert_eq!(Fixed::int(-4).sqrt(), Fixed::ZERO);
        assert_eq!(Fixed::length(Fixed::int(-3000), Fixed::int(4000)), Fixed::int(5000));
        assert_eq!(Fixed::length(Fixed(i32::MIN), Fixed(i32::MIN)), Fixed(i32::MAX));
    }

    #[test]
    fn an_angle_is_as_close_as_documented() {
        for tenths in 0..3600 {
            let (sin, cos) = (f64::from(tenths) / 10.0).to_radians().sin_cos();
            let turns = Fixed::angle(Fixed((cos * 1e7) as i32), Fixed((sin * 1e7) as i32));
            let error = (turns.of(36_000) - 10 * tenths + 18_000).rem_euclid(36_000) - 18_000;
            assert!((0..1 << 16).contains(&turns.0) && error.abs() <= 10, "{error} at {tenths}");
        }
        assert_eq!(Fixed::angle(Fixed::ZERO, Fixed::ZERO), Fixed::ZERO);
    }

    #[test]
    fn neighbouring_seeds_spread_evenly_over_a_range() {
        let mut counts = [0; 6];
        for seed in 0..6000 {
            counts[(Rng::new(seed).range(-2..4) + 2) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
