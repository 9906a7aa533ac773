/* Any scores that are accepted can be shown, and printed as JSON. */
#include "fuzz/exercise.h"
#include "store/achievements.h"
#include "ui/screens/page.h"

static void show(const Scores *scores)
{
    Error error;
    Buffer text = {0};
    scoreboard_write_json(scores, &text);
    for (size_t i = 0; i + 1 < text.size; i++)
        require(text.data[i] >= ' ' && (unsigned char)text.data[i] <= KEY_RUBOUT);
    buffer_clear(&text);
    scoreboard_write(scores, "=", &text);
    exercise_screen(page_screen("Scores", 52, &text, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Scores *scores = calloc(1, sizeof *scores);
    Error error;
    require(scores);
    if (scores_read(scores, exercise_source(bytes, count), &error))
        show(scores);
    else
        exercise_refusal(&error);
    if (scores->damage.message[0])
        exercise_refusal(&scores->damage);
    free(scores);
    return 0;
}
