import Jumps.Diagonals

/-! # Perfect and nasik bodies -/
namespace Jumps

variable {n d : Nat} {b : Nat → Vec} {A : Mat} {s v : Vec}

/-- A line that stands still on axis `i` can slide along that axis, until digit `j` is 0 where it starts. -/
theorem exists_unbroken_with_zero (hn : 0 < n) {i j : Nat} (hi : i < d) (still : v i = 0)
    (unit : Int.gcd (A j i) n = 1) : ∃ x, Unbroken n d x v ∧ digits n d A s x j = 0 := by
  obtain ⟨t, _, arrives⟩ := exists_steps hn unit (digits n d A s (corner n v) j) 0
  refine ⟨fun k => corner n v k + t * axis i k, fun k hk => ?_, ?_⟩
  · by_cases same : k = i
    · simp [same, still]
    · simpa [axis, same] using corner_unbroken v k hk
  · rw [digits_along, dot_axis _ hi]
    exact arrives.emod_eq (by omega)

theorem sliceDiagonals_iff (hn : 0 < n) (inv : Inverse n d (J b) A) (units : AllUnits n d A) :
    SliceDiagonalsMagic n d b s ↔ PartialSumsAreUnits n d A := by
  constructor
  · intro magic v slice j hj
    obtain ⟨i, hi, still⟩ := slice.2
    obtain ⟨x, edge, zero⟩ := exists_unbroken_with_zero (s := s) hn hi still (units j hj i hi)
    exact (magic x v slice edge).unit hn inv hj zero
  · exact fun sums _ v slice _ => magicLine_of_units hn inv (sums v slice)

/-- An unbroken line lies in a slice, or runs from corner to corner. -/
theorem perfect_iff : Perfect n d b s ↔ Magic n d b s ∧ SliceDiagonalsMagic n d b s := by
  refine and_congr_right fun ⟨_, _, diagonals⟩ => ⟨fun magic x v slice => magic x v slice.1, ?_⟩
  intro slices x v direction edge
  by_cases still : ∃ i < d, v i = 0
  · exact slices x v ⟨direction, still⟩ edge
  · refine diagonals x v (fun i hi => ?_) edge
    have := direction.1 i hi
    have : v i ≠ 0 := fun zero => still ⟨i, hi, zero⟩
    omega

theorem slice_diagonals_proof : SliceDiagonalsStatement := by
  intro n d b s A hn inv units
  refine ⟨sliceDiagonals_iff hn inv units, fun sums _ v slice => magicLine_of_units hn inv (sums v slice), ?_⟩
  rw [perfect_iff, sliceDiagonals_iff hn inv units]

theorem axis_direction {i : Nat} (hi : i < d) : Direction d (axis i) :=
  ⟨fun k _ => by unfold axis; omega, i, hi, by simp [axis]⟩

theorem Signs.direction (signs : Signs d v) (hd : 0 < d) : Direction d v :=
  ⟨fun i hi => by have := signs i hi; omega, 0, hd, by have := signs 0 hd; omega⟩

theorem nasik_proof : NasikStatement := by
  intro n d b s A hn inv
  constructor
  · exact fun ⟨_, magic⟩ v direction => (parallel_lines_iff hn inv).mp fun x => magic x v direction
  · intro units
    have magic (x v : Vec) (direction : Direction d v) : MagicLine n d b s x v :=
      magicLine_of_units hn inv (units v direction)
    refine ⟨⟨fills_of_inverse hn inv, fun x i hi => magic x _ (axis_direction hi), fun x e signs _ => ?_⟩, magic⟩
    exact magicLine_of_units hn inv fun j hj => units e (signs.direction (by omega)) j hj

end Jumps
