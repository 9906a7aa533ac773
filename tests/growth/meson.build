# The game as it may be one day: with one more game and one more level, and src/ as it is. The
# linker takes the registry and the assets from here, and so leaves the library's own alone.
grown_assets = custom_target(
  'grown-assets',
  input: [embedded, 'levels/99-added.level'],
  output: 'asset_table.c',
  command: embed,
)
grown = executable(
  'spaceballs-grown',
  [main_source, 'registry.c', 'sprint.c', grown_assets],
  include_directories: '..',
  override_options: ['werror=false'],
  dependencies: spaceballs_dep,
)
