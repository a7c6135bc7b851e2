import Jumps.Slices
import Jumps.Symmetry

/-! # Particular bodies

The kernel runs the walk for the squares that are written out. That a body is magic follows from the criteria.
-/
namespace Jumps

instance (n d : Nat) (M N : Mat) : Decidable (Inverse n d M N) := by
  unfold Inverse ProductIsOne
  infer_instance

instance (n d : Nat) (A : Mat) : Decidable (AllUnits n d A) := by
  unfold AllUnits
  infer_instance

theorem magic_of_criterion {n d : Nat} {b : Nat → Vec} {s : Vec} (A : Mat)
    (h : n % 2 = 1 ∧ Inverse n d (J b) A ∧ AllUnits n d A ∧ ∀ j < d, (L n d (A j) : Int) ∣ u n d A s j) :
    Magic n d b s :=
  (magic_iff h.1 h.2.1).mpr h.2.2

theorem lopsided_square_proof : LopsidedSquareStatement := by
  refine ⟨magic_of_criterion (mat [[1, -3], [1, -2]]) (by decide +kernel), ?_, by decide +kernel⟩
  unfold HighestOppositeOne
  decide +kernel

theorem siamese_square_proof : SiameseSquareStatement := by
  let s := vec [0, 2]
  let A := mat [[1, 2], [1, 1]]
  have inv : Inverse 5 2 (J siamese) A := by decide +kernel
  refine ⟨inv, by decide +kernel, magic_of_criterion A (by decide +kernel), ?_, ?_, by decide +kernel⟩
  · exact associative_of_centred rfl inv (by decide +kernel)
  · rw [pandiagonal_proof 5 2 siamese s A (by decide) inv]
    decide +kernel

theorem one_of_three {P : Nat → Prop} (h : ∃ i < 3, P i) : P 0 ∨ P 1 ∨ P 2 := by
  simpa [Nat.exists_lt_succ_right, or_assoc] using h

/-- In a cube, there are few enough directions to try them all. -/
theorem forall_directions {A : Mat} {P : Int → Int → Int → Int → Prop}
    (h : ∀ x ∈ [1, 0, -1], ∀ y ∈ [1, 0, -1], ∀ z ∈ [1, 0, -1], x ≠ 0 ∨ y ≠ 0 ∨ z ≠ 0 →
      ∀ j < 3, P x y z (dot 3 (A j) (vec [x, y, z])))
    (v : Vec) (direction : Direction 3 v) : ∀ j < 3, P (v 0) (v 1) (v 2) (dot 3 (A j) v) := by
  have entry (i : Nat) (hi : i < 3) : v i ∈ [1, 0, -1] := by simpa using direction.1 i hi
  exact h _ (entry 0 (by omega)) _ (entry 1 (by omega)) _ (entry 2 (by omega)) (one_of_three direction.2)

/-- Rows whose subsets all have different sums. -/
def doubling : Mat := mat [[1, 2, 4], [1, -2, 4], [1, 2, -4]]

theorem doubling_partial_sums : PartialSumsAreUnits 7 3 doubling := by
  intro v ⟨direction, still⟩ j hj
  exact forall_directions (A := doubling) (P := fun x y z total => x = 0 ∨ y = 0 ∨ z = 0 → Int.gcd total 7 = 1)
    (by decide +kernel) v direction j hj (one_of_three still)

theorem witnesses_proof : WitnessesStatement := by
  refine ⟨?stuck, ?cube, ?pandiagonal, ?perfect, ?nasik⟩
  case stuck => decide +kernel
  case cube => exact magic_of_criterion (mat [[-2, -1, 1], [-2, -1, 2], [-1, -1, 2]]) (by decide +kernel)
  case pandiagonal =>
    rw [pandiagonal_proof 5 2 _ _ (mat [[1, 3], [1, 2]]) (by decide) (by decide +kernel)]
    decide +kernel
  case perfect =>
    rw [perfect_iff, sliceDiagonals_iff (A := doubling) (by decide) (by decide +kernel) (by decide +kernel)]
    exact ⟨magic_of_criterion doubling (by decide +kernel), doubling_partial_sums⟩
  case nasik =>
    rw [nasik_proof 11 3 _ _ doubling (by decide) (by decide +kernel)]
    exact forall_directions (P := fun _ _ _ total => Int.gcd total 11 = 1) (by decide +kernel)

end Jumps
