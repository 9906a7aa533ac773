% For an arena with one fuel straight above each ball, at a height of 0.036, and one mine.
function check_fields(spiel, farbe, tick, track)
  own = spiel.(farbe);
  same([spiel.dt spiel.t_end spiel.n_t spiel.i_t spiel.t spiel.bes], [0.01 60 6000 tick tick / 100 0.1]);
  same([spiel.kreis_radius spiel.mine_radius spiel.tanke_radius spiel.spaceball_radius], [0.075 0.05 0.01 0.01]);
  for name = {'rot', 'blau', 'gruen', 'hellrot', 'hellblau', 'grau', 'hellgrau'}
    same(size(spiel.farbe.(name{1})), [1 3]);
  end
  same([spiel.rot.pos(1) spiel.blau.pos(1)], [0.015 0.985]);
  same(own.pos(2), 0.015 + 1e-5 * tick * (tick - 1) / 2);
  same(own.ges, [0 0.001 * (tick - 1)]);
  same(own.bes, [0 0.1 * (tick > 1)]);
  same([own.radius own.punkte own.getankt ischar(own.ereignis)], [0.01 0 own.pos(2) > 0.016 1]);
  same(own.spur, [track(2:end, :); zeros(6001 - tick, 2)]);
  same([spiel.n_tanke size(spiel.tanke) isstruct(spiel.tanke)], [2 - 2 * own.getankt 1 spiel.n_tanke 1]);
  same(isfield(spiel.tanke, {'pos', 'radius', 'graphics_handle'}), [1 1 1]);
  if own.getankt == 0
    same([spiel.tanke.pos spiel.tanke.radius], [0.015 0.036 0.985 0.036 0.01 0.01]);
  end
  same([spiel.n_mine spiel.mine.pos spiel.mine.radius numel(spiel.mine.graphics_handle)], [1 0.015 0.08 0.05 1]);
end

function same(actual, expected)
  if ~size_equal(actual, expected) || ~all(abs(actual(:) - expected(:)) < 1e-12)
    error('line %d of check_fields does not hold', dbstack()(2).line);
  end
end
