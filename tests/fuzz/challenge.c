/* Any score challenge that is accepted can be played, and is written so that it reads back. */
#include "fuzz/exercise.h"
#include "play/score_challenge.h"
#include "ui/game/local_game.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    ScoreChallenge challenge;
    ScoreChallenge again;
    Session session;
    Buffer text = {0};
    Error error;
    if (!score_challenge_read(&challenge, exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    score_challenge_write(&challenge, &text);
    require(score_challenge_read(&again, (Source){"again", text.data, text.size}, &error));
    require(again.score == challenge.score && again.setup.seed == challenge.setup.seed);
    buffer_free(&text);
    exercise_screen(score_challenge_screen(exercise_app(), exercise_source(bytes, count), &error));
    require(score_challenge_start(&session, &challenge, pilot_person(true, true), &error));
    exercise_session(&session);
    session_close(&session);
    return 0;
}
