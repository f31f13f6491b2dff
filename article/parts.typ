// The article's layout, figures and tables. publish/article.py supplies `data`.

#let data = json(bytes(sys.inputs.data))
#let ink = rgb("#1f3f66")
#let grey = luma(85)

// Plain text, with proper signs.
#let typeset(plain) = {
  let signed = plain.replace(regex("(^| )-(\d)"), m => m.captures.join("−"))
  let quoted = signed.replace(regex("\"(.*?)\""), m => "“" + m.captures.first() + "”")
  quoted.replace(" x ", " × ").replace(" = ", "\u{a0}=\u{a0}").replace("'", "’")
}

// A figure of the catalog at its own size, under the number that it has everywhere.
#let plot(name, placement: auto, caption: none) = {
  let entry = data.figures.at(name)
  [#figure(
    image("/figures/" + name + ".pdf", alt: entry.alt),
    caption: if caption == none { typeset(entry.caption) } else { caption },
    numbering: (..) => entry.number,
    placement: placement,
  )#label(name)]
}

// Two single-column figures side by side. Each argument gives a figure's name and its caption.
#let plot-pair(..captions) = place(auto, float: true, grid(
  columns: (85mm, 85mm),
  column-gutter: 4mm,
  ..captions.named().pairs().map(((name, caption)) => plot(name, placement: none, caption: caption)),
))

#let ruled(number, caption, header, placement: auto, ..arguments) = figure(
  {
    set text(8.5pt)
    set par(justify: false, leading: 0.45em)
    table(
      stroke: none,
      inset: (x: 4pt, y: 2.8pt),
      table.header(table.hline(stroke: 0.8pt), ..header, table.hline(stroke: 0.4pt)),
      ..arguments,
      table.hline(stroke: 0.8pt),
    )
  },
  kind: table,
  caption: caption,
  numbering: (..) => number,
  placement: placement,
)

#let comparison-table = {
  let metrics = data.cells.map(cell => cell.metric).dedup()
  let methods = data.cells.map(cell => (cell.classifier, cell.selector)).dedup()
  let format-row(classifier, selector) = {
    let is-first = selector == methods.first().last()
    if is-first { (table.hline(stroke: 0.2pt), classifier) } else { ([],) }
    (selector,)
    for cell in data.cells.filter(cell => (cell.classifier, cell.selector) == (classifier, selector)) {
      (cell.estimate, text(grey, emph(cell.published)))
    }
  }
  ruled(
    "1",
    typeset(data.table1_caption.replace("in the rows marked \"reported\"", "in grey italics")),
    (
      [*Classifier*],
      [*Selector*],
      ..metrics.map(metric => table.cell(colspan: 2, align: center, strong(metric))),
    ),
    columns: (auto, 1fr) + (auto,) * 2 * metrics.len(),
    align: (x, y) => if x >= 2 and calc.even(x) { right } else { left },
    inset: (x, y) => if x < 2 { 2.6pt } else {
      (y: 2.6pt) + if calc.even(x) { (left: 5pt, right: 1.5pt) } else { (left: 1.5pt, right: 3pt) }
    },
    ..methods.map(key => format-row(..key)).flatten(),
  )
}

#let verdict-table(number, paper, caption) = {
  let format-row(claim) = (
    table.hline(stroke: 0.2pt),
    claim.id,
    [*#typeset(claim.claim)* (#claim.where). #typeset(claim.evidence)],
    [#typeset(claim.value) \ #text(8pt, grey, typeset(claim.effect + "; must be " + claim.criterion))],
    strong(claim.verdict),
  )
  ruled(
    number,
    caption,
    ([], [*The authors' claim*, and our evidence], [*Effect* (95% interval)], [*Verdict*]),
    columns: (auto, 1fr, 4.9cm, 1.95cm),
    align: left,
    ..data.claims.filter(claim => claim.paper == paper).map(format-row).flatten(),
  )
}

#let remark-table(number, caption) = ruled(
  number,
  caption,
  ([], [*Kind*], [*The paper's statement*, and what we found]),
  placement: none,
  columns: (auto, auto, 1fr),
  align: left,
  ..data.remarks.sorted(key: remark => remark.kind != "erratum").map(remark => (
    table.hline(stroke: 0.2pt),
    remark.id,
    remark.kind,
    [*#typeset(remark.claim)* (#remark.where). #typeset(remark.evidence)],
  )).flatten(),
)

#let paper(title: none, subtitle: none, author: none, note: none, body) = {
  set document(title: title, author: author, date: none)
  set page(
    "a4",
    margin: (x: 1.8cm, top: 2cm, bottom: 2.2cm),
    footer: context text(8pt, grey, grid(columns: (1fr, auto), title, counter(page).display())),
  )
  set text(10.5pt, font: "Libertinus Serif", lang: "en", region: "gb")
  set par(justify: true, leading: 0.58em, spacing: 0.9em)
  set heading(numbering: "1.1")
  set math.equation(numbering: none)
  show heading: set text(ink)
  show heading.where(level: 1): set text(13pt)
  show heading.where(level: 2): set text(11pt)
  show figure.caption: it => align(left, text(8.5pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ])
  show figure.where(kind: table): set figure.caption(position: top)
  show bibliography: set text(8pt)
  show bibliography: set par(justify: false, leading: 0.4em, spacing: 0.55em)
  show data.warning: set text(red, weight: "bold")

  par(text(19pt, ink, strong(title)))
  par(text(13pt, ink, subtitle))
  text(11pt, author)
  linebreak()
  text(9pt, grey, note)
  body
}
