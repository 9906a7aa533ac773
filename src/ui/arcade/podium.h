/* The first three of a board, each as a ball on a step. */
#pragma once

#include "arcade/boards.h"
#include "ui/picture/canvas.h"

/* The rows to spare for it, where there is that much room. None for an empty board. */
int podium_rows(int width, int height, int count);

/* Draws nothing in an area without rows. */
void podium_draw(Canvas *canvas, Rect area, const Entry *leaders, int count);

/* The colour of a place, counted from 0. */
Role podium_role(int place);
