import Jumps.Diagonals

/-! # Point symmetry -/
namespace Jumps

variable {n d : Nat} {b : Nat → Vec} {A : Mat} {s : Vec}

/-- The digits of opposite cells add up to `2 u - 1` mod `n`. -/
theorem digits_opposite (odd : n % 2 = 1) (A : Mat) (s x : Vec) (j : Nat) :
    digits n d A s (opposite n x) j ≡ n - 1 - digits n d A s x j + 2 * u n d A s j [mod n] := by
  have mirrored : dot d (A j) (opposite n x) = 2 * dot d (A j) (centre n) - dot d (A j) x := by
    rw [← dot_scale, ← dot_sub]
    exact dot_congr _ fun i _ => by simp only [opposite, centre]; omega
  have here := digits_congruent (n := n) (d := d) A s x j
  have there := digits_congruent (n := n) (d := d) A s (opposite n x) j
  exact ((here.add there).sub ((u_congruent (d := d) A s j).mul_left 2)).rearrange (by omega)

theorem associative_of_centred (odd : n % 2 = 1) (inv : Inverse n d (J b) A) (centred : ∀ j < d, u n d A s j = 0) :
    Associative n d b s := by
  intro x
  have hn : 0 < n := by omega
  have complementary : ∀ j < d, digits n d A s x j + digits n d A s (opposite n x) j = n - 1 := fun j hj => by
    have := digits_bounds hn A s x j hj
    have := centred j hj
    have := (digits_opposite (d := d) odd A s x j).eq (digits_bounds hn A s _ j hj) (by omega)
    omega
  have total := value_highest complementary
  rw [value_add] at total
  simp only [number_eq hn inv, rank]
  omega

theorem highestOppositeOne_of_associative (hn : 0 < n) (inv : Inverse n d (J b) A) (h : Associative n d b s) :
    HighestOppositeOne n d b s := by
  have pair := h s
  rw [number_eq hn inv s, rank_start] at pair
  unfold HighestOppositeOne
  omega

theorem highestOppositeOne_iff (odd : n % 2 = 1) (inv : Inverse n d (J b) A) :
    HighestOppositeOne n d b s ↔ ∀ j < d, u n d A s j = 0 := by
  have hn : 0 < n := by omega
  refine ⟨fun h j hj => ?_, fun h => highestOppositeOne_of_associative hn inv (associative_of_centred odd inv h)⟩
  rw [HighestOppositeOne, number_eq hn inv] at h
  have highest : digits n d A s (opposite n s) j = n - 1 := (rank_highest_iff hn).mp (by omega) j hj
  have pair := digits_opposite (d := d) odd A s s j
  rw [highest, digits_start] at pair
  have doubled : 2 * u n d A s j ≡ 2 * 0 [mod n] := pair.symm.rearrange (by omega)
  exact u_eq_zero hn (by simpa [Congruent] using doubled.cancel (two_is_unit odd))

theorem point_symmetry_proof : PointSymmetryStatement := by
  intro n d b A hn hd inv units
  have odd := odd_of_units hd inv units
  refine ⟨fun _ => highestOppositeOne_iff odd inv, fun s => ?_, ?_⟩
  · exact ⟨fun h => associative_of_centred odd inv ((highestOppositeOne_iff odd inv).mp h),
      highestOppositeOne_of_associative hn inv⟩
  · refine ⟨startFor n d b fun _ => 0, magic_startFor odd inv units fun _ _ => Int.dvd_zero _, fun other => ?_⟩
    have centred := u_startFor inv fun _ => 0
    rw [highestOppositeOne_iff odd inv, wrap_eq_iff, sameCell_iff_u inv]
    constructor
    · exact fun zero j hj => (Congruent.of_eq (zero j hj)).trans (centred j hj).symm
    · exact fun same j hj => u_eq_zero hn (by simpa [Congruent] using same.trans centred j hj)

end Jumps
