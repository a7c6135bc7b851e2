import Jumps.Sums

/-! # Congruences, units, and the sum of the residues along a stride -/
namespace Jumps

def Congruent (n : Nat) (a b : Int) : Prop := (n : Int) ∣ a - b

scoped notation:50 a " ≡ " b " [mod " n "]" => Congruent n a b

variable {n : Nat} {a b c e : Int}

theorem congruent_iff_emod : a ≡ b [mod n] ↔ a % n = b % n := by
  rw [Congruent, Int.emod_eq_emod_iff_emod_sub_eq_zero, Int.dvd_iff_emod_eq_zero]

theorem emod_congruent (a : Int) : a % n ≡ a [mod n] := congruent_iff_emod.mpr (Int.emod_emod ..)

theorem emod_bounds (hn : 0 < n) (a : Int) : 0 ≤ a % n ∧ a % n < n :=
  ⟨Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a (by omega)⟩

theorem eq_zero_of_dvd_of_small (h : (n : Int) ∣ a) (low : -n < a) (high : a < n) : a = 0 :=
  Int.eq_zero_of_dvd_of_natAbs_lt_natAbs h (by omega)

namespace Congruent

theorem refl (a : Int) : a ≡ a [mod n] := congruent_iff_emod.mpr rfl

theorem of_eq (h : a = b) : a ≡ b [mod n] := h ▸ refl a

theorem symm (h : a ≡ b [mod n]) : b ≡ a [mod n] := congruent_iff_emod.mpr (congruent_iff_emod.mp h).symm

theorem trans (h : a ≡ b [mod n]) (h' : b ≡ c [mod n]) : a ≡ c [mod n] :=
  congruent_iff_emod.mpr ((congruent_iff_emod.mp h).trans (congruent_iff_emod.mp h'))

instance : Trans (Congruent n) (Congruent n) (Congruent n) := ⟨trans⟩

/-- Move terms from one side to the other. -/
theorem rearrange (h : a ≡ b [mod n]) (same : c - e = a - b) : c ≡ e [mod n] := by
  rwa [Congruent, same]

theorem add (h : a ≡ b [mod n]) (h' : c ≡ e [mod n]) : a + c ≡ b + e [mod n] := by
  rw [Congruent, show a + c - (b + e) = a - b + (c - e) by omega]
  exact Int.dvd_add h h'

theorem sub (h : a ≡ b [mod n]) (h' : c ≡ e [mod n]) : a - c ≡ b - e [mod n] :=
  (h.add h'.symm).rearrange (by omega)

theorem mul_left (c : Int) (h : a ≡ b [mod n]) : c * a ≡ c * b [mod n] := by
  rw [Congruent, ← Int.mul_sub]
  exact Int.dvd_trans h (Int.dvd_mul_left ..)

theorem mul_right (c : Int) (h : a ≡ b [mod n]) : a * c ≡ b * c [mod n] := by
  simpa only [Int.mul_comm c] using h.mul_left c

theorem sum {k : Nat} {f g : Nat → Int} (h : ∀ i < k, f i ≡ g i [mod n]) : sum k f ≡ sum k g [mod n] := by
  rw [Congruent, ← sum_sub]
  exact dvd_sum h

theorem of_dvd {m : Nat} (h : a ≡ b [mod n]) (divisor : m ∣ n) : a ≡ b [mod m] :=
  Int.dvd_trans (Int.natCast_dvd_natCast.mpr divisor) h

theorem emod_eq (h : a ≡ b [mod n]) (residue : 0 ≤ b ∧ b < n) : a % n = b := by
  rw [congruent_iff_emod.mp h, Int.emod_eq_of_lt residue.1 residue.2]

theorem eq (h : a ≡ b [mod n]) (ha : 0 ≤ a ∧ a < n) (hb : 0 ≤ b ∧ b < n) : a = b := by
  rw [← h.emod_eq hb, Int.emod_eq_of_lt ha.1 ha.2]

end Congruent

/-! ## Units -/

theorem gcd_dvd_modulus (a : Int) (n : Nat) : Int.gcd a n ∣ n := Int.gcd_dvd_natAbs_right a n

theorem gcd_pos (hn : 0 < n) (a : Int) : 0 < Int.gcd a n := Int.gcd_pos_of_ne_zero_right a (by omega)

theorem bezout (m n : Nat) : ∃ x y : Int, x * m + y * n = Nat.gcd m n := by
  induction m, n using Nat.gcd.induction with
  | H0 n => exact ⟨0, 1, by simp⟩
  | H1 m n _ ih =>
    obtain ⟨x, y, h⟩ := ih
    refine ⟨y - x * (n / m), x, ?_⟩
    rw [Nat.gcd_rec, ← h, Int.natCast_emod, Int.emod_def]
    grind

theorem exists_reciprocal (unit : Int.gcd a n = 1) : ∃ r, r * a ≡ 1 [mod n] := by
  obtain ⟨x, y, h⟩ := bezout a.natAbs n
  rw [show Nat.gcd a.natAbs n = 1 from unit] at h
  rcases Int.natAbs_eq a with sign | sign
  · exact ⟨x, -y, by rw [sign]; grind only⟩
  · exact ⟨-x, -y, by rw [sign]; grind only⟩

/-- Steps of a unit lead from each residue to each other. -/
theorem exists_steps (hn : 0 < n) (unit : Int.gcd a n = 1) (b c : Int) : ∃ t < n, b + t * a ≡ c [mod n] := by
  obtain ⟨r, hr⟩ := exists_reciprocal unit
  have bounds := emod_bounds hn ((c - b) * r)
  refine ⟨((c - b) * r % n).toNat, by omega, ?_⟩
  rw [Int.toNat_of_nonneg bounds.1]
  have rounded := (emod_congruent (n := n) ((c - b) * r)).mul_right a
  exact (rounded.add (hr.mul_left (c - b))).rearrange (by grind only)

theorem Congruent.cancel (unit : Int.gcd a n = 1) (h : a * b ≡ a * c [mod n]) : b ≡ c [mod n] := by
  obtain ⟨r, hr⟩ := exists_reciprocal unit
  exact ((h.mul_left r).sub (hr.mul_right (b - c))).rearrange (by grind only)

theorem two_is_unit (odd : n % 2 = 1) : Int.gcd 2 n = 1 := by
  show Nat.gcd 2 n = 1
  rw [Nat.gcd_rec, odd]
  rfl

/-! ## Strides -/

/-- A unit stride permutes the residues. -/
theorem sum_unit_stride (hn : 0 < n) (unit : Int.gcd a n = 1) (c : Int) (f : Int → Int) :
    sum n (fun t => f ((c + t * a) % n)) = sum n fun r => f r := by
  let σ (t : Nat) : Nat := ((c + t * a) % n).toNat
  have hσ (t : Nat) : (σ t : Int) = (c + t * a) % n := Int.toNat_of_nonneg (emod_bounds hn _).1
  obtain ⟨τ, hτ⟩ := Classical.axiomOfChoice fun r : Nat => exists_steps hn unit c r
  simp only [← hσ]
  refine sum_permute (fun r => f r) (τ := τ) (fun t _ => ?_) (fun r _ => (hτ r).1) fun t ht r hr => ?_
  · have := emod_bounds hn (c + t * a)
    have := hσ t
    omega
  · obtain ⟨below, reaches⟩ := hτ r
    rw [← Int.natCast_inj, ← Int.natCast_inj, hσ]
    constructor
    · intro h
      have also : c + t * a ≡ r [mod n] := h ▸ (emod_congruent _).symm
      have same : a * τ r ≡ a * t [mod n] := (reaches.sub also).rearrange (by grind only)
      exact (same.cancel unit).eq (by omega) (by omega)
    · intro h
      exact (h ▸ reaches).emod_eq (by omega)

/-- Each round of a unit stride adds `0 + 1 + ... + (n-1)`. -/
theorem sum_rounds (hn : 0 < n) (unit : Int.gcd a n = 1) (c : Int) (rounds : Nat) :
    2 * sum (rounds * n) (fun t => (c + t * a) % n) = rounds * (n * (n - 1)) := by
  induction rounds with
  | zero => simp [sum]
  | succ k ih =>
    have round : sum n (fun t => (c + (k * n + t : Nat) * a) % n) = sum n fun r => r := by
      refine Eq.trans (sum_congr fun t _ => ?_) (sum_unit_stride hn unit c fun r => r)
      exact congruent_iff_emod.mp ⟨k * a, by grind⟩
    rw [Nat.succ_mul, sum_split, Int.mul_add, ih, round, sum_range]
    grind

/-- A stride that is a multiple of `g` keeps the class mod `g`. -/
theorem emod_of_multiples {g m : Nat} (hg : 0 < g) (hm : 0 < m) (c x : Int) :
    (c + g * x) % (g * m : Nat) = c % g + g * ((c / g + x) % m) := by
  have low := emod_bounds hg c
  have high := emod_bounds hm (c / g + x)
  have above : 0 ≤ g * ((c / g + x) % m) := Int.mul_nonneg (by omega) high.1
  have below : g * ((c / g + x) % m) ≤ g * (m - 1) := Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
  refine Congruent.emod_eq ⟨(c / g + x) / m, ?_⟩ ⟨by omega, ?_⟩
  · rw [Int.emod_def, Int.emod_def, Int.natCast_mul]
    generalize (c / g + x) / m = high, c / g = low
    grind only
  · rw [Int.mul_sub] at below
    rw [Int.natCast_mul]
    omega

/-- In `n` steps, any stride takes each value of one class mod `g = gcd(a, n)` exactly `g` times. -/
theorem sum_stride (hn : 0 < n) (c a : Int) :
    2 * sum n (fun t => (c + t * a) % n) = n * (2 * (c % Int.gcd a n) + n - Int.gcd a n) := by
  have hg := gcd_pos hn a
  obtain ⟨a', ha⟩ := Int.gcd_dvd_left a n
  obtain ⟨m, hm⟩ := gcd_dvd_modulus a n
  generalize common : Int.gcd a n = g at *
  subst ha hm
  have m_pos : 0 < m := Nat.pos_of_mul_pos_left hn
  have unit : Int.gcd a' m = 1 := by
    rw [Int.natCast_mul, Int.gcd_mul_left, Int.natAbs_natCast] at common
    exact Nat.eq_of_mul_eq_mul_left hg (by omega)
  have rounds := sum_rounds m_pos unit (c / g) g
  simp only [Int.mul_left_comm _ (g : Int) a', emod_of_multiples hg m_pos]
  rw [sum_add, sum_const, sum_mul_left, Int.natCast_mul]
  generalize sum (g * m) _ = total at *
  generalize c % g = r
  grind only

end Jumps
