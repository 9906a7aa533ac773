sources += files('attempt.c', 'session.c')
small_sources += files(
  'history.c',
  'live_game.c',
  'notes.c',
  'pilot_log.c',
  'prediction.c',
  'program_pilot.c',
  'slow_motion.c',
  'stopwatch.c',
)
rare_sources += files(
  'commentary.c',
  'reply.c',
  'score_challenge.c',
)
