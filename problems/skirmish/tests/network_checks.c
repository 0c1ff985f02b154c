/*
 * Checks the AI's fast paths, and the fitter's steps, over seeded random games:
 *
 *     network_checks CHECK    prints the positions compared, and the failures
 */

#define main skirmish_main
#include "../../../solutions/skirmish/skirmish.c" /* NOLINT */
#undef main

#include "../tools/fit_learner.h"

static struct learner learner;

static int score_of(struct evaluator *evaluator,
                    const struct position *position) {
    return evaluator->methods->score(evaluator, position, 0);
}

static int priority_of(struct ordering *ordering,
                       const struct position *position, struct action action) {
    int priority = 0;
    ordering->methods->prepare(ordering, position);
    if (action.type != PASS)
        ordering->methods->rate(ordering, position, &action, 1, &priority);
    return priority;
}

static struct action any_action(const struct position *position) {
    static uint64_t random;
    return random_choose(NULL, position, next_random(&random));
}

/* A network that has followed a game says what a new one does. */
static bool following_holds(struct search *search) {
    const struct position *position = &search->position;
    struct evaluator *fresh = new_network(position->rules);
    bool same =
        score_of(fresh, position) == score_of(search->evaluator, position);
    free(fresh);
    return same;
}

/* The policy's maps give a move the weighted sum of its features, but for
 * rounding. That sum is linear, so it is the weights times its gradient. */
static bool maps_hold(struct search *search) {
    const struct position *position = &search->position;
    struct action action = any_action(position);
    union floats gradient = {.all = {0}};
    float sum = 0;
    add_priority_gradient(&gradient, position, action, ONE);
    for (int i = 0; i < WEIGHTS; i++)
        sum += gradient.all[i] * learner.net.all[i];
    return abs(priority_of(search->ordering, position, action) - (int)sum) <=
           2 * headcount(position) + 4;
}

/* The fitter's network is the game's, but for rounding. */
static bool twin_holds(struct search *search) {
    struct sample *sample = new_sample(&search->position, 0);
    struct trace trace;
    forward_pass(&learner.net, sample, &trace);
    free(sample);
    int score = score_of(search->evaluator, &search->position);
    return abs(value_of_score((int)lrintf(trace.score * ONE)) -
               value_of_score(score)) < WIN / 10;
}

/* A small step along one layer's gradient changes the score as it predicts. */
static bool gradient_predicts(const struct sample *sample, int first, int end) {
    struct trace before, after;
    union floats nudged = learner.net;
    float predicted = 0.002F, squares = 0;
    learner.gradient = (union floats){.all = {0}};
    forward_pass(&learner.net, sample, &before);
    backward_pass(&learner, sample, &before, 1);
    for (int i = first; i < end; i++)
        squares += learner.gradient.all[i] * learner.gradient.all[i];
    add_times(nudged.all + first, learner.gradient.all + first,
              predicted / squares, end - first);
    forward_pass(&nudged, sample, &after);
    return fabsf(after.score - before.score - predicted) < predicted / 4;
}

static bool gradients_hold(struct search *search) {
    enum { FIRST = KINDS * FEATURES * FIRST_LAYER };
    struct sample *sample = new_sample(&search->position, 0);
    bool right = gradient_predicts(sample, 0, FIRST) &&
                 gradient_predicts(sample, FIRST, WEIGHTS);
    free(sample);
    return right;
}

/* A learner that has today's weights, and has seen no gradients. */
static struct learner *new_pupil(void) {
    static struct learner pupil;
    pupil = (struct learner){.net = learner.net};
    return &pupil;
}

/* Told that a position is won, or lost, the network leans that way. */
static bool values_hold(struct search *search) {
    struct learner *pupil = new_pupil();
    struct sample *sample = new_sample(&search->position, 0);
    struct trace before, after;
    forward_pass(&pupil->net, sample, &before);
    sample->target = before.score < 0 ? 1 : -1;
    learn_value(pupil, sample);
    take_step(pupil, 1e-4F);
    forward_pass(&pupil->net, sample, &after);
    bool leans = (after.score - before.score) * sample->target > 0;
    free(sample);
    return leans;
}

/* Told that one action was better than another, the policy rates it higher than
 * it did, compared with the other. */
static bool choices_hold(struct search *search) {
    static union weights taught;
    const struct position *position = &search->position;
    struct learner *pupil = new_pupil();
    struct action guess = any_action(position), best = guess;
    while (same_action(guess, best))
        best = any_action(position);
    learn_choice(pupil, position, guess, best);
    take_step(pupil, 0.02F);
    round_weights(pupil, &taught);
    struct ordering *old = search->ordering,
                    *new = policy_with(position->rules, &taught);
    int before =
        priority_of(old, position, best) - priority_of(old, position, guess);
    int after =
        priority_of(new, position, best) - priority_of(new, position, guess);
    free(new);
    return after > before;
}

static const struct check {
    const char *name;
    bool (*holds)(struct search *search);
} checks[] = {{"following", following_holds}, {"maps", maps_hold},
              {"twin", twin_holds},           {"gradients", gradients_hold},
              {"values", values_hold},        {"choices", choices_hold}};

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
        struct undo undo = roll_and_play(position, action, random);
        score_of(search->evaluator, position);
        priority_of(search->ordering, position, pass_action);
        if (random_below(random, 4) == 0) /* so that the dead come back */
            take_back(position, action, undo);
    }
    free_search(search);
}

int main(int argc, char **argv) {
    int counts[2] = {0, 0};
    uint64_t random = 1;
    load_weights(&learner, &fitted);
    for (int i = 0; i < COUNT_OF(checks) && argc == 2; i++)
        for (int game = 0; game < 12 && same_word(argv[1], checks[i].name);
             game++) {
            struct rules rules = make_rules(&configs[game % COUNT_OF(configs)]);
            check_a_game(&checks[i], &rules, &random, counts);
        }
    printf("%d %d\n", counts[false] + counts[true], counts[false]);
    return 0;
}
