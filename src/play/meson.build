sources += files(
  'attempt.c',
  'conduct.c',
  'drawing.c',
  'game_clock.c',
  'live_game.c',
  'notes.c',
  'pilot_log.c',
  'program_pilot.c',
  'session.c',
  'slow_replay.c',
  'stopwatch.c',
)
