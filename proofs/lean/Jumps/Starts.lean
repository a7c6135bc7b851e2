import Jumps.Diagonals

/-! # Counting the starts that work: each `u_j` is one of the `n / L_j` multiples of `L_j` mod `n` -/
namespace Jumps

variable {n l : Nat}

theorem multiples_distinct (hn : 0 < n) (divisor : l ∣ n) {t t' : Int} (ht : 0 ≤ t ∧ t < (n / l : Nat))
    (ht' : 0 ≤ t' ∧ t' < (n / l : Nat)) (same : l * t ≡ l * t' [mod n]) : t = t' := by
  have hl : 0 < l := Nat.pos_of_dvd_of_pos divisor hn
  rw [Congruent, ← Nat.mul_div_cancel' divisor, Int.natCast_mul, ← Int.mul_sub] at same
  exact Congruent.eq (Int.dvd_of_mul_dvd_mul_left (by omega) same) ht ht'

theorem multiples_complete (divisor : l ∣ n) {c : Int} (multiple : (l : Int) ∣ c) :
    l * (c / l % (n / l : Nat)) ≡ c [mod n] := by
  have scaled := Int.mul_dvd_mul_left (l : Int) (emod_congruent (n := n / l) (c / l))
  rwa [← Int.natCast_mul, Nat.mul_div_cancel' divisor, Int.mul_sub, Int.mul_ediv_cancel' multiple] at scaled

theorem working_starts_proof : WorkingStartsStatement := by
  intro n d b A hn hd inv units
  have odd := odd_of_units hd inv units
  have divisor (j : Nat) := L_dvd_order n d (A j)
  let size (j : Nat) := n / L n d (A j)
  let start (t : Vec) := startFor n d b fun j => L n d (A j) * t j
  have offsets (t : Vec) : SameCell n d (u n d A (start t)) fun j => L n d (A j) * t j := u_startFor inv _
  refine ⟨(box size d).map fun t => wrap n d (start t), ?distinct, ?length, fun cell => ⟨?sound, ?complete⟩⟩
  case length => rw [List.length_map, box_length]
  case distinct =>
    refine box_map_nodup fun t ht t' ht' same j hj => ?_
    rw [wrap_eq_iff, sameCell_iff_u inv] at same
    exact multiples_distinct hn (divisor j) (box_bounds ht j hj) (box_bounds ht' j hj)
      (((offsets t).symm.trans same).trans (offsets t') j hj)
  case sound =>
    intro mem
    obtain ⟨t, _, same⟩ := List.mem_map.mp mem
    exact ⟨start t, same, magic_startFor odd inv units fun _ _ => Int.dvd_mul_right ..⟩
  case complete =>
    rintro ⟨s, rfl, magic⟩
    have size_pos (j : Nat) : 0 < size j :=
      Nat.div_pos (Nat.le_of_dvd hn (divisor j)) (Nat.pos_of_dvd_of_pos (divisor j) hn)
    obtain ⟨t, ht, agree⟩ := box_complete (d := d) fun j _ => emod_bounds (size_pos j) (u n d A s j / L n d (A j))
    refine List.mem_map.mpr ⟨t, ht, ?_⟩
    rw [wrap_eq_iff, sameCell_iff_u inv]
    refine (offsets t).trans fun j hj => ?_
    simp only [agree j hj]
    exact multiples_complete (divisor j) (((magic_iff odd inv).mp magic).2 j hj)

end Jumps
