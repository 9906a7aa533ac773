#include "cli/show.h"

#include "ui/game/replay_viewer.h"

Screen show_open(App *app, const Arguments *arguments, Error *error)
{
    return replay_viewer_screen(app, arguments->words[0], error);
}
