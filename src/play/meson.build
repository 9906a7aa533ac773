sources += files(
  'attempt.c',
  'conduct.c',
  'drawing.c',
  'live_game.c',
  'notes.c',
  'pilot_log.c',
  'program_pilot.c',
  'session.c',
  'slow_motion.c',
  'stopwatch.c',
)
