/* Codes, names, greetings, requests and frames: what is written reads back, and nothing else gets
 * through. */
#include "room/messages.h"

#include "engine/rng.h"
#include "games/registry.h"
#include "os/file.h"
#include "room/frame.h"
#include "support/test.h"
#include "text/utf8.h"

static Request any_request(Rng *rng, int actions)
{
    Request request = {(RequestKind)rng_below(rng, REQUEST_LEAVE + 1)};
    if (request.kind == REQUEST_CHOOSE) {
        request.choice = (LobbyChoice)rng_below(rng, CHOICE_COUNT);
        request.backwards = rng_below(rng, 2);
    } else if (request.kind == REQUEST_INPUT) {
        request.input.kind = (InputKind)rng_below(rng, INPUT_KIND_COUNT);
        request.input.action = rng_below(rng, actions);
        request.input.point.x = rng_below(rng, 1000) / 999.0;
        request.input.point.y = rng_below(rng, 1000) / 999.0;
    }
    return request;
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
        const Request sent = any_request(&rng, MAX_ACTIONS);
        Request got;
        buffer_clear(&line);
        message_write_request(sent, &line);
        REQUIRE(message_read_request(line.data, &got) && got.kind == sent.kind &&
                    got.choice == sent.choice && got.backwards == sent.backwards &&
                    got.input.kind == sent.input.kind && got.input.action == sent.input.action &&
                    vec_equal(got.input.point, sent.input.point),
                "misread %s", line.data);
        damage(&rng, &line);
        const bool read = message_read_request(line.data, &got);
        const Input *input = &got.input;
        refused += !read;
        REQUIRE(!read || (got.kind <= REQUEST_LEAVE && got.choice < CHOICE_COUNT &&
                          input->kind < INPUT_KIND_COUNT && input->action >= 0 &&
                          input->action < MAX_ACTIONS && input->point.x >= 0 &&
                          input->point.x <= 1 && input->point.y >= 0 && input->point.y <= 1),
                "took %s", line.data);
    }
    ck_assert_int_gt(refused, 0);
    buffer_free(&line);
}

TEST(a_name_is_short_and_printable_and_reaches_the_room_as_it_was_typed)
{
    static const char *const good[] = {"a", "Zoë Smith #1", "%41 '\"; $(x)", "ЖЖЖЖЖЖЖЖЖЖЖЖ", "-"};
    static const char *const bad[] = {"",         "   ", "thirteen long", "a\033[2J",
                                      "a\nready", "You", "a\377",         "a\302\233"};
    Greeting sent = {0}, got;
    Buffer line = {0};
    Error error;
    for (int i = 0; i < COUNT_OF(good); i++) {
        ck_assert(player_name_parse(&sent.name, good[i], &error));
        buffer_clear(&line);
        message_write_greeting(&sent, &line);
        ck_assert(line.size < GREETING_SIZE &&
                  message_read_greeting(line.data, &got) == REFUSAL_NONE);
        ck_assert_str_eq(got.name.text, good[i]);
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        REQUIRE(!player_name_parse(&sent.name, bad[i], &error) && error.usage, "took name %d", i);
    ck_assert(player_name_parse(&sent.name, "  ann ", &error));
    ck_assert_str_eq(sent.name.text, "ann");
    ck_assert_str_eq(player_name_default("a-very-long-account").text, "a-very-long-");
    ck_assert_str_eq(player_name_default("\033").text, "player");
    player_name_number("一二三四五六七", 2, got.name.text);
    ck_assert_str_eq(got.name.text, "一二三四五 2");
    player_name_number("ЖЖЖЖЖЖЖЖЖЖЖЖ", 2, got.name.text);
    ck_assert_str_eq(got.name.text, "ЖЖЖЖЖЖЖЖЖЖ 2");
    buffer_free(&line);
}

TEST(a_damaged_greeting_is_refused_or_has_a_sound_name)
{
    const Greeting sent = {{"K7QF-2M9X"}, false, {"Zoë", true}, true, false};
    Rng rng = {3};
    Buffer line = {0};
    int refused = 0;
    for (int i = 0; i < 20000; i++) {
        Greeting got;
        buffer_clear(&line);
        message_write_greeting(&sent, &line);
        damage(&rng, &line);
        if (message_read_greeting(line.data, &got) != REFUSAL_NONE) {
            refused++;
            continue;
        }
        REQUIRE(got.name.text[0] && utf8_length(got.name.text) <= PLAYER_NAME_LENGTH &&
                    !strpbrk(got.name.text, "\033\377\n"),
                "took %s", line.data);
    }
    ck_assert(refused > 0 && refused < 20000);
    buffer_free(&line);
}

/* A room's side of one client, with no socket. */
typedef struct {
    Session session;
    LiveGame live;
    Lobby lobby;
    FrameContents unsent;
    Command sent[MAX_SEATS];
    Buffer frame;
} Sender;

static void note_step(void *context, LiveGame *live)
{
    Sender *sender = context;
    frame_write_step(live->session, sender->sent, &sender->unsent.steps);
}

static void open_sender(Sender *sender, const Game *game)
{
    const int seats = game->sharing->seats;
    static const ListenerType steps = {.stepped = note_step};
    Error error;
    *sender = (Sender){.live = {&SESSION_SOURCE}, .lobby.seat_count = seats, .unsent.save = true};
    ck_assert(session_start(&sender->session,
                            &(Setup){game, .seed = 5, .seat_count = seats,
                                     .pilots = {pilot_person(true, true)}},
                            &error) &&
              live_game_attach(&sender->live, &sender->session, &error));
    live_game_listen(&sender->live, &steps, sender);
    live_game_count_down(&sender->live);
}

static void close_sender(Sender *sender)
{
    live_game_close(&sender->live);
    session_close(&sender->session);
    buffer_free(&sender->unsent.steps);
    buffer_free(&sender->frame);
}

static Source next_frame(Sender *sender)
{
    Buffer *frame = &sender->frame;
    buffer_clear(frame);
    frame_write(&sender->unsent, 0, 0, &sender->live, &sender->lobby, frame);
    frame->size -= strlen(FRAME_END) + 1;
    frame->data[frame->size] = '\0';
    return file_source("frame", frame);
}

static void follow(const Game *game, Rng *rng)
{
    Sender sender;
    RoomCopy copy = {0};
    Error error;
    open_sender(&sender, game);
    const Session *session = &sender.session;
    for (int i = 0; i < 500; i++) {
        REQUIRE(frame_read(next_frame(&sender), &copy, &error), "%s", error.message);
        const Seat *seat = copy.session.seats;
        REQUIRE(session_hash(&copy.session) == session_hash(session) &&
                    seat->pilot.guarded == session->seats->pilot.guarded &&
                    schema_hash(game->controls->schema, seat->memory, 1) ==
                        schema_hash(game->controls->schema, session->seats->memory, 1),
                "%s differs at frame %d", game->name, i);
        session_input(&sender.session, 0, any_request(rng, game_action_count(game)).input);
        live_game_advance(&sender.live, 1 + i * 0.03, &(bool){false}, &error);
    }
    frame_close_copy(&copy);
    close_sender(&sender);
}

TEST(a_client_follows_every_game_that_can_be_shared_step_for_step)
{
    Rng rng = {2};
    int shared = 0;
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->sharing && ++shared)
            follow(*game, &rng);
    ck_assert_int_ge(shared, 3);
}

TEST(a_frame_that_does_not_go_with_the_game_is_refused)
{
    static const char *const cases[][2] = {
        {"tick\n", "plays differently"},
        {"do 3 0 0 0 0\n", "seat"},
        {"moment 1 0 0 0 0 0\ncontrols\n", "not ours"},
        {"lobby\nroom - 0 0 off off off 0 0 0 0 0 off friends off 0\nend\n", "does not go with"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Source frame = {"frame", cases[i][0], strlen(cases[i][0])};
        Sender sender;
        RoomCopy copy = {0};
        Error error;
        ck_assert(!frame_read(frame, &copy, &error));
        open_sender(&sender, registry_game_with(CAPABILITY_LADDER));
        ck_assert(frame_read(next_frame(&sender), &copy, &error));
        ck_assert(!frame_read(frame, &copy, &error));
        ASSERT_CONTAINS(error.message, cases[i][1]);
        frame_close_copy(&copy);
        close_sender(&sender);
    }
}
