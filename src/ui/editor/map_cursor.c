#include "ui/editor/map_cursor.h"

/* In a window of 80 by 24, a row is 0.045 high and a column 0.023 wide. */
static const double SPACINGS[] = {0.05, 0.025, 0.01, 0.1};

/* The cursor is on a thing that is this near, which is a little over half a row. */
#define REACH 0.036

/* A coordinate this near to a line of the grid, in steps of the grid, is on it. */
#define ON_THE_LINE 1e-6

double map_cursor_spacing(const MapCursor *cursor)
{
    return SPACINGS[cursor->grid];
}

void map_cursor_change_grid(MapCursor *cursor)
{
    cursor->grid = (cursor->grid + 1) % COUNT_OF(SPACINGS);
}

static Vec middle_of(MapPlace place)
{
    return vec_scale(vec_add(place.ends[0], place.ends[1]), 0.5);
}

static double distance_to(MapPlace place, Vec point)
{
    const Vec along = vec_sub(place.ends[1], place.ends[0]);
    const double share =
        vec_is_zero(along) ? 0
                           : vec_dot(vec_sub(point, place.ends[0]), along) / vec_dot(along, along);
    return vec_distance(point, vec_step(place.ends[0], along, clamp(share, 0, 1)));
}

/* A short stroke is held whole by its middle third. */
static Hold hold_at(const MapThing *thing, Vec point)
{
    const Vec *ends = thing->place.ends;
    const double reach = lesser(REACH, vec_distance(ends[0], ends[1]) / 3);
    const Vec along = vec_unit(vec_sub(ends[1], ends[0]));
    if (thing->is_stroke && vec_dot(vec_sub(ends[1], point), along) <= reach)
        return HOLD_SECOND_END;
    if (thing->is_stroke && vec_dot(vec_sub(point, ends[0]), along) <= reach)
        return HOLD_FIRST_END;
    return HOLD_WHOLE;
}

/* Points at the nearest thing within reach. Between equals it keeps to the thing that it was on, so
 * that the end of a stroke is reached by going along it, whatever else ends there. */
static void point_at(MapCursor *cursor, Vec point)
{
    const int before = cursor->pointed;
    double nearest = INFINITY;
    cursor->pointed = NO_THING;
    for (int i = 0; i < cursor->map.thing_count; i++) {
        const MapThing *thing = &cursor->map.things[i];
        const double distance = distance_to(thing->place, point);
        const double rank = distance - ON_THE_LINE * (i == before);
        if (distance < greater(REACH, thing->part->shape.radius - ON_THE_LINE) && rank < nearest) {
            nearest = rank;
            cursor->pointed = i;
            cursor->hold = hold_at(thing, point);
        }
    }
}

void map_cursor_look(MapCursor *cursor)
{
    cursor->carrying = false;
    cursor->pointed = NO_THING;
    point_at(cursor, cursor->at);
}

void map_cursor_start(MapCursor *cursor)
{
    cursor->at = vec(0.5, 0.5);
    map_cursor_look(cursor);
}

/* Returns the point of the carried thing that keeps to the grid. */
static Vec anchor_of(const MapCursor *cursor, MapPlace place)
{
    return place.ends[cursor->hold == HOLD_SECOND_END];
}

/* Moves the anchor of the carried thing, and the cursor with it. A whole stroke stops at a wall
 * without changing its shape. */
static void carry_to(MapCursor *cursor, Vec anchor)
{
    MapPlace place = cursor->origin;
    Vec shift = vec_sub(anchor, anchor_of(cursor, place));
    for (int end = 0; end < 2 && cursor->hold == HOLD_WHOLE; end++) {
        const Vec at = place.ends[end];
        shift = vec(clamp(shift.x, -at.x, 1 - at.x), clamp(shift.y, -at.y, 1 - at.y));
    }
    for (int end = 0; end < 2; end++)
        if (cursor->hold == HOLD_WHOLE || cursor->hold == (Hold)end)
            place.ends[end] = vec_add(place.ends[end], shift);
    edited_map_move(&cursor->map, cursor->pointed, place);
    const Vec reached = anchor_of(cursor, cursor->map.things[cursor->pointed].place);
    cursor->at = vec_add(cursor->grip, vec_sub(reached, anchor_of(cursor, cursor->origin)));
}

static double next_line(double value, double direction, double spacing)
{
    if (direction == 0)
        return value;
    const double line = direction * floor(direction * value / spacing + ON_THE_LINE);
    return clamp((line + direction) * spacing, 0, 1);
}

void map_cursor_step(MapCursor *cursor, Vec direction)
{
    const double spacing = map_cursor_spacing(cursor);
    const Vec from = cursor->carrying ? anchor_of(cursor, cursor->map.things[cursor->pointed].place)
                                      : cursor->at;
    const Vec to = {next_line(from.x, direction.x, spacing),
                    next_line(from.y, direction.y, spacing)};
    if (cursor->carrying) {
        carry_to(cursor, to);
    } else {
        cursor->at = to;
        point_at(cursor, to);
    }
}

static Vec snapped(const MapCursor *cursor, Vec point)
{
    const double spacing = map_cursor_spacing(cursor);
    return vec(clamp(round(point.x / spacing) * spacing, 0, 1),
               clamp(round(point.y / spacing) * spacing, 0, 1));
}

void map_cursor_go_to(MapCursor *cursor, Vec point)
{
    if (cursor->carrying) {
        const Vec shift = vec_sub(point, cursor->grip);
        carry_to(cursor, snapped(cursor, vec_add(anchor_of(cursor, cursor->origin), shift)));
    } else {
        cursor->at = snapped(cursor, point);
        point_at(cursor, point);
    }
}

void map_cursor_go_to_next(MapCursor *cursor)
{
    cursor->pointed = (cursor->pointed + 1) % cursor->map.thing_count;
    cursor->hold = HOLD_WHOLE;
    cursor->at = middle_of(cursor->map.things[cursor->pointed].place);
}

/* Starts to carry the thing. The cursor goes exactly onto a point or an end. */
static void carry(MapCursor *cursor, int index, Hold hold)
{
    const MapThing *thing = &cursor->map.things[index];
    cursor->pointed = index;
    cursor->hold = hold;
    cursor->carrying = true;
    cursor->origin = thing->place;
    if (!thing->is_stroke || hold != HOLD_WHOLE)
        cursor->at = anchor_of(cursor, thing->place);
    cursor->grip = cursor->at;
}

bool map_cursor_is_unfinished(const MapCursor *cursor)
{
    const MapThing *thing = cursor->carrying ? &cursor->map.things[cursor->pointed] : NULL;
    return thing && thing->is_stroke && vec_equal(thing->place.ends[0], thing->place.ends[1]);
}

bool map_cursor_put_down(MapCursor *cursor, Error *error)
{
    const MapThing *thing = &cursor->map.things[cursor->pointed];
    if (map_cursor_is_unfinished(cursor))
        return error_set(error, "First move the %s's other end.", thing->part->keyword);
    if (edited_map_find_twin(&cursor->map, cursor->pointed) != NO_THING)
        return error_set(error, "The same %s is there already.", thing->part->keyword);
    cursor->carrying = false;
    edited_map_commit(&cursor->map);
    return true;
}

void map_cursor_put_back(MapCursor *cursor)
{
    edited_map_cancel(&cursor->map);
    map_cursor_look(cursor);
}

static bool add_and_carry(MapCursor *cursor, const MapPart *part, MapPlace place, Error *error)
{
    const int index = edited_map_add(&cursor->map, part, place);
    if (index == NO_THING)
        return error_set(error, "The %s has no room for more %s.", cursor->map.maps->kind,
                         part->keyword);
    carry(cursor, index, HOLD_WHOLE);
    return true;
}

static bool put_down_or_back(MapCursor *cursor, Error *error)
{
    const bool done = map_cursor_put_down(cursor, error);
    if (!done)
        map_cursor_put_back(cursor);
    return done;
}

bool map_cursor_add(MapCursor *cursor, const MapPart *part, Error *error)
{
    if (!add_and_carry(cursor, part, (MapPlace){{cursor->at, cursor->at}}, error))
        return false;
    if (!cursor->map.things[cursor->pointed].is_stroke)
        return put_down_or_back(cursor, error);
    cursor->hold = HOLD_SECOND_END;
    return true;
}

static bool check_pointed(const MapCursor *cursor, Error *error)
{
    return cursor->pointed != NO_THING || error_set(error, "The cursor is not on a thing.");
}

/* Checks that the cursor is on a thing of which a map can have more or fewer. */
static bool check_countable(const MapCursor *cursor, Error *error)
{
    if (!check_pointed(cursor, error))
        return false;
    const MapPart *part = cursor->map.things[cursor->pointed].part;
    return !edited_map_is_single(&cursor->map, part) ||
           error_set(error, "There is always one %s. You can move it.", part->keyword);
}

bool map_cursor_pick_up(MapCursor *cursor, Error *error)
{
    if (!check_pointed(cursor, error))
        return false;
    carry(cursor, cursor->pointed, cursor->hold);
    return true;
}

bool map_cursor_copy(MapCursor *cursor, Error *error)
{
    if (!check_countable(cursor, error))
        return false;
    const MapThing *thing = &cursor->map.things[cursor->pointed];
    return add_and_carry(cursor, thing->part, thing->place, error);
}

bool map_cursor_mirror(MapCursor *cursor, Error *error)
{
    if (!check_countable(cursor, error))
        return false;
    MapThing image = cursor->map.things[cursor->pointed];
    const Vec at = cursor->at;
    for (int end = 0; end < 2; end++)
        image.place.ends[end].x = 1 - image.place.ends[end].x;
    const bool done =
        add_and_carry(cursor, image.part, image.place, error) && put_down_or_back(cursor, error);
    cursor->at = at;
    map_cursor_look(cursor);
    return done;
}

bool map_cursor_delete(MapCursor *cursor, Error *error)
{
    if (!check_countable(cursor, error))
        return false;
    edited_map_remove(&cursor->map, cursor->pointed);
    edited_map_commit(&cursor->map);
    map_cursor_look(cursor);
    return true;
}
