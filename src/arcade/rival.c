#include "arcade/rival.h"

#include "os/file.h"
#include "text/utf8.h"

#include <string.h>

bool rival_open(Rival *rival, const Board *board, const Entry *entry, Buffer *text, Error *error)
{
    const Session *session = &rival->replay.session;
    rival_close(rival);
    rival->text = *text;
    rival->entry = *entry;
    rival->board = *board;
    *text = (Buffer){0};
    if (!replay_open(&rival->replay, file_source("the ghost", &rival->text), error))
        return false;
    rival->start = session_hash(session);
    return (session->game->position && entry->seat >= 0 && entry->seat < session->seat_count) ||
           error_set(error, "that entry has no ghost");
}

void rival_close(Rival *rival)
{
    replay_close(&rival->replay);
    buffer_free(&rival->text);
    rival->flying = false;
}

bool rival_start_game(const Rival *rival, Pilot person, Pilot others, Session *session,
                      Error *error)
{
    const Session *first = &rival->replay.session;
    Setup setup = {first->game, first->revision, .seat_count = first->seat_count};
    for (int seat = 0; seat < SEATS_MAX; seat++)
        setup.pilots[seat] = seat == rival->entry.seat ? person : others;
    if (!session_start(session, &setup, error))
        return false;
    memcpy(session->state, first->state, first->game->state_size);
    return true;
}

void rival_line_up(Rival *rival, const Session *session)
{
    rival->flying =
        rival->replay.session.game == session->game && session_hash(session) == rival->start;
    if (rival->flying)
        replay_seek(&rival->replay, 0);
}

void rival_step(Rival *rival)
{
    if (rival->flying)
        replay_step(&rival->replay);
}

void rival_draw(const Rival *rival, Scene *scene)
{
    const Session *session = &rival->replay.session;
    char result[BOARD_TEXT_SIZE];
    if (!rival->flying)
        return;
    const Vec at = session->game->position(session->state, rival->entry.seat);
    scene_glyph(scene, ROLE_VIOLET, at, '@', '@');
    scene_label(scene, ROLE_VIOLET, at, rival->entry.name);
    board_result(&rival->board, &rival->entry, result);
    utf8_append(scene->title.text, SCENE_TEXT_SIZE, " · @ %s", result);
}
