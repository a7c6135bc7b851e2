import Jumps.Lines
import Jumps.SignedSums

/-! # The diagonals, the starts that work, and pandiagonal bodies -/
namespace Jumps

variable {n d : Nat} {b : Nat → Vec} {A : Mat} {s x e : Vec}

def centre (n : Nat) : Vec := fun _ => (n - 1) / 2

theorem u_eq (j : Nat) : u n d A s j = digits n d A s (centre n) j - (n - 1) / 2 := rfl

theorem u_congruent (A : Mat) (s : Vec) (j : Nat) :
    u n d A s j ≡ dot d (A j) (centre n) - dot d (A j) s - (n - 1) / 2 [mod n] :=
  (digits_congruent A s (centre n) j).sub (.refl _)

theorem u_eq_zero (hn : 0 < n) {j : Nat} (multiple : (n : Int) ∣ u n d A s j) : u n d A s j = 0 := by
  have : 0 ≤ digits n d A s (centre n) j ∧ digits n d A s (centre n) j < n := emod_bounds hn _
  exact eq_zero_of_dvd_of_small multiple (by rw [u_eq]; omega) (by rw [u_eq]; omega)

/-- The corner from which the diagonal along `e` starts. -/
def corner (n : Nat) (e : Vec) : Vec := fun i => if e i = -1 then n - 1 else 0

theorem corner_unbroken (e : Vec) : Unbroken n d (corner n e) e := fun i _ => by
  unfold corner
  omega

/-- A diagonal runs through the centre, so the centre's digits decide. -/
theorem diagonal_iff (odd : n % 2 = 1) (inv : Inverse n d (J b) A) (signs : Signs d e) (edge : Unbroken n d x e) :
    MagicLine n d b s x e ↔ ∀ j < d, (Int.gcd (dot d (A j) e) n : Int) ∣ u n d A s j := by
  rw [magicLine_iff (by omega) inv]
  refine forall_congr' fun j => imp_congr_right fun _ => ?_
  have halfway : SameCell n d (centre n) fun i => x i + (n - 1) / 2 * e i := fun i hi => by
    have := edge i hi
    refine .of_eq ?_
    rcases signs i hi with sign | sign <;> simp only [centre, sign] <;> omega
  have stride := Int.gcd_dvd_left (dot d (A j) e) n
  have divisor := gcd_dvd_modulus (dot d (A j) e) n
  generalize Int.gcd (dot d (A j) e) n = g at stride divisor ⊢
  have same_class : digits n d A s (centre n) j ≡ digits n d A s x j [mod g] := by
    rw [digits_of_sameCell halfway, digits_along]
    refine ((emod_congruent _).of_dvd divisor).trans ?_
    rw [Congruent, Int.add_comm, Int.add_sub_cancel]
    exact Int.dvd_trans stride (Int.dvd_mul_left ..)
  have order : n ≡ 0 [mod g] := Int.natCast_dvd_natCast.mpr divisor
  have doubled : 2 * digits n d A s x j + 1 ≡ 2 * u n d A s j [mod g] :=
    ((same_class.symm.mul_left 2).add order).rearrange (by rw [u_eq]; omega)
  have two : Int.gcd 2 g = 1 := Nat.Coprime.coprime_dvd_right divisor (two_is_unit odd)
  constructor
  · intro magic
    have vanishes : 2 * u n d A s j ≡ 2 * 0 [mod g] := (magic.sub doubled).rearrange (by omega)
    simpa [Congruent] using vanishes.cancel two
  · intro divides
    have vanishes : u n d A s j ≡ 0 [mod g] := by simpa [Congruent] using divides
    exact (doubled.add (vanishes.mul_left 2)).rearrange (by omega)

theorem diagonals_iff (odd : n % 2 = 1) (inv : Inverse n d (J b) A) :
    DiagonalsMagic n d b s ↔ ∀ j < d, (L n d (A j) : Int) ∣ u n d A s j := by
  simp only [L_dvd_iff_signs]
  constructor
  · intro magic j hj e signs
    exact (diagonal_iff odd inv signs (corner_unbroken e)).mp (magic _ e signs (corner_unbroken e)) j hj
  · intro divides x e signs edge
    exact (diagonal_iff odd inv signs edge).mpr fun j hj => divides j hj e signs

/-- The whole criterion for a magic body. -/
theorem magic_iff (odd : n % 2 = 1) (inv : Inverse n d (J b) A) :
    Magic n d b s ↔ AllUnits n d A ∧ ∀ j < d, (L n d (A j) : Int) ∣ u n d A s j := by
  have hn : 0 < n := by omega
  rw [Magic, axisLines_iff hn inv, diagonals_iff odd inv]
  exact and_iff_right (fills_of_inverse hn inv)

/-! ## Each `u` mod `n` comes from exactly one start -/

/-- The start with these offsets `u`. -/
def startFor (n d : Nat) (b : Nat → Vec) (offsets : Vec) : Vec :=
  fun i => centre n i - apply d (J b) (fun j => (n - 1) / 2 + offsets j) i

theorem u_startFor (inv : Inverse n d (J b) A) (offsets : Vec) :
    SameCell n d (u n d A (startFor n d b offsets)) offsets := fun j hj => by
  have defined := u_congruent (n := n) (d := d) A (startFor n d b offsets) j
  have cancel := inv.2.cancel (fun j => (n - 1) / 2 + offsets j) j hj
  have expand : dot d (A j) (startFor n d b offsets) =
      dot d (A j) (centre n) - apply d A (apply d (J b) fun j => (n - 1) / 2 + offsets j) j := dot_sub ..
  exact (defined.add cancel).rearrange (by dsimp only; omega)

theorem sameCell_iff_u (inv : Inverse n d (J b) A) {s s' : Vec} :
    SameCell n d s s' ↔ SameCell n d (u n d A s) (u n d A s') := by
  have difference (j : Nat) := (u_congruent (n := n) (d := d) A s j).sub (u_congruent (d := d) A s' j)
  constructor
  · exact fun same j _ => ((difference j).sub (same.dot (A j))).rearrange (by omega)
  · refine fun same => inv.1.injective s s' fun j hj => ?_
    exact ((difference j).sub (same j hj)).rearrange (by simp only [apply]; omega)

theorem L_dvd_congr {a : Vec} {c c' : Int} (h : c ≡ c' [mod n]) : (L n d a : Int) ∣ c ↔ (L n d a : Int) ∣ c' := by
  simp only [Int.dvd_iff_emod_eq_zero, congruent_iff_emod.mp (h.of_dvd (L_dvd_order n d a))]

theorem magic_startFor (odd : n % 2 = 1) (inv : Inverse n d (J b) A) (units : AllUnits n d A) {offsets : Vec}
    (divides : ∀ j < d, (L n d (A j) : Int) ∣ offsets j) : Magic n d b (startFor n d b offsets) :=
  (magic_iff odd inv).mpr ⟨units, fun j hj => (L_dvd_congr (u_startFor inv offsets j hj)).mpr (divides j hj)⟩

theorem diagonals_proof : DiagonalsStatement := by
  intro n d b A _ hd inv units
  have odd := odd_of_units hd inv units
  exact ⟨fun _ => diagonals_iff odd inv, _, magic_startFor odd inv units fun _ _ => Int.dvd_zero _⟩

theorem pandiagonal_proof : PandiagonalStatement := by
  intro n d b s A hn inv
  simp only [L_eq_one_iff]
  constructor
  · rintro ⟨⟨_, axes, _⟩, broken⟩
    refine ⟨(axisLines_iff hn inv).mp axes, fun j hj e signs => ?_⟩
    exact (parallel_lines_iff hn inv).mp (fun x => broken x e signs) j hj
  · rintro ⟨units, sums⟩
    have broken (x e : Vec) (signs : Signs d e) : MagicLine n d b s x e :=
      magicLine_of_units hn inv fun j hj => sums j hj e signs
    exact ⟨⟨fills_of_inverse hn inv, (axisLines_iff hn inv).mpr units, fun x e signs _ => broken x e signs⟩, broken⟩

end Jumps
