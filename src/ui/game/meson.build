small_sources += files(
  'daily.c',
  'daily_view.c',
  'debrief.c',
  'game_screen.c',
  'game_view.c',
  'goals.c',
  'lobby_view.c',
  'local_game.c',
  'logbook.c',
  'mission.c',
  'replay_viewer.c',
  'room.c',
  'watch.c',
)
rare_sources += files(
  'challenge_run.c',
  'followed_file.c',
  'playback.c',
  'replay_overview.c',
  'show.c',
  'slides.c',
)
