import Jumps.Residues

/-! # Numbers in base `n` -/
namespace Jumps

variable {n d : Nat} {t t' : Vec}

theorem value_congr (h : ∀ j < d, t j = t' j) : value n d t = value n d t' :=
  sum_congr fun j hj => by rw [h j hj]

theorem value_succ (t : Vec) : value n (d + 1) t = value n d t + t d * n ^ d := rfl

theorem value_add (t t' : Vec) : value n d (fun j => t j + t' j) = value n d t + value n d t' := by
  simp only [value, Int.add_mul, sum_add]

theorem value_sub (t t' : Vec) : value n d (fun j => t j - t' j) = value n d t - value n d t' := by
  simp only [value, Int.sub_mul, sum_sub]

theorem value_scale (c : Int) (t : Vec) : value n d (fun j => c * t j) = c * value n d t := by
  simp only [value, Int.mul_assoc, sum_mul_left]

theorem value_lowest (h : ∀ j < d, t j = 0) : value n d t = 0 :=
  sum_eq_zero fun j hj => by rw [h j hj, Int.zero_mul]

theorem value_highest (h : ∀ j < d, t j = n - 1) : value n d t = n ^ d - 1 := by
  induction d with
  | zero => simp [value, sum]
  | succ d ih =>
    rw [value_succ, ih fun j hj => h j (by omega), h d (by omega), Int.pow_succ]
    grind only

theorem value_le_value (h : ∀ j < d, t j ≤ t' j) : value n d t ≤ value n d t' :=
  sum_le_sum fun j hj => Int.mul_le_mul_of_nonneg_right (h j hj) (Int.pow_nonneg (by omega))

theorem value_bounds (h : AreDigits n d t) : 0 ≤ value n d t ∧ value n d t ≤ n ^ d - 1 := by
  constructor
  · rw [← value_lowest (n := n) (d := d) fun _ _ => rfl]
    exact value_le_value fun j hj => (h j hj).1
  · rw [← value_highest fun _ _ => rfl]
    exact value_le_value fun j hj => Int.le_sub_one_of_lt (h j hj).2

theorem value_shift (t : Vec) : value n (d + 1) t = t 0 + n * value n d fun j => t (j + 1) := by
  induction d with
  | zero => simp [value, sum]
  | succ d ih =>
    rw [value_succ, ih, value_succ, Int.pow_succ]
    grind only

/-- Errors in different digits cannot cancel, if each is smaller than `n`. -/
theorem errors_cannot_cancel {e : Vec} (small : ∀ j < d, -n < e j ∧ e j < n) (cancel : value n d e = 0) :
    ∀ j < d, e j = 0 := by
  induction d generalizing e with
  | zero => omega
  | succ d ih =>
    rw [value_shift] at cancel
    obtain ⟨low, high⟩ := small 0 (by omega)
    have multiple : (n : Int) ∣ e 0 := ⟨-value n d fun j => e (j + 1), by rw [Int.mul_neg]; omega⟩
    have first : e 0 = 0 := eq_zero_of_dvd_of_small multiple low high
    rw [first, Int.zero_add, Int.mul_eq_zero] at cancel
    have rest := ih (fun j hj => small (j + 1) (by omega)) (cancel.resolve_left (by omega))
    intro j hj
    cases j with
    | zero => exact first
    | succ j => exact rest j (by omega)

theorem value_injective (ht : AreDigits n d t) (ht' : AreDigits n d t') (same : value n d t = value n d t') :
    ∀ j < d, t j = t' j := by
  have small : ∀ j < d, -n < t j - t' j ∧ t j - t' j < n := fun j hj => by
    have := ht j hj
    have := ht' j hj
    omega
  intro j hj
  exact Int.eq_of_sub_eq_zero (errors_cannot_cancel small (by rw [value_sub]; omega) j hj)

/-! ## Counting on -/

/-- Add 1 mod `n` to each of the digits 0 to `i`. -/
def bump (n : Nat) (t : Vec) (i : Nat) : Vec := fun j => if j ≤ i then (t j + 1) % n else t j

/-- Every number but the highest has a first digit below `n - 1`. -/
theorem exists_first_low (ht : AreDigits n d t) (low : value n d t < n ^ d - 1) :
    ∃ j < d, t j < n - 1 ∧ ∀ i < j, t i = n - 1 := by
  suffices (∀ i < d, t i = n - 1) ∨ ∃ j < d, t j < n - 1 ∧ ∀ i < j, t i = n - 1 from
    this.resolve_left fun all => Int.ne_of_lt low (value_highest all)
  clear low
  induction d with
  | zero => exact .inl (by omega)
  | succ d ih =>
    rcases ih fun j hj => ht j (by omega) with all | ⟨j, hj, first⟩
    · have := ht d (by omega)
      by_cases last : t d = n - 1
      · exact .inl (Nat.forall_lt_succ_right.mpr ⟨all, last⟩)
      · exact .inr ⟨d, by omega, by omega, all⟩
    · exact .inr ⟨j, by omega, first⟩

/-- Bumping only digits that are `n - 1` gives an earlier number. -/
theorem value_bump_le {i : Nat} (hn : 0 < n) (full : ∀ j ≤ i, t j = n - 1) :
    value n d (bump n t i) ≤ value n d t := by
  refine value_le_value fun j _ => ?_
  unfold bump
  split
  next hj => rw [full j hj, Int.sub_add_cancel, Int.emod_self]; omega
  next => omega

/-- Bumping up to the first digit below `n - 1` gives the next number. -/
theorem value_bump_carry {i : Nat} (hi : i < d) (low : 0 ≤ t i ∧ t i < n - 1) (full : ∀ j < i, t j = n - 1) :
    value n d (bump n t i) = value n d t + 1 := by
  induction d with
  | zero => omega
  | succ d ih =>
    rw [value_succ, value_succ]
    by_cases last : i = d
    · subst last
      have cleared : ∀ j < i, bump n t i j = 0 := fun j hj => by simp [bump, full j hj, Nat.le_of_lt hj]
      have raised : bump n t i i = t i + 1 := by
        rw [bump, if_pos (Nat.le_refl i), Int.emod_eq_of_lt (by omega) (by omega)]
      rw [value_lowest cleared, value_highest full, raised, Int.add_mul]
      omega
    · rw [ih (by omega), bump, if_neg (by omega)]
      omega

end Jumps
