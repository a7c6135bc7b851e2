set_option linter.unusedVariables false

-- theorem-2: Every magic 3x3 square has the form (13), for exactly one choice of three numbers M, A
-- and B. That form is M*(7) + A*(11) + B*(12), with three squares that the proof shows.

theorem theorem_2_exists
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : ∃ (M A B : Rat),
      a1_1 = M + A ∧
      a1_2 = M + (-1 : Rat) * A + (-1 : Rat) * B ∧
      a1_3 = M + B ∧
      a2_1 = M + (-1 : Rat) * A + B ∧
      a2_2 = M ∧
      a2_3 = M + A + (-1 : Rat) * B ∧
      a3_1 = M + (-1 : Rat) * B ∧
      a3_2 = M + A + B ∧
      a3_3 = M + (-1 : Rat) * A := by
  have key1 : a1_1 + a1_2 + a1_3 + (-3 : Rat) * a2_2 = (2 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  have key2 : a1_1 + a2_1 + (-1 : Rat) * a1_3 + (-1 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  have key3 : a1_3 + a2_3 + (-1 : Rat) * a1_1 + (-1 : Rat) * a2_2 = (1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) := by grind only
  have key4 : a1_3 + a3_1 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) := by grind only
  have key5 : (-1 : Rat) * a1_1 + (-1 : Rat) * a1_3 + a2_2 + a3_2 = (-1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) := by grind only
  have key6 : a1_1 + a3_3 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  refine ⟨a2_2, a1_1 + (-1 : Rat) * a2_2, a1_3 + (-1 : Rat) * a2_2, ?_⟩
  (repeat' apply And.intro) <;> grind only

#print axioms theorem_2_exists

theorem theorem_2_unique
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (M A B : Rat)
    (h1 : a1_1 = M + A)
    (h2 : a1_2 = M + (-1 : Rat) * A + (-1 : Rat) * B)
    (h3 : a1_3 = M + B)
    (h4 : a2_1 = M + (-1 : Rat) * A + B)
    (h5 : a2_2 = M)
    (h6 : a2_3 = M + A + (-1 : Rat) * B)
    (h7 : a3_1 = M + (-1 : Rat) * B)
    (h8 : a3_2 = M + A + B)
    (h9 : a3_3 = M + (-1 : Rat) * A)
    : M = a2_2 ∧ A = a1_1 + (-1 : Rat) * a2_2 ∧ B = a1_3 + (-1 : Rat) * a2_2 := by
  (repeat' apply And.intro) <;> grind only

#print axioms theorem_2_unique

theorem theorem_2_is_magic
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (M A B : Rat)
    (h1 : a1_1 = M + A)
    (h2 : a1_2 = M + (-1 : Rat) * A + (-1 : Rat) * B)
    (h3 : a1_3 = M + B)
    (h4 : a2_1 = M + (-1 : Rat) * A + B)
    (h5 : a2_2 = M)
    (h6 : a2_3 = M + A + (-1 : Rat) * B)
    (h7 : a3_1 = M + (-1 : Rat) * B)
    (h8 : a3_2 = M + A + B)
    (h9 : a3_3 = M + (-1 : Rat) * A)
    (hS : S = a1_1 + a1_2 + a1_3)
    : a1_1 + a1_2 + a1_3 + (-1 : Rat) * S = (0 : Rat) ∧
      a2_1 + a2_2 + a2_3 + (-1 : Rat) * S = (0 : Rat) ∧
      a3_1 + a3_2 + a3_3 + (-1 : Rat) * S = (0 : Rat) ∧
      a1_1 + a2_1 + a3_1 + (-1 : Rat) * S = (0 : Rat) ∧
      a1_2 + a2_2 + a3_2 + (-1 : Rat) * S = (0 : Rat) ∧
      a1_3 + a2_3 + a3_3 + (-1 : Rat) * S = (0 : Rat) ∧
      a1_1 + a2_2 + a3_3 + (-1 : Rat) * S = (0 : Rat) ∧
      a1_3 + a2_2 + a3_1 + (-1 : Rat) * S = (0 : Rat) := by
  (repeat' apply And.intro) <;> grind only

#print axioms theorem_2_is_magic

theorem theorem_2_has_squares
    : ∃ (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat),
      a1_1 + a1_2 + a1_3 = S ∧
      a2_1 + a2_2 + a2_3 = S ∧
      a3_1 + a3_2 + a3_3 = S ∧
      a1_1 + a2_1 + a3_1 = S ∧
      a1_2 + a2_2 + a3_2 = S ∧
      a1_3 + a2_3 + a3_3 = S ∧
      a1_1 + a2_2 + a3_3 = S ∧
      a1_3 + a2_2 + a3_1 = S := by
  refine ⟨(1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (1 : Rat), (3 : Rat), ?_⟩
  decide +kernel

#print axioms theorem_2_has_squares
