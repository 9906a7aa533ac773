#include "store/sample.h"

#include "cli/pilot_name.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>

#define INPUTS_PER_TICK 0.15

Session sample_session(const Game *game, Setup setup, const char *red, const char *blue)
{
    const char *names[] = {red, blue};
    Session session;
    Error error;
    setup.game = game;
    for (int seat = 0; seat < COUNT_OF(names) && seat < game->seats.usual; seat++) {
        MUST(pilot_parse(&setup.pilots[seat], game, names[seat], &error));
        setup.pilots[seat].aim = setup.pilots[seat].kind == PILOT_PERSON;
    }
    MUST(session_start(&session, &setup, &error));
    return session;
}

void sample_step(Session *session, Rng *rng)
{
    Error error;
    if (session_over(session)) {
        session_again(session);
        return;
    }
    for (int seat = 0; seat < session->seat_count; seat++) {
        if (rng_between(rng, 0, 1) > INPUTS_PER_TICK)
            continue;
        Input input = {.kind = (InputKind)rng_between(rng, 0, INPUT_KIND_COUNT)};
        input.action = (int)rng_between(rng, 0, game_action_count(session->game));
        input.point = rng_point(rng, 0, 1);
        session_input(session, seat, input);
    }
    MUST(session_tick(session, &error) == TICK_DONE);
}

Session sample_scored(int score)
{
    const Session session =
        sample_session(&ASTEROIDS_GAME, (Setup){.rule_set = RULES_CLASSIC}, "you", NULL);
    Asteroids *field = session.state;
    field->score = score;
    field->status = STATUS_LOST;
    return session;
}

void sample_record(const char *path, Session *session, int ticks)
{
    Recorder recorder;
    Rng rng = {1};
    Error error;
    MUST(recorder_start(&recorder, path, session, &error));
    for (int tick = 0; tick < ticks; tick++) {
        sample_step(session, &rng);
        MUST(recorder_step(&recorder, session, &error));
    }
    MUST(recorder_finish(&recorder, session, &error));
}

static void add_random_value(const Field *field, Rng *rng, Buffer *text)
{
    const double share = clamp(rng_between(rng, -1, 2), 0, 1);
    const double value = field->low * (1 - share) + field->high * share;
    int choices = 0;
    while (field->type == FIELD_CHOICE && schema_choice_name(field, choices))
        choices++;
    if (field->type == FIELD_SWITCH)
        buffer_word(text, share > 0.5 ? "on" : "off");
    else if (choices > 0) /* the first is usually the one under which play goes on */
        buffer_word(text, schema_choice_name(field, share > 0.5 ? rng_below(rng, choices) : 0));
    else if (field->type == FIELD_WHOLE)
        buffer_word(text, share > 0.5 ? "18446744073709551615" : "0");
    else
        buffer_real(text, field->type == FIELD_REAL ? value : floor(value));
}

void sample_scramble(const SchemaLine *schema, void *data, Rng *rng)
{
    Buffer text = {0};
    Reader reader;
    Error error;
    for (const SchemaLine *schema_line = schema; schema_line && schema_line->keyword;
         schema_line++) {
        const int lines = schema_line->stride ? rng_below(rng, 3) * schema_line->capacity / 2 : 1;
        for (int line = 0; line < lines; line++) {
            buffer_put(&text, schema_line->keyword);
            for (const Field *field = schema_line->fields; field->name; field++)
                add_random_value(field, rng, &text);
            buffer_put(&text, "\n");
        }
    }
    reader_start(&reader, file_source("save", &text), &error);
    MUST(schema_read_typed(schema, data, &reader));
    buffer_free(&text);
}

uint64_t sample_hash(const Session *session)
{
    uint64_t hash = session_hash(session);
    for (int seat = 0; seat < session->seat_count; seat++)
        hash = 3 * hash +
               schema_hash(session_memory_schema(session, seat), session->seats[seat].memory, 1);
    return hash;
}

const Paths *sample_paths(void)
{
    static Paths paths;
    paths_find(&paths);
    return &paths;
}

int sample_count(const SaveFolder *kind)
{
    Listing listing;
    save_folder_list(sample_paths(), kind, &listing);
    return listing.count;
}

const char *sample_newest(const SaveFolder *kind)
{
    static char path[FILE_PATH_SIZE];
    Listing listing;
    save_folder_list(sample_paths(), kind, &listing);
    REQUIRE(listing.count > 0, "there is nothing in %s", kind->folder);
    save_folder_item_path(&listing, 0, path);
    return path;
}

void sample_limit_files(int bytes)
{
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes ? (rlim_t)bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}
