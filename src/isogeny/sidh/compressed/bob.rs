//! Bob's compressed key: his curve, and Alice's points in a basis of its `2^e2`-torsion.

use super::basis::Entangled;
use super::dual::{BobDual, Dual};
use super::logarithm::Group;
use super::matrix::Matrix;
use super::pairing;
use super::parameters::Compression;
use super::public::published;
use super::wire::{BobKey, Key};
use crate::field::{self, Engine, Job};
use crate::isogeny::curve::Curve;
use crate::isogeny::equation::Equation;
use crate::isogeny::point::Point;
use crate::sidh::Bob;
use crate::sidh::uncompressed::Secret;

/// Returns the key of `scalar`, in time that depends on the curve whose basis is searched for.
///
/// That is the key's own curve, unless the key is only to be compared with a `claimed` one. Then
/// its curve may have to stay secret, so the search runs on the claimed curve instead. If the two
/// curves are equal this changes nothing, and if not, the keys differ anyway. The claimed matrix is only
/// checked, and the result has some other one if that is wrong.
pub fn compress<P: Compression>(scalar: &[u8], claimed: Option<&BobKey<P>>) -> BobKey<P> {
    field::run(Compress::<P> { secret: Secret::new(scalar), claimed })
}

struct Compress<'a, P: Compression> {
    secret: Secret<'a, P, Bob>,
    claimed: Option<&'a BobKey<P>>,
}

impl<P: Compression> Job<P::Fp2> for Compress<'_, P> {
    type Output = BobKey<P>;

    #[inline(never)]
    fn run<E: Engine<Plain = P::Fp2>>(self) -> BobKey<P> {
        let mut curve = Curve::from_a24(E::import(&P::START));
        let mut kernel = self.secret.first_kernel(&curve);
        let mut trail = P::per_step(kernel);
        let dual = BobDual::walk::<P>(&mut curve, &mut kernel, trail.as_mut());

        let curve = Equation::export(&curve);
        let public_curve = &self.claimed.map_or_else(|| published(curve), |claimed| claimed.curve);
        let basis = Entangled::search_vartime::<P>(public_curve);
        let claimed = self.claimed.map(|claimed| &claimed.matrix);
        let matrix = decompose::<P, E>(basis.basis_vartime::<P>(public_curve), &dual, claimed);
        Key { matrix, curve, basis }
    }
}

/// Writes the images of Alice's points in `basis`.
#[inline(never)]
fn decompose<P: Compression, E: Engine<Plain = P::Fp2>>(
    basis: [P::Fp2; 3],
    dual: &BobDual<E>,
    claimed: Option<&Matrix<P::ModTwo>>,
) -> Matrix<P::ModTwo> {
    let start = Equation::start::<P>();
    let [first, second, difference] = dual.pull_back(basis.map(Point::from_x));
    let first = start.lift::<P>(first);
    let second = start.recover(&first, [second, difference]);

    let pairings = pairing::with_alice_basis::<P, E>(&[first, second]);
    let group = Group::of_alice::<P>();
    match claimed {
        None => Matrix::from_logarithms(group.logarithms(pairings)),
        // A singular matrix claims that all four pairings are 1, which no basis gives.
        Some(matrix) => matrix.spoiled_unless(group.confirms(pairings, &matrix.to_logarithms())),
    }
}
