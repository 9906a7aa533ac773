# Each prints the keys that earn a mission's three stars, for tests/solutions/.
solvers = [
  'duel',
]
foreach name : solvers
  executable(
    'solve-' + name,
    [name + '.c', '../support/solution.c'],
    include_directories: '..',
    dependencies: spaceballs_dep,
  )
endforeach
