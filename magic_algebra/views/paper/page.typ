// The page, and a function for each part that layout.py names. It reads no file and imports nothing.
#set document(date: none)
#set page(paper: "a4", margin: 20mm, numbering: "1")
#set text(font: "New Computer Modern", size: 10pt, hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 1.1em)
#show heading: set block(above: 1.6em, below: 1em)

#let tallest = 235mm
#let rule = 0.4pt
#let blank(ems) = box(width: ems * 1em, height: 1.6em, stroke: (bottom: rule))
#let lead(body) = block(sticky: true, breakable: false, par(body))
#let bold(body) = text(weight: "bold", body)

// Shrinks what is wider than the room, or taller than a page.
#let fit(room, body) = context {
  let size = measure(body)
  let factor = calc.min(1, room / calc.max(size.width, 1pt), tallest / calc.max(size.height, 1pt))
  if factor < 1 { scale(factor * 100%, reflow: true, box(width: size.width, body)) } else { body }
}

#let marked(body) = grid.cell(fill: luma(225), bold(body))

// A label is as wide as its grid, unless that would leave only a few words to a line.
#let labelled(room, label, body) = context {
  let body = fit(room, body)
  if label == none { return box(body) }
  let width = calc.min(room, calc.max(measure(body).width, calc.min(measure(label).width + 1pt, 45mm)))
  box(width: width, stack(spacing: 0.6em, label, body))
}

#let tile(room, label, columns, height, cells) = labelled(room, label, grid(
  columns: columns, rows: height * 1em, stroke: rule, inset: (x: 0.5em), align: center + horizon, ..cells,
))

#let spot(body) = grid.cell(stroke: rule, body)
#let sketch(room, label, columns, width, cells) = labelled(room, label, grid(
  columns: (width * 1em,) * columns, rows: 1.8em, align: center + horizon, ..cells,
))

#let gallery(..drawings) = block({
  set par(leading: 1.2em)
  drawings.pos().join(h(2em, weak: true) + sym.zws)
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

#let steps(..items) = enum(spacing: 0.9em, ..items)
#let beside(width, tile, steps) = block(breakable: false, grid(columns: (width, 1fr), column-gutter: 6mm, tile, steps))

// A table that is wider than the room gets a smaller font, so that it can still run over pages.
#let tabular(room, widths, aligns, header, cells) = context {
  let body = table(
    columns: widths, align: aligns, stroke: none, inset: (x: 0.6em, y: 0.4em),
    table.header(..header, table.hline(stroke: rule)), ..cells,
  )
  set text(size: calc.min(1, room / measure(body).width) * 0.999em)
  body
}

#let typed(room, lines) = context {
  set text(font: "DejaVu Sans Mono", size: 0.85em)
  block(stack(spacing: 0.6em, ..lines.map(line => fit(room, box(height: 0.75em, line)))))
}
