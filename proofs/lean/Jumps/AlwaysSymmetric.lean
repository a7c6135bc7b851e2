import Jumps.Primes
import Jumps.Symmetry

/-! # When every magic jump body is point-symmetric -/
namespace Jumps

variable {n d : Nat}

/-- In a high dimension each `L_j` is `n`, so only the start with `u = 0` works. -/
theorem symmetric_of_high_dimension (odd : n % 2 = 1)
    (high : ∀ p k, IsPrime p → p ^ k ∣ n → ¬ p ^ (k + 1) ∣ n → d ≥ p ^ k - 1) {b : Nat → Vec} {s : Vec}
    (magic : Magic n d b s) : HighestOppositeOne n d b s := by
  have hn : 0 < n := by omega
  obtain ⟨A, inv⟩ := inverse_of_fills hn magic.1
  obtain ⟨units, divides⟩ := (magic_iff odd inv).mp magic
  refine (highestOppositeOne_iff odd inv).mpr fun j hj => ?_
  suffices n ∣ L n d (A j) from u_eq_zero hn (Int.dvd_trans (Int.natCast_dvd_natCast.mpr this) (divides j hj))
  refine dvd_of_prime_powers hn fun p k hp power no_more => ?_
  have power_odd : p ^ k % 2 = 1 := by
    have := fun even : 2 ∣ p ^ k => Nat.dvd_trans even power
    omega
  have still_units (i : Nat) (hi : i < d) : Int.gcd (A j i) (p ^ k : Nat) = 1 :=
    Nat.Coprime.coprime_dvd_right power (units j hj i hi)
  obtain ⟨total, mem, vanishes⟩ := exists_vanishing_sum power_odd still_units (high p k hp power no_more)
  rw [Congruent, Int.sub_zero] at vanishes
  exact Nat.dvd_trans (Int.dvd_gcd vanishes (Int.natCast_dvd_natCast.mpr power))
    (L_dvd_iff.mp (Nat.dvd_refl _) total mem)

/-! ## A lopsided body in a low dimension -/

/-- Row 0 is `(w, 1, ..., 1)`. Each other row `j` is the same with the sign of entry `j` turned. -/
def lopsided (w : Int) : Mat := fun j i => if i = 0 then w else if i = j then -1 else 1

variable {w : Int}

theorem lopsided_units (unit : Int.gcd w n = 1) : AllUnits n d (lopsided w) := fun j _ i _ => by
  unfold lopsided
  split
  · exact unit
  · split <;> simp

theorem lopsided_row {j : Nat} (positive : 0 < j) (hj : j < d) (x : Vec) :
    dot d (lopsided w 0) x - dot d (lopsided w j) x = 2 * x j := by
  simp only [dot, ← sum_sub, ← Int.sub_mul]
  rw [sum_single hj fun i _ other => by by_cases first : i = 0 <;> simp [lopsided, first, other]]
  simp [lopsided, Nat.ne_of_gt positive]

theorem lopsided_injective (odd : n % 2 = 1) (unit : Int.gcd w n = 1) : Injective n d (lopsided w) := by
  intro x y same
  have later (j : Nat) (positive : 0 < j) (hj : j < d) : x j ≡ y j [mod n] := by
    have rows := (same 0 (by omega)).sub (same j hj)
    simp only [apply, lopsided_row positive hj] at rows
    exact rows.cancel (two_is_unit odd)
  intro j hj
  rcases Nat.eq_zero_or_pos j with rfl | positive
  · have only_first : SameCell n d x fun i => y i + (x 0 - y 0) * axis 0 i := fun i hi => by
      rcases Nat.eq_zero_or_pos i with rfl | positive
      · exact .of_eq (by simp [axis]; omega)
      · simpa [axis, Nat.ne_of_gt positive] using later i positive hi
    have row := (only_first.dot (lopsided w 0)).symm.trans (same 0 hj)
    rw [dot_add, dot_scale, dot_axis _ hj, apply, show lopsided w 0 0 = w from rfl] at row
    exact Congruent.cancel unit (row.rearrange (by grind only))
  · exact later j positive hj

/-- The signed sums of row 0 have the parity of its plain sum, and are no larger. -/
theorem lopsided_sums (hw : 0 ≤ w) {total : Int} (mem : total ∈ signedSums (lopsided w 0) (d + 1)) :
    total.natAbs ≤ w + d ∧ total % 2 = (w + d) % 2 := by
  induction d generalizing total with
  | zero =>
    have : total = w ∨ total = -w := by simpa [signedSums, lopsided] using mem
    omega
  | succ d ih =>
    obtain ⟨before, earlier, last⟩ := mem_signedSums_succ.mp mem
    have := ih earlier
    have : lopsided w 0 (d + 1) = 1 := by simp [lopsided]
    omega

/-- Every matrix is `J b` for some moves `b`. -/
theorem exists_moves (M : Mat) : ∃ b, J b = M := by
  refine ⟨fun j i => sum (j + 1) (M i), funext fun i => funext fun j => ?_⟩
  cases j <;> simp only [J, block, sum] <;> omega

/-- Choose `w` so that the signed sums of row 0 are odd. Being small, none is then 0 mod `p^k`. -/
theorem exists_row_with_small_L (odd : n % 2 = 1) (hd : 0 < d) {p k : Nat} (hp : IsPrime p) (power : p ^ k ∣ n)
    (low : d + 1 < p ^ k) : ∃ w, Int.gcd w n = 1 ∧ L n d (lopsided w 0) ∣ n / p := by
  obtain ⟨w, unit, small, parity⟩ : ∃ w : Int, Int.gcd w n = 1 ∧ (w = 1 ∨ w = 2) ∧ (w + d) % 2 = 0 := by
    rcases Nat.mod_two_eq_zero_or_one d with parity | parity
    · exact ⟨2, two_is_unit odd, by omega⟩
    · exact ⟨1, Int.one_gcd, by omega⟩
  refine ⟨w, unit, L_dvd_iff.mpr fun total mem => ?_⟩
  refine dvd_div_prime hp power (gcd_dvd_modulus total n) fun divides => ?_
  have := lopsided_sums (w := w) (d := d - 1) (by omega) (by rwa [Nat.sub_add_cancel hd])
  have := eq_zero_of_dvd_of_small (Int.dvd_gcd_iff.mp divides).1 (by omega) (by omega)
  omega

/-- The start with `u = (n/p, 0, ..., 0)` works, and is not point-symmetric. -/
theorem lopsided_of_low_dimension (odd : n % 2 = 1) (hd : 0 < d) {p k : Nat} (hp : IsPrime p) (power : p ^ k ∣ n)
    (low : d + 1 < p ^ k) : ∃ b s, Magic n d b s ∧ ¬ HighestOppositeOne n d b s := by
  have hn : 0 < n := by omega
  obtain ⟨w, unit, small⟩ := exists_row_with_small_L odd hd hp power low
  obtain ⟨M, right, left⟩ := ((lopsided_injective (d := d) odd unit).surjective hn).inverse hn
  obtain ⟨b, rfl⟩ := exists_moves M
  have inv : Inverse n d (J b) (lopsided w) := ⟨left, right⟩
  let offsets : Vec := fun j => if j = 0 then (n / p : Nat) else 0
  refine ⟨b, startFor n d b offsets, magic_startFor odd inv (lopsided_units unit) fun j _ => ?_, fun symmetric => ?_⟩
  · by_cases first : j = 0
    · exact first ▸ Int.natCast_dvd_natCast.mpr small
    · simp [offsets, first]
  · have vanishes : 0 ≡ (n / p : Nat) [mod n] :=
      (highestOppositeOne_iff odd inv).mp symmetric 0 hd ▸ u_startFor inv offsets 0 hd
    have k_pos : 0 < k := Nat.pos_of_ne_zero fun zero => by simp [zero] at low
    have factor : p ∣ n := Nat.dvd_of_pow_dvd k_pos power
    have : 0 < n / p := Nat.div_pos (Nat.le_of_dvd hn factor) (Nat.pos_of_dvd_of_pos factor hn)
    have : n / p < n := Nat.div_lt_self hn hp.1
    have := vanishes.eq (by omega) (by omega)
    omega

theorem always_symmetric_proof : AlwaysSymmetricStatement := by
  intro n d odd hd
  refine ⟨fun always p k hp power _ => ?_, fun high _ _ => symmetric_of_high_dimension odd high⟩
  refine Decidable.byContradiction fun low => ?_
  obtain ⟨b, s, magic, not_symmetric⟩ := lopsided_of_low_dimension (d := d) odd (by omega) hp power (by omega)
  exact not_symmetric (always b s magic)

end Jumps
