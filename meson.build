project(
  'spaceballs',
  'c',
  version: '1.0.0',
  meson_version: '>= 0.56',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

add_project_arguments(
  '-DSPACEBALLS_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and a replay must play on every machine.
  '-ffp-contract=off',
  # Nothing reads errno after a square root, and without that check it is one instruction.
  '-fno-math-errno',
  language: 'c',
)
if host_machine.cpu_family() == 'x86'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif

subdir('data')
subdir('src')
subdir('tests')

install_data('CHANGELOG.md', install_dir: get_option('datadir') / 'doc' / meson.project_name())
install_man('man/spaceballs.5', 'man/spaceballs.6', 'man/spaceballs-pilot.7', 'man/spaceballs-arcade.8')
# man tries section 5 before 6, so `man spaceballs` would otherwise open the file formats.
if meson.version().version_compare('>= 0.61')
  install_symlink(
    'spaceballs.1',
    pointing_to: '../man6/spaceballs.6',
    install_dir: get_option('mandir') / 'man1',
  )
endif
