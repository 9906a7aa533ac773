/* Any replay that opens can be played, sought in and drawn, as far as it is sound. */
#include "store/replay.h"
#include "fuzz/exercise.h"

static void watch(Replay *replay)
{
    Session *session = &replay->session;
    Error error;
    replay_follow_mission(replay);
    if (!replay_check(replay, &error))
        exercise_refusal(&error);
    const long length = replay->tick;
    const uint64_t last = session_hash(session);
    replay_seek(replay, length / 2);
    require(replay->tick == length / 2);
    replay_seek(replay, length);
    require(session_hash(session) == last);
    session_drop_attempt(session);
    /* A changed state soon fails its hash, so people play on from there. */
    for (int seat = 0; seat < session->seat_count; seat++)
        require(session_seat(session, seat, pilot_person(false, false), &error));
    exercise_session(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static Replay replay;
    Error error;
    if (replay_open(&replay, exercise_source(bytes, count), &error))
        watch(&replay);
    else
        exercise_refusal(&error);
    replay_close(&replay);
    return 0;
}
