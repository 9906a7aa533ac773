sources += files(
  'attempt.c',
  'live_game.c',
  'notes.c',
  'program_pilot.c',
  'session.c',
  'slow_motion.c',
)
