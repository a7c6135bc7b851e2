import Jumps.Statements

/-! # Finite sums -/
namespace Jumps

variable {k : Nat} {f g : Nat → Int}

theorem sum_congr (h : ∀ i < k, f i = g i) : sum k f = sum k g := by
  induction k with
  | zero => rfl
  | succ k ih => rw [sum, sum, ih fun i hi => h i (by omega), h k (by omega)]

theorem sum_const (k : Nat) (c : Int) : sum k (fun _ => c) = k * c := by
  induction k with
  | zero => simp [sum]
  | succ k ih => rw [sum, ih]; grind

theorem sum_add (k : Nat) (f g : Nat → Int) : sum k (fun i => f i + g i) = sum k f + sum k g := by
  induction k with
  | zero => rfl
  | succ k ih => simp only [sum, ih]; omega

theorem sum_sub (k : Nat) (f g : Nat → Int) : sum k (fun i => f i - g i) = sum k f - sum k g := by
  induction k with
  | zero => rfl
  | succ k ih => simp only [sum, ih]; omega

theorem sum_mul_left (k : Nat) (c : Int) (f : Nat → Int) : sum k (fun i => c * f i) = c * sum k f := by
  induction k with
  | zero => simp [sum]
  | succ k ih => simp only [sum, ih, Int.mul_add]

theorem sum_mul_right (k : Nat) (c : Int) (f : Nat → Int) : sum k (fun i => f i * c) = sum k f * c := by
  simp only [Int.mul_comm _ c, sum_mul_left]

theorem sum_swap (k m : Nat) (f : Nat → Nat → Int) :
    sum k (fun i => sum m fun j => f i j) = sum m (fun j => sum k fun i => f i j) := by
  induction k with
  | zero => simp [sum, sum_const]
  | succ k ih => simp only [sum, ih, sum_add]

theorem sum_split (k m : Nat) (f : Nat → Int) : sum (k + m) f = sum k f + sum m fun i => f (k + i) := by
  induction m with
  | zero => simp [sum]
  | succ m ih => rw [← Nat.add_assoc, sum, sum, ih, Int.add_assoc]

theorem sum_eq_zero (h : ∀ i < k, f i = 0) : sum k f = 0 := by
  rw [sum_congr h, sum_const, Int.mul_zero]

/-- A sum in which only term `j` counts. -/
theorem sum_single {j : Nat} (hj : j < k) (h : ∀ i < k, i ≠ j → f i = 0) : sum k f = f j := by
  induction k with
  | zero => omega
  | succ k ih =>
    by_cases last : j = k
    · rw [sum, sum_eq_zero fun i hi => h i (by omega) (by omega), last, Int.zero_add]
    · rw [sum, ih (by omega) fun i hi => h i (by omega), h k (by omega) (by omega), Int.add_zero]

theorem sum_le_sum (h : ∀ i < k, f i ≤ g i) : sum k f ≤ sum k g := by
  induction k with
  | zero => exact Int.le_refl 0
  | succ k ih => exact Int.add_le_add (ih fun i hi => h i (by omega)) (h k (by omega))

theorem sum_lt_sum {j : Nat} (h : ∀ i < k, f i ≤ g i) (hj : j < k) (strict : f j < g j) : sum k f < sum k g := by
  induction k with
  | zero => omega
  | succ k ih =>
    have earlier : ∀ i < k, f i ≤ g i := fun i hi => h i (by omega)
    by_cases last : j = k
    · exact Int.add_lt_add_of_le_of_lt (sum_le_sum earlier) (last ▸ strict)
    · exact Int.add_lt_add_of_lt_of_le (ih earlier (by omega)) (h k (by omega))

theorem dvd_sum {c : Int} (h : ∀ i < k, c ∣ f i) : c ∣ sum k f := by
  induction k with
  | zero => exact Int.dvd_zero c
  | succ k ih => exact Int.dvd_add (ih fun i hi => h i (by omega)) (h k (by omega))

/-- Gauss's sum, doubled. -/
theorem sum_range (k : Nat) : 2 * sum k (fun i => i) = k * (k - 1) := by
  induction k with
  | zero => rfl
  | succ k ih => rw [sum]; grind

/-- A permutation `σ` of the terms, with the inverse `τ`, keeps the sum. -/
theorem sum_permute (f : Nat → Int) {σ τ : Nat → Nat} (hσ : ∀ i < k, σ i < k) (hτ : ∀ j < k, τ j < k)
    (inverse : ∀ i < k, ∀ j < k, σ i = j ↔ τ j = i) : sum k (fun i => f (σ i)) = sum k f :=
  calc sum k (fun i => f (σ i))
    _ = sum k fun i => sum k fun j => if σ i = j then f j else 0 := by
      refine sum_congr fun i hi => ?_
      rw [sum_single (hσ i hi) fun j _ other => if_neg other.symm, if_pos rfl]
    _ = sum k fun j => sum k fun i => if σ i = j then f j else 0 := sum_swap ..
    _ = sum k f := by
      refine sum_congr fun j hj => ?_
      rw [sum_single (hτ j hj) fun i hi other => if_neg (mt (inverse i hi j hj).mp other.symm)]
      exact if_pos ((inverse _ (hτ j hj) j hj).mpr rfl)

/-! ## Dot products -/

variable {d : Nat}

theorem dot_add (a x y : Vec) : dot d a (fun i => x i + y i) = dot d a x + dot d a y := by
  simp only [dot, Int.mul_add, sum_add]

theorem dot_sub (a x y : Vec) : dot d a (fun i => x i - y i) = dot d a x - dot d a y := by
  simp only [dot, Int.mul_sub, sum_sub]

theorem dot_scale (a x : Vec) (c : Int) : dot d a (fun i => c * x i) = c * dot d a x := by
  simp only [dot, Int.mul_left_comm _ c, sum_mul_left]

theorem dot_zero (a : Vec) : dot d a (fun _ => 0) = 0 :=
  sum_eq_zero fun _ _ => Int.mul_zero _

theorem dot_axis (a : Vec) {i : Nat} (hi : i < d) : dot d a (axis i) = a i := by
  rw [dot, sum_single hi fun k _ other => by simp [axis, other]]
  simp [axis]

theorem dot_congr (a : Vec) {x y : Vec} (h : ∀ i < d, x i = y i) : dot d a x = dot d a y :=
  sum_congr fun i hi => by rw [h i hi]

end Jumps
