sources += files(
  'backdrop.c',
  'blocks.c',
  'bodies.c',
  'canvas.c',
  'look.c',
  'dots.c',
  'game_layout.c',
  'hints.c',
  'lettering.c',
  'log_pane.c',
  'raster.c',
  'solid.c',
)
