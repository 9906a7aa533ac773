#include "games/edited_map.h"

#include "text/choice.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The oldest steps of undo are forgotten beyond this, which is some thousand steps of a level. */
enum { MAX_UNDO_BYTES = 1 << 20, MAX_FIELDS = 4 };

/* Values are rounded to this many parts of 1, so that 0.1 + 0.2 is written as 0.3. */
#define PRECISION 1e6

#define PAR_KEYWORD "par"

/* Adding 0 turns -0 into 0. */
static double rounded(double value)
{
    return round(value * PRECISION) / PRECISION + 0.0;
}

Vec edited_map_round(Vec point)
{
    return vec(rounded(point.x), rounded(point.y));
}

static Source source_of(const Buffer *text)
{
    return (Source){NULL, buffer_text(text), text->size};
}

Source edited_map_source(const EditedMap *map)
{
    return source_of(&map->text);
}

static void copy_text(Buffer *to, const char *text)
{
    buffer_clear(to);
    buffer_put(to, text);
}

/* Returns NULL if the format has no such keyword. */
static const SchemaLine *find_kind(const EditedMap *map, const char *keyword)
{
    const SchemaLine *kind = map->maps->editing->schema;
    while (kind->keyword && !choice_same(kind->keyword, keyword))
        kind++;
    return kind->keyword ? kind : NULL;
}

static int field_count(const SchemaLine *kind)
{
    int count = 0;
    while (kind->fields[count].name)
        count++;
    assert(count <= MAX_FIELDS);
    return count;
}

static void read_values(const EditedMap *map, const SchemaLine *kind, int index,
                        double values[MAX_FIELDS])
{
    const char *item = (const char *)map->data + schema_item_offset(kind, index);
    for (int i = 0; i < field_count(kind); i++) {
        const char *place = item + kind->fields[i].offset;
        if (kind->fields[i].type == FIELD_REAL)
            memcpy(&values[i], place, sizeof values[i]);
        else
            values[i] = schema_int_at(place);
    }
}

/* Leaves the reader on the keyword's line of that index. Returns false if there is no such line. */
static bool seek_line(Reader *reader, const Buffer *text, const char *keyword, int index,
                      Error *error)
{
    for (reader_start_typed(reader, source_of(text), error); reader_next(reader);)
        if (reader_is(reader, keyword) && index-- == 0)
            return true;
    return false;
}

static void splice(Buffer *text, size_t from, size_t to, const char *replacement)
{
    Buffer result = {0};
    buffer_add(&result, buffer_text(text), from);
    buffer_put(&result, replacement);
    buffer_put(&result, buffer_text(text) + to);
    if (!result.failed)
        copy_text(text, buffer_text(&result));
    buffer_free(&result);
}

/* Returns the offset for a new line of that kind: after the last line of that kind or of one that
 * the format lists before it, or else before the first line that is not the header. */
static size_t place_for_line(const EditedMap *map, const Buffer *text, const SchemaLine *kind)
{
    Reader reader;
    Error ignored;
    size_t first = text->size;
    size_t after_earlier = 0;
    size_t after_same = 0;
    for (reader_start_typed(&reader, source_of(text), &ignored); reader_next(&reader);) {
        const SchemaLine *found = find_kind(map, reader.words[0]);
        if (found && first == text->size)
            first = reader.start.offset;
        if (found && found < kind)
            after_earlier = reader.end.offset;
        if (found == kind)
            after_same = reader.end.offset;
    }
    if (after_same > 0)
        return after_same;
    return after_earlier > 0 ? after_earlier : first;
}

/* Inserts one line, which ends as the other lines of the text do. */
static void insert_line(const EditedMap *map, Buffer *text, const SchemaLine *kind,
                        const char *line, int length)
{
    const char *old = buffer_text(text);
    const char *ending = strstr(old, "\r\n") ? "\r\n" : "\n";
    const size_t at = place_for_line(map, text, kind);
    const bool unended = at > 0 && at == text->size && !strchr("\r\n", old[at - 1]);
    Buffer added = {0};
    buffer_printf(&added, "%s%.*s%s", unended ? ending : "", length, line, ending);
    splice(text, at, at, buffer_text(&added));
    buffer_free(&added);
}

/* The line's comment stays, on a line of its own. */
static void remove_line(Buffer *text, const char *keyword, int index)
{
    Reader reader;
    Error ignored;
    if (!seek_line(&reader, text, keyword, index, &ignored))
        return;
    const char *comment = reader_comment(&reader);
    splice(text, reader.start.offset, comment ? (size_t)(comment - text->data) : reader.end.offset,
           "");
}

static void replace_words(Buffer *text, const Reader *reader, const char *words)
{
    const size_t start = reader->start.offset;
    splice(text, start + (size_t)reader->from, start + (size_t)reader->to, words);
}

/* Raises the header's version to one that has this kind of line, so that an older release says that
 * the file is too new, and not that a keyword is unknown. */
static void raise_version(EditedMap *map, const SchemaLine *kind)
{
    Reader reader;
    Error ignored;
    char header[SCENE_TEXT_SIZE];
    int version = 0;
    utf8_format(header, sizeof header, "spaceballs-%s", map->maps->kind);
    if (!seek_line(&reader, &map->text, header, 0, &ignored) || reader.count != 2 ||
        !reader_int(&reader, 1, "version", 1, kind->since - 1, &version))
        return;
    utf8_append(header, sizeof header, " %d", kind->since);
    replace_words(&map->text, &reader, header);
}

/* Writes the values to the line of that kind and index, which is added if there is none. */
static void write_values(EditedMap *map, const SchemaLine *kind, int index,
                         const double values[MAX_FIELDS])
{
    Reader reader;
    Error ignored;
    Buffer line = {0};
    buffer_put(&line, kind->keyword);
    for (int i = 0; i < field_count(kind); i++) {
        const Field *field = &kind->fields[i];
        if (field->type == FIELD_CHOICE)
            buffer_word(&line, schema_choice_name(field, (int)values[i]));
        else
            buffer_real(&line, clamp(rounded(values[i]), field->low, field->high));
    }
    if (seek_line(&reader, &map->text, kind->keyword, index, &ignored)) {
        replace_words(&map->text, &reader, buffer_text(&line));
    } else {
        raise_version(map, kind);
        insert_line(map, &map->text, kind, buffer_text(&line), (int)line.size);
    }
    buffer_free(&line);
}

/* Replaces the text's solution by the attempt, which goes where that solution was. */
static void put_attempt(const EditedMap *map, Buffer *text)
{
    const SchemaLine *kind = find_kind(map, map->maps->solutions->keyword);
    for (const char *line = buffer_text(&map->attempt); *line;) {
        const int length = (int)strcspn(line, "\n");
        insert_line(map, text, kind, line, length);
        line += length + (line[length] == '\n');
    }
    for (int i = schema_line_count(kind, map->data); i > 0; i--)
        remove_line(text, kind->keyword, 0);
}

/* Returns the attempt's score, or 0, and gives `path` its way unless that is NULL. */
static int play_attempt(const EditedMap *map, Ghost *path)
{
    Buffer text = {0};
    Error ignored;
    copy_text(&text, buffer_text(&map->text));
    put_attempt(map, &text);
    const int score = map->maps->solutions->play(source_of(&text), path, &ignored);
    buffer_free(&text);
    return score;
}

static bool read_data(EditedMap *map, Source source, Error *error)
{
    const MapEditing *editing = map->maps->editing;
    Reader reader;
    editing->defaults(map->data);
    reader_start_typed(&reader, source, error);
    return reader_header(&reader, map->maps->kind, editing->version, false) &&
           schema_read_typed(editing->schema, map->data, &reader);
}

static void list_things(EditedMap *map, const MapPart *part)
{
    const SchemaLine *kind = find_kind(map, part->keyword);
    MapThing *things = &map->things[map->thing_count];
    const int count = schema_line_count(kind, map->data);
    Reader reader;
    Error ignored;
    map->thing_count += count;
    assert(map->thing_count <= EDITED_MAP_MAX_THINGS);
    for (int i = 0; i < count; i++) {
        double values[MAX_FIELDS] = {0};
        const bool is_stroke = field_count(kind) == MAX_FIELDS;
        read_values(map, kind, i, values);
        const Vec first = {values[0], values[1]};
        things[i] = (MapThing){part, i, .is_stroke = is_stroke,
                               .place = {{first, is_stroke ? vec(values[2], values[3]) : first}}};
    }
    for (reader_start_typed(&reader, source_of(&map->text), &ignored); reader_next(&reader);)
        if (reader_is(&reader, part->keyword))
            things++->line = reader.end.line;
}

/* Works out everything that follows from the text. A change is taken back if it has made a line too
 * long to read. */
static void study(EditedMap *map)
{
    const GameMaps *maps = map->maps;
    Error ignored;
    if (!read_data(map, source_of(&map->text), &ignored)) {
        copy_text(&map->text, buffer_text(&map->committed));
        read_data(map, source_of(&map->text), &ignored);
    }
    const Source source = source_of(&map->text);
    map->thing_count = 0;
    for (const MapPart *part = maps->editing->parts; part->keyword; part++)
        list_things(map, part);
    map->problems.count = 0;
    maps->review(source, &map->problems);
    ghost_free(&map->path);
    if (!maps->solutions)
        return;
    map->solved_in = maps->solutions->play(source, map->attempt.size ? NULL : &map->path, &ignored);
    if (map->attempt.size > 0)
        play_attempt(map, &map->path);
}

bool edited_map_replace(EditedMap *map, Source source, Error *error)
{
    const bool reads = read_data(map, source, error);
    if (reads) {
        buffer_clear(&map->text);
        buffer_add(&map->text, source.text, source.size);
    }
    study(map);
    return reads;
}

bool edited_map_open(EditedMap *map, const GameMaps *maps, Source source, Error *error)
{
    *map = (EditedMap){maps, .data = malloc(maps->editing->size)};
    if (!map->data)
        return error_system(error, "cannot start the editor");
    if (!edited_map_replace(map, source, error))
        return false;
    if (source.size == 0)
        buffer_printf(&map->text, "spaceballs-%s %d\n", maps->kind, maps->editing->version);
    copy_text(&map->committed, buffer_text(&map->text));
    return true;
}

void edited_map_close(EditedMap *map)
{
    buffer_free(&map->text);
    buffer_free(&map->committed);
    buffer_free(&map->undone);
    buffer_free(&map->redone);
    buffer_free(&map->attempt);
    ghost_free(&map->path);
    free(map->data);
}

bool edited_map_commit(EditedMap *map)
{
    if (strcmp(buffer_text(&map->text), buffer_text(&map->committed)) == 0)
        return false;
    while (map->undone.size > MAX_UNDO_BYTES)
        buffer_drop_front(&map->undone, strlen(map->undone.data) + 1);
    buffer_add_text(&map->undone, buffer_text(&map->committed));
    buffer_clear(&map->redone);
    copy_text(&map->committed, buffer_text(&map->text));
    return true;
}

void edited_map_cancel(EditedMap *map)
{
    copy_text(&map->text, buffer_text(&map->committed));
    study(map);
}

/* Goes to the last text of one list, and puts the present text at the end of the other. */
static bool go_to_last(EditedMap *map, Buffer *from, Buffer *other)
{
    const char *last = NULL;
    for (const char *text = NULL; (text = buffer_next_text(from, text));)
        last = text;
    if (!last)
        return false;
    buffer_add_text(other, buffer_text(&map->committed));
    copy_text(&map->committed, last);
    buffer_truncate(from, (size_t)(last - from->data));
    edited_map_cancel(map);
    return true;
}

bool edited_map_undo(EditedMap *map)
{
    return go_to_last(map, &map->undone, &map->redone);
}

bool edited_map_redo(EditedMap *map)
{
    return go_to_last(map, &map->redone, &map->undone);
}

static void write_place(EditedMap *map, const MapPart *part, int index, MapPlace place)
{
    const Vec *ends = place.ends;
    write_values(map, find_kind(map, part->keyword), index,
                 (double[]){ends[0].x, ends[0].y, ends[1].x, ends[1].y});
    study(map);
}

bool edited_map_is_single(const EditedMap *map, const MapPart *part)
{
    return find_kind(map, part->keyword)->stride == 0;
}

int edited_map_add(EditedMap *map, const MapPart *part, MapPlace place)
{
    const SchemaLine *kind = find_kind(map, part->keyword);
    const int index = kind->stride ? schema_line_count(kind, map->data) : 0;
    if (kind->stride && index == kind->capacity)
        return NO_THING;
    write_place(map, part, index, place);
    for (int i = 0; i < map->thing_count; i++)
        if (map->things[i].part == part && map->things[i].index == index)
            return i;
    return NO_THING;
}

static bool is_same_place(MapPlace a, MapPlace b)
{
    return vec_equal(a.ends[0], b.ends[0]) && vec_equal(a.ends[1], b.ends[1]);
}

void edited_map_move(EditedMap *map, int thing, MapPlace place)
{
    const MapThing moved = map->things[thing];
    if (!is_same_place(moved.place, place))
        write_place(map, moved.part, moved.index, place);
}

void edited_map_remove(EditedMap *map, int thing)
{
    remove_line(&map->text, map->things[thing].part->keyword, map->things[thing].index);
    study(map);
}

int edited_map_find_twin(const EditedMap *map, int thing)
{
    const MapPlace place = map->things[thing].place;
    const MapPlace reversed = {{place.ends[1], place.ends[0]}};
    for (int i = 0; i < map->thing_count; i++) {
        const MapThing *other = &map->things[i];
        if (i != thing && other->part == map->things[thing].part &&
            (is_same_place(other->place, place) || is_same_place(other->place, reversed)))
            return i;
    }
    return NO_THING;
}

void edited_map_adjust(EditedMap *map, const MapSetting *setting, int steps)
{
    const SchemaLine *kind = find_kind(map, setting->keyword);
    const Field *field = &kind->fields[setting->field];
    double values[MAX_FIELDS] = {0};
    int choices = 0;
    read_values(map, kind, 0, values);
    values[setting->field] += steps * setting->step;
    while (field->type == FIELD_CHOICE && schema_choice_name(field, choices))
        choices++;
    if (choices > 0)
        values[setting->field] = int_wrap((int)values[setting->field], choices);
    write_values(map, kind, 0, values);
    map->par_chosen = map->par_chosen || strcmp(setting->keyword, PAR_KEYWORD) == 0;
    study(map);
}

void edited_map_format_setting(const EditedMap *map, const MapSetting *setting,
                               char out[SCENE_WORD_SIZE])
{
    const SchemaLine *kind = find_kind(map, setting->keyword);
    const Field *field = &kind->fields[setting->field];
    double values[MAX_FIELDS] = {0};
    read_values(map, kind, 0, values);
    if (field->type == FIELD_CHOICE)
        utf8_format(out, SCENE_WORD_SIZE, "%s",
                    schema_choice_name(field, (int)values[setting->field]));
    else
        utf8_format(out, SCENE_WORD_SIZE, "%g", values[setting->field]);
}

void edited_map_show_attempt(EditedMap *map, const char *lines)
{
    copy_text(&map->attempt, lines);
    study(map);
}

int edited_map_keep_attempt(EditedMap *map, bool sets_par)
{
    const int score = play_attempt(map, NULL);
    if (score == 0)
        return 0;
    const int par = map->maps->par(edited_map_source(map));
    const bool is_shortest = map->solved_in == 0 || score < map->solved_in;
    const bool mends_par = (score < par && !map->par_chosen) || par < map->solved_in;
    if (is_shortest)
        put_attempt(map, &map->text);
    if (sets_par && (is_shortest || mends_par))
        write_values(map, find_kind(map, PAR_KEYWORD), 0, (double[MAX_FIELDS]){score});
    if (is_shortest)
        buffer_clear(&map->attempt);
    study(map);
    return score;
}
