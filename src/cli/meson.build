small_sources += files(
  'achievements.c',
  'arcade.c',
  'commands.c',
  'completion.c',
  'contest.c',
  'game_options.c',
  'headless.c',
  'interactive.c',
  'live_standings.c',
  'options.c',
  'pilot_name.c',
  'tournament.c',
)
