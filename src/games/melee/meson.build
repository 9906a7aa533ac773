sources += files(
  'controls.c',
  'draw.c',
  'layout.c',
  'melee.c',
  'pilot.c',
  'rules.c',
  'state.c',
)
rare_sources += files(
  'contest.c',
  'counters.c',
  'time_trial.c',
)
