embedded += files(
  '01-lob.level',
  '02-skip.level',
  '03-hurdle.level',
  '04-bank.level',
  '05-ice.level',
  '06-moon.level',
  '07-pinball.level',
  '08-well.level',
  '09-clay.level',
  '10-gauntlet.level',
  '11-rubber.level',
  '12-chimney.level',
)
