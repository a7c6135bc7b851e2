"""What a sheet of puzzles is made of: the choices, the squares, and the places of the clues."""
