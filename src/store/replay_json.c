#include "store/replay_json.h"

#include "text/json.h"

#include <string.h>

/* Turns a schema's name, which is worded for error messages, into a key. A ball's vectors get the
 * keys that they have in `match --json`. Returns `key`. */
static const char *make_key(const char *name, char key[SCHEMA_TEXT_SIZE])
{
    static const char *const short_names[][2] = {
        {"coordinates", "pos"}, {"velocities", "vel"}, {"speeds", "vel"}, {"accelerations", "acc"}};
    for (int i = 0; i < COUNT_OF(short_names); i++)
        if (strcmp(name, short_names[i][0]) == 0)
            name = short_names[i][1];
    const size_t length = strnlen(name, SCHEMA_TEXT_SIZE - 1);
    for (size_t i = 0; i < length; i++)
        key[i] = (char)(name[i] == ' ' || name[i] == '-' ? '_' : name[i]);
    key[length] = '\0';
    return key;
}

static void write_field(const Field *field, const char *key, const char *item, Buffer *out)
{
    const void *value = item + field->offset;
    switch (field->type) {
    case FIELD_SWITCH:
        json_bool(out, key, *(const bool *)value);
        break;
    case FIELD_INT:
        json_int(out, key, schema_int_at(value));
        break;
    case FIELD_WHOLE:
        json_uint(out, key, *(const uint64_t *)value);
        break;
    case FIELD_REAL:
        json_double(out, key, *(const double *)value);
        break;
    case FIELD_CHOICE:
        json_string(out, key, schema_choice_name(field, schema_int_at(value)));
        break;
    case FIELD_TEXT:
        json_string(out, key, value);
        break;
    }
}

/* A group is a run of fields with one name, such as the x and y of a vector. */
static int group_size(const Field *first)
{
    int count = 1;
    while (first[count].name && strcmp(first[count].name, first->name) == 0)
        count++;
    return count;
}

/* Writes a group as an array, or as a bare value if it has one field. */
static void write_group(const Field *first, const char *key, const char *item, Buffer *out)
{
    const int count = group_size(first);
    if (count == 1) {
        write_field(first, key, item, out);
        return;
    }
    json_begin_array(out, key);
    for (int i = 0; i < count; i++)
        write_field(&first[i], NULL, item, out);
    json_end_array(out);
}

/* Writes one line of a save as an object of its groups, or as a bare group if it has only one. */
static void write_line(const Field *fields, const char *key, const char *item, Buffer *out)
{
    char group_key[SCHEMA_TEXT_SIZE];
    if (!fields[group_size(fields)].name) {
        write_group(fields, key, item, out);
        return;
    }
    json_begin_object(out, key);
    for (const Field *field = fields; field->name; field += group_size(field))
        write_group(field, make_key(field->name, group_key), item, out);
    json_end_object(out);
}

/* The state has a member for each keyword of a save. A keyword that can repeat gets an array. */
static void write_state(const SchemaLine *schema, const char *state, Buffer *out)
{
    json_begin_object(out, "state");
    for (const SchemaLine *schema_line = schema; schema_line->keyword; schema_line++) {
        char key[SCHEMA_TEXT_SIZE];
        make_key(schema_line->keyword, key);
        if (!schema_line->stride) {
            write_line(schema_line->fields, key, state + schema_item_offset(schema_line, 0), out);
            continue;
        }
        json_begin_array(out, key);
        for (int i = 0; i < schema_line_count(schema_line, state); i++)
            write_line(schema_line->fields, NULL, state + schema_item_offset(schema_line, i), out);
        json_end_array(out);
    }
    json_end_object(out);
}

static void write_notes(const Notes *notes, int seat, Buffer *out)
{
    if (notes->logged[seat] > 0) {
        json_begin_array(out, "log");
        for (long number = notes->first_line; number < notes->line_count; number++)
            if (notes_line(notes, number)->seat == seat)
                json_string(out, NULL, notes_line(notes, number)->text);
        json_end_array(out);
    }
    if (notes->redrawn[seat])
        drawing_write_json(&notes->drawings[seat], "draw", out);
}

static void write_command(const Session *session, int seat, Buffer *out)
{
    const Command *command = &session->commands[seat];
    json_begin_object(out, NULL);
    json_string(out, "seat", session->game->seats.names[seat]);
    json_begin_array(out, "thrust");
    json_double(out, NULL, command->thrust.x);
    json_double(out, NULL, command->thrust.y);
    json_end_array(out);
    json_double(out, "turn", command->turn);
    json_int(out, "buttons", command->buttons);
    if (session->notes)
        write_notes(session->notes, seat, out);
    json_end_object(out);
}

void replay_json_write(const Replay *replay, Buffer *out)
{
    const Session *session = &replay->session;
    json_begin_object(out, NULL);
    json_int(out, "tick", replay->tick);
    json_string(out, "game", session->game->name);
    write_state(session->game->schema, session->state, out);
    json_begin_array(out, "commands");
    for (int seat = 0; seat < session->seat_count; seat++)
        write_command(session, seat, out);
    json_end_array(out);
    json_end_object(out);
    json_end_document(out);
}
