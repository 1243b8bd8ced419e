// How the book looks. The manuscript calls these functions, and pandoc writes the rest.
// `words` is put before it, in the book's language.
#let with-page(phrase, page) = phrase.split("{page}").map(text).join(page)
#let (blue, orange, grey) = (rgb("#005a8d"), rgb("#c25400"), luma(90))
#let hairline = 0.5pt + luma(190)
#let shaded = (fill: luma(244), inset: 6pt, radius: 2pt, width: 100%, breakable: false)
#let fallback = ("NanumGothic", "DejaVu Sans")
#let (tight, loose) = ((leading: 0.62em, spacing: 1.05em), (leading: 0.8em, spacing: 1.35em))
#let hangul = regex("\p{Hangul}+")
#let slanted(letter) = box(skew(ax: -12deg, letter)) // the Korean font has no italics

#let anchor(name) = [#metadata(none)#label(name)]
#let page-of(name) = context link(locate(label(name)))[#with-page(words.page, str(locate(label(name)).page()))]
#let aside(body) = text(9.5pt, grey, body)
#let horizontalrule = none // pandoc calls it
#let unlisted(level, title) = heading(level: level, outlined: false, bookmarked: true, title)
#let chapters = heading.where(level: 1).or(heading.where(level: 2))

#let running-head = context {
  let number = here().page()
  // The headings in force at the top of the page.
  let begun(at) = at.page < number or (at.page == number and at.y < 30mm and at.x < 30mm)
  let so-far(headings) = query(headings).filter(it => begun(it.location().position()))
  if query(chapters).all(it => it.location().page() != number) {
    let start = so-far(chapters).last()
    let section = so-far(heading.where(level: 3).after(start.location())).map(it => it.body)
    let names = (start.body, h(1fr), section.at(-1, default: none))
    aside(emph(if calc.odd(number) { names.rev() } else { names }.join()))
  }
}
#let folio = context align(if calc.odd(here().page()) { right } else { left }, str(here().page()))

#let book(body) = {
  set document(title: "Fewer Dimensions", date: none)
  set text(11pt, font: ("Libertinus Serif", ..fallback), lang: words.language, costs: (hyphenation: 300%))
  show hangul: set text(0.85em, top-edge: 0.77em)
  show raw: it => { show hangul: set text(1em / 0.85); it }
  show emph: it => { show regex("\p{Hangul}"): slanted; it }
  set par(justify: true, ..if words.language == "en" { tight } else { loose })
  set page("a4", margin: (inside: 24mm, outside: 20mm, top: 25mm, bottom: 24mm))
  set list(indent: 0.6em)
  set enum(indent: 0.6em)
  show link: set text(blue)
  show link: it => if type(it.dest) == label { [#it #aside[(#page-of(str(it.dest)))]] } else { it }
  show math.equation.where(block: false): box
  show math.equation.where(block: true): set math.mat(row-gap: 0.45em, column-gap: 0.8em)
  show heading: set text(blue)
  show heading: set par(justify: false)
  show heading: set block(above: 1.5em, below: 0.8em)
  show chapters: set text(24pt)
  show chapters: set block(below: 0.9em)
  show heading.where(level: 3): set text(14pt)
  show heading.where(level: 4): set text(11.5pt)

  show raw.where(block: false): it => if it.text.len() < 20 { box(it) } else { it }
  show raw: set text(font: ("DejaVu Sans Mono", ..fallback))
  show raw.where(block: true): set text(7.5pt) // at this size, 100 characters fit
  show raw.where(block: true): set par(justify: false, leading: 0.7em)
  show raw.where(block: true, lang: "python"): set block(..shaded)
  set table(inset: (x: 6pt, y: 3.8pt), stroke: none)
  set table.hline(stroke: 0.5pt + grey)
  show table: set text(10pt)
  show table: set par(justify: false)
  show table: block.with(stroke: (y: 0.8pt + grey))
  show table.cell.where(y: 0): strong
  show figure: set block(spacing: 1.3em)

  page(align(center + horizon)[
    #text(40pt, blue, weight: "bold")[Fewer Dimensions]

    #text(17pt)[#words.subtitle]
    #v(25mm)
    // The course's one picture: points, and their shadows on an axis.
    #box(width: 110mm, height: 50mm, rotate(-20deg, block(width: 100%, height: 100%, {
      set align(left)
      place(horizon, line(length: 100%, stroke: 1.2pt + blue))
      for (x, y) in ((8, 7), (20, -10), (31, 13), (44, -6), (55, 9), (68, -15), (81, 6), (99, -9)) {
        let at(down, shape) = place(horizon, dx: (x - 1.5) * 1mm, dy: down * 1mm, shape)
        at(y / 2, move(dx: 1.5mm, rect(width: 0.5pt, height: calc.abs(y) * 1mm, fill: grey)))
        at(y, circle(radius: 1.5mm, fill: blue))
        at(0, rotate(45deg, square(size: 3mm, fill: orange)))
      }
    })))
    #v(25mm)
    #text(13pt)[#emph(words.motto)]
  ])
  set page(header: running-head, footer: folio)
  page(columns: 2, {
    place(top, float: true, scope: "parent", unlisted(1, words.contents))
    set text(9.5pt)
    set par(justify: false, ..tight)
    show link: set text(black)
    show outline.entry: it => if it.level < 3 {
      set text(weight: "bold", if it.level == 1 { 12pt } else { 9.5pt })
      block(above: 1.3em, below: 0.65em, sticky: true, it)
    } else if it.element.body.at("text", default: "") not in words.unlisted.split("|") { it }
    outline(title: none, depth: 3, indent: level => if level == 2 { 1em } else { 0em })
  })
  body
}

#let division(title, level: 1) = pagebreak(weak: true) + heading(level: level, title)
#let lesson(number, title) = division(title, level: 2) + anchor("lesson-" + number)
#let part(title, body) = page(footer: none, v(40mm) + heading(title) + body)
#let listed(number, title, question) = block(above: 1.5em, width: 100%)[
  #text(blue, strong(title))#h(1fr)#page-of("lesson-" + number)\
  #emph(question)
]
#let small-print(body) = text(8.5pt, { set par(justify: false); body })
#let back(title, count, body) = page(columns: count, {
  place(top, float: true, scope: "parent", clearance: 2em, heading(title))
  set text(10pt)
  set par(justify: count == 1)
  body
})
#let group(title, body) = unlisted(3, title) + body
#let glossary(body) = { show par: block.with(breakable: false); body }

#let cell(code, sticky) = block(sticky: sticky, raw(code, lang: "python", block: true))
#let result(body) = block(above: 0.7em, inset: (x: 6pt, y: 2pt), width: 100%, breakable: false, body)
// A wide table is shrunk, since its column names cannot wrap.
#let frame(body) = result(layout(room => {
  show table: set text(9pt)
  show table: set align(right)
  let width = measure(body).width
  let wide = scale(room.width / width * 100%, reflow: true, block(width: width, body))
  align(center, if width > room.width { wide } else { body })
}))
// One scale for all, so that their lettering is of one size.
#let picture(file, alt, pixels) = figure(image(file, alt: alt, width: calc.min(pixels * 0.5pt, 466pt)))
#let still(file, alt, ..cuts) = context {
  let cuts = cuts.pos()
  let whole = image(file, alt: alt, width: if cuts.len() > 2 { 440pt } else { 380pt })
  let (width, height) = measure(whole)
  for (start, end) in cuts.windows(2) {
    let piece = place(top, dy: -start * height, block(height: height, whole))
    piece = block(width: width, height: (end - start) * height, clip: true, piece)
    align(center, block(stroke: hairline, inset: 3pt, sticky: end == 1, piece))
  }
  align(center, block(above: 0.6em, below: 1.4em, aside(emph(alt))))
}

// The rule stands in the margin, since code needs the whole width.
#let ruled(colour, body) = block(
  stroke: (left: 2pt + colour), outset: (left: 8pt, y: 3pt), above: 1.4em, below: 1.3em,
  width: 100%, breakable: false, body,
)
#let prediction(body) = ruled(orange, body)
#let exercise(key, body) = ruled(blue, {
  body
  block(above: 0.8em, width: 100%, align(right, aside[
    #anchor("from-" + key)#words.hint, #page-of("hint-" + key) ·
    #words.solution, #page-of("answer-" + key)
  ]))
})
#let turn-to(key, title) = ruled(orange)[#anchor("from-" + key)_#title, #page-of("answer-" + key)._]
#let pointing(body, where) = grid(columns: (1fr, auto), gutter: 0.6em, align: bottom, body, aside(where))
#let hidden(key, comment) = block(..shaded, pointing(
  anchor("from-" + key) + text(9.4pt, raw(comment, lang: "python")),
  [#words.hidden, #page-of("answer-" + key)],
))
#let together(body) = block(breakable: false, body)
#let recalled(body) = block(sticky: true, text(grey, body))
#let entry(kind, key, title, body) = {
  let title = anchor(kind + "-" + key) + strong(title)
  block(above: 1.6em, below: 0.7em, sticky: true, pointing(title, with-page(words.from, page-of("from-" + key))))
  body
}
