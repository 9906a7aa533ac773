/* What a mission's screen says: its goals beside the arena, and its banners. */
#pragma once

#include "ui/screens/attempt_view.h"

/* With the title above the arena. */
void mission_text_panel(const AttemptView *view, Scene *scene);

/* The briefing, the step or the result. Stars that are not among the `earlier` are new. */
void mission_text_banner(const AttemptView *view, App *app, const Caption *reason, StarSet earlier);
