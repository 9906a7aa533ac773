sources += files(
  'attempt.c',
  'game_clock.c',
  'live_game.c',
  'pilot_log.c',
  'program_pilot.c',
  'session.c',
  'slow_replay.c',
)
