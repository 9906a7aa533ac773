small_sources += files(
  'account.c',
  'arcade.c',
  'board_list.c',
  'listeners.c',
  'meeting.c',
  'menu_rows.c',
  'news.c',
)
