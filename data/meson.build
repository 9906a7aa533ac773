# Built into the program, and offered in this order.
embedded = files(
  'arenas/fortress.arena',
  'arenas/open.arena',
  'arenas/ring.arena',
  'arenas/slalom.arena',
  'art/backdrops.txt',
  'art/digits.txt',
  'art/figures.txt',
  'art/letters.txt',
  'art/logo.txt',
  'octave/adapter.m',
  'octave/canvas.m',
  'pilots/asteroids.c',
  'pilots/asteroids.py',
  'pilots/melee.c',
  'pilots/melee.py',
  'pilots/starter.c',
  'pilots/starter.py',
  'report/style.css',
  'themes/1-default.theme',
  'themes/2-light.theme',
  'themes/3-colorblind.theme',
  'themes/4-clear.theme',
  'words/names.txt',
)
subdir('levels')
subdir('missions')
subdir('terminfo')

embed = [python, files('embed.py'), '@OUTPUT@', '@INPUT@']
asset_table = custom_target(
  'assets',
  input: embedded,
  output: 'asset_table.c',
  command: embed,
)

install_subdir('pilots', install_dir: get_option('datadir') / 'spaceballs', exclude_directories: '__pycache__')

datadir = get_option('datadir')
install_subdir('themes', install_dir: datadir / 'spaceballs')
install_data(
  'completions/spaceballs.bash',
  rename: 'spaceballs',
  install_dir: datadir / 'bash-completion/completions',
)
install_data('completions/_spaceballs', install_dir: datadir / 'zsh/site-functions')
install_data('completions/spaceballs.fish', install_dir: datadir / 'fish/vendor_completions.d')
