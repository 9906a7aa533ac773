sources += files(
  'bounce.c',
  'controls.c',
  'draw.c',
  'pilot.c',
  'rules.c',
)
small_sources += files('level.c')
rare_sources += files(
  'counters.c',
  'editing.c',
  'search.c',
  'solution.c',
  'throws.c',
  'time_trial.c',
)
