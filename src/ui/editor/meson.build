rare_sources += files(
  'drawing_board.c',
  'editor.c',
  'editor_view.c',
  'map_settings.c',
  'test_play.c',
)
