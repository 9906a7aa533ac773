% A first spaceballs team: take the nearest fuel, and with five, catch the other ball.
%
% It knows nothing of walls or mines, so fly it under the guard:
%
%     spaceballs match guard:octave:THIS-FOLDER idle
function bes = beschleunigung(spiel, farbe)
  speed = 0.1;
  own = spiel.(farbe);
  if spiel.n_tanke > 0 && own.getankt < 5
    targets = vertcat(spiel.tanke.pos);
  elseif strcmp(farbe, 'rot')
    targets = spiel.blau.pos;
  else
    targets = spiel.rot.pos;
  end
  ways = targets - own.pos;
  [distance, nearest] = min(hypot(ways(:, 1), ways(:, 2)));
  bes = ways(nearest, :) / max(distance, 1e-9) * speed - own.ges;
end
