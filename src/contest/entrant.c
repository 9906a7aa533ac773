#include "contest/entrant.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/extras.h"
#include "text/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No longer than a game would wait for a pilot to start. */
#define COMPILE_SECONDS 10.0
enum { MAX_COMPILERS = 16 }; /* at once; each takes four descriptors */

static bool is_folder(const Pilot *pilot)
{
    return pilot->kind == PILOT_PROGRAM && pilot->source != PROGRAM_COMMAND;
}

static bool open_confinement(Entrants *entrants, const Pilot *pilots, EntrantOptions options,
                             Error *error)
{
    Confinement *confinement = &entrants->confinement;
    for (int i = 0; i < entrants->count; i++)
        if (is_folder(&pilots[i]))
            confinement_hide(confinement, pilots[i].argument);
    for (int i = 0; i < COUNT_OF(options.hidden); i++)
        confinement_hide(confinement, options.hidden[i]);
    for (int i = 0; i < COUNT_OF(options.seed_holders); i++)
        confinement_hide(confinement, options.seed_holders[i]);
    if (!confinement_open(confinement, error)) {
        const Error why = *error;
        return error_set(error,
                         "entrants cannot be confined here: %s; --trust runs them with all your "
                         "rights",
                         why.message);
    }
    for (const char *const *folder = options.allowed; folder && *folder; folder++)
        if (!confinement_allow(confinement, *folder, error))
            return error_prefix(error, "--allow");
    return true;
}

/* Checks that this machine can run a folder, so that its author is not blamed if it cannot. `tool`
 * is NULL for a folder that has a `run`. */
static bool check_machine(const Entrants *entrants, const Tool *tool, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer folders = {0};
    if ((!tool || tool->builds) && extras_forbids_programs(file_temporary_folder()))
        return error_set(
            error,
            "no program can run in %s, which is mounted `noexec`; set TMPDIR to another folder",
            file_temporary_folder());
    if (!tool)
        return true;
    if (!child_find(tool->program, path))
        return error_set(error,
                         "%s is not on the PATH; install it, on Debian with `apt install %s`",
                         tool->program, tool->package);
    if (!entrants->confined)
        return true;
    char usable[FILE_PATH_SIZE];
    confinement_search_path(&entrants->confinement, &folders);
    const bool readable = child_find_in(buffer_text(&folders), tool->program, usable) &&
                          confinement_can_read(&entrants->confinement, usable);
    buffer_free(&folders);
    return readable || error_set(error,
                                 "entrants may not read %s; give --allow and the folder that it is "
                                 "installed in",
                                 path);
}

/* A revised pilot counts as newer than any results file that has no fingerprints. */
static Fingerprint fingerprint_of_builtin(const BuiltinPilot *pilot)
{
    const uint64_t hash = hash_text(0, pilot->name);
    if (pilot->revision == 0)
        return (Fingerprint){hash};
    return (Fingerprint){hash_word(hash, (uint64_t)pilot->revision), INFINITY};
}

/* What a folder may read is covered too, since --allow or --trust may be what mends it. */
static Fingerprint fingerprint_of_folder(const Entrant *entrant, EntrantOptions options)
{
    const Tool *tool = entrant->recipe.tool;
    uint64_t hash = hash_bytes(HASH_START, entrant->files.bytes, entrant->files.size);
    hash = hash_text(hash_text(hash, entrant->program.fault.message), tool ? tool->program : "");
    for (const char *const *folder = options.allowed; folder && *folder; folder++)
        hash = hash_word(hash, fingerprint_of_text(*folder));
    return (Fingerprint){hash_word(hash, options.trust), entrant->files.changed_at};
}

static bool prepare_folder(const Entrants *entrants, Entrant *entrant, const Pilot *pilot,
                           EntrantOptions options, Error *error)
{
    const Confinement *confinement = entrants->confined ? &entrants->confinement : NULL;
    const EntrantFolder folder = {&entrant->files, pilot, confinement, options.game};
    Recipe *recipe = &entrant->recipe;
    Error *fault = &entrant->program.fault;
    Error why = {0};
    const ArchiveResult packed = archive_pack(&entrant->files, pilot->argument, &why);
    if (packed == ARCHIVE_FAILED) {
        *error = why;
        return false;
    }
    if (packed == ARCHIVE_REFUSED || !entrant_folder_recipe(folder, recipe, &why))
        *fault = why;
    else if (!check_machine(entrants, recipe->tool, options.checking ? fault : error) &&
             !options.checking)
        return error_prefix(error, "pilot `%.200s`", pilot_label(pilot));
    entrant->program.launch = (Launch){buffer_text(&recipe->start), &entrant->files, confinement};
    entrant->program.suits_game = recipe->suits_game;
    entrant->fingerprint = fingerprint_of_folder(entrant, options);
    return (!recipe->start.failed && !recipe->compile.failed) ||
           error_system(error, "cannot start");
}

/* A command stays the user's own, but the mistake in its script that no shell explains is named. */
static void prepare_command(Entrant *entrant, const char *command)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    Error ignored;
    entrant->program.launch = (Launch){command};
    entrant->fingerprint = fingerprint_of_command(command);
    if (file_path(path, &ignored, "%.*s", (int)strcspn(command, " "), command) &&
        strchr(path, '/') && file_has_content(path) && file_read(path, &text, &ignored))
        entrant_folder_check_line_ending(path, buffer_text(&text), &entrant->program.fault);
    buffer_free(&text);
}

static void start_compiler(Entrant *entrant)
{
    Launch launch = entrant->program.launch;
    Error ignored;
    launch.command = buffer_text(&entrant->recipe.compile);
    if (launch.command[0] && !entrant->program.fault.message[0])
        child_start(&entrant->compiler, &launch, &ignored);
}

/* Adds the program that the compiler prints to the entrant's files, and ends the compiler. */
static void take_program(Entrant *entrant)
{
    Child *compiler = &entrant->compiler;
    const double deadline = clock_now() + COMPILE_SECONDS;
    Buffer program = {0};
    StreamStatus status = STREAM_WAITING;
    while ((status == STREAM_OK || status == STREAM_WAITING) && program.size <= FILE_MAX_BYTES &&
           clock_now() < deadline) {
        PollSet polls = poll_set_new();
        poll_set_read(&polls, compiler->output);
        poll_set_until(&polls, deadline);
        poll_set_wait(&polls);
        status = stream_receive(compiler->output, &program);
    }
    const bool whole = status == STREAM_CLOSED;
    if (child_stop(compiler, whole ? COMPILE_SECONDS : 0) == 0 && whole)
        archive_add(&entrant->files, &(Archived){ARCHIVED_PROGRAM, ENTRANT_PROGRAM,
                                                 buffer_text(&program), program.size});
    descriptor_close(&compiler->log);
    buffer_free(&program);
}

/* Compiles each folder once, confined as in a game, since that takes longer than most games. One
 * that does not compile here is tried again in each game, whose log then has the errors. */
static void compile_folders(Entrants *entrants)
{
    const int ahead = int_min(extras_processors(), MAX_COMPILERS);
    for (int i = -ahead; i < entrants->count; i++) {
        if (i >= 0 && entrants->items[i].compiler.supervisor > 0)
            take_program(&entrants->items[i]);
        if (i + ahead < entrants->count)
            start_compiler(&entrants->items[i + ahead]);
    }
}

bool entrants_open(Entrants *entrants, Pilot *pilots, int count, EntrantOptions options,
                   Error *error)
{
    entrants->items = calloc((size_t)count, sizeof *entrants->items);
    if (!entrants->items)
        return error_system(error, "cannot start");
    entrants->count = count;
    for (int i = 0; i < count; i++)
        entrants->folders += is_folder(&pilots[i]);
    entrants->confined = entrants->folders > 0 && !options.trust;
    if (entrants->confined && !open_confinement(entrants, pilots, options, error))
        return false;
    for (int i = 0; i < count; i++) {
        Entrant *entrant = &entrants->items[i];
        Pilot *pilot = &pilots[i];
        if (pilot->kind == PILOT_BUILTIN)
            entrant->fingerprint = fingerprint_of_builtin(pilot->builtin);
        if (pilot->kind == PILOT_PROGRAM)
            pilot->prepared = &entrant->program;
        if (pilot->kind == PILOT_PROGRAM && !is_folder(pilot))
            prepare_command(entrant, pilot->argument);
        if (is_folder(pilot) && !prepare_folder(entrants, entrant, pilot, options, error))
            return false;
        entrant->fingerprint.hash = hash_word(entrant->fingerprint.hash, pilot->guarded);
    }
    compile_folders(entrants);
    return true;
}

void entrants_close(Entrants *entrants)
{
    for (int i = 0; i < entrants->count; i++) {
        archive_free(&entrants->items[i].files);
        buffer_free(&entrants->items[i].recipe.start);
        buffer_free(&entrants->items[i].recipe.compile);
    }
    free(entrants->items);
    confinement_close(&entrants->confinement);
    *entrants = (Entrants){0};
}

void entrants_describe(const Entrants *entrants, Buffer *out)
{
    if (entrants->confined)
        buffer_printf(
            out,
            "Folders are confined by Landlock %d, seccomp and limits: each reads the system,\n"
            "writes only its own copy, has no network, and reaches no other process.\n"
            "It may use %d MiB of memory, %d threads and %d MiB of disk.\n",
            entrants->confinement.landlock, CONFINEMENT_MEMORY_MEBIBYTES, CONFINEMENT_THREADS,
            CONFINEMENT_DISK_MEBIBYTES);
    else if (entrants->folders > 0)
        buffer_put(
            out,
            "Folders are not confined: with --trust, their copies run with all your rights.\n");
}
