/*
 * Skulk's brains, for a game in C or C++. The manual is docs/c.md.
 *
 * Every function returns SKULK_OK or an error, which skulk_error() puts into words. Texts are UTF-8.
 *
 * What a function gives through a pointer is lent. It lasts until the same thread next calls a function
 * that gives texts or lists, so copy what you keep. Free nothing but handles.
 *
 * Any thread may use any handle, but two may not use the same brains at once: one gets SKULK_ERROR_USAGE.
 */

#ifndef SKULK_H
#define SKULK_H

/* Generated from the Rust. To update it, run `UPDATE_DOCS=1 cargo test -p skulk-ffi`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// In place of an agent's id: no agent. With it, a function reaches the one copy of a `shared` name.
#define SKULK_NOBODY 18446744073709551615ull

// How a function went. Unless it says otherwise, one that gives an error has changed nothing.
typedef enum SkulkResult {
  SKULK_OK = 0,
  // The source has errors: see skulk_problems.
  SKULK_ERROR_SOURCE = 1,
  // The file declares nothing of the right kind with this name.
  SKULK_ERROR_NAME = 2,
  // A value does not fit its declared type.
  SKULK_ERROR_TYPE = 3,
  // No agent has this id, or one has it already, or there are too many.
  SKULK_ERROR_AGENT = 4,
  // A save is damaged, too large, or from a later version.
  SKULK_ERROR_DATA = 5,
  // A pointer is null, a text is not UTF-8, or the call came at the wrong time.
  SKULK_ERROR_USAGE = 6,
  // The handle or the key has been freed, or never was one.
  SKULK_ERROR_HANDLE = 7,
  // The function has done its work, but a callback gave a bad value or asked for a change that failed.
  SKULK_ERROR_CALLBACK = 8,
  // A bug in Skulk. If it was in brains, they can only be freed.
  SKULK_ERROR_PANIC = 9,
} SkulkResult;

// A `.skulk` file that has compiled. It is never 0.
typedef uint64_t SkulkDomain;

// A name, as a number that is quick to pass and to compare. It is never 0, and lasts as long as the process.
typedef uint64_t SkulkKey;

// Which member of a value's `data` counts.
typedef uint32_t SkulkKind;

typedef union SkulkData {
  // 0 or 1.
  uint8_t truth;
  double number;
  // One that Skulk gives also ends in a NUL.
  const char *text;
  float point[3];
  uint64_t entity;
  const uint64_t *entities;
  // Gives it one size everywhere.
  uint64_t reserved[2];
} SkulkData;

// What a fact holds, or an operator takes or gives. The end of this header has short ways to make one.
typedef struct SkulkValue {
  SkulkKind kind;
  // The bytes of a text or a name, or the number of entities.
  uint32_t length;
  union SkulkData data;
} SkulkValue;

// One use of an operator by one agent, or one question. It lasts until the callback returns.
typedef struct SkulkCall {
  // No other call of these brains has it, and a saved game keeps it. 0 for a question.
  uint64_t id;
  uint64_t agent;
  // Of the operator or the function.
  SkulkKey key;
  // The same as a text, which lasts as long as the process.
  const char *name;
  // As they were at the start. They have the declared types.
  const struct SkulkValue *args;
  uint32_t arg_count;
  // How many ticks it has had: 0 in `start`, and during the first `tick`.
  uint32_t ticks;
} SkulkCall;

// How an operator's tick went.
typedef uint32_t SkulkStatus;

// The game's side of a file's operators and sense functions. Any callback may be null.
//
// A callback must return: no C++ exception or `longjmp` may pass through Skulk. It may call the functions that
// change its own brains, which take effect when the function that called it ends. It may not read or tick them.
// A text that it gives must outlive its return.
typedef struct SkulkGame {
  // Passed to each callback.
  void *user;
  // A `tick` follows at once.
  void (*start)(void *user, const struct SkulkCall *call);
  // Advances an operator by a thirtieth of a second. With a success, it writes the result that the operator
  // declares, if any. Without this callback, every operator fails.
  SkulkStatus (*tick)(void *user, const struct SkulkCall *call, struct SkulkValue *result);
  // The brain has stopped an operator before its end.
  void (*abort)(void *user, const struct SkulkCall *call);
  // A call that was running when the game was saved goes on, with no second `start`.
  void (*resume)(void *user, const struct SkulkCall *call);
  // Answers a `sense function`, and returns true. With false, the function's own expression stands in.
  bool (*answer)(void *user, const struct SkulkCall *question, struct SkulkValue *answer);
} SkulkGame;

// The brains of all the agents that think with one file. It is never 0.
typedef uint64_t SkulkBrains;

// How much deciding one call may do. Agents decide in turn until it is spent, and the others wait for the next tick.
typedef struct SkulkBudget {
  // If it is more than 0, the budget is this time, and `steps` is not read.
  double milliseconds;
  // Search steps, which are counted, so that the same calls give the same game on every machine. With 0, only
  // one agent decides on each tick: for no limit, pass no budget.
  uint64_t steps;
} SkulkBudget;

// What skulk_update or skulk_tick did.
typedef struct SkulkReport {
  uint64_t search_steps;
  uint32_t ticks;
  // How many agents had no turn to decide on the last of those ticks.
  uint32_t waiting;
} SkulkReport;

// An action with its arguments.
typedef struct SkulkStep {
  const char *action;
  // Such as "walk(park)".
  const char *text;
  const struct SkulkValue *args;
  size_t arg_count;
} SkulkStep;

// What an agent means to do. A tree's or a machine's plan is the steps that it is running.
typedef struct SkulkPlan {
  // Those that are left, the current one first.
  const struct SkulkStep *steps;
  size_t step_count;
  // The named compounds, states or goals around the current step, outermost first.
  const char *const *tasks;
  size_t task_count;
  // Whether it ends at a `pause`, after which planning goes on.
  bool paused;
} SkulkPlan;

// Something that a brain did.
typedef struct SkulkEvent {
  uint64_t tick;
  uint64_t agent;
  // "plan", "no_plan", "unfinished", "start", "success", "failure" or "abort". Later versions may add others.
  const char *kind;
  // Such as "12 #7 start walk(park)".
  const char *text;
  // Why a step failed, or which branch ran out of search steps. Otherwise null.
  const char *reason;
  // The steps of a new plan, or the one that started or ended.
  const struct SkulkStep *steps;
  size_t step_count;
} SkulkEvent;

// An error or a warning at a place in a source.
typedef struct SkulkProblem {
  const char *message;
  // What to do about it, or null.
  const char *help;
  // From 1.
  uint32_t line;
  // In characters, from 1.
  uint32_t column;
  bool is_error;
} SkulkProblem;

typedef struct SkulkParameter {
  // Empty for those of facts and relations.
  const char *name;
  const char *value_type;
} SkulkParameter;

// One thing that a game and a file have in common.
typedef struct SkulkDeclaration {
  // "agent", "type", "fact", "relation", "function" or "operator".
  const char *kind;
  const char *name;
  // All of it on one line, such as "operator walk(to: point)".
  const char *text;
  // Of a fact, or of what a function or an operator gives: "bool", "number", "text", "point", "place" or
  // the name of a type. Otherwise null.
  const char *value_type;
  // An agent's kind of brain, such as "htn". Otherwise null.
  const char *brain;
  const struct SkulkParameter *parameters;
  size_t parameter_count;
  // The names that a type lists.
  const char *const *objects;
  size_t object_count;
  // Whether the game supplies it. The values of a `sense type` are entities.
  bool is_sense;
  bool is_shared;
} SkulkDeclaration;

// The arguments of one skulk_set.
typedef struct SkulkWrite {
  uint64_t agent;
  SkulkKey key;
  struct SkulkValue value;
} SkulkWrite;

// Rows of values, one row after another.
typedef struct SkulkTable {
  const struct SkulkValue *values;
  size_t rows;
  size_t columns;
} SkulkTable;

// It needs another tick.
#define SKULK_RUNNING 0

#define SKULK_SUCCESS 1

#define SKULK_FAILURE 2

// No object, entity or point.
#define SKULK_NONE 0

#define SKULK_BOOL 1

#define SKULK_NUMBER 2

#define SKULK_TEXT 3

// Its `z` is given as 0, and is not read.
#define SKULK_POINT 4

#define SKULK_POINT3 5

// An object of a `type`, by its name in `text`. As input, SKULK_TEXT does as well.
#define SKULK_OBJECT 6

// One of the game's things, as a value of a `sense type`.
#define SKULK_ENTITY 7

// Only as input: the entities of a `sense type` that an agent knows, the most urgent first.
#define SKULK_ENTITIES 8

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes brains with no agents. `game` is copied.
enum SkulkResult skulk_brains_new(SkulkDomain domain,
                                  const struct SkulkGame *game,
                                  SkulkBrains *brains);

// No operator is aborted. One of their own callbacks cannot do this.
enum SkulkResult skulk_brains_free(SkulkBrains brains);

// Seeds the random choices of the agents that are spawned from now on. At first it is 1.
enum SkulkResult skulk_set_seed(SkulkBrains brains, uint64_t seed);

// The most search steps for one branch or goal. At first it is 1,000,000, which can outlast a frame.
enum SkulkResult skulk_set_search_limit(SkulkBrains brains,
                                        uint64_t steps);

// How many threads may decide, the caller's included. At first, and with 0, there is one for each core.
// Your callbacks are only ever called on your own thread.
enum SkulkResult skulk_set_threads(SkulkBrains brains,
                                   uint32_t threads);

// Adds an agent, under an id of your choosing, with the brain of the file's line `agent KIND = ...`.
enum SkulkResult skulk_spawn(SkulkBrains brains,
                             uint64_t agent,
                             const char *kind);

// Aborts what an agent is running, applies its `finally`s, releases its claims, and removes it.
enum SkulkResult skulk_remove(SkulkBrains brains, uint64_t agent);

enum SkulkResult skulk_contains(SkulkBrains brains, uint64_t agent, bool *contains);

// The ids of all agents, in the order that their operators run.
enum SkulkResult skulk_agents(SkulkBrains brains, const uint64_t **agents, size_t *count);

// Call this once a frame, with the game time that has passed. It runs the ticks that are due, at 30 a second and at
// most 8 at once. With a null `budget`, every agent decides on each. `report` may be null.
enum SkulkResult skulk_update(SkulkBrains brains,
                              double seconds,
                              const struct SkulkBudget *budget,
                              struct SkulkReport *report);

// Runs exactly one tick, for a game that keeps its own pace.
enum SkulkResult skulk_tick(SkulkBrains brains,
                            const struct SkulkBudget *budget,
                            struct SkulkReport *report);

// Goes on with an edited file. It is refused if the `agent` line of a living agent is gone.
enum SkulkResult skulk_reload(SkulkBrains brains, SkulkDomain domain);

// All the brains as bytes, for a saved game, in the middle of their plans.
enum SkulkResult skulk_save(SkulkBrains brains, const uint8_t **save, size_t *size);

// Replaces all the agents with those of a save. What is running is aborted, and the changes that those aborts ask for
// are dropped. What was running is resumed. If the file has been edited since, a reload follows.
enum SkulkResult skulk_restore(SkulkBrains brains,
                               const uint8_t *save,
                               size_t size);

// What an agent means to do now.
enum SkulkResult skulk_plan(SkulkBrains brains, uint64_t agent, struct SkulkPlan *plan);

// Starts or stops keeping events, which costs time, and memory until they are taken.
enum SkulkResult skulk_record_events(SkulkBrains brains, bool record);

// The events since this was last called, in order.
enum SkulkResult skulk_take_events(SkulkBrains brains,
                                   const struct SkulkEvent **events,
                                   size_t *count);

// From now on, keeps the last `seconds` of the game for the debugger, in at most about `bytes` of memory. A limit
// of 0 stands for its default: 120 seconds, or 64 MiB.
enum SkulkResult skulk_start_recording(SkulkBrains brains,
                                       double seconds,
                                       size_t bytes);

// Drops the recording, if there is one.
enum SkulkResult skulk_stop_recording(SkulkBrains brains);

// The recording so far, for a file such as "bug.skulkrec" to drop on the playground. It goes on recording.
enum SkulkResult skulk_save_recording(SkulkBrains brains,
                                      const uint8_t **recording,
                                      size_t *size);

// Why an agent does what it does or, if `task` is not null, why it does or does not do that. It replays the
// recording, so it is not for every frame.
enum SkulkResult skulk_why(SkulkBrains brains,
                           uint64_t agent,
                           const char *task,
                           const char **answer);

// Such as "0.1.0".
const char *skulk_version(void);

// Compiles the bytes of a file, in UTF-8, UTF-16 or Windows-1252. It names no `world`.
enum SkulkResult skulk_compile(const uint8_t *source, size_t size, SkulkDomain *domain);

// The errors and warnings of this thread's last skulk_compile, in order of place.
enum SkulkResult skulk_problems(const struct SkulkProblem **problems, size_t *count);

// The file's agents, types, facts, relations, sense functions and operators.
enum SkulkResult skulk_declarations(SkulkDomain domain,
                                    const struct SkulkDeclaration **declarations,
                                    size_t *count);

// Brains that were made with it go on working.
enum SkulkResult skulk_domain_free(SkulkDomain domain);

// Sets a fact, or with skulk_entities() says which entities of a `sense type` an agent knows. A change is news.
enum SkulkResult skulk_set(SkulkBrains brains,
                           uint64_t agent,
                           SkulkKey key,
                           struct SkulkValue value);

// Any number of skulk_sets, in one call. A bad one is skipped and the rest are made. The error names the first.
enum SkulkResult skulk_feed(SkulkBrains brains,
                            const struct SkulkWrite *writes,
                            size_t count);

// The value of a fact.
enum SkulkResult skulk_get(SkulkBrains brains,
                           uint64_t agent,
                           SkulkKey key,
                           struct SkulkValue *value);

// Sets one value of a fact with arguments.
enum SkulkResult skulk_set_entry(SkulkBrains brains,
                                 uint64_t agent,
                                 SkulkKey key,
                                 const struct SkulkValue *args,
                                 size_t arg_count,
                                 struct SkulkValue value);

// One value of a fact with arguments.
enum SkulkResult skulk_get_entry(SkulkBrains brains,
                                 uint64_t agent,
                                 SkulkKey key,
                                 const struct SkulkValue *args,
                                 size_t arg_count,
                                 struct SkulkValue *value);

// The values of a fact with arguments that differ from its default. A row has the arguments, and then the value.
enum SkulkResult skulk_entries(SkulkBrains brains,
                               uint64_t agent,
                               SkulkKey key,
                               struct SkulkTable *entries);

// Puts one tuple into a relation, or takes it out.
enum SkulkResult skulk_relate(SkulkBrains brains,
                              uint64_t agent,
                              SkulkKey key,
                              const struct SkulkValue *args,
                              size_t arg_count,
                              bool holds);

// Replaces all the tuples of a relation. Only what differs is news.
enum SkulkResult skulk_set_tuples(SkulkBrains brains,
                                  uint64_t agent,
                                  SkulkKey key,
                                  const struct SkulkTable *tuples);

// All the tuples of a relation.
enum SkulkResult skulk_tuples(SkulkBrains brains,
                              uint64_t agent,
                              SkulkKey key,
                              struct SkulkTable *tuples);

// Tells every agent that these entities have left the game. It visits them all, so pass a whole frame's at once.
enum SkulkResult skulk_forget(SkulkBrains brains,
                              const uint64_t *entities,
                              size_t count);

// The agent that holds a `claim` on an object or an entity, or SKULK_NOBODY.
enum SkulkResult skulk_holder(SkulkBrains brains, struct SkulkValue object, uint64_t *agent);

// Why the last function that failed on this thread did. It lasts until the next one fails.
const char *skulk_error(void);

// The key of a fact, a relation, a `sense type`, an operator or a function. It suits any brains, also after a
// reload. A name that their file lacks is an error where the key is used.
enum SkulkResult skulk_key(const char *name,
                           SkulkKey *key);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SKULK_H */

#ifndef SKULK_VALUES_H
#define SKULK_VALUES_H

/* Short ways to make a value. */

static inline SkulkValue skulk_none(void) {
  SkulkValue value;
  memset(&value, 0, sizeof value);
  return value;
}

static inline SkulkValue skulk_bool(bool truth) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_BOOL;
  value.data.truth = truth;
  return value;
}

static inline SkulkValue skulk_number(double number) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_NUMBER;
  value.data.number = number;
  return value;
}

/* A text, or the name of an object. It is not copied until a function takes the value. */
static inline SkulkValue skulk_text(const char *text) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_TEXT;
  value.length = text ? (uint32_t)strlen(text) : 0;
  value.data.text = text;
  return value;
}

static inline SkulkValue skulk_point(float x, float y) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_POINT;
  value.data.point[0] = x;
  value.data.point[1] = y;
  return value;
}

static inline SkulkValue skulk_point3(float x, float y, float z) {
  SkulkValue value = skulk_point(x, y);
  value.kind = SKULK_POINT3;
  value.data.point[2] = z;
  return value;
}

static inline SkulkValue skulk_entity(uint64_t id) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_ENTITY;
  value.data.entity = id;
  return value;
}

/* For skulk_set and skulk_feed, with the key of a `sense type`. */
static inline SkulkValue skulk_entities(const uint64_t *ids, uint32_t count) {
  SkulkValue value = skulk_none();
  value.kind = SKULK_ENTITIES;
  value.length = count;
  value.data.entities = ids;
  return value;
}

#endif
