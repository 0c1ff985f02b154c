/*
 * How the fitter learns: skirmish's network once more, in fractions, with the
 * slope of its error along every weight. Included by fit.c, after skirmish.c.
 */

#include <math.h>

enum { MOST_PER_KIND = 15, MOST_SOLDIERS = 2 * KINDS * MOST_PER_KIND };

union fractions {
    NETWORK_OF(float);
    float all[WEIGHTS];
};

struct learner {
    union fractions net;
    union fractions slope;        /* summed since the last step */
    union fractions mean, square; /* of recent slopes */
};

struct witness {
    int16_t senses[SENSES];
    int8_t kind, is_foe;
};

/* All that the network is told of a position, and what it should answer. */
struct lesson {
    float answer; /* a RESULT as a share of WIN, or SPOILS as a share of ONE */
    int count;
    int16_t inputs[INPUTS];
    struct witness soldiers[];
};

/* What a soldier senses on his square, or would on another. */
static void sense_all(const struct position *position, struct soldier soldier,
                      int16_t senses[SENSES]) {
    int row = row_of(soldier.square), column = column_of(soldier.square);
    memset(senses, 0, SENSES * sizeof *senses);
    sense_line(position->rules, row, senses);
    sense_line(position->rules, column, senses);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int i = 0; i < position->count[army]; i++) {
            struct soldier other = position->soldiers[army][i];
            int spacing = spacing_of(abs(row - row_of(other.square)),
                                     abs(column - column_of(other.square)));
            if (spacing > 0)
                sense_soldier(position->rules, soldier.kind,
                              type_of(other, soldier.side), spacing, senses);
        }
}

/* The caller fills in its answer, and frees it. */
static struct lesson *new_lesson(const struct search *search,
                                 enum question question) {
    const struct position *position = &search->position;
    struct lesson *lesson = reallocate(
        NULL, sizeof *lesson + headcount(position) * sizeof(struct witness));
    *lesson = (struct lesson){.count = 0};
    list_facts(position, question, search->evaluator.draw_value[position->side],
               lesson->inputs);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int i = 0; i < position->count[army]; i++) {
            struct witness *witness = &lesson->soldiers[lesson->count++];
            witness->kind = position->soldiers[army][i].kind;
            witness->is_foe = army != position->side;
            sense_all(position, position->soldiers[army][i], witness->senses);
        }
    return lesson;
}

static float fraction(int number) {
    return (float)number * (1.0F / ONE);
}

static void add_times(float *restrict sum, const float *restrict more,
                      float times, int count) {
    for (int i = 0; i < count; i++)
        sum[i] += times * more[i];
}

/* The network's workings for one lesson. */
struct trace {
    float feelings[MOST_SOLDIERS][FEELINGS]; /* cut to 0..1 */
    float inputs[INPUTS], neurons[NEURONS], score;
    float stake[2], share; /* how a feeling enters BALANCE and AVERAGE */
    int question;
};

/* This mirrors ask_network. */
static void run_forwards(const union fractions *net,
                         const struct lesson *lesson, struct trace *trace) {
    float *inputs = trace->inputs;
    int share = 8 * ONE / lesson->count;
    trace->share = fraction(share) / 4;
    trace->stake[0] = fraction(2 * stake_of(lesson->count));
    trace->stake[1] = -trace->stake[0];
    trace->question = lesson->inputs[QUESTION] / ONE;
    for (int i = 0; i < INPUTS; i++)
        inputs[i] = fraction(lesson->inputs[i]);
    for (int n = 0; n < lesson->count; n++) {
        const struct witness *witness = &lesson->soldiers[n];
        float sums[FEELINGS] = {0};
        float *peaks = inputs + (witness->is_foe ? FOE_PEAK : OWN_PEAK);
        for (int s = 0; s < SENSES; s++)
            add_times(sums, net->feeling[witness->kind][s],
                      fraction(witness->senses[s]), FEELINGS);
        for (int i = 0; i < FEELINGS; i++) {
            float cut = trace->feelings[n][i] = fminf(1, fmaxf(0, sums[i]));
            inputs[BALANCE + i] += trace->stake[witness->is_foe] * cut;
            inputs[AVERAGE + i] += trace->share * cut;
            peaks[i] = fmaxf(peaks[i], cut);
        }
    }
    float sums[NEURONS] = {0};
    for (int i = 0; i < INPUTS; i++)
        add_times(sums, net->neuron[i], inputs[i], NEURONS);
    trace->score = 0;
    for (int n = 0; n < NEURONS; n++) {
        trace->neurons[n] = fmaxf(0, sums[n]);
        trace->score += trace->neurons[n] * net->score[trace->question][n];
    }
}

/* Hands the blame for an error back through the layers, by the chain rule. */
static void run_backwards(struct learner *learner, const struct lesson *lesson,
                          const struct trace *trace, float error) {
    const union fractions *net = &learner->net;
    union fractions *slope = &learner->slope;
    float on_neuron[NEURONS], on_input[FACTS] = {0};
    add_times(slope->score[trace->question], trace->neurons, error, NEURONS);
    for (int n = 0; n < NEURONS; n++)
        on_neuron[n] =
            trace->neurons[n] > 0 ? error * net->score[trace->question][n] : 0;
    for (int i = 0; i < INPUTS; i++)
        add_times(slope->neuron[i], on_neuron, trace->inputs[i], NEURONS);
    for (int i = 0; i < FACTS; i++)
        for (int n = 0; n < NEURONS; n++)
            on_input[i] += on_neuron[n] * net->neuron[i][n];
    for (int n = 0; n < lesson->count; n++) {
        const struct witness *witness = &lesson->soldiers[n];
        int peak = witness->is_foe ? FOE_PEAK : OWN_PEAK;
        float on_feeling[FEELINGS];
        for (int i = 0; i < FEELINGS; i++) {
            float cut = trace->feelings[n][i];
            float is_peak = cut == trace->inputs[peak + i];
            float is_uncut = (cut > 0) & (cut < 1);
            on_feeling[i] = is_uncut * (trace->stake[witness->is_foe] *
                                            on_input[BALANCE + i] +
                                        trace->share * on_input[AVERAGE + i] +
                                        is_peak * on_input[peak + i]);
        }
        for (int s = 0; s < SENSES; s++)
            add_times(slope->feeling[witness->kind][s], on_feeling,
                      fraction(witness->senses[s]), FEELINGS);
    }
}

static void study_lesson(struct learner *learner, const struct lesson *lesson) {
    struct trace trace;
    run_forwards(&learner->net, lesson, &trace);
    float said = trace.score;
    if (trace.question == RESULT)
        said = (float)value_of_score((int)lrintf(said * ONE)) / WIN;
    run_backwards(learner, lesson, &trace, said - lesson->answer);
}

/* Adds the slope of an action's appeal, times `blame`. The evaluator must have
 * followed the position. */
static void blame_appeal(union fractions *slope, const struct search *search,
                         struct action action, float blame) {
    const struct position *position = &search->position;
    if (action.type == PASS)
        return;
    struct soldier soldier = soldier_at(position, action.from);
    if (action.type == ATTACK) {
        slope->attack[soldier.kind][soldier_at(position, action.to).kind]
                     [distance(action.from, action.to) > 1] += blame;
        return;
    }
    const struct feelings *feelings =
        &search->evaluator
             .feelings[soldier.side][position->board[action.from] >> 1];
    for (int i = 0; i < FEELINGS; i++)
        slope->unrest[soldier.kind][i] +=
            blame * fraction(cut_to_one(feelings->of[i]));
    int16_t here[SENSES], there[SENSES];
    sense_all(position, soldier, here);
    soldier.square = action.to;
    sense_all(position, soldier, there);
    for (int s = 0; s < SENSES; s++)
        slope->appeal[soldier.kind][s] += blame * fraction(there[s] - here[s]);
}

/* Reads a shortlist's appeals as the odds of being best (a softmax), and makes
 * the action that was best likelier. */
static void study_choice(struct learner *learner, struct search *search,
                         const struct shortlist *list, struct action best) {
    float odds[MAX_SHORTLIST], sum = 0;
    for (int i = 0; i < list->count; i++) {
        odds[i] =
            expf(2 * fraction(list->items[i].value - list->items[0].value));
        sum += odds[i];
    }
    follow(&search->evaluator, &search->position);
    for (int i = 0; i < list->count; i++) {
        struct action action = list->items[i].action;
        blame_appeal(&learner->slope, search, action,
                     odds[i] / sum - (float)same_action(action, best));
    }
}

/* Moves each weight against its slope, by a step that shrinks where the slope
 * is noisy (the method is called Adam), and shrinks them all a little. */
static void take_step(struct learner *learner, float rate) {
    const float most = 2.5F; /* so that the game's sums fit their integers */
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = learner->slope.all[i];
        float *mean = &learner->mean.all[i], *square = &learner->square.all[i];
        *mean += 0.1F * (slope - *mean);
        *square += 0.002F * (slope * slope - *square);
        float weight = learner->net.all[i] * (1 - 0.003F * rate) -
                       rate * *mean / sqrtf(*square + 1e-8F);
        learner->net.all[i] = fminf(most, fmaxf(-most, weight));
        learner->slope.all[i] = 0;
    }
}
