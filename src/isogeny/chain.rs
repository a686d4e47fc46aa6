//! A chain of isogenies of small degree, walked along a strategy.

use super::curve::Curve;
use super::point::Point;
use super::strategy::Strategy;
use crate::field::Field;

/// A map between curves. [`Step::from_kernel`](super::Step::from_kernel) makes one.
pub trait Isogeny<F> {
    /// Returns the image of `p`. A point of the kernel gives `Z = 0`.
    fn evaluate(&self, p: &Point<F>) -> Point<F>;
}

/// The steps of a chain. Usually all have one degree `ℓ`.
pub trait Steps<F> {
    type Isogeny: Isogeny<F>;

    /// Given the kernel of the next `height` steps, multiplies it by the degree of the last of them.
    fn multiply(&self, curve: &Curve<F>, p: &Point<F>, height: usize) -> Point<F>;

    /// Returns the isogeny whose kernel `kernel` generates, and moves `curve` to its codomain.
    fn step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> Self::Isogeny;

    /// As [`Self::step`], where another step follows at once. Steps that do not read their domain may
    /// leave `curve` behind.
    #[inline(always)]
    fn passing_step(&mut self, curve: &mut Curve<F>, kernel: &Point<F>) -> Self::Isogeny {
        self.step(curve, kernel)
    }
}

/// A walk in progress.
pub struct Chain<'a, F, S> {
    /// The domain at first, and the codomain after [`Self::walk`].
    pub curve: &'a mut Curve<F>,
    pub steps: S,
    /// Given a height `n ≥ 2`, how often to multiply a point of order `ℓ^n`: from 1 to `n − 1`.
    pub strategy: &'a mut dyn FnMut(usize) -> usize,
}

impl<F: Field, S: Steps<F>> Chain<'_, F, S> {
    /// Takes the `height ≥ 1` steps whose kernel `point` generates, and shows each to `visit`.
    #[inline(always)]
    pub fn walk(
        &mut self,
        point: &mut Point<F>,
        height: usize,
        visit: &mut dyn FnMut(&S::Isogeny),
    ) {
        self.consume(point, height, true, visit);
    }

    /// As [`Self::walk`], but the caller may have no need of the last curve.
    ///
    /// A point that waits for its turn lives in its own frame and joins the visitors of the steps
    /// before it. So the stack holds exactly the points that the strategy needs.
    #[inline(never)]
    fn consume(
        &mut self,
        point: &mut Point<F>,
        mut height: usize,
        needs_curve: bool,
        visit: &mut dyn FnMut(&S::Isogeny),
    ) {
        while height > 1 {
            let count = (self.strategy)(height);
            let mut multiple = self.steps.multiply(self.curve, point, height);
            self.multiply_in_place(&mut multiple, height - 1, count - 1);
            // If only one step is left of the point, its image is the kernel, with no multiplication.
            self.consume(&mut multiple, height - count, count > 1, &mut |isogeny| {
                push(isogeny, point);
                visit(isogeny);
            });
            height = count;
        }
        self.step(point, needs_curve, visit);
    }

    // These stay out of line so that their temporaries are not part of each recursive frame.

    #[inline(never)]
    fn multiply_in_place(&self, point: &mut Point<F>, mut height: usize, count: usize) {
        // Two at a time, so that only every second result is copied.
        for _ in 0..count / 2 {
            let once = self.steps.multiply(self.curve, point, height);
            point.assign(&self.steps.multiply(self.curve, &once, height - 1));
            height -= 2;
        }
        if count % 2 == 1 {
            point.assign(&self.steps.multiply(self.curve, point, height));
        }
    }

    #[inline(never)]
    fn step(&mut self, kernel: &Point<F>, needs_curve: bool, visit: &mut dyn FnMut(&S::Isogeny)) {
        let step = if needs_curve { S::step } else { S::passing_step };
        visit(&step(&mut self.steps, self.curve, kernel));
    }
}

/// Moves `curve` and `points` along the one or more steps of `strategy`, and uses `kernel` up.
pub fn walk<F: Field>(
    steps: impl Steps<F>,
    strategy: &Strategy,
    curve: &mut Curve<F>,
    kernel: &mut Point<F>,
    points: &mut [Point<F>],
) {
    let mut chain =
        Chain { curve, steps, strategy: &mut |height| strategy.multiplications(height) };
    chain.walk(kernel, strategy.steps(), &mut |isogeny| {
        points.iter_mut().for_each(|point| push(isogeny, point))
    });
}

/// Replaces `point` by its image.
#[inline(never)]
pub fn push<F: Field>(isogeny: &impl Isogeny<F>, point: &mut Point<F>) {
    point.assign(&isogeny.evaluate(point));
}
