#include "ui/game/slides.h"

#include "store/theme.h"
#include "text/utf8.h"
#include "ui/picture/lettering.h"
#include "ui/screens/page.h"

#include <ctype.h>
#include <string.h>

enum {
    USUAL_WIDTH = 80,
    FRAME_COLUMNS = 4,
    FRAME_ROWS = 2,
    GAP = 2,           /* between columns */
    LABEL_COLUMNS = 9, /* for a ball and its colour's name, before a pilot's name */
    RANK_COLUMNS = 4,
    MIN_NAME_COLUMNS = 12,
    MIN_BAR_COLUMNS = 10,
    TABLE_HEAD_ROWS = 2, /* the caption and the headings */
};

/* A slide takes the first of these that fits. */
typedef enum { SIZE_HUGE, SIZE_LARGE, SIZE_AIRY, SIZE_TIGHT, SIZE_BARE } SlideSize;

/* A card or a result. */
typedef struct {
    Caption headline;
    const char *above, *below; /* the lines round the players; either may be empty */
    const ReplayOverview *overview;
    int order[MAX_SEATS];
    char scores[MAX_SEATS][SCENE_TEXT_SIZE]; /* or whatever else follows each name */
} Poster;

static int slide_width(const Canvas *canvas)
{
    return int_min(canvas->width, int_max(USUAL_WIDTH, canvas->width * 3 / 4));
}

/* Draws a frame for that many rows, and returns the place of the first. */
static Rect draw_frame(Canvas *canvas, const SlideEdges *edges, int rows)
{
    const int margin = int_clamp((canvas->height - FRAME_ROWS - rows) / 2, 0, canvas->height / 12);
    Rect area =
        page_frame(canvas, edges->label, slide_width(canvas), rows + 2 * margin + FRAME_ROWS);
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &edges->hints);
    area.y += margin;
    return area;
}

/* Copies the text in capitals, and returns its width in large letters. Returns 0 if there are no
 * such letters for it. */
static int large_width(const Look *look, const char *text, char capitals[SCENE_TEXT_SIZE])
{
    utf8_format(capitals, SCENE_TEXT_SIZE, "%s", text);
    for (unsigned char *c = (unsigned char *)capitals; *c; c++) {
        if (*c > 'z' || (!isalnum(*c) && !strchr(" -_", *c)))
            return 0;
        *c = (unsigned char)toupper(*c);
    }
    const int width = lettering_of(capitals).width;
    return look->charset == CHARSET_ALL && width < LETTERING_MAX_WIDTH - 1 ? width : 0;
}

/* Centres the text in as many rows as it needs, and returns their number. */
static int draw_centred(Canvas *canvas, Rect area, Pen ink, const char *text)
{
    int rows = 0;
    for (const char *rest = text; *rest; rows++) {
        const char *start = rest;
        const int width = canvas_line_length(start, area.width, &rest);
        canvas_text(canvas, area.x + (area.width - width) / 2, area.y + rows, width, ink, start);
    }
    return rows;
}

static int draw_headline(Canvas *canvas, Rect area, const Caption *headline, bool large)
{
    char capitals[SCENE_TEXT_SIZE];
    area.height = LETTERING_ROWS;
    const int width = large ? large_width(canvas->look, headline->text, capitals) : 0;
    /* At half their width the letters would be harder to read than plain text. */
    if (width > 0 && width <= area.width &&
        lettering_draw(canvas, area, headline->role, capitals, true))
        return LETTERING_ROWS;
    return draw_centred(canvas, area, bold(headline->role), headline->text);
}

/* Returns the columns of the longest name, or 0 if some name has no large letters. */
static int names_width(const Look *look, const ReplayOverview *overview, bool large)
{
    int longest = 0;
    for (int seat = 0; seat < overview->seat_count; seat++) {
        const char *name = overview->seats[seat].name;
        char capitals[SCENE_TEXT_SIZE];
        const int width = large ? large_width(look, name, capitals) : utf8_width(name);
        if (large && width == 0)
            return 0;
        longest = int_max(longest, width);
    }
    return longest;
}

static void draw_right(Canvas *canvas, int end, int y, Pen ink, const char *text)
{
    canvas_text(canvas, end - utf8_width(text), y, utf8_width(text), ink, text);
}

/* Draws a line for each player, and returns the rows that they take. */
static int draw_players(Canvas *canvas, Rect area, const Poster *poster, SlideSize size)
{
    const ReplayOverview *overview = poster->overview;
    int score_width = 0;
    for (int seat = 0; seat < overview->seat_count; seat++)
        if (poster->scores[seat][0])
            score_width = int_max(score_width, GAP + utf8_width(poster->scores[seat]));
    const int room = area.width - LABEL_COLUMNS - score_width;
    const int in_large = size == SIZE_HUGE ? names_width(canvas->look, overview, true) : 0;
    const bool large = in_large > 0 && in_large <= room;
    const int width = large ? in_large : int_min(room, names_width(canvas->look, overview, false));
    const int pitch = large ? LETTERING_ROWS + 1 : 1 + (size == SIZE_HUGE);
    const int x = area.x + (room - width) / 2;
    for (int place = 0; place < overview->seat_count; place++) {
        const SeatOverview *seat = &overview->seats[poster->order[place]];
        const Rect name = {x + LABEL_COLUMNS, area.y + place * pitch, width, LETTERING_ROWS};
        const int y = name.y + large;
        char capitals[SCENE_TEXT_SIZE];
        canvas_put(canvas, x, y, bold(seat->role), U'●');
        canvas_text(canvas, x + 2, y, LABEL_COLUMNS, pen(seat->role), THEME_ROLE_NAMES[seat->role]);
        if (large && large_width(canvas->look, seat->name, capitals) > 0)
            lettering_draw(canvas, name, seat->role, capitals, false);
        else
            canvas_text(canvas, name.x, y, width, bold(seat->role), seat->name);
        draw_right(canvas, name.x + width + score_width, y, pen(ROLE_PLAIN),
                   poster->scores[poster->order[place]]);
    }
    return overview->seat_count * pitch - (pitch > 1);
}

/* Returns the rows that the poster takes. */
static int lay_out(Canvas *canvas, Rect area, const Poster *poster, SlideSize size)
{
    const int top = area.y;
    const int gap = size <= SIZE_AIRY;
    area.y += draw_headline(canvas, area, &poster->headline, size <= SIZE_LARGE);
    if (size < SIZE_TIGHT || (size == SIZE_TIGHT && utf8_width(poster->above) <= area.width))
        area.y += draw_centred(canvas, area, pen(ROLE_FAINT), poster->above);
    area.y += gap;
    area.y += draw_players(canvas, area, poster, size);
    if (poster->below[0]) {
        area.y += gap;
        area.y += draw_centred(canvas, area, pen(ROLE_PLAIN), poster->below);
    }
    return area.y - top;
}

static void draw_poster(Canvas *canvas, const SlideEdges *edges, Poster *poster)
{
    Canvas nowhere = {canvas->look};
    const Rect trial = {.width = slide_width(canvas) - FRAME_COLUMNS};
    const int room = canvas->height - FRAME_ROWS;
    SlideSize size = SIZE_HUGE;
    /* Large letters need a blank row between them and the frame. */
    while (size < SIZE_BARE &&
           lay_out(&nowhere, trial, poster, size) + 2 * (size <= SIZE_LARGE) > room)
        size++;
    if (lay_out(&nowhere, trial, poster, size) > room)
        poster->below = "";
    lay_out(canvas, draw_frame(canvas, edges, lay_out(&nowhere, trial, poster, size)), poster,
            size);
}

void slides_draw_card(Canvas *canvas, const SlideEdges *edges, const ShowGame *game)
{
    char setting[SCENE_TEXT_SIZE];
    Poster poster = {.above = setting, .below = game->why, .overview = &game->overview};
    overview_write_setting(&game->overview, setting);
    scene_caption(&poster.headline, ROLE_ACCENT, "%s", game->title);
    for (int seat = 0; seat < game->overview.seat_count; seat++) {
        const int rank = game->overview.seats[seat].rank;
        poster.order[seat] = seat;
        if (rank > 0)
            utf8_format(poster.scores[seat], SCENE_TEXT_SIZE, "no. %d", rank);
    }
    draw_poster(canvas, edges, &poster);
}

void slides_draw_result(Canvas *canvas, const SlideEdges *edges, const ShowGame *game)
{
    const ReplayOverview *overview = &game->overview;
    char ending[SCENE_TEXT_SIZE];
    Poster poster = {{ROLE_FUEL}, game->title, ending, overview};
    overview_write_ending(overview, ending);
    overview_write_result(overview, poster.headline.text);
    overview_list(overview, poster.order);
    for (int seat = 0; seat < overview->seat_count; seat++)
        overview_write_score(overview, seat, poster.scores[seat]);
    draw_poster(canvas, edges, &poster);
}

/* The widths of a table's columns. One that is left out has 0, and the others include their gap. */
typedef struct {
    int name, figures[SHOW_FIGURES], bar;
} TableColumns;

static TableColumns fit_columns(const ShowTable *table, int width)
{
    TableColumns columns = {MIN_NAME_COLUMNS};
    int room = width - RANK_COLUMNS;
    for (int row = 0; row < table->count; row++)
        columns.name = int_max(columns.name, utf8_width(table->rows[row].name));
    for (int i = 0; i < SHOW_FIGURES && table->headings[i][0]; i++) {
        int needed = GAP + utf8_width(table->headings[i]);
        for (int row = 0; row < table->count; row++)
            needed = int_max(needed, GAP + utf8_width(table->rows[row].figures[i]));
        if (i > 0 && room - needed < int_min(columns.name, width / 2))
            break;
        columns.figures[i] = needed;
        room -= needed;
    }
    columns.name = int_min(columns.name, room);
    columns.bar = room - columns.name >= GAP + MIN_BAR_COLUMNS ? room - columns.name : 0;
    return columns;
}

/* Returns the column after the last figure. */
static int draw_figures(Canvas *canvas, Rect line, const TableColumns *columns, Role role,
                        const char figures[SHOW_FIGURES][SHOW_FIGURE_SIZE])
{
    int end = line.x + RANK_COLUMNS + columns->name;
    for (int i = 0; i < SHOW_FIGURES && columns->figures[i] > 0; i++) {
        end += columns->figures[i];
        draw_right(canvas, end, line.y, pen(i == 0 ? role : ROLE_FAINT), figures[i]);
    }
    return end;
}

static void draw_bar(Canvas *canvas, Rect line, const ShowRow *row, Role role)
{
    const int last = line.width - 1;
    for (int x = (int)lround(row->low * last); x <= lround(row->high * last); x++)
        canvas_put(canvas, line.x + x, line.y, pen(role), U'━');
    canvas_put(canvas, line.x + (int)lround(row->mark * last), line.y, bold(role), U'●');
}

static void draw_row(Canvas *canvas, Rect line, const TableColumns *columns, const ShowRow *row,
                     const ReplayOverview *latest)
{
    Pen ink = pen(ROLE_PLAIN);
    char rank[SCENE_WORD_SIZE];
    for (int seat = 0; seat < latest->seat_count; seat++)
        if (strcmp(latest->seats[seat].name, row->name) == 0)
            ink = bold(latest->seats[seat].role);
    utf8_format(rank, sizeof rank, "%d ", row->rank);
    draw_right(canvas, line.x + RANK_COLUMNS, line.y,
               row->rank == 1 ? bold(ROLE_FUEL) : pen(ROLE_FAINT), rank);
    canvas_text(canvas, line.x + RANK_COLUMNS, line.y, columns->name, ink, row->name);
    const int end = draw_figures(canvas, line, columns, ROLE_PLAIN, row->figures);
    if (columns->bar > 0)
        draw_bar(canvas, (Rect){end + GAP, line.y, columns->bar - GAP, 1}, row,
                 ink.role == ROLE_PLAIN ? ROLE_FAINT : ink.role);
}

int slides_table_pages(const ShowTable *table, int height)
{
    const int room = int_max(1, height - FRAME_ROWS - TABLE_HEAD_ROWS);
    return int_max(1, (table->count + room - 1) / room);
}

void slides_draw_table(Canvas *canvas, const SlideEdges *edges, const ShowTable *table, int page,
                       const ReplayOverview *latest)
{
    const Caption headline = {ROLE_ACCENT, "Standings"};
    const int pages = slides_table_pages(table, canvas->height);
    const int shown = (table->count + pages - 1) / pages;
    const int spare = canvas->height - FRAME_ROWS - TABLE_HEAD_ROWS - shown;
    const bool headed = spare > LETTERING_ROWS;
    const int top = headed ? 1 + draw_headline(&(Canvas){canvas->look},
                                               (Rect){.width = slide_width(canvas) - FRAME_COLUMNS},
                                               &headline, true)
                           : 0;
    const int pitch = spare - top > shown + 1 ? 2 : 1;
    Rect area = draw_frame(canvas, edges, top + TABLE_HEAD_ROWS + shown * pitch);
    const TableColumns columns = fit_columns(table, area.width);
    char caption[SCENE_TEXT_SIZE];
    utf8_format(caption, sizeof caption, "%s", table->caption);
    if (pages > 1)
        utf8_append(caption, sizeof caption, " · page %d of %d", page + 1, pages);
    if (headed)
        area.y += draw_headline(canvas, area, &headline, true);
    canvas_centre(canvas, area, pen(ROLE_FAINT), caption);
    area.y += 1 + headed;
    draw_figures(canvas, area, &columns, ROLE_FAINT, table->headings);
    for (int row = page * shown; row < int_min(table->count, (page + 1) * shown); row++) {
        area.y += pitch;
        draw_row(canvas, area, &columns, &table->rows[row], latest);
    }
}
