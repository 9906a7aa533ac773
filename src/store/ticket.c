#include "store/ticket.h"

#include "os/folder.h"
#include "store/save_folder.h"

#include <inttypes.h>
#include <stdio.h>

/* A ticket is named after the hash of the state at which its game stopped. */
static bool find_path(const Paths *paths, const char *stem, const Session *session,
                      char out[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(paths, FOLDER_TICKETS.folder, folder, error) && folder_make(folder, error) &&
           file_path(out, error, "%s/%s-%016" PRIx64 ".%s", folder, stem, session_hash(session),
                     FOLDER_TICKETS.extension);
}

bool ticket_leave(Ticket *ticket, const Paths *paths, const char *stem, Recorder *recorder,
                  const Session *session, Error *error)
{
    AtomicFile file = {.fd = -1};
    Buffer text = {0};
    if (ticket->path[0] || !recorder->active)
        return true;
    const bool left = find_path(paths, stem, session, ticket->path, error) &&
                      recorder_copy(recorder, session, &text, error) &&
                      atomic_file_open(&file, ticket->path, error) &&
                      atomic_file_add(&file, &text, error) && atomic_file_publish(&file, error);
    if (!left)
        ticket->path[0] = '\0';
    atomic_file_abandon(&file);
    buffer_free(&text);
    return left;
}

bool ticket_use(Ticket *ticket)
{
    const bool used = !ticket->path[0] || remove(ticket->path) == 0;
    ticket->path[0] = '\0';
    return used;
}

bool ticket_open(Ticket *ticket, const Paths *paths, const char *stem, const Session *session,
                 Replay *replay)
{
    Error ignored; /* the caller says what the game loses */
    const bool found = find_path(paths, stem, session, ticket->path, &ignored) &&
                       replay_load(replay, ticket->path, &ignored) &&
                       replay->session.game == session->game;
    if (found) /* so that a replay which is continued from this one holds the mission too */
        replay_follow_mission(replay);
    else
        ticket->path[0] = '\0';
    return found;
}
