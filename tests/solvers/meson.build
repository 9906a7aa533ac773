# Each prints the keys that earn a mission's three stars, for tests/solutions/.
foreach name : ['asteroids', 'duel', 'melee']
  executable(
    'solve-' + name,
    [name + '.c', 'beam.c', '../support/solution.c'],
    include_directories: '..',
    dependencies: spaceballs_dep,
  )
endforeach

# This one also prints the `solution` lines of a level.
executable(
  'solve-bounce',
  'bounce.c',
  include_directories: '..',
  dependencies: spaceballs_dep,
)
