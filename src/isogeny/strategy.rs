//! Optimal strategies for a chain of isogenies.
//!
//! Source: De Feo, Jao and Plût, J. Math. Cryptol. 8 (2014), section 4.2.2. To consume a point of
//! order `ℓ^n`, multiply it `m` times, consume that multiple while carrying the point through its
//! `n − m` isogenies, and then consume the point's image, of order `ℓ^m`. So the least cost is
//! `C(n) = min C(m) + m·multiply + C(n − m) + (n − m)·evaluate`.

/// A chain has fewer steps than this: a 2048-bit prime allows no more.
const MAX_STEPS: usize = 2048;

/// The cheapest order in which to multiply and to evaluate, along a chain of isogenies.
///
/// It changes the cost of [`Curve::walk`](super::Curve::walk), and never the curve or the points
/// that result. Source: De Feo, Jao and Plût, J. Math. Cryptol. 8 (2014), section 4.2.2.
///
/// ```
/// use sike_arm::isogeny::Strategy;
///
/// // A tripling costs 7M + 5S and an evaluation 4M + 2S. Let M be 3 and S be 2.
/// const STRATEGY: Strategy = Strategy::optimal(137, 31, 16).unwrap();
///
/// let counts = STRATEGY.counts();
/// assert_eq!((counts.multiplications, counts.evaluations), (407, 597));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// Both halves of the recurrence are convex, so `m` grows by 0 or 1 with `n`: one bit a height.
    grows: [u32; MAX_STEPS / 32],
    steps: usize,
}

/// The work that a [`Strategy`] does to find its kernels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StrategyCounts {
    /// Multiplications by the degree of a step.
    pub multiplications: usize,
    /// Evaluations of a step. Each point that is carried along adds one for every step.
    pub evaluations: usize,
}

/// What the operations of a chain cost, in any unit.
#[derive(Clone, Copy)]
pub struct Weights {
    pub multiply: u32,
    pub evaluate: u32,
    /// What a step saves if the next one follows at once, which happens after each `m = 1`.
    pub passing: u32,
}

impl Weights {
    /// Those of the textbook's recurrence, in which no step saves anything.
    pub const fn textbook(multiply: u32, evaluate: u32) -> Self {
        Self { multiply, evaluate, passing: 0 }
    }
}

impl Strategy {
    /// Finds the best strategy for a chain of `steps` isogenies, or nothing for 2048 or more.
    ///
    /// `multiply` is the cost of one multiplication by the degree and `evaluate` that of one
    /// evaluation, in any unit. The search takes linear time and, outside a `const`, 16 KiB of stack.
    pub const fn optimal(steps: usize, multiply: u32, evaluate: u32) -> Option<Self> {
        if steps < MAX_STEPS {
            Some(Self::search(steps, Weights::textbook(multiply, evaluate)))
        } else {
            None
        }
    }

    /// The number of isogenies in the chain.
    pub const fn steps(&self) -> usize {
        self.steps
    }

    /// Returns how often to multiply a point of order `ℓ^height` before the multiple is consumed,
    /// or nothing unless `2 ≤ height ≤ steps`.
    pub fn split(&self, height: usize) -> Option<usize> {
        (2..=self.steps).contains(&height).then(|| self.multiplications(height))
    }

    /// Counts the operations of a whole chain.
    pub fn counts(&self) -> StrategyCounts {
        let mut counts = StrategyCounts::default();
        self.count(self.steps, &mut counts);
        counts
    }

    /// Recurses on the shorter part alone, which bounds the depth by 11.
    fn count(&self, mut height: usize, counts: &mut StrategyCounts) {
        while let Some(split) = self.split(height) {
            counts.multiplications += split;
            counts.evaluations += height - split;
            self.count(split.min(height - split), counts);
            height = split.max(height - split);
        }
    }

    /// As [`Self::optimal`], for the chains of a parameter set. Passing steps, which must save less than
    /// an evaluation and a multiplication cost, spoil the convexity: the result is then only near the best.
    pub(crate) const fn search(steps: usize, weights: Weights) -> Self {
        assert!(steps < MAX_STEPS, "a chain must have fewer than 2048 steps");
        let (multiply, evaluate) = (weights.multiply as u64, weights.evaluate as u64);
        let passing = weights.passing as u64;
        let mut grows = [0; MAX_STEPS / 32];
        let mut cost = [0; MAX_STEPS];
        cost[2] = multiply + evaluate - passing;
        let (mut n, mut m) = (3, 1);
        while n <= steps {
            let rest = n - 1 - m;
            let if_m_grows = cost[m + 1] - cost[m] + multiply + if m == 1 { passing } else { 0 };
            let if_rest_grows = cost[rest + 1] - cost[rest] + evaluate;
            if if_m_grows < if_rest_grows {
                grows[n / 32] |= 1 << (n % 32);
                cost[n] = cost[n - 1] + if_m_grows;
                m += 1;
            } else {
                cost[n] = cost[n - 1] + if_rest_grows;
            }
            n += 1;
        }
        Self { grows, steps }
    }

    /// Returns how often to multiply a point of order `ℓ^height`, for `height ≥ 2`.
    pub(crate) fn multiplications(&self, height: usize) -> usize {
        let whole: u32 = self.grows[..height / 32].iter().map(|word| word.count_ones()).sum();
        let partial = (self.grows[height / 32] << (31 - height % 32)).count_ones();
        1 + (whole + partial) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::{Strategy, Weights};

    const STEPS: usize = 320;

    /// The cost of each height, when `choose` picks a split from the cost of each.
    fn costs(
        weights: Weights,
        choose: impl Fn(usize, &dyn Fn(usize) -> usize) -> usize,
    ) -> [usize; STEPS + 1] {
        let [multiply, evaluate, passing] =
            [weights.multiply, weights.evaluate, weights.passing].map(|x| x as usize);
        let mut costs = [0; STEPS + 1];
        for n in 2..=STEPS {
            let cost = |m: usize| {
                costs[m] + m * multiply + costs[n - m] + (n - m) * evaluate
                    - usize::from(m == 1) * passing
            };
            let split = choose(n, &cost);
            costs[n] = cost(split);
        }
        costs
    }

    fn least_costs(weights: Weights) -> [usize; STEPS + 1] {
        costs(weights, |n, cost| (1..n).min_by_key(|&m| cost(m)).unwrap())
    }

    fn costs_of(strategy: Strategy, weights: Weights) -> [usize; STEPS + 1] {
        costs(weights, |n, _| strategy.multiplications(n))
    }

    #[test]
    fn costs_no_more_than_the_best_of_all_splits() {
        for (multiply, evaluate) in [(1, 1), (1075, 550), (1100, 750), (1, 40), (40, 1), (0, 3)] {
            let weights = Weights::textbook(multiply, evaluate);
            assert_eq!(costs_of(Strategy::search(STEPS, weights), weights), least_costs(weights));
        }
    }

    #[test]
    fn gains_nearly_all_that_passing_steps_offer() {
        for (multiply, evaluate, passing) in [(1100, 550, 450), (1100, 760, 210)] {
            let weights = Weights { multiply, evaluate, passing };
            let [textbook, found] = [Weights { passing: 0, ..weights }, weights]
                .map(|assumed| costs_of(Strategy::search(STEPS, assumed), weights)[STEPS]);
            let least = least_costs(weights)[STEPS];
            assert!(10 * (found - least) < textbook - least, "{textbook}, {found}, {least}");
        }
    }
}
