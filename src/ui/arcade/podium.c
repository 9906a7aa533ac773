#include "ui/arcade/podium.h"

enum {
    PLACES = 3,
    ROWS = PLACES + 2,                   /* a ball and a name top the highest step */
    STEP_WIDTH = PLAYER_NAME_LENGTH - 1, /* no two are level, so a name can overhang */
    MIN_WIDTH = PLACES * STEP_WIDTH + 1,
    MIN_HEIGHT = 18,
};

Role podium_role(int place)
{
    static const Role roles[PLACES] = {ROLE_FUEL, ROLE_BLUE, ROLE_RED};
    return place < PLACES ? roles[place] : ROLE_PLAIN;
}

int podium_rows(int width, int height, int count)
{
    return count > 0 && width >= MIN_WIDTH && height >= MIN_HEIGHT ? ROWS + 1 : 0;
}

/* `name` is NULL for a place that is still to be had. */
static void draw_step(Canvas *canvas, Rect step, int place, const char *name)
{
    const Role role = name ? podium_role(place) : ROLE_FAINT;
    const Pen block = {role, name ? STYLE_REVERSE : STYLE_NORMAL};
    char label[BOARD_TEXT_SIZE];
    for (int y = step.y; y < step.y + step.height; y++)
        for (int x = step.x; x < step.x + step.width; x++)
            canvas_put(canvas, x, y, block, name ? ' ' : U'░');
    board_format_rank(place + 1, label);
    canvas_centre(canvas, step, block, label);
    if (!name)
        return;
    canvas_centre(canvas, (Rect){step.x, step.y - 1, step.width, 1}, pen(role), "●");
    canvas_centre(canvas, (Rect){step.x, step.y - 2, STEP_WIDTH + 1, 1}, bold(role), name);
}

void podium_draw(Canvas *canvas, Rect area, const Entry *leaders, int count)
{
    static const int columns[PLACES] = {1, 0, 2};
    const int left = area.x + (area.width - PLACES * STEP_WIDTH) / 2;
    for (int place = 0; place < PLACES && area.height > 0; place++) {
        const int height = PLACES - place;
        const Rect step = {left + columns[place] * STEP_WIDTH, area.y + ROWS - height, STEP_WIDTH,
                           height};
        draw_step(canvas, step, place, place < count ? leaders[place].name : NULL);
    }
}
