sources += files(
  'contest.c',
  'controls.c',
  'draw.c',
  'layout.c',
  'melee.c',
  'pilot.c',
  'rules.c',
  'state.c',
)
rare_sources += files(
  'counters.c',
  'time_trial.c',
)
