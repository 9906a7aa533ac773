#include "store/review.h"

#include "games/feasibility.h"
#include "store/keymap.h"
#include "text/choice.h"
#include "text/problems.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

/* Maps. */

static bool starts_on(Source map, const void *context, Error *error)
{
    Setup setup = *(const Setup *)context;
    setup.map = &map;
    void *state = setup_first_state(setup, error);
    const bool started = state != NULL;
    free(state);
    return started;
}

/* The game's own review is silent if a line does not read. */
void review_map(const Game *game, Source map, Warnings *problems)
{
    const int before = problems->count;
    if (game->maps->review)
        game->maps->review(map, problems);
    if (problems->count == before)
        problems_find(map, starts_on, &(Setup){game, .seat_count = game->seats.usual}, problems);
}

/* Copies a map, with spaces in place of the lines of its solution. */
static void copy_without_solution(const GameMaps *maps, Source map, Buffer *copy)
{
    Reader reader;
    Error ignored;
    buffer_add(copy, map.text, map.size);
    reader_start_typed(&reader, map, &ignored);
    while (maps->solutions && copy->data && reader_next(&reader))
        if (reader_is(&reader, maps->solutions->keyword))
            memset(copy->data + reader.start.offset, ' ', (size_t)reader.to);
}

static bool names_an_empty_seat(const char *text, const Setup *setup)
{
    for (int seat = setup->seat_count; seat < setup->game->seats.max; seat++)
        if (strstr(text, setup->game->seats.names[seat]))
            return true;
    return false;
}

/* A mission has goals of its own, which counting tests. So nothing matters that is about the map as
 * a whole, such as its lack of fuel, or about its solution and par. */
static void review_map_of_mission(const Setup *setup, Warnings *problems)
{
    const GameMaps *maps = setup->game->maps;
    const Source map = *setup->map;
    const int before = problems->count;
    Warnings found = {0};
    Buffer copy = {0};
    if (maps && maps->review) {
        copy_without_solution(maps, map, &copy);
        maps->review((Source){map.name, buffer_text(&copy), copy.size, map.lines_before}, &found);
        buffer_free(&copy);
    }
    for (int i = 0; i < int_min(found.count, WARNINGS_KEPT); i++) {
        int line;
        const char *text = problems_split(found.first[i].message, map.name, &line);
        if (line > 0 && !names_an_empty_seat(text, setup))
            warnings_add(problems, map.name, line, "%s", text);
    }
    if (problems->count == before)
        problems_find(map, starts_on, setup, problems);
    else if (problems->count >= WARNINGS_KEPT)
        problems->count += int_max(found.count - WARNINGS_KEPT, 0);
}

/* Keys in a mission's texts. */

static void list_actions(const Game *game, const char *names[2 * MAX_ACTIONS + 1])
{
    const Action *const groups[] = {game->controls->actions, COMMON_ACTIONS, NULL};
    int count = 0;
    for (const Action *const *group = groups; *group; group++)
        for (const Action *action = *group; action->name && count < 2 * MAX_ACTIONS; action++)
            names[count++] = action->name;
    names[count] = NULL;
}

/* A brace is meant as text, unless it has a partner or the name of an action follows it. */
static void review_keys(const Reader *line, const Game *game, Warnings *problems)
{
    const char *names[2 * MAX_ACTIONS + 1];
    list_actions(game, names);
    for (const char *c = line->words[1]; (c = strchr(c, '{'));) {
        c++;
        const bool closed = c[strcspn(c, "{}")] == '}';
        char word[SCHEMA_TEXT_SIZE];
        Error problem;
        utf8_format(word, sizeof word, "%.*s", (int)strcspn(c, closed ? "}" : " .,;:!?)]"), c);
        if (!word[0] || closed == (choice_find(names, word) >= 0))
            continue;
        if (closed)
            choice_refuse(&problem, "action", word, names);
        else
            error_set(&problem, "`{%s` lacks its closing brace; expected `{%s}`", word, word);
        warnings_add(problems, line->source.name, line->end.line, "%s", problem.message);
    }
}

/* Missions. */

void review_mission(Mission *mission, Source file, Warnings *problems)
{
    Error fault;
    if (!mission_read_for_review(mission, file, &(MissionReview){problems, review_keys}))
        return;
    const Setup setup = mission_setup(mission, pilot_person(false, false));
    void *state = setup_first_state(setup, &fault);
    if (state && mission_check_start(mission, state, file.name, &fault))
        feasibility_review(mission, state, file.name, problems);
    else if (state || !setup.map)
        problems_add(problems, file.name, &fault);
    if (setup.map)
        review_map_of_mission(&setup, problems);
    free(state);
}

bool review_mission_for_player(Source file, Error *warning)
{
    Mission mission;
    Warnings problems = {0};
    int worst = 0;
    int line;
    file = (Source){"mission", file.text, file.size};
    review_mission(&mission, file, &problems);
    if (problems.count == 0)
        return false;
    for (int i = int_min(problems.count, WARNINGS_KEPT) - 1; i >= 0; i--)
        if (problems.lines[i] == mission.goals[0].line || problems.lines[i] == mission.limit.line)
            worst = i;
    const char *text = problems_split(problems.first[worst].message, file.name, &line);
    const char *choices = strstr(text, "; expected");
    error_set(warning, "Line %d of this mission: %.*s.", line,
              (int)(choices ? (size_t)(choices - text) : strlen(text)), text);
    if (problems.count > 1)
        utf8_append(warning->message, ERROR_SIZE, " It has %d more problem%s.", problems.count - 1,
                    plural(problems.count - 1));
    return true;
}
