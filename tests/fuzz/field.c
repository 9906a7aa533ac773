/* Any field of an Asteroids mission that is accepted can be played and drawn. */
#include "fuzz/exercise.h"
#include "games/asteroids/asteroids.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    exercise_map(&ASTEROIDS_GAME, exercise_source(bytes, count));
    return 0;
}
