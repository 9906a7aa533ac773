#include "ui/screens/level_picker.h"

#include "games/assets.h"
#include "store/scores.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_view.h"

#include <stdlib.h>

enum { LIST_WIDTH = 38, SIDE_WIDTH = 44, NO_LEVEL = -1 };

typedef struct {
    MenuPreview preview;
    const Game *game;
    List list;
    char summary[LIST_TEXT_SIZE];
    int previewed;
} LevelPicker;

int level_picker_next(App *app, const Game *game)
{
    Scores *scores = result_store_scores(&app->results);
    const Source *level;
    int index = 0;
    while (scores && (level = assets_at(game->maps->folder, index)) &&
           scores_best(scores, game, level->name))
        index++;
    free(scores);
    return assets_at(game->maps->folder, index) ? index : 0;
}

static void fill(void *self, App *app)
{
    LevelPicker *picker = self;
    const GameMaps *maps = picker->game->maps;
    List *list = &picker->list;
    Scores *scores = result_store_scores(&app->results);
    int solved = 0;
    int at_par = 0;
    list->count = 0;
    for (const Source *level;
         list->count < LIST_CAPACITY && (level = assets_at(maps->folder, list->count));) {
        const Score *best = scores ? scores_best(scores, picker->game, level->name) : NULL;
        const int par = maps->par(*level);
        Row *row = list_add(list, 0, list->count, "", picker->summary);
        row->notable = best && best->value <= par;
        utf8_format(row->label, sizeof row->label, "%2d %s", list->count, level->name);
        if (best)
            utf8_format(row->value, sizeof row->value, "%d %5d %s", par, best->value,
                        row->notable ? "★" : "☆");
        else
            utf8_format(row->value, sizeof row->value, "%d %5s ☆", par, "-");
        solved += best != NULL;
        at_par += row->notable;
    }
    utf8_format(picker->summary, sizeof picker->summary, "%d of %d solved, %d at par", solved,
                list->count, at_par);
    free(scores);
}

static Setup selected_setup(const LevelPicker *picker, const App *app)
{
    return (Setup){picker->game,
                   .map = assets_at(picker->game->maps->folder, picker->list.selected),
                   .pilots = {settings_person(&app->settings)}};
}

static Transition handle(void *self, App *app, const Event *event)
{
    LevelPicker *picker = self;
    const ListResult result = list_event(&picker->list, app, event);
    const Setup setup = selected_setup(picker, app);
    return result == LIST_CHOSEN ? local_game_start(app, &setup) : list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    LevelPicker *picker = self;
    const Rect side =
        list_draw_page(&picker->list, app, canvas,
                       (ListPage){picker->game->title, "play", "   level                par  best",
                                  LIST_WIDTH, SIDE_WIDTH});
    const Setup setup = selected_setup(picker, app);
    if (picker->previewed != picker->list.selected)
        menu_preview_show(&picker->preview, &setup, setup.map->name);
    picker->previewed = picker->list.selected;
    if (side.width > 0)
        menu_preview_draw(&picker->preview, app, canvas, side);
}

static const ScreenType PICKER = {handle, draw, .close = menu_preview_close, .refresh = fill};

Screen level_picker_screen(const Game *game, int selected, Error *error)
{
    const Screen screen = screen_new(&PICKER, sizeof(LevelPicker), error);
    LevelPicker *picker = screen.self;
    if (picker) {
        picker->game = game;
        picker->list.selected = selected;
        picker->previewed = NO_LEVEL;
    }
    return screen;
}
