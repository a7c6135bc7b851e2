import Jumps.AlwaysSymmetric
import Jumps.Examples
import Jumps.Starts

/-!
# The theorems

Each statement is defined in `Jumps/Statements.lean`. The build prints the axioms on which each theorem rests.
-/
namespace Jumps

theorem position : PositionStatement := position_proof
theorem filling : FillingStatement := filling_proof
theorem line_sums : LineSumsStatement := line_sums_proof
theorem axis_lines : AxisLinesStatement := axis_lines_proof
theorem no_even_order : NoEvenOrderStatement := no_even_order_proof
theorem diagonals : DiagonalsStatement := diagonals_proof
theorem working_starts : WorkingStartsStatement := working_starts_proof
theorem pandiagonal : PandiagonalStatement := pandiagonal_proof
theorem slice_diagonals : SliceDiagonalsStatement := slice_diagonals_proof
theorem nasik : NasikStatement := nasik_proof
theorem point_symmetry : PointSymmetryStatement := point_symmetry_proof
theorem always_symmetric : AlwaysSymmetricStatement := always_symmetric_proof
theorem lopsided_square : LopsidedSquareStatement := lopsided_square_proof
theorem jump_back : JumpBackStatement := jump_back_proof
theorem siamese_square : SiameseSquareStatement := siamese_square_proof
theorem witnesses : WitnessesStatement := witnesses_proof

end Jumps

#print axioms Jumps.position
#print axioms Jumps.filling
#print axioms Jumps.line_sums
#print axioms Jumps.axis_lines
#print axioms Jumps.no_even_order
#print axioms Jumps.diagonals
#print axioms Jumps.working_starts
#print axioms Jumps.pandiagonal
#print axioms Jumps.slice_diagonals
#print axioms Jumps.nasik
#print axioms Jumps.point_symmetry
#print axioms Jumps.always_symmetric
#print axioms Jumps.lopsided_square
#print axioms Jumps.jump_back
#print axioms Jumps.siamese_square
#print axioms Jumps.witnesses
