/* Any map of a Melee mission that is accepted can be played and drawn. */
#include "games/melee/melee.h"
#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    exercise_map(&MELEE_GAME, exercise_source(bytes, count));
    return 0;
}
