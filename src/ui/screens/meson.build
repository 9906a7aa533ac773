small_sources += files(
  'campaign_map.c',
  'friends.c',
  'help.c',
  'joining.c',
  'level_picker.c',
  'list.c',
  'menu.c',
  'menu_view.c',
  'page.c',
  'saved_games.c',
  'settings.c',
)
