/* Croft from C, and from whatever can call C. Link to the shared library croft::c, or load libcroft_c.
 *
 * A call gives CROFT_OK or an error, and then croft_error() has the message. No exception crosses it, and every
 * argument is checked in every build. A world is used from one thread at a time; any number can exist. Text is UTF-8,
 * and what a call gives is always valid, with any control character or stray byte written as \xNN.
 *
 * Whatever a call points to stays valid until the next call on that world, and belongs to the world.
 */
#ifndef CROFT_C_CROFT_H
#define CROFT_C_CROFT_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(croft_c_EXPORTS)
#define CROFT_API __declspec(dllexport)
#elif defined(_WIN32)
#define CROFT_API __declspec(dllimport)
#else
#define CROFT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A handle. One that has been closed is refused for good, and never names a later world. */
typedef struct CroftWorld CroftWorld;

typedef enum CroftStatus {
    CROFT_OK = 0,
    CROFT_BAD_ARGUMENT = 1, /* a null pointer, a closed world, a cell off the map, an unknown kind or id */
    CROFT_BAD_INPUT = 2,    /* a scenario, an order or a file that cannot be read */
    CROFT_REFUSED = 3,      /* an order that the world cannot carry out now */
    CROFT_WRITE_FAILED = 4,
    CROFT_FAULT = 5 /* no memory, or a fault in Croft */
} CroftStatus;

typedef enum CroftWay { CROFT_COLONIST, CROFT_RAIDER, CROFT_ANIMAL, CROFT_SWIMMER, CROFT_BREACHER } CroftWay;

#define CROFT_NO_THING UINT64_MAX

typedef struct CroftCell {
    int32_t x, y;
} CroftCell;

typedef struct CroftThing {
    uint64_t id;
    uint64_t holder; /* or CROFT_NO_THING */
    float x, y;      /* a creature is part of the way between two cells */
    int32_t kind;
    int32_t count;
    int32_t health;
    int32_t unused;
} CroftThing;

#define CROFT_NO_FACTION (-1)

/* What a CroftThing leaves out. */
typedef struct CroftThingInfo {
    int32_t faction;       /* or CROFT_NO_FACTION */
    int32_t width, height; /* as it lies; its x and y are its top left cell */
    int32_t turn;          /* quarters, clockwise */
    int32_t material;      /* a kind, or -1 */
    int32_t quality;
} CroftThingInfo;

typedef struct CroftEvent {
    int64_t tick;
    const char* kind;
    const char* text;
    CroftCell cell; /* -1, -1 if it has none */
} CroftEvent;

typedef struct CroftInfo {
    int64_t tick;
    int32_t width, height;
    int32_t kinds, terrains; /* each is numbered from 0 */
} CroftInfo;

CROFT_API const char* croft_version(void);
/* Of this thread's last call that failed. */
CROFT_API const char* croft_error(void);

/* `threads` is 0 for one on each core. The first takes a scenario's text; the second a built-in scenario's name, or the
 * path of a scenario or of a .croft file, which it does not keep open. */
CROFT_API CroftStatus croft_create(const char* scenario, int32_t threads, CroftWorld** world);
CROFT_API CroftStatus croft_load(const char* name, int32_t threads, CroftWorld** world);
/* It replaces a world file that is there, all at once, and refuses to replace any other file. If that is the file
 * that this world was upgraded or recovered from, a copy is kept first, and a notice names it. */
CROFT_API CroftStatus croft_save(CroftWorld* world, const char* path);
/* What the user should be told of croft_load and croft_save, since the last call: damage, recovery, an upgrade, or a
 * copy that was kept. */
CROFT_API CroftStatus croft_notices(CroftWorld* world, const char* const** notices, size_t* count);
/* Null is allowed. */
CROFT_API CroftStatus croft_close(CroftWorld* world);

CROFT_API CroftStatus croft_step(CroftWorld* world, int64_t ticks);
/* Carries out an order at once. It is a TOML table: { do = "chop", area = [0, 0, 9, 9] }
 * With a `tick` that is still to come, it is queued for the start of the step from that tick, as a scenario's is. With
 * one that has passed, it is refused. */
CROFT_API CroftStatus croft_command(CroftWorld* world, const char* order);
/* The queued orders, a scenario's included, that could not be carried out when their tick came, since the last call.
 * Each has the tick and the cause, and a scenario's has its file and line. */
CROFT_API CroftStatus croft_refusals(CroftWorld* world, const char* const** refusals, size_t* count);

CROFT_API CroftStatus croft_info(CroftWorld* world, CroftInfo* info);
CROFT_API CroftStatus croft_hash(CroftWorld* world, uint64_t* hash);
CROFT_API CroftStatus croft_kind_name(CroftWorld* world, int32_t kind, const char** name);
CROFT_API CroftStatus croft_terrain_name(CroftWorld* world, int32_t terrain, const char** name);
/* Factions are numbered from 0. */
CROFT_API CroftStatus croft_faction_count(CroftWorld* world, int32_t* count);
CROFT_API CroftStatus croft_faction_name(CroftWorld* world, int32_t faction, const char** name);
/* `tally` is "counts" or "stocked". They give the units of each kind, in the whole world or of one faction. */
CROFT_API CroftStatus croft_tally(CroftWorld* world, const char* tally, const int64_t** units, size_t* count);
CROFT_API CroftStatus croft_faction_tally(CroftWorld* world, int32_t faction, const char* tally, const int64_t** units,
                                          size_t* count);
CROFT_API CroftStatus croft_thing_info(CroftWorld* world, uint64_t thing, CroftThingInfo* info);
CROFT_API CroftStatus croft_why(CroftWorld* world, uint64_t thing, const char** text);

/* An area includes both its corners. `between` is from 0 to 1: how far the picture is toward the next step. */
CROFT_API CroftStatus croft_view_things(CroftWorld* world, CroftCell first, CroftCell last, float between,
                                        const CroftThing** things, size_t* count);
/* Row by row. */
CROFT_API CroftStatus croft_view_terrain(CroftWorld* world, CroftCell first, CroftCell last, const uint8_t** terrains,
                                         size_t* count);
/* Those since the last call, or the last thousand of them. */
CROFT_API CroftStatus croft_events(CroftWorld* world, const CroftEvent** events, size_t* count);
/* For each event that croft_events last gave, the one faction that hears of it, or CROFT_NO_FACTION if all do. What
 * that call points to stays valid. */
CROFT_API CroftStatus croft_event_factions(CroftWorld* world, const int32_t** factions, size_t* count);

/* Up to `most` things of a kind, nearest first, as the crow flies. */
CROFT_API CroftStatus croft_nearest(CroftWorld* world, const char* kind, CroftCell from, int32_t most,
                                    const CroftThing** things, size_t* count);
/* `way` is a CroftWay. */
CROFT_API CroftStatus croft_reachable(CroftWorld* world, CroftCell from, CroftCell to, int32_t way, int32_t* reachable);
/* Every cell, with both ends; none if there is no way. */
CROFT_API CroftStatus croft_path(CroftWorld* world, CroftCell from, CroftCell to, int32_t way, const CroftCell** cells,
                                 size_t* count);

#ifdef __cplusplus
}
#endif
#endif
