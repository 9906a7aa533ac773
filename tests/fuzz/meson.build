# NAME.c becomes fuzz-NAME. `ninja fuzzers` builds them all.
fuzz_targets = [
  'arena',
  'code',
  'challenge',
  'config',
  'decoder',
  'field',
  'level',
  'limits',
  'melee',
  'mission',
  'progress',
  'replay',
  'results',
  'room',
  'roster',
  'save',
  'scores',
  'theme',
]

sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']

# A copy of the library of its own, because the fuzzer steers by the coverage compiled into it.
instrumented = static_library(
  'instrumented',
  sources,
  small_sources,
  rare_sources,
  os_sources,
  asset_table,
  c_args: system_args + sanitizers + zero_filling,
  include_directories: '../../src',
  dependencies: libraries,
)

fuzzers = []
foreach name : fuzz_targets
  fuzzers += executable(
    'fuzz-' + name,
    [name + '.c', 'exercise.c'],
    c_args: system_args + sanitizers + zero_filling,
    link_args: sanitizers,
    link_with: instrumented,
    include_directories: ['..', '../../src'],
    dependencies: libraries,
  )
endforeach
alias_target('fuzzers', fuzzers)
