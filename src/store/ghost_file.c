#include "store/ghost_file.h"

#include "os/date.h"
#include "os/folder.h"
#include "store/replay.h"

bool ghost_file_path(const Paths *paths, int date, char out[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    char name[DATE_TEXT_SIZE];
    date_format(date, name);
    return paths_state(paths, FOLDER_GHOSTS.folder, folder, error) && folder_make(folder, error) &&
           file_path(out, error, "%s/%s.%s", folder, name, FOLDER_GHOSTS.extension);
}

void ghost_file_load(Ghost *ghost, const char *path, const Session *start)
{
    const Game *game = start->game;
    Buffer text = {0};
    Replay replay = {0};
    const Session *run = &replay.session;
    Error ignored; /* the race goes on without it */
    const bool same = file_read(path, &text, &ignored) &&
                      replay_open(&replay, file_source(path, &text), &ignored) &&
                      run->game == game && session_hash(run) == session_hash(start);
    ghost_start(ghost, game->position(start->state, 0));
    while (same && replay_step(&replay))
        ghost_track(ghost, game->position(run->state, 0),
                    game->time_trial->checkpoints(run->state));
    if (!replay.ended || run->game->outcome(run->state).winner != 0)
        ghost_start(ghost, game->position(start->state, 0));
    replay_close(&replay);
    buffer_free(&text);
}
