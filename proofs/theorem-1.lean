set_option linter.unusedVariables false

-- theorem-1: Add two magic squares cell by cell, or multiply every cell of one by the same number.
-- The result is magic.

theorem theorem_1
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (b1_1 b1_2 b1_3 b2_1 b2_2 b2_3 b3_1 b3_2 b3_3 Sb : Rat)
    (x y : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    (hb1 : b1_1 + b1_2 + b1_3 = Sb)
    (hb2 : b2_1 + b2_2 + b2_3 = Sb)
    (hb3 : b3_1 + b3_2 + b3_3 = Sb)
    (hb4 : b1_1 + b2_1 + b3_1 = Sb)
    (hb5 : b1_2 + b2_2 + b3_2 = Sb)
    (hb6 : b1_3 + b2_3 + b3_3 = Sb)
    (hb7 : b1_1 + b2_2 + b3_3 = Sb)
    (hb8 : b1_3 + b2_2 + b3_1 = Sb)
    : (x * a1_1 + y * b1_1) + (x * a1_2 + y * b1_2) + (x * a1_3 + y * b1_3) = (x * S + y * Sb) ∧
      (x * a2_1 + y * b2_1) + (x * a2_2 + y * b2_2) + (x * a2_3 + y * b2_3) = (x * S + y * Sb) ∧
      (x * a3_1 + y * b3_1) + (x * a3_2 + y * b3_2) + (x * a3_3 + y * b3_3) = (x * S + y * Sb) ∧
      (x * a1_1 + y * b1_1) + (x * a2_1 + y * b2_1) + (x * a3_1 + y * b3_1) = (x * S + y * Sb) ∧
      (x * a1_2 + y * b1_2) + (x * a2_2 + y * b2_2) + (x * a3_2 + y * b3_2) = (x * S + y * Sb) ∧
      (x * a1_3 + y * b1_3) + (x * a2_3 + y * b2_3) + (x * a3_3 + y * b3_3) = (x * S + y * Sb) ∧
      (x * a1_1 + y * b1_1) + (x * a2_2 + y * b2_2) + (x * a3_3 + y * b3_3) = (x * S + y * Sb) ∧
      (x * a1_3 + y * b1_3) + (x * a2_2 + y * b2_2) + (x * a3_1 + y * b3_1) = (x * S + y * Sb) := by
  (repeat' apply And.intro) <;> grind only

#print axioms theorem_1

theorem theorem_1_has_squares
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

#print axioms theorem_1_has_squares
