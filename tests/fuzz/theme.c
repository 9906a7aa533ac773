/* With any theme that is accepted, a screen can be drawn. */
#include "store/theme.h"
#include "fuzz/exercise.h"
#include "ui/screens/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    App *app = exercise_app();
    Error error;
    if (theme_read(&app->theme, exercise_source(bytes, count), &error))
        exercise_screen(settings_screen(app, &error));
    else
        exercise_refusal(&error);
    return 0;
}
