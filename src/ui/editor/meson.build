rare_sources += files(
  'editor.c',
  'editor_view.c',
  'map_cursor.c',
  'map_settings.c',
  'test_play.c',
)
