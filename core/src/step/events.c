#include "step/events.h"

#ifdef JG_EVENTS_LINKED_LATER
const jg_event_stages *jg_events;
#else
const jg_event_stages *jg_events = &jg_stages_for_events;
#endif
