small_sources += files('arcade.c')
rare_sources += files(
  'account.c',
  'board_list.c',
  'listeners.c',
  'meeting.c',
  'menu_rows.c',
  'news.c',
  'published.c',
)
