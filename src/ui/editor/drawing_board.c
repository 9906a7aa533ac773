#include "ui/editor/drawing_board.h"

/* In a window of 80 by 24, a row is 0.045 high and a column 0.023 wide. */
static const double SPACINGS[] = {0.05, 0.025, 0.01, 0.1};

/* The cursor is on a thing that is this near, which is a little over half a row. */
#define REACH 0.036

/* A coordinate this near to a line of the grid, in steps of the grid, is on it. */
#define ON_THE_LINE 1e-6

double drawing_board_spacing(const DrawingBoard *board)
{
    return SPACINGS[board->grid];
}

void drawing_board_change_grid(DrawingBoard *board)
{
    board->grid = (board->grid + 1) % COUNT_OF(SPACINGS);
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
static void point_at(DrawingBoard *board, Vec point)
{
    const int before = board->pointed;
    double nearest = INFINITY;
    board->pointed = NO_THING;
    for (int i = 0; i < board->map.thing_count; i++) {
        const MapThing *thing = &board->map.things[i];
        const double distance = distance_to(thing->place, point);
        const double rank = distance - ON_THE_LINE * (i == before);
        if (distance < greater(REACH, thing->part->shape.radius - ON_THE_LINE) && rank < nearest) {
            nearest = rank;
            board->pointed = i;
            board->hold = hold_at(thing, point);
        }
    }
}

void drawing_board_look(DrawingBoard *board)
{
    board->carrying = false;
    board->pointed = NO_THING;
    point_at(board, board->cursor);
}

void drawing_board_start(DrawingBoard *board)
{
    board->cursor = vec(0.5, 0.5);
    drawing_board_look(board);
}

/* Returns the point of the carried thing that keeps to the grid. */
static Vec anchor_of(const DrawingBoard *board, MapPlace place)
{
    return place.ends[board->hold == HOLD_SECOND_END];
}

/* Moves the anchor of the carried thing, and the cursor with it. A whole stroke stops at a wall
 * without changing its shape. */
static void carry_to(DrawingBoard *board, Vec anchor)
{
    MapPlace place = board->origin;
    Vec shift = vec_sub(anchor, anchor_of(board, place));
    for (int end = 0; end < 2 && board->hold == HOLD_WHOLE; end++) {
        const Vec at = place.ends[end];
        shift = vec(clamp(shift.x, -at.x, 1 - at.x), clamp(shift.y, -at.y, 1 - at.y));
    }
    for (int end = 0; end < 2; end++)
        if (board->hold == HOLD_WHOLE || board->hold == (Hold)end)
            place.ends[end] = vec_add(place.ends[end], shift);
    edited_map_move(&board->map, board->pointed, place);
    const Vec reached = anchor_of(board, board->map.things[board->pointed].place);
    board->cursor = vec_add(board->grip, vec_sub(reached, anchor_of(board, board->origin)));
}

static double next_line(double value, double direction, double spacing)
{
    if (direction == 0)
        return value;
    const double line = direction * floor(direction * value / spacing + ON_THE_LINE);
    return clamp((line + direction) * spacing, 0, 1);
}

void drawing_board_step(DrawingBoard *board, Vec direction)
{
    const double spacing = drawing_board_spacing(board);
    const Vec from =
        board->carrying ? anchor_of(board, board->map.things[board->pointed].place) : board->cursor;
    const Vec to = {next_line(from.x, direction.x, spacing),
                    next_line(from.y, direction.y, spacing)};
    if (board->carrying) {
        carry_to(board, to);
    } else {
        board->cursor = to;
        point_at(board, to);
    }
}

static Vec snapped(const DrawingBoard *board, Vec point)
{
    const double spacing = drawing_board_spacing(board);
    return vec(clamp(round(point.x / spacing) * spacing, 0, 1),
               clamp(round(point.y / spacing) * spacing, 0, 1));
}

void drawing_board_go_to(DrawingBoard *board, Vec point)
{
    if (board->carrying) {
        const Vec shift = vec_sub(point, board->grip);
        carry_to(board, snapped(board, vec_add(anchor_of(board, board->origin), shift)));
    } else {
        board->cursor = snapped(board, point);
        point_at(board, point);
    }
}

void drawing_board_go_to_next(DrawingBoard *board)
{
    board->pointed = (board->pointed + 1) % board->map.thing_count;
    board->hold = HOLD_WHOLE;
    board->cursor = middle_of(board->map.things[board->pointed].place);
}

/* Starts to carry the thing. The cursor goes exactly onto a point or an end. */
static void carry(DrawingBoard *board, int index, Hold hold)
{
    const MapThing *thing = &board->map.things[index];
    board->pointed = index;
    board->hold = hold;
    board->carrying = true;
    board->origin = thing->place;
    if (!thing->is_stroke || hold != HOLD_WHOLE)
        board->cursor = anchor_of(board, thing->place);
    board->grip = board->cursor;
}

bool drawing_board_is_unfinished(const DrawingBoard *board)
{
    const MapThing *thing = board->carrying ? &board->map.things[board->pointed] : NULL;
    return thing && thing->is_stroke && vec_equal(thing->place.ends[0], thing->place.ends[1]);
}

bool drawing_board_put_down(DrawingBoard *board, Error *error)
{
    const MapThing *thing = &board->map.things[board->pointed];
    if (drawing_board_is_unfinished(board))
        return error_set(error, "First move the %s's other end.", thing->part->keyword);
    if (edited_map_find_twin(&board->map, board->pointed) != NO_THING)
        return error_set(error, "The same %s is there already.", thing->part->keyword);
    board->carrying = false;
    edited_map_commit(&board->map);
    return true;
}

void drawing_board_put_back(DrawingBoard *board)
{
    edited_map_cancel(&board->map);
    drawing_board_look(board);
}

static bool add_and_carry(DrawingBoard *board, const MapPart *part, MapPlace place, Error *error)
{
    const int index = edited_map_add(&board->map, part, place);
    if (index == NO_THING)
        return error_set(error, "The %s has no room for more %s.", board->map.maps->kind,
                         part->keyword);
    carry(board, index, HOLD_WHOLE);
    return true;
}

static bool put_down_or_back(DrawingBoard *board, Error *error)
{
    const bool done = drawing_board_put_down(board, error);
    if (!done)
        drawing_board_put_back(board);
    return done;
}

bool drawing_board_add(DrawingBoard *board, const MapPart *part, Error *error)
{
    if (!add_and_carry(board, part, (MapPlace){{board->cursor, board->cursor}}, error))
        return false;
    if (!board->map.things[board->pointed].is_stroke)
        return put_down_or_back(board, error);
    board->hold = HOLD_SECOND_END;
    return true;
}

static bool check_pointed(const DrawingBoard *board, Error *error)
{
    return board->pointed != NO_THING || error_set(error, "The cursor is not on a thing.");
}

/* Checks that the cursor is on a thing of which a map can have more or fewer. */
static bool check_countable(const DrawingBoard *board, Error *error)
{
    if (!check_pointed(board, error))
        return false;
    const MapPart *part = board->map.things[board->pointed].part;
    return !edited_map_is_single(&board->map, part) ||
           error_set(error, "There is always one %s. You can move it.", part->keyword);
}

bool drawing_board_pick_up(DrawingBoard *board, Error *error)
{
    if (!check_pointed(board, error))
        return false;
    carry(board, board->pointed, board->hold);
    return true;
}

bool drawing_board_copy(DrawingBoard *board, Error *error)
{
    if (!check_countable(board, error))
        return false;
    const MapThing *thing = &board->map.things[board->pointed];
    return add_and_carry(board, thing->part, thing->place, error);
}

bool drawing_board_mirror(DrawingBoard *board, Error *error)
{
    if (!check_countable(board, error))
        return false;
    MapThing image = board->map.things[board->pointed];
    const Vec cursor = board->cursor;
    for (int end = 0; end < 2; end++)
        image.place.ends[end].x = 1 - image.place.ends[end].x;
    const bool done =
        add_and_carry(board, image.part, image.place, error) && put_down_or_back(board, error);
    board->cursor = cursor;
    drawing_board_look(board);
    return done;
}

bool drawing_board_delete(DrawingBoard *board, Error *error)
{
    if (!check_countable(board, error))
        return false;
    edited_map_remove(&board->map, board->pointed);
    edited_map_commit(&board->map);
    drawing_board_look(board);
    return true;
}
