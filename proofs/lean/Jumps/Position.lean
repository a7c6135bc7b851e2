import Jumps.Coordinates

/-! # Following the walk: the position formula, filling, and the jump back -/
namespace Jumps

variable {n d k : Nat} {b : Nat → Vec} {A : Mat} {s : Vec} {path : List Cell}

/-- The path holds just the cells of the ranks 0 to `k`, in that order. -/
structure InOrder (n d : Nat) (A : Mat) (s : Vec) (k : Nat) (path : List Cell) : Prop where
  length : path.length = k + 1
  mem : ∀ x, wrap n d x ∈ path ↔ rank n d A s x ≤ k
  index : ∀ x, wrap n d x ∈ path → path.idxOf (wrap n d x) = rank n d A s x
  last : ∃ x, path.getLastD [] = wrap n d x ∧ rank n d A s x = k

theorem InOrder.start (hn : 0 < n) (inv : Inverse n d (J b) A) : InOrder n d A s 0 [wrap n d s] where
  length := rfl
  mem x := by
    have := rank_bounds (d := d) hn A s x
    rw [List.mem_singleton, wrap_eq_iff_rank hn inv s, rank_start]
    omega
  index x mem := by
    rw [List.mem_singleton] at mem
    rw [(wrap_eq_iff_rank hn inv s).mp mem, rank_start, mem]
    simp
  last := ⟨s, rfl, rank_start⟩

theorem InOrder.append (hn : 0 < n) (inv : Inverse n d (J b) A) (h : InOrder n d A s k path) {y : Vec}
    (next : rank n d A s y = k + 1) : InOrder n d A s (k + 1) (path ++ [wrap n d y]) where
  length := by simp [h.length]
  mem x := by
    rw [List.mem_append, List.mem_singleton, h.mem, wrap_eq_iff_rank hn inv s]
    omega
  index x mem := by
    rw [List.idxOf_append]
    split
    next old => exact h.index x old
    next new =>
      have same : wrap n d x = wrap n d y := by simpa [new] using mem
      rw [(wrap_eq_iff_rank hn inv s).mp same, next, same, h.length]
      simp
  last := ⟨y, by simp, next⟩

/-- The first free cell is that of the next rank: the moves before the carry all lead to earlier numbers. -/
theorem InOrder.extend (hn : 0 < n) (inv : Inverse n d (J b) A) (h : InOrder n d A s k path)
    (room : (k : Int) < n ^ d - 1) : InOrder n d A s (k + 1) (extend n d b path) := by
  obtain ⟨x, last, here⟩ := h.last
  rw [rank] at here
  have bounds := digits_bounds (d := d) hn A s x
  obtain ⟨j, hj, low, full⟩ := exists_first_low bounds (by omega)
  have next : rank n d A s (fun i => x i + b j i) = k + 1 := by
    rw [rank, value_congr (digits_step inv x hj), value_bump_carry hj ⟨(bounds j hj).1, low⟩ full, here]
  have free : jump n d path (b j) ∉ path := by
    rw [jump_eq last, h.mem]
    omega
  have taken : ∀ i < j, jump n d path (b i) ∈ path := fun i hi => by
    rw [jump_eq last, h.mem, rank, value_congr (digits_step inv x (by omega)), ← here]
    exact value_bump_le hn fun l hl => full l (by omega)
  have chosen : (List.range d).find? (fun j => jump n d path (b j) ∉ path) = some j := by
    simpa [List.find?_range_eq_some] using ⟨free, hj, taken⟩
  simp only [Jumps.extend, chosen, jump_eq last (b j)]
  exact h.append hn inv next

theorem walkFor_inOrder (hn : 0 < n) (inv : Inverse n d (J b) A) (room : (k : Int) ≤ n ^ d - 1) :
    InOrder n d A s k (walkFor n d b s k) := by
  induction k with
  | zero => exact .start hn inv
  | succ k ih => exact (ih (by omega)).extend hn inv (by omega)

theorem cast_highest (hn : 0 < n) : ((n ^ d - 1 : Nat) : Int) = n ^ d - 1 := by
  rw [Int.natCast_sub (Nat.pow_pos hn), Int.natCast_pow]
  rfl

theorem walk_inOrder (hn : 0 < n) (inv : Inverse n d (J b) A) (s : Vec) :
    InOrder n d A s (n ^ d - 1) (walk n d b s) :=
  walkFor_inOrder hn inv (Int.le_of_eq (cast_highest hn))

theorem fills_of_inverse (hn : 0 < n) (inv : Inverse n d (J b) A) : Fills n d b s := fun x => by
  rw [(walk_inOrder hn inv s).mem, cast_highest hn]
  exact (rank_bounds hn A s x).2

theorem number_eq (hn : 0 < n) (inv : Inverse n d (J b) A) (x : Vec) : number n d b s x = 1 + rank n d A s x := by
  have mem : wrap n d x ∈ walk n d b s := fills_of_inverse hn inv x
  rw [number, if_pos mem, (walk_inOrder hn inv s).index x mem, Int.add_comm]

theorem position_proof : PositionStatement := by
  intro n d b s A hn inv
  refine ⟨fun t ht => ?_, number_eq hn inv⟩
  rw [number_eq hn inv, rank, value_congr (digits_place inv ht)]

/-! ## Filling -/

/-- The cell is `s + J t` for some `t`. -/
def Reachable (n d : Nat) (b : Nat → Vec) (s : Vec) (cell : Cell) : Prop :=
  ∃ t, cell = wrap n d fun i => s i + apply d (J b) t i

theorem walkFor_reachable (k : Nat) :
    Reachable n d b s ((walkFor n d b s k).getLastD []) ∧ ∀ cell ∈ walkFor n d b s k, Reachable n d b s cell := by
  induction k with
  | zero =>
    have start : Reachable n d b s (wrap n d s) := ⟨fun _ => 0, by simp [apply, dot_zero]⟩
    simpa [walkFor] using start
  | succ k ih =>
    rw [walkFor, extend]
    split
    next j found =>
      have hj : j < d := List.mem_range.mp (List.mem_of_find?_eq_some found)
      obtain ⟨⟨t, last⟩, earlier⟩ := ih
      have new : Reachable n d b s (jump n d (walkFor n d b s k) (b j)) := by
        refine ⟨fun i => t i + onesUpTo j i, ?_⟩
        rw [jump_eq last, step_eq_blocks b hj]
        simp only [apply, dot_add, Int.add_assoc]
      exact ⟨by simpa using new, List.forall_mem_append.mpr ⟨earlier, by simpa using new⟩⟩
    next => exact ih

theorem inverse_of_fills (hn : 0 < n) (fills : Fills n d b s) : ∃ A, Inverse n d (J b) A := by
  refine Surjective.inverse hn fun y => ?_
  obtain ⟨t, same⟩ := (walkFor_reachable _).2 _ (fills fun i => s i + y i)
  exact ⟨t, fun i hi => (wrap_eq_iff.mp same.symm i hi).rearrange (by omega)⟩

theorem filling_proof : FillingStatement :=
  fun _ _ _ _ hn => ⟨inverse_of_fills hn, fun ⟨_, inv⟩ => fills_of_inverse hn inv⟩

/-! ## The jump back -/

/-- The last move turns every digit of the highest number into 0. -/
theorem jump_back_proof : JumpBackStatement := by
  refine ⟨fun n d b s hn hd fills => ?_, by decide +kernel⟩
  obtain ⟨A, inv⟩ := inverse_of_fills hn fills
  obtain ⟨x, last, highest⟩ := (walk_inOrder hn inv s).last
  rw [cast_highest hn, rank_highest_iff hn] at highest
  rw [jump_eq last, wrap_eq_iff_rank hn inv s, rank_start]
  refine value_lowest fun j hj => ?_
  rw [digits_step inv x (by omega) j hj, bump, if_pos (by omega), highest j hj]
  simp

end Jumps
