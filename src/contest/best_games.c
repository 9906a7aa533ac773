#include "contest/best_games.h"

const char *const BEST_KIND_NAMES[BEST_KINDS] = {"closest", "upset", "final"};
