embedded += files(
  '11-thrust.mission',
)
