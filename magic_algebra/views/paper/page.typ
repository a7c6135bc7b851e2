// The page, and a function for each part that layout.py names. It reads no file and imports nothing.
#set document(date: none)
#set page(paper: "a4", margin: 20mm, numbering: "1")
#set text(font: "New Computer Modern", size: 11pt, hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 1.1em)
#show heading: set block(above: 1.6em, below: 1em)

#let tallest = 215mm
#let rule = 0.4pt
#let blank(ems) = box(width: ems * 1em, height: 1.6em, stroke: (bottom: rule))
#let strut = box(height: 2.75em, baseline: 1.1em) // keeps a fraction clear of the lines above and below
#let lead(body) = block(sticky: true, breakable: false, below: 0.9em, par(body))
#let bold(body) = {
  show math.equation: set text(weight: "bold")
  text(weight: "bold", body)
}
#show heading: bold

// Measuring lays a body out once more, which for a large grid takes most of the time and memory.
// So whatever knows its size passes it on.
#let shrinking(room, size) = calc.min(1, room / calc.max(size.width, 1pt), tallest / calc.max(size.height, 1pt))
#let shrunk(room, size, body) = {
  let factor = shrinking(room, size)
  if factor < 1 { scale(factor * 100%, reflow: true, box(width: size.width, body)) } else { body }
}
#let fit(room, body) = context shrunk(room, measure(body), body)

// A label is as wide as its grid, unless that would leave only a few words to a line.
#let labelled(room, label, size, body) = {
  let body = shrunk(room, size, body)
  if label == none { return box(body) }
  let width = calc.max(shrinking(room, size) * size.width, calc.min(measure(label).width + 1pt, label-width, room))
  box(width: width, stack(spacing: 0.6em, label, body))
}

#let marked(body) = grid.cell(fill: luma(225), bold(body))
#let spot(body) = grid.cell(stroke: rule, body)

// Cells of one known size. A sketch rules only its spots.
#let even-grid(room, label, columns, width, heights, cells, stroke: rule) = context labelled(
  room, label, (width: columns * width.to-absolute(), height: heights.sum().to-absolute()),
  grid(columns: (width,) * columns, rows: heights, stroke: stroke, align: center + horizon, ..cells),
)

// Columns as wide as their cells. A first row of no height gives them their least width.
#let fitted-grid(room, label, columns, width, heights, cells) = context {
  let body = grid(
    columns: columns, rows: (0pt, ..heights), stroke: rule, inset: (x: 0.5em), align: center + horizon,
    ..(grid.cell(stroke: none, box(width: width - 1em)),) * columns, ..cells,
  )
  labelled(room, label, measure(body), body)
}

#let gallery(column, gap, drawings) = block({
  set par(leading: 1.2em)
  set text(costs: (widow: 0%, orphan: 0%)) // a page may end after any line of grids
  drawings.map(drawing => if column == none { drawing } else { box(width: column, drawing) }).join(h(gap, weak: true))
})

#let listed(body) = par(hanging-indent: 2em, body)

#let to-fill(label, columns, width, height, points, cells) = (label, grid(
  columns: (width,) * columns, rows: height, stroke: 0.7pt, align: center + horizon,
  ..cells.map(cell => if cell != none { text(size: points, fit(width - 1.5mm, box(cell))) }),
))

// The labels share a row, so that the grids start at one height.
#let sheet-row(width, gap, ..puzzles) = block(breakable: false, above: 6mm, below: 6mm, grid(
  columns: (width,) * puzzles.pos().len(), column-gutter: gap, row-gutter: 2mm, align: bottom,
  ..puzzles.pos().map(array.first), ..puzzles.pos().map(array.last),
))

#let steps(..items) = block(below: 1.4em, enum(spacing: 0.9em, ..items))
#let beside(width, tile, steps) = block(breakable: false, below: 1.4em, grid(
  columns: (width, 1fr), column-gutter: 5mm, tile, steps,
))

// A table that is wider than the room gets a smaller font, so that it can still run over pages.
#let tabular(room, widths, aligns, header, widest, cells) = context {
  let headed(cells) = table(
    columns: widths, align: aligns, stroke: none, inset: (x: 0.6em, y: 0.4em),
    table.header(..header, table.hline(stroke: rule)), ..cells,
  )
  set text(size: calc.min(1, room / measure(headed(widest)).width) * 0.999em)
  headed(cells)
}

#let typed(room, lines) = context {
  set text(font: "DejaVu Sans Mono", size: 0.85em)
  block(stack(spacing: 0.6em, ..lines.map(line => fit(room, box(height: 0.75em, line)))))
}
