# Built into the program, and offered in this order.
embedded = files(
  'arenas/fortress.arena',
  'arenas/open.arena',
  'arenas/ring.arena',
  'arenas/slalom.arena',
)

asset_table = custom_target(
  input: embedded,
  output: 'asset_table.c',
  command: [python, files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
