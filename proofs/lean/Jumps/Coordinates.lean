import Jumps.Digits
import Jumps.Matrices

/-! # The digits `A (x - s)` as coordinates of the cells -/
namespace Jumps

variable {n d : Nat} {b : Nat → Vec} {A : Mat} {s x y t : Vec}

theorem digits_bounds (hn : 0 < n) (A : Mat) (s x : Vec) : AreDigits n d (digits n d A s x) :=
  fun _ _ => emod_bounds hn _

theorem digits_congruent (A : Mat) (s x : Vec) (j : Nat) :
    digits n d A s x j ≡ dot d (A j) x - dot d (A j) s [mod n] := by
  rw [← dot_sub]
  exact emod_congruent _

theorem digits_start (j : Nat) : digits n d A s s j = 0 := by
  simp [digits, dot_zero]

theorem digits_add (x v : Vec) (j : Nat) :
    digits n d A s (fun i => x i + v i) j = (digits n d A s x j + dot d (A j) v) % n := by
  simp only [digits, dot_sub, dot_add, Int.emod_add_emod]
  congr 1
  omega

theorem digits_along (x v : Vec) (k : Int) (j : Nat) :
    digits n d A s (fun i => x i + k * v i) j = (digits n d A s x j + k * dot d (A j) v) % n := by
  rw [digits_add, dot_scale]

theorem digits_of_sameCell (same : SameCell n d x y) (j : Nat) : digits n d A s x j = digits n d A s y j := by
  simp only [digits, dot_sub]
  exact congruent_iff_emod.mp ((same.dot _).sub (.refl _))

theorem sameCell_of_digits (inv : Inverse n d (J b) A) (same : ∀ j < d, digits n d A s x j = digits n d A s y j) :
    SameCell n d x y := by
  refine inv.1.injective x y fun j hj => ?_
  have := same j hj
  exact ((digits_congruent (n := n) (d := d) A s y j).sub (digits_congruent (d := d) A s x j)).rearrange
    (by simp only [apply]; omega)

/-- The cell `s + J t` has the digits `t`. -/
theorem digits_place (inv : Inverse n d (J b) A) (ht : AreDigits n d t) :
    ∀ j < d, digits n d A s (fun i => s i + dot d (J b i) t) j = t j := by
  intro j hj
  rw [digits_add, digits_start, Int.zero_add]
  exact (inv.2.cancel t j hj).emod_eq (ht j hj)

/-- The vector with 1 in the places 0 to `i`. -/
def onesUpTo (i : Nat) : Vec := fun j => if j ≤ i then 1 else 0

/-- Step move `i` is the sum of the block moves 0 to `i`. -/
theorem step_eq_blocks (b : Nat → Vec) {i : Nat} (hi : i < d) : b i = apply d (J b) (onesUpTo i) := by
  funext k
  induction i with
  | zero =>
    rw [apply, dot_congr _ (y := axis 0) fun j _ => by simp [onesUpTo, axis], dot_axis _ hi]
    rfl
  | succ i ih =>
    have one_more : ∀ j < d, onesUpTo (i + 1) j = onesUpTo i j + axis (i + 1) j := fun j _ => by
      simp only [onesUpTo, axis]
      omega
    have earlier := ih (by omega)
    rw [apply, dot_congr _ one_more, dot_add, dot_axis _ hi]
    simp only [apply, J, block] at earlier ⊢
    omega

/-- Step move `i` adds 1 mod `n` to the digits 0 to `i`. -/
theorem digits_step (inv : Inverse n d (J b) A) (x : Vec) {i : Nat} (hi : i < d) :
    ∀ j < d, digits n d A s (fun k => x k + b i k) j = bump n (digits n d A s x) i j := by
  intro j hj
  have added : dot d (A j) (b i) ≡ onesUpTo i j [mod n] := step_eq_blocks b hi ▸ inv.2.cancel _ j hj
  rw [digits_add, congruent_iff_emod.mp ((Congruent.refl _).add added), bump, onesUpTo]
  split
  · rfl
  · rw [Int.add_zero, digits, Int.emod_emod]

/-- How many numbers come before the one at `x`, if the position formula is right. -/
def rank (n d : Nat) (A : Mat) (s x : Vec) : Int := value n d (digits n d A s x)

theorem rank_start : rank n d A s s = 0 := value_lowest fun j _ => digits_start j

theorem rank_bounds (hn : 0 < n) (A : Mat) (s x : Vec) : 0 ≤ rank n d A s x ∧ rank n d A s x ≤ n ^ d - 1 :=
  value_bounds (digits_bounds hn A s x)

theorem wrap_eq_iff_rank (hn : 0 < n) (inv : Inverse n d (J b) A) (s : Vec) :
    wrap n d x = wrap n d y ↔ rank n d A s x = rank n d A s y := by
  rw [wrap_eq_iff]
  constructor
  · exact fun same => value_congr fun j _ => digits_of_sameCell same j
  · exact fun same => sameCell_of_digits inv (value_injective (digits_bounds hn A s x) (digits_bounds hn A s y) same)

/-- Only the highest number has `n - 1` for every digit. -/
theorem rank_highest_iff (hn : 0 < n) : rank n d A s x = n ^ d - 1 ↔ ∀ j < d, digits n d A s x j = n - 1 := by
  refine ⟨fun highest => ?_, value_highest⟩
  exact value_injective (digits_bounds hn A s x) (fun _ _ => by omega)
    (highest.trans (value_highest fun _ _ => rfl).symm)

end Jumps
