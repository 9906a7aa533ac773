small_sources += files(
  'campaign_map.c',
  'friends.c',
  'help.c',
  'joining.c',
  'key_settings.c',
  'level_picker.c',
  'list.c',
  'menu.c',
  'menu_view.c',
  'page.c',
  'saved_games.c',
  'settings.c',
  'star_chart.c',
  'tabs.c',
)
rare_sources += files(
  'catalog.c',
  'hangar.c',
  'sharing.c',
) # only a voyage needs these
