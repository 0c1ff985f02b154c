/*
 * Checks the AI's fast paths, and the fitter's steps, over seeded random games:
 *
 *     network_checks CHECK    prints the positions compared, and the failures
 */

#define main skirmish_main
#include "../../../solutions/skirmish/skirmish.c" /* NOLINT */
#undef main

#include "../fit_learner.h"

static struct learner learner;

/* An evaluator that has followed a game says what a new one does. */
static bool following_holds(struct search *search) {
    struct search *fresh =
        new_search(&search->position, &impartial, search->budget);
    bool same = true;
    for (int question = 0; question < QUESTIONS; question++)
        same &= ask_network(&fresh->evaluator, &fresh->position, question) ==
                ask_network(&search->evaluator, &search->position, question);
    free(fresh);
    return same;
}

/* The flood reaches the squares that the rules list, and no others. */
static bool flood_holds(struct search *search) {
    const struct position *position = &search->position;
    struct soldier soldier =
        position->soldiers[position->side][position->count[position->side] - 1];
    struct span rows =
        span_of(position->rules, soldier.kind, row_of(soldier.square));
    static struct action moves[MAX_MOVES];
    uint64_t reached[MAX_BOARD + 1] = {0}, left_over = 0;
    mark_vacant(search);
    flood(search, soldier.square, rows, reached);
    for (int i = list_moves(position, soldier.square, moves); i-- > 0;)
        reached[row_of(moves[i].to)] ^= UINT64_C(1) << column_of(moves[i].to);
    for (int row = 0; row < MAX_BOARD; row++)
        left_over |= reached[row];
    return left_over == 0;
}

/* The fitter's network is the game's, but for rounding. */
static bool twin_holds(struct search *search) {
    struct lesson *lesson = new_lesson(search, RESULT);
    struct trace trace;
    run_forwards(&learner.net, lesson, &trace);
    free(lesson);
    int score = ask_network(&search->evaluator, &search->position, RESULT);
    return abs(value_of_score((int)lrintf(trace.score * ONE)) -
               value_of_score(score)) < WIN / 10;
}

/* A small step along one layer's slopes changes the score as they predict. */
static bool slopes_predict(const struct lesson *lesson, int first, int end) {
    struct trace before, after;
    union fractions nudged = learner.net;
    float predicted = 0.01F, squares = 0;
    learner.slope = (union fractions){.all = {0}};
    run_forwards(&learner.net, lesson, &before);
    run_backwards(&learner, lesson, &before, 1);
    for (int i = first; i < end; i++)
        squares += learner.slope.all[i] * learner.slope.all[i];
    add_times(nudged.all + first, learner.slope.all + first,
              predicted / squares, end - first);
    run_forwards(&nudged, lesson, &after);
    return fabsf(after.score - before.score - predicted) < predicted / 4;
}

static bool slopes_hold(struct search *search) {
    enum { FIRST_LAYER = KINDS * SENSES * FEELINGS };
    struct lesson *lesson = new_lesson(search, RESULT);
    bool right = slopes_predict(lesson, 0, FIRST_LAYER) &&
                 slopes_predict(lesson, FIRST_LAYER, WEIGHTS);
    free(lesson);
    return right;
}

/* A learner that has today's weights, and has seen no slopes. */
static struct learner *new_pupil(void) {
    static struct learner pupil;
    pupil = (struct learner){.net = learner.net};
    return &pupil;
}

/* Told that a position is won, or lost, the network leans that way. */
static bool lessons_hold(struct search *search) {
    struct learner *pupil = new_pupil();
    struct lesson *lesson = new_lesson(search, RESULT);
    struct trace before, after;
    run_forwards(&pupil->net, lesson, &before);
    lesson->answer = before.score < 0 ? 1 : -1;
    study_lesson(pupil, lesson);
    take_step(pupil, 1e-4F);
    run_forwards(&pupil->net, lesson, &after);
    bool leans = (after.score - before.score) * lesson->answer > 0;
    free(lesson);
    return leans;
}

/* Told that the second of two actions was best, it comes to prefer that one. */
static bool choices_hold(struct search *search) {
    static union weights taught;
    struct learner *pupil = new_pupil();
    struct shortlist pair, again;
    make_shortlist(search, &pair, 2, 1);
    study_choice(pupil, search, &pair, pair.items[1].action);
    take_step(pupil, 0.1F);
    for (int i = 0; i < WEIGHTS; i++)
        taught.all[i] = lrintf(pupil->net.all[i] * WHOLE);
    struct style style = {&tactician_methods, &taught, .whim = 0};
    struct search *fresh =
        new_search(&search->position, &style, search->budget);
    make_shortlist(fresh, &again, 1, 1);
    free(fresh);
    return !same_action(again.items[0].action, pair.items[0].action);
}

static const struct check {
    const char *name;
    bool (*holds)(struct search *search);
} checks[] = {{"following", following_holds}, {"flood", flood_holds},
              {"twin", twin_holds},           {"slopes", slopes_hold},
              {"lessons", lessons_hold},      {"choices", choices_hold}};

static const struct config configs[] = {
    {.value = {7000, 6000, 2000, 3, 3, 10, 4, 60}},
    {.value = {9000, 8000, 500, 6, 5, 10, 9, 0}},
    {.value = {5500, 10000, 0, 2, 2, 17, 2, 200}},
    {.value = {7000, 6000, 2000, 64, 64, 64, 5, 60}},
};

/* Greedy play brings deaths, and random play variety. */
static void check_a_game(const struct check *check, const struct rules *rules,
                         uint64_t *random, int counts[2]) {
    static struct position start;
    set_up(&start, rules);
    struct search *search =
        new_search(&start, &impartial, (struct budget){.nodes = 1});
    struct position *position = &search->position;
    for (int turn = 0; turn < 150 && ending_of(position) == NOT_OVER; turn++) {
        if (random_below(random, 3) == 0) /* so that changes pile up */
            counts[check->holds(search)]++;
        const struct player *player = machines[random_below(random, 2)];
        struct action action =
            player->methods->choose(player, position, next_random(random));
        struct odds odds = odds_of(position, action);
        bool hit = random_below(random, CERTAIN) < odds.target_dies;
        struct undo undo =
            play(position, action, hit ? TARGET_DIES : failure_of(odds));
        follow(&search->evaluator, position);
        if (random_below(random, 4) == 0) /* so that the dead come back */
            take_back(position, action, undo);
    }
    free(search);
}

int main(int argc, char **argv) {
    int counts[2] = {0, 0};
    uint64_t random = 1;
    for (int i = 0; i < WEIGHTS; i++)
        learner.net.all[i] = (float)fitted.all[i] / WHOLE;
    for (int i = 0; i < COUNT_OF(checks) && argc == 2; i++)
        for (int game = 0; game < 12 && same_word(argv[1], checks[i].name);
             game++) {
            struct rules rules = make_rules(&configs[game % COUNT_OF(configs)]);
            check_a_game(&checks[i], &rules, &random, counts);
        }
    printf("%d %d\n", counts[false] + counts[true], counts[false]);
    return 0;
}
