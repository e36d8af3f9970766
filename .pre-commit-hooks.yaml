- id: odsgen-format
  name: odsgen --format
  description: Lays out TableGen files in the style of MLIR's own.
  entry: odsgen --format -i
  language: python
  files: \.td$
