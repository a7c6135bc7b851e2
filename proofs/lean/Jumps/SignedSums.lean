import Jumps.Residues

/-! # The signed sums of a row, and their lcm `L` -/
namespace Jumps

variable {n d q : Nat} {a : Vec} {total : Int}

theorem mem_signedSums_succ :
    total ∈ signedSums a (d + 1) ↔ ∃ before ∈ signedSums a d, total = before + a d ∨ total = before - a d := by
  simp [signedSums]

theorem mem_signedSums : total ∈ signedSums a d ↔ ∃ e, Signs d e ∧ dot d a e = total := by
  induction d generalizing total with
  | zero => simp [signedSums, Signs, dot, sum, eq_comm]
  | succ d ih =>
    have dot_succ (e : Vec) : dot (d + 1) a e = dot d a e + a d * e d := rfl
    rw [mem_signedSums_succ]
    constructor
    · rintro ⟨before, mem, last⟩
      obtain ⟨e, signs, rfl⟩ := ih.mp mem
      obtain ⟨sign, is_sign, rfl⟩ : ∃ sign, (sign = 1 ∨ sign = -1) ∧ total = dot d a e + a d * sign := by
        rcases last with plus | minus
        · exact ⟨1, .inl rfl, by omega⟩
        · exact ⟨-1, .inr rfl, by omega⟩
      refine ⟨fun i => if i < d then e i else sign, fun i _ => ?_, ?_⟩
      · have := signs i
        dsimp only
        omega
      · rw [dot_succ, dot_congr a (y := e) fun i hi => if_pos hi, if_neg (Nat.lt_irrefl d)]
    · rintro ⟨e, signs, rfl⟩
      refine ⟨dot d a e, ih.mpr ⟨e, fun i hi => signs i (by omega), rfl⟩, ?_⟩
      rcases signs d (by omega) with sign | sign <;> rw [dot_succ, sign] <;> omega

/-- `L` is the least common multiple that it claims to be. -/
theorem L_dvd_iff {m : Nat} : L n d a ∣ m ↔ ∀ total ∈ signedSums a d, Int.gcd total n ∣ m := by
  unfold L
  induction signedSums a d with
  | nil => simp
  | cons first rest ih => simp only [List.map_cons, List.foldr_cons, Nat.lcm_dvd_iff, ih, List.forall_mem_cons]

theorem L_dvd_iff_signs {m : Int} : (L n d a : Int) ∣ m ↔ ∀ e, Signs d e → (Int.gcd (dot d a e) n : Int) ∣ m := by
  simp only [Int.ofNat_dvd_left, L_dvd_iff, mem_signedSums]
  exact ⟨fun h e signs => h _ ⟨e, signs, rfl⟩, fun h _ ⟨e, signs, same⟩ => same ▸ h e signs⟩

theorem L_dvd_order (n d : Nat) (a : Vec) : L n d a ∣ n := L_dvd_iff.mpr fun total _ => gcd_dvd_modulus total n

theorem L_eq_one_iff : L n d a = 1 ↔ ∀ e, Signs d e → Int.gcd (dot d a e) n = 1 := by
  simp only [← Nat.dvd_one, ← Int.natCast_dvd_natCast, L_dvd_iff_signs]

/-! ## The signed sums of `d` units reach at least `min(q, d + 1)` residues mod an odd `q` -/

/-- 1 if some signed sum is `r` mod `q`, else 0. -/
def reached (q d : Nat) (a : Vec) (r : Int) : Int := if ∃ total ∈ signedSums a d, total % q = r % q then 1 else 0

theorem reached_zero_or_one (q d : Nat) (a : Vec) (r : Int) : reached q d a r = 0 ∨ reached q d a r = 1 := by
  unfold reached
  split <;> simp

theorem reached_iff {r : Int} : reached q d a r = 1 ↔ ∃ total ∈ signedSums a d, total ≡ r [mod q] := by
  simp only [reached, congruent_iff_emod]
  split <;> simp_all

theorem reached_congr {r r' : Int} (h : r ≡ r' [mod q]) : reached q d a r = reached q d a r' := by
  simp only [reached, congruent_iff_emod.mp h]

theorem reached_succ {r : Int} (h : reached q d a (r - a d) = 1 ∨ reached q d a (r + a d) = 1) :
    reached q (d + 1) a r = 1 := by
  simp only [reached_iff, mem_signedSums_succ] at h ⊢
  rcases h with ⟨before, mem, near⟩ | ⟨before, mem, near⟩
  · exact ⟨before + a d, ⟨before, mem, .inl rfl⟩, near.rearrange (by omega)⟩
  · exact ⟨before - a d, ⟨before, mem, .inr rfl⟩, near.rearrange (by omega)⟩

theorem exists_reached (q d : Nat) (a : Vec) : ∃ r, reached q d a r = 1 :=
  ⟨_, reached_iff.mpr ⟨_, mem_signedSums.mpr ⟨fun _ => 1, fun _ _ => .inl rfl, rfl⟩, .refl _⟩⟩

/-- A shift keeps the number of residues. -/
theorem count_shifted (hq : 0 < q) (c : Int) :
    sum q (fun r => reached q d a (r + c)) = sum q fun r => reached q d a r := by
  rw [← sum_unit_stride hq (a := 1) Int.one_gcd c (reached q d a)]
  exact sum_congr fun r _ => reached_congr ((emod_congruent (c + r * 1)).symm.rearrange (by omega))

/-- If steps of a unit never leave the residues reached, these are all residues. -/
theorem all_reached_of_closed (hq : 0 < q) {step : Int} (unit : Int.gcd step q = 1)
    (closed : ∀ r, reached q d a r = 1 → reached q d a (r + step) = 1) (r : Int) : reached q d a r = 1 := by
  obtain ⟨first, h⟩ := exists_reached q d a
  have along (t : Nat) : reached q d a (first + t * step) = 1 := by
    induction t with
    | zero => simpa using h
    | succ t ih => simpa [Int.add_mul, Int.add_assoc] using closed _ ih
  obtain ⟨t, _, arrives⟩ := exists_steps hq unit first r
  rw [← reached_congr arrives, along]

/-- One more unit reaches more residues, unless all are reached already. -/
theorem count_grows (odd : q % 2 = 1) (unit : Int.gcd (a d) q = 1) (missed : ¬ ∀ r, reached q d a r = 1) :
    sum q (fun r => reached q d a r) < sum q fun r => reached q (d + 1) a r := by
  have hq : 0 < q := by omega
  have double : Int.gcd (2 * a d) q = 1 := by rw [Int.gcd_mul_right_left_of_gcd_eq_one (two_is_unit odd), unit]
  obtain ⟨r, inside, outside⟩ : ∃ r, reached q d a r = 1 ∧ reached q d a (r + 2 * a d) ≠ 1 := by
    simpa using mt (all_reached_of_closed hq double) missed
  obtain ⟨new, below, same⟩ := exists_steps hq (a := 1) Int.one_gcd 0 (r + a d)
  rw [← count_shifted hq (a d)]
  refine sum_lt_sum (fun i _ => ?_) below ?_
  · have := reached_zero_or_one q d a (i + a d)
    have := reached_zero_or_one q (d + 1) a i
    have := @reached_succ d q a i
    omega
  · have back : reached q d a (new - a d) = reached q d a r := reached_congr (same.rearrange (by omega))
    have on : reached q d a (new + a d) = reached q d a (r + 2 * a d) := reached_congr (same.rearrange (by omega))
    have := reached_zero_or_one q d a (new + a d)
    rw [reached_succ (.inl (back.trans inside))]
    omega

theorem all_or_many_reached (odd : q % 2 = 1) (units : ∀ i < d, Int.gcd (a i) q = 1) :
    (∀ r, reached q d a r = 1) ∨ d < sum q fun r => reached q d a r := by
  induction d with
  | zero =>
    have zero : reached q 0 a (0 : Nat) = 1 := by simp [reached, signedSums]
    have more : sum q (fun _ => 0) < sum q fun r => reached q 0 a r :=
      sum_lt_sum (j := 0) (fun r _ => by have := reached_zero_or_one q 0 a r; omega) (by omega) (by omega)
    exact .inr (by simpa [sum_const] using more)
  | succ d ih =>
    by_cases all : ∀ r, reached q d a r = 1
    · exact .inl fun r => reached_succ (.inl (all _))
    · have := (ih fun i hi => units i (by omega)).resolve_left all
      have := count_grows odd (units d (by omega)) all
      exact .inr (by omega)

/-- Some signed sum of `q - 1` or more units is 0 mod `q`. -/
theorem exists_vanishing_sum (odd : q % 2 = 1) (units : ∀ i < d, Int.gcd (a i) q = 1) (enough : q - 1 ≤ d) :
    ∃ total ∈ signedSums a d, total ≡ 0 [mod q] := by
  rw [← reached_iff]
  rcases all_or_many_reached odd units with all | many
  · exact all 0
  · refine (reached_zero_or_one q d a 0).resolve_left fun missed => ?_
    have fewer : sum q (fun r => reached q d a r) < sum q fun _ => 1 :=
      sum_lt_sum (j := 0) (fun r _ => by have := reached_zero_or_one q d a r; omega) (by omega) (by simp [missed])
    rw [sum_const] at fewer
    omega

end Jumps
