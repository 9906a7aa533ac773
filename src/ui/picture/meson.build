# These are hot or use floor(), which in code that is built for size maps more of the maths library.
sources += files('backdrop.c', 'blocks.c', 'bodies.c', 'canvas.c', 'dots.c', 'lettering.c', 'solid.c')
small_sources += files(
  'banner.c',
  'craft.c',
  'figures.c',
  'game_layout.c',
  'hints.c',
  'log_pane.c',
  'look.c',
  'panel.c',
  'raster.c',
)
rare_sources += files('pages.c', 'zones.c') # only a voyage needs these
