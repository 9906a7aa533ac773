sources += files(
  'arena.c',
  'controls.c',
  'draw.c',
  'duel.c',
  'rules.c',
  'ace/ace.c',
  'ace/forecast.c',
  'ace/hunt.c',
  'ace/race.c',
  'ace/route.c',
)
small_sources += files('debrief.c')
rare_sources += files(
  'contest.c',
  'counters.c',
  'time_trial.c',
)
subdir('ladder')
