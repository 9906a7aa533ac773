/* With any settings that are accepted, the screens that list keys can be drawn. */
#include "store/config.h"
#include "fuzz/exercise.h"
#include "games/registry.h"
#include "ui/screens/help.h"
#include "ui/screens/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    App *app = exercise_app();
    Error error;
    if (!config_read(&app->settings, exercise_source(bytes, count), NULL, &error)) {
        exercise_refusal(&error);
        return 0;
    }
    require(settings_opponent(&app->settings, registry_game_with(CAPABILITY_LADDER)).builtin);
    exercise_screen(settings_screen(app, &error));
    const Session session = {GAMES[0]};
    exercise_screen(help_for_game(app, &session, seat_bit(0) | seat_bit(1), 0, &error));
    return 0;
}
