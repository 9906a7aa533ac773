#include "ui/export/animation.h"

#include "engine/body.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLACEMENTS = 2 * SCENE_MAX_SHAPES, FIRST_SLOTS = 1024, NUMBER_TEXT_SIZE = 32 };

/* A sprite within the first distance of where its track was heading surely belongs to it. One
 * beyond the second has jumped. */
#define SURE_DISTANCE 5.0
#define JUMP_DISTANCE 90.0

#define FLAME_RESPONSE \
    0.2                /* the share of the way to its new heading that a flame goes in a frame */
#define MIN_FLAME 0.15 /* a shorter flame keeps its direction */

enum { TRAIL_LENGTH = 280, TRAIL_STROKES = 7 };

#define DEGREES_PER_RADIAN 57.29577951308232

typedef enum { CHANNEL_POSITION, CHANNEL_ANGLE, CHANNEL_SCALE, CHANNEL_COUNT } ChannelKind;

static const struct {
    const char *element;  /* how the element that animates it begins */
    const char *function; /* its name in a `transform` */
    int decimals;
} CHANNELS[CHANNEL_COUNT] = {
    {"animateMotion calcMode=\"linear\"", "translate", 0},
    {"animateTransform attributeName=\"transform\" additive=\"sum\" type=\"rotate\"", "rotate", 0},
    {"animateTransform attributeName=\"transform\" additive=\"sum\" type=\"scale\"", "scale", 2},
};

/* How far a written value may be from the true one. More gives fewer bytes, and more corners in a
 * curve. A flame keeps to the corners of its craft. */
static const double TOLERANCES[][CHANNEL_COUNT] = {
    [MOTION_PLAIN] = {1.6, 2, 0.01},
    [MOTION_FLAME] = {1.6, 24, 0.35},
    [MOTION_BURST] = {1.6, 2, 0.01},
    [MOTION_TRAIL] = {3, 2, 0.01},
};

typedef struct {
    long tick;
    Vec value; /* an angle is in x alone */
} Key;

/* One value of a track, over time. */
typedef struct {
    Buffer keys; /* of Key: the corners of its course, up to `anchor` */
    Key first, anchor, latest;
    /* Lines from the anchor with slopes between these pass near every value since. */
    Vec least_slope, most_slope;
    bool varies;
} Channel;

typedef struct {
    Placement latest;
    Vec step;     /* its move in the latest frame */
    bool matched; /* it goes on in the frame that is being matched */
    Channel channels[CHANNEL_COUNT];
} Track;

typedef struct {
    uint64_t sprite;
    int id; /* 0 in an empty slot */
} Slot;

struct Animation {
    Slot *slots; /* a hash table of the sprites */
    size_t slot_count;
    int sprite_count, trail_count;
    Buffer sprites;
    Buffer planes[PLANE_COUNT];
    long tick;   /* of the latest frame */
    bool ending; /* the last frame is over */
    int placement_count, track_count;
    Placement placements[MAX_PLACEMENTS];
    Track *tracks, *next_tracks; /* these take turns in `room` */
    Track room[2][MAX_PLACEMENTS];
};

Animation *animation_new(void)
{
    Animation *animation = calloc(1, sizeof *animation);
    Slot *slots = calloc(FIRST_SLOTS, sizeof *slots);
    if (!animation || !slots) {
        free(animation);
        free(slots);
        return NULL;
    }
    animation->slots = slots;
    animation->slot_count = FIRST_SLOTS;
    animation->tracks = animation->room[0];
    animation->next_tracks = animation->room[1];
    return animation;
}

static void free_track(Track *track)
{
    for (int kind = 0; kind < CHANNEL_COUNT; kind++)
        buffer_free(&track->channels[kind].keys);
}

void animation_free(Animation *animation)
{
    if (!animation)
        return;
    for (int i = 0; i < animation->track_count; i++)
        free_track(&animation->tracks[i]);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        buffer_free(&animation->planes[plane]);
    buffer_free(&animation->sprites);
    free(animation->slots);
    free(animation);
}

/* Returns the sprite's slot, or the empty one in which it belongs. */
static Slot *find_slot(Slot *slots, size_t count, uint64_t sprite)
{
    size_t index = (size_t)(sprite % count);
    while (slots[index].id != 0 && slots[index].sprite != sprite)
        index = (index + 1) % count;
    return &slots[index];
}

static bool grow_slots(Animation *animation)
{
    const size_t count = 2 * animation->slot_count;
    Slot *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < animation->slot_count; i++)
        if (animation->slots[i].id != 0)
            *find_slot(slots, count, animation->slots[i].sprite) = animation->slots[i];
    free(animation->slots);
    animation->slots = slots;
    animation->slot_count = count;
    return true;
}

Buffer *animation_define(Animation *animation, uint64_t sprite)
{
    if (2 * (size_t)animation->sprite_count >= animation->slot_count && !grow_slots(animation)) {
        animation->sprites.failed = true;
        return NULL;
    }
    Slot *slot = find_slot(animation->slots, animation->slot_count, sprite);
    if (slot->id != 0)
        return NULL;
    *slot = (Slot){sprite, ++animation->sprite_count};
    buffer_printf(&animation->sprites, "%s<g id=\"s%d\">", slot->id > 1 ? "</g>\n" : "", slot->id);
    return &animation->sprites;
}

void animation_place(Animation *animation, Placement placement)
{
    if (animation->placement_count < MAX_PLACEMENTS)
        animation->placements[animation->placement_count++] = placement;
}

size_t animation_size(const Animation *animation)
{
    size_t size = animation->sprites.size;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        size += animation->planes[plane].size;
    return size;
}

/* Thinning a channel's values. */

static void add_corner(Channel *channel, Key key)
{
    buffer_add(&channel->keys, (const char *)&key, sizeof key);
    channel->anchor = channel->latest = key;
    channel->least_slope = vec(-INFINITY, -INFINITY);
    channel->most_slope = vec(INFINITY, INFINITY);
}

static Vec slope_to(const Channel *channel, Key key, double offset)
{
    const Vec rise = vec_sub(vec_add(key.value, vec(offset, offset)), channel->anchor.value);
    return vec_scale(rise, 1.0 / (double)(key.tick - channel->anchor.tick));
}

/* The value before becomes a corner if a line to this one would stray from those between. */
static void add_value(Channel *channel, Key key, double tolerance)
{
    if (channel->keys.size == 0) {
        channel->first = key;
        add_corner(channel, key);
        return;
    }
    const Vec slope = slope_to(channel, key, 0);
    if (slope.x < channel->least_slope.x || slope.x > channel->most_slope.x ||
        slope.y < channel->least_slope.y || slope.y > channel->most_slope.y)
        add_corner(channel, channel->latest);
    const Vec least = slope_to(channel, key, -tolerance);
    const Vec most = slope_to(channel, key, tolerance);
    channel->least_slope =
        vec(greater(channel->least_slope.x, least.x), greater(channel->least_slope.y, least.y));
    channel->most_slope =
        vec(lesser(channel->most_slope.x, most.x), lesser(channel->most_slope.y, most.y));
    channel->varies = channel->varies || vec_distance(key.value, channel->first.value) > tolerance;
    channel->latest = key;
}

static int key_count(const Channel *channel)
{
    return (int)(channel->keys.size / sizeof(Key));
}

static Key key_at(const Channel *channel, int index)
{
    Key key;
    memcpy(&key, channel->keys.data + (size_t)index * sizeof key, sizeof key);
    return key;
}

/* Writing a track. */

/* Appends the number without the zeros that add nothing, as in ".25". */
static void put_number(Buffer *out, const char *before, double value, int decimals)
{
    char text[NUMBER_TEXT_SIZE];
    int length = snprintf(text, sizeof text, "%.*f", decimals, value);
    while (decimals > 0 && text[length - 1] == '0')
        length--;
    length -= text[length - 1] == '.';
    const bool bare = length > 1 && text[0] == '0';
    buffer_printf(out, "%s%.*s", before, length - bare, text + bare);
}

static void put_value(Buffer *out, const char *before, ChannelKind kind, Vec value)
{
    put_number(out, before, value.x, CHANNELS[kind].decimals);
    if (kind == CHANNEL_POSITION || (kind == CHANNEL_SCALE && value.y != value.x))
        put_number(out, " ", value.y, CHANNELS[kind].decimals);
}

/* Ends an element that is active between two ticks of each run of the clock. */
static void put_interval(Buffer *out, long from, long to)
{
    buffer_put(out, " begin=\"t.begin");
    if (from > 0)
        buffer_printf(out, "+%.7g", (double)from * TICK_SECONDS);
    buffer_printf(out, "\" dur=\"%.7g\"/>", (double)(to - from) * TICK_SECONDS);
}

/* Ends the `values` of an element that animates the channel, and the element. */
static void put_key_times(Buffer *out, const Channel *channel)
{
    const long from = channel->first.tick;
    const double ticks = (double)(channel->latest.tick - from);
    int decimals = 1;
    for (long steps = 10; (double)steps < 4 * ticks; steps *= 10)
        decimals++;
    for (int i = 0; key_count(channel) > 2 && i < key_count(channel); i++)
        put_number(out, i > 0 ? ";" : "\" keyTimes=\"",
                   (double)(key_at(channel, i).tick - from) / ticks, decimals);
    buffer_put(out, "\"");
    put_interval(out, from, channel->latest.tick);
}

static void put_shown(Buffer *out, const Channel *channel)
{
    buffer_put(out, "<set attributeName=\"display\" to=\"inline\"");
    put_interval(out, channel->first.tick, channel->latest.tick);
}

static Vec rounded(Vec point)
{
    return vec(round(point.x), round(point.y));
}

/* Returns the length of the line that leads to that corner, as it is written. */
static double length_to(const Channel *way, int index)
{
    return index == 0 ? 0
                      : vec_distance(rounded(key_at(way, index - 1).value),
                                     rounded(key_at(way, index).value));
}

/* A trail is one dash that slides along the whole way. It is stroked faintly several times, with
 * ever shorter and wider dashes, and so is brightest at its head. */
static void write_trail(Animation *animation, const Track *track, Buffer *out)
{
    const Channel *way = &track->channels[CHANNEL_POSITION];
    const int id = ++animation->trail_count;
    double length = 0;
    buffer_printf(out,
                  "<g display=\"none\" fill=\"none\" stroke=\"#%06x\" stroke-opacity=\".1\">"
                  "<defs><path id=\"w%d\" d=\"",
                  (unsigned)track->latest.sprite, id);
    for (int i = 0; i < key_count(way); i++) {
        put_value(out, i > 0 ? " " : "M", CHANNEL_POSITION, rounded(key_at(way, i).value));
        length += length_to(way, i);
    }
    buffer_put(out, "\"/></defs>");
    const double gap = ceil(length) + 1;
    for (int i = 0; i < TRAIL_STROKES; i++) {
        const int skipped = i * TRAIL_LENGTH / TRAIL_STROKES;
        buffer_printf(out,
                      "<use href=\"#w%d\" stroke-width=\"%d\" stroke-dasharray=\"0 %d %d %.0f\"/>",
                      id, 3 + i, skipped, TRAIL_LENGTH - skipped, gap);
    }
    put_shown(out, way);
    buffer_put(out, "<animate attributeName=\"stroke-dashoffset\"");
    double offset = gap + 2 * TRAIL_LENGTH; /* one period more than it need be, to stay positive */
    for (int i = 0; i < key_count(way); i++) {
        offset -= length_to(way, i);
        put_number(out, i > 0 ? ";" : " values=\"", offset, 0);
    }
    put_key_times(out, way);
    buffer_put(out, "</g>\n");
}

/* Ends the start tag of a sprite's element, and says when the sprite shows. One that is there from
 * the first frame shows unless it is hidden, and one that `stays` to the last is never hidden. */
static void put_visibility(Buffer *out, const Track *track, bool stays)
{
    const Channel *way = &track->channels[CHANNEL_POSITION];
    if (track->latest.motion == MOTION_BURST) {
        buffer_put(out, " opacity=\"0\"><animate attributeName=\"opacity\" values=\"1;.8;0\"");
        put_interval(out, way->first.tick, way->latest.tick);
        buffer_printf(out, "<%s values=\".4;1.4;1.8\"", CHANNELS[CHANNEL_SCALE].element);
        put_interval(out, way->first.tick, way->latest.tick);
    } else if (way->first.tick > 0 || track->latest.motion == MOTION_FLAME) {
        buffer_put(out, " display=\"none\">");
        put_shown(out, way);
    } else if (stays) {
        buffer_put(out, ">");
    } else {
        buffer_printf(
            out,
            "><set attributeName=\"display\" to=\"none\" begin=\"t.begin+%.7g\" end=\"t.end\"/>",
            (double)way->latest.tick * TICK_SECONDS);
    }
}

/* Writes as a `transform` the channels that are not animated. The first frame shows also where
 * nothing is animated, so a track that begins with it has its first position here too. */
static void put_transform(Buffer *out, const Track *track, const bool animated[CHANNEL_COUNT])
{
    static const Vec neutral[CHANNEL_COUNT] = {[CHANNEL_SCALE] = {1, 1}};
    bool any = false;
    for (int kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Key first = track->channels[kind].first;
        if (vec_equal(first.value, neutral[kind]) ||
            (animated[kind] && (kind != CHANNEL_POSITION || first.tick > 0)))
            continue;
        buffer_printf(out, "%s%s", any ? " " : " transform=\"", CHANNELS[kind].function);
        put_value(out, "(", (ChannelKind)kind, first.value);
        buffer_put(out, ")");
        any = true;
    }
    buffer_put(out, any ? "\"" : "");
}

static void write_sprite(Animation *animation, const Track *track, Buffer *out)
{
    const Channel *channels = track->channels;
    const Channel *way = &channels[CHANNEL_POSITION];
    const Vec scale = channels[CHANNEL_SCALE].first.value;
    bool animated[CHANNEL_COUNT];
    for (int kind = 0; kind < CHANNEL_COUNT; kind++)
        animated[kind] = channels[kind].varies;
    /* A sprite must be stretched before it is turned. */
    animated[CHANNEL_SCALE] |= animated[CHANNEL_ANGLE] && scale.x != scale.y;
    buffer_printf(out, "<use href=\"#s%d\"",
                  find_slot(animation->slots, animation->slot_count, track->latest.sprite)->id);
    put_transform(out, track, animated);
    put_visibility(out, track, animation->ending);
    for (int kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *channel = &channels[kind];
        const bool relative = kind == CHANNEL_POSITION && way->first.tick == 0;
        const Vec origin = relative ? rounded(way->first.value) : vec(0, 0);
        if (!animated[kind])
            continue;
        buffer_printf(out, "<%s", CHANNELS[kind].element);
        for (int i = 0; i < key_count(channel); i++)
            put_value(out, i > 0 ? ";" : " values=\"", (ChannelKind)kind,
                      vec_sub(key_at(channel, i).value, origin));
        put_key_times(out, channel);
    }
    buffer_put(out, "</use>\n");
}

/* Following sprites from frame to frame. */

static void extend_track(Track *track, Placement now, long tick)
{
    const bool flame = now.motion == MOTION_FLAME;
    const bool begins = track->channels[CHANNEL_POSITION].keys.size == 0;
    double angle = track->channels[CHANNEL_ANGLE].latest.value.x;
    if (flame && !begins)
        now.heading = vec_step(track->latest.heading, vec_sub(now.heading, track->latest.heading),
                               FLAME_RESPONSE);
    const double length = vec_length(now.heading);
    if (length > MIN_FLAME) /* it turns by the shorter way */
        angle += remainder(atan2(now.heading.y, now.heading.x) * DEGREES_PER_RADIAN - angle, 360);
    Vec scale = vec_is_zero(now.scale) ? vec(1, 1) : now.scale;
    if (flame)
        scale = vec(length, length);
    const Vec values[CHANNEL_COUNT] = {now.at, {angle, 0}, scale};
    for (int kind = 0; kind < CHANNEL_COUNT; kind++)
        add_value(&track->channels[kind], (Key){tick, values[kind]}, TOLERANCES[now.motion][kind]);
    track->step = begins ? vec(0, 0) : vec_sub(now.at, track->latest.at);
    track->latest = now;
}

/* The sprite keeps its course up to that tick, so that one which takes its place does not jump. */
static void end_track(Animation *animation, Track *track, long tick)
{
    Placement last = track->latest;
    Buffer *out = &animation->planes[last.plane];
    last.at = vec_add(last.at, track->step);
    extend_track(track, last, tick);
    for (Channel *channel = track->channels; channel < track->channels + CHANNEL_COUNT; channel++) {
        add_corner(channel, channel->latest);
        out->failed = out->failed || channel->keys.failed;
    }
    if (last.motion != MOTION_TRAIL)
        write_sprite(animation, track, out);
    else if (track->channels[CHANNEL_POSITION].varies)
        write_trail(animation, track, out);
    free_track(track);
}

/* Returns the index of the nearest free track within that distance, or -1. Sprites mostly keep
 * their order, so the search begins at `from`, and ends at a track that is sure. */
static int find_track(const Animation *animation, const Placement *now, int from, double distance)
{
    int nearest = -1;
    for (int n = 0; n < animation->track_count; n++) {
        const int i = (from + n) % animation->track_count;
        const Track *track = &animation->tracks[i];
        if (track->latest.sprite != now->sprite || track->matched)
            continue;
        const double miss = vec_distance(vec_add(track->latest.at, track->step), now->at);
        if (miss < distance) {
            distance = miss;
            nearest = i;
        }
        if (miss < 1)
            break;
    }
    return nearest;
}

/* Gives a track within that distance to each placement that has none yet. */
static void match_tracks(Animation *animation, double distance)
{
    for (int i = 0, from = 0; i < animation->placement_count; i++) {
        Track *next = &animation->next_tracks[i];
        const int found =
            next->matched ? -1 : find_track(animation, &animation->placements[i], from, distance);
        if (found < 0)
            continue;
        animation->tracks[found].matched = true;
        *next = animation->tracks[found];
        from = found + 1;
    }
}

void animation_end_frame(Animation *animation, long tick)
{
    Track *next = animation->next_tracks;
    memset(next, 0, (size_t)animation->placement_count * sizeof *next);
    match_tracks(animation, SURE_DISTANCE);
    match_tracks(animation, JUMP_DISTANCE);
    for (int i = 0; i < animation->track_count; i++)
        if (!animation->tracks[i].matched)
            end_track(animation, &animation->tracks[i], tick);
    for (int i = 0; i < animation->placement_count; i++) {
        next[i].matched = false;
        extend_track(&next[i], animation->placements[i], tick);
    }
    animation->next_tracks = animation->tracks;
    animation->tracks = next;
    animation->track_count = animation->placement_count;
    animation->placement_count = 0;
    animation->tick = tick;
}

static void append(Buffer *out, const Buffer *part)
{
    buffer_put(out, buffer_text(part));
    out->failed = out->failed || part->failed;
}

void animation_write(Animation *animation, long tick, Buffer *out)
{
    const long end = tick > animation->tick ? tick : animation->tick + 1;
    animation->ending = true;
    animation_end_frame(animation, end);
    buffer_printf(out,
                  "<g><set id=\"t\" attributeName=\"opacity\" to=\"1\" begin=\"0;t.end\" "
                  "dur=\"%.7g\"/></g>\n<defs>\n",
                  (double)end * TICK_SECONDS);
    append(out, &animation->sprites);
    buffer_printf(out, "%s</defs>\n<g clip-path=\"url(#arena)\">\n",
                  animation->sprite_count > 0 ? "</g>\n" : "");
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        buffer_put(out, plane == PLANE_PAGE ? "</g>\n" : "");
        append(out, &animation->planes[plane]);
    }
}
