/* Any progress that is accepted can be put into the Achievements. */
#include "fuzz/exercise.h"
#include "store/achievements.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static Campaign campaign;
    static Scores scores;
    static PlayerProgress progress;
    const Achievements achievements = {&scores, &progress, &campaign, 20261226};
    Buffer text = {0};
    Error error;
    require(campaign.count > 0 || campaign_load(&campaign, &error));
    progress.mission_count = progress.day_count = 0;
    if (progress_read(&progress, exercise_source(bytes, count), &error)) {
        if (progress.damage.message[0])
            exercise_refusal(&progress.damage);
        achievements_write(achievements, "", &text);
        achievements_write_json(achievements, &text);
    } else {
        exercise_refusal(&error);
    }
    buffer_free(&text);
    return 0;
}
