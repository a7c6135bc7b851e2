set_option linter.unusedVariables false

-- lemma-1: In a magic 3x3 square, let S be the line sum, M the centre, C the sum of the four
-- corners, and E the sum of the four edge cells between them. Then: (1) 2C + E = 4S; (2) M + C + E
-- = 3S; (3) C + 2M = 2S; (4) C - M = S; (5) 3M = S.

theorem lemma_1_1
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : (2 : Rat) * a1_1 + a1_2 + (2 : Rat) * a1_3 + (-4 : Rat) * S + (2 : Rat) * a3_1 + a3_2 + (2 : Rat) * a3_3 + a2_1 + a2_3 = (0 : Rat) := by
  have key : (2 : Rat) * a1_1 + a1_2 + (2 : Rat) * a1_3 + (-4 : Rat) * S + (2 : Rat) * a3_1 + a3_2 + (2 : Rat) * a3_3 + a2_1 + a2_3 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms lemma_1_1

theorem lemma_1_2
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + a1_2 + a1_3 + (-3 : Rat) * S + a2_1 + a2_2 + a2_3 + a3_1 + a3_2 + a3_3 = (0 : Rat) := by
  have key : a1_1 + a1_2 + a1_3 + (-3 : Rat) * S + a2_1 + a2_2 + a2_3 + a3_1 + a3_2 + a3_3 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a2_1 + a2_2 + a2_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms lemma_1_2

theorem lemma_1_3
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + (2 : Rat) * a2_2 + a3_3 + (-2 : Rat) * S + a1_3 + a3_1 = (0 : Rat) := by
  have key : a1_1 + (2 : Rat) * a2_2 + a3_3 + (-2 : Rat) * S + a1_3 + a3_1 = (1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms lemma_1_3

theorem lemma_1_4
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + a3_1 + (-1 : Rat) * S + a1_3 + a3_3 + (-1 : Rat) * a2_2 = (0 : Rat) := by
  have key : a1_1 + a3_1 + (-1 : Rat) * S + a1_3 + a3_3 + (-1 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a2_1 + a2_2 + a2_3 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms lemma_1_4

theorem lemma_1_5
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : (3 : Rat) * a2_2 + (-1 : Rat) * S = (0 : Rat) := by
  have key : (3 : Rat) * a2_2 + (-1 : Rat) * S = (1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (1 : Rat) * (a2_1 + a2_2 + a2_3 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms lemma_1_5

theorem lemma_1
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : (2 : Rat) * a1_1 + a1_2 + (2 : Rat) * a1_3 + (-4 : Rat) * S + (2 : Rat) * a3_1 + a3_2 + (2 : Rat) * a3_3 + a2_1 + a2_3 = (0 : Rat) ∧
      a1_1 + a1_2 + a1_3 + (-3 : Rat) * S + a2_1 + a2_2 + a2_3 + a3_1 + a3_2 + a3_3 = (0 : Rat) ∧
      a1_1 + (2 : Rat) * a2_2 + a3_3 + (-2 : Rat) * S + a1_3 + a3_1 = (0 : Rat) ∧
      a1_1 + a3_1 + (-1 : Rat) * S + a1_3 + a3_3 + (-1 : Rat) * a2_2 = (0 : Rat) ∧
      (3 : Rat) * a2_2 + (-1 : Rat) * S = (0 : Rat) := by
  exact ⟨lemma_1_1 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    lemma_1_2 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    lemma_1_3 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    lemma_1_4 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    lemma_1_5 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8⟩

#print axioms lemma_1

theorem lemma_1_has_squares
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

#print axioms lemma_1_has_squares
