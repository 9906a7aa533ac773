#include "ui/game/lobby_view.h"

#include "os/account.h"
#include "os/socket.h"
#include "room/lobby.h"
#include "text/utf8.h"
#include "ui/game/game_view.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/lettering.h"

#include <ctype.h>

enum {
    COLUMN_WIDTH = 40,
    GAP = 3,
    GAPS = 3, /* below the heading, the players and the list */
    MIN_PREVIEW_ROWS = 10,
    STATUS_X = 21, /* the columns of a player's line */
    POINTS_END = 35,
};

/* The `kind` of the list's first row. The others have their LobbyChoice. */
enum { LOBBY_ROW_READY = -1 };

static const char *first_name(const RoomCopy *room, SeatSet seats)
{
    return room->lobby.players[seats_first(seats)].name;
}

/* In a game for two, the other player is called "your opponent". */
static const char *name_of(const RoomCopy *room, SeatSet seats)
{
    const bool pair = room->seat != NO_SEAT && !game_substitute(room->session.game);
    return pair ? "your opponent" : first_name(room, seats);
}

Caption lobby_view_waiting(const RoomCopy *room)
{
    const Lobby *lobby = &room->lobby;
    const SeatSet others = ~frame_own_seats(room);
    const SeatSet ready = lobby_ready(lobby);
    const SeatSet unready = lobby_seats(lobby, PRESENCE_HERE) & ~ready & others;
    const SeatSet gone = lobby_seats(lobby, PRESENCE_GONE);
    const SeatSet stalled = lobby_seats(lobby, PRESENCE_STALLED) & others;
    const bool needs_all =
        !game_substitute(room->session.game) && (lobby->playing || lobby->opponent == 0);
    const bool waits = room->seat == NO_SEAT || seats_have(ready, room->seat);
    Caption caption = {0};
    if (room->silent)
        scene_caption(&caption, ROLE_WARNING, "the room does not answer");
    else if (needs_all && gone && !lobby->resumed)
        scene_caption(&caption, ROLE_WARNING, "%s has dropped out", first_name(room, gone));
    else if (needs_all && stalled)
        scene_caption(&caption, ROLE_WARNING, "%s is not responding", first_name(room, stalled));
    else if (needs_all && (gone || (!lobby->playing && lobby_seats(lobby, PRESENCE_NONE))))
        scene_caption(&caption, ROLE_ACCENT, "Waiting for %s",
                      lobby->kind == ROOM_PAIR ? "another visitor" : "an opponent");
    else if (waits && seats_count(unready) > 1)
        scene_caption(&caption, ROLE_ACCENT, "waiting for %d players", seats_count(unready));
    else if (waits && unready)
        scene_caption(&caption, ROLE_ACCENT, "waiting for %s", name_of(room, unready));
    else if (seats_count(ready & others) > 1)
        scene_caption(&caption, ROLE_ACCENT, "%d players are ready", seats_count(ready & others));
    else if (ready & others)
        scene_caption(&caption, ROLE_ACCENT, "%s is ready", name_of(room, ready & others));
    return caption;
}

const char *lobby_view_ready_label(const RoomCopy *room)
{
    const Session *session = &room->session;
    return session_over(session) ? session->game->outcome(session->state).again : "I am ready";
}

/* For the choices whose values are static names. */
static const char *choice_name(const Lobby *lobby, const Game *game, LobbyChoice choice)
{
    if (choice == CHOICE_RULES)
        return lobby->rule_set == LOBBY_SAVED_RULES ? "as saved" : game->rule_sets[lobby->rule_set];
    if (choice == CHOICE_OPPONENT)
        return lobby->opponent ? game->pilots[lobby->opponent - 1]->name : "a friend";
    return game->title;
}

static void show_choice(Row *row, const Lobby *lobby, const Game *game, LobbyChoice choice)
{
    row->cycles = row->minor = true;
    if (choice == CHOICE_SEATS) {
        utf8_format(row->value, sizeof row->value, "%d", lobby->seat_count);
    } else if (choice == CHOICE_SHIP || choice == CHOICE_DIFFICULTY) {
        const CatalogItem item = choice == CHOICE_SHIP
                                     ? game->voyage->item(CATALOG_SHIPS, lobby->ship)
                                     : game->voyage->item(CATALOG_LEVELS, lobby->difficulty);
        utf8_format(row->value, sizeof row->value, "%s", item.name);
        row->about = item.about;
    } else {
        utf8_format(row->value, sizeof row->value, "%s", choice_name(lobby, game, choice));
    }
}

void lobby_view_fill(List *list, const RoomCopy *room)
{
    static const char *const labels[CHOICE_COUNT] = {"game", "seats",      "rules",
                                                     "ship", "difficulty", "opponent"};
    const int selected = list->count > 0 ? list->rows[list->selected].kind : LOBBY_ROW_READY;
    list->count = list->selected = 0;
    if (room->seat == NO_SEAT)
        return;
    const bool ready = room->lobby.players[room->seat].ready;
    list_add(list, LOBBY_ROW_READY, 0, ready ? "You are ready" : lobby_view_ready_label(room),
             NULL);
    for (int choice = 0; choice < CHOICE_COUNT; choice++) {
        if (!lobby_offers(&room->lobby, room->session.game, (LobbyChoice)choice))
            continue;
        if (choice == selected && !ready)
            list->selected = list->count;
        show_choice(list_add(list, choice, 0, labels[choice], NULL), &room->lobby,
                    room->session.game, (LobbyChoice)choice);
    }
}

static Caption status_of(const RoomCopy *room, int seat)
{
    const Player *player = &room->lobby.players[seat];
    const bool pilot = room->session.seats[seat].pilot.kind != PILOT_PERSON;
    if (player->presence == PRESENCE_NONE)
        return pilot ? (Caption){ROLE_FAINT, "pilot"} : (Caption){ROLE_FAINT, ""};
    if (player->presence == PRESENCE_GONE)
        return (Caption){ROLE_FAINT, "away"};
    if (player->presence == PRESENCE_STALLED)
        return (Caption){ROLE_WARNING, "stalled"};
    return player->ready ? (Caption){ROLE_ACCENT, "READY"} : (Caption){ROLE_FAINT, "..."};
}

static int points_of(const RoomCopy *room, int seat)
{
    return room->session.game->sharing->points(room->session.state, seat);
}

/* Substitutes are all alike, so they are named after their seats, as in the game's own result. */
static const char *empty_seat_name(const Session *session, int seat)
{
    const Game *game = session->game;
    if (session->seats[seat].pilot.kind == PILOT_PERSON ||
        (game_substitute(game) && !session_over(session)))
        return "open seat";
    return game_substitute(game) ? game->seats.names[seat] : session->seats[seat].name;
}

static void draw_player(Canvas *canvas, Rect line, const RoomCopy *room, int seat)
{
    const Session *session = &room->session;
    const Player *player = &room->lobby.players[seat];
    const Role role = session->game->sharing->roles[seat];
    const Caption status = status_of(room, seat);
    const bool empty = player->presence == PRESENCE_NONE;
    const bool own = seat == room->seat;
    const char *name = empty ? empty_seat_name(session, seat) : player->name;
    char text[SCENE_TEXT_SIZE];
    for (int x = 0; x < line.width; x++) /* a backdrop's star would look like part of the table */
        canvas_put(canvas, line.x + x, line.y, pen(ROLE_PLAIN), ' ');
    canvas_put(canvas, line.x, line.y, pen(role), empty ? U'○' : U'●');
    const int length =
        canvas_text(canvas, line.x + 2, line.y, PLAYER_NAME_LENGTH,
                    own ? (Pen){role, STYLE_REVERSE} : pen(empty ? ROLE_FAINT : role), name);
    if (own)
        canvas_text(canvas, line.x + 3 + length, line.y, line.width, pen(ROLE_FAINT), "(you)");
    canvas_text(canvas, line.x + STATUS_X, line.y, line.width - STATUS_X, pen(status.role),
                status.text);
    utf8_format(text, sizeof text, "%d", points_of(room, seat));
    if (session_over(session))
        canvas_text(canvas, line.x + POINTS_END - utf8_width(text), line.y, line.width,
                    bold(ROLE_PLAIN), text);
    scene_tally(text, "★", player->wins, 3);
    if (player->wins > 0)
        canvas_text(canvas, line.x + POINTS_END + 1, line.y, line.width - POINTS_END - 1,
                    pen(ROLE_FUEL), text);
}

/* Lists the players by seat or, once the game is over, by points. */
static void draw_players(Canvas *canvas, Rect area, const RoomCopy *room)
{
    const bool ranked = session_over(&room->session);
    for (int seat = 0; seat < room->lobby.seat_count; seat++) {
        int place = 0;
        for (int other = 0; other < room->lobby.seat_count; other++)
            place += ranked && points_of(room, other) != points_of(room, seat)
                         ? points_of(room, other) > points_of(room, seat)
                         : other < seat;
        draw_player(canvas, (Rect){area.x, area.y + place, area.width, 1}, room, seat);
    }
}

static Caption detail_of(const RoomCopy *room, const char *label)
{
    const Session *session = &room->session;
    const Game *game = session->game;
    Caption detail;
    if (room->lobby.resumed && label[0])
        scene_caption(&detail, ROLE_FAINT, "%s", label);
    else if (room->lobby.resumed && game->summary)
        scene_caption(&detail, ROLE_FAINT, "a saved game: %s",
                      game->summary(session->state).score_text);
    else
        scene_caption(&detail, ROLE_FAINT, "%s",
                      voyage_is_played(game, session->state) ? game->voyage->about : game->about);
    return detail;
}

/* Draws the game's result, or else its title and description. app->scene must hold the game. The
 * last row has the text, and any rows above it have the large lettering. */
static void draw_heading(const App *app, Canvas *canvas, Rect area, const RoomCopy *room,
                         const char *label)
{
    const Session *session = &room->session;
    const Scene *scene = &app->scene;
    Caption title = scene->banner[0];
    /* A plain second line explains the result. A coloured one is a score, which the table shows. */
    Caption detail = scene->banner[1].role == ROLE_PLAIN ? scene->banner[1] : (Caption){0};
    char large[SCENE_WORD_SIZE];
    utf8_format(large, sizeof large, "%s", scene->headline);
    if (!session_over(session) || scene->banner_count < 2) {
        scene_caption(&title, ROLE_BLUE, "%s", session->game->title);
        detail = detail_of(room, label);
        utf8_format(large, sizeof large, "%s", title.text);
    }
    for (char *letter = large; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    lettering_draw(canvas, (Rect){area.x, area.y, area.width, area.height - 1}, title.role, large,
                   true);
    const int gap = 2;
    if (utf8_width(title.text) + gap + utf8_width(detail.text) > area.width)
        detail.text[0] = '\0';
    const int length = utf8_width(title.text) + gap + utf8_width(detail.text);
    const int y = area.y + area.height - 1;
    int x = area.x + int_max(0, area.width - length) / 2;
    x += canvas_text(canvas, x, y, area.width, bold(title.role), title.text);
    x += canvas_text(canvas, x, y, gap, pen(ROLE_PLAIN), "  ");
    canvas_text(canvas, x, y, area.width - x, pen(detail.role), detail.text);
}

static void draw_preview(App *app, Canvas *canvas, Rect arena, const RoomCopy *room)
{
    Scene *scene = &app->scene;
    const Effects none = {0};
    game_view_compose(app, (GameView){&room->session, &none}, arena.height);
    scene_clear_banner(scene);
    scene->frame = ROLE_FAINT;
    scene->title = (Caption){0};
    if (room->lobby.watchers > 0)
        scene_caption(&scene->title, ROLE_FAINT, "%d watching", room->lobby.watchers);
    game_layout_draw_arena(canvas, arena, scene);
}

void lobby_view_put_invitation(const App *app, const char *code, Buffer *out)
{
    if (socket_chosen_folder()) {
        buffer_put(out, "SPACEBALLS_SOCKET_DIR=");
        buffer_shell(out, socket_chosen_folder());
        buffer_put(out, " ");
    }
    buffer_shell(out, app->program[0] ? app->program : "spaceballs");
    buffer_put(out, " join ");
    buffer_shell(out, code); /* the code comes from the room, so it is untrusted */
}

/* Draws the command that joins the room, in one row, or in three with the way to give it by SSH. */
static void draw_invitation(const App *app, Canvas *canvas, Rect area, const char *code)
{
    Rect line = {area.x, area.y, area.width, 1};
    Buffer command = {0};
    char text[SCENE_TEXT_SIZE];
    lobby_view_put_invitation(app, code, &command);
    const bool fits = utf8_width(buffer_text(&command)) <= area.width;
    if (fits && area.height > 1) {
        canvas_centre(canvas, line, pen(ROLE_PLAIN), "To join, on this machine:");
        line.y++;
    }
    utf8_format(text, sizeof text, "spaceballs join %s", code);
    canvas_centre(canvas, line, bold(ROLE_FUEL), fits ? buffer_text(&command) : text);
    line.y++;
    utf8_format(text, sizeof text, "from elsewhere, put `ssh -C -t %s` before it",
                account_machine());
    if (!fits)
        canvas_paragraph(canvas, (Rect){line.x, line.y, line.width, area.height - 1},
                         pen(ROLE_FAINT), buffer_text(&command));
    else if (area.height > 1 && utf8_width(text) <= area.width)
        canvas_centre(canvas, line, pen(ROLE_FAINT), text);
    buffer_free(&command);
}

static void draw_keys(const App *app, Canvas *canvas, const RoomCopy *room, const List *list)
{
    const Keymap *keymap = &app->settings.keymap;
    Hints hints = {0};
    if (room->seat != NO_SEAT && room->lobby.players[room->seat].ready) {
        hints_add_common(&hints, keymap, COMMON_PAUSE, "not yet");
    } else if (room->seat != NO_SEAT) {
        hints_add_common(&hints, keymap, COMMON_CONFIRM, "ready");
        if (list->count > 1)
            hints_add(&hints, list->selected > 0 ? "← →" : "↓", "change");
    }
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints, keymap, COMMON_MENU, NULL);
    hints_add_common(&hints, keymap, COMMON_HELP, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

/* Explains the selected choice or, in the area's last row, says who is being waited for. */
static void draw_status(Canvas *canvas, Rect area, const RoomCopy *room, const List *list)
{
    Caption waiting = lobby_view_waiting(room);
    if (list_about(list)[0]) {
        canvas_strip(canvas, area, pen(ROLE_PLAIN), list_about(list));
        return;
    }
    if (room->lobby.wait_seconds > 0)
        utf8_append(waiting.text, sizeof waiting.text, " (%d s)", room->lobby.wait_seconds);
    canvas_centre(canvas, (Rect){area.x, area.y + area.height - 1, area.width, 1},
                  pen(waiting.role), waiting.text);
}

/* The height of each part of the lobby, in rows. A part that does not fit gets 0. */
typedef struct {
    int heading, status, invitation, keys, gap;
    int body; /* the players and the list, with the preview beside them */
} Rows;

static int take_rows(int *spare, int wanted)
{
    const int taken = *spare >= wanted ? wanted : 0;
    *spare -= taken;
    return taken;
}

static Rows share_rows(const Canvas *canvas, const RoomCopy *room, const List *list)
{
    const bool invites = room->lobby.code[0];
    Rows rows = {.heading = 1, .invitation = invites, .body = room->lobby.seat_count + list->count};
    int spare = canvas->height - rows.heading - rows.invitation - rows.body;
    rows.status = take_rows(&spare, 1);
    rows.keys = take_rows(&spare, 1);
    rows.invitation += take_rows(&spare, 2 * invites);
    rows.gap = take_rows(&spare, GAPS) / GAPS;
    rows.body += rows.gap;
    if (canvas->look->charset == CHARSET_ALL)
        rows.heading += take_rows(&spare, LETTERING_ROWS);
    take_rows(&spare, 2); /* a margin above and below */
    rows.body += int_clamp(canvas->height / 2 - rows.body, 0, int_max(spare, 0));
    return rows;
}

void lobby_view_draw(App *app, Canvas *canvas, const RoomCopy *room, List *list, const char *label)
{
    const Rows rows = share_rows(canvas, room, list);
    const int all = rows.heading + rows.body + rows.status + rows.invitation + 2 * rows.gap;
    int y = int_max(0, canvas->height - rows.keys - all) / 2;
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    game_view_compose(app, (GameView){&room->session, &room->live.effects, frame_own_seats(room)},
                      app_layout(app).arena.height);
    draw_heading(app, canvas, (Rect){0, y, canvas->width, rows.heading}, room, label);
    y += rows.heading + rows.gap;

    const Rect square = game_layout_square(
        (Rect){0, 0, canvas->width - COLUMN_WIDTH - GAP - 6, rows.body - 2}, app->look.cell_aspect);
    const int side = square.height + 2 >= MIN_PREVIEW_ROWS ? GAP + square.width + 2 : 0;
    const int used = room->lobby.seat_count + rows.gap + list->count;
    Rect column = {(canvas->width - COLUMN_WIDTH - side) / 2, y + (rows.body - used) / 2,
                   COLUMN_WIDTH, list->count};
    if (side > 0)
        draw_preview(app, canvas,
                     (Rect){column.x + COLUMN_WIDTH + GAP + 1, y + (rows.body - square.height) / 2,
                            square.width, square.height},
                     room);
    draw_players(canvas, column, room);
    column.y += room->lobby.seat_count + rows.gap;
    if (list->count > 0)
        list_draw(list, canvas, column);
    y += rows.body + rows.gap;

    if (rows.status)
        draw_status(canvas, (Rect){0, y - rows.gap, canvas->width, 1 + rows.gap}, room, list);
    y += rows.status;
    if (rows.invitation > 0)
        draw_invitation(app, canvas, (Rect){1, y, canvas->width - 2, rows.invitation},
                        room->lobby.code);
    if (rows.keys)
        draw_keys(app, canvas, room, list);
}
