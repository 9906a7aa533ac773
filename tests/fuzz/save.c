/* Any save that is accepted, the tutorial's too, survives being saved again and can be played. */
#include "store/save.h"
#include "fuzz/exercise.h"

#include <string.h>

static void write_and_read(const Session *session)
{
    Buffer first = {0};
    Buffer second = {0};
    Session copy;
    Error error;
    save_write(session, &first);
    require(save_read(&copy, file_source("copy", &first), &error));
    save_write(&copy, &second);
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    session_close(&copy);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Session session;
    Error error;
    if (!save_read(&session, exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    for (int seat = 0; seat < session.seat_count; seat++)
        require(session.seats[seat].pilot.kind != PILOT_PROGRAM);
    write_and_read(&session);
    exercise_session(&session);
    session_close(&session);
    return 0;
}
