import Jumps.Position

/-! # The sum of a line, the axis lines, and even orders -/
namespace Jumps

variable {n d : Nat} {b : Nat → Vec} {A : Mat} {s x v : Vec}

/-- How far digit `j` on a line is off its fair share, in units of `n/2`. -/
def lineError (n d : Nat) (A : Mat) (s x v : Vec) : Vec := fun j =>
  2 * (digits n d A s x j % Int.gcd (dot d (A j) v) n) + 1 - Int.gcd (dot d (A j) v) n

theorem lineError_small (hn : 0 < n) (j : Nat) : -n < lineError n d A s x v j ∧ lineError n d A s x v j < n := by
  have := emod_bounds (gcd_pos hn (dot d (A j) v)) (digits n d A s x j)
  have := Nat.le_of_dvd hn (gcd_dvd_modulus (dot d (A j) v) n)
  unfold lineError
  omega

theorem digit_sum (hn : 0 < n) (j : Nat) :
    2 * sum n (fun t => digits n d A s (fun i => x i + t * v i) j) = n * (n - 1 + lineError n d A s x v j) := by
  simp only [digits_along, sum_stride hn, lineError]
  congr 1
  omega

theorem line_sum (hn : 0 < n) (inv : Inverse n d (J b) A) :
    2 * sum n (fun t => number n d b s fun i => x i + t * v i) =
      n * (n ^ d + 1) + n * value n d (lineError n d A s x v) := by
  have ranks : 2 * sum n (fun t => rank n d A s fun i => x i + t * v i) =
      value n d fun j => 2 * sum n fun t => digits n d A s (fun i => x i + t * v i) j := by
    rw [value_scale]
    simp only [rank, value, ← sum_mul_right]
    rw [sum_swap]
  simp only [digit_sum hn] at ranks
  rw [value_scale, value_add, value_highest fun _ _ => rfl] at ranks
  simp only [number_eq hn inv, sum_add, sum_const]
  rw [Int.mul_add, ranks]
  grind only

theorem magicLine_iff_errors (hn : 0 < n) (inv : Inverse n d (J b) A) :
    MagicLine n d b s x v ↔ ∀ j < d, lineError n d A s x v j = 0 := by
  rw [MagicLine, line_sum hn inv]
  constructor
  · intro magic
    have cancel : n * value n d (lineError n d A s x v) = 0 := by omega
    exact errors_cannot_cancel (fun j _ => lineError_small hn j) ((Int.mul_eq_zero.mp cancel).resolve_left (by omega))
  · intro none
    rw [value_lowest none, Int.mul_zero, Int.add_zero]

theorem line_sums_proof : LineSumsStatement := by
  intro n d b s A x v hn inv
  rw [magicLine_iff_errors hn inv]
  refine forall_congr' fun j => imp_congr_right fun _ => ?_
  simp only [lineError]
  omega

/-- The criterion for a line as a congruence, which is easier to use. -/
theorem magicLine_iff (hn : 0 < n) (inv : Inverse n d (J b) A) :
    MagicLine n d b s x v ↔ ∀ j < d, 2 * digits n d A s x j ≡ -1 [mod Int.gcd (dot d (A j) v) n] := by
  rw [magicLine_iff_errors hn inv]
  refine forall_congr' fun j => imp_congr_right fun _ => ?_
  have hg := gcd_pos hn (dot d (A j) v)
  unfold lineError
  generalize Int.gcd (dot d (A j) v) n = g, digits n d A s x j = c at hg ⊢
  have bounds := emod_bounds hg c
  have doubled : 2 * (c % g) ≡ 2 * c [mod g] := (emod_congruent c).mul_left 2
  have wrapped : g - 1 ≡ -1 [mod g] := ⟨1, by omega⟩
  constructor
  · exact fun none => (doubled.symm.trans (.of_eq (by omega))).trans wrapped
  · intro h
    have := eq_zero_of_dvd_of_small ((doubled.trans h).trans wrapped.symm) (by omega) (by omega)
    omega

theorem magicLine_of_units (hn : 0 < n) (inv : Inverse n d (J b) A) (units : ∀ j < d, Int.gcd (dot d (A j) v) n = 1) :
    MagicLine n d b s x v :=
  (magicLine_iff hn inv).mpr fun j hj => units j hj ▸ Int.one_dvd _

/-- On a magic line through a cell where some digit is 0, that digit has a unit stride. -/
theorem MagicLine.unit (magic : MagicLine n d b s x v) (hn : 0 < n) (inv : Inverse n d (J b) A) {j : Nat} (hj : j < d)
    (zero : digits n d A s x j = 0) : Int.gcd (dot d (A j) v) n = 1 := by
  have error := (magicLine_iff_errors hn inv).mp magic j hj
  rw [lineError, zero, Int.zero_emod] at error
  omega

/-- All lines of one direction. The one through the number 1 decides. -/
theorem parallel_lines_iff (hn : 0 < n) (inv : Inverse n d (J b) A) :
    (∀ x, MagicLine n d b s x v) ↔ ∀ j < d, Int.gcd (dot d (A j) v) n = 1 :=
  ⟨fun magic j hj => (magic s).unit hn inv hj (digits_start j), fun units _ => magicLine_of_units hn inv units⟩

theorem axisLines_iff (hn : 0 < n) (inv : Inverse n d (J b) A) : AxisLinesMagic n d b s ↔ AllUnits n d A := by
  constructor
  · intro magic j hj i hi
    rw [← dot_axis (A j) hi]
    exact (parallel_lines_iff hn inv).mp (fun x => magic x i hi) j hj
  · intro units x i hi
    exact magicLine_of_units hn inv fun j hj => (dot_axis (A j) hi).symm ▸ units j hj i hi

theorem axis_lines_proof : AxisLinesStatement := fun _ _ _ _ _ hn inv => axisLines_iff hn inv

/-- At an even order, two rows of units agree mod 2. But they take column 0 of `J` to 1 and to 0. -/
theorem odd_of_units (hd : 2 ≤ d) (inv : Inverse n d (J b) A) (units : AllUnits n d A) : n % 2 = 1 := by
  refine Decidable.byContradiction fun not_odd => ?_
  have even : 2 ∣ n := by omega
  have odd_entry : ∀ j < d, ∀ i < d, A j i ≡ 1 [mod 2] := fun j hj i hi => by
    have := Int.gcd_eq_one_iff.mp (units j hj i hi) 2
    unfold Congruent
    omega
  have agree : sum d (fun k => A 0 k * J b k 0) ≡ sum d (fun k => A 1 k * J b k 0) [mod 2] :=
    .sum fun k hk => ((odd_entry 0 (by omega) k hk).trans (odd_entry 1 hd k hk).symm).mul_right _
  have one : _ ≡ 1 [mod 2] := Congruent.of_dvd (inv.2 0 (by omega) 0 (by omega)) even
  have zero : _ ≡ 0 [mod 2] := Congruent.of_dvd (inv.2 1 hd 0 (by omega)) even
  exact absurd (congruent_iff_emod.mp ((one.symm.trans agree).trans zero)) (by decide)

theorem no_even_order_proof : NoEvenOrderStatement := by
  intro n d b s hn hd fills magic
  obtain ⟨A, inv⟩ := inverse_of_fills hn fills
  exact odd_of_units hd inv ((axisLines_iff hn inv).mp magic)

end Jumps
