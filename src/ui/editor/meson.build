rare_sources += files(
  'drawing_board.c',
  'editor.c',
  'editor_view.c',
  'test_play.c',
)
