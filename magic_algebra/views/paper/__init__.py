"""What goes on paper: the formulas in plain text, the layout that LaTeX and Typst share, and the making of a PDF."""
