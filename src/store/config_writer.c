#include "store/config_writer.h"

#include "os/atomic_file.h"
#include "os/clock.h"
#include "store/config.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <errno.h>
#include <math.h>
#include <string.h>


/* Replaces the lines that start with `keyword`, and then `name` unless that is NULL. */
typedef struct {
    const char *keyword, *name;
    const char *line; /* empty to remove them */
} Edit;

static void apply(Edit edit, Source old, Buffer *out)
{
    const char *ending = strstr(old.text, "\r\n") ? "\r\n" : "\n";
    Reader reader;
    Error ignored;
    size_t copied = 0;
    bool found = false;
    if (old.size == 0)
        buffer_printf(out, "spaceballs-config %d\n", CONFIG_FORMAT_VERSION);
    for (config_start_reader(&reader, old, &ignored); reader_next(&reader);) {
        if (!reader_is(&reader, edit.keyword) ||
            (edit.name && !choice_same(reader.words[1], edit.name)))
            continue;
        size_t from = reader.start.offset + (size_t)reader.from;
        size_t to = reader.start.offset + (size_t)reader.to;
        if (!edit.line[0] && strchr("\r\n", old.text[to + strspn(old.text + to, " \t")])) {
            from = reader.start.offset; /* it has no comment, so the whole line goes */
            to = reader.end.offset;
        }
        buffer_add(out, old.text + copied, from - copied);
        buffer_put(out, edit.line);
        copied = to;
        found = true;
    }
    buffer_add(out, old.text + copied, old.size - copied);
    if (!found && edit.line[0])
        buffer_printf(out, "%s%s%s",
                      old.size && !strchr("\r\n", old.text[old.size - 1]) ? ending : "", edit.line,
                      ending);
}

static void change(Buffer *text, Edit edit)
{
    Buffer edited = {.failed = text->failed};
    apply(edit, file_source("", text), &edited);
    buffer_free(text);
    *text = edited;
}

static void change_setting(Buffer *text, const Settings *settings, Setting setting)
{
    char value[LINE_SIZE];
    Buffer line = {0};
    settings_value_name(settings, setting, value, sizeof value);
    buffer_put(&line, SETTING_INFO[setting].name);
    buffer_word(&line, value);
    change(text, (Edit){SETTING_INFO[setting].name, NULL, buffer_text(&line)});
    buffer_free(&line);
}

static void change_binding(Buffer *text, const Binding *binding)
{
    char line[LINE_SIZE];
    utf8_format(line, sizeof line, "%s %s", CONFIG_BIND, binding->name);
    for (int i = 0; i < BINDING_KEYS && binding->keys[i] != KEY_NONE; i++) {
        const char *spelt = i == 0 ? key_spelt_out(binding->keys[i]) : NULL;
        char name[KEY_NAME_SIZE];
        key_name(binding->keys[i], name);
        utf8_append(line, sizeof line, " %s", spelt ? spelt : name);
    }
    change(text, (Edit){CONFIG_BIND, binding->name, line});
}

static void change_all(Buffer *text, const Settings *settings, const ConfigChanges *changes)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        if (changes->settings[i])
            change_setting(text, settings, (Setting)i);
    if (changes->forget_bindings)
        change(text, (Edit){CONFIG_BIND, NULL, ""});
    for (int i = 0; i < settings->keymap.count; i++)
        if (changes->bindings[i])
            change_binding(text, &settings->keymap.bindings[i]);
}

/* What `bind help = i` means depends on the other lines, so a change to those may have changed it.
 */
static void keep_meanings(Buffer *text, const Keymap *before, const ConfigChanges *changes)
{
    Settings after;
    Error ignored;
    if (changes->forget_bindings || changes->settings[SETTING_LAYOUT] ||
        !config_read(&after, file_source("", text), NULL, &ignored))
        return;
    for (int i = 0; i < before->count; i++) {
        const Key first = after.keymap.bindings[i].keys[0];
        const Key second = after.keymap.bindings[i].keys[1];
        if (!changes->bindings[i] && key_spelt_out(first) && second != KEY_NONE &&
            second == before->bindings[i].keys[0])
            change_binding(text, &before->bindings[i]);
    }
}

bool config_write(const char *path, const Settings *settings, const ConfigChanges *changes,
                  Error *error)
{
    Buffer text = {0};
    Settings scratch;
    if (!path[0])
        return error_set(error, "neither HOME nor XDG_CONFIG_HOME is set");
    int lock = atomic_file_lock(path, error);
    bool stored = lock >= 0 && (file_read(path, &text, error) || errno == ENOENT) &&
                  config_read(&scratch, file_source(path, &text), NULL, error);
    if (stored) {
        change_all(&text, settings, changes);
        keep_meanings(&text, &scratch.keymap, changes);
        stored = config_read(&scratch, file_source(path, &text), NULL, error) &&
                 atomic_file_write(path, &text, error);
    }
    atomic_file_unlock(path, &lock);
    buffer_free(&text);
    return stored;
}

typedef struct {
    const char *path;
    const Settings *settings;
    const ConfigChanges *changes;
} WriteJob;

static bool write_in_background(void *context, int *value, Error *error)
{
    const WriteJob *job = context;
    (void)value;
    return config_write(job->path, job->settings, job->changes, error);
}

static bool has_waiting_changes(const ConfigWriter *writer)
{
    return memcmp(&writer->waiting, &(ConfigChanges){0}, sizeof writer->waiting) != 0;
}

/* The job writes the waiting changes together with those that an earlier job may have missed. */
static void start_writing(ConfigWriter *writer, const char *path, const Settings *settings)
{
    const ConfigChanges *waiting = &writer->waiting;
    ConfigChanges *all = &writer->unconfirmed;
    for (int i = 0; i < SETTING_COUNT; i++)
        all->settings[i] = all->settings[i] || waiting->settings[i];
    for (int i = 0; i < KEYMAP_CAPACITY; i++)
        all->bindings[i] = (all->bindings[i] && !waiting->forget_bindings) || waiting->bindings[i];
    all->forget_bindings = all->forget_bindings || waiting->forget_bindings;
    writer->waiting = (ConfigChanges){0};
    retried_job_start(&writer->job, (BackgroundJob){write_in_background, &(WriteJob){path, settings, all}});
}

/* Returns whether the job has succeeded. Leaves `notice` alone unless there is news. */
static bool collect_result(ConfigWriter *writer, double now, double seconds, Error *notice)
{
    BackgroundResult result;
    Error news;
    if (!retried_job_take(&writer->job, now, seconds, &result))
        return false;
    if (retried_job_describe(&writer->job, &result, "the setting", &news))
        *notice = news;
    if (result.done)
        writer->unconfirmed = (ConfigChanges){0};
    return result.done;
}

bool config_writer_advance(ConfigWriter *writer, const char *path, const Settings *settings,
                           double now, double seconds, Error *notice)
{
    notice->message[0] = '\0';
    const bool stored = collect_result(writer, now, seconds, notice);
    if (retried_job_is_due(&writer->job, now) ||
        (has_waiting_changes(writer) && !writer->job.background.busy))
        start_writing(writer, path, settings);
    return stored;
}

void config_writer_close(ConfigWriter *writer, const char *path, const Settings *settings,
                         Error *notice)
{
    const double deadline = clock_now() + RETRIED_JOB_CLOSE_SECONDS;
    Error in_use;
    notice->message[0] = '\0';
    collect_result(writer, 0, RETRIED_JOB_CLOSE_SECONDS, notice);
    if (has_waiting_changes(writer) || retried_job_is_due(&writer->job, INFINITY)) {
        notice->message[0] = '\0'; /* the last try decides what the player is told */
        writer->job.last_try = true;
        start_writing(writer, path, settings);
        collect_result(writer, 0, deadline - clock_now(), notice);
    }
    if (retried_job_detach(&writer->job, "your change", &in_use))
        *notice = in_use;
}

void config_writer_flush(ConfigWriter *writer, const char *path, const Settings *settings)
{
    static const ConfigChanges none;
    if (memcmp(&writer->waiting, &none, sizeof none) == 0)
        return;
    background_start(&writer->background,
                     (BackgroundJob){write_in_background, &(WriteJob){path, settings, &writer->waiting}});
    writer->waiting = none;
}
