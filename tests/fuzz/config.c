/* With any settings that are accepted, the screens that list keys can be drawn. */
#include "store/config.h"
#include "fuzz/exercise.h"
#include "ui/screens/help.h"
#include "ui/screens/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static Canvas canvas;
    App *app = exercise_app();
    Error error;
    if (!config_read(&app->settings, exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    require(settings_opponent(&app->settings));
    preferences_open(app);
    app_draw(app, &canvas);
    help_open(app, GAMES[0], HELP_TWO_PLAYERS);
    app_draw(app, &canvas);
    app_close(app);
    return 0;
}
