small_sources += files(
  'commands.c',
  'game_options.c',
  'headless.c',
  'interactive.c',
  'options.c',
  'pilot_name.c',
)
rare_sources += files(
  'achievements.c',
  'arcade.c',
  'arcade_doctor.c',
  'arcade_reports.c',
  'arcade_setup.c',
  'check.c',
  'completion.c',
  'contest.c',
  'live_standings.c',
  'match.c',
  'merge.c',
  'roster.c',
  'tournament.c',
  'tournament_report.c',
)
