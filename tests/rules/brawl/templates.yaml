templates:
  - {name: Rowdy, grit: 0}
  - {name: Bruiser, grit: 2}
