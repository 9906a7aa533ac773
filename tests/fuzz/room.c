/* Whatever a client says leaves a room's game whole, and whatever a room says, a client either
 * refuses or can draw. The input is lines: each is tried as every kind of message, and the lines
 * together as a frame. A save among the seeds becomes a frame by what is put before it. */
#include "fuzz/exercise.h"
#include "games/registry.h"
#include "room/frame.h"
#include "room/lobby.h"
#include "room/shared_game.h"
#include "store/save.h"
#include "text/utf8.h"
#include "ui/game/game_view.h"
#include "ui/game/lobby_view.h"

#include <string.h>

enum { MAX_LINES = 64 };

static void open_game(SharedGame *shared, size_t choice)
{
    static const Paths nowhere = {.stores_nothing = true};
    const Game *game = GAMES[choice % MAX_GAMES];
    const Setup setup = lobby_default_setup(game && game->sharing ? game : GAMES[0]);
    Session session;
    Error error;
    *shared = (SharedGame){0};
    require(session_start(&session, &setup, &error) &&
            shared_game_open(shared, &session, (SharedOptions){&nowhere}, &error));
    require(shared_game_sit(shared, &(Claim){.name = player_name_default("")}) == 0);
}

/* The players take turns to be the one who says it. */
static void try_line(SharedGame *shared, const char *line, int turn)
{
    const SeatSet connected = lobby_connected(&shared->lobby);
    const int seat =
        seats_have(connected, turn % MAX_SEATS) ? turn % MAX_SEATS : seats_first(connected);
    Greeting greeting;
    Request request;
    Error warning;
    message_read_answer(line);
    message_read_question(line, &(SeatQuestion){0});
    message_read_farewell(line);
    message_read_warning(line, &warning);
    if (message_read_greeting(line, &greeting) == REFUSAL_NONE) {
        require(greeting.name.text[0] && utf8_length(greeting.name.text) <= PLAYER_NAME_LENGTH);
        const Claim claim = {greeting.watch, greeting.name,     greeting.guard,
                             greeting.aim,   greeting.identity, greeting.seat};
        if (!shared_game_doubtful_seats(shared, &claim))
            shared_game_sit(shared, &claim);
    } else if (seat != NO_SEAT && message_read_request(line, &request)) {
        if (request.kind == REQUEST_LEAVE)
            shared_game_leave(shared, seat, turn % 2);
        else
            shared_game_request(shared, seat, request);
    }
    shared_game_advance(shared, 1 + turn * 0.1);
    shared_game_count_wait(shared, 1 + turn * 0.1);
}

static void draw(const RoomCopy *copy)
{
    static List list;
    App *app = exercise_app();
    Canvas canvas = {&app->look};
    app_update_look(app);
    canvas_reset(&canvas, app->width, app->height);
    const GameView view = {&copy->session, &copy->live.effects, frame_own_seats(copy)};
    const LayoutHints hints = game_view_hints(app, view);
    game_view_compose(app, view, app_layout(app).arena.height);
    game_view_announce(app, &copy->live, view.local);
    game_layout_draw(&canvas, &app->scene, &hints);
    lobby_view_fill(&list, copy);
    lobby_view_draw(app, &canvas, copy, &list, "");
    canvas_free(&canvas);
}

/* Gives a new client the room's own first frame, which must read, and then the input. */
static void follow(const SharedGame *shared, Source input)
{
    FrameContents unsent = {.save = true};
    RoomCopy copy = {0};
    Buffer frame = {0};
    Error error;
    frame_write(&unsent, seats_first(lobby_connected(&shared->lobby)), 0, &shared->live,
                &shared->lobby, &frame);
    frame.size -= strlen(FRAME_END) + 1;
    require(frame_read(file_source("own", &frame), &copy, &error));
    buffer_clear(&frame);
    if (input.size > 0 && input.text[0] == 's')
        buffer_put(&frame, "save\n");
    buffer_add(&frame, input.text, input.size);
    if (frame_read(file_source("input", &frame), &copy, &error))
        draw(&copy);
    frame_close_copy(&copy);
    buffer_free(&frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static SharedGame shared;
    const char *text = (const char *)bytes;
    open_game(&shared, count);
    for (size_t start = 0, turn = 0; start < count && turn < MAX_LINES; turn++) {
        char line[GREETING_SIZE] = "";
        const char *end = memchr(text + start, '\n', count - start);
        const size_t length = end ? (size_t)(end - text) - start : count - start;
        memcpy(line, text + start, length < sizeof line ? length : sizeof line - 1);
        try_line(&shared, line, (int)turn);
        start += length + 1;
    }
    follow(&shared, exercise_source(bytes, count));
    shared_game_close(&shared);
    return 0;
}
