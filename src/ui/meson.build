sources += files('display.c')
small_sources += files(
  'app.c',
  'detail_control.c',
  'loop.c',
  'partial_picture.c',
  'screen.c',
  'screen_stack.c',
  'terminfo.c',
)
subdir('arcade')
subdir('editor')
subdir('game')
subdir('picture')
subdir('screens')
subdir('terminal')
subdir('export')
