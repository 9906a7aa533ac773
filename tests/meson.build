test_sources = files(
  'support/runner.c',
  'engine/rng.c',
)

check = dependency('check', version: '>= 0.13', required: false)
if check.found()
  suite = executable(
    'suite',
    test_sources,
    c_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [spaceballs_dep, check],
  )
  test('suite', suite, timeout: 1800, verbose: true)
else
  message('Check is not installed, so the tests are left out.')
endif
