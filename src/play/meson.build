sources += files(
  'attempt.c',
  'game_clock.c',
  'live_game.c',
  'notes.c',
  'program_pilot.c',
  'session.c',
  'slow_replay.c',
)
