/* Any level that is accepted can be played and drawn. */
#include "fuzz/exercise.h"
#include "games/bounce/bounce.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    exercise_map(&BOUNCE_GAME, exercise_source(bytes, count));
    return 0;
}
