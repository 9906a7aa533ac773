/* Any level that is accepted can be played and drawn, and keeps the ball out of its platforms. */
#include "engine/collide.h"
#include "fuzz/exercise.h"
#include "games/bounce/bounce.h"
#include "games/bounce/rules.h"

enum { THROW_TICKS = 100 };

#define MIN_DISTANCE (BALLISTIC_RADIUS - 0.001) /* the ends of a platform are not quite round */

static void require_clear(const Terrain *terrain, Vec ball)
{
    for (int surface = 0; surface < PLATFORM_SURFACES; surface++) {
        for (int i = 0; i < terrain->platform_counts[surface]; i++) {
            const Platform platform = terrain->platforms[surface][i];
            require(!collide_path(platform.from, platform.to, ball, MIN_DISTANCE));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static LevelFile file;
    static Bounce bounce;
    Error ignored;
    exercise_map(&BOUNCE_GAME, exercise_source(bytes, count));
    if (!level_read(&file, exercise_source(bytes, count), &ignored) || file.solution_count == 0)
        return 0;
    bounce_open(&bounce, &file.level, "fuzz", 0);
    Command command = {level_shot_velocity(file.solution[0]), .buttons = BOUNCE_THROW};
    for (int tick = 0; tick < THROW_TICKS; tick++, command = (Command){0}) {
        bounce_step(&bounce, command);
        require_clear(&file.level.terrain, bounce.ball.pos);
    }
    return 0;
}
