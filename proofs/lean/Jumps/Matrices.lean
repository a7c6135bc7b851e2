import Jumps.Residues

/-! # Cells, and matrices mod `n` -/
namespace Jumps

variable {n d : Nat} {x y z : Vec} {M N : Mat}

/-- Two points fall in the same cell. -/
def SameCell (n d : Nat) (x y : Vec) : Prop := ∀ i < d, x i ≡ y i [mod n]

/-- The matrix `M` times the vector `x`. -/
def apply (d : Nat) (M : Mat) (x : Vec) : Vec := fun i => dot d (M i) x

theorem SameCell.symm (h : SameCell n d x y) : SameCell n d y x := fun i hi => (h i hi).symm

theorem SameCell.trans (h : SameCell n d x y) (h' : SameCell n d y z) : SameCell n d x z :=
  fun i hi => (h i hi).trans (h' i hi)

theorem SameCell.dot (h : SameCell n d x y) (a : Vec) : dot d a x ≡ dot d a y [mod n] :=
  Congruent.sum fun i hi => (h i hi).mul_left (a i)

theorem SameCell.apply (h : SameCell n d x y) (M : Mat) : SameCell n d (apply d M x) (apply d M y) :=
  fun i _ => h.dot (M i)

theorem wrap_eq_iff : wrap n d x = wrap n d y ↔ SameCell n d x y := by
  simp only [wrap, List.map_inj_left, List.mem_range, SameCell, congruent_iff_emod]

theorem vec_wrap (x : Vec) : SameCell n d (vec (wrap n d x)) x := fun i hi => by
  simpa [vec, wrap, hi] using emod_congruent (x i)

theorem jump_eq {path : List Cell} (last : path.getLastD [] = wrap n d x) (v : Vec) :
    jump n d path v = wrap n d fun i => x i + v i := by
  rw [jump, last, wrap_eq_iff]
  exact fun i hi => (vec_wrap x i hi).add (.refl _)

/-! ## Inverses -/

theorem ProductIsOne.cancel (h : ProductIsOne n d M N) (x : Vec) : SameCell n d (apply d M (apply d N x)) x := by
  intro i hi
  calc apply d M (apply d N x) i
    _ = sum d fun j => sum d (fun k => M i k * N k j) * x j := by
      simp only [apply, dot, ← sum_mul_left, ← sum_mul_right, Int.mul_assoc]
      exact sum_swap ..
    _ ≡ sum d fun j => axis j i * x j [mod n] := Congruent.sum fun j hj => Congruent.mul_right _ (h i hi j hj)
    _ = x i := by
      rw [sum_single hi fun j _ other => by simp [axis, other.symm]]
      simp [axis]

theorem ProductIsOne.of_cancel (h : ∀ x, SameCell n d (apply d M (apply d N x)) x) : ProductIsOne n d M N := by
  intro i hi j hj
  have column := h (axis j) i hi
  simp only [apply] at column
  rwa [dot_congr (M i) (x := apply d N (axis j)) fun k _ => dot_axis (N k) hj] at column

def Injective (n d : Nat) (M : Mat) : Prop := ∀ x y, SameCell n d (apply d M x) (apply d M y) → SameCell n d x y

def Surjective (n d : Nat) (M : Mat) : Prop := ∀ y, ∃ x, SameCell n d (apply d M x) y

theorem ProductIsOne.injective (h : ProductIsOne n d M N) : Injective n d N :=
  fun x y same => ((h.cancel x).symm.trans (same.apply M)).trans (h.cancel y)

/-- The vectors that `M` takes to the unit vectors are the columns of a right inverse. -/
theorem Surjective.right_inverse (h : Surjective n d M) : ∃ N, ProductIsOne n d M N := by
  obtain ⟨column, reaches⟩ := Classical.axiomOfChoice fun j => h (axis j)
  exact ⟨fun k j => column j k, fun i hi j _ => reaches j i hi⟩

/-! ## Counting cells -/

/-- The vectors with `0 ≤ t j < size j` for each `j < d`, each once. -/
def box (size : Nat → Nat) : Nat → List Vec
  | 0 => [fun _ => 0]
  | d + 1 => (box size d).flatMap fun t => (List.range (size d)).map fun (r : Nat) j => if j = d then r else t j

variable {size : Nat → Nat}

theorem box_length : (box size d).length = product d size := by
  induction d with
  | zero => rfl
  | succ d ih => simp [box, product, List.length_flatMap, List.map_const', ih]

theorem box_bounds (mem : x ∈ box size d) : ∀ j < d, 0 ≤ x j ∧ x j < size j := by
  induction d generalizing x with
  | zero => omega
  | succ d ih =>
    simp only [box, List.mem_flatMap, List.mem_map, List.mem_range] at mem
    obtain ⟨t, ht, r, hr, rfl⟩ := mem
    intro j hj
    by_cases last : j = d
    · simp [last, hr]
    · simpa [last] using ih ht j (by omega)

theorem box_complete (bounds : ∀ j < d, 0 ≤ x j ∧ x j < size j) : ∃ t ∈ box size d, ∀ j < d, t j = x j := by
  induction d with
  | zero => exact ⟨_, List.mem_singleton_self _, by omega⟩
  | succ d ih =>
    obtain ⟨t, ht, agree⟩ := ih fun j hj => bounds j (by omega)
    have top := bounds d (by omega)
    simp only [box, List.mem_flatMap, List.mem_map, List.mem_range]
    refine ⟨_, ⟨t, ht, (x d).toNat, by omega, rfl⟩, fun j hj => ?_⟩
    by_cases last : j = d
    · simpa [last] using Int.max_eq_left top.1
    · simpa [last] using agree j (by omega)

theorem box_distinct : (box size d).Pairwise fun t t' => ∃ j < d, t j ≠ t' j := by
  induction d with
  | zero => simp [box]
  | succ d ih =>
    simp only [box, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
    constructor
    · exact fun t _ => List.pairwise_lt_range.imp fun less => ⟨d, by omega, by simp; omega⟩
    · exact ih.imp fun ⟨j, hj, differ⟩ _ _ _ _ => ⟨j, by omega, by simpa [Nat.ne_of_lt hj] using differ⟩

/-- A map that keeps the vectors of a box apart lists no cell twice. -/
theorem box_map_nodup {f : Vec → Cell}
    (apart : ∀ t ∈ box size d, ∀ t' ∈ box size d, f t = f t' → ∀ j < d, t j = t' j) : ((box size d).map f).Nodup :=
  List.pairwise_map.mpr <| box_distinct.imp_of_mem
    fun ht ht' ⟨j, hj, differ⟩ same => differ (apart _ ht _ ht' same j hj)

/-- The pigeonhole principle: there are only finitely many cells. -/
theorem Injective.surjective (hn : 0 < n) (h : Injective n d M) : Surjective n d M := by
  intro y
  let points := box (fun _ => n) d
  let images := points.map fun x => wrap n d (apply d M x)
  have distinct : images.Nodup := box_map_nodup fun t ht t' ht' same j hj =>
    (h t t' (wrap_eq_iff.mp same) j hj).eq (box_bounds ht j hj) (box_bounds ht' j hj)
  have listed (x : Vec) : wrap n d x ∈ points.map (wrap n d) := by
    obtain ⟨t, ht, agree⟩ := box_complete (d := d) fun j _ => emod_bounds hn (x j)
    exact List.mem_map.mpr ⟨t, ht, wrap_eq_iff.mpr fun j hj => agree j hj ▸ emod_congruent _⟩
  have reached : wrap n d y ∈ images := Classical.byContradiction fun missed => by
    have within : wrap n d y :: images ⊆ points.map (wrap n d) :=
      List.cons_subset.mpr ⟨listed y, List.forall_mem_map.mpr fun x _ => listed _⟩
    have too_many := (List.nodup_cons.mpr ⟨missed, distinct⟩).length_le_of_subset within
    simp only [images, List.length_cons, List.length_map] at too_many
    omega
  obtain ⟨x, _, same⟩ := List.mem_map.mp reached
  exact ⟨x, wrap_eq_iff.mp same⟩

/-- A right inverse is a left inverse too. -/
theorem ProductIsOne.symm (hn : 0 < n) (h : ProductIsOne n d M N) : ProductIsOne n d N M := by
  refine .of_cancel fun y => ?_
  obtain ⟨x, hx⟩ := h.injective.surjective hn y
  have back : SameCell n d (apply d M y) x := (hx.symm.apply M).trans (h.cancel x)
  exact (back.apply N).trans hx

theorem Surjective.inverse (hn : 0 < n) (h : Surjective n d M) : ∃ N, Inverse n d M N := by
  obtain ⟨N, right⟩ := h.right_inverse
  exact ⟨N, right, right.symm hn⟩

end Jumps
