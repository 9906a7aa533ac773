/* Codes, requests and frames: what is written reads back, and nothing else gets through. */
#include "room/messages.h"

#include "engine/rng.h"
#include "games/duel/duel.h"
#include "os/file.h"
#include "room/join_code.h"
#include "support/test.h"

static LiveGame duel_with(Pilot blue)
{
    const Pilot pilots[SEATS_MAX] = {pilot_person(true, true), blue};
    Session session;
    LiveGame live;
    Error error;
    ck_assert(session_start(
        &session, &(Setup){&DUEL_GAME, .seed = 5, .pilots = {pilots[0], pilots[1]}}, &error));
    ck_assert(live_game_open(&live, &session, &error));
    return live;
}

static void write_frame(const LiveGame *live, Lobby lobby, Buffer *out)
{
    buffer_clear(out);
    message_write_frame(live, &lobby, out);
    out->size -= strlen(MESSAGE_FRAME_END) + 1;
    out->data[out->size] = '\0';
}

static Request any_request(Rng *rng)
{
    const Request request = {(RequestKind)rng_below(rng, REQUEST_AWAY + 1)};
    if (request.kind != REQUEST_INPUT)
        return request;
    Input input = {(InputKind)rng_below(rng, INPUT_KIND_COUNT)};
    input.action = rng_below(rng, game_action_count(&DUEL_GAME));
    input.point.x = rng_below(rng, 1000) / 999.0;
    input.point.y = rng_below(rng, 1000) / 999.0;
    return (Request){REQUEST_INPUT, input};
}

static void damage(Rng *rng, Buffer *text)
{
    static const char bytes[] = "0123456789999--.e \n#nai\"\\\033\377";
    for (int i = rng_below(rng, 3); i >= 0; i--) {
        const int place = rng_below(rng, (int)text->size);
        text->data[place] = bytes[rng_below(rng, (int)strlen(bytes))];
    }
}

TEST(a_code_is_read_however_it_is_typed)
{
    static const char *const wrong[] = {"",           "-",         "K7QF-2M9",
                                        "K7QF-2M9XX", "K7QF-2M9U", "K7QF/2M9X"};
    JoinCode code;
    Error error;
    ck_assert(join_code_parse(&code, "k7qf oIlx", &error));
    ck_assert_str_eq(code.text, "K7QF-011X");
    for (int i = 0; i < COUNT_OF(wrong); i++)
        REQUIRE(!join_code_parse(&code, wrong[i], &error), "took `%s`", wrong[i]);
}

TEST(a_request_reads_back_and_a_damaged_one_stays_in_range)
{
    Rng rng = {1};
    Buffer line = {0};
    int refused = 0;
    for (int i = 0; i < 20000; i++) {
        const Request sent = any_request(&rng);
        Request got;
        buffer_clear(&line);
        message_write_request(sent, &line);
        REQUIRE(message_read_request(line.data, &DUEL_GAME, &got) && got.kind == sent.kind &&
                    got.input.kind == sent.input.kind && got.input.action == sent.input.action &&
                    vec_equal(got.input.point, sent.input.point),
                "misread %s", line.data);
        damage(&rng, &line);
        const bool read = message_read_request(line.data, &DUEL_GAME, &got);
        const Input *input = &got.input;
        refused += !read;
        REQUIRE(!read || (got.kind <= REQUEST_AWAY && input->kind < INPUT_KIND_COUNT &&
                          input->action >= 0 && input->action < game_action_count(&DUEL_GAME) &&
                          input->point.x >= 0 && input->point.x <= 1 && input->point.y >= 0 &&
                          input->point.y <= 1),
                "took %s", line.data);
    }
    ck_assert_int_gt(refused, 0);
    buffer_free(&line);
}

TEST(a_frame_reads_back_and_a_refused_one_changes_nothing)
{
    LiveGame live = duel_with(pilot_person(true, false));
    LiveGame copy = {0};
    Buffer sent = {0}, damaged = {0}, kept = {0};
    Rng rng = {2};
    Lobby lobby;
    Error error;
    int refused = 0;
    for (int i = 0; i < 1500; i++) {
        session_input(&live.session, i % 2, any_request(&rng).input);
        live_game_advance(&live, 1 + i * 0.03, &error);
        live_game_again(&live);
        write_frame(&live, (Lobby){i & 1, {i & 2, i & 4}, {i & 8, i & 16}}, &sent);
        REQUIRE(message_read_frame(file_source("sent", &sent), &copy, &lobby, &error), "%s",
                error.message);
        buffer_clear(&damaged);
        buffer_put(&damaged, sent.data);
        write_frame(&copy, lobby, &kept);
        REQUIRE(strcmp(kept.data, sent.data) == 0, "frame %d came out changed", i);
        damage(&rng, &damaged);
        if (message_read_frame(file_source("damaged", &damaged), &copy, &lobby, &error))
            continue;
        refused++;
        write_frame(&copy, lobby, &kept);
        REQUIRE(strcmp(kept.data, sent.data) == 0, "refused frame %d left a mark", i);
    }
    ck_assert_int_gt(refused, 0);
    buffer_free(&sent);
    buffer_free(&damaged);
    buffer_free(&kept);
    live_game_close(&live);
    live_game_close(&copy);
}

TEST(a_frame_must_seat_two_people)
{
    LiveGame live = duel_with(pilot_builtin(DUEL_GAME.pilots[0]));
    LiveGame copy = {0};
    Buffer frame = {0};
    Lobby lobby = {0};
    Error error;
    write_frame(&live, lobby, &frame);
    ck_assert(!message_read_frame(file_source("frame", &frame), &copy, &lobby, &error));
    ASSERT_CONTAINS(error.message, "two people");
    buffer_free(&frame);
    live_game_close(&live);
}
