set_option linter.unusedVariables false

-- corollary-1.1: Subtract the centre M from every cell of a magic 3x3 square. What is left is a
-- magic square with the centre 0 and the line sum 0.

theorem corollary_1_1_1
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + a1_2 + a1_3 + (-3 : Rat) * a2_2 = (0 : Rat) := by
  have key : a1_1 + a1_2 + a1_3 + (-3 : Rat) * a2_2 = (2 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_1

theorem corollary_1_1_2
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a2_1 + a2_3 + (-2 : Rat) * a2_2 = (0 : Rat) := by
  have key : a2_1 + a2_3 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_2

theorem corollary_1_1_3
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a3_1 + a3_2 + a3_3 + (-3 : Rat) * a2_2 = (0 : Rat) := by
  have key : a3_1 + a3_2 + a3_3 + (-3 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (2 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_3

theorem corollary_1_1_4
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a2_1 + (-3 : Rat) * a2_2 + a1_1 + a3_1 = (0 : Rat) := by
  have key : a2_1 + (-3 : Rat) * a2_2 + a1_1 + a3_1 = (-1 : Rat) * (a2_1 + a2_2 + a2_3 + (-1 : Rat) * S) + (2 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (1 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_4

theorem corollary_1_1_5
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_2 + a3_2 + (-2 : Rat) * a2_2 = (0 : Rat) := by
  have key : a1_2 + a3_2 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_5

theorem corollary_1_1_6
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : (-3 : Rat) * a2_2 + a2_3 + a1_3 + a3_3 = (0 : Rat) := by
  have key : (-3 : Rat) * a2_2 + a2_3 + a1_3 + a3_3 = (-1 : Rat) * (a2_1 + a2_2 + a2_3 + (-1 : Rat) * S) + (1 : Rat) * (a1_1 + a2_1 + a3_1 + (-1 : Rat) * S) + (2 : Rat) * (a1_3 + a2_3 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_6

theorem corollary_1_1_7
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + a3_3 + (-2 : Rat) * a2_2 = (0 : Rat) := by
  have key : a1_1 + a3_3 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_3 + a2_2 + a3_1 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_7

theorem corollary_1_1_8
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_3 + a3_1 + (-2 : Rat) * a2_2 = (0 : Rat) := by
  have key : a1_3 + a3_1 + (-2 : Rat) * a2_2 = (1 : Rat) * (a1_1 + a1_2 + a1_3 + (-1 : Rat) * S) + (1 : Rat) * (a3_1 + a3_2 + a3_3 + (-1 : Rat) * S) + (-1 : Rat) * (a1_2 + a2_2 + a3_2 + (-1 : Rat) * S) + (-1 : Rat) * (a1_1 + a2_2 + a3_3 + (-1 : Rat) * S) := by grind only
  grind only

#print axioms corollary_1_1_8

theorem corollary_1_1
    (a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S : Rat)
    (ha1 : a1_1 + a1_2 + a1_3 = S)
    (ha2 : a2_1 + a2_2 + a2_3 = S)
    (ha3 : a3_1 + a3_2 + a3_3 = S)
    (ha4 : a1_1 + a2_1 + a3_1 = S)
    (ha5 : a1_2 + a2_2 + a3_2 = S)
    (ha6 : a1_3 + a2_3 + a3_3 = S)
    (ha7 : a1_1 + a2_2 + a3_3 = S)
    (ha8 : a1_3 + a2_2 + a3_1 = S)
    : a1_1 + a1_2 + a1_3 + (-3 : Rat) * a2_2 = (0 : Rat) ∧
      a2_1 + a2_3 + (-2 : Rat) * a2_2 = (0 : Rat) ∧
      a3_1 + a3_2 + a3_3 + (-3 : Rat) * a2_2 = (0 : Rat) ∧
      a2_1 + (-3 : Rat) * a2_2 + a1_1 + a3_1 = (0 : Rat) ∧
      a1_2 + a3_2 + (-2 : Rat) * a2_2 = (0 : Rat) ∧
      (-3 : Rat) * a2_2 + a2_3 + a1_3 + a3_3 = (0 : Rat) ∧
      a1_1 + a3_3 + (-2 : Rat) * a2_2 = (0 : Rat) ∧
      a1_3 + a3_1 + (-2 : Rat) * a2_2 = (0 : Rat) := by
  exact ⟨corollary_1_1_1 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_2 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_3 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_4 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_5 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_6 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_7 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8,
    corollary_1_1_8 a1_1 a1_2 a1_3 a2_1 a2_2 a2_3 a3_1 a3_2 a3_3 S ha1 ha2 ha3 ha4 ha5 ha6 ha7 ha8⟩

#print axioms corollary_1_1

theorem corollary_1_1_has_squares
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

#print axioms corollary_1_1_has_squares
