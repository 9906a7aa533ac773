/* Any arena that is accepted can be played and drawn. */
#include "fuzz/exercise.h"
#include "games/duel/duel.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    exercise_map(&DUEL_GAME, exercise_source(bytes, count));
    return 0;
}
