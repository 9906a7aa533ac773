/* Colours as red, green and blue, and the palette of 256 that xterm and its imitators share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Rgb; /* 0xRRGGBB */

/* The palette's first 16 colours are each user's own, so nothing is known of them. */
enum { RGB_FIRST_FIXED = 16, RGB_PALETTE_SIZE = 256 };

/* #rrggbb or #rgb, the former also with 0x or nothing in front; or a fixed colour's number. */
bool rgb_parse(const char *text, Rgb *rgb);

Rgb rgb_of_palette(int number);

/* The number of the fixed colour that looks most like it. */
int rgb_nearest(Rgb rgb);

/* `from` with that share, from 0 to 1, of `to` in it. */
Rgb rgb_mix(Rgb from, Rgb to, double share);
