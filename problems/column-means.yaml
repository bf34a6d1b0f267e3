format: 1
title: Column means
languages: [python]
libraries: [numpy]
reference: ../reference/column-means/means.ipynb
solutions:
  - {source: ../reference/column-means/wrong/row_means.ipynb, expect: WA}
samples:
  - {code: "column_means([[1, 2], [3, 6]])", returns: [2, 4]}
tests:
  - {code: "column_means([[5]])"}
  - {code: "column_means([[1, 2, 3]])", hint: "What if there is only one row?"}
  - {code: "column_means([[0.5, -1], [0.25, 1], [0, 3]])"}
