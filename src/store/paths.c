#include "store/paths.h"

#include <stdlib.h>

static void find_xdg_path(char out[FILE_PATH_SIZE], const char *variable, const char *in_home,
                          const char *name)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    Error ignored;
    bool found = false;
    if (base && base[0] == '/') /* the XDG rules say to ignore a relative path */
        found = file_path(out, &ignored, "%s/%s", base, name);
    else if (home && home[0])
        found = file_path(out, &ignored, "%s/%s/%s", home, in_home, name);
    if (!found)
        out[0] = '\0';
}

void paths_find(Paths *paths)
{
    paths->stores_nothing = false;
    find_xdg_path(paths->config, "XDG_CONFIG_HOME", ".config", "spaceballs/config");
    find_xdg_path(paths->state, "XDG_STATE_HOME", ".local/state", "spaceballs");
}

bool paths_state(const Paths *paths, const char *name, char out[FILE_PATH_SIZE], Error *error)
{
    if (!paths->state[0])
        return error_set(error, "neither HOME nor XDG_STATE_HOME is set");
    return file_path(out, error, "%s/%s", paths->state, name);
}
