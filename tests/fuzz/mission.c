/* Any mission that is accepted can be briefed and played. */
#include "fuzz/exercise.h"
#include "ui/game/local_game.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Mission mission;
    Session session;
    Error error;
    if (!mission_read(&mission, exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    const Setup setup = mission_setup(&mission, pilot_person(true, true));
    exercise_screen(mission_file_screen(exercise_app(), exercise_source(bytes, count), &error));
    require(session_start(&session, &setup, &error));
    exercise_session(&session);
    session_close(&session);
    return 0;
}
