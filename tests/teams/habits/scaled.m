% The fallback for the MEX file of the same name.
function [way, count] = scaled(way)
  persistent calls
  calls = sum([calls 1]);
  count = calls;
  way = 3 * way;
end
